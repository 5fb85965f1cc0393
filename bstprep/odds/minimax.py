"""Zero-sum tables solved by linear programming, with HiGHS."""

from collections.abc import Sequence
from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Chosen = NDArray[np.bool_]

SLACK = 1e-9


def cheapest(costs: Numbers, table: Numbers, floor: float, one_in_all: bool = False) -> Any:
    """Solve: minimise `costs @ x`, with `x @ table >= floor`. None if there is no such x."""
    if one_in_all:
        table = np.column_stack([table, np.ones(len(table))])
    size, limits = table.shape
    lower = np.full(limits, floor, float)
    upper = np.full(limits, highspy.kHighsInf)
    if one_in_all:
        lower[-1] = upper[-1] = 1
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("primal_feasibility_tolerance", 1e-10)
    solver.setOptionValue("dual_feasibility_tolerance", 1e-10)
    solver.addRows(limits, lower, upper, 0, [], [], [])
    bounds = np.zeros(size), np.full(size, highspy.kHighsInf)
    starts = np.arange(size) * limits
    rows = np.tile(np.arange(limits), size)
    solver.addCols(size, costs, *bounds, table.size, starts, rows, table.ravel())
    solver.run()
    solved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return solver.getSolution() if solved else None


def chances(weights: Sequence[float]) -> Numbers:
    mix = np.abs(np.array(weights))
    mix[mix < 1e-11 * mix.sum()] = 0
    scaled: Numbers = mix / mix.sum()
    return scaled


def _minimax(payoff: Numbers) -> tuple[Numbers, Numbers]:
    """Optimal mixes for rows and columns: the second is the dual of the first."""
    positive = (payoff - payoff.min()) / (np.ptp(payoff) or 1) + 1
    solution = cheapest(np.ones(len(payoff)), positive, 1)
    return chances(solution.col_value), chances(solution.row_dual)


def equilibrium(payoff: Numbers, rows: Chosen, columns: Chosen) -> tuple[Numbers, Numbers]:
    """Starts from the chosen rows and columns, and brings in any other that would do better."""
    while True:
        mine = np.zeros(len(rows))
        theirs = np.zeros(len(columns))
        mine[rows], theirs[columns] = _minimax(payoff[np.ix_(rows, columns)])
        value = mine @ payoff @ theirs
        new_rows = ~rows & (payoff @ theirs > value + SLACK)
        new_columns = ~columns & (mine @ payoff < value - SLACK)
        if not (new_rows.any() or new_columns.any()):
            return mine, theirs
        rows = rows | new_rows
        columns = columns | new_columns
