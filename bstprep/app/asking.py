"""A question for whoever is at the keyboard, whichever front end puts it."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from bstprep.errors import Refused, UserError

T = TypeVar("T")


class TryAgain(UserError):
    """Says what was wrong with a secret without repeating any of it."""


class Stopped(Refused):
    """Whoever was asked walked away from the question."""

    def __init__(self) -> None:
        super().__init__("Stopped. Nothing was changed.")


class Withdrawn(Exception):
    """The question was answered somewhere else, as on a phone."""


class Question(NamedTuple, Generic[T]):
    """`read` turns the typed line into the answer. If it raises a `UserError`, that is shown and
    the question is put again. `offers` are answers to complete, and a `secret` is never shown.
    Once it `is_settled` some other way, asking it raises `Withdrawn`. `advice` is for a front
    end with room to show it beside the question. One that `is_one_key` needs no Enter after a
    digit.
    """

    prompt: str
    read: Callable[[str], T]
    offers: Sequence[str] = ()
    secret: bool = False
    is_settled: Callable[[], bool] = lambda: False
    advice: str = ""
    is_one_key: bool = False
