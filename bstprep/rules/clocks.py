"""Ticking clocks, and adjusting a saved encounter."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.character import Character
from bstprep.model.content import Theme
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.events import (
    ClockAdded,
    ClockFilled,
    ClockRemoved,
    ClockRerolled,
    ClockTicked,
    EncounterRemoved,
    EncounterSaved,
    FightWon,
    FinalClock,
)
from bstprep.model.names import fold, pick
from bstprep.model.words import ClockKind
from bstprep.rules import generate
from bstprep.rules.corrections import Setting, correct
from bstprep.rules.draft import Draft, rule
from bstprep.rules.harm import tick_card


def tick(draft: Draft, clock: Clock | LongClock, ticks: int, spills: bool = False) -> int:
    """Tick one clock and return the ticks that did not fit."""
    before = clock.filled
    clock.filled = min(max(before + ticks, 0), clock.size)
    over = max(0, before + ticks - clock.size)
    draft.tell(
        ClockTicked(
            type="clock_ticked",
            clock=clock.name,
            before=before,
            after=clock.filled,
            size=clock.size,
            lost=0 if spills else over,
        )
    )
    if before < clock.filled == clock.size:
        draft.tell(ClockFilled(type="clock_filled", clock=clock.name, on_fill=clock.on_fill))
    return over


def deal(draft: Draft, encounter: Encounter, clock: Clock, ticks: int) -> None:
    """Land a roll's ticks, spilling them if the house rules say so."""
    while ticks:
        at = encounter.clocks.index(clock)
        onward = encounter.clocks[at + 1 :] + encounter.clocks[:at]
        spill = [c for c in onward if draft.rules.spill_ticks and c.is_open and c.kind != "final"]
        ticks = tick(draft, clock, ticks, bool(spill))
        if not spill:
            return
        clock = spill[0]


def _phase(encounter: Encounter) -> tuple[bool, bool]:
    """Whether the final clock is locked, and whether anything is left to fight."""
    return any(map(encounter.is_locked, encounter.open_clocks)), bool(encounter.open_clocks)


@contextmanager
def watching(draft: Draft, encounter: Encounter | None) -> Iterator[None]:
    """Tell of it if the change made inside locks or unlocks the final clock, or wins the fight."""
    if not encounter:
        yield
        return
    was_locked, was_going = _phase(encounter)
    yield
    locked, going = _phase(encounter)
    final = next((clock for clock in encounter.open_clocks if clock.kind == "final"), None)
    if final and locked != was_locked:
        draft.tell(FinalClock(type="final_clock", clock=final.name, locked=locked))
    fight = draft.campaign.fight
    if was_going and not going and fight and fight.encounter == encounter.name:
        draft.tell(FightWon(type="fight_won", encounter=encounter.name))


def _find(
    draft: Draft, typed: str, within: str | None, cards: bool = False
) -> tuple[Clock | LongClock | Character, Encounter | None]:
    """A clock of the encounter in hand, a long-term clock, or someone's note card."""
    campaign = draft.campaign
    encounter = draft.encounter(within) if campaign.encounters or within is not None else None
    if encounter and (within is not None or encounter.numbered(typed)):
        return encounter.clock(typed), encounter
    own = encounter.clocks if encounter else []
    things: list[Clock | LongClock | Character] = [*own, *campaign.long_clocks]
    things += campaign.characters if cards else []
    # An enemy's clock wins when it shares its whole name with something else.
    whole = [thing for thing in things if fold(thing.name) == fold(typed)]
    try:
        found = whole[0] if whole else pick(typed, things, "clock")
    except Refused as error:
        others = len(campaign.encounters) > 1
        raise Refused(f"{error}{' For another encounter, add --in NAME.' * others}") from None
    return found, encounter if isinstance(found, Clock) else None


def _announce_added(draft: Draft, clock: Clock | LongClock) -> None:
    text = clock.text if isinstance(clock, Clock) else ""
    draft.tell(ClockAdded(type="clock_added", clock=clock.name, size=clock.size, text=text))


@rule
def save_encounter(draft: Draft, encounter: Encounter, replace: bool = False) -> None:
    saved, fight = draft.campaign.encounters, draft.campaign.fight
    at = next((n for n, e in enumerate(saved) if fold(e.name) == fold(encounter.name)), len(saved))
    if at < len(saved) and not replace:
        raise Refused(
            f"There is already an encounter called {saved[at].name}. "
            "Pick another name, or add --replace."
        )
    if fight and fold(fight.encounter) == fold(encounter.name):
        raise Refused(f"{fight.encounter} is being fought. End it first: bstprep fight end")
    saved[at : at + 1] = [encounter]
    draft.tell(
        EncounterSaved(
            type="encounter_saved", encounter=encounter.name, clocks=len(encounter.clocks)
        )
    )


