"""Laying out a page with WeasyPrint, which needs the Pango library."""

import atexit
import ctypes.util
import io
import logging
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from typing import Any

from bstprep.views.paper.fonts import FACES, font_file
from bstprep.views.paper.proof import Pdf, Proof


@contextmanager
def _replaced(module: object, name: str, value: object) -> Iterator[None]:
    before = getattr(module, name)
    setattr(module, name, value)
    try:
        yield
    finally:
        setattr(module, name, before)


@cache
def _weasyprint() -> Any:
    # It tries every system's name for each library, and Python runs a compiler to look for each
    # one that is not there. Linux finds its own names without that, in two thirds of the time.
    search = (lambda name: None) if sys.platform == "linux" else ctypes.util.find_library
    try:
        # Without Pango it prints a banner before it fails.
        with redirect_stdout(io.StringIO()), _replaced(ctypes.util, "find_library", search):
            import weasyprint
    except (OSError, ImportError, AttributeError):
        return None
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    return weasyprint


def _fetcher(weasyprint: Any) -> Any:
    """Serves our fonts and inline data. It opens no file and no address."""
    ours = {f"font:{face}": font_file(face) for face in FACES}

    class Fetcher(weasyprint.urls.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url in ours:
                return weasyprint.urls.URLFetcherResponse(url, ours[url].read_bytes())
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols={"data"})


def _finish(laid_out: Any) -> Pdf:
    """WeasyPrint tells of a letter that it cannot draw only in its log."""
    log = list[logging.LogRecord]()
    with _replaced(logging.getLogger("weasyprint"), "handle", log.append):
        raw = laid_out.write_pdf()
    codes = (re.search(r"(?s)\.notdef.*U\+([0-9A-F]+)", each.getMessage()) for each in log)
    return raw, len(laid_out.pages), [chr(int(code[1], 16)) for code in codes if code]


def has_pango() -> bool:
    return _weasyprint() is not None


@cache
def _font_store() -> tuple[Any, tempfile.TemporaryDirectory[str]]:
    """One for the whole process, because Pango keeps a little memory for every one it has seen.

    It copies fonts to a temporary folder, which it removes only if it is ever collected. So that
    folder is made inside one of ours, which Python removes on its way out.
    """
    scratch = tempfile.TemporaryDirectory(prefix="bstprep-", ignore_cleanup_errors=True)
    # Freed any later, while Python shuts down, the store would print an error.
    atexit.register(_font_store.cache_clear)
    return _weasyprint().text.fonts.FontConfiguration(), scratch


def lay_out(page: str) -> Proof:
    weasyprint = _weasyprint()
    fonts, scratch = _font_store()
    with _replaced(tempfile, "tempdir", scratch.name):
        source = weasyprint.HTML(string=page, url_fetcher=_fetcher(weasyprint))
        laid_out = source.render(font_config=fonts)
    marks = {
        name: number * each.height + at[1]
        for number, each in enumerate(laid_out.pages)
        for name, at in each.anchors.items()
    }
    return Proof(marks, lambda: _finish(laid_out))
