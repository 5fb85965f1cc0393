"""A page of Markdown, plain text or a spreadsheet as a tree of lines.

GMs' notes are seldom strict Markdown. Each line tends to stand alone, an indent is not code, and a
table may be pasted with tabs. So the page is read line by line, and the library reads within one.
"""

import csv
import re
from collections import deque
from itertools import islice, pairwise

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.notes.line import INDENTED_RANK, LABEL_RANK, LONGEST_LINE, TEXT_RANK, Line, Role
from bstprep.notes.markup import plain, without_vault_marks
from bstprep.notes.sizes import sizes_in
from bstprep.notes.vocabulary import any_case, meaning

Typed = deque[tuple[int, str]]

MOST_LINES = 5000
_LINES_IN_A_CELL = 20
_DEEPEST = 40
_FRONT_MATTER = re.compile(
    r"(\s*(?:---+|\+\+\+)[ \t]*\n)((?:#.*\n|\s)*(?:[^\W\d][\w -]*(?::\s|=)|\{?\")(?s:.*?))"
    r"(?<=\n)(?:---+|\.\.\.|\+\+\+)[ \t]*(?:\n|\Z)"
)
_RULE = re.compile(r"[-*_=](?: ?[-*_=])+|\|?(?: *:?-+:? *\|)+(?: *:?-+:?)?")
_QUOTE = re.compile(r"^\s*(?:[-*+] +)?> ?")
_FENCE = re.compile(r"(`{3,}|~{3,}) *(?P<callout>ad-)?(?P<language>[^`]*)")
_HEADING = re.compile(r"(?:[-*+] +)?(#{1,6})(?:\s+|$)")
_BULLET = re.compile(r"[-*+](?:\s+|$)|(?P<number>[0-9]{1,9})[.)]\s+|(?=[•·◦‣▸►–—] ?\S)")
_A_LABEL = re.compile(r"[^.!?\d]{1,40}:[*_]{0,3}|(\*\*|__)[^*_]{1,60}\1:?")
_CALLOUT = re.compile(r"\[!(?P<tag>[\w -]+(?:\|[^\]]*)?)\][-+]?\s*(?P<title>.*)")
# A box round some lines, as Foundry's journals, wikis and static sites write one.
_BOX = re.compile(
    r"(?:<details[^<>]*>\s*)?<summary>(?P<title>.*)</summary>"
    r"|(?::::+ ?|<(?:section|div) [^<>]*(?=secret|gm-?only))(?P<tag>\w[\w-]*).*"
)
_BOX_END = r"</(?:details|section|div)>|:::+"
_NOT_CODE = ("", "text", "txt", "plain", "md", "markdown", "csv", "tsv")
_A_VALUE = re.compile(r"$|[ivx]+$|[-+]?\d|.*[:(] ?\d")
_COLUMN = any_case("@column")
# A line that ends with one of these words has been wrapped.
_RUNS_ON = re.compile(r"\b(?:an?|the|and|or|of|to|in|into|on|for|from|with|by|their|its)$")
_STARTS_A_BLOCK = re.compile(r"\s*(?:$|[-+•>|]|\*\s|#+\s|```|~~~|===|___|\*\*\*|\d+[.)]\s)")
_STARTS_ANEW = any_case(r"[\w ]{1,20}:|(?:tier|status|when|once|on fill|hidden)\b")


