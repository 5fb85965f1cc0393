"""The pieces that events of several kinds share."""

from collections.abc import Iterable
from typing import Annotated, Any, Generic, NotRequired, TypedDict, TypeVar, get_args

from bstprep.model.words import Result

Type = TypeVar("Type", bound=str)
Points = dict[str, int]
# Marks a key that names a character, so that `log --who` finds the event.
Who = Annotated[str, "a character"]


class AnEvent(TypedDict, Generic[Type]):
    """Every event has its `type`. A rule need not give it, because `Draft.tell` fills it in."""

    type: NotRequired[Type]


def type_of(kind: Any) -> str:
    """The `type` that every event of this class has. It is in its first base."""
    while not isinstance(kind, str):
        kind, *_ = get_args(kind) or kind.__orig_bases__
    return kind


class NamedClock(TypedDict):
    """`hidden` is there, and true, when the clock is kept from the players."""

    clock: str
    hidden: NotRequired[bool]
    # What the players call a clock, by its real name.
    shown_as: NotRequired[dict[str, str]]


class OfAClock(AnEvent[Type], NamedClock):
    """An event that concerns one clock."""


class OfACharacter(AnEvent[Type]):
    who: Who


class OfAFaction(AnEvent[Type]):
    faction: str


class OfAScore(AnEvent[Type]):
    score: str


class OfAnEncounter(AnEvent[Type]):
    encounter: str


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


class Disguises(TypedDict, total=False):
    """What the players call the opponents who duel under another name, by their real names."""

    disguises: dict[str, str]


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
