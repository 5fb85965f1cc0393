"""A solved contest, explained."""

from typing import Any

from bstprep.model.bid import Line
from bstprep.model.words import APPROACHES
from bstprep.odds.last_contest import Solution, Strategy
from bstprep.views.phrases import percent
from bstprep.views.terminal import Block, Grid, Para

# Smaller edges than this, in points, are not worth a GM's notice.
_EVEN = 0.005
_EXACT = 1e-6


def _line(line: Line) -> str:
    return f"{line.approach.title()} with {line.bid.in_words()}"


def dominates(side: Strategy, value: float) -> bool:
    """Whether one line, played every time and in the open, does as well as any mix."""
    return side.safest_value >= value - _EXACT


def _verdict(solution: Solution) -> str:
    """Leads with who wins more often, since the edge in points can lie with the other side."""
    first, second = solution.sides
    tie = max(0.0, 1 - first.win_chance - second.win_chance)
    opening = f"In one last contest on {solution.terms.ground} ground,"
    if tie > 1 - _EXACT:
        return f"{opening} it is a stand-off: each can bid so high that beating them gains nothing."
    likelier, other = sorted(solution.sides, key=lambda side: -side.win_chance)
    odds = (
        f"{likelier.name} wins {percent(likelier.win_chance)} and {other.name} "
        f"{percent(other.win_chance)}" + (f"; {percent(tie)} are ties." if tie > _EXACT else ".")
    )
    ahead = first if solution.value > 0 else second
    edge = f"{abs(solution.value):.2f} points"
    if abs(solution.value) < _EVEN:
        worth = "Once the winner has paid, neither comes out ahead."
    elif ahead is likelier:
        worth = f"After paying for it, {ahead.name} comes out {edge} ahead."
    else:
        worth = f"But {likelier.name} pays so much to win that {ahead.name} comes out {edge} ahead."
    return f"{opening} {odds} {worth}"


def _advice(side: Strategy, value: float) -> list[Block]:
    shares = {a: sum(p for line, p in side.mix if line.approach == a) for a in APPROACHES}
    mix = ", ".join(f"{a.title()} {percent(share)}" for a, share in shares.items() if share)
    rows = [[percent(p), line.approach.title(), line.bid.in_words()] for line, p in side.mix]
    if dominates(side, value):
        habit = "One line dominates: no mix does better, even when this one is expected."
    else:
        habit = (
            f"No one line dominates. The safest habit, {_line(side.safest)}, gives up "
            f"{value - side.safest_value:.2f} points to an opponent who expects it."
        )
    return [
        Para(),
        Para(f" plays {mix}:", side.name),
        Grid(rows, right=(0,), titled=False),
        Para(habit, indent=2, hang=0),
    ]


def solution_view(solution: Solution) -> list[Block]:
    terms = solution.terms
    model = (
        f"The goal is worth {terms.stakes:g} points, less what the winner pays and {terms.drain:g} "
        "more for each humour that empties. The loser loses as much. It is one contest, with "
        "wounds and gear counted and nothing saved for later turns. That is a poor way to bid "
        "through a whole duel, for which see: bstprep duel odds"
    )
    model += f" {terms.wins_ties} holds the turn and wins ties." if terms.wins_ties else ""
    return [
        Para(_verdict(solution), hang=0),
        *_advice(solution.sides[0], solution.value),
        *_advice(solution.sides[1], -solution.value),
        Para(),
        Para(model, "Assumptions: ", hang=0),
    ]


def solution_json(solution: Solution) -> dict[str, Any]:
    sides = [
        {
            "name": side.name,
            "strategy": [
                {"approach": line.approach, **line.bid._asdict(), "chance": chance}
                for line, chance in side.mix
            ],
            "win_chance": side.win_chance,
            "one_line_dominates": dominates(side, value),
            "safest": {"approach": side.safest.approach, **side.safest.bid._asdict()}
            | {"value": side.safest_value},
        }
        for side, value in zip(solution.sides, (solution.value, -solution.value), strict=True)
    ]
    ground, stakes, drain, _ = solution.terms
    return {
        "value": solution.value,
        "sides": sides,
        "environment": ground,
        "stakes": stakes,
        "drain": drain,
    }
