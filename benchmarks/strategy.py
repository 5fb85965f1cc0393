"""The tables of docs/bidding.md, for every spread of ratings: python -m benchmarks.strategy"""

from collections.abc import Iterable, Sequence
from itertools import product
from statistics import mean

import numpy as np

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, GROUNDS, TEMPERAMENTS, Ground
from bstprep.odds.duels.arena import Arena, Mix
from bstprep.odds.duels.engine import match_of_equals
from bstprep.odds.duels.forecast import forecast_duel
from bstprep.odds.duels.playtest import observe_styles
from bstprep.odds.last_contest import Terms, solve
from bstprep.rules.duels.master import SPREADS, master_habits
from bstprep.rules.duels.pools import as_approaches
from bstprep.views.duel_odds import about
from bstprep.views.solution import dominates

STAKES = (3, 6, 12, 18, 24, 40)
OTHERS = [each for each in TEMPERAMENTS if each != "master"]


def _markdown(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [titles, ["---" for _ in titles], *rows])


def _last_contest(stakes: int) -> list[str]:
    people = [Character(name="Someone", approaches=as_approaches(each)) for each in SPREADS]
    solved = [solve(Ruleset(), pair, Terms("open", stakes)) for pair in product(people, people)]
    sides = [solution.sides[0] for solution in solved]
    shares = (
        mean(sum(p for line, p in side.mix if line.approach == approach) for side in sides)
        for approach in APPROACHES
    )
    return [
        str(stakes),
        f"{sum(dominates(s.sides[0], s.value) for s in solved)} of {len(solved)}",
        " / ".join(f"{share:.0%}" for share in shares),
        f"{mean(sum(p * line.bid.total for line, p in side.mix) for side in sides):.1f}",
        f"{max(abs(solution.value) for solution in solved):.1f}",
    ]


def table(stakes: Sequence[int] = (6, 12, 40)) -> str:
    """One last contest on open ground, for every pairing of players' ratings."""
    titles = "Stakes", "One line is enough", "Power / Technique / Cunning", "Average bid"
    return _markdown([*titles, "Biggest edge"], map(_last_contest, stakes))


def _style(ground: Ground, spread: Sequence[int]) -> list[str]:
    listed = np.array(master_habits(spread, ground), np.int16)
    habits, times = np.unique(listed, axis=0, return_counts=True)
    mix = Mix(habits, times / times.sum())
    arena = Arena(
        match_of_equals(Campaign(name="Playtest"), spread, ground), np.random.default_rng(0)
    )
    (style, _), turns = observe_styles(arena, [mix, mix])
    return [
        ground,
        "/".join(map(str, spread)),
        str(len(habits)),
        " / ".join(f"{share:.0%}" for share in style.approaches),
        *(f"{figure:.1f}" for figure in (style.buy_in, style.bid, turns)),
    ]


def _scores(ground: Ground) -> list[str]:
    row: list[str] = [ground]
    for other in OTHERS:
        match = match_of_equals(Campaign(name="Playtest"), SPREADS[0], ground)
        match.cast[0].temperament = "master"
        match.cast[1].temperament = other
        forecast = forecast_duel(match, 2500, 0)
        row.append(about(forecast.win_chances[0] + forecast.draw_chance / 2))
    return row


def master_table(spreads: Sequence[Sequence[int]] = SPREADS[:1]) -> str:
    """How masters bid against each other, and what one scores against the other temperaments."""
    titles = "Ground", "Ratings", "Habits", "Power / Technique / Cunning", "Buy-in", "Bid", "Turns"
    styles = _markdown(titles, (_style(*case) for case in product(GROUNDS, spreads)))
    scores = _markdown(["`master` against", *OTHERS], map(_scores, GROUNDS))
    return f"{styles}\n\n{scores}"


if __name__ == "__main__":
    print(master_table(SPREADS), table(STAKES), sep="\n\n")
