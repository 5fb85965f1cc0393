"""What can happen to a character in a score, such as `vex stress 2` and `vex armor`."""

import re
from random import Random

from bstprep.errors import UserError
from bstprep.lines import vocabulary as v
from bstprep.lines.line import Line, Readings, short, unfinished
from bstprep.lines.roll_words import is_dice, read_roll, targets, vocabulary
from bstprep.lines.settings import asks_to_see, keys_of, lone_choice, read_settings, with_note
from bstprep.lines.subjects import take_name
from bstprep.lines.vocabulary import Phrases, known
from bstprep.lines.words import Words
from bstprep.model.campaign import Campaign
from bstprep.model.character import XP_BOXES, Character
from bstprep.model.words import ACTIONS, APPROACHES, ATTRIBUTES, HUMOURS, UNNAMED

_STRESS = known("stress")
_CARD = v.TICK | known("card, note card")
_XP = known(exact="xp, exp, experience, xps")
_ADVANCE = known("advance, level up, upgrade, improve")
_TRACKS = {track: known(track) for track in XP_BOXES}
_HUMOURS = {humour: known(humour.removesuffix("s")) for humour in HUMOURS}
_RECOUP = known("recoup, regain, refill, restore")
_IN_FULL = known(exact="full, fully, max, all, humours")
_WOUND = known(exact="wound, wounds, wounded")
_PARTS_OF_A_SHEET = known(exact="status, harm, humours, harms, pools, actions, dots")
_DEAL = known("deal", exact="dealt, damage")
_PUSH = known("push")
_ASSIST = known("assist, help, aid", exact="ast")
_LEAD = known("lead, group", exact="led")
_FAIL = known("fail, miss, failure")
_TRAUMA_OUT = known("trauma out, stress out")
_TRAUMA = known("trauma", exact="traumatized, traumatised")
_SCAR = known("scar")
_FLASHBACK = known("flashback, flash back", exact="fb")
_LEAVE = known("leave, flee, run, escape, retreat, drop out, sit out", exact="fled, ran, out, away")
_JOIN = known("join, rejoin, return, arrive, enter", exact="back")
_PRISON = known("prison, jail, arrest, incarcerate, take the fall", exact="imprisoned")
_PRINT = known("print")
_SIZE_UP = known("size up, size-up")
# Words that a GM puts round a roll, and other ways to say its own words.
_ROUND_A_ROLL = v.ROLL | known(
    "attack, hit, strike, use, try, result, score, get, position, effect, action, target, lead",
    exact="got, vs, against, a, an, with, on, at, of, the, and, for, herself, himself, devil, "
    "themselves, takes, by, from, group",
)
_IN_A_ROLL = {
    "push": _PUSH,
    "bargain": known("bargain", exact="devils bargain, db"),
    "set-up": known("set up, setup"),
    "66": known("crit, critical", exact="critical success, two sixes, double six"),
    "6": known("succeed, success", exact="full success"),
    "4": known(exact="partial, partial success, mixed, mixed success"),
    "2": _FAIL,
}


def set_on(campaign: Campaign, who: Character, *settings: str) -> list[str]:
    return ["npc" if campaign.is_npc(who) else "pc", "set", who.name, *settings]


def take_action(campaign: Campaign, words: Words) -> str | None:
    keys = keys_of(campaign, Character)
    return words.which({action: keys[action] for action in ACTIONS})


def take_track(campaign: Campaign, words: Words) -> str | None:
    return words.which(_TRACKS) or take_action(campaign, words)


def dice_flags(dice: list[str]) -> list[str]:
    pools = [f"--dice={each}" for each in dice if "d" in each]
    faces = [each for each in dice if "d" not in each]
    return [*pools, f"--rolled={','.join(faces)}"] if faces else pools


def show(line: Line, who: Character) -> Readings:
    if line.words.take(_XP):
        line.words.drop(v.SHOW)
        yield ["xp", who.name]
        return
    line.words.drop(v.CHARACTER | v.OPPONENT | _PARTS_OF_A_SHEET)
    if [key for key in line.words.keys if key not in v.JOINING] in (
        ["armor"],
        ["wound"],
        ["wounded"],
    ):
        return
    if asks_to_see(line.campaign, Character, line.words):
        yield ["show", who.name]


