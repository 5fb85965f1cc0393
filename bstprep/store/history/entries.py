"""The history file: one JSON line for each command, only ever appended to and read from its end."""

import json
import os
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict, cast

from bstprep.errors import Refused
from bstprep.model.events import Event
from bstprep.store.decoding import Style
from bstprep.store.history.changes import Change
from bstprep.store.retry import opened

_CHUNK = 1 << 16
_CHECKSUM_LENGTH = len('{"crc":"00000000",')
_HEAD_LENGTH = _CHECKSUM_LENGTH + len('"id":"000000000000",')
# How many entries back an earlier state of the campaign file is looked for.
RECENT = 200

Reverse = Literal["undo", "redo"]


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
    `as_before` is the `start` and id of a line before which the story stood as it does after this.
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
    as_before: NotRequired[list[Any]]
    # Added on reading: where its line starts in the file.
    start: NotRequired[int]
    # Added by `story`: the renamings by hand between this command and the next one.
    renamed_next: NotRequired[list[tuple[str, str]]]


def fingerprint(raw: bytes) -> str:
    return f"{len(raw)}-{zlib.crc32(raw):08x}{zlib.adler32(raw):08x}"


def sealed(entry: Entry) -> bytes:
    """The entry as a line that starts with a checksum of the rest."""
    body = json.dumps(entry, separators=(",", ":")).encode()[1:]
    return b'{"crc":"%08x",%s\n' % (zlib.crc32(body), body)


def _checked(start: int, line: bytes) -> Entry | None:
    """None if the line does not match its checksum."""
    if line[:_CHECKSUM_LENGTH] != b'{"crc":"%08x",' % zlib.crc32(line[_CHECKSUM_LENGTH:]):
        return None
    return cast(Entry, json.loads(line) | {"start": start})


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

    def _lines(self, end: int | None = None) -> Iterator[tuple[int, bytes]]:
        """Each line that is not blank, and its start, backwards from the end or from `end`."""
        try:
            with opened(self.path, "rb") as file:
                at = end = file.seek(0, os.SEEK_END) if end is None else end
                unfinished = b""
                while at:
                    size = min(_CHUNK + len(unfinished), at)
                    at = file.seek(at - size)
                    lines = (file.read(size) + unfinished).split(b"\n")
                    unfinished = lines.pop(0) if at else b""
                    for line in reversed(lines):
                        end -= len(line) + 1
                        if text := line.removeprefix(BOM_UTF8).strip():
                            yield end + 1, text
        except FileNotFoundError:
            return
        except OSError as error:
            raise Refused(
                f"The history {self.path} cannot be read: {str(error.strerror).rstrip('.')}. "
                "Fix that, or move it aside; the campaign plays without it."
            ) from None

    def backwards(self, leaping: bool = False, end: int | None = None) -> Iterator[Entry]:
        """Entries from the newest. Damaged lines are counted and passed over.

        `leaping` leaves out what an undo or a redo has cancelled, without reading it.
        """
        self.damaged = 0
        # Commands that were undone or redone with no leap. Until they are met, none can be made.
        awaited = set[str]()
        lines = self._lines(end)
        while line := next(lines, None):
            if not (entry := _checked(*line)):
                self.damaged += 1
                continue
            yield entry
            if entry["kind"] == "do":
                awaited.discard(entry["id"])
            elif leaping and not awaited and (earlier := self._leap_from(entry)):
                lines = earlier
            else:
                awaited.add(entry["origin"])

    def _leap_from(self, entry: Entry) -> Iterator[tuple[int, bytes]] | None:
        """None unless the line that `as_before` names is still where it was."""
        start, its_id = entry.get("as_before") or (entry["start"], "")
        if start >= entry["start"]:
            return None
        lines = self._lines(start + _HEAD_LENGTH)
        return lines if its_id.encode() in next(lines, (0, b""))[1][:_HEAD_LENGTH] else None

    def as_before(self, entry: Entry, kind: Reverse) -> list[Any]:
        """That key for the line that will reverse `entry`. Empty if it would hide a renaming."""
        start = entry["start"]
        since = takewhile(lambda each: each["start"] >= start, self.backwards(leaping=True))
        if any("renamed" in each for each in since):
            return []
        mark = [start, entry["id"]]
        # Leaps are joined, so that one clears them all. But an undo must be able to meet a redo.
        for each in self.backwards(leaping=True, end=start):
            if each["kind"] not in ("undo", kind) or "renamed" in each or not self._leap_from(each):
                break
            mark = each["as_before"]
        return mark

    def newest(self) -> Entry | None:
        """None if the history is empty or ends in a damaged line."""
        return _checked(*next(self._lines(), (0, b"")))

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

    def story(self, within: int | None = None) -> Iterator[Entry]:
        """The commands that have not been undone or fixed away, from the newest.

        With `within`, only that many of the last entries are read.
        """
        undone: dict[str, bool] = {}
        replaced: set[str] = set()
        renamed: list[tuple[str, str]] = []
        for entry in islice(self.backwards(leaping=True), within):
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

    def to_reverse(self, kind: Reverse) -> Entry | None:
        """The latest command not yet undone, or the latest undo that nothing has followed."""
        reversed_already = set()
        for entry in self.backwards(leaping=kind == "undo"):
            if entry["kind"] == kind:
                reversed_already.add(entry["origin"])
            elif entry["kind"] == "do" and kind == "redo":
                break
            elif entry["origin"] not in reversed_already:
                return entry
        return None
