"""A page of Markdown or plain text as a list of lines."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from bstprep.errors import Refused
from bstprep.model.matching import unused
from bstprep.notes.line import LABEL_RANK, LONGEST_LINE, TEXT_RANK, Line, Role
from bstprep.notes.markup import blocks, plain, without_vault_marks
from bstprep.notes.sizes import sizes_in
from bstprep.notes.vocabulary import any_case

if TYPE_CHECKING:
    from markdown_it.token import Token

MOST_LINES = 5000
_LINES_IN_A_CELL = 20
_MAY_HAVE_BLOCKS = re.compile(r"^\s*(?:[-*+>#`~=_]|\d+[.)])|\||\n\s*\n\s*\S", re.MULTILINE)
_CALLOUT = re.compile(r"\[!([\w -]+(?:\|[^\]]*)?)\][-+]?\s*")
# A box round some lines, as Foundry's journals, wikis and static sites write one.
_BOX = re.compile(
    r"(?:<details[^<>]*>\s*)?<summary>(?P<title>.*)</summary>|:::+ ?(?P<tag>\w[\w-]*).*"
    r"|<(?:section|div) [^<>]*(?P<secret>secret|gm-?only)[^<>]*>"
)
_BOX_END = re.compile(r"</(?:details|section|div)>|:::+")
_A_LABEL = re.compile(r"[^.!?\d]{1,40}:[*_]{0,3}|(\*\*|__)[^*_]{1,60}\1:?")
_BULLET = re.compile(r"[•·◦‣▸►–—] ?\S")
_FENCES_OF_NOTES = any_case(r"|text|txt|plain|md|markdown|csv|tsv|.*clocks?|ad-.*")
_FRONT_MATTER = re.compile(
    r"(\s*(?:---+|\+\+\+)[ \t]*\n)(.*?\n)??(?:---+|\.\.\.|\+\+\+)[ \t]*(?:\n|\Z)", re.DOTALL
)
_CLOCK_FIELD = any_case(
    r"clock[ _-]?(?P<n>\d*)[ _-]?"
    r"(?P<part>name|title|label|size|segments|max|total|filled|ticks|progress|current|value|hidden)?"
    r"::? *(?P<value>.*)"
)
_A_VALUE = re.compile(r"[ivx]+$|[-+]?\d|.*[:(] ?\d")
_COLUMN = any_case("@column")
# A line that ends with one of these words has been wrapped.
_RUNS_ON = re.compile(r"\b(?:an?|the|and|or|of|to|in|into|on|for|from|with|by|their|its)$")
_STARTS_ANEW = any_case(r"[-+•]|[\w ]{1,20}:|(?:tier|status|when|once|on fill|hidden)\b")


def _cells(source: str, delimiter: str) -> list[str]:
    row = next(csv.reader([source.strip(" |")[:LONGEST_LINE]], delimiter=delimiter), [])
    return [cell.strip() for cell in row]


def _pasted_header(source: str) -> tuple[str, list[str]] | None:
    """The delimiter and titles of a table that is not Markdown's, such as a spreadsheet's."""
    for delimiter in (mark for mark in "\t|;," if mark in source and len(source) < 200):
        titles = [cell.strip("*").lower() for cell in _cells(source, delimiter)]
        if sum(bool(_COLUMN.fullmatch(title)) for title in titles) >= 2:
            return delimiter, titles
    return None


def _is_wrapped(above: str, line: str, is_an_item: bool) -> bool:
    """Many GMs put each clock on a line of its own, so Markdown's own rule would join too much."""
    if not above.rstrip("*_")[-1:].isalpha() or "\t" in above or _STARTS_ANEW.match(line):
        return False
    if _RUNS_ON.search(above):
        return True
    has_words = above.count(" ") >= (1 if is_an_item else 3)
    is_long = len(above) >= 40 if sizes_in(above[:400]) else has_words
    return is_long and line[:1].islower() and ":" not in above


def _unwrapped(typed: Sequence[str], start: int, is_an_item: bool) -> Iterator[tuple[int, str]]:
    """Each line and its place, with the lines that only carry it on."""
    above, *rest = map(str.strip, typed)
    for index, line in enumerate(rest, start + 1):
        if len(above) < 400 and _is_wrapped(above, line, is_an_item):
            above += f" {line}"
        else:
            yield start, above
            start = index
            above = line
    yield start, above


