"""Fitting a card's contents on as many cards as they need. Nothing is cut or shrunk.

Sizes are estimates in ems, matched to the stylesheet. The PDF renderer checks each card and asks
for a tighter fit wherever an estimate was too hopeful.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bstprep.model.spelling import CONTROL

LEADING = 1.25
SMALL = 0.8
_GAP = 0.5
_KICKER_AND_RULE = 2.3
_TITLE_SIZES = (1.7, 1.4, 1.1)


class Part(NamedTuple):
    """Text, which can break across cards, or a figure `height` tall that may `grow` by so much."""

    kind: str
    text: str = ""
    label: str = ""
    height: float = 0
    grow: float = 0
    data: Mapping[str, Any] = {}


class Card(NamedTuple):
    kicker: str
    title: str
    parts: Sequence[Part]
    title_size: float = _TITLE_SIZES[0]


def _advance(letter: str) -> float:
    if letter in " .,;:'!|iljtfrI()":
        return 0.3
    if letter in "mwMW@%—":
        return 0.88
    if letter.isascii():
        return 0.66 if letter.isupper() else 0.52
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return 0.75 if letter.isupper() else 0.58


def line_ends(text: str, width: float) -> list[int]:
    """Where each line of this text ends, when it is wrapped to a width."""
    ends, used = [], 0.0
    for word in re.finditer(r"\n|[^ \n]+ *| +", text):
        needed = sum(map(_advance, word[0].rstrip()))
        if word[0] == "\n" or (used and used + needed > width):
            ends.append(word.end() if word[0] == "\n" else word.start())
            used = 0
        for at, letter in enumerate(word[0].strip("\n"), word.start()):
            if letter != " " and used + _advance(letter) > width:
                ends.append(at)
                used = 0
            used += _advance(letter)
    return [*ends, len(text)]


def prose(text: str, label: str = "", small: bool = False) -> Part:
    text = re.sub(r"\s*\n\s*", "\n", CONTROL.sub("", text).strip())
    return Part("small" if small else "text", text, label)


def _heading(title: str, width: float) -> tuple[float, float]:
    """The size of type for a title, and the height of the card's whole head."""
    for size in _TITLE_SIZES:
        lines = len(line_ends(title, width / size / 1.06))
        if lines <= 2:
            break
    return size, _KICKER_AND_RULE + lines * size * 1.12


def _take(part: Part, width: float, room: float, must: bool) -> tuple[Part | None, Part | None]:
    """What fits in `room`, with its height filled in, and what is left over."""
    if part.height:
        return (part, None) if part.height <= room or must else (None, part)
    scale, lead = SMALL if part.kind == "small" else 1, f"{part.label}.  " if part.label else ""
    ends = line_ends(lead + part.text, width / scale)
    fits = min(len(ends), int((room - _GAP) / (LEADING * scale) + 1e-9))
    if fits < len(ends) and (fits < 3 or ends[fits - 1] <= len(lead)):
        if not must:
            return None, part
        fits = max(fits, next(n for n, end in enumerate(ends, 1) if end >= len(lead)) + 1)
    cut = ends[min(fits, len(ends)) - 1] - len(lead)
    taken = part._replace(text=part.text[:cut].rstrip(), height=_GAP + fits * LEADING * scale)
    rest = part.text[cut:].lstrip()
    return taken, part._replace(text=rest, label="") if rest else None


def flow(card: Card, room: tuple[float, float], tightness: float = 1) -> list[Card]:
    width, height = room[0], room[1] / tightness
    waiting, cards = list(card.parts), list[Card]()
    while waiting or not cards:
        # The first card has shown the whole title, so a long one is not repeated.
        title = card.title if not cards or len(card.title) <= 40 else ""
        size, head = _heading(title, width)
        left, placed = height - head, list[Part]()
        while waiting:
            taken, rest = _take(waiting.pop(0), width, left, must=bool(cards) and not placed)
            if taken:
                placed.append(taken)
                left -= taken.height
            if rest:
                waiting.insert(0, rest)
                break
        for number, part in enumerate(placed):
            extra = max(0, min(part.grow, left))
            placed[number], left = part._replace(height=part.height + extra), left - extra
        kicker = f"{card.kicker}, continued" if cards else card.kicker
        cards.append(Card(kicker, title, placed, size))
    return cards
