"""Paper and card sizes in points, and where cards lie on a sheet."""

from bstprep.model.printing import MARGIN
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
_TYPE: dict[Paper, float] = {"3x5": 10, "4x6": 12.5, "5x8": 15.5, "a6": 12.5, "a7": 9}
CARDS = tuple(_TYPE)
# The smallest text is 0.8 of a card's type size, and must stay above 7 pt.
_LEAST_TYPE = 9
# From a card's edge to its frame, and to its contents across and down: in ems, as in style.css.
_FRAME = 0.85
_INSET = (1.95, 1.9)
# How far a cut mark reaches into a card, and away from the outermost ones.
_MARK_IN = 4
_MARK_OUT = 14
# Half of the thickest line that may run along the margin.
_BLEED = 0.4


class Layout:
    """`margin` is the strip round the paper that takes no ink, in millimetres."""

    def __init__(self, paper: Paper, card: Paper | None = None, margin: int = MARGIN) -> None:
        self.paper = paper
        self.is_small = paper in CARDS
        self.card: Paper = paper if self.is_small else card or ("a7" if paper == "a4" else "3x5")
        self.page_size = SIZES[paper]
        self.card_size = SIZES[self.card]
        self.places = [(left, top) for top in self.cuts(1)[:-1] for left in self.cuts(0)[:-1]]
        # How near to the paper's edge a line may be drawn.
        self.clear = margin * _MM + _BLEED
        above_and_beside = (5.5, 5.5) if self.is_small else (12, 7)
        self.page_margins = [max(each * _MM, self.clear + 1) for each in above_and_beside]

        # Where a card lies at the paper's edge its frame moves in, and its type shrinks to match.
        usual = _TYPE[self.card]
        border = max(_FRAME * usual, self.clear - min(self.places[0]))
        scale = (self.card_size[0] - 2 * border) / (self.card_size[0] - 2 * _FRAME * usual)
        self.em = max(_LEAST_TYPE, round(usual * scale, 2))
        self.trim = border - _FRAME * self.em
        # The width and height of a card's frame, and of the room for its contents, in ems.
        width, height = self.frame = [(side - 2 * border) / self.em for side in self.card_size]
        self.room = (width - 2 * (_INSET[0] - _FRAME), height - 2 * (_INSET[1] - _FRAME))

    def cuts(self, axis: int) -> list[float]:
        """The cards' edges across (0) or down (1) the page."""
        page = self.page_size[axis]
        card = self.card_size[axis]
        count = int(page / card + 1e-9)
        return [(page - count * card) / 2 + step * card for step in range(count + 1)]

    def _dashes(self, axis: int) -> list[tuple[float, float]]:
        """Where the marks along one axis start and end. They stop at the margin."""
        cuts = self.cuts(axis)
        first = max(self.clear, cuts[0])
        outermost = (max(self.clear, first - _MARK_OUT), first + _MARK_IN)
        mirrored = (self.page_size[axis] - outermost[1], self.page_size[axis] - outermost[0])
        return [*((cut - _MARK_IN, cut + _MARK_IN) for cut in cuts[1:-1]), outermost, mirrored]

    def cut_marks(self, folded: bool = False) -> str:
        """An SVG path. An edge that lies in the margin is the paper's own, or next to it."""
        xs, ys = (
            [cut for cut in self.cuts(axis) if self.clear <= cut <= side - self.clear]
            for axis, side in enumerate(self.page_size)
        )
        # A tent is not cut across its middle.
        ys = [y for y in ys if not folded or y != self.cuts(1)[1]]
        across = (f"M{a:.2f} {y:.2f}H{b:.2f}" for y in ys for a, b in self._dashes(0))
        down = (f"M{x:.2f} {a:.2f}V{b:.2f}" for x in xs for a, b in self._dashes(1))
        return "".join([*across, *down])
