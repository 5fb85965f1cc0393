"""What can happen to a clock, a faction, a saved encounter or the crew."""

import re

from bstprep.lines import vocabulary as v
from bstprep.lines.character_lines import dice_flags
from bstprep.lines.line import Line, Readings, short, unfinished
from bstprep.lines.settings import asks_to_see, lone_choice, read_settings, with_note
from bstprep.lines.vocabulary import Phrases, known
from bstprep.model.campaign import Crew
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.faction import ALLIED, WAR, Faction

AnyClock = Clock | LongClock

_ONWARD = v.UP | known("advance, fill, deal, progress", exact="forward, dealt")
_FILL = known("fill, complete, finish, kill, defeat, beat", exact="full, done, dead, dies, beaten")
# With no number, these say that a clock is full, and not which way it moves.
_RUN_OUT = known(
    "go off, trigger, knock out, take out, take down",
    exact="goes off, went off, are down, is down, goes down, go down, went down, "
    "are out, is out, taken out",
)
# Said of an enemy, these may mean that the crew is winning, which is ticks on its clock.
_WEAKEN = Phrases("lose, drop", exact="down, lost")
_CLOCK_VERBS = {
    "hide": known("hide", exact="hidden, secret"),
    "reveal": known("reveal, unhide", exact="visible, public"),
    "flee": known("flee, run, escape, retreat, run away", exact="fled, ran"),
    "reroll": known("reroll, redraw"),
    "remove": v.REMOVE,
}
_STANDINGS = {
    WAR: known("war, declare war"),
    -2: known(exact="hostile"),
    0: known(exact="neutral"),
    2: known(exact="friendly"),
    ALLIED: known(exact="ally, allies, allied"),
}
_CREW_TALLIES = ("heat", "coin", "rep", "xp")
_XP = known(exact="xp, exp, experience")
_SHEET_NOUNS = v.CLOCK | v.PROJECT | v.FACTION


def _is_enemy(clock: AnyClock) -> bool:
    return isinstance(clock, Clock)


def show_clock(line: Line, clock: AnyClock) -> Readings:
    line.words.drop(_SHEET_NOUNS | known(exact="status"))
    if asks_to_see(line.campaign, type(clock), line.words):
        is_in_sight = isinstance(clock, LongClock) or line.campaign.fight
        yield ["show", clock.name if is_in_sight else line.campaign.encounter().name]


def fraction(line: Line, clock: AnyClock) -> Readings:
    line.words.drop(_SHEET_NOUNS | v.SET)
    if found := re.fullmatch(r"([0-9]+)(?: ?/ ?| of | out of )([0-9]+)", line.words.text()):
        size = [] if found[2] == str(clock.size) else [f"size={found[2]}"]
        yield ["clock", "set", clock.name, *size, f"filled={found[1]}"]


def clock_verb(line: Line, clock: AnyClock) -> Readings:
    line.words.drop(_SHEET_NOUNS)
    if verb := line.words.which(_CLOCK_VERBS):
        line.words.drop(v.SET | v.CHARACTER)
        yield [verb, clock.name] if verb in ("hide", "reveal") else ["clock", verb, clock.name]
    elif line.words.drop(_FILL | _RUN_OUT) or (_is_enemy(clock) and line.words.keys == ["down"]):
        line.words.drop(Phrases(exact="down"))
        line.words.drop(v.UP)
        yield ["clock", "tick", clock.name, str(max(1, clock.size - clock.filled))]


def tick(line: Line, clock: AnyClock) -> Readings:
    words = line.words
    is_called_a_clock = words.drop(_SHEET_NOUNS)
    is_tick = words.drop(v.TICK)
    is_resized = is_called_a_clock and words.has(Phrases(exact="a, an")) and words.has(v.SET)
    is_weakened = _is_enemy(clock) and words.has(_WEAKEN) and not is_tick
    change = words.change(up=_ONWARD)
    if is_resized and change.amount:
        yield ["clock", "set", clock.name, f"size={change.amount}"]
    elif change.how == "=" and change.amount is not None:
        yield ["clock", "tick", clock.name, str(change.amount - clock.filled)]
    elif change.is_stated or is_tick:
        if is_weakened and change.by < 0:
            yield ["clock", "tick", clock.name, str(-change.by)]
        yield ["clock", "tick", clock.name, str(change.by)]
        # `clock alarm 6` is also how such a clock is made.
        if is_called_a_clock and not (is_tick or change.how) and change.by >= 4:
            yield ["clock", "set", clock.name, f"size={change.by}"]


def roll_for_clock(line: Line, clock: AnyClock) -> Readings:
    line.words.drop(_SHEET_NOUNS)
    if isinstance(clock, LongClock) and line.words.drop(v.ROLL | known("fortune")):
        flags = dice_flags(line.words.dice())
        if any(clock is each for each in line.campaign.factions):
            yield ["downtime", "faction", clock.name, *flags]
        else:
            yield ["fortune", f"--on={clock.name}", *flags]


def clock_key(line: Line, clock: AnyClock) -> Readings:
    if line.words.has(v.RENAME | v.SET) or line.words.keys[:1] == ["clock"]:
        line.words.take(known(exact="clock"))
    if settings := read_settings(line.campaign, type(clock), line.words):
        yield ["clock", "set", clock.name, *settings]


def show_faction(line: Line, faction: Faction) -> Readings:
    line.words.drop(_SHEET_NOUNS)
    if asks_to_see(line.campaign, Faction, line.words):
        yield ["show", faction.name]


