"""Cards and pages through the templates. Users' text is escaped, and templates are sandboxed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from math import ceil, floor, log10
from typing import Any, NamedTuple

import jinja2
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from bstprep import __version__
from bstprep.errors import Refused
from bstprep.model.spelling import CONTROL
from bstprep.model.words import HARM_PENALTY
from bstprep.views.paper.drawing import RADIUS, bezel, hands, wedges
from bstprep.views.paper.flow import Card, flow, line_ends
from bstprep.views.paper.pages import Page
from bstprep.views.paper.sizes import Layout
from bstprep.views.phrases import KINDS, badges, clock_lines, percent

Piece = Card | Page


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


class _Cache(jinja2.FileSystemBytecodeCache):
    """Compiled templates, in Jinja's private temporary folder. Printing works without it."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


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
        radius=RADIUS,
        axis=_axis,
        kinds=KINDS,
        penalties=HARM_PENALTY,
        badges=badges,
        clock_lines=clock_lines,
        percent=percent,
    )
    advice = "Correct your template, or delete it to use ours."
    try:
        return environment.get_template(name).render(context)
    except jinja2.TemplateSyntaxError as error:
        raise Refused(f"{error.name}, line {error.lineno}: {error.message} {advice}") from None
    except Exception as error:
        # A GM's template can go wrong in any way that Python can.
        raise Refused(f"A template cannot be filled in: {error}. {advice}") from None


def html(document: Document, fonts: str, tightness: Mapping[int, float]) -> tuple[str, list[int]]:
    """The page, and for each card on it in order, the number of the piece it came from."""
    layout, runs, sources = document.layout, list[dict[str, Any]](), list[int]()
    for are_cards, run in groupby(enumerate(document.pieces), lambda n: isinstance(n[1], Card)):
        cards = []
        for number, piece in run:
            if isinstance(piece, Page):
                runs.append({"page": piece})
                continue
            for card in flow(piece, layout.room, tightness.get(number, 1)):
                cards.append((len(sources), card))
                sources.append(number)
        step = len(layout.places)
        if are_cards:
            runs += [{"cards": cards[at : at + step]} for at in range(0, len(cards), step)]
    sheets = ["style.css", *(["pages.css"] if any("page" in run for run in runs) else [])]
    css = "\n".join(
        [fonts, *map(document.look.templates.__getitem__, sheets), document.look.stylesheet]
    )
    # A stylesheet must not be able to end its own <style> element.
    style = Markup(css.replace("</", "<\\/"))
    context = {"title": document.title, "layout": layout, "runs": runs, "style": style}
    return render(document.look, "document.html", **context), sources


def clock_svg(look: Look, name: str, size: int, filled: int, labelled: bool) -> str:
    ends = line_ends(name, 10) if labelled else []
    lines = [name[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
    return render(look, "token.svg", name=name, size=size, filled=filled, lines=lines)
