"""The licence notice, which a printout that holds any rules carries exactly once."""

from collections.abc import Sequence

from bstprep.views.paper.card_sheets import Piece
from bstprep.views.paper.flow import Card
from bstprep.views.paper.pages import Page


def _has_notice(piece: Piece) -> bool:
    if isinstance(piece, Card):
        return any("credits" in part.data for part in piece.parts)
    return isinstance(piece, Page) and bool(piece.context.get("notice"))


def _without_notice(piece: Piece) -> Piece:
    if isinstance(piece, Card):
        return piece._replace(parts=[part for part in piece.parts if "credits" not in part.data])
    if isinstance(piece, Page) and _has_notice(piece):
        return piece._replace(context={**piece.context, "notice": ""})
    return piece


def with_one_notice(pieces: Sequence[Piece]) -> list[Piece]:
    """The first reference card keeps it, or else the last page that has room for it."""
    bearers = [number for number, piece in enumerate(pieces) if _has_notice(piece)]
    cards = [number for number in bearers if isinstance(pieces[number], Card)]
    kept = cards[:1] or bearers[-1:]
    return [piece if n in kept else _without_notice(piece) for n, piece in enumerate(pieces)]
