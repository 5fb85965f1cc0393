"""The pieces that events of several kinds share."""

from collections.abc import Iterable
from typing import Annotated, NotRequired, TypedDict, get_args

from bstprep.model.words import Result

Points = dict[str, int]
# Marks a key that names a character, so that `log --who` finds the event.
Who = Annotated[str, "a character"]


def type_of(kind: object) -> str:
    """The `type` that every event of this class has."""
    found = kind.__annotations__["type"]
    while not isinstance(found, str):
        (found,) = get_args(found)
    return found


class Secret(TypedDict, total=False):
    """`hidden` is there, and true, when the clock concerned is kept from the players."""

    hidden: bool
    # What the players call a clock, by its real name.
    shown_as: dict[str, str]


class OfAClock(Secret):
    """An event that concerns one clock."""

    clock: str


class OfACharacter(TypedDict):
    """An event that concerns one character."""

    who: Who


class Moved(TypedDict):
    """A number has changed."""

    before: int
    after: int


class Marked(Moved):
    """Boxes of a track, or segments of a clock, were marked or cleared."""

    size: int


class Secrets(TypedDict, total=False):
    """The names of the clocks in play that are kept from the players, if there are any."""

    hidden_clocks: list[str]
    shown_as: dict[str, str]


class Term(TypedDict):
    name: str
    value: int


def sum_of(terms: Iterable[Term]) -> int:
    return sum(term["value"] for term in terms)


class Thrown(TypedDict):
    dice: list[int]
    pool: int | None
    kept: int
    result: Result


class Shift(TypedDict):
    source: str
    position: int
    effect: int
    # The action, in the table's own word for it, when the shift is a clock's weakness.
    weak_to: NotRequired[str]


class Hurt(TypedDict):
    name: str
    level: int
    milder_by: NotRequired[str]


class Throw(TypedDict):
    who: Who
    roll: Thrown
