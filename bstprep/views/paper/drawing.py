"""The geometry of a clock and of a card's border, as SVG paths."""

import re
from collections.abc import Iterator
from math import cos, sin, tau

RADIUS = 46
Point = tuple[float, float]


def spokes(size: int, x: float = 50, y: float = 50, radius: float = RADIUS) -> list[str]:
    """Points on the rim of a clock centred on x,y, from twelve o'clock round to it again."""
    turns = (tau * step / size for step in range(size + 1))
    return [f"{x + radius * sin(turn):.2f} {y - radius * cos(turn):.2f}" for turn in turns]


def wedges(size: int, filled: int, x: float = 50, y: float = 50) -> list[str]:
    """An SVG path for each filled segment. Its edge is four arcs, as one comes out lumpy."""
    rim = spokes(4 * size, x, y)
    arc = f"A{RADIUS} {RADIUS} 0 0 1 "
    return [f"M{x} {y}L{arc.join(rim[4 * n : 4 * n + 5])}Z" for n in range(filled)]


def hands(size: int, x: float = 50, y: float = 50) -> str:
    """An SVG path for the lines between segments."""
    return "".join(f"M{x} {y}L{point}" for point in spokes(size, x, y)[1:])


def bezel() -> str:
    """An SVG path for the minute marks just outside the rim."""
    inner, outer = (spokes(60, radius=RADIUS + gap)[1:] for gap in (2.9, 4.7))
    return "".join(f"M{start}L{end}" for start, end in zip(inner, outer, strict=True))


def _stations(
    width: float, height: float, inset: float, pitch: float
) -> Iterator[tuple[Point, Point, float]]:
    """Even steps clockwise round a frame: each one's start, its direction and its length."""
    x = y = inset
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        side = (width if dx else height) - 2 * inset
        count = max(1, round(side / pitch))
        for _ in range(count):
            yield (x, y), (dx, dy), side / count
            x = x + dx * side / count
            y = y + dy * side / count


def border(width: float, height: float, inset: float, pitch: float, motif: str) -> str:
    """A motif repeated round a frame. It is a path such as "M0,0 L1,.5": in each pair the first
    number is a share of one step along the edge, and the second a distance towards the middle.
    """
    pairs = re.findall(r"([MLC]?)([-.\d]+),([-.\d]+)", motif)
    strokes = [(verb or " ", float(along), float(inward)) for verb, along, inward in pairs]
    return "".join(
        f"{verb}{x + dx * step * along - dy * inward:.1f} {y + dy * step * along + dx * inward:.1f}"
        for (x, y), (dx, dy), step in _stations(width, height, inset, pitch)
        for verb, along, inward in strokes
    )
