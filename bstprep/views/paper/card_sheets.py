"""Dealing cards onto sheets of paper, between the full pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from math import prod
from typing import Any, NamedTuple, TypeVar

from bstprep.views.paper.flow import Card, flow
from bstprep.views.paper.pages import Page
from bstprep.views.paper.sizes import Layout

T = TypeVar("T")
# Holds a place on a sheet, and is not drawn.
_GAP = Card("", "", (), kind="gap")


class TwoFaces(NamedTuple):
    """A card for both sides of the paper or, if `folded`, a tent that is joined at the top."""

    front: Card
    back: Card = _GAP
    folded: bool = False


Piece = Card | TwoFaces | Page
# For each piece by its number, how many times too tall it came out at each try so far.
Overflows = Mapping[int, Sequence[float]]
# A card as it is printed, and the number of the piece that it came from.
_Dealt = tuple[int, Card]


def _sort(piece: Piece) -> tuple[type, str]:
    return type(piece), piece.audience if isinstance(piece, Card) else ""


def _rows(things: list[T], length: int) -> list[list[T]]:
    return [things[at : at + length] for at in range(0, len(things), length)]


def _one_sided(
    run: Sequence[tuple[int, Card]], layout: Layout, overflows: Overflows
) -> list[list[_Dealt]]:
    """Each sheet's cards, in the order of the layout's places."""
    dealt = [
        (n, each) for n, card in run for each in flow(card, layout.room, prod(overflows.get(n, ())))
    ]
    return _rows(dealt, len(layout.places))


def _two_sided(
    run: Sequence[tuple[int, TwoFaces]], layout: Layout, overflows: Overflows
) -> Iterator[list[_Dealt]]:
    across = len(layout.cuts(0)) - 1
    pairs = list[tuple[_Dealt, _Dealt]]()
    for number, (front, back, folded) in run:
        fit = layout.room, prod(overflows.get(number, ()))
        faces = flow(front._replace(turned=folded), *fit), flow(back, *fit)
        pairs += [((number, a), (number, b)) for a, b in zip_longest(*faces, fillvalue=_GAP)]
    pairs += [((0, _GAP), (0, _GAP))] * (-len(pairs) % across)
    for sheet in _rows(pairs, across if folded else len(layout.places)):
        fronts, backs = map(list, zip(*sheet, strict=True))
        if folded:
            yield fronts + backs
        else:
            # Turning the sheet on its long edge swaps left and right.
            yield from (fronts, [card for row in _rows(backs, across) for card in reversed(row)])


def runs_of(
    pieces: Sequence[Piece], layout: Layout, overflows: Overflows
) -> tuple[list[dict[str, Any]], list[int]]:
    """The pages and the sheets of numbered cards, and the piece that each card came from."""
    runs = list[dict[str, Any]]()
    sources = list[int]()
    for (sort, audience), group in groupby(enumerate(pieces), lambda each: _sort(each[1])):
        run: list[Any] = list(group)
        if sort is Page:
            for n, page in run:
                runs.append(
                    {"page": page, "number": len(sources), "overflows": overflows.get(n, ())}
                )
                sources.append(n)
            continue
        folded = sort is TwoFaces and run[0][1].folded
        for sheet in (_one_sided if sort is Card else _two_sided)(run, layout, overflows):
            cards = list(enumerate((card for _, card in sheet), len(sources)))
            runs.append({"cards": cards, "audience": audience, "folded": folded})
            sources += [number for number, _ in sheet]
    return runs, sources
