"""Bytes to text and back, the way the GM's editor saved them."""

import codecs
import re
import stat
from pathlib import Path
from typing import NamedTuple

from bstprep.errors import BrokenFile, Problem, Refused
from bstprep.model import limits

# UTF-32 comes first, because its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Style(NamedTuple):
    codec: str = "utf-8"
    marked: bool = False
    newline: str = "\n"


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refused(f"{path} is not a file. Name the file itself.")
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except FileNotFoundError:
        raise Refused(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise Refused(f"{path} cannot be read: {why}. Check its name and permissions.") from None
    if len(raw) > most:
        raise Refused(f"{path} is too big: the limit is {most / 1e6:g} MB. Make it smaller.")
    return raw


def _guess(raw: bytes) -> str:
    head = raw[:200]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    readable = raw.decode("utf-8", "ignore")
    # Bad bytes beside good UTF-8 mean two encodings in one file, and no reading is safe.
    return "cp1252" if readable.isascii() and len(readable) < len(raw) else "utf-8"


def decode(raw: bytes, file: str) -> tuple[str, Style]:
    """The text, with its line ends made "\\n" when they all agree."""
    mark, codec = next((pair for pair in _MARKS if raw.startswith(pair[0])), (b"", _guess(raw)))
    body = raw[len(mark) :]
    try:
        text = body.decode(codec)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(codec, "replace").count("\n") + 1
        cause = "this is damaged or mixes encodings. Retype the line and save the file as UTF-8."
        raise BrokenFile(file, [Problem(line, "", cause)]) from None
    ends = set(re.findall(r"\r\n|\r|\n", text)) if "\r" in text else set()
    newline = ends.pop() if len(ends) == 1 else "\n"
    return text.replace(newline, "\n"), Style(codec, bool(mark), newline)


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, most), str(path))[0]


def encode(text: str, style: Style) -> bytes:
    """Moves to UTF-8 only when the file's own encoding cannot hold the text."""
    written = "\ufeff" * style.marked + text.replace("\n", style.newline)
    raw = written.encode(style.codec, "replace")
    if style.codec == "cp1252" and raw.decode(_guess(raw), "replace") != written:
        return encode(text, Style("utf-8", True, style.newline))
    return raw
