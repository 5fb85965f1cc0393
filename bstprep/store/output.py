"""Writing a PDF, a page or a drawing without ever harming a campaign."""

import os
from pathlib import Path

from bstprep.errors import Refused
from bstprep.store import saving

_STARTS = {".pdf": (b"%PDF",), ".html": (b"<",), ".htm": (b"<",), ".svg": (b"<",)}


def check_output(path: Path, suffixes: tuple[str, ...]) -> Path:
    """The real place to write. An existing file is replaced only by one of its own sort."""
    if path.suffix.lower() not in suffixes:
        raise Refused(f"{path} will not be written. End the name in {' or '.join(suffixes[:2])}.")
    with saving.explained(path):
        real = Path(os.path.realpath(path))
        real.parent.stat()
        head = b""
        if real.is_file():
            with real.open("rb") as file:
                head = file.read(64).lstrip(b"\xef\xbb\xbf \r\n")
        own_sort = not head or head.startswith(_STARTS[path.suffix.lower()])
        if real.suffix.lower() not in suffixes or (real.exists() and not real.is_file()):
            own_sort = False
    if not own_sort:
        raise Refused(f"{path} is some other kind of file, and will not be replaced. Rename one.")
    return real


def write_output(path: Path, raw: bytes) -> None:
    real = check_output(path, (path.suffix.lower(),))
    with saving.explained(path):
        saving.write_whole(real, raw)


def file_name(name: str) -> str:
    """A name as one harmless part of a path, which this locale can spell."""
    letters = "".join(
        letter if letter.isalnum() else " " for letter in name.lower().replace("'", "")
    )
    return os.fsdecode(("-".join(letters.split())[:25] or "untitled").encode())