def _as_roll_words(line: Line) -> list[str]:
    words = Words.of([part for word in line.words.left for part in word.text.split("/")])
    line.words.left = []
    said = []
    if words.take(_ASSIST):
        said += [f"+{name}" for name in take_name(words, [w.name for w in line.campaign.active])]
    while meaning := words.which(_IN_A_ROLL):
        said.append(meaning)
    # A set-up helps everyone who acts next, so it needs no name.
    if "set-up" in said:
        take_name(words, [who.name for who in line.campaign.active])
    # In `vex 5 on 2`, the second number is a clock's and not another die.
    for place in range(2, len(words.left)):
        before, joiner, number = words.keys[place - 2 : place + 1]
        if is_dice(before) and joiner in ("on", "at", "vs", "against") and number.isdigit():
            words.left[place] = words.left[place]._replace(key=f"@{number}")
    words.drop(_ROUND_A_ROLL)
    rest: list[str] = []
    for word in words.left:
        if word.key in ("dice", "die") and rest:
            rest[-1] += "d"
        else:
            rest.append(str(word.number) if word.key in v.NUMBER_WORDS else word.key)
    # A roller's own dice come first, or they would be read as an ally's.
    faces = [each for each in said if is_dice(each) and not any(map(is_dice, rest))]
    return [*faces, *rest, *(each for each in said if not is_dice(each))]


def roll(line: Line, who: Character) -> Readings:
    is_called_a_roll = line.words.has(v.ROLL | known("attack, hit"))
    # "Stabbed" is as often the name of some harm, so it counts only with a clock to attack.
    if take_name(line.words.copy(), [clock.name for clock in targets(line.campaign)]):
        is_called_a_roll = line.words.begins(v.ATTACK) or is_called_a_roll
    words = _as_roll_words(line)
    try:
        attempt = read_roll(line.campaign, [who.name, *words], Random(0))
    except UserError:
        return
    # In `vex harm 2` and `set vex hunt 2`, a word of the grammar only looks like one of a roll.
    own = {*vocabulary(line.campaign), *Words.of((attempt.on or "").split()).keys, *"drclsg"}
    if any(word in v.KNOWN and word not in own and word.isalpha() for word in words):
        return
    is_led_by_a_word = (
        words[:1] and words[0] in v.KNOWN and words[0] not in vocabulary(line.campaign)
    )
    if (attempt.harm or is_led_by_a_word) and not is_called_a_roll:
        return
    if attempt.dice.stated or (attempt.action and is_called_a_roll):
        yield ["roll", who.name, *words]
    elif is_called_a_roll or attempt.set_up:
        cause = f"Add what {who.name} rolled, or 2d or an action to have it rolled."
        raise unfinished(cause, " ".join([short(who.name), "5", *words]))


def deal_ticks(line: Line, who: Character) -> Readings:
    """In `vex hits the thugs for 2`, the number is ticks and not a roll."""
    campaign, words = line
    is_amount = words.keys[-2:-1] == ["for"] or words.has(v.TICK | _DEAL)
    if not is_amount or not words.drop(v.ATTACK | _DEAL):
        return
    words.drop(v.TICK)
    names = take_name(words, [clock.name for clock in targets(campaign)])
    if ticks := words.number():
        yield from (["clock", "tick", name, str(ticks)] for name in names)


def stress(line: Line, who: Character) -> Readings:
    if line.words.keys[:2] == ["stress", "boxes"] or not line.words.take(_STRESS):
        return
    change = line.words.change(down=v.DOWN | v.HEAL | v.RECOVER)
    if change.how == "=":
        yield set_on(line.campaign, who, change.setting("stress"))
    elif change.is_stated:
        yield ["stress", who.name, str(change.by)]


def stress_for_a_move(line: Line, who: Character) -> Readings:
    rules = line.campaign.rules
    if line.words.take(_PUSH):
        yield ["stress", who.name, str(rules.push_stress)]
    elif line.words.take(_ASSIST):
        take_name(line.words, [ally.name for ally in line.campaign.active])
        yield ["stress", who.name, str(rules.assist_stress)]


