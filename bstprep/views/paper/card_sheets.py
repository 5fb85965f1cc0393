"""Dealing cards onto sheets of paper, between the full pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from math import prod
from typing import Any, NamedTuple

from bstprep.views.paper.flow import Card, flow
from bstprep.views.paper.sizes import Layout

# Holds a place on a sheet, and is not drawn.
GAP = Card("", "", (), kind="gap")


class Page(NamedTuple):
    """It runs on to as many sheets as it needs."""

    template: str
    context: Mapping[str, Any]
    stylesheets: Sequence[str] = ("marks", "page-parts", "pages")


Piece = Card | Page
# For each piece by its number, how many times too tall it came out at each try so far.
Overflows = Mapping[int, Sequence[float]]


def _sheets(
    run: Sequence[tuple[int, Card]], layout: Layout, overflows: Overflows
) -> Iterator[Sequence[tuple[int, Card]]]:
    """Each side's cards in the order of the layout's places, with the numbers of their pieces."""
    across = len(layout.cuts(0)) - 1
    fronts = list[tuple[int, Card]]()
    backs = list[tuple[int, Card]]()
    for number, card in run:
        fit = layout.room, prod(overflows.get(number, ()))
        faces = flow(card, *fit), flow(card.back or GAP, *fit)
        for front, back in zip_longest(*faces, fillvalue=GAP):
            fronts.append((number, front))
            backs.append((number, back))
    gaps = [(0, GAP)] * (-len(fronts) % across if card.back else 0)
    fronts += gaps
    backs += gaps
    held = across if card.turned else len(layout.places)
    for first in range(0, len(fronts), held):
        places = range(first, min(first + held, len(fronts)))
        yield [side[n] for side in ([fronts, backs] if card.turned else [fronts]) for n in places]
        if card.back and not card.turned:
            # Turning the sheet on its long edge swaps left and right.
            yield [backs[n + across - 1 - 2 * (n % across)] for n in places]


def _sort(piece: Piece) -> tuple[str, bool, bool] | None:
    """Cards share a sheet only with their own sort."""
    return (piece.audience, bool(piece.back), piece.turned) if isinstance(piece, Card) else None


def runs_of(
    pieces: Sequence[Piece], layout: Layout, overflows: Overflows
) -> tuple[list[dict[str, Any]], list[int]]:
    """The pages and the sheets of cards. Both are numbered, and the list has each one's piece."""
    runs = list[dict[str, Any]]()
    sources = list[int]()
    for sort, group in groupby(enumerate(pieces), lambda each: _sort(each[1])):
        run: list[Any] = list(group)
        if sort:
            for sheet in _sheets(run, layout, overflows):
                cards = list(enumerate((card for _, card in sheet), len(sources)))
                runs.append({"cards": cards, "audience": sort[0], "folded": sort[2]})
                sources += [number for number, _ in sheet]
            continue
        for number, page in run:
            fit = {"number": len(sources), "overflows": overflows.get(number, ())}
            runs.append({"page": page._replace(context=page.context | fit)})
            sources.append(number)
    return runs, sources
