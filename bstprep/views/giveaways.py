"""Hidden clocks that the players could work out from what they see. This is for the GM alone."""

from bstprep.model.campaign import Campaign
from bstprep.model.wording import listed


def _all_that_is_left(campaign: Campaign) -> list[str]:
    """The hidden clocks that keep a fight going when every clock in sight is done."""
    clocks = campaign.encounter().clocks if campaign.fight else []
    seen = [clock.is_open for clock in clocks if not clock.hidden]
    return [clock.name for clock in clocks if clock.is_open] if seen and not any(seen) else []


def new_giveaways(before: Campaign, after: Campaign) -> list[str]:
    """The GM is warned once, by the command that leaves the clue."""
    hidden = _all_that_is_left(after)
    if not hidden or _all_that_is_left(before):
        return []
    return [
        "The players see the fight as won, since all that is left is hidden. When it goes on, "
        f"reveal {listed(hidden)}."
    ]
