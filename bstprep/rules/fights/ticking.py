"""Ticks landing on a clock."""

from collections.abc import Iterator
from contextlib import contextmanager

from bstprep.model import events as ev
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.words import Result
from bstprep.rules.cards import tell_pending, tick_card
from bstprep.rules.draft import Draft, mark, rule
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.secrecy import about, keep_preparation_secret, meet
from bstprep.rules.fights.targets import find_clock
from bstprep.rules.phases import close_called_duel
from bstprep.rules.threads import note_defeat


def restart_if_due(draft: Draft, clock: LongClock) -> None:
    if clock.repeats and clock.filled == clock.size:
        clock.filled = 0
        draft.tell(ev.ClockRestarted, **about(clock))


def tick(draft: Draft, clock: Clock | LongClock, ticks: int) -> None:
    before = clock.filled
    if ticks > 0:
        meet(draft, clock, had_ticks=before > 0)
    lost = max(0, before + ticks - clock.size)
    marked = mark(clock, "filled", ticks, clock.size)
    draft.tell(ev.ClockTicked, lost=lost, **marked, **about(clock))
    if before < clock.filled == clock.size:
        draft.tell(ev.ClockFilled, on_fill=clock.on_fill, **about(clock))
        if isinstance(clock, Clock):
            note_defeat(draft, clock)
    if isinstance(clock, LongClock):
        restart_if_due(draft, clock)


def deal(
    draft: Draft, encounter: Encounter, clock: Clock, ticks: int, result: Result = "1-3"
) -> mechanics.Fallout:
    """Land an attack's ticks. The triggers that it sets off are returned, not yet played."""
    clocks = encounter.clocks
    fills = mechanics.fills_of(clocks)
    halved = mechanics.halved_of(clocks)
    fallout = mechanics.attack(
        clocks, fills, halved, clocks.index(clock), result, ticks, draft.rules.spill_ticks
    )
    for landing in fallout.landings:
        tick(draft, clocks[landing.clock], landing.after - landing.before + landing.lost)
    return fallout


def _locked(encounter: Encounter) -> list[Clock]:
    return [clock for clock in encounter.open_clocks if encounter.is_locked(clock)]


@contextmanager
def watching(draft: Draft, encounter: Encounter | None) -> Iterator[None]:
    """Tell of it if the change made inside locks or unlocks a clock, or wins the fight.

    The players hear of none of it unless this is the fight under way.
    """
    if not encounter:
        yield
        return
    were_locked = _locked(encounter)
    was_going = bool(encounter.open_clocks)
    told = len(draft.events)
    yield
    for clock in encounter.open_clocks:
        locked = encounter.is_locked(clock)
        if locked == any(clock is each for each in were_locked):
            continue
        if clock.kind == "final":
            draft.tell(ev.FinalClock, locked=locked, **about(clock))
        else:
            draft.tell(ev.ClockLocked, locked=locked, **about(clock))
    keep_preparation_secret(draft, encounter, told)
    if draft.campaign.is_being_fought(encounter) and was_going and not encounter.open_clocks:
        draft.tell(ev.FightWon, encounter=encounter.name)
    close_called_duel(draft)


@rule
def tick_clock(draft: Draft, name: str, ticks: int, within: str | None = None) -> None:
    """The GM's own ticks. They never spill or fire a trigger, and a lock does not stop them."""
    found, encounter = find_clock(draft, name, within, draft.campaign.characters)
    if isinstance(found, Character):
        tick_card(draft, found, ticks)
        tell_pending(draft)
    else:
        with watching(draft, encounter):
            tick(draft, found, ticks)


@rule
def tick_note_card(draft: Draft, who: str, ticks: int) -> None:
    tick_card(draft, draft.who(who), ticks)
    tell_pending(draft)
