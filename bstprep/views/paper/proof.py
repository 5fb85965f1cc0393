"""What either renderer hands back."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple


class Proof(NamedTuple):
    """One laying out of a document.

    `marks` says how far down each element with an id lies, in CSS pixels.
    `finish` gives the PDF, its number of pages, and the letters that no font could draw.
    """

    marks: Mapping[str, float]
    finish: Callable[[], tuple[bytes, int, Collection[str]]]


class NoRenderer(Exception):
    """No browser on this computer will print. The message says why."""
