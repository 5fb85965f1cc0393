"""The pieces that events of several kinds share."""

from typing import Annotated, TypedDict

from bstprep.model.words import Result

Points = dict[str, int]
# Marks a key that names a character, so that `log --who` finds the event.
Who = Annotated[str, "a character"]


class Term(TypedDict):
    name: str
    value: int


class Thrown(TypedDict):
    dice: list[int]
    pool: int | None
    kept: int
    result: Result


class Shift(TypedDict):
    source: str
    position: int
    effect: int


class Hurt(TypedDict):
    name: str
    level: int


class Throw(TypedDict):
    who: Who
    roll: Thrown
