"""What either renderer hands back."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from bstprep.errors import Refused

# The file, its number of pages, and the letters that no font could draw.
Pdf = tuple[bytes, int, Collection[str]]


class Proof(NamedTuple):
    """One layout. `marks` says how far down each element with an id lies, if that is known."""

    marks: Mapping[str, float] | None
    finish: Callable[[], Pdf]


class NoPdf(Refused):
    """This computer has neither Pango nor a browser that prints."""
