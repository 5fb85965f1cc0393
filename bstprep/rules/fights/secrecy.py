"""Marking events with what was secret at the time, as a clock may later be renamed or removed."""

from collections.abc import Iterable
from typing import cast

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.events import ClockRevealed, Event, NamedClock, Secrets
from bstprep.model.matching import called
from bstprep.rules.draft import Draft


def shown_name(clock: Clock | LongClock) -> str:
    return clock.shown_as or clock.name


def about(clock: Clock | LongClock) -> NamedClock:
    if clock.hidden:
        return NamedClock(clock=clock.name, hidden=True)
    if clock.shown_as:
        return NamedClock(clock=clock.name, shown_as={clock.name: clock.shown_as})
    return NamedClock(clock=clock.name)


def keep_secret(events: Iterable[Event]) -> None:
    for event in events:
        if "clock" in event:
            cast(NamedClock, event)["hidden"] = True


def keep_preparation_secret(draft: Draft, encounter: Encounter | None, since: int) -> None:
    """Hide the events from number `since` on, unless their encounter is being fought."""
    if encounter and not draft.campaign.is_being_fought(encounter):
        keep_secret(draft.events[since:])


def secrets(campaign: Campaign, target: Clock | LongClock | None = None) -> Secrets:
    """Those of the fight under way, and of a `target` from outside it."""
    clocks: list[Clock | LongClock] = [*campaign.encounter().clocks] if campaign.fight else []
    clocks += [target] if isinstance(target, LongClock) else []
    marks = Secrets()
    if hidden := [clock.name for clock in clocks if clock.hidden]:
        marks["hidden_clocks"] = hidden
    if names := {c.name: c.shown_as for c in clocks if c.shown_as and not c.hidden}:
        marks["shown_as"] = names
    return marks


def reveal(draft: Draft, clock: Clock | LongClock) -> None:
    clock.hidden = False
    draft.tell(ClockRevealed, **about(clock))


def meet(draft: Draft, clock: Clock | LongClock | None, had_ticks: bool) -> None:
    """Reveal an obstacle that the crew has just come to. One that `had_ticks` was met already,
    and so is hidden on purpose.
    """
    obstacles = draft.campaign.score.obstacles if draft.campaign.score else []
    is_unmet = isinstance(clock, LongClock) and clock.hidden and not had_ticks
    if clock and is_unmet and called(clock.name, obstacles):
        reveal(draft, clock)
