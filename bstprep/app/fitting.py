"""Drawing until the exact odds say that a fight is brisk, hard enough, or the right length."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from math import copysign, inf

from bstprep.errors import Refused
from bstprep.model.encounter import Clock, ClockRules, Encounter
from bstprep.odds.battle import Battle
from bstprep.odds.forecast import BANDS, Difficulty, Forecast, forecast
from bstprep.rules.encounters.deck import Deck, Shuffle
from bstprep.rules.encounters.generate import Recipe, blank_clocks, build
from bstprep.rules.encounters.variety import danger, delay

# How many times as long as the same clocks with no rules a fight may last.
_MOST_DRAG = 1.3
# A fight fits a time if it is within this share of it.
_NEAR_ENOUGH = 0.1
_MOST_DRAWS = 12
# Past this many segments a forecast takes too long to make one for each of several draws.
_HUGE_FIGHT = 44
# The first lean is slight, so that fights stay varied. Past the steepest, luck has no say.
_FIRST_LEAN = 0.15
_STEEPEST_LEAN = 12
_BARELY = 1e-9
ENDLESS = Forecast(inf, inf, inf, inf)


class Judge:
    """The exact odds of one draw's candidate fights for one crew, each worked out only once."""

    def __init__(self, crew: Battle) -> None:
        self.crew = crew
        self._known: dict[tuple[str, ...], Forecast] = {}

    def __call__(self, clocks: list[Clock]) -> Forecast:
        # Whom a clock singles out makes no difference to the totals.
        key = tuple(clock.model_dump_json(exclude={"mark"}) for clock in clocks)
        if key not in self._known:
            try:
                self._known[key] = forecast(self.crew._replace(clocks=clocks))
            except Refused:
                self._known[key] = ENDLESS
        return self._known[key]


def fits(taken: float, minutes: int) -> bool:
    return abs(taken - minutes) <= _NEAR_ENOUGH * minutes


def _nearest(
    draw: Callable[[Shuffle], Encounter],
    miss: Callable[[list[Clock]], float],
    weigh: Callable[[ClockRules], float],
) -> Encounter:
    """The first draw that does not `miss`, or else the one that misses least.

    After a miss above 0 the next draw leans towards effects that `weigh` less, and after one
    below, towards those that weigh more.
    """
    missed = []
    lean = step = 0.0
    for attempt in range(_MOST_DRAWS):
        drawn = draw(Shuffle(attempt, lean, weigh))
        if not (off := miss(drawn.clocks)):
            return drawn
        missed.append((abs(off), attempt, drawn))
        # Stride out while it keeps missing on one side, and close in once it has crossed.
        stride = max(_FIRST_LEAN, abs(step) * (2 if step * off < 0 else 0.5))
        step = copysign(stride, -off)
        lean += step
        if abs(lean) > _STEEPEST_LEAN:
            break
    return min(missed)[-1]


def _drag(recipe: Recipe, clocks: list[Clock], judge: Judge) -> float:
    """By what share it is too much longer than the same clocks with no rules."""
    if recipe.harsh or all(delay(clock) <= 0 for clock in clocks):
        return 0
    most = _MOST_DRAG * judge(blank_clocks(recipe, judge.crew.rules)).minutes
    return judge(clocks).minutes / most - 1 if judge(clocks).minutes > most else 0


def _overkill(recipe: Recipe, clocks: list[Clock], judge: Judge) -> float:
    """By what share it is deadly. A huge fight is left to the dealer's allowance for ticks."""
    deadly, _ = BANDS["deadly"]
    is_huge = sum(clock.size for clock in clocks) > _HUGE_FIGHT
    if recipe.harsh or is_huge or (harm := judge(clocks).harm_each) <= deadly:
        return 0
    most = max(deadly, 2 * judge(blank_clocks(recipe, judge.crew.rules)).harm_each)
    return harm / most - 1 if harm > most else 0


def brisk(recipe: Recipe, deck: Deck, judge: Judge) -> Encounter:
    def miss(clocks: list[Clock]) -> float:
        return _drag(recipe, clocks, judge) + _overkill(recipe, clocks, judge)

    return _nearest(partial(build, recipe, deck, judge.crew.rules), miss, danger)


