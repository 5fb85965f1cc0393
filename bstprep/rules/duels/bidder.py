"""All that a bid may depend on: one's own sheet, and what the table sees of a rival."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bstprep.model.character import Character
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import GROUNDS, Ground
from bstprep.rules.duels.mechanics import NOBODY, wounded_ratings
from bstprep.rules.duels.numbers import Number, Three, choose, larger, most, whole
from bstprep.rules.duels.pools import as_bid, pool_of, ratings_of

# How many numbers from 0 up to 1 each bid needs as its `luck`.
LUCK = 2


class BidderView(NamedTuple):
    """What a bidder knows. Ratings count wounds, and the rival's pools are hidden."""

    ground: int
    buy_in: int
    ratings: Three
    pool: Three
    # The points in all their humours when fresh.
    full_points: int
    wounds: Number
    rival_ratings: Three
    rival_wounds: Number
    # In a forecast, the places in the cast of the rival and of the turn's holder.
    rival: Number = NOBODY
    holder: Number = NOBODY

    def base_scores(self, ratings: Three) -> Three:
        """What each approach scores on this ground before any bid."""
        return [2 * each if n == self.ground else each for n, each in enumerate(ratings)]


class WayToBid(Protocol):
    """A temperament or a habit. `luck` is random numbers from 0 up to 1."""

    def buy_in(self, view: BidderView, luck: Sequence[Number]) -> Three:
        """For someone who can afford the least buy-in."""

    def line(self, view: BidderView, luck: Sequence[Number]) -> tuple[Number, Three]:
        """An approach and a bid."""


def view_of(rules: Ruleset, who: Character, ground: Ground, rival: Character | None) -> BidderView:
    """With no rival in view, they expect someone like themselves."""
    rival = rival or who
    return BidderView(
        GROUNDS.index(ground),
        rules.buy_in,
        wounded_ratings(rules, ratings_of(who), who.wounds),
        pool_of(who),
        as_bid(who.max_humours).total,
        who.wounds,
        wounded_ratings(rules, ratings_of(rival), rival.wounds),
        rival.wounds,
    )


def _readiness(held: Number, reserve: Number, reluctance: Number) -> Number:
    """Having points above the reserve, or any at all, outweighs any difference between pools."""
    if isinstance(reserve, int) and not reserve:
        return held - reluctance + choose(held > 0, 1000, 0)
    return held - reluctance + 500 * (whole(held > 0) + whole(held > reserve))


def split_payment(pool: Three, points: Number, reserves: Three, reluctance: Three) -> Three:
    """Split a payment over the humours, taking each point from the fullest.

    A humour counts as emptier by its `reluctance`, and its `reserves` are spent last.
    """
    left = list(pool)
    for point in range(most(points)):
        blood, sweat, tears = map(_readiness, left, reserves, reluctance)
        owed = point < points
        from_blood = owed & (blood >= larger(sweat, tears))
        from_sweat = (owed ^ from_blood) & (sweat >= tears)
        paid = from_blood, from_sweat, owed ^ from_blood ^ from_sweat
        left = [held - whole(pays) for held, pays in zip(left, paid, strict=True)]
    return [before - after for before, after in zip(pool, left, strict=True)]
