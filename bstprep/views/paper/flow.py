"""Fitting a card's contents on as many cards as they need. Nothing is cut off.

Sizes are in ems: widths come from the fonts, and heights match the stylesheet. A campaign's own
stylesheet can change both, so the renderer still checks each card and may ask for a tighter fit.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bstprep.model.spelling import CONTROL
from bstprep.views.paper.fonts import Face, direction, text_width

LEADING = 1.25
SMALL = 0.8
_GAP = 0.5
_FOOT_GAP = 0.75
_KICKER_LINE = 1.2
_FLOURISH = 1.05
_EMBLEM = 2.75
_TITLE_SIZES = (1.7, 1.4, 1.1)
_TITLE_LEADING = 1.12
_BADGE_TYPE = 1.1
_BADGE_EDGES = 1.75
_BADGE_ROW = 2.3
_HARM_LABEL = 1.9
_LEAST_HARM_ROW = 2.2
_SLOT_TYPE = 0.85
_SLOT_EDGES = 0.7
_SLOT_LINE = 0.95
_SMALL_DIAL = 5.7
_LEAST_DIAL = 4.6
# Kerning widens a few pairs of letters.
_KERNING = 1.01
_LONGEST_REPEATED_TITLE = 40


class Part(NamedTuple):
    """Text, which can break across cards, or a figure `height` tall that may `grow` by so much."""

    kind: str
    text: str = ""
    label: str = ""
    height: float = 0
    grow: float = 0
    data: Mapping[str, Any] = {}


class Card(NamedTuple):
    """`kind` picks its frame and `theme` its emblem. Its `back` goes behind it on the paper or,
    if it is `turned` upside down to be folded into a tent, below it.
    """

    kicker: str
    title: str
    parts: Sequence[Part]
    title_size: float = _TITLE_SIZES[0]
    kind: str = ""
    theme: str | None = None
    foot: str = ""
    audience: str = ""
    turned: bool = False
    back: "Card | None" = None
    stylesheets: Sequence[str] = ("marks",)


def line_ends(text: str, width: float, face: Face = "sans", bold: int = 0) -> list[int]:
    """Where each line of this text ends, when it is wrapped. Its first `bold` letters are bold."""
    ends = []
    used = 0.0
    width = width / _KERNING
    for word in re.finditer(r"\n|[^ \n]+ *| +", text):
        if word[0] == "\n":
            ends.append(word.end())
            used = 0
            continue
        set_in: Face = "sans-bold" if word.start() < bold else face
        needed = text_width(word[0].rstrip(), set_in)
        if used and used + needed > width:
            ends.append(word.start())
            used = 0
        if needed <= width:
            used += text_width(word[0], set_in)
            continue
        for at, letter in enumerate(word[0], word.start()):
            advance = text_width(letter, set_in)
            if letter != " " and used + advance > width:
                ends.append(at)
                used = 0
            used += advance
    return [*ends, len(text)]


def prose(text: str, label: str = "", small: bool = False) -> Part:
    text = re.sub(r"\s*\n\s*", "\n", CONTROL.sub("", text).strip())
    return Part("small" if small else "text", text, label)


def _badge_rows(part: Part, width: float) -> Iterator[Part]:
    """A badge too long for a row is set as text."""
    rows: list[list[str]] = []
    left = 0.0
    for badge in part.data["badges"]:
        # Templates set a shift's hyphen as a minus sign, which is wider.
        needed = _BADGE_TYPE * (text_width(badge.replace("-", "−"), "sans-bold") + _BADGE_EDGES)
        if needed > width:
            yield prose(badge, "Rule")
            continue
        if needed > left:
            rows.append([])
            left = width
        rows[-1].append(badge)
        left -= needed
    yield from (Part("badges", height=_BADGE_ROW, data={"badges": row}) for row in rows)


def _harm_row(part: Part, width: float) -> Part:
    slot = ((width - _HARM_LABEL) / len(part.data["slots"]) - _SLOT_EDGES) / _SLOT_TYPE
    lines = max((len(line_ends(text, slot)) for text in part.data["texts"]), default=1)
    return part._replace(height=max(_LEAST_HARM_ROW, _GAP + lines * _SLOT_LINE))


def _measured(part: Part, width: float) -> list[Part]:
    """Figures whose height depends on the card's width."""
    if part.kind == "badges":
        return list(_badge_rows(part, width))
    return [_harm_row(part, width) if "texts" in part.data else part]


