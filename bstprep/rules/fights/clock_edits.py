"""Adding, changing, hiding and removing clocks."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model import limits
from bstprep.model.content import Theme
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.matching import called, fitting, unused
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.model.words import ClockKind
from bstprep.rules.corrections import Setting, amend, correct, path_of
from bstprep.rules.draft import Draft, require_free_name, rule
from bstprep.rules.encounters import generate
from bstprep.rules.encounters.memory import used_effects
from bstprep.rules.fights import clock_keys
from bstprep.rules.fights.clock_keys import RULE_KEYS, rules_held, set_keys, tell_rules
from bstprep.rules.fights.secrecy import about, keep_preparation_secret, meet, reveal
from bstprep.rules.fights.targets import find_clock
from bstprep.rules.fights.ticking import restart_if_due, watching
from bstprep.rules.threads import note_escape

PROJECT_SIZE = 8
SCORE_CLOCK_SIZE = 4
# What belongs to a clock's place in the fight, and so outlasts a new draw of its effect.
_STATE = ("filled", "notes", "hidden", "shown_as", "fled", "halved", "mark")


def announce_added(draft: Draft, clock: Clock | LongClock) -> None:
    text = clock.text if isinstance(clock, Clock) else ""
    draft.tell(ev.ClockAdded, size=clock.size, filled=clock.filled, text=text, **about(clock))
    if clock.hidden:
        draft.tell(ev.ClockHidden, clock=clock.name)


def _in_place_of(old: Clock, drawn: Clock) -> Clock:
    return drawn.model_copy(update={key: getattr(old, key) for key in _STATE})


def _redirect_guards(draft: Draft, encounter: Encounter, was: str, name: str) -> None:
    """Guards follow a clock to its new name. With none, it is gone and they stand down."""
    for guard in encounter.clocks:
        if fold(guard.guards) == fold(was) and guard.guards != name:
            amend(draft, guard, "guards", name)


@rule
def add_clock(
    draft: Draft,
    within: str | None,
    name: str,
    kind: ClockKind,
    settings: Sequence[Setting],
    themes: Sequence[Theme],
    seed: int,
) -> None:
    """Add an enemy clock. Its effect is drawn unless the GM wrote one."""
    if not draft.campaign.encounters:
        raise Refused(
            "There is no encounter to add a clock to.",
            hint="For a clock that stands alone, add --score, --project or --faction.",
        )
    encounter = draft.encounter(within)
    if len(encounter.clocks) >= limits.CLOCKS:
        raise Refused(f"An encounter holds {limits.CLOCKS} clocks at most. Remove one first.")
    # `kind=` among the settings counts too, and the usual name and size follow from it.
    clock = Clock(name=name or "The new clock", kind=kind, size=1)
    given = set_keys(draft, encounter, clock, settings, "")
    name = clock.name if "name" in given else name
    if called(name, encounter.clocks):
        raise Refused(f"{encounter.name} already has a clock called {name}. Pick another name.")
    clock.name = name or unused(clock.kind.title(), (other.name for other in encounter.clocks))
    if "size" not in given:
        clock.size = generate.size_for(draft.rules, clock.kind, encounter.tier)
    if not given & {"name", "text", *RULE_KEYS}:
        slot = generate.Slot(clock.kind, name, clock.size)
        used = used_effects(draft.campaign)
        clock = _in_place_of(clock, generate.draw_clock(encounter, slot, themes, seed, used=used))
    ends_in_final = bool(encounter.clocks) and encounter.clocks[-1].kind == "final"
    with watching(draft, encounter):
        encounter.clocks.insert(len(encounter.clocks) - (1 if ends_in_final else 0), clock)
        announce_added(draft, clock)
        if held := rules_held(clock):
            tell_rules(draft, clock, held)
    clock_keys.warn_of_dead_letters(draft, encounter, clock)


def start_long_clock(draft: Draft, clock: LongClock, faction: bool, score: bool = False) -> None:
    campaign = draft.campaign
    require_free_name(clock, campaign.long_clocks, "a clock")
    lasting = campaign.factions if faction else campaign.projects
    (campaign.score_clocks if score else lasting).append(clock)
    announce_added(draft, clock)


def _with_owner(draft: Draft, settings: Sequence[Setting]) -> list[Setting]:
    """A few letters are enough for the faction that owns a clock."""
    spelled = []
    for setting in settings:
        is_owner = path_of(LongClock, setting.key) == ("owner",)
        found = fitting(setting.value, draft.campaign.faction_sheets) if is_owner else []
        spelled.append(setting._replace(value=found[0].name) if len(found) == 1 else setting)
    return spelled


@rule
def add_long_clock(
    draft: Draft, name: str, faction: bool, settings: Sequence[Setting], score: bool = False
) -> None:
    clock = LongClock(
        name=name or "The new clock", size=SCORE_CLOCK_SIZE if score else PROJECT_SIZE
    )
    correct(draft, "", clock, _with_owner(draft, settings) if faction else settings)
    start_long_clock(draft, clock, faction, score)


def _set_enemy_clock(
    draft: Draft, encounter: Encounter, clock: Clock, settings: Sequence[Setting]
) -> None:
    old = clock.twin()
    duel = draft.campaign.duel if draft.campaign.called_clock is clock else None
    with watching(draft, encounter):
        given = set_keys(draft, encounter, clock, settings, clock.name)
        _redirect_guards(draft, encounter, old.name, clock.name)
        if duel:
            duel.clock = clock.name
    if encounter.seed and clock.name != old.name and not clock.drawn_as:
        # The campaign must still know that this effect has been used.
        clock.drawn_as = old.name
    held = rules_held(clock)
    kept = [key for key in held if key not in given] if clock.text != old.text else []
    if "triggers" in given:
        tell_rules(draft, clock, [key for key in held if key not in kept])
    if kept:
        tell_rules(draft, clock, kept, kept=True)
    if given & {"text", *RULE_KEYS}:
        clock_keys.warn_of_dead_letters(draft, encounter, clock)


@rule
def set_clock(draft: Draft, name: str, settings: Sequence[Setting], within: str | None) -> None:
    clock, encounter = find_clock(draft, name, within)
    if encounter and isinstance(clock, Clock):
        _set_enemy_clock(draft, encounter, clock, settings)
    elif isinstance(clock, LongClock):
        was = clock.name
        had_ticks = clock.filled > 0
        is_a_factions = any(clock is each for each in draft.campaign.factions)
        correct(draft, was, clock, _with_owner(draft, settings) if is_a_factions else settings)
        # A prepared score keeps each obstacle's text under the clock's name.
        for planned in draft.campaign.score.clocks if draft.campaign.score else []:
            if fold(planned.name) == fold(was):
                planned.name = clock.name
        if clock.filled:
            meet(draft, clock, had_ticks)
        restart_if_due(draft, clock)


@rule
def remove_clock(draft: Draft, name: str, within: str | None = None) -> None:
    clock, encounter = find_clock(draft, name, within)
    with watching(draft, encounter):
        draft.tell(ev.ClockRemoved, **about(clock))
        if encounter:
            encounter.clocks = [other for other in encounter.clocks if other is not clock]
            _redirect_guards(draft, encounter, clock.name, "")
    campaign = draft.campaign
    for clocks in (campaign.projects, campaign.factions, campaign.score_clocks):
        clocks[:] = [other for other in clocks if other is not clock]


@rule
def flee_clock(draft: Draft, name: str, within: str | None = None) -> None:
    """One enemy runs. Their clock keeps its number and its ticks, and does nothing more."""
    encounter = draft.encounter(within)
    clock = encounter.clock(name)
    if not clock.is_open:
        raise Refused(f"{clock.name} {'has already fled' if clock.fled else 'is already full'}.")
    with watching(draft, encounter):
        clock.fled = True
        draft.tell(ev.ClockFled, **about(clock))
    note_escape(draft, encounter, clock)


@rule
def reroll_clock(
    draft: Draft,
    name: str,
    within: str | None,
    themes: Sequence[Theme],
    seed: int,
    keep_name: bool = False,
) -> None:
    """Draw a new effect for a clock, keeping its size and ticks. A boss's ending goes with them."""
    encounter = draft.encounter(within)
    old = encounter.clock(name)
    _reroll(draft, encounter, old, old.name if keep_name else "", themes, seed)
    if ending := generate.ending_of(old, encounter, themes):
        _reroll(draft, encounter, ending, "", themes, seed)


