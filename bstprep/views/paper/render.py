"""A document as a PDF, laid out again until its text fits."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from bstprep.errors import Refused
from bstprep.views.paper import weasy
from bstprep.views.paper.advice import font_advice
from bstprep.views.paper.html import Document, html

# Our own cards fit at the first try. The others are for a campaign's look, with bigger type.
_TRIES = 4
# Text is tightened by a little more than it overflows.
_SPARE = 1.08
# When a card's end has fallen off the page, there is no telling by how much.
_LOST = 1.6
_UNMEASURED = (
    "The browser made the PDF but would not say whether the text fits on its cards. Look the "
    "cards over before you print: the end of a long text may be cut off."
)


def _overfull(marks: Mapping[str, float], sources: list[int]) -> dict[int, float]:
    """The pieces with a card or a page that ends below its floor, and how much too tall it is."""
    tighter: dict[int, float] = {}
    for number, source in enumerate(sources):
        if (floor := marks.get(f"floor-{number}")) is None:
            continue
        # Measured from its own top, because a tent's front is upside down.
        top = marks.get(f"top-{number}", 0)
        end = marks.get(f"end-{number}")
        if (used := _LOST if end is None else abs(end - top) / max(1, abs(floor - top))) > 1:
            tighter[source] = max(_SPARE * used, tighter.get(source, 1))
    return tighter


def make_pdf(document: Document, warn: Callable[[str], object]) -> tuple[bytes, int]:
    """The file and its number of pages: by WeasyPrint, or by a browser where Pango cannot load."""
    if has_pango := weasy.has_pango():
        lay_out = weasy.lay_out
    else:
        from bstprep.views.paper.browser import lay_out
    overflows = defaultdict[int, list[float]](list)
    for _ in range(_TRIES):
        page, sources = html(document, overflows, embed_fonts=not has_pango)
        marks, finish = lay_out(page)
        if marks is None:
            warn(_UNMEASURED)
        if not (tighter := _overfull(marks or {}, sources)):
            raw, pages, missing = finish()
            if missing:
                warn(font_advice(missing))
            return raw, pages
        for piece, by in tighter.items():
            overflows[piece].append(by)
    hint = "Use a bigger --paper or a smaller font."
    raise Refused("Some text will not fit on a card.", hint=hint)