def _heading(card: Card, width: float) -> tuple[float, float]:
    """The size of type for a title, and the height of the card's whole head."""
    for most_lines, size in enumerate(_TITLE_SIZES, 1):
        lines = len(line_ends(card.title, width / size, "serif-bold")) if card.title else 0
        if lines <= most_lines:
            break
    kicker = _KICKER_LINE * len(line_ends(card.kicker, width / SMALL, "sans-bold"))
    ornament = _FLOURISH if card.theme is None else _EMBLEM
    return size, kicker + lines * size * _TITLE_LEADING + ornament


def _foot(card: Card, room: tuple[float, float]) -> list[Part]:
    if not card.foot:
        return []
    lines = len(line_ends(card.foot, room[0] / SMALL, "sans-bold"))
    height = _FOOT_GAP + lines * LEADING * SMALL
    return [Part("small", card.foot, height=height, data={"foot": room[1] - height + _FOOT_GAP})]


def _take(part: Part, width: float, room: float, must: bool) -> tuple[Part | None, Part | None]:
    """What fits in `room`, with its height filled in, and what is left over."""
    if part.height:
        return (part, None) if part.height <= room or must else (None, part)
    scale = SMALL if part.kind == "small" else 1
    lead = ""
    if part.label:
        # Text that runs from the right starts on the line below its label.
        lead = f"{part.label}.\n" if direction(part.text) == "rtl" else f"{part.label}. "
    ends = line_ends(lead + part.text, width / scale, bold=len(lead))
    fits = min(len(ends), int((room - _GAP) / (LEADING * scale) + 1e-9))
    if fits < len(ends) and (fits < 3 or ends[fits - 1] <= len(lead)):
        if not must:
            return None, part
        fits = max(fits, next(n for n, end in enumerate(ends, 1) if end >= len(lead)) + 1)
    cut = ends[min(fits, len(ends)) - 1] - len(lead)
    taken = part._replace(text=part.text[:cut].rstrip(), height=_GAP + fits * LEADING * scale)
    rest = part.text[cut:].lstrip()
    return taken, part._replace(text=rest, label="") if rest else None


def _fill(waiting: list[Part], width: float, left: float, must: bool) -> list[Part]:
    """Takes as much off the front of `waiting` as one card holds."""
    placed: list[Part] = []
    while waiting:
        taken, rest = _take(waiting.pop(0), width, left, must and not placed)
        if taken:
            placed.append(taken)
            left -= taken.height
        if rest:
            waiting.insert(0, rest)
            break
    for number, part in enumerate(placed):
        # Spare room goes to the first figures, and is shared evenly by those of one kind.
        alike = sum(other.kind == part.kind for other in placed[number:])
        extra = max(0, min(part.grow, left / alike))
        placed[number] = part._replace(height=part.height + extra)
        left = left - extra
    return placed


def _deal(
    card: Card, parts: Sequence[Part], room: tuple[float, float], tightness: float
) -> list[Card]:
    waiting = list(parts)
    cards = list[Card]()
    foot = _foot(card, room)
    height = room[1] / tightness - sum(part.height for part in foot)
    # The first card has shown the whole title, so a long one is not repeated.
    title = card.title if len(card.title) <= _LONGEST_REPEATED_TITLE else ""
    later = card._replace(kicker=f"{card.kicker}, continued", title=title)
    while waiting or not cards:
        this = later if cards else card
        size, head = _heading(this, room[0])
        placed = _fill(waiting, room[0], height - head, must=bool(cards))
        cards.append(this._replace(parts=[*placed, *foot], title_size=size))
    return cards


def _squeezed(part: Part, dial: float) -> Part:
    if part.kind == "pie":
        return part._replace(height=min(part.height, dial))
    return part._replace(kind="small") if part.kind == "text" else part


def flow(card: Card, room: tuple[float, float], tightness: float = 1) -> list[Card]:
    """A card gives up as little as will keep it in one piece: the size of its text and dial, then
    its emblem, its footer and more of its dial. If that is not enough, it continues at full size.
    """
    parts = [each for part in card.parts for each in _measured(part, room[0])]
    cards = _deal(card, parts, room, tightness)
    if len(cards) != 2:
        return cards
    plain = card._replace(theme=None)
    bare = plain._replace(foot="")
    for sparer, dial in [*((c, _SMALL_DIAL) for c in (card, plain, bare)), (bare, _LEAST_DIAL)]:
        small = [_squeezed(part, dial) for part in parts]
        if len(squeezed := _deal(sparer, small, room, tightness)) == 1:
            return squeezed
    return cards