def _cells(row: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        return [cell.strip() for cell in re.split(r"(?<!\\)\|", re.sub(r"^\s*\||\|\s*$", "", row))]
    cells = next(csv.reader([row.strip(" ")[:LONGEST_LINE]], delimiter=delimiter), [])
    return [cell.strip() for cell in cells]


def _header(row: str, following: str = "") -> tuple[str, list[str]] | None:
    """The delimiter and the titles, if a table starts here. It has none if this is a row of it."""
    is_ruled = "|" in following and _RULE.fullmatch(following)
    for delimiter in [mark for mark in ("|" if is_ruled else "\t|;,") if mark in row[:200]]:
        cells = _cells(row, delimiter)
        titles = [cell.strip("*_:").lower() for cell in cells]
        known = [each for each in titles if _COLUMN.fullmatch(each) or meaning("columns", each)]
        if known[1:] and any(map(_COLUMN.fullmatch, known)) and not any(map(str.isdigit, titles)):
            return delimiter, cells
        if is_ruled:
            is_titled = any(map(_COLUMN.fullmatch, titles[1:]))
            return delimiter, cells if is_titled or not any(map(_A_VALUE.match, titles)) else []
    return None


def _is_wrapped(above: str, line: str, is_an_item: bool) -> bool:
    """Many GMs put each clock on a line of its own, so Markdown's own rule would join too much."""
    is_cut_short = above.rstrip("*_")[-1:].isalpha() and len(above) < 400 and "\t" not in above
    if not is_cut_short or _STARTS_A_BLOCK.match(line) or _STARTS_ANEW.match(line):
        return False
    has_words = above.count(" ") >= (1 if is_an_item else 3)
    is_long = len(above) >= 40 if sizes_in(above) else has_words
    return bool(_RUNS_ON.search(above)) or (is_long and line[:1].islower() and ":" not in above)


class _Outline:
    """Puts numbered lines under a holder, up to any `end`. A quotation or a box has its own."""

    def __init__(self, waiting: Typed, holder: Line, depth: int = 0, end: str = "") -> None:
        self._waiting = waiting
        self._depth = depth
        # The lines that the next one may belong to.
        self._open = [holder]
        self._block = holder.block if holder.tag else 0
        self._list_numbers = {0}
        is_code = end not in ("", _BOX_END) and holder.is_set_off and holder.tag not in _NOT_CODE
        while waiting:
            number, typed = waiting.popleft()
            if end and re.fullmatch(end, typed.strip()):
                break
            if is_code:
                Line(number, typed.strip(), "code", holder).is_set_off = True
            else:
                self._take(number, typed)

    @property
    def _next(self) -> str:
        return self._waiting[0][1].strip() if self._waiting else ""

    def _holder(self, rank: int) -> Line:
        while self._open[1:] and (self._open[-1].rank >= rank or self._open[-1].above[_DEEPEST:]):
            self._open.pop()
        return self._open[-1]

    def _add(self, number: int, source: str, role: Role, rank: int) -> Line:
        last = self._open[-1]
        # A label holds the paragraph that follows it, and no more.
        is_a_paragraph = role == "text" and rank <= TEXT_RANK + 2 and not self._block
        is_apart = is_a_paragraph and last.role != "label"
        line = Line(number, source, role, self._holder(LABEL_RANK if is_apart else rank))
        is_indented = rank >= INDENTED_RANK and line.parent.role != "item"
        starts_off = last.is_set_off or not self._block
        line.is_set_off = line.parent.is_set_off or (is_indented and starts_off)
        line.block = self._block = self._block or number
        line.rank = rank
        self._open.append(line)
        return line

    def _take(self, number: int, typed: str) -> None:
        words = typed.strip()
        rank = TEXT_RANK + 2 * len(typed[: typed.find(words)].expandtabs(4))
        may_nest = self._depth < limits.NESTING
        if not words or _RULE.fullmatch(words):
            self._block = 0
        elif may_nest and _QUOTE.match(typed):
            inner = deque([(number, _QUOTE.sub("", typed))])
            while _QUOTE.match(self._next) or not _STARTS_A_BLOCK.match(self._next):
                number, typed = self._waiting.popleft()
                inner.append((number, _QUOTE.sub("", typed)))
            _Outline(inner, self._holder(rank), self._depth + 1)
        elif may_nest and (box := _BOX.fullmatch(words) or (self._depth and _CALLOUT.match(words))):
            title = self._add(number, plain(box["title"] or ""), "label", max(rank - 3, LABEL_RANK))
            title.tag = (box["tag"] or "details").lower()
            _Outline(self._waiting, self._open.pop(), self._depth + 1, _BOX_END)
        elif may_nest and (fence := _FENCE.fullmatch(words.lower())):
            title = self._add(number, "", "label", rank + 1)
            title.tag = fence["language"]
            title.is_set_off = not fence["callout"] and "clock" not in title.tag
            _Outline(self._waiting, self._open.pop(), self._depth + 1, f"{fence[1]}+")
        elif heading := _HEADING.match(words):
            self._add(number, words[heading.end() :], "heading", len(heading[1]))
        elif not (bullet := _BULLET.match(words)) and (header := _header(typed, self._next)):
            self._waiting.extendleft([] if header[1] else [(number, typed)])
            self._table(*header)
        else:
            self._words(number, words, rank, bullet)

    def _table(self, delimiter: str, titles: list[str]) -> None:
        """A pasted table goes on past an empty row, and ends at a line not parted like it."""
        titles = [plain(title).replace(":", "") or "text" for title in titles[: limits.LIST]]
        starts = [n for n, title in enumerate(titles) if title.lower() == "faction"]
        while self._waiting and not _BULLET.match(self._next):
            number, row = self._waiting[0]
            if _RULE.fullmatch(self._next) or not (self._next or delimiter == "|"):
                self._block = 0
                self._waiting.popleft()
                continue
            if not (delimiter in row or row.startswith('"')) or (titles and _header(row)):
                break
            cells = _cells(self._whole_row(delimiter), delimiter) + [""] * len(titles)
            # Two tables of factions side by side give two rows.
            for start, end in pairwise([0, *starts[1:], len(cells)]):
                self._add(number, "\t".join(cells[start:end]), "row", TEXT_RANK + 1)
                for title, cell in zip(titles[start:end], cells[start:], strict=False):
                    Line(number, f"{title}: {cell}", "field", self._open[-1])
                self._open.pop()

    def _whole_row(self, delimiter: str) -> str:
        """A cell in quotes may run over several lines, if its quotes close."""
        _, row = self._waiting.popleft()
        if f'{delimiter}"' in delimiter + row and row.count('"') % 2 and delimiter != "|":
            following = enumerate(islice(self._waiting, _LINES_IN_A_CELL), 1)
            for _ in range(next((n for n, (_, line) in following if line.count('"') % 2), 0)):
                row += ("; " if re.search(r"[\d)\]]$", row) else " ") + self._waiting.popleft()[1]
        return row

    def _words(self, number: int, words: str, rank: int, bullet: re.Match[str] | None) -> None:
        # In "6. Mob" the number may be a size. It is not where the list counts up to it.
        count = int(bullet["number"] or 0) if bullet else 0
        if bullet and (count <= 1 or count - 1 in self._list_numbers):
            self._list_numbers.add(count)
            words = words[bullet.end() :]
        while _is_wrapped(words, self._next, bool(bullet)) and not _header(self._next):
            words += f" {self._waiting.popleft()[1].strip()}"
        if bullet:
            self._add(number, words, "item", rank + 1)
        # A rule under several lines, or under a clock, is a divider and not an underline.
        elif re.fullmatch("--+|==+", self._next) and not (self._block or words[0].isdigit()):
            self._add(number, words, "heading", 1 if "=" in self._next else 2)
        elif rank == TEXT_RANK and _A_LABEL.fullmatch(words):
            self._add(number, words, "label", LABEL_RANK)
        else:
            self._add(number, words, "text", rank)


def read_page(text: str, is_yaml: bool = False) -> Line:
    """Comments are left out."""
    text = without_vault_marks(re.sub(r"\r\n?", "\n", text))
    if sum(1 for line in text.split("\n") if line.strip()) > MOST_LINES:
        raise Refused(f"A page of notes may have {MOST_LINES:,} lines at most. Split it up.")
    page = Line(0, "", "page", None)
    if (front := _FRONT_MATTER.match(text)) or is_yaml:
        # Loading the YAML library takes longer than reading a plain page.
        from bstprep.notes import yaml_lines

        if is_yaml or not front:
            return yaml_lines.add_file(page, text)
        yaml_lines.add_front_matter(page, "\n" * front[1].count("\n") + front[2])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    _Outline(deque(enumerate(text.split("\n"), 1)), page)
    return page
