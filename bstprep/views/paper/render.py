"""A document as bytes: a PDF, or one HTML file with its fonts inside."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from bstprep.errors import Refused
from bstprep.views.paper import weasy
from bstprep.views.paper.advice import pdf_advice
from bstprep.views.paper.fonts import embedded_fonts
from bstprep.views.paper.html import Document, html
from bstprep.views.paper.proof import NoRenderer, Pdf, Proof

# Our own look fits at the first try. The others are for a campaign's, with bigger type.
_TRIES = 4
# Text is tightened by a little more than it overflows.
_SPARE = 1.08
# When a card's end has fallen off the page, there is no telling by how much.
_LOST = 1.6
_UNMEASURED = (
    "The browser made the PDF but would not say whether the text fits on its cards. Look the "
    "cards over before you print: the end of a long text may be cut off."
)

Warn = Callable[[str], object]


class NoPdf(Refused):
    """This computer has neither Pango nor a browser that prints."""


def as_html(document: Document) -> bytes:
    return html(document, embedded_fonts(), {})[0].encode()


def _overfull(marks: Mapping[str, float], sources: list[int]) -> dict[int, float]:
    """The pieces with a card that ends below its floor, and how much tighter each must be."""
    tighter: dict[int, float] = {}
    for number, source in enumerate(sources):
        if (floor := marks.get(f"floor-{number}")) is None:
            continue
        # Measured from its own top, because a tent's front is upside down.
        top = marks.get(f"top-{number}", 0)
        end = marks.get(f"end-{number}")
        if end is None or abs(end - top) > abs(floor - top):
            needed = _LOST if end is None else _SPARE * abs(end - top) / max(1, abs(floor - top))
            tighter[source] = max(needed, tighter.get(source, 1))
    return tighter


def _fitted(document: Document, fonts: str, lay_out: Callable[[str], Proof], warn: Warn) -> Pdf:
    overflows = defaultdict[int, list[float]](list)
    for _ in range(_TRIES):
        page, sources = html(document, fonts, overflows)
        proof = lay_out(page)
        if proof.marks is None:
            warn(_UNMEASURED)
            return proof.finish()
        if not (tighter := _overfull(proof.marks, sources)):
            return proof.finish()
        for piece, by in tighter.items():
            overflows[piece].append(by)
    raise Refused(
        "Some text will not fit on a card.", hint="Use a bigger --paper or a smaller font."
    )


def make_pdf(document: Document, warn: Warn) -> Pdf:
    """With WeasyPrint, or with a browser where Pango cannot load."""
    if weasy.has_pango():
        return _fitted(document, weasy.FONTS, weasy.lay_out, warn)
    from bstprep.views.paper import browser

    try:
        return _fitted(document, embedded_fonts(), browser.lay_out, warn)
    except NoRenderer as why:
        cause = f"No PDF could be made: the Pango library is not installed, and {why}."
        raise NoPdf(cause, hint=pdf_advice()) from None
