"""Paper and card sizes in points, and where cards lie on a sheet."""

from typing import NamedTuple

from bstprep.model.words import Paper

_MM = 72 / 25.4
SIZES: dict[Paper, tuple[float, float]] = {
    "letter": (612, 792),
    "a4": (210 * _MM, 297 * _MM),
    "3x5": (216, 360),
    "4x6": (288, 432),
    "5x8": (360, 576),
    "a6": (105 * _MM, 148 * _MM),
    "a7": (74 * _MM, 105 * _MM),
}
# A card's type size. Its smallest text is 0.8 of this, which keeps it above 7 pt.
_TYPE: dict[Paper, float] = {"3x5": 10, "4x6": 12.5, "5x8": 15, "a6": 12.5, "a7": 9}
CARDS = tuple(_TYPE)
# The margin inside a card, in ems, as in the stylesheet.
_INSET = 1.75
_UNPRINTABLE = 14


class Layout(NamedTuple):
    paper: Paper
    card: Paper

    @property
    def is_small(self) -> bool:
        return self.paper in CARDS

    @property
    def page_size(self) -> tuple[float, float]:
        return SIZES[self.paper]

    @property
    def card_size(self) -> tuple[float, float]:
        return SIZES[self.card]

    @property
    def em(self) -> float:
        return _TYPE[self.card]

    @property
    def room(self) -> tuple[float, float]:
        """The width and height that a card has for its contents, in ems."""
        width, height = self.card_size
        return width / self.em - 2 * _INSET, height / self.em - 2 * _INSET

    def cuts(self, axis: int) -> list[float]:
        """The cards' edges across (0) or down (1) the page."""
        page, card = self.page_size[axis], self.card_size[axis]
        count = 1 if self.is_small else int((page - 2 * _UNPRINTABLE) // card)
        return [(page - count * card) / 2 + step * card for step in range(count + 1)]

    @property
    def places(self) -> list[tuple[float, float]]:
        return [(left, top) for top in self.cuts(1)[:-1] for left in self.cuts(0)[:-1]]


def layout_for(paper: Paper, card: Paper | None = None) -> Layout:
    if paper in CARDS:
        return Layout(paper, paper)
    return Layout(paper, card or ("3x5" if paper == "letter" else "a7"))