def lead_a_group(line: Line, who: Character) -> Readings:
    """In `moth leads a group prowl, two failed`, each failure costs her 1 stress."""
    words = line.words
    failing = words.find(_FAIL)
    if not failing or not words.has(_LEAD):
        return
    counts = [word for word in words.left[: failing.start][-3:] if word.number is not None]
    if len(counts) == 1:
        words.left.remove(counts[0])
        words.drop(_LEAD | _FAIL | Phrases("action, roll", exact="people, them, others, pcs"))
        take_action(line.campaign, words)
        yield ["stress", who.name, str(counts[0].number)]


def trauma_out(line: Line, who: Character) -> Readings:
    if line.words.begins(_TRAUMA_OUT):
        line.words.drop(v.UP | _TRAUMA)
        name = line.words.text()
        last_boxes = line.campaign.stress_boxes(who) - who.stress
        yield ["stress", who.name, str(last_boxes), *([f"--trauma={name}"] if name else [])]


def card(line: Line, who: Character) -> Readings:
    if line.words.drop(_CARD):
        change = line.words.change()
        if change.how == "=":
            yield set_on(line.campaign, who, change.setting("ticks"))
        else:
            yield ["clock", "tick", who.name, str(change.by), "--card"]


def xp(line: Line, who: Character) -> Readings:
    words = line.words
    is_xp = words.take(_XP)
    is_placed = is_xp and words.drop(known("place, put")) and who.unplaced_xp
    is_desperate = is_xp and words.drop(known(exact="desperate"))
    words.drop(known("track, roll, action") if is_xp else Phrases())
    track = take_track(line.campaign, words) if is_xp else words.which(_TRACKS)
    change = words.change()
    if not (is_xp or (track and (change.how or who.unplaced_xp))):
        return
    if is_desperate and not track:
        raise unfinished("Say which attribute it goes to.", f"{short(who.name)} xp prowess")
    if is_placed and track:
        yield ["xp", who.name, str(change.by), track, "--place"]
    elif change.how == "=" and (track or "playbook") in XP_BOXES:
        yield set_on(line.campaign, who, change.setting(f"xp.{track or 'playbook'}"))
    elif track and change.amount is None and change.how != "-":
        yield ["xp", who.name, track]
    elif change.is_stated:
        yield ["xp", who.name, str(change.by), track or "playbook"]


def advance(line: Line, who: Character) -> Readings:
    if line.words.begins(_ADVANCE, after=v.UP | v.DOWN):
        if not (gain := line.words.text()):
            cause = "Say which action gains a dot, or which ability is learnt."
            raise unfinished(cause, f"{short(who.name)} advance skirmish")
        yield ["xp", who.name, f"--advance={gain}"]


def learn(line: Line, who: Character) -> Readings:
    """With a full playbook track, an ability that is taken is paid for with it."""
    is_taken = line.words.has(Phrases("take, pick, choose, learn, buy", exact="took, new"))
    if is_taken and who.xp["playbook"] >= who.xp_size["playbook"]:
        settings = read_settings(line.campaign, Character, line.words)
        if len(settings) == 1 and settings[0].startswith("abilities+="):
            yield ["xp", who.name, f"--advance={settings[0].partition('=')[2]}"]


def humours(line: Line, who: Character) -> Readings:
    words = line.words
    humour = words.which(_HUMOURS)
    is_recoup = words.drop(_RECOUP | v.RECOVER if humour else _RECOUP)
    if is_recoup and not any(word.number for word in words.left):
        in_full = words.has(known(exact="full, fully, max"))
        words.drop(_IN_FULL)
        yield ["recoup", who.name, humour or "all", *(["--full"] if in_full else [])]
        return
    change = words.change()
    if not humour or change.amount is None:
        return
    how = "+" if is_recoup else change.how
    if how in ("-", ""):
        yield ["spend", who.name, humour, str(change.amount)]
    fullest = line.campaign.fullest(who, humour)
    if how == "+" and who.humours[humour] + change.amount > fullest:
        yield set_on(line.campaign, who, f"{humour}={fullest}")
    elif how != "-":
        yield set_on(line.campaign, who, change._replace(how=how).setting(humour))