class _Outline:
    """Walks the Markdown's tokens. `_open` holds the lines that the next one may belong to."""

    def __init__(self, text: str, first_number: int, holder: Line | None = None) -> None:
        self.lines = list[Line]()
        self._typed = text.split("\n")
        self._first_number = first_number
        self._open = [holder] if holder else []
        # For each quotation that we are inside, the lines that were open before it.
        self._outside = list[list[Line]]()
        self._boxes = list[Line]()
        self._floor = len(self._open)
        self._list_numbers = set[int]()
        self._marker: str | None = None
        self._columns = list[str]()
        self._pasted: tuple[str, list[str]] | None = None
        self._next_row = 0
        # Loading the Markdown library takes longer than reading a few plain lines.
        if not _MAY_HAVE_BLOCKS.search(text):
            self._paragraph(0, text)
            return
        for token in (tokens := iter(blocks(text))):
            self._take(token, tokens)

    def _add(self, index: int, source: str, role: Role, rank: int) -> Line:
        number = self._first_number + index
        last = self.lines[-1] if self.lines else None
        is_joined = bool(index) and bool(self._typed[index - 1].strip("> \t"))
        if role == "text" and not is_joined and last and last.role != "label":
            self._close(LABEL_RANK)
        self._close(rank)
        parent = self._open[-1] if self._open else None
        block = last.block if last and is_joined else number
        self.lines.append(line := Line(number, source, role, parent, block, rank))
        is_indented = rank >= TEXT_RANK + 8 and not (parent and parent.role == "item")
        starts_off = last.is_set_off if last and is_joined else True
        line.is_set_off = bool(parent and parent.is_set_off) or (is_indented and starts_off)
        self._open.append(line)
        return line

    def _close(self, rank: int) -> None:
        while len(self._open) > self._floor and self._open[-1].rank >= rank:
            self._open.pop()

    def _enclose(self, index: int, words: str, tag: str) -> Line:
        """The title of a callout or a box, which holds all that follows, even headings."""
        title = self._add(index, words, "label", LABEL_RANK)
        title.tag = tag.lower()
        self._floor = len(self._open)
        return title

    def _go_back(self, still_open: list[Line]) -> None:
        self._open = still_open
        self._floor = max((n for n, line in enumerate(still_open, 1) if line.tag), default=0)

    def _indent(self, index: int) -> int:
        typed = re.sub(r"^(?: {0,3}> ?)+", "", self._typed[index]).expandtabs(4)
        return len(typed) - len(typed.lstrip())

    def _paragraph(self, start: int, content: str) -> None:
        # A pasted table goes on past an empty row, and ends at a line that is not parted like it.
        if self._pasted and self._pasted[0] not in self._typed[start]:
            self._pasted = None
        typed = content.split("\n")
        is_a_table = self._pasted or any(map(_pasted_header, typed))
        lines = _unwrapped(typed, start, is_an_item=self._marker is not None)
        for index, source in enumerate(map(str.strip, typed), start) if is_a_table else lines:
            marker = self._marker
            self._marker = None
            rank = TEXT_RANK + 2 * self._indent(index)
            if not source or index < self._next_row:
                continue
            if self._outside and (callout := _CALLOUT.match(source)):
                self._enclose(index, source[callout.end() :], callout[1])
            elif box := _BOX.fullmatch(source):
                tag = box["tag"] or box["secret"] or "details"
                self._boxes.append(self._enclose(index, plain(box["title"] or ""), tag))
            elif _BOX_END.fullmatch(source) and self._boxes:
                self._go_back([*self._boxes.pop().above][::-1])
            elif self._pasted and marker is None:
                self._pasted_row(index, *self._pasted)
            elif marker is not None or _BULLET.match(source):
                self._add(index, (marker or "") + source, "item", rank + 1)
            elif pasted := _pasted_header(self._typed[index]):
                self._pasted = pasted
            elif rank == TEXT_RANK and _A_LABEL.fullmatch(source):
                self._add(index, source, "label", LABEL_RANK)
            else:
                self._add(index, source, "text", rank)

    def _row(self, index: int, cells: Sequence[str], columns: Sequence[str]) -> None:
        """Two tables of factions side by side give two rows."""
        again = [n for n, title in enumerate(columns) if n and title == columns[0] == "faction"]
        for start, end in pairwise([0, *again, len(cells)]):
            row = self._add(index, "\t".join(cells[start:end]), "row", TEXT_RANK + 1)
            for title, cell in zip(columns[start:end], cells[start:end], strict=False):
                row.cells[unused(title, row.cells)] = cell

    def _pasted_row(self, index: int, delimiter: str, columns: Sequence[str]) -> None:
        """A cell in quotes may run over several lines, if its quotes close."""
        has_quotes = f'{delimiter}"' in delimiter + self._typed[index]
        lines = self._typed[index : index + (_LINES_IN_A_CELL if has_quotes else 1)]
        rows = (" ".join(lines[:n]) for n in range(1, len(lines) + 1))
        whole = ((n, row) for n, row in enumerate(rows, 1) if row.count('"') % 2 == 0)
        length, row = next(whole, (1, lines[0]))
        self._next_row = index + length
        self._row(index, _cells(row, delimiter), columns)

    def _table_row(self, index: int, following: Iterator["Token"]) -> None:
        row = list(takewhile(lambda token: token.type != "tr_close", following))
        cells = [token.content for token in row if token.type == "inline"]
        if row[0].type != "th_open":
            self._row(index, cells, self._columns)
            return
        self._columns = [plain(cell).lower().rstrip(":") for cell in cells]
        # A table with no titles of its own has its first row where they would be.
        has_values = any(not title or _A_VALUE.match(title) for title in self._columns)
        if has_values and not any(map(_COLUMN.fullmatch, self._columns[1:])):
            self._columns = []
            self._row(index, cells, ())

    def _fence(self, token: "Token", index: int) -> None:
        tag = token.info.strip().lower()
        holder = self._add(index, "", "label", TEXT_RANK + 2 * self._indent(index) + 1)
        holder.tag = tag.removeprefix("ad-")
        holder.is_set_off = holder.tag == tag and "clock" not in tag
        if _FENCES_OF_NOTES.fullmatch(tag) and len([*holder.above]) < 20:
            self.lines += _Outline(token.content, holder.number + 1, holder).lines
        else:
            for number, code in enumerate(token.content.split("\n"), holder.number + 1):
                if code.strip():
                    self.lines.append(Line(number, code, "code", holder, is_set_off=True))
        self._open.pop()

    def _list_item(self, token: "Token") -> None:
        """In "6. Mob" the number may be a size. It is not where the list counts up to it."""
        number = int(token.info or 0)
        is_counting = number <= 1 or number - 1 in self._list_numbers
        self._list_numbers.add(number * is_counting)
        self._marker = "" if is_counting else f"{number}. "

    def _take(self, token: "Token", following: Iterator["Token"]) -> None:
        index = token.map[0] if token.map else 0
        match token.type:
            case "blockquote_open":
                self._close(TEXT_RANK + 2 * token.level)
                self._outside.append([*self._open])
            case "blockquote_close":
                self._go_back(self._outside.pop())
            case "list_item_open":
                self._list_item(token)
            case "paragraph_open":
                self._paragraph(index, next(following).content)
            case "heading_open":
                content = next(following).content
                # A rule under several lines, or under a clock, is a divider and not an underline.
                if token.markup in "-=" and ("\n" in content or re.match(r"\d|\[!", content)):
                    self._paragraph(index, content)
                else:
                    self._marker = None
                    self._add(index, content, "heading", int(token.tag[1]))
            case "tr_open":
                self._table_row(index, following)
            case "fence":
                self._fence(token, index)


