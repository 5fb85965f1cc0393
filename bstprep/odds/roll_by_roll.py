"""A fight's chain followed one step at a time, for the chances of what the crew marks in it.

The chances are one array, by fighter, then by standing, and then by whatever is being counted. In
the odds nothing on a sheet changes how the fight goes, so each fighter is followed alone.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bstprep.odds.chain import START, Blow, Chain, Hit, Move
from bstprep.odds.forecast import Forecast, too_much_to_follow

Chances = NDArray[np.float64]
# Adds to its first argument what a hit makes of its second, for this slice of the crew.
Landing = Callable[[Chances, Chances, Hit, slice], None]
# Where each leads, where it comes from, and its chance.
_Moves = list[tuple[int, int, float]]

# Below this a chance is rounding error.
_NOISE = 1e-15
# A fight is followed until the chance that it is unfinished is under this.
_UNFINISHED = 1e-13
# Standings move in batches, so that no matrix is large and an empty batch can be skipped.
_BATCH = 20
# Limits on the steps followed, and on the chances moved in them. Each is a few seconds.
_MOST_STEPS = 20_000
_MOST_CELLS = 500_000_000
_NO_HIT = Hit()


class _Flow(NamedTuple):
    """Moves from a batch that bring the same hit. `shares` is by `who`, `to` and `origins`."""

    hit: Hit
    who: slice
    to: slice
    origins: slice
    shares: Chances


def _flows(met: dict[int, list[Move]], turn: int | None) -> list[_Flow]:
    by_blow = defaultdict[tuple[Blow, int, int], _Moves](list)
    for standing, moves in met.items():
        for chance, to, blow in moves:
            # A far move goes apart, or its matrix would span all the standings in between.
            distance = (to - standing + 2 * _BATCH) // (4 * _BATCH)
            by_blow[blow, standing // _BATCH, distance].append((to, standing, chance))
    by_hit = defaultdict[tuple[Hit, int, int], list[tuple[int, _Moves]]](list)
    for (blow, batch, distance), alike in by_blow.items():
        for fighter, hit in enumerate(blow.hits(turn)):
            by_hit[hit if hit.hurts else _NO_HIT, batch, distance].append((fighter, alike))
    return [_flow(hit, struck) for (hit, _, _), struck in by_hit.items()]


def _flow(hit: Hit, struck: list[tuple[int, _Moves]]) -> _Flow:
    fighters = [fighter for fighter, alike in struck for _ in alike]
    ends, origins, chances = zip(*(move for _, alike in struck for move in alike), strict=True)
    places = np.array([fighters, ends, origins])
    first = places.min(axis=1)
    after = places.max(axis=1) + 1
    shares = np.zeros(after - first)
    np.add.at(shares, tuple(places - first[:, None]), chances)
    who, to, batch = map(slice, first.tolist(), after.tolist())
    return _Flow(hit, who, to, batch, shares)


def _land_ticks(into: Chances, chances: Chances, hit: Hit, _: slice) -> None:
    higher = into[..., hit.ticks :]
    higher += chances[..., : higher.shape[-1]]


def trimmed(chances: Chances) -> list[float]:
    kept = np.where(chances > _NOISE, np.minimum(chances, 1), 0)
    listed: list[float] = kept[: np.flatnonzero(kept)[-1] + 1].tolist()
    return listed


class RollByRoll:
    """One fight's odds. `forecast` was made from `chain`, which has therefore met every move."""

    def __init__(self, chain: Chain, forecast: Forecast) -> None:
        self.chain = chain
        self.battle = chain.battle
        self.forecast = forecast
        flows = {step: _flows(chain.met[step.what], step.turn) for step in set(chain.steps)}
        self._flows = [flows[step] for step in chain.steps]
        self.rolls, self.ticks = self._spreads()

    def _spreads(self) -> tuple[list[float], list[list[float]]]:
        """The chance of each number of rolls, and by fighter, of taking each number of ticks."""
        crew = len(self.battle.crew)
        usual = self.forecast.ticks / crew
        counts = int(16 + usual + 12 * usual**0.5)
        while True:
            ticks, rolls = self.follow(np.eye(1, counts).repeat(crew, axis=0), _land_ticks)
            # Chances of more ticks than there is room for have been dropped.
            if 1 - ticks.sum(axis=1).min() < 2 * _UNFINISHED + _NOISE * len(rolls):
                return trimmed(np.array(rolls)), [trimmed(own) for own in ticks]
            counts *= 4

    def follow(self, start: Chances, land: Landing) -> tuple[Chances, list[float]]:
        """What `start` has become when the fight is won, and how much was won on each roll."""
        chain = self.chain
        won = chain.open.index(frozenset())
        held = np.zeros((len(start), len(chain.fills), start.shape[1]))
        held[:, START] = start
        ones = np.ones(start.shape[1])
        ended = np.zeros(start.shape)
        rolls = [0.0]
        step = cells = 0
        for _ in range(_MOST_STEPS):
            waiting = (held[0] @ ones).tolist()
            if waiting[won]:
                ended += held[:, won]
                rolls[-1] += waiting[won]
                waiting[won] = 0
            if sum(waiting) < _UNFINISHED:
                return ended, rolls
            if cells > _MOST_CELLS:
                break
            after = np.zeros(held.shape)
            for hit, who, to, origins, shares in self._flows[step]:
                if sum(waiting[origins]) > _NOISE / 100:
                    moved = shares @ held[who, origins]
                    cells += moved.size
                    into = after[who, to]
                    if hit is _NO_HIT:
                        into += moved
                    else:
                        land(into, moved, hit, who)
            if chain.steps[step].turn is not None:
                rolls.append(0.0)
            held = after
            step = chain.after(step)
        raise too_much_to_follow(chain.battle, self.forecast.rolls, len(rolls))
