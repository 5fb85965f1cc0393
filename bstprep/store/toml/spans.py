"""Where each key, value and table lies in a TOML text.

TOML libraries give values but not places. This scanner gives places, so that a problem can name
its line and a save can change one value and nothing else. It reads keys in any case or spacing,
and carries on past a bad line so that every problem is found at once.
"""

import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import tomli

from bstprep.model import limits
from bstprep.model.consistency import KeyPath
from bstprep.model.spelling import fold_key
from bstprep.model.wording import quoted

MOST_SLIPS = 100
CURLY = "[“”‘’„«»]"
CURLY_CAUSE = 'curly quotes cannot stand round a value. Retype them as straight ones (").'

_SPACE = r"[ \t\r\xa0\ufeff]*+"
_COMMENT = r"#[^\r\n]*+"
_BASIC = r'"(?:[^"\\\n]++|\\.)*+"'
_LONG = r""""{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}|'{3}[\s\S]*?'{3,5}"""
_STRING = rf"{_LONG}|{_BASIC}|'[^'\n]*+'"
_PART = rf"""{_BASIC}|'[^'\n]*+'|[\w-]++(?:[ \xa0]++[\w-]++)*+"""
_KEY = rf"{_SPACE}(?:{_PART})(?:{_SPACE}\.{_SPACE}(?:{_PART}))*+{_SPACE}"
_END = rf"{_SPACE}(?:{_COMMENT})?\r?(?:\n|\Z)"

_GAP = rf"(?:[ \t\r\n\xa0\ufeff]++|{_COMMENT})*+"
_HEADER = rf"(?:\[\[({_KEY})\]\]|\[({_KEY})\]){_END}"
_ASSIGNMENT = rf"({_KEY})={_SPACE}"
_SCALAR = rf"""{_STRING}|[^\s,\[\]{{}}#"']++(?: ++[^\s,\[\]{{}}#"']++)*+"""
_PLAIN = r'"[^"\\\x00-\x1f\x7f]*"|-?(?:0|[1-9][0-9]{0,17})'
# Closing quotes are optional, so that a text full of unclosed ones is still passed over only once.
_PROSE = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    rf"|'''(?:[^']++|'(?!''))*+'{{0,5}}|'[^'\n]*+'?|({_COMMENT})"
)
_CONFLICT = r"(<{7}|={7}|>{7}|\|{7})"

# Compiled on first use, since a command that only reads a clean file needs none of them.
_pattern: Callable[[str], re.Pattern[str]] = cache(re.compile)


@dataclass(slots=True)
class Value:
    """`lead` is where its key starts. An array or an inline table has `members`."""

    path: KeyPath
    lead: int
    start: int
    end: int = 0
    members: "list[Value] | None" = None


@dataclass(slots=True)
class Section:
    """A header and the keys under it. `end` is just past the line of its last key."""

    path: KeyPath
    start: int
    end: int
    members: list[Value] = field(default_factory=list)


class _Slip(Exception):
    def __init__(self, at: int, cause: str) -> None:
        self.at = at
        self.cause = cause


def comments_in(text: str) -> list[str]:
    return [found[1] for found in _pattern(_PROSE).finditer(text) if found[1]]


def without_prose(text: str) -> str:
    """Without its comments and strings."""
    return _pattern(_PROSE).sub("", text)


def decode_scalar(raw: str) -> Any:
    if _pattern(_PLAIN).fullmatch(raw):
        return raw[1:-1] if raw[0] == '"' else int(raw)
    return tomli.loads(f"x={raw}")["x"]


@lru_cache(maxsize=1024)
def _keys(written: str) -> tuple[str, ...]:
    parts = re.findall(_PART, written)
    return tuple(fold_key(decode_scalar(part) if part[0] in "\"'" else part) for part in parts)


