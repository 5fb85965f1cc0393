"""The search for the best way to bid.

1. Play every habit in a table against every other. Habits leave nothing to chance, so one duel
   settles how two of them fare.
2. Solve the table as a zero-sum game, for the mix that no habit in it beats.
3. Breed counters to that mix, from its own habits and from random ones.
4. Add the best of them and go back to step 2, until a longer search finds none worth adding.
5. Score the best counter on fresh duels, and report what it gains.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bstprep.odds.duels.arena import Arena, Habits, Meeting, Mix, Numbers, ScoreTable
from bstprep.odds.duels.engine import margin_of_error, scores_of
from bstprep.rules.duels.habits import LEAST, Habit

_GENERATIONS = 3
# Breeding ends sooner if the counters already gain this much.
_PLENTY = 0.08
_PARENTS = 40
_ADDED = 70
# A brood first meets a few habits of the mix, and only a shortlist goes on to meet many.
_BROOD = 1250
_FIRST_LOOK = 16
_SHORTLIST = 160
_SECOND_LOOK = 128
# Of two habits that lose, the one that loses by less is the better parent.
_PER_WOUND = 1e-5
_FRESH_DUELS = 20_000


class StoppingRule(NamedTuple):
    """The search ends when no counter gains `worth_adding`, or after this many pairs have met."""

    worth_adding: float
    duels: float


class Counter(NamedTuple):
    """The best habit found against a mix, and how much more it scores than its own side's mix."""

    habit: Habit
    side: int
    gain: float
    error: float


class SearchResult(NamedTuple):
    """`value` is the first side's score, a draw counting half, when both play their mixes.

    `gains` has what the best counter gained in each round, and `safest` the most that any one
    habit in the table can be sure of, for each side.
    """

    value: float
    mixes: tuple[Mix, Mix]
    counter: Counter
    gains: list[float]
    settled: bool
    safest: tuple[float, float]
    duels: int


def _any_habits(arena: Arena, count: int) -> Habits:
    return arena.dice.integers(LEAST, arena.most, (count, len(LEAST)), np.int16, endpoint=True)


def _brood(arena: Arena, parents: Habits) -> Habits:
    """Most take after one parent, with a few numbers from another and a few nudged or redrawn."""
    dice = arena.dice
    children, others = (parents[dice.integers(len(parents), size=_BROOD)] for _ in range(2))
    reach = np.maximum(1, (np.array(arena.most) - LEAST) // 6)
    nudged = children + dice.integers(-reach, reach, children.shape, endpoint=True)
    changes = [others, nudged, _any_habits(arena, _BROOD), children]
    how = dice.choice(len(changes), children.shape, p=[0.1, 0.2, 0.07, 0.63])
    bred = np.clip(np.choose(how, changes), LEAST, arena.most).astype(np.int16)
    return np.concatenate([bred, _any_habits(arena, _BROOD // 10)])


class _Breeder:
    """Breeds a side's counters into `found`, best first. `fair` is what its own mix scores."""

    def __init__(self, arena: Arena, side: int, mixes: Sequence[Mix], fair: float) -> None:
        self.arena = arena
        self.side = side
        self.fair = fair
        self.mix = mixes[1 - side]
        self.parents = mixes[side].habits
        self.start(self.mix.sample(arena.dice, _SECOND_LOOK))

    def start(self, judges: Mix) -> None:
        self.judges = judges
        self.found = self.parents[:0]
        self._results = np.zeros((0, len(judges.shares)))

    @property
    def gain(self) -> float:
        return float(self._results[0] @ self.judges.shares) - self.fair

    def rank(self, habits: Habits, results: Numbers) -> None:
        results = np.concatenate([self._results, results])
        # Habits that fare alike against every judge count as one.
        distinct = np.array(list({row.tobytes(): n for n, row in enumerate(results)}.values()))
        best = distinct[np.argsort(-results[distinct] @ self.judges.shares, kind="stable")]
        self.found = np.concatenate([self.found, habits])[best]
        self._results = results[best]
        self.parents = self.found[:_PARENTS]

    def retested(self) -> Counter:
        """The best, scored again on fresh duels, since the duels that selected it overrate it."""
        ours = np.tile(self.found[0], (_FRESH_DUELS, 1))
        theirs = self.mix.drawn(self.arena.dice, _FRESH_DUELS)
        duels = self.arena.duels(theirs, ours) if self.side else self.arena.duels(ours, theirs)
        leads = duels.play_out().lead()
        scores = scores_of(-leads if self.side else leads)
        gain = float(scores.mean()) - self.fair
        return Counter(Habit(*ours[0].tolist()), self.side, gain, margin_of_error(scores))


def _breed(arena: Arena, breeders: Sequence[_Breeder]) -> float:
    """One generation for each side, and the most that a counter now gains."""
    few = [each.mix.sample(arena.dice, _FIRST_LOOK) for each in breeders]
    heats = [Meeting(b.side, _brood(arena, b.parents), few[b.side].habits) for b in breeders]
    finals = []
    for (side, brood, _), results in zip(heats, arena.tables(heats, _PER_WOUND), strict=True):
        promising = np.argsort(-results @ few[side].shares, kind="stable")[:_SHORTLIST]
        finals.append(Meeting(side, brood[promising], breeders[side].judges.habits))
    for (side, shortlist, _), results in zip(finals, arena.tables(finals, _PER_WOUND), strict=True):
        breeders[side].rank(shortlist, results)
    return max(each.gain for each in breeders)


def search(
    arena: Arena,
    known: Sequence[Habits],
    stopping: StoppingRule,
    progress: Callable[[int, float], None] = lambda rounds, gain: None,
) -> SearchResult:
    """`known` has habits for each side to start from, besides some drawn at random."""
    random_habits = _any_habits(arena, _ADDED)
    start = [np.unique(np.concatenate([habits, random_habits]), axis=0) for habits in known]
    sides = (0,) if arena.mirrored else (0, 1)
    table = ScoreTable(arena, [start[sides[0]], start[sides[-1]]])
    gains = list[float]()
    while True:
        value, mixes = table.solve()
        breeders = [_Breeder(arena, side, mixes, (value, 1 - value)[side]) for side in sides]
        last = arena.played > stopping.duels * arena.duels_per_pair
        for _ in range(_GENERATIONS):
            gain = _breed(arena, breeders)
            if min(each.gain for each in breeders) > _PLENTY:
                break
        if last or gain < stopping.worth_adding:
            # Before giving up, search for longer, and against the whole mix.
            for each in breeders:
                each.parents = np.concatenate([each.parents, mixes[each.side].habits])
                each.start(each.mix)
            for _ in range(2 * _GENERATIONS):
                gain = _breed(arena, breeders)
        gains.append(gain)
        progress(len(gains), gain)
        if (settled := gain < stopping.worth_adding) or last:
            break
        table.add([breeders[0].found[:_ADDED], breeders[-1].found[:_ADDED]])
    counter = max((each.retested() for each in breeders), key=lambda each: each.gain)
    safest = float(table.scores.min(axis=1).max()), 1 - float(table.scores.max(axis=0).min())
    return SearchResult(value, mixes, counter, gains, settled, safest, arena.played)
