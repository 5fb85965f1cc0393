"""The links as QR codes, for the terminal and for the television."""

import io
import time
from collections.abc import Sequence
from typing import NamedTuple

import segno

SECONDS_SHOWN = 180.0
_QUIET_ZONE = 2
_BETWEEN_CODES = 4


class Link(NamedTuple):
    """`who` is a character's name, or "Watch"."""

    who: str
    url: str


def _qr_lines(url: str) -> list[str]:
    """In light ink, for a dark terminal."""
    drawn = io.StringIO()
    segno.make_qr(url, error="l").terminal(drawn, border=_QUIET_ZONE, compact=True)
    return drawn.getvalue().splitlines()


def code_lines(links: Sequence[Link], width: int) -> list[str]:
    """As many abreast as fit."""
    lines = []
    drawn = [(link.who, _qr_lines(link.url)) for link in links]
    column = len(drawn[0][1][0]) + _BETWEEN_CODES
    across = max(1, (width + _BETWEEN_CODES) // column)
    for start in range(0, len(drawn), across):
        blocks = [[who[: column - 1], *code] for who, code in drawn[start : start + across]]
        lines.append("")
        for row in zip(*blocks, strict=True):
            lines.append("".join(part.ljust(column) for part in row).rstrip())
    return lines


def _join_code(link: Link) -> dict[str, object]:
    """In each row, "1" is a dark square and "0" a light one."""
    matrix = segno.make_qr(link.url, error="l").matrix
    return {"who": link.who, "rows": ["".join(map(str, row)) for row in matrix]}


class ShownCodes:
    """The codes on the television. Each opens a player's seat, so they come down by themselves."""

    def __init__(self) -> None:
        self._codes: list[dict[str, object]] = []
        self._until = 0.0
        self._keys: object = None

    def put_up(self, links: Sequence[Link], keys: object) -> None:
        """`keys` is a mark that differs once these links have ended."""
        self._codes = [_join_code(link) for link in links]
        self._keys = keys
        self._until = time.monotonic() + SECONDS_SHOWN

    def now(self, keys: object) -> list[dict[str, object]]:
        return self._codes if time.monotonic() < self._until and keys == self._keys else []
