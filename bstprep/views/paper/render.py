"""A document as bytes: a PDF, or one HTML file with its fonts inside."""

import base64
import contextlib
import io
import logging
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bstprep.errors import Refused
from bstprep.views.paper.html import Document, html

_FONTS = {
    "sans": ("Card Sans", 400, "font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "sans-bold": ("Card Sans", 700, "font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "serif-bold": ("Card Serif", 700, "font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
}
_TRIES = 8
_NO_PANGO = """Making a PDF needs the Pango library, which could not be loaded. To install it:
Debian or Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
Fedora: sudo dnf install pango
macOS: brew install pango
Windows: install MSYS2, then run: pacman -S mingw-w64-x86_64-pango
Or end the file's name in .html, as in -o cards.html, and print that from a browser."""


def _font(key: str) -> bytes:
    _, _, package, file = _FONTS[key]
    spec = find_spec(package)
    if not spec or not spec.origin:
        raise Refused(f"The font package {package} is missing. Install bstprep again.")
    return (Path(spec.origin).parent / "files" / file).read_bytes()


def _faces(address: Callable[[str], str]) -> str:
    return "".join(
        f'@font-face{{font-family:"{family}";font-weight:{weight};src:url({address(key)})}}\n'
        for key, (family, weight, _, _) in _FONTS.items()
    )


def as_html(document: Document) -> bytes:
    fonts = _faces(lambda key: f"data:font/ttf;base64,{base64.b64encode(_font(key)).decode()}")
    return html(document, fonts, {})[0].encode()


def _weasyprint() -> Any:
    try:
        # Without Pango it prints a banner before it fails.
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            import weasyprint
    except (OSError, ImportError):
        raise Refused(_NO_PANGO) from None
    for name in ("weasyprint", "fontTools"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    return weasyprint


def _fetcher(weasyprint: Any) -> Any:
    """Serves our fonts and inline data. It opens no file and no address."""

    class Fetcher(weasyprint.urls.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if (key := url.removeprefix("font:")) in _FONTS:
                return weasyprint.urls.URLFetcherResponse(url, _font(key))
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols={"data"})


def _overfull(pages: list[Any], sources: list[int]) -> set[int]:
    """The pieces with a card whose end marker is below its floor, or lost altogether."""
    found = set()
    for number, source in enumerate(sources):
        marks = next((p.anchors for p in pages if f"floor-{number}" in p.anchors), None)
        end = marks and marks.get(f"end-{number}")
        if marks and (not end or end[1] > marks[f"floor-{number}"][1]):
            found.add(source)
    return found


def as_pdf(document: Document) -> tuple[bytes, int]:
    """The PDF and its number of pages."""
    weasyprint = _weasyprint()
    fonts, tightness = weasyprint.text.fonts.FontConfiguration(), dict[int, float]()
    try:
        for _ in range(_TRIES):
            text, sources = html(document, _faces(lambda key: f"font:{key}"), tightness)
            source = weasyprint.HTML(string=text, url_fetcher=_fetcher(weasyprint))
            laid_out = source.render(font_config=fonts)
            if not (overfull := _overfull(laid_out.pages, sources)):
                return laid_out.write_pdf(), len(laid_out.pages)
            tightness |= {piece: tightness.get(piece, 1) * 1.15 for piece in overfull}
    finally:
        # It deletes its temporary fonts when it is collected, and the script never collects.
        fonts.__del__()
    raise Refused("Some text will not fit on a card. Use a bigger --paper or a smaller font.")
