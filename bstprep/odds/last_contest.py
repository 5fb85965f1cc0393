"""The equilibrium of one contest, as a zero-sum game solved by linear programming."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, GROUNDS, Ground
from bstprep.odds.minimax import SLACK, Numbers, chances, cheapest, equilibrium
from bstprep.rules.duels.gm_bids import gm_line, target_of
from bstprep.rules.duels.mechanics import PREY, runs_out, tally, wounded_ratings
from bstprep.rules.duels.numbers import Number, total
from bstprep.rules.duels.pools import pool_of, ratings_of
from bstprep.rules.duels.scoring import gear_of
from bstprep.rules.duels.sides import ground_of, holder_of, opponents_among
from bstprep.rules.duels.temperament import DRAIN, STAKES, as_seen_by


class Terms(NamedTuple):
    ground: Ground = "open"
    stakes: float = STAKES
    drain: float = DRAIN
    wins_ties: str = ""


def terms_now(campaign: Campaign, ground: Ground | None) -> Terms:
    holder = holder_of(campaign) if campaign.rules.contest_tie == "initiative" else ""
    return Terms(ground_of(campaign, ground), wins_ties=holder)


class Strategy(NamedTuple):
    """One side's mix, with the one line that does best if the other side knows it is coming."""

    name: str
    mix: list[tuple[Line, float]]
    win_chance: float
    safest: Line
    safest_value: float

    def drawn(self, luck: Number) -> Number:
        """The place in the mix that a number from 0 up to 1 picks."""
        return np.searchsorted(np.cumsum([chance for _, chance in self.mix])[:-1], luck, "right")


class Solution(NamedTuple):
    """`value` is what the contest is worth to the first side."""

    terms: Terms
    value: float
    sides: tuple[Strategy, Strategy]


class _Moves(NamedTuple):
    lines: list[Line]
    approach: NDArray[np.int64]
    # One column for each approach that the other side might pick.
    scores: NDArray[np.int64]
    gain: Numbers


def _moves(rules: Ruleset, who: Character, terms: Terms, edges: Sequence[Edge]) -> _Moves:
    """The cheapest bid for each approach and score. A dearer one can never do better."""
    pool = pool_of(who)
    ground = GROUNDS.index(terms.ground)
    ratings = wounded_ratings(rules, ratings_of(who), who.wounds)
    gear = gear_of(who, edges, terms.ground)
    bids = np.indices([points + 1 for points in pool], np.int16).reshape(3, -1)
    lines = []
    scores = []
    gains = []
    for own, approach in enumerate(APPROACHES):
        counted = tally(ratings, pool, own, list(bids), ground, False, gear)
        emptied = sum(map(runs_out, pool, counted.price))
        cost = total(counted.price) + terms.drain * emptied
        by_cost = np.argsort(cost, kind="stable")
        kept = by_cost[np.unique(counted.score[by_cost], return_index=True)[1]]
        lines += [Line(approach, Bid(*bid)) for bid in bids[:, kept].T.tolist()]
        beaten = np.arange(3) == PREY[own]
        scores.append(
            tally(ratings, pool, own, list(bids[:, kept, None]), ground, beaten, gear).score
        )
        gains.append(terms.stakes - cost[kept])
    picked = np.array([APPROACHES.index(line.approach) for line in lines])
    return _Moves(lines, picked, np.concatenate(scores), np.concatenate(gains).astype(float))


def _simplest_mix(payoff: Numbers, moves: _Moves, mix: Numbers, reply: Numbers) -> Numbers:
    """Of all the mixes as good as this one: a single line if one will do, else the cheapest."""
    value = float(mix @ payoff @ reply)
    worst = payoff.min(axis=1)
    plain = np.zeros(len(mix))
    if (enough := worst >= value - SLACK).any():
        plain[np.where(enough, moves.gain, -np.inf).argmax()] = 1
        return plain
    useful = payoff @ reply >= value - 100 * SLACK
    if solution := cheapest(-moves.gain[useful], payoff[useful], value, one_in_all=True):
        plain[useful] = chances(solution.col_value)
    return plain if solution and (plain @ payoff).min() >= value - 10 * SLACK else mix


def _strategy(name: str, moves: _Moves, mix: Numbers, wins: float, payoff: Numbers) -> Strategy:
    used = sorted(np.flatnonzero(mix), key=lambda n: -mix[n])
    worst = payoff.min(axis=1)
    lines = [(moves.lines[n], float(mix[n])) for n in used]
    safest = np.where(worst >= worst.max() - SLACK, moves.gain, -np.inf).argmax()
    return Strategy(name, lines, wins, moves.lines[int(safest)], float(worst.max()) + 0.0)


def solve(
    rules: Ruleset, pair: tuple[Character, Character], terms: Terms, edges: Sequence[Edge] = ()
) -> Solution:
    first, second = (_moves(rules, who, terms, edges) for who in pair)
    lead = first.scores[:, second.approach] - second.scores[:, first.approach].T
    ahead = (lead > 0) | ((lead == 0) & (terms.wins_ties == pair[0].name))
    behind = (lead < 0) | ((lead == 0) & (terms.wins_ties == pair[1].name))
    payoff = ahead * first.gain[:, None] - behind * second.gain[None, :]
    # The search starts from the bids that are worth winning with.
    rows, columns = (moves.gain >= min(0, moves.gain.max()) for moves in (first, second))
    mine, theirs = equilibrium(payoff, rows, columns)
    found = mine
    mine = _simplest_mix(payoff, first, found, theirs)
    theirs = _simplest_mix(-payoff.T, second, theirs, found)
    sides = (
        _strategy(pair[0].name, first, mine, float(mine @ ahead @ theirs), payoff),
        _strategy(pair[1].name, second, theirs, float(mine @ behind @ theirs), -payoff.T),
    )
    return Solution(terms, float(mine @ payoff @ theirs) + 0.0, sides)


def perfect_line(
    campaign: Campaign,
    who: Character,
    ground: Ground,
    rivals: Sequence[Character],
    luck: Sequence[float],
    edges: Sequence[Edge] = (),
) -> Line:
    """The `perfect` temperament's line: as if this contest were the last."""
    if not (rival := target_of(campaign, opponents_among(campaign, who, rivals))):
        return gm_line(campaign, who, "perfect", ground, rivals, luck)
    pair = (who, as_seen_by(who, rival))
    ours, _ = solve(campaign.rules, pair, terms_now(campaign, ground), edges).sides
    line: Line = ours.mix[ours.drawn(luck[0])][0]
    return line
