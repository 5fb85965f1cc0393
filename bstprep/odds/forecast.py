"""Exact averages for a fight. Plain Python, so that `encounter` need not import numpy."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Literal, NamedTuple, get_args

from bstprep.errors import Refused
from bstprep.model.encounter import Clock
from bstprep.odds.battle import Battle, Stretch
from bstprep.rules.dice import chances

Difficulty = Literal["easy", "fair", "hard", "deadly"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

# Card clocks that each character fills, on average: from the first number up to the second.
BANDS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0, 0.5),
    "fair": (0.5, 1),
    "hard": (1, 2),
    "deadly": (2, float("inf")),
}
EVERY_ORDER_UP_TO = 6


class Forecast(NamedTuple):
    """Average rolls, average ticks on the whole crew, and card clocks filled per character."""

    rolls: float
    ticks: float
    harm_each: float

    @property
    def difficulty(self) -> Difficulty:
        return next(word for word, (_, top) in BANDS.items() if self.harm_each < top)


def _step(
    ahead: Sequence[complex], stretch: Stretch, at: int, odds: Sequence[float], moving: bool
) -> complex:
    """One roll and what follows it. The real part counts rolls and the imaginary part ticks."""
    total = 0j
    for chance, dealt, taken in zip(odds, stretch.dealt, stretch.taken, strict=True):
        total += chance * complex(1, taken)
        if dealt or not moving:
            total += chance * ahead[min(at + dealt, stretch.stop)]
    return total


def forecast(battle: Battle) -> Forecast:
    stretches, size = battle.stretches(), len(battle.crew)
    odds = [list(chances(fighter.dice).values()) for fighter in battle.crew]
    segments = stretches[-1].end if stretches else 0
    # to_come[turn][segment] is what the rest of the fight averages from there.
    to_come = [[0j] * (segments + 1) for _ in range(size)]
    for clock, stretch in zip(reversed(battle.clocks), reversed(stretches), strict=True):
        idle = [
            sum(p for p, dealt in zip(o, stretch.dealt, strict=True) if not dealt) for o in odds
        ]
        if min(idle) > 1 - 1e-12:
            raise Refused(
                f"With these dice and house rules no roll ever ticks {clock.name}, so the fight "
                "cannot end. Try more dice or a better effect."
            )
        for at in reversed(range(stretch.start, stretch.end)):
            own = [_step(to_come[(n + 1) % size], stretch, at, odds[n], True) for n in range(size)]
            # A roll that deals nothing passes the same segment on, round and round the crew.
            value, lap = 0j, 1.0
            for turn in range(size):
                value, lap = value + lap * own[turn], lap * idle[turn]
            value /= 1 - lap
            for turn in reversed(range(size)):
                value = to_come[turn][at] = own[turn] + idle[turn] * value
    ahead = to_come[0]
    for turn in reversed(battle.opening):
        steps = ((s, at) for s in stretches for at in range(s.start, s.end))
        ahead = [*(_step(ahead, s, at, odds[turn], False) for s, at in steps), 0j]
    rolls, ticks = ahead[0].real, ahead[0].imag
    return Forecast(rolls, ticks, ticks / size / battle.rules.card_clock)


def _one_move_away(order: tuple[Clock, ...]) -> Iterator[tuple[Clock, ...]]:
    for old in range(len(order)):
        rest = order[:old] + order[old + 1 :]
        yield from ((*rest[:new], order[old], *rest[new:]) for new in range(len(order)))


def gentlest_order(battle: Battle) -> tuple[Battle, bool]:
    """The order of attack with the fewest ticks taken, and whether every order was tried."""
    order = tuple(clock for clock in battle.clocks if clock.kind != "final")
    final = [clock for clock in battle.clocks if clock.kind == "final"]
    known: dict[tuple[tuple[int, int, int], ...], float] = {}

    def pain(clocks: tuple[Clock, ...]) -> float:
        shape = tuple((c.size - c.filled, c.position, c.effect) for c in clocks)
        if shape not in known:
            try:
                known[shape] = round(forecast(battle._replace(clocks=[*clocks, *final])).ticks, 9)
            except Refused:
                known[shape] = float("inf")
        return known[shape]

    if complete := len(order) <= EVERY_ORDER_UP_TO:
        order = min(permutations(order), key=pain)
    else:
        hindrances_first = tuple(sorted(order, key=lambda c: (c.position + c.effect, c.position)))
        order = min(order, hindrances_first, key=pain)
        while better := next((o for o in _one_move_away(order) if pain(o) < pain(order)), None):
            order = better
    return battle._replace(clocks=[*order, *final]), complete
