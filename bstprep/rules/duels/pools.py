"""A sheet's humours as a bid, which is how the rules count them."""

from bstprep.model.bid import Bid
from bstprep.model.character import Character, Ratings
from bstprep.model.words import HUMOURS


def as_bid(amounts: Ratings) -> Bid:
    return Bid(*(amounts[humour] for humour in HUMOURS))


def pool_of(who: Character) -> Bid:
    return as_bid(who.humours)