def lull(line: Line, who: Character) -> Readings:
    """With no harm to recover from, `ash rests` is about her humours."""
    is_spent = any(who.humours[each] < line.campaign.fullest(who, each) for each in HUMOURS)
    if who.harm or not is_spent:
        return
    if line.words.take(known("rest, sleep")):
        yield ["recoup", who.name, "all", "--full"]
    elif line.words.take(known("bandage")):
        yield ["recoup", who.name, "blood"]


def approaches(line: Line, who: Character) -> Readings:
    if line.words.take(known("approach")):
        ratings = re.findall("[0-9]+", text := line.words.text())
        if len(ratings) == len(APPROACHES) and not any(map(str.isalpha, text)):
            yield set_on(line.campaign, who, f"approaches={','.join(ratings)}")


def wound(line: Line, who: Character) -> Readings:
    if line.words.take(_WOUND):
        change = line.words.change()
        if change.how in ("+", "") and change.by == 1:
            yield ["wound", who.name]
        elif change.how in ("+", "") and line.campaign.called_clock:
            cause = "Give wounds one at a time, because each ticks the clock."
            raise unfinished(cause, f"{short(who.name)} wound")
        else:
            yield set_on(line.campaign, who, change.setting("wounds"))


def name_what_waits(line: Line, who: Character) -> Readings:
    """A trauma or a scar that a rule has given and nobody has named."""
    for what, names, phrases in (("trauma", who.trauma, _TRAUMA), ("scar", who.scars, _SCAR)):
        if UNNAMED in names and line.words.begins(phrases, after=v.UP):
            if name := line.words.text():
                yield ["name", who.name, what, name]
            return


def flashback(line: Line, who: Character) -> Readings:
    """The command reads the price and the story, so they go to it as they were typed."""
    words = line.words
    if (before := words.split_at(_FLASHBACK)) is None:
        return
    before.drop(v.UP | v.DOWN | _STRESS)
    price = 0 if before.take(v.FREE) else before.number()
    if before.is_spent:
        stated = [] if price is None else [str(price)]
        yield ["flashback", who.name, *stated, *words.text(trim=Phrases(exact=":, -")).split()]


def come_and_go(line: Line, who: Character) -> Readings:
    line.words.drop(v.FIGHT)
    if line.words.drop(_LEAVE):
        yield ["fight", "leave", who.name]
    elif line.words.drop(_JOIN):
        yield ["fight", "join", who.name]


def whole_sheet(line: Line, who: Character) -> Readings:
    words = line.words
    if words.drop(_PRISON):
        yield ["crew", "prison", who.name]
    elif words.take(_SIZE_UP):
        yield ["duel", "size-up", who.name]
    elif words.take(_PRINT):
        is_card = words.take(known("card"))
        words.drop(v.SHOW)
        what = "opponent" if line.campaign.is_npc(who) else "cards" if is_card else "sheet"
        yield ["print", what, who.name]
    elif words.take(v.REMOVE):
        words.drop(v.CHARACTER | v.OPPONENT | v.CREW)
        yield ["npc" if line.campaign.is_npc(who) else "pc", "remove", who.name]


def add_note(line: Line, who: Character) -> Readings:
    if notes := with_note(line.words, who.notes):
        yield set_on(line.campaign, who, notes)


def any_key(line: Line, who: Character) -> Readings:
    line.words.drop(v.CHARACTER if line.words.keys[:1] == ["pc"] else Phrases())
    if settings := read_settings(line.campaign, Character, line.words):
        yield set_on(line.campaign, who, *settings)


def any_choice(line: Line, who: Character) -> Readings:
    if settings := lone_choice(Character, line.words):
        yield set_on(line.campaign, who, *settings)


def bare_change(line: Line, who: Character) -> Readings:
    attribute = line.words.which({name: _TRACKS[name] for name in ATTRIBUTES})
    change = line.words.change()
    name = short(who.name)
    if attribute and change.amount is not None:
        lines = f"{name} resist {attribute} {change.amount}, or {name} xp {attribute} +1"
        raise unfinished(f"{attribute.title()} is rolled to resist, and earns XP.", lines)
    if change.how in ("+", "-") and change.amount is not None:
        lines = f"{name} stress {change.by:+}, or {name} ticks {change.by:+}"
        raise unfinished(f"Say what goes up or down for {who.name}.", lines)
    yield from ()
