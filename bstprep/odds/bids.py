"""The equilibrium of one contest, as a zero-sum game solved by linear programming."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, BEATS, HOME_GROUND, Ground
from bstprep.odds.contest_terms import Terms, terms_now
from bstprep.rules.duels.gm_bids import gm_line, rival_of
from bstprep.rules.duels.humours import as_bid, pool_of
from bstprep.rules.duels.scoring import edges_in_play, rating
from bstprep.rules.duels.temperament import as_seen_by

Numbers = NDArray[np.float64]

_SLACK = 1e-9


class Strategy(NamedTuple):
    """One side's mix, with the one line that does best if the other side knows it is coming."""

    name: str
    mix: list[tuple[Line, float]]
    win_chance: float
    safest: Line
    safest_value: float


class Solution(NamedTuple):
    """`value` is what the contest is worth to the first side."""

    terms: Terms
    value: float
    sides: tuple[Strategy, Strategy]

    def line(self, side: int, luck: float) -> Line:
        mix = self.sides[side].mix
        for line, chance in mix:
            if (luck := luck - chance) < 0:
                return line
        return mix[0][0]


class _Moves(NamedTuple):
    lines: list[Line]
    approach: NDArray[np.int64]
    # One column for each approach that the other side might pick.
    scores: NDArray[np.int64]
    gain: Numbers


def _moves(rules: Ruleset, who: Character, terms: Terms, edges: Sequence[Edge]) -> _Moves:
    """The cheapest bid for each approach and score. A dearer one can never do better."""
    pool = np.array(pool_of(who), np.int16)[:, None]
    bids = np.indices([points + 1 for points in pool_of(who)], np.int16).reshape(3, -1)
    lines, scores, gains = [], [], []
    for own, approach in enumerate(APPROACHES):
        skill, price = rating(rules, who, approach), bids
        score = skill * (1 + (HOME_GROUND[approach] == terms.ground)) + bids.sum(0) + bids[own]
        for edge, value in edges_in_play(who, edges, approach, terms.ground):
            with_edge = price + np.array(as_bid(edge.cost), np.int16)[:, None]
            spare = (with_edge <= pool).all(0)
            score, price = score + value * spare, np.where(spare, with_edge, price)
        cost = price.sum(0) + terms.drain * ((price == pool) & (pool > 0)).sum(0)
        by_cost = np.argsort(cost, kind="stable")
        kept = by_cost[np.unique(score[by_cost], return_index=True)[1]]
        lines += [Line(approach, Bid(*bid)) for bid in bids[:, kept].T.tolist()]
        beaten = np.array([BEATS[approach] == other for other in APPROACHES])
        scores.append(score[kept, None] + skill * beaten)
        gains.append(terms.stakes - cost[kept])
    picked = np.array([APPROACHES.index(line.approach) for line in lines])
    return _Moves(lines, picked, np.concatenate(scores), np.concatenate(gains).astype(float))


def _cheapest(costs: Numbers, table: Numbers, floor: float, one_in_all: bool = False) -> Any:
    """Solve: minimise `costs @ x`, with `x @ table >= floor`. None if there is no such x."""
    if one_in_all:
        table = np.column_stack([table, np.ones(len(table))])
    size, limits = table.shape
    lower, upper = np.full(limits, floor, float), np.full(limits, highspy.kHighsInf)
    if one_in_all:
        lower[-1] = upper[-1] = 1
    lp = highspy.HighsLp()
    lp.num_col_, lp.num_row_, lp.col_cost_ = size, limits, costs
    lp.col_lower_, lp.col_upper_ = np.zeros(size), np.full(size, highspy.kHighsInf)
    lp.row_lower_, lp.row_upper_ = lower, upper
    lp.a_matrix_.start_ = np.arange(size + 1) * limits
    lp.a_matrix_.index_ = np.tile(np.arange(limits), size)
    lp.a_matrix_.value_ = table.ravel()
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("primal_feasibility_tolerance", 1e-10)
    solver.setOptionValue("dual_feasibility_tolerance", 1e-10)
    solver.passModel(lp)
    solver.run()
    solved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return solver.getSolution() if solved else None


