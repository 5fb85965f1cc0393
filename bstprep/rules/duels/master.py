"""The `master` temperament draws a habit for each duel, from a mix that the playtest found."""

from collections.abc import Sequence
from itertools import permutations

from bstprep.model.words import Ground
from bstprep.rules.duels.habits import Habit

# The ways that a player may rate Power, Technique and Cunning.
SPREADS = list(permutations((3, 2, 1)))


def mix_name(ratings: Sequence[int], ground: Ground) -> str:
    """Any ratings go by the spread of 1, 2 and 3 that puts them in the same order."""
    weakest_first = sorted(range(3), key=lambda n: ratings[n])
    return f"{ground} {''.join(str(weakest_first.index(n) + 1) for n in range(3))}"


def master_habits(ratings: Sequence[int], ground: Ground) -> list[Habit]:
    """Each habit is listed as often as its share, so that any place is as likely as another."""
    from bstprep.rules.duels.master_mixes import MIXES

    habits = []
    for share, *numbers in MIXES[mix_name(ratings, ground)]:
        habits += [Habit(*numbers)] * share
    return habits
