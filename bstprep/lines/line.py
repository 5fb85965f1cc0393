"""What the grammar's tables are made of.

Each entry of a table is a function that takes the words that it understands from a line, and
yields the command that they stand for, as that command's own words. It counts only if no word is
left over. One that yields several has found a line with several readings.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from bstprep.errors import Malformed
from bstprep.lines.words import Words
from bstprep.model.campaign import Campaign

S = TypeVar("S")

Reading = list[str]
Readings = Iterator[Reading]


class Line(NamedTuple):
    campaign: Campaign
    words: Words


Entry = Callable[[Line, S], Readings]


class Unfinished(Malformed):
    """The line is understood as far as it goes. The hint is a line that would work."""


def unfinished(cause: str, line: str) -> Unfinished:
    return Unfinished(cause, hint=f"Try: {line}")


def first_to_fit(table: Sequence[Entry[S]], line: Line, subject: S) -> list[Reading]:
    """Raises `Unfinished` if nothing fits, and an entry came close."""
    near_miss = None
    for entry in table:
        words = line.words.copy()
        try:
            found = list(entry(line._replace(words=words), subject))
        except Unfinished as miss:
            near_miss = near_miss or (miss if words.is_spent else None)
            continue
        if found and words.is_spent:
            return found
    if near_miss:
        raise near_miss
    return []


def short(name: str) -> str:
    """A name as a GM would start a line with it."""
    return name.lower().removeprefix("the ")