def of_difficulty(
    recipe: Recipe, deck: Deck, judge: Judge, wanted: Difficulty, minutes: int = 0
) -> Encounter:
    """From the third draw on, the bosses' sizes lean too. From the fifth, any boss will do."""
    rules = judge.crew.rules
    low, high = BANDS[wanted]
    # A head start spares the crew harm, so the effects have to allow for it.
    head_start = _head_start(blank_clocks(recipe, rules), judge, minutes) if minutes else 0

    def draw(shuffle: Shuffle) -> Encounter:
        size = (max if shuffle.lean > 0 else min)(rules.boss_clocks) if shuffle.attempt > 1 else 0
        sized = (s._replace(size=s.size or size) if s.kind == "boss" else s for s in recipe.extras)
        shuffle = shuffle._replace(any_boss=shuffle.attempt > 3)
        drawn = build(recipe._replace(extras=tuple(sized)), deck, rules, shuffle)
        drawn.clocks = _with_head_start(drawn.clocks, head_start)
        return drawn

    def miss(clocks: list[Clock]) -> float:
        harm = judge(clocks).harm_each
        if not low <= harm < high:
            return harm - low if harm < low else harm
        # Any draw of the right difficulty is nearer than one of the wrong.
        shortest = judge(_with_head_start(clocks, _longest_head_start(clocks))) if minutes else None
        return _BARELY * bool(shortest and shortest.minutes > (1 + _NEAR_ENOUGH) * minutes)

    return _nearest(draw, miss, danger)


def _with_head_start(clocks: Sequence[Clock], ticks: int) -> list[Clock]:
    """The same clocks, with these ticks shared out evenly among the tier clocks."""
    tier = sum(clock.kind == "tier" for clock in clocks)
    shares = ((ticks + later) // tier for later in reversed(range(tier)))
    started = []
    for clock in clocks:
        share = next(shares) if clock.kind == "tier" else 0
        started.append(clock.model_copy(update={"filled": share, "head_start": share}))
    return started


def _longest_head_start(clocks: Sequence[Clock]) -> int:
    return sum(clock.size // 2 for clock in clocks if clock.kind == "tier")


def _head_start(clocks: list[Clock], judge: Judge, minutes: int) -> int:
    """The ticks on the tier clocks that bring the fight nearest to the time."""

    def over(ticks: int) -> float:
        return judge(_with_head_start(clocks, ticks)).minutes - minutes

    if over(0) <= _NEAR_ENOUGH * minutes:
        return 0
    enough = bisect_left(range(_longest_head_start(clocks)), True, key=lambda n: over(n) <= 0)
    return min((enough, max(0, enough - 1)), key=lambda ticks: abs(over(ticks)))


def timed(
    recipe: Recipe, deck: Deck, judge: Judge, minutes: int, wanted: Difficulty | None = None
) -> Encounter:
    """The nearest to the time by its effects, and then by a head start on its tier clocks.

    With a difficulty, the effects are chosen for that first.
    """
    rules = judge.crew.rules
    blanks = blank_clocks(recipe, rules)
    draw = partial(build, recipe, deck, rules)

    def miss(clocks: list[Clock], head_start: int = 0) -> float:
        if _drag(recipe, clocks, judge):
            return inf
        over = judge(_with_head_start(clocks, head_start)).minutes - (1 + _NEAR_ENOUGH) * minutes
        under = judge(clocks).minutes - (1 - _NEAR_ENOUGH) * minutes
        return max(0, over) or min(0, under) or _overkill(recipe, clocks, judge)

    if wanted:
        drawn = of_difficulty(recipe, deck, judge, wanted, minutes)
    else:
        drawn = _nearest(draw, miss, delay)
        if not fits(judge(drawn.clocks).minutes, minutes):
            drawn = _nearest(draw, partial(miss, head_start=_longest_head_start(blanks)), delay)
    if not fits(judge(drawn.clocks).minutes, minutes):
        drawn.clocks = _with_head_start(drawn.clocks, _head_start(drawn.clocks, judge, minutes))
    return drawn
