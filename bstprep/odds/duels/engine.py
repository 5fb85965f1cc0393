"""Many duels between the same two sides, played at once. Each array has an entry for each.

Everyone who can afford it buys in, every goal is to wound an opponent, and nobody recoups.
"""

from collections.abc import Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.words import GROUNDS, LAST_WOUND, Ground
from bstprep.rules.duels import mechanics
from bstprep.rules.duels.bidder import LUCK, BidderView, WayToBid
from bstprep.rules.duels.habits import Habit
from bstprep.rules.duels.mechanics import BLOOD, NOBODY, PREY, SWEAT, TEARS, Tally
from bstprep.rules.duels.numbers import (
    LOWEST,
    Number,
    Three,
    any_of,
    choose,
    first_best,
    pick,
    total,
    whole,
)
from bstprep.rules.duels.pools import as_approaches, as_bid, pool_of, ratings_of
from bstprep.rules.duels.scoring import gear_of, initiative_bonus

MOST_TURNS = 20
# Finished duels are set aside once under this share are still going, unless there are few in all.
_STILL_GOING = 0.7
_FEW = 2000


class Match(NamedTuple):
    """Two sides as they stand, under a campaign's rules. The first side buys in first."""

    campaign: Campaign
    sides: tuple[Sequence[Character], Sequence[Character]]
    ground: Ground
    edges: Sequence[Edge] = ()

    @property
    def cast(self) -> list[Character]:
        return [*self.sides[0], *self.sides[1]]


def match_of_equals(campaign: Campaign, ratings: Sequence[int], ground: Ground) -> Match:
    """Two fresh players' characters with the same ratings, under this campaign's rules."""
    rated = as_approaches(ratings)
    first, second = (Character(name=name, approaches=rated) for name in ("One", "The other"))
    pair = Campaign(name=campaign.name, rules=campaign.rules, characters=[first, second])
    return Match(pair, ([first], [second]), ground)


class TurnPlayed(NamedTuple):
    """What was bid in one turn. Lists are in the cast's order, and a person is an index into it."""

    buy_ins: Sequence[Three]
    holder: Number
    contesting: list[Number]
    lines: list[tuple[Number, Three]]
    # Whom each of the two sides meant to wound.
    victims: list[Number]
    winner: Number


class Fighter:
    """One character, in all the duels."""

    def __init__(self, match: Match, who: Character, side: int, count: int) -> None:
        self.who = who
        self.side = side
        self.rules = match.campaign.rules
        self.is_player = not match.campaign.is_npc(who)
        self.gear = gear_of(who, match.edges, match.ground)
        self.full_points = as_bid(who.max_humours).total
        self.extra_initiative = initiative_bonus(who, match.edges)
        self.pool: list[Number] = [np.full(count, held, np.int16) for held in pool_of(who)]
        self.wounds: Number = np.full(count, who.wounds, np.int16)
        hurt = (who.model_copy(update={"wounds": wounds}) for wounds in range(LAST_WOUND + 1))
        self._most_tears = [match.campaign.fullest(each, "tears") for each in hurt]

    @property
    def standing(self) -> Number:
        return self.wounds < LAST_WOUND

    @property
    def ratings(self) -> Three:
        return mechanics.wounded_ratings(self.rules, ratings_of(self.who), self.wounds)

    @property
    def spent(self) -> Three:
        blood, sweat, tears = pool_of(self.who)
        tears += pick(self.wounds, self._most_tears) - self._most_tears[self.who.wounds]
        return [had - held for had, held in zip((blood, sweat, tears), self.pool, strict=True)]

    def wound(self, where: Number) -> None:
        if (hurt := where & self.standing).any():
            gain = pick(self.wounds, [more - most for most, more in pairwise(self._most_tears)])
            self.pool[TEARS] = self.pool[TEARS] + choose(hurt, gain, 0)
            self.wounds = self.wounds + whole(hurt)

    def pay(self, price: Three) -> None:
        bled_out = mechanics.runs_out(self.pool[BLOOD], price[BLOOD])
        self.pool = [held - points for held, points in zip(self.pool, price, strict=True)]
        self.wound(bled_out)


