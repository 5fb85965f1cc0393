"""Ticks landing on a clock."""

from collections.abc import Iterator
from contextlib import contextmanager

from bstprep.errors import Refused
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.events import (
    ClockFilled,
    ClockTicked,
    FightWon,
    FinalClock,
)
from bstprep.model.matching import pick
from bstprep.model.spelling import fold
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


def find_clock(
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


@rule
def tick_clock(draft: Draft, name: str, ticks: int, within: str | None = None) -> None:
    """The GM's own ticks. They never spill, and a lock does not stop them."""
    found, encounter = find_clock(draft, name, within, cards=True)
    if isinstance(found, Character):
        tick_card(draft, found, ticks)
    else:
        with watching(draft, encounter):
            tick(draft, found, ticks)


@rule
def tick_note_card(draft: Draft, who: str, ticks: int) -> None:
    tick_card(draft, draft.who(who), ticks)