def status(line: Line, faction: Faction) -> Readings:
    words = line.words
    words.drop(v.FACTION | v.CREW | known("status, standing, relationship, relation"))
    if words.has(v.REMOVE | v.EMPTY) and not any(word.number for word in words.left):
        return
    if (standing := words.which(_STANDINGS)) is not None:
        words.drop(v.SET | v.START)
        yield ["faction", "set", faction.name, f"status={standing}"]
    elif (change := words.change(v.UP | known("improve"), v.DOWN | known("worsen"))).is_stated:
        yield ["faction", "set", faction.name, change.setting("status")]


def faction_verb(line: Line, faction: Faction) -> Readings:
    words = line.words
    words.drop(v.FACTION)
    if words.take(v.REMOVE):
        yield ["faction", "remove", faction.name]
    elif not words.has(v.ROLL) and any(word.number for word in words.left):
        return
    elif words.drop(v.ROLL | known("advance, act, turn")):
        words.drop(v.CLOCK)
        yield ["faction", "roll", faction.name, *dice_flags(words.dice())]


def tick_their_clock(line: Line, faction: Faction) -> Readings:
    """`eels clock +2` and `tick eels` name no clock, so each of theirs is a reading."""
    words = line.words
    if words.has(v.CLOCK | v.TICK | Phrases("advance")):
        for clock in line.campaign.clocks_of(faction):
            own = words.copy()
            found = list(tick(line._replace(words=own), clock))
            yield from found if own.is_spent else ()
        words.left = []


def faction_clock(line: Line, faction: Faction) -> Readings:
    words = line.words
    size = words.left[:1] if words.left and words.left[0].key.isdigit() else []
    del words.left[: len(size)]
    if words.begins(v.CLOCK | v.PROJECT | known("scheme, goal"), after=v.NEW | v.FACTION | v.UP):
        words.left += size
        if any(word.is_signed for word in words.left):
            return
        written = words.text(trim=Phrases(exact="for, to, :, -, called, named"))
        if not written.strip("0123456789"):
            raise unfinished("Give the clock a name.", f"{short(faction.name)} clock Revenge 8")
        yield ["faction", "set", faction.name, f"--clock={written}"]


def faction_key(line: Line, faction: Faction) -> Readings:
    if notes := with_note(line.words, faction.notes):
        yield ["faction", "set", faction.name, notes]
        return
    line.words.begins(v.FACTION, after=v.SET)
    if settings := read_settings(line.campaign, Faction, line.words):
        yield ["faction", "set", faction.name, *settings]


def encounter_verb(line: Line, encounter: Encounter) -> Readings:
    words = line.words
    words.drop(known("encounter") | v.FIGHT)
    if words.take(v.REMOVE):
        yield ["forget", encounter.name]
    elif words.take(v.START):
        yield ["fight", "start", encounter.name]
    elif words.take(known("reset, restart")):
        yield ["fight", "reset", encounter.name]
    elif words.take(known("print")):
        yield ["print", "encounter", encounter.name]
    elif asks_to_see(line.campaign, Encounter, words):
        yield ["show", encounter.name]


def encounter_key(line: Line, encounter: Encounter) -> Readings:
    if settings := read_settings(line.campaign, Encounter, line.words):
        yield ["fight", "set", encounter.name, *settings]


def show_crew(line: Line, crew: Crew) -> Readings:
    if not line.words.is_spent:
        line.words.drop(known(exact="status, level"))
        if asks_to_see(line.campaign, Crew, line.words):
            yield ["show", "crew"]


def crew_xp(line: Line, crew: Crew) -> Readings:
    if line.words.take(_XP) and (change := line.words.change()).is_stated:
        if change.how == "=":
            yield ["crew", "set", change.setting("xp")]
        else:
            yield ["xp", "crew", str(change.by)]


def crew_verb(line: Line, crew: Crew) -> Readings:
    words = line.words
    if words.begins(known("advance, level up, upgrade, promote"), after=v.UP):
        gain = words.text()
        yield ["xp", "crew", f"--advance={gain}"] if gain else ["crew", "advance"]
    elif words.drop(known("prison, jail, incarceration")):
        yield ["crew", "prison"]


def turf(line: Line, crew: Crew) -> Readings:
    """What was taken stays on paper, as every claim does."""
    words = line.words
    is_counted = any(word.number is not None for word in words.left)
    if not is_counted and words.has(Phrases(exact="turf")) and words.begins(v.UP | known("seize")):
        words.left = []
        yield ["crew", "set", "turf+=1"]


def crew_key(line: Line, crew: Crew) -> Readings:
    """Heat that is cleared stops at none, as it does when an activity clears it."""
    keys = line.words.keys
    # An extra activity pays for itself, so its coin must not be taken here too.
    if line.words.has(v.ACTIVITY):
        return
    if line.campaign.downtime and keys[:2] == ["reduce", "heat"] and "".join(keys[2:]).isdigit():
        roll = line.words.left.pop().key
        line.words.left = []
        cause = f"That could be an activity that rolled {roll}, or {roll} less heat."
        raise unfinished(cause, f"NAME heat {roll}, or heat -{roll}")
    if settings := read_settings(line.campaign, Crew, line.words, _CREW_TALLIES):
        for place, setting in enumerate(settings):
            key, is_lowered, amount = setting.partition("-=")
            held = getattr(crew, key, None) or 0
            if is_lowered and key == "heat" and int(amount) > held:
                settings[place] = "heat=0"
            elif is_lowered and getattr(crew, key, 0) is None:
                raise unfinished(f"The crew's {key} is not being counted yet.", f"{key} = 4")
            elif is_lowered and key in _CREW_TALLIES and int(amount) > held:
                raise unfinished(f"The crew has only {held} {key}.", f"{key} = 0")
        yield ["crew", "set", *settings]


def crew_choice(line: Line, crew: Crew) -> Readings:
    if settings := lone_choice(Crew, line.words):
        yield ["crew", "set", *settings]
