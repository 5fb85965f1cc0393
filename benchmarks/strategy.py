"""Is there one best bid? Solves every pairing of players' ratings: python -m benchmarks.strategy"""

from itertools import permutations, product
from statistics import mean

from bstprep.model.character import Approaches, Character
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, GROUNDS, Ground
from bstprep.odds.bids import solve
from bstprep.odds.contest_terms import Terms
from bstprep.views.solution import dominates

STAKES = (3, 6, 12, 18, 24, 40)
SPREADS = [
    Character(name="Someone", approaches=Approaches(power=a, technique=b, cunning=c))
    for a, b, c in permutations((1, 2, 3))
]


def row(ground: Ground, stakes: int) -> str:
    solved = [solve(Ruleset(), pair, Terms(ground, stakes)) for pair in product(SPREADS, SPREADS)]
    sides = [solution.sides[0] for solution in solved]
    shares = (
        mean(sum(p for line, p in side.mix if line.approach == approach) for side in sides)
        for approach in APPROACHES
    )
    cells = [
        ground,
        str(stakes),
        f"{sum(dominates(s.sides[0], s.value) for s in solved)} of {len(solved)}",
        " / ".join(f"{share:.0%}" for share in shares),
        f"{mean(sum(p * line.bid.total for line, p in side.mix) for side in sides):.1f}",
        f"{max(abs(solution.value) for solution in solved):.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def table() -> str:
    titles = ("Ground", "Stakes", "One line is enough", "Power / Technique / Cunning")
    head = f"| {' | '.join(titles)} | Average bid | Biggest edge |\n{'|---' * 6}|\n"
    return head + "\n".join(row(ground, stakes) for stakes in STAKES for ground in GROUNDS)


if __name__ == "__main__":
    print(table())
