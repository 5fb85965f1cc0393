"""Keeping clocks from the players, and letting them see."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.events import ClockHidden
from bstprep.model.matching import called
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.secrecy import keep_preparation_secret, reveal
from bstprep.rules.fights.targets import find_clock


def _all(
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
    clocks = [*enemy, *(campaign.long_clocks if within is None else [])]
    if hiding:
        return clocks
    returning = [clock for clock in clocks if clock.hidden and clock.name in put_away]
    return returning or enemy or campaign.score_clocks


@rule
def set_hidden(
    draft: Draft,
    names: Sequence[str],
    hidden: bool,
    within: str | None = None,
    put_away: Sequence[str] = (),
) -> None:
    every = _all(draft, hidden, within, put_away)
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
            draft.tell(ClockHidden, clock=clock.name, with_all=with_all)
        else:
            reveal(draft, clock)
        enemy = draft.encounter(within) if isinstance(clock, Clock) else None
        keep_preparation_secret(draft, enemy, len(draft.events) - 1)
    if not draft.events:
        found = list(dict.fromkeys(clock.name for clock in clocks))
        are = "is" if len(found) == 1 else "are"
        raise Refused(f"{listed(found)} {are} {'already' if hidden else 'not'} hidden.")
