"""Cards and pages through the templates. Users' text is escaped, and templates are sandboxed."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from math import ceil, floor, log10
from typing import Any, NamedTuple

import jinja2
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from bstprep import __version__
from bstprep.errors import Refused
from bstprep.model.content import RENAMED_THEMES
from bstprep.model.spelling import CONTROL, fold
from bstprep.model.words import HARM_PENALTY
from bstprep.views.paper.card_sheets import Overflows, Piece, TwoFaces, runs_of
from bstprep.views.paper.drawing import RADIUS, bezel, border, hands, spokes, wedges
from bstprep.views.paper.flow import Card, line_ends
from bstprep.views.paper.fonts import direction
from bstprep.views.paper.pages import Page
from bstprep.views.paper.sizes import Layout
from bstprep.views.phrases import KINDS, badges

# One printout may hold this much. Past it, the layout would take minutes.
MOST_CARDS = 300
MOST_LETTERS = 100_000
_NOT_TEXT = re.compile(r"<style>.*?</style>|<[^>]*>|\s", re.DOTALL)
_NOTICE = re.compile(r'<p class="small credits">.*?</p>', re.DOTALL)
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Look(NamedTuple):
    """Templates by name, and a stylesheet to apply after ours."""

    templates: Mapping[str, str]
    stylesheet: str = ""


class Document(NamedTuple):
    title: str
    pieces: Sequence[Piece]
    layout: Layout
    look: Look


def _axis(top: float) -> list[float]:
    """Round marks from 0 to just past `top`."""
    unit = 10.0 ** floor(log10(max(top, 0.1) / 4))
    step = next(unit * n for n in (1, 2, 5, 10) if max(top, 0.1) / (unit * n) <= 5)
    return [round(step * n, 6) for n in range(ceil(max(top, 0.1) / step) + 1)]


def _printable(value: object) -> object:
    return CONTROL.sub("", value) if type(value) is str else value


def _directed(text: object) -> object:
    """A short text in its own direction, whatever stands beside it."""
    is_rtl = direction(text) == "rtl"
    return Markup('<bdi dir="rtl">{}</bdi>').format(_printable(text)) if is_rtl else text


def _theme_key(theme: str) -> str:
    return RENAMED_THEMES.get(fold(theme), fold(theme)) or "any"


class _Cache(jinja2.FileSystemBytecodeCache):
    """Compiled templates, in Jinja's private temporary folder. Printing works without it."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def _cache() -> _Cache | None:
    with suppress(OSError, RuntimeError):
        return _Cache(pattern=f"bstprep-{__version__}-{jinja2.__version__}-%s")
    return None


def render(look: Look, name: str, /, **context: Any) -> str:
    environment = SandboxedEnvironment(
        loader=jinja2.DictLoader(look.templates),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=_cache(),
    )
    environment.globals.update(
        wedges=wedges,
        hands=hands,
        bezel=bezel,
        spokes=spokes,
        border=border,
        direction=direction,
        radius=RADIUS,
        axis=_axis,
        kinds=KINDS,
        penalties=HARM_PENALTY,
        badges=badges,
    )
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
        raise Refused(
            f"That is too much to print at once: at least {count:,} {what}, and the limit is "
            f"{limit:,}.",
            hint="Shorten the longest texts, or print a part at a time.",
        )


def _letters_on_cards(pieces: Sequence[Piece]) -> int:
    cards = (piece.back if isinstance(piece, TwoFaces) else piece for piece in pieces)
    parts = (part for card in cards if isinstance(card, Card) for part in card.parts)
    return sum(len(word) for part in parts for word in part.text.split())


def _style(look: Look, fonts: str, pieces: Sequence[Piece]) -> Markup:
    wanted = {name for piece in pieces if isinstance(piece, Page) for name in piece.stylesheets}
    sheets = ["art.css", "style.css", *sorted(wanted)]
    css = "\n".join([fonts, *(look.templates[name] for name in sheets), look.stylesheet])
    # A stylesheet must not be able to end its own <style> element.
    return Markup(css.replace("</", "<\\/"))


def html(document: Document, fonts: str, overflows: Overflows) -> tuple[str, list[int]]:
    """The page, and for each card on it in order, the number of the piece it came from."""
    _within(MOST_LETTERS, _letters_on_cards(document.pieces), "letters")
    runs, sources = runs_of(document.pieces, document.layout, overflows)
    _within(MOST_CARDS, len(sources), "cards")
    style = _style(document.look, fonts, document.pieces)
    context = {"title": document.title, "layout": document.layout, "runs": runs, "style": style}
    text = render(document.look, "document.html", **context)
    _within(MOST_LETTERS, len(_NOT_TEXT.sub("", text)), "letters")
    # Each piece that states rules has the licence notice, and a printout needs it once.
    first = found.end() if (found := _NOTICE.search(text)) else 0
    return text[:first] + _NOTICE.sub("", text[first:]), sources


def clock_svg(look: Look, name: str, size: int, filled: int, labelled: bool) -> str:
    ends = line_ends(name, 10, "serif-bold") if labelled else []
    lines = [name[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
    return render(look, "token.svg", name=name, size=size, filled=filled, lines=lines)
