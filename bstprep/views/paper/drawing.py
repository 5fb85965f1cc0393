"""The geometry of a clock."""

from math import cos, sin, tau

RADIUS = 46


def spokes(size: int) -> list[str]:
    """Points on the rim of a clock centred on 50,50, from twelve o'clock round to it again."""
    turns = (tau * step / size for step in range(size + 1))
    return [f"{50 + RADIUS * sin(turn):.2f} {50 - RADIUS * cos(turn):.2f}" for turn in turns]
