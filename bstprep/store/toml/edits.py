"""Changes to a text, which can be made and reversed exactly."""

from itertools import accumulate
from typing import NamedTuple


class Edit(NamedTuple):
    """At `start` in the text before any edit, `old` gives way to `new`."""

    start: int
    old: str
    new: str


def apply_edits(text: str, edits: list[Edit]) -> str:
    pieces = []
    done = 0
    for start, old, new in edits:
        pieces += [text[done:start], new]
        done = start + len(old)
    return "".join([*pieces, text[done:]])


def reverse_edits(edits: list[Edit]) -> list[Edit]:
    undone = []
    drift = 0
    for start, old, new in edits:
        undone.append(Edit(start + drift, new, old))
        drift += len(new) - len(old)
    return undone


def edits_between(old: str, new: str) -> list[Edit]:
    """In whole lines."""
    from rapidfuzz.distance import Levenshtein

    was = old.splitlines(keepends=True)
    now = new.splitlines(keepends=True)
    starts = list(accumulate(map(len, was), initial=0))
    return [
        Edit(starts[a], "".join(was[a:b]), "".join(now[c:d]))
        for tag, a, b, c, d in Levenshtein.opcodes(was, now).as_list()
        if tag != "equal"
    ]
