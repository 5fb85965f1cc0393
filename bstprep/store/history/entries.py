"""The history file: one JSON line for each command, only ever appended to and read from its end."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict, cast

from bstprep.errors import Refused
from bstprep.model.events import Event
from bstprep.store.decoding import Style
from bstprep.store.history.changes import Change
from bstprep.store.retry import opened

_CHUNK = 1 << 16
_CHECKSUM_LENGTH = len('{"crc":"00000000",')
# How many entries back an earlier state of the campaign file is looked for.
RECENT = 200


class Step(TypedDict):
    """One command inside a `fix`, as it went the second time."""

    command: str
    events: list[Event]
    changes: list[Change]
    call: NotRequired[list[Any]]
    night: NotRequired[int]
    time: NotRequired[str]


class Replay(TypedDict, total=False):
    """What `fix` needs. `call` is the rule that was played and its arguments. A fix itself has
    `steps`, which the log shows in place of the entries that it `replaces`.
    """

    call: list[Any]
    replaces: list[str]
    steps: list[Step]


class Source(TypedDict):
    """Which file a command changed. An unbroken run of saves shares a `line`.

    `cast` is the first few characters' names, and `branch` is git's.
    """

    file: str
    title: str
    cast: list[str]
    branch: str
    line: str


class Entry(Replay):
    """`origin` is the id of the command that an undo or a redo concerns; a command's is its own.

    `edits` reverse the text exactly while the file still has the fingerprint `after`. Once it
    has been edited by hand, `changes` reverse the values instead, and `removed` puts deleted lines
    back among their comments. `left` names the values that an undo or a redo did not touch.
    `renamed` gives the old names of characters who had been renamed by hand just before.
    `style` is how the file was saved before the command, and `codec` is its encoding after.
    """

    id: str
    kind: Literal["do", "undo", "redo"]
    origin: str
    time: str
    night: int
    command: str
    events: list[Event]
    changes: list[Change]
    edits: list[Any]
    style: list[Any]
    after: str
    before: NotRequired[str]
    codec: NotRequired[str]
    source: NotRequired[Source]
    removed: NotRequired[list[list[str]]]
    left: NotRequired[list[str]]
    renamed: NotRequired[dict[str, str]]
    # Added by `story`: the renamings by hand between this command and the next one.
    renamed_next: NotRequired[list[tuple[str, str]]]


def fingerprint(raw: bytes) -> str:
    return f"{len(raw)}-{zlib.crc32(raw):08x}{zlib.adler32(raw):08x}"


def sealed(entry: Entry) -> bytes:
    """The entry as a line that starts with a checksum of the rest."""
    body = json.dumps(entry, separators=(",", ":")).encode()[1:]
    return b'{"crc":"%08x",%s\n' % (zlib.crc32(body), body)


def _checked(line: bytes) -> Entry | None:
    """None if the line does not match its checksum."""
    if line[:_CHECKSUM_LENGTH] != b'{"crc":"%08x",' % zlib.crc32(line[_CHECKSUM_LENGTH:]):
        return None
    return cast(Entry, json.loads(line))


def _commands_in(entry: Entry) -> Iterator[Entry]:
    """The entry itself or, for a fix, each of its steps from the newest."""
    if "steps" not in entry:
        yield entry
    for number, step in reversed(list(enumerate(entry.get("steps", ())))):
        yield cast(Entry, {**entry, **step, "id": f"{entry['id']}.{number}"})


class History:
    def __init__(self, campaign: Path) -> None:
        self.path = campaign.with_name(f"{campaign.name.removesuffix('.toml')}.history.jsonl")
        self.damaged = 0

    def _lines_backwards(self) -> Iterator[bytes]:
        try:
            with opened(self.path, "rb") as file:
                at = file.seek(0, os.SEEK_END)
                unfinished = list[bytes]()
                while at:
                    size = min(_CHUNK, at)
                    at = file.seek(at - size)
                    first, *rest = file.read(size).split(b"\n")
                    if rest:
                        yield rest.pop() + b"".join(reversed(unfinished))
                        yield from reversed(rest)
                        unfinished = []
                    unfinished.append(first)
                yield b"".join(reversed(unfinished)).removeprefix(b"\xef\xbb\xbf")
        except FileNotFoundError:
            return
        except OSError as error:
            raise Refused(
                f"The history {self.path} cannot be read: {str(error.strerror).rstrip('.')}. "
                "Fix that, or move it aside; the campaign plays without it."
            ) from None

    def backwards(self) -> Iterator[Entry]:
        """Entries from the newest. Damaged lines are counted and passed over."""
        self.damaged = 0
        for line in filter(None, map(bytes.strip, self._lines_backwards())):
            if entry := _checked(line):
                yield entry
            else:
                self.damaged += 1

    def _last_line(self) -> bytes:
        return next(filter(None, map(bytes.strip, self._lines_backwards())), b"")

    def newest(self) -> Entry | None:
        """None if the history is empty or ends in a damaged line."""
        return _checked(self._last_line())

    def code_page(self) -> str:
        """The one that the campaign was last saved in, or blank."""
        latest = ""
        # A campaign opens even if its history cannot.
        with suppress(Refused):
            for age, entry in enumerate(self.backwards()):
                styles = (Style(entry.get("codec", "utf-8")), Style(*entry["style"]))
                if codec := next((each.codec for each in styles if each.is_guessed), ""):
                    # The second release could mistake a file that the first had saved.
                    if "codec" in entry or "before" not in entry:
                        return codec
                    latest = latest or codec
                elif latest or age >= RECENT:
                    break
        return latest

    def ends_damaged(self) -> bool:
        return bool(self._last_line()) and not self.newest()

    def story(self, within: int | None = None) -> Iterator[Entry]:
        """The commands that have not been undone or fixed away, from the newest.

        With `within`, only that many of the last entries are read.
        """
        undone: dict[str, bool] = {}
        replaced: set[str] = set()
        renamed: list[tuple[str, str]] = []
        for entry in islice(self.backwards(), within):
            if entry["kind"] != "do":
                undone.setdefault(entry["origin"], entry["kind"] == "undo")
            elif not undone.get(entry["id"]):
                for each in _commands_in(entry):
                    if each["id"] not in replaced:
                        each["renamed_next"] = renamed
                        renamed = []
                        yield each
                replaced.update(entry.get("replaces", ()))
            renamed += entry.get("renamed", {}).items()

    def to_reverse(self, kind: Literal["undo", "redo"]) -> Entry | None:
        """The latest command not yet undone, or the latest undo that nothing has followed."""
        reversed_already = set()
        for entry in self.backwards():
            if entry["kind"] == kind:
                reversed_already.add(entry["origin"])
            elif entry["kind"] == "do" and kind == "redo":
                break
            elif entry["origin"] not in reversed_already:
                return entry
        return None
