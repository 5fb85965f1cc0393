"""Bytes to text and back, the way the GM's editor saved them."""

import codecs
import json
import locale
import re
import stat
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bstprep.errors import BrokenFile, Problem, Refused
from bstprep.model import limits
from bstprep.model.wording import listed
from bstprep.store.retry import HELD, READ_OR_REPLACE, opened

_BYTE_ORDER_MARK = "\ufeff"
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]+")
_WORDS_SHOWN = 6


class Style(NamedTuple):
    """`marked` files start with a byte-order mark."""

    codec: str = "utf-8"
    marked: bool = False
    newline: str = "\n"

    @property
    def is_guessed(self) -> bool:
        """Nothing in a file says which code page it is in."""
        return not self.codec.startswith("utf")

    @property
    def title(self) -> str:
        return self.codec.replace("cp", "Windows-")


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with READ_OR_REPLACE:
            if not stat.S_ISREG(path.stat().st_mode):
                raise Refused(f"{path} is not a file. Name the file itself.")
            with opened(path, "rb") as file:
                raw = file.read(most + 1)
    except FileNotFoundError:
        raise Refused(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        if (why := getattr(error, "strerror", None)) == HELD:
            raise Refused(f"{path} cannot be read: {HELD}") from None
        raise Refused(
            f"{path} cannot be read: {why or error}. Check its name and permissions."
        ) from None
    if len(raw) > most:
        raise Refused(f"{path} is too big: the limit is {most / 1e6:g} MB. Make it smaller.")
    return raw


def decode(raw: bytes, file: str, code_page: Callable[[], str] = str) -> tuple[str, Style]:
    """The text, with its line ends made "\\n" when they all agree.

    A file that is not Unicode is read in the `code_page`, if that names one, or else in Windows'.
    """
    found = json.detect_encoding(raw)
    # Python's names for files with a mark would hide the byte order, which a save must keep.
    order = "-be" if raw.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le"
    codec = found + order if found in ("utf-16", "utf-32") else found.removesuffix("-sig")
    if found == "utf-8" and raw.decode("utf-8", "ignore").encode() != raw:
        own = locale.getencoding() if sys.platform == "win32" else "cp1252"
        codec = codecs.lookup(code_page() or own).name
    try:
        text = raw.decode(codec)
    except UnicodeDecodeError as error:
        text = raw[: error.start].decode(codec) + "\0"
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        cause = "this is damaged, or is not plain text. Save the file as UTF-8 in your editor."
        raise BrokenFile(file, [Problem(line, "", cause)])
    ends = set(re.findall(r"\r\n|\r|\n", text)) if "\r" in text else set()
    newline = ends.pop() if len(ends) == 1 else "\n"
    style = Style(codec, text.startswith(_BYTE_ORDER_MARK), newline)
    return text.removeprefix(_BYTE_ORDER_MARK).replace(newline, "\n"), style


def read_text(
    path: Path, most: int = limits.FILE_BYTES, warn: Callable[[str], object] | None = None
) -> str:
    """`warn` is told if the file had to be read in a code page."""
    text, style = decode(read_bytes(path, most), str(path))
    if warn and style.is_guessed:
        warn(state_guess(text, style, str(path)))
    return text


def state_guess(text: str, style: Style, file: str) -> str:
    """Names the code page, and shows the words that depend on it so that the GM can judge."""
    words = dict.fromkeys(word[:30] for word in _WORD.findall(text) if not word.isascii())
    return (
        f"{file} is not saved as UTF-8, so its encoding is a guess: {style.title}. "
        f"That gives {listed(words, most=_WORDS_SHOWN)}.\n"
        "If that is wrong, save the file as UTF-8 in your editor."
    )


def encode(text: str, style: Style) -> bytes:
    """In UTF-8 with a mark, if the text would not come back from the style's code page."""
    text = _BYTE_ORDER_MARK * style.marked + text.replace("\n", style.newline)
    raw = text.encode(style.codec, "replace")
    if style.is_guessed and decode(raw, "", lambda: style.codec)[0].split() != text.split():
        return text.encode("utf-8-sig")
    return raw