def _chances(weights: Sequence[float]) -> Numbers:
    mix = np.abs(np.array(weights))
    mix[mix < 1e-11 * mix.sum()] = 0
    chances: Numbers = mix / mix.sum()
    return chances


def _minimax(payoff: Numbers) -> tuple[Numbers, Numbers]:
    """Optimal mixes for rows and columns: the second is the dual of the first."""
    positive = (payoff - payoff.min()) / (np.ptp(payoff) or 1) + 1
    solution = _cheapest(np.ones(len(payoff)), positive, 1)
    return _chances(solution.col_value), _chances(solution.row_dual)


def _plainest(payoff: Numbers, moves: _Moves, mix: Numbers, reply: Numbers) -> Numbers:
    """Of all the mixes as good as this one: a single line if one will do, else the cheapest."""
    value, worst = float(mix @ payoff @ reply), payoff.min(axis=1)
    plain = np.zeros(len(mix))
    if (enough := worst >= value - _SLACK).any():
        plain[np.where(enough, moves.gain, -np.inf).argmax()] = 1
        return plain
    useful = payoff @ reply >= value - 100 * _SLACK
    if solution := _cheapest(-moves.gain[useful], payoff[useful], value, one_in_all=True):
        plain[useful] = _chances(solution.col_value)
    return plain if solution and (plain @ payoff).min() >= value - 10 * _SLACK else mix


def _equilibrium(payoff: Numbers, first: _Moves, second: _Moves) -> tuple[Numbers, Numbers]:
    """Starts from the bids worth winning with, and brings in any other that would do better."""
    rows, columns = (moves.gain >= min(0, moves.gain.max()) for moves in (first, second))
    while True:
        mine, theirs = np.zeros(len(rows)), np.zeros(len(columns))
        mine[rows], theirs[columns] = _minimax(payoff[np.ix_(rows, columns)])
        value = mine @ payoff @ theirs
        new_rows = ~rows & (payoff @ theirs > value + _SLACK)
        new_columns = ~columns & (mine @ payoff < value - _SLACK)
        if not (new_rows.any() or new_columns.any()):
            return mine, theirs
        rows, columns = rows | new_rows, columns | new_columns


def _strategy(name: str, moves: _Moves, mix: Numbers, wins: float, payoff: Numbers) -> Strategy:
    used = sorted(np.flatnonzero(mix), key=lambda n: -mix[n])
    worst = payoff.min(axis=1)
    lines = [(moves.lines[n], float(mix[n])) for n in used]
    safest = np.where(worst >= worst.max() - _SLACK, moves.gain, -np.inf).argmax()
    return Strategy(name, lines, wins, moves.lines[int(safest)], float(worst.max()) + 0.0)


def solve(
    rules: Ruleset, pair: tuple[Character, Character], terms: Terms, edges: Sequence[Edge] = ()
) -> Solution:
    first, second = (_moves(rules, who, terms, edges) for who in pair)
    lead = first.scores[:, second.approach] - second.scores[:, first.approach].T
    ahead = (lead > 0) | ((lead == 0) & (terms.wins_ties == pair[0].name))
    behind = (lead < 0) | ((lead == 0) & (terms.wins_ties == pair[1].name))
    payoff = ahead * first.gain[:, None] - behind * second.gain[None, :]
    mine, theirs = _equilibrium(payoff, first, second)
    mine, theirs = (
        _plainest(payoff, first, mine, theirs),
        _plainest(-payoff.T, second, theirs, mine),
    )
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
    if not (rival := rival_of(campaign, who, rivals)):
        return gm_line(campaign, who, "perfect", ground, rivals, luck)
    pair = (who, as_seen_by(who, rival))
    return solve(campaign.rules, pair, terms_now(campaign, ground), edges).line(0, luck[0])
