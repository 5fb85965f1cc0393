"""What either renderer hands back."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

# The file, its number of pages, and the letters that no font could draw.
Pdf = tuple[bytes, int, Collection[str]]


class Proof(NamedTuple):
    """A document laid out once, as a printer's proof is.

    `marks` says how far down each element with an id lies, in CSS pixels. It is None if
    the renderer would not say.
    """

    marks: Mapping[str, float] | None
    finish: Callable[[], Pdf]


class NoRenderer(Exception):
    """No browser on this computer will print. The message says why."""
