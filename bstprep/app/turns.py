"""Who bids in a turn of a duel, who is against whom, and the recoups after it."""

from collections.abc import Sequence

from bstprep.app.bid_round import ContestRound
from bstprep.errors import Malformed
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.events import Event
from bstprep.model.spelling import fold
from bstprep.rules.draft import Outcome
from bstprep.rules.duels import humours
from bstprep.rules.duels.recoups import Recoup
from bstprep.rules.duels.sides import is_standing, is_unopposed, left_in


def called_to_bid(campaign: Campaign, typed: Sequence[str], command: str) -> list[str]:
    """Those named, where a side's name stands for its members; else all left in the duel."""
    names: list[str] = []
    for each in typed:
        is_someone = any(fold(who.name) == fold(each) for who in campaign.everyone)
        able = [*humours.duellists(campaign), *campaign.npcs]
        side = [who for who in able if campaign.side_of(who) == fold(each) and is_standing(who)]
        names += (
            [who.name for who in side] if side and not is_someone else [campaign.who(each).name]
        )
    names = names or [who.name for who in left_in(campaign)]
    if not names:
        raise Malformed(f"Name who bids, as in: bstprep {command} Ash Bravo")
    return list(dict.fromkeys(names))


def is_against_the_holder(bids: ContestRound, who: Character) -> bool:
    holder = bids.campaign.who(bids.holder)
    return not is_unopposed(bids.campaign, holder, [who])


def take_recoups(campaign: Campaign, chosen: Sequence[Recoup], edges: Sequence[Edge]) -> Outcome:
    events: list[Event] = []
    for each in chosen:
        campaign, told = humours.recoup(campaign, each.who, [each.humour], edges)
        events += told
    return Outcome(campaign, events)