def _with_clock_fields_joined(lines: Sequence[Line]) -> list[Line]:
    """Fields such as `clock1`, `clock1_size` and `clock1_filled` make one row of a table."""
    fields = dict[tuple[int, Line | None, str], dict[Line, re.Match[str]]]()
    for line in lines:
        if found := _CLOCK_FIELD.fullmatch(line.source):
            fields.setdefault((line.block, line.parent, found["n"]), {})[line] = found
    rows = dict[Line, Line | None]()
    for parts in fields.values():
        if any(found["part"] for found in parts.values()):
            cells = {(each["part"] or "clock").lower(): each["value"] for each in parts.values()}
            first, *rest = parts
            rows |= {first: replace(first, role="row", cells=cells), **dict.fromkeys(rest)}
    return [row for line in lines if (row := rows.get(line, line))]


def read_page(text: str, is_yaml: bool = False) -> list[Line]:
    """Comments are left out."""
    text = without_vault_marks(re.sub(r"\r\n?", "\n", text))
    if sum(1 for line in text.split("\n") if line.strip()) > MOST_LINES:
        raise Refused(f"A page of notes may have {MOST_LINES:,} lines at most. Split it up.")
    if is_yaml:
        from bstprep.notes.yaml_lines import yaml_lines

        return _with_clock_fields_joined(yaml_lines(text))
    front = list[Line]()
    skipped = 0
    if found := _FRONT_MATTER.match(text):
        from bstprep.notes.yaml_lines import front_matter_lines

        # Between plus signs it is TOML, whose plain keys read the same with a colon.
        fields = re.sub(r"(?m)^(\w+) *= *", r"\1: ", found[2] or "")
        if front := front_matter_lines(fields, found[1].count("\n") + 1):
            skipped = found[0].count("\n")
            text = text[found.end() :]
    return _with_clock_fields_joined(front + _Outline(text, skipped + 1).lines)
