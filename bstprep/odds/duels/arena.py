"""Habits played against each other, and the table of how they fare."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bstprep.odds.duels.engine import Duels, Match, scores_of
from bstprep.rules.duels.habits import MOST, Habit

# A row of numbers for each habit.
Habits = NDArray[np.int16]
Numbers = NDArray[np.float64]

_AT_ONCE = 100_000
_MOST_HABITS = 500
# A table is solved once the two sides together could gain no more than this by leaving their mixes.
_NEAR_ENOUGH = 0.004
_MOST_ITERATIONS = 600
# Smaller shares of a mix are dropped.
_LEAST_SHARE = 0.0004
# A mix keeps this much of the one before, so that a weakness that was just mended stays mended.
_KEPT = 0.3
_DUELLING_KEYS = {"approaches", "humours", "max_humours", "wounds", "gear", "talents"}


class Mix(NamedTuple):
    """Habits and their shares, the commonest first. One is drawn for each whole duel."""

    habits: Habits
    shares: Numbers

    def drawn(self, dice: np.random.Generator, count: int) -> Habits:
        return self.habits[dice.choice(len(self.shares), count, p=self.shares)]

    def sample(self, dice: np.random.Generator, count: int) -> "Mix":
        """A smaller mix that stands for this one, drawn at even steps through its shares."""
        if len(self.shares) <= count:
            return self
        steps = (np.arange(count) + dice.random()) / count
        drawn = np.searchsorted(np.cumsum(self.shares)[:-1], steps)
        places, times = np.unique(drawn, return_counts=True)
        return Mix(self.habits[places], times / count)


class Meeting(NamedTuple):
    """Each of one side's habits against each of some of the other's."""

    side: int
    ours: Habits
    theirs: Habits


class Arena:
    """Plays habits against each other in one match, and counts the duels played."""

    def __init__(self, match: Match, dice: np.random.Generator) -> None:
        self.match = match
        self.dice = dice
        self.played = 0
        rules = match.campaign.rules
        holding_matters = rules.contest_tie != "nobody" or rules.initiative_losers_pay != "bid"
        # The highest numbers worth trying. A turn that gives no edge is not worth paying more for.
        self.most = MOST if holding_matters else MOST._replace(hurry=0)
        first, second = match.cast
        alike = match.campaign.is_npc(first) == match.campaign.is_npc(second)
        # Habits leave nothing to chance, so one duel settles a pair. Where the GM's choice in a
        # dead heat can matter, it takes one for each choice.
        self.duels_per_pair = 2 if holding_matters and alike else 1
        sheets = [who.model_dump(include=_DUELLING_KEYS) for who in match.cast]
        self.mirrored = sheets[0] == sheets[1] and (alike or not holding_matters)

    def duels(self, firsts: Habits, seconds: Habits) -> Duels:
        """One between each pair of rows."""
        self.played += len(firsts)
        bidders = [Habit(*np.ascontiguousarray(side.T)) for side in (firsts, seconds)]
        return Duels(self.match, bidders, len(firsts), self.dice)

    def tables(self, meetings: Sequence[Meeting], per_wound: float = 0) -> list[Numbers]:
        """What ours score, by ours and theirs, with `per_wound` more for each wound ahead.

        All are played together, because every turn has a cost however few duels are in it.
        """
        firsts = []
        seconds = []
        for side, ours, theirs in meetings:
            rows = np.repeat(ours.T, len(theirs) * self.duels_per_pair, axis=1)
            columns = np.tile(np.repeat(theirs.T, self.duels_per_pair, axis=1), len(ours))
            firsts.append(columns if side else rows)
            seconds.append(rows if side else columns)
        first = np.hstack(firsts).T
        second = np.hstack(seconds).T
        parts = (slice(start, start + _AT_ONCE) for start in range(0, len(first), _AT_ONCE))
        leads = np.hstack([self.duels(first[n], second[n]).play_out().lead() for n in parts])
        tables = []
        for side, ours, theirs in meetings:
            own, leads = np.split(leads, [len(ours) * len(theirs) * self.duels_per_pair])
            own = (-own if side else own).reshape(len(ours), len(theirs), -1)
            tables.append((scores_of(own) + per_wound * own).mean(axis=2))
        return tables


def _equilibrium(scores: Numbers, start: Sequence[Numbers]) -> list[Numbers]:
    """Both sides' shares, by predictive regret matching.

    It comes near enough several times sooner than a linear program gives the exact ones.
    """
    ahead = (scores - 0.5).astype(np.float32)
    tables = ahead, -ahead.T
    now = [shares.astype(np.float32) for shares in start]
    regrets = [shares.copy() for shares in now]
    summed = [np.zeros(len(shares)) for shares in now]
    for iteration in range(1, _MOST_ITERATIONS + 1):
        for side in (0, 1):
            gains = tables[side] @ now[1 - side]
            gains -= gains @ now[side]
            regrets[side] = np.maximum(regrets[side] + gains, 0)
            wanted = np.maximum(regrets[side] + gains, 0)
            if whole := wanted.sum():
                now[side] = wanted / whole
            summed[side] += iteration**2 * now[side]
        if iteration % 50 == 0:
            first, second = (weights / weights.sum() for weights in summed)
            if (scores @ second).max() - (first @ scores).min() < _NEAR_ENOUGH:
                break
    return [_as_shares(weights) for weights in summed]


def _as_shares(weights: Numbers) -> Numbers:
    kept = np.where(weights >= _LEAST_SHARE * weights.sum(), weights, 0)
    shares: Numbers = kept / kept.sum()
    return shares


class ScoreTable:
    """The first side's habits down the side, and the second's along the top."""

    def __init__(self, arena: Arena, habits: Sequence[Habits]) -> None:
        self.arena = arena
        self.habits = list(habits)
        (self.scores,) = arena.tables([Meeting(0, *habits)])
        even = [np.full(len(each), 1 / len(each)) for each in habits]
        self._shares = _equilibrium(self.scores, even)

    def solve(self) -> tuple[float, tuple[Mix, Mix]]:
        solved = zip(self._shares, _equilibrium(self.scores, self._shares), strict=True)
        first, second = (_as_shares(_KEPT * old + (1 - _KEPT) * new) for old, new in solved)
        self._shares = [first, first if self.arena.mirrored else second]
        mixes = []
        for habits, shares in zip(self.habits, self._shares, strict=True):
            used = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
            mixes.append(Mix(habits[used], shares[used]))
        return float(first @ self.scores @ self._shares[1]), (mixes[0], mixes[1])

    def add(self, new: Sequence[Habits]) -> None:
        """Add habits, and drop those that do worst against the mix, to keep the table small."""
        first, second = self._shares
        kept = [np.argsort(-self.scores @ second, kind="stable")[:_MOST_HABITS]]
        theirs = np.argsort(first @ self.scores, kind="stable")[:_MOST_HABITS]
        kept.append(kept[0] if self.arena.mirrored else theirs)
        old = [habits[places] for habits, places in zip(self.habits, kept, strict=True)]
        self.habits = [np.concatenate(pair) for pair in zip(old, new, strict=True)]
        self._shares = [np.pad(self._shares[n][kept[n]], (0, len(new[n]))) for n in (0, 1)]
        meetings = [Meeting(0, new[0], self.habits[1]), Meeting(0, old[0], new[1])]
        if self.arena.mirrored:
            (below,) = self.arena.tables(meetings[:1])
            beside = 1 - below[:, : len(old[0])].T
        else:
            below, beside = self.arena.tables(meetings)
        self.scores = np.block([[self.scores[np.ix_(*kept)], beside], [below]])
