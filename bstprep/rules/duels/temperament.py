"""How a GM character bids when left to bstprep. `luck` is a few numbers from 0 up to 1."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.model.character import Character
from bstprep.model.words import Temperament
from bstprep.rules.duels.bidder import BidderView, split_payment
from bstprep.rules.duels.mechanics import COUNTER_TO
from bstprep.rules.duels.numbers import (
    Number,
    Three,
    best_but,
    choose,
    first_best,
    larger,
    pick,
    smaller,
    total,
    whole,
)


class Nerve(NamedTuple):
    """Points over the buy-in for initiative, points in a contest, and points never touched.

    `counters` is the chance of picking what beats the rival's best approach, and `switches` that
    of picking one's own second best.
    """

    hurry: tuple[int, int]
    stake: tuple[int, int]
    reserve: int
    counters: float = 0
    switches: float = 1 / 4

    def buy_in(self, view: BidderView, luck: Sequence[Number]) -> Three:
        """Paid from the humours they least need."""
        wanted = view.buy_in + _between(self.hurry, luck[0])
        points = larger(view.buy_in, smaller(total(self._spare(view)), wanted))
        own = first_best(_strengths(view, view.ratings))
        reluctance = [choose(own == n, 4, 0) for n in range(3)]
        return split_payment(view.pool, points, [self.reserve] * 3, reluctance)

    def line(self, view: BidderView, luck: Sequence[Number]) -> tuple[Number, Three]:
        strengths = _strengths(view, view.ratings)
        best = first_best(strengths)
        second = best_but(best, strengths)
        expected = first_best(_strengths(view, view.rival_ratings))
        approach = choose(luck[1] >= 1 - self.switches, second, best)
        approach = choose(luck[1] < self.counters, pick(expected, COUNTER_TO), approach)

        wanted = _between(self.stake, luck[0])
        spare = self._spare(view)
        fuller = best_but(approach, view.pool)
        bid: Three = (0, 0, 0)
        for humour in (approach, fuller, sum(range(3)) - approach - fuller):
            points = smaller(wanted - total(bid), pick(humour, spare))
            bid = [choose(humour == n, points, each) for n, each in enumerate(bid)]
        return approach, bid

    def _spare(self, view: BidderView) -> Three:
        return [larger(held - self.reserve, 0) for held in view.pool]


# What a solved contest is played for: the goal's worth in points, and the further cost of emptying
# a humour.
STAKES = 12
DRAIN = 4
# `perfect` buys in by this table, and takes its contest bids from the solver.
NERVE: dict[Temperament, Nerve] = {
    "steady": Nerve((0, 1), (2, 4), 1),
    "reckless": Nerve((1, 3), (4, 8), 0, switches=0),
    "cautious": Nerve((0, 0), (0, 2), 3),
    "sly": Nerve((0, 1), (1, 5), 1, counters=2 / 3),
    "perfect": Nerve((0, 0), (2, 4), 1),
}


def _between(span: tuple[int, int], luck: Number) -> Number:
    return span[0] + whole(luck * (span[1] - span[0] + 1))


def _strengths(view: BidderView, ratings: Three) -> Three:
    """The score before bidding, doubled, and a little for having the humour to back it."""
    base_scores = view.base_scores(ratings)
    return [2 * each + smaller(held, 4) for each, held in zip(base_scores, view.pool, strict=True)]


def as_seen_by(who: Character, rival: Character) -> Character:
    """A rival's pools are hidden, so they are taken to be the same as one's own."""
    return rival.model_copy(update={"humours": who.humours, "max_humours": who.max_humours})
