"""The recoups worth offering between two turns of a duel."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.content import Edge
from bstprep.model.words import HUMOURS, Humour
from bstprep.rules.duels.humours import recoup_amount
from bstprep.rules.duels.sides import left_in


class Recoup(NamedTuple):
    who: str
    humour: Humour
    amount: int


def recoups_allowed(campaign: Campaign, edges: Sequence[Edge] = ()) -> list[Recoup]:
    """For each who stands, emptiest humour first: those not recouped since their last contest."""
    if not campaign.duel or campaign.duel.holder:
        return []
    offers = []
    for who in left_in(campaign):
        for humour in sorted(HUMOURS, key=who.humours.__getitem__):
            room = campaign.fullest(who, humour) - who.humours[humour]
            amount = min(room, recoup_amount(campaign.rules, who, humour, edges))
            if amount > 0 and humour not in who.recouped:
                offers.append(Recoup(who.name, humour, amount))
    return offers