@rule
def forget_encounter(draft: Draft, name: str) -> None:
    campaign = draft.campaign
    encounter = campaign.encounter(name)
    if campaign.fight and campaign.fight.encounter == encounter.name:
        raise Refused(f"{encounter.name} is being fought. End it first: bstprep fight end")
    campaign.encounters.remove(encounter)
    draft.tell(EncounterRemoved(type="encounter_removed", encounter=encounter.name))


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
    encounter = draft.encounter(within)
    if len(encounter.clocks) >= limits.CLOCKS:
        raise Refused(f"An encounter holds {limits.CLOCKS} clocks at most. Remove one first.")
    if name and any(fold(name) == fold(clock.name) for clock in encounter.clocks):
        raise Refused(f"{encounter.name} already has a clock called {name}. Pick another name.")
    # `kind=` among the settings counts too, and the usual name and size follow from it.
    asked = Clock(name="Any", kind=kind, size=1)
    given, kind = correct(draft, "", asked, settings), asked.kind
    size = generate.size_for(draft.rules, kind, encounter.tier)
    usual = {"name": name or kind.title(), "size": size}
    clock = asked.model_copy(update={key: usual[key] for key in usual.keys() - given})
    if not given - {"size", "filled", "kind", "notes"}:
        drawn = generate.draw_clock(encounter, generate.Slot(kind, name, clock.size), themes, seed)
        clock = drawn.model_copy(update={"filled": clock.filled, "notes": clock.notes})
    ends_in_final = bool(encounter.clocks) and encounter.clocks[-1].kind == "final"
    with watching(draft, encounter):
        encounter.clocks.insert(len(encounter.clocks) - ends_in_final, clock)
        _announce_added(draft, clock)


def start_long_clock(draft: Draft, clock: LongClock, faction: bool) -> None:
    if any(fold(clock.name) == fold(other.name) for other in draft.campaign.long_clocks):
        raise Refused(f"There is already a clock called {clock.name}. Pick another name.")
    (draft.campaign.factions if faction else draft.campaign.projects).append(clock)
    _announce_added(draft, clock)


@rule
def add_long_clock(draft: Draft, name: str, faction: bool, settings: Sequence[Setting]) -> None:
    clock = LongClock(name=name, size=8)
    correct(draft, "", clock, settings)
    start_long_clock(draft, clock, faction)


@rule
def tick_clock(draft: Draft, name: str, ticks: int, within: str | None = None) -> None:
    """The GM's own ticks. They never spill, and a lock does not stop them."""
    found, encounter = _find(draft, name, within, cards=True)
    if isinstance(found, Character):
        tick_card(draft, found, ticks)
    else:
        with watching(draft, encounter):
            tick(draft, found, ticks)


@rule
def tick_note_card(draft: Draft, who: str, ticks: int) -> None:
    tick_card(draft, draft.who(who), ticks)


@rule
def set_clock(draft: Draft, name: str, settings: Sequence[Setting], within: str | None) -> None:
    clock, encounter = _find(draft, name, within)
    with watching(draft, encounter):
        correct(draft, clock.name, clock, settings)


@rule
def remove_clock(draft: Draft, name: str, within: str | None = None) -> None:
    clock, encounter = _find(draft, name, within)
    draft.tell(ClockRemoved(type="clock_removed", clock=clock.name))
    if encounter:
        with watching(draft, encounter):
            encounter.clocks = [other for other in encounter.clocks if other is not clock]
    else:
        campaign = draft.campaign
        campaign.projects = [other for other in campaign.projects if other is not clock]
        campaign.factions = [other for other in campaign.factions if other is not clock]


@rule
def reroll_clock(
    draft: Draft,
    name: str,
    within: str | None,
    themes: Sequence[Theme],
    seed: int,
    keep_name: bool = False,
) -> None:
    """Draw a new effect for a clock, keeping its size and ticks."""
    encounter = draft.encounter(within)
    old = encounter.clock(name)
    slot = generate.Slot(old.kind, old.name if keep_name else "", old.size)
    new = generate.draw_clock(encounter, slot, themes, seed, replacing=old)
    new.filled, new.notes = old.filled, old.notes
    encounter.clocks[encounter.clocks.index(old)] = new
    draft.tell(ClockRerolled(type="clock_rerolled", clock=new.name, was=old.name, text=new.text))