def _only(where: Number, bid: Three) -> Three:
    counts = whole(where)
    return [counts * points for points in bid]


class Duels:
    """`bidders` has a way of bidding for each of the cast. A `Habit` has numbers for each duel."""

    def __init__(
        self, match: Match, bidders: Sequence[WayToBid], count: int, dice: np.random.Generator
    ) -> None:
        self.rules = match.campaign.rules
        self.ground = GROUNDS.index(match.ground)
        self.bidders = bidders
        self.count = count
        self.dice = dice
        self.sides = [
            [Fighter(match, who, number, count) for who in side]
            for number, side in enumerate(match.sides)
        ]
        self.turns: Number = np.zeros(count, np.int16)
        self._first_favoured: Number = (np.arange(count) % len(self.cast)).astype(np.int16)

    @property
    def cast(self) -> list[Fighter]:
        return [*self.sides[0], *self.sides[1]]

    def play_out(self) -> "Duels":
        while self.turn():
            going = self._buying_in()[2]
            if self.count > _FEW and np.count_nonzero(going) < _STILL_GOING * self.count:
                self._finish_apart(np.flatnonzero(going))
                break
        return self

    def turn(self) -> TurnPlayed | None:
        """Play the next turn of each duel that is not over. None once they all are."""
        buying, able, going = self._buying_in()
        if not going.any():
            return None
        self.turns += going
        buying = [buys & going for buys in buying]
        bids, holder = self._initiative(able)
        buy_ins = list(map(_only, buying, bids))
        holder = choose(going, holder, NOBODY)
        holds = [holder == place for place in range(len(self.cast))]
        for who, bid, won in zip(self.cast, buy_ins, holds, strict=True):
            who.pay(mechanics.buy_in_owed(self.rules, who.pool, bid, won))

        # A buy-in can cost the last Blood, and so fell the holder or a whole side.
        standing = [who.standing for who in self.cast]
        held = self._both_stand() & any_of(a & b for a, b in zip(holds, standing, strict=True))
        present = [held & buys & stands for buys, stands in zip(buying, standing, strict=True)]
        opposed = any_of(self._of_side(0, present)) & any_of(self._of_side(1, present))
        contesting = [there & opposed for there in present]
        victims = [self._target_on(1 - side, holds, standing) for side in (0, 1)]
        lines, tallies, winner = self._contest(contesting, holder, holds)
        winner = choose(opposed, winner, choose(held, holder, NOBODY))
        for place, (who, counted) in enumerate(zip(self.cast, tallies, strict=True)):
            who.pay(_only(opposed & (winner == place), counted.price))
        for side, victim in enumerate(victims):
            won = any_of(winner == place for place in self._places(side))
            for place in self._places(1 - side):
                self.cast[place].wound(won & (victim == place))
        return TurnPlayed(buy_ins, holder, contesting, lines, victims, winner)

    def lead(self) -> Number:
        """Above 0 where the first side has fewer wounds a head, and below where it has more."""
        ours, theirs = (total(who.wounds for who in side) for side in self.sides)
        return theirs * len(self.sides[0]) - ours * len(self.sides[1])

    def _buying_in(self) -> tuple[list[Number], list[Number], Number]:
        """Who can afford the next turn, who could win it, and the duels in which there is one."""
        buying = [who.standing & (total(who.pool) >= self.rules.buy_in) for who in self.cast]
        able = [buys & (who.pool[SWEAT] > 0) for who, buys in zip(self.cast, buying, strict=True)]
        return buying, able, self._both_stand() & any_of(able) & (self.turns < MOST_TURNS)

    def _finish_apart(self, going: Number) -> None:
        """Play out these duels by themselves, so that no time is spent on those that are over."""
        rest = copy(self)
        rest.count = len(going)
        rest.bidders = [
            Habit(*(number.take(going) for number in each)) if isinstance(each, Habit) else each
            for each in self.bidders
        ]
        rest.turns = self.turns.take(going)
        rest._first_favoured = self._first_favoured.take(going)
        rest.sides = [[copy(who) for who in side] for side in self.sides]
        for who in rest.cast:
            who.wounds, *who.pool = (each.take(going) for each in (who.wounds, *who.pool))
        self.turns[going] = rest.play_out().turns
        for ours, theirs in zip(self.cast, rest.cast, strict=True):
            ours.wounds[going] = theirs.wounds
            for held, left in zip(ours.pool, theirs.pool, strict=True):
                held[going] = left

    def _places(self, side: int) -> range:
        first = len(self.sides[0])
        return range(first, len(self.cast)) if side else range(first)

    def _of_side(self, side: int, values: Sequence[Number]) -> list[Number]:
        return [values[place] for place in self._places(side)]

    def _both_stand(self) -> Number:
        first, second = (any_of(who.standing for who in side) for side in self.sides)
        return first & second

    def _target_on(self, side: int, holds: Sequence[Number], there: Sequence[Number]) -> Number:
        """The index of the member of this side whom the other side aims at."""
        if len(self.sides[side]) == 1:
            return self._places(side)[0]
        wounds = [who.wounds for who in self.sides[side]]
        wanted = mechanics.preferred_target(
            wounds, self._of_side(side, holds), self._of_side(side, there)
        )
        return self._places(side)[0] + wanted

    def _luck(self, bidder: WayToBid) -> list[Number]:
        if isinstance(bidder, Habit):
            return []
        return list(self.dice.random((LUCK, self.count), np.float32))

    def _view(
        self, who: Fighter, ratings: Three, rival_ratings: Three, rival_wounds: Number
    ) -> BidderView:
        own = ratings, who.pool, who.full_points, who.wounds
        return BidderView(self.ground, self.rules.buy_in, *own, rival_ratings, rival_wounds)

    def _initiative(self, able: list[Number]) -> tuple[list[Three], Number]:
        bids = []
        ranks = []
        for place, (who, bidder) in enumerate(zip(self.cast, self.bidders, strict=True)):
            ratings = who.ratings
            bid = bidder.buy_in(self._view(who, ratings, ratings, who.wounds), self._luck(bidder))
            # A dead heat is the GM's choice, and this GM favours each of the cast in turn.
            favour = self._first_favoured + self.turns + place
            favour -= favour // len(self.cast) * len(self.cast)
            bids.append(bid)
            ranks.append(
                (*mechanics.initiative_rank(bid, who.extra_initiative, who.is_player), favour)
            )
        *_, leading = mechanics.leaders(ranks, able)
        return bids, first_best([whole(leads) for leads in leading])

    def _contest(
        self, contesting: list[Number], holder: Number, holds: list[Number]
    ) -> tuple[list[tuple[Number, Three]], list[Tally], Number]:
        lines = []
        ratings = [who.ratings for who in self.cast]
        for side in (0, 1):
            rival = self._target_on(1 - side, holds, contesting)
            rival_ratings = [pick(rival, each) for each in zip(*ratings, strict=True)]
            seen = rival_ratings, pick(rival, [who.wounds for who in self.cast])
            for place in self._places(side):
                view = self._view(self.cast[place], ratings[place], *seen)
                view = view._replace(rival=choose(contesting[place], rival, NOBODY), holder=holder)
                lines.append(self.bidders[place].line(view, self._luck(self.bidders[place])))
        tallies = []
        for who, rated, (approach, bid) in zip(self.cast, ratings, lines, strict=True):
            beaten = pick(approach, PREY)
            beats = any_of(
                contesting[n] & (lines[n][0] == beaten) for n in self._places(1 - who.side)
            )
            tallies.append(
                mechanics.tally(rated, who.pool, approach, bid, self.ground, beats, who.gear)
            )
        scores = [
            choose(there, t.score, LOWEST) for there, t in zip(contesting, tallies, strict=True)
        ]
        sides = [who.side for who in self.cast]
        return lines, tallies, mechanics.contest_winner(self.rules, scores, sides, holds)


def scores_of(leads: Number) -> Number:
    """1 for a win, a half for a draw and 0 for a loss."""
    return (np.sign(leads) + 1) / 2


def margin_of_error(scores: Number) -> float:
    """The true mean is within this of the sample's, 19 times in 20."""
    return float(1.96 * scores.std() / len(scores) ** 0.5)
