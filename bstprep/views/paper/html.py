"""Cards and pages through the templates. Users' text is escaped, and templates are sandboxed."""

import re
from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import Any, NamedTuple

import jinja2
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from bstprep import __version__
from bstprep.errors import Refused
from bstprep.model.content import RENAMED_THEMES
from bstprep.model.spelling import CONTROL, fold
from bstprep.model.words import HARM_PENALTY
from bstprep.views.paper.card_sheets import Overflows, Piece, runs_of
from bstprep.views.paper.drawing import RADIUS, bezel, border, hands, spokes, wedges
from bstprep.views.paper.flow import Card, line_ends
from bstprep.views.paper.fonts import direction, font_rules
from bstprep.views.paper.sizes import Layout

# One printout may hold this much. Past it, the layout would take minutes.
MOST_CARDS = 300
MOST_LETTERS = 100_000
# In the order that they apply. A printout gets only those it needs, as each takes time to read.
_STYLESHEETS = ("art", "marks", "style", "night", "crew", "page-parts", "pages")
_NOT_TEXT = re.compile(r"<style>.*?</style>|<[^>]*>|\s", re.DOTALL)
_NOTICE = re.compile(r'<p class="small credits">.*?</p>', re.DOTALL)
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# The templates by name. Under "stylesheet" is the campaign's own, which applies after ours.
Look = Mapping[str, str]


class Document(NamedTuple):
    title: str
    pieces: Sequence[Piece]
    layout: Layout
    look: Look


def _axis(top: float) -> list[float]:
    """Round marks from 0 to just past `top`."""
    top = max(top, 0.1)
    unit = 10.0 ** floor(log10(top / 4))
    step = next(unit * n for n in (1, 2, 5, 10) if top / (unit * n) <= 5)
    return [round(step * n, 6) for n in range(ceil(top / step) + 1)]


def _printable(value: object) -> object:
    return CONTROL.sub("", value) if type(value) is str else value


def _directed(text: object) -> object:
    """A short text in its own direction, whatever stands beside it."""
    is_rtl = direction(text) == "rtl"
    return Markup('<bdi dir="rtl">{}</bdi>').format(_printable(text)) if is_rtl else text


def _theme_key(theme: str) -> str:
    return RENAMED_THEMES.get(fold(theme), fold(theme)) or "any"


def _fill_in(look: Look, name: str, /, **context: Any) -> str:
    compiled = f"bstprep-{__version__}-{jinja2.__version__}-%s"
    environment = SandboxedEnvironment(
        loader=jinja2.DictLoader(look),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=jinja2.FileSystemBytecodeCache(pattern=compiled),
    )
    helpers = (wedges, hands, bezel, spokes, border, direction)
    environment.globals |= {each.__name__: each for each in helpers}
    environment.globals.update(axis=_axis, radius=RADIUS, penalties=HARM_PENALTY)
    environment.filters.update(directed=_directed, theme_key=_theme_key)
    advice = "Correct your template, or delete it to use ours."
    try:
        return _FORBIDDEN_IN_XML.sub("", environment.get_template(name).render(context))
    except jinja2.TemplateSyntaxError as error:
        raise Refused(f"{error.name}, line {error.lineno}: {error.message}", hint=advice) from None
    except Exception as error:
        # A GM's template can go wrong in any way that Python can.
        raise Refused(f"A template cannot be filled in: {error}.", hint=advice) from None


def _within(limit: int, count: int, what: str) -> None:
    if count > limit:
        cause = f"at least {count:,} {what}, and the limit is {limit:,}"
        hint = "Shorten the longest texts, or print a part at a time."
        raise Refused(f"That is too much to print at once: {cause}.", hint=hint)


def html(document: Document, overflows: Overflows, embed_fonts: bool) -> tuple[str, list[int]]:
    """The page, and for each card on it in order, the number of the piece it came from."""
    title, pieces, layout, look = document
    parts = (part for card in pieces if isinstance(card, Card) for part in card.parts)
    _within(MOST_LETTERS, sum(len("".join(part.text.split())) for part in parts), "letters")
    runs, sources = runs_of(pieces, layout, overflows)
    _within(MOST_CARDS, sum(len(run.get("cards", ())) for run in runs), "cards")
    wanted = {"art", "style"}.union(*(each.stylesheets for each in pieces))
    sheets = [look[f"{name}.css"] for name in _STYLESHEETS if name in wanted] + [look["stylesheet"]]
    # A stylesheet must not be able to end its own <style> element.
    style = Markup("\n".join([font_rules(embed_fonts), *sheets]).replace("</", "<\\/"))
    text = _fill_in(look, "document.html", title=title, layout=layout, runs=runs, style=style)
    _within(MOST_LETTERS, len(_NOT_TEXT.sub("", text)), "letters")
    # Each piece that states rules has the licence notice, and a printout needs it once.
    first = found.end() if (found := _NOTICE.search(text)) else 0
    return text[:first] + _NOTICE.sub("", text[first:]), sources


def clock_svg(look: Look, name: str, size: int, filled: int, labelled: bool) -> str:
    ends = line_ends(name, 10, "serif-bold") if labelled else []
    lines = [name[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
    return _fill_in(look, "token.svg", name=name, size=size, filled=filled, lines=lines)
