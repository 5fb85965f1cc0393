"""Arithmetic that reads the same for one duel and for thousands.

At the table a `Number` is an int. In a forecast it is a numpy array with an entry for each duel.
A rule written with these functions serves both, and playing a duel never has to import numpy.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add, and_, or_
from typing import Any

Number = Any
# One number for each approach, or for each humour, in their usual order.
Three = Sequence[Number]

# Below any score or rank, and still safe to double in 16 bits.
LOWEST = -8000


def whole(number: Number) -> Number:
    """True or false as 1 or 0, or a fraction rounded down."""
    return int(number) if isinstance(number, (int, float)) else number.astype("h")


def choose(condition: Number, yes: Number, no: Number) -> Number:
    """Arithmetic is several times as quick as `numpy.where`."""
    if isinstance(condition, int):
        return yes if condition else no
    if isinstance(no, int) and no == 0:
        return condition.astype("h") * yes
    return no + condition.astype("h") * (yes - no)


def _of_arrays(function: str, first: Number, second: Number) -> Number:
    import numpy

    if isinstance(first, int):
        return _of_arrays(function, second, first)
    if isinstance(second, int):
        # numpy compares two arrays eight times as fast as an array and a number.
        filled = numpy.empty_like(first)
        filled.fill(second)
        second = filled
    return getattr(numpy, function)(first, second)


def smaller(first: Number, second: Number) -> Number:
    if isinstance(first, int) and isinstance(second, int):
        return min(first, second)
    return _of_arrays("minimum", first, second)


def larger(first: Number, second: Number) -> Number:
    if isinstance(first, int) and isinstance(second, int):
        return max(first, second)
    return _of_arrays("maximum", first, second)


def total(numbers: Iterable[Number]) -> Number:
    return reduce(add, numbers)


def any_of(truths: Iterable[Number]) -> Number:
    return reduce(or_, truths)


def all_of(truths: Iterable[Number]) -> Number:
    return reduce(and_, truths)


def pick(place: Number, options: Sequence[Number]) -> Number:
    if isinstance(place, int):
        return options[place]
    picked = options[0]
    for number in range(1, len(options)):
        if options[number] is not options[number - 1]:
            picked = choose(place >= number, options[number], picked)
    return picked


def first_best(options: Sequence[Number]) -> Number:
    """The index of the highest option. The first wins a tie."""
    if len(options) == 1:
        return 0
    place = whole(options[1] > options[0])
    best = options[0]
    for number in range(2, len(options)):
        best = larger(best, options[number - 1])
        place = larger(place, choose(options[number] > best, number, 0))
    return place


def best_but(place: Number, options: Three) -> Number:
    """As `first_best`, with the one at `place` left out."""
    first, second, third = options
    is_first = place == 0
    is_third = place == 2
    takes_third = (third > choose(is_first, second, first)) & (place != 2)
    takes_second = is_first | (is_third & (second > first))
    return larger(choose(takes_third, 2, 0), whole(takes_second))


def most(number: Number) -> int:
    """Its highest value in any of the duels."""
    return number if isinstance(number, int) else int(number.max())
