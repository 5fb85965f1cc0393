"""The licence notice, which a printout that holds any rules carries exactly once."""

from collections.abc import Sequence

from bstprep.views.paper.card_sheets import Piece, TwoFaces
from bstprep.views.paper.flow import Card
from bstprep.views.paper.pages import Page


def _card_without_notice(card: Card) -> Card:
    return card._replace(parts=[part for part in card.parts if "credits" not in part.data])


def _without_notice(piece: Piece) -> Piece:
    if isinstance(piece, TwoFaces):
        return piece._replace(back=_card_without_notice(piece.back))
    if isinstance(piece, Page):
        has_notice = "notice" in piece.context
        return piece._replace(context={**piece.context, "notice": ""}) if has_notice else piece
    return _card_without_notice(piece)


def with_one_notice(pieces: Sequence[Piece]) -> list[Piece]:
    """The first piece that has it keeps it."""
    plain = list(map(_without_notice, pieces))
    first = next((n for n, piece in enumerate(pieces) if piece != plain[n]), 0)
    return [*pieces[: first + 1], *plain[first + 1 :]]
