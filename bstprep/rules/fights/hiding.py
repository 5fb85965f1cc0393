"""Keeping clocks from the players, and letting them see."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.events import ClockHidden, ClockRevealed
from bstprep.model.wording import listed
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.secrecy import keep_preparation_secret
from bstprep.rules.fights.ticking import find_clock


def _named(draft: Draft, typed: str, within: str | None) -> Sequence[Clock | LongClock]:
    """One clock or, for "all", those of the encounter in hand."""
    campaign = draft.campaign
    if typed.strip().lower() == "all" and campaign.encounters:
        own = draft.encounter(within).clocks
        names = [clock.name for clock in own] + [clock.name for clock in campaign.long_clocks]
        if own and "all" not in map(str.lower, names):
            return own
    clock, _ = find_clock(draft, typed, within)
    assert isinstance(clock, Clock | LongClock)
    return [clock]


@rule
def set_hidden(draft: Draft, names: Sequence[str], hidden: bool, within: str | None = None) -> None:
    clocks = [clock for typed in names for clock in _named(draft, typed, within)]
    for clock in clocks:
        if clock.hidden != hidden:
            clock.hidden = hidden
            if hidden:
                draft.tell(ClockHidden(type="clock_hidden", clock=clock.name))
            else:
                draft.tell(ClockRevealed(type="clock_revealed", clock=clock.name))
            enemy = draft.encounter(within) if isinstance(clock, Clock) else None
            keep_preparation_secret(draft, enemy, len(draft.events) - 1)
    if not draft.events:
        found = list(dict.fromkeys(clock.name for clock in clocks))
        are = "is" if len(found) == 1 else "are"
        raise Refused(f"{listed(found)} {are} {'already' if hidden else 'not'} hidden.")