class Outline:
    """`folded` maps the starts of entries that need not be looked into to their ends."""

    def __init__(self, text: str, folded: Mapping[int, int] | None = None) -> None:
        self.text = text
        self._folded = folded or {}
        self.cut_short = False
        self.sections: dict[KeyPath, Section] = {(): Section((), 0, 0)}
        self.values: dict[KeyPath, Value] = {}
        self.slips: list[tuple[int, str]] = []
        self.unread: set[KeyPath] = set()
        self._lengths: dict[KeyPath, int] = {}
        # Where each table that has no header of its own is first named.
        self._tables: dict[KeyPath, int] = {}
        self._scan()

    def line_at(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def line_of(self, path: KeyPath) -> int:
        """The line of this key, or else of the nearest thing that holds it."""
        for prefix in (path[:length] for length in range(len(path), 0, -1)):
            if value := self.values.get(prefix):
                return self.line_at(value.lead)
            if section := self.sections.get(prefix) or self.sections.get((*prefix, 0)):
                return self.line_at(section.start)
            if prefix in self._tables:
                return self.line_at(self._tables[prefix])
        return 1

    def after_line(self, position: int) -> int:
        return self.text.find("\n", position) + 1 or len(self.text)

    def _skip(self, position: int) -> int:
        gap = _pattern(_GAP).match(self.text, position)
        return gap.end() if gap else position

    def _scan(self) -> None:
        text = self.text
        at = 0
        section: Section | None = self.sections[()]
        while (at := self._skip(at)) < len(text) and len(self.slips) < MOST_SLIPS:
            try:
                if text[at] == "[":
                    # Keys under a header that cannot be read belong nowhere.
                    section = None
                    section = self._header(at)
                    at = section.end = self._folded.get(at, section.end)
                elif section:
                    at = self._statement(section, at)
                else:
                    at = self.after_line(at)
            except _Slip as slip:
                at = self._recover(at, slip)
            if section and self._is_overfull(section):
                # What has been read is enough to refuse the file, and the rest could take long.
                self.cut_short = True
                return

    def _is_overfull(self, section: Section) -> bool:
        number = section.path[-1] if section.path else 0
        return max(len(section.members), number if isinstance(number, int) else 0) > limits.MEMBERS

    def _recover(self, began: int, slip: _Slip) -> int:
        text = self.text
        start = text.rfind("\n", 0, slip.at) + 1
        end = self.after_line(slip.at)
        line = text[start:end].strip()
        if marker := _pattern(_CONFLICT).match(line):
            cause = (
                f"a merge-conflict marker ({marker[1]}). Two copies of the file were joined: "
                "keep the right lines, and delete the others and the markers."
            )
            if marker[1][0] in "=|" and (closing := text.find("\n>>>>>>>", slip.at)) > 0:
                end = closing + 1
        elif re.search(CURLY, re.sub(_STRING, "", line[:2000])):
            cause = CURLY_CAUSE
        else:
            cause = slip.cause
        self.slips.append((slip.at, cause))
        # The rest of a list that went wrong would only repeat the problem.
        if "=" in text[began:start] or line.count("[") > line.count("]"):
            onward = re.compile(r"^[ \t]*(\[|[\w\"' .-]{1,80}=|[<=>]{7})", re.M).search(text, end)
            end = onward.start() if onward else len(text)
        return end

    def _read_keys(self, written: str, at: int) -> tuple[str, ...]:
        try:
            keys = _keys(written)
        except ValueError:
            raise _Slip(at, "this key cannot be read. Write it without quotes.") from None
        if len(keys) > limits.NESTING:
            raise _Slip(at, f"nested too deeply; the limit is {limits.NESTING} levels.")
        return keys

    def _require_new(self, at: int, path: KeyPath, *taken: Container[KeyPath]) -> None:
        """It must be neither a value already, nor in any of `taken`."""
        if path in self.values or any(path in each for each in taken):
            first = f"{quoted(str(path[-1]))} is already set on line {self.line_of(path)}"
            raise _Slip(at, f"duplicate key: {first}. Keep one.")

    def _header(self, at: int) -> Section:
        found = _pattern(_HEADER).match(self.text, at)
        if not found:
            raise _Slip(at, "this header cannot be read. Write it like [rules] or [[characters]].")
        *outer, last = self._read_keys(found[1] or found[2], at)
        path: KeyPath = ()
        for key in outer:
            path = (*path, key)
            self._require_new(at, path)
            if path in self._lengths:
                path = (*path, self._lengths[path] - 1)
            else:
                self._tables.setdefault(path, at)
        path = (*path, last)
        self._require_new(at, path, self.sections, self._tables if found[1] else self._lengths)
        if found[1]:
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path = (*path, self._lengths[path] - 1)
        self.sections[path] = Section(path, at, found.end())
        return self.sections[path]

    def _statement(self, section: Section, at: int) -> int:
        known = len(self.values)
        try:
            value = self._pair(section.path, at)
            if not (end := _pattern(_END).match(self.text, value.end)):
                raise _Slip(
                    value.end, "there is more after the value. Check its quotes and commas."
                )
        except _Slip:
            while len(self.values) > known:
                self.unread.add(self.values.popitem()[0])
            raise
        section.members.append(value)
        section.end = end.end()
        return section.end

    def _pair(self, within: KeyPath, at: int) -> Value:
        if not (found := _pattern(_ASSIGNMENT).match(self.text, at)):
            raise _Slip(at, "expected key = value. Start the line with # if it is a comment.")
        keys = self._read_keys(found[1], at)
        path = within + keys
        for length in range(len(within) + 1, len(path)):
            self._require_new(at, path[:length], self._lengths)
            self._tables.setdefault(path[:length], at)
        self._require_new(at, path, self._tables, self._lengths, self.sections)
        return self._value(path, at, found.end())

    def _value(self, path: KeyPath, lead: int, at: int) -> Value:
        text = self.text
        value = self.values[path] = Value(path, lead, at)
        if text[at : at + 1] not in ("[", "{"):
            if not (found := _pattern(_SCALAR).match(text, at)):
                raise _Slip(at, "the value is missing, or its closing quote is.")
            value.end = found.end()
            return value
        if len(path) > limits.NESTING:
            raise _Slip(at, f"nested too deeply; the limit is {limits.NESTING} levels.")
        closer = "]" if text[at] == "[" else "}"
        value.members = []
        at = self._skip(at + 1)
        while not text.startswith(closer, at):
            if len(value.members) > limits.MEMBERS:
                raise _Slip(lead, f"this list is too long; none may pass {limits.MEMBERS} items.")
            index = (*path, len(value.members))
            member = self._value(index, at, at) if closer == "]" else self._pair(path, at)
            value.members.append(member)
            at = self._skip(member.end)
            if text.startswith(",", at):
                at = self._skip(at + 1)
            elif not text.startswith(closer, at):
                where = at if _pattern(_CONFLICT).match(text, at) else member.end
                raise _Slip(where, f"expected a comma or a closing {closer} after this value.")
        value.end = at + 1
        return value