def _reroll(
    draft: Draft, encounter: Encounter, old: Clock, name: str, themes: Sequence[Theme], seed: int
) -> None:
    slot = generate.Slot(old.kind, name, old.size)
    used = used_effects(draft.campaign)
    new = _in_place_of(old, generate.draw_clock(encounter, slot, themes, seed, old, used=used))
    with watching(draft, encounter):
        encounter.clocks[encounter.clocks.index(old)] = new
        draft.tell(ev.ClockRerolled, was=old.name, text=new.text, **about(new))
        if held := rules_held(new):
            tell_rules(draft, new, held)
        _redirect_guards(draft, encounter, old.name, new.name)


def _all_clocks(
    draft: Draft, hiding: bool, within: str | None, put_away: Sequence[str]
) -> Sequence[Clock | LongClock]:
    """Hiding takes all that is in sight and, while nothing is played, the encounter in hand.

    Revealing brings back what that `put_away`. Otherwise it keeps to the fight or the score, so
    that no faction's plot comes out with them.
    """
    campaign = draft.campaign
    is_played = campaign.score or campaign.score_clocks or campaign.downtime
    has_enemy = within is not None or campaign.fight or (campaign.encounters and not is_played)
    enemy = draft.encounter(within).clocks if has_enemy else []
    clocks: list[Clock | LongClock] = [*enemy, *(campaign.long_clocks if within is None else [])]
    if hiding:
        return clocks
    returning = [clock for clock in clocks if clock.hidden and clock.name in put_away]
    return returning or [*(enemy or campaign.score_clocks)]


@rule
def set_hidden(
    draft: Draft,
    names: Sequence[str],
    hidden: bool,
    within: str | None = None,
    put_away: Sequence[str] = (),
) -> None:
    every = _all_clocks(draft, hidden, within, put_away)
    is_a_name = called("all", [*every, *draft.campaign.long_clocks])
    named = [typed for typed in names if is_a_name or fold(typed) != "all"]
    with_all = len(named) < len(names)
    clocks = [
        *(find_clock(draft, typed, within)[0] for typed in named),
        *(every if with_all else []),
    ]
    if not clocks:
        none = "The players can see no clock." if hidden else "No fight or score has a clock now."
        raise Refused(none, hint="For any other clock, give its name.")
    for clock in (each for each in clocks if each.hidden != hidden):
        if hidden:
            clock.hidden = True
            draft.tell(ev.ClockHidden, clock=clock.name, with_all=with_all)
        else:
            reveal(draft, clock)
        enemy = draft.encounter(within) if isinstance(clock, Clock) else None
        keep_preparation_secret(draft, enemy, len(draft.events) - 1)
    if not draft.events:
        found = list(dict.fromkeys(clock.name for clock in clocks))
        are = "is" if len(found) == 1 else "are"
        raise Refused(f"{listed(found)} {are} {'already' if hidden else 'not'} hidden.")
