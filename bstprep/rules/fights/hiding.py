"""Keeping clocks from the players, and letting them see."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.events import ClockHidden
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.secrecy import keep_preparation_secret, reveal
from bstprep.rules.fights.ticking import find_clock


def _all(draft: Draft, hiding: bool, within: str | None) -> Sequence[Clock | LongClock]:
    """Hiding takes all that is in sight. Revealing keeps to the fight or the score, so that no
    faction's plot comes out with them. While nothing is being played, it is the encounter in hand.
    """
    campaign = draft.campaign
    is_played = campaign.fight or campaign.score or campaign.score_clocks or campaign.downtime
    if within is not None or (campaign.encounters and not is_played):
        return draft.encounter(within).clocks
    enemy = campaign.encounter().clocks if campaign.fight else []
    return [*enemy, *campaign.long_clocks] if hiding else enemy or campaign.score_clocks


def _named(
    draft: Draft, typed: str, hiding: bool, within: str | None
) -> Sequence[Clock | LongClock]:
    if fold(typed) == "all":
        clocks = _all(draft, hiding, within)
        if all(fold(clock.name) != "all" for clock in (*clocks, *draft.campaign.long_clocks)):
            return clocks
    clock, _ = find_clock(draft, typed, within)
    assert isinstance(clock, Clock | LongClock)
    return [clock]


@rule
def set_hidden(draft: Draft, names: Sequence[str], hidden: bool, within: str | None = None) -> None:
    clocks = [clock for typed in names for clock in _named(draft, typed, hidden, within)]
    if not clocks:
        none = "The players can see no clock." if hidden else "No fight or score has a clock now."
        raise Refused(none, hint="For any other clock, give its name.")
    for clock in clocks:
        if clock.hidden != hidden:
            if hidden:
                clock.hidden = True
                draft.tell(ClockHidden, clock=clock.name)
            else:
                reveal(draft, clock)
            enemy = draft.encounter(within) if isinstance(clock, Clock) else None
            keep_preparation_secret(draft, enemy, len(draft.events) - 1)
    if not draft.events:
        found = list(dict.fromkeys(clock.name for clock in clocks))
        are = "is" if len(found) == 1 else "are"
        raise Refused(f"{listed(found)} {are} {'already' if hidden else 'not'} hidden.")
