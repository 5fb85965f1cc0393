"""One line of a GM's notes, and what the headings, labels and bullets above it say of it.

A page is a tree of these. A table's cell and a YAML key are lines too, such as "Size: 6", so that
whatever reads a labelled line reads them as well.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from bstprep.model import limits
from bstprep.model.wording import quoted
from bstprep.notes.markup import bare, plain
from bstprep.notes.naming import KEPT_FROM_PLAYERS
from bstprep.notes.vocabulary import any_case, meaning

Role = Literal["page", "heading", "label", "item", "text", "row", "field", "code"]

# Longer than any clock may be, so that one which is cut short is still refused.
LONGEST_LINE = limits.TEXT + 2 * limits.NAME
# A line belongs to the nearest line above it that has a lower rank. Headings rank 1 to 6.
LABEL_RANK = 7
TEXT_RANK = 10
INDENTED_RANK = TEXT_RANK + 8
_LONGEST_TITLE = 80
SAYS_CLOCKS = any_case(
    r"\W*(?:(?:[\w-]+[ _]){0,2}(?:clocks|projects)(?: (?:&|and) \w+)?"
    r"|(?:(?:faction|progress|current|active)[ _-])?clock(?:[ _]?\d)?)\W*"
)
_SAYS_NO_CLOCKS = any_case(
    r"\W*(?:the |possible |potential )?"
    r"(?:(?:@loot|d\d+)(?: (?:&|and|of|for|in) (?:the )?\w+| \w+)?|@no_clocks)\W*"
)
SAYS_PRIVATE = any_case(
    r"\W*(?:(?:[gd]m['’]?s?[- ])?@secret(?: (?:faction )?@kept_secret)?"
    r"(?: (?:&|and) \w+| \(\D*\)| \"\D*)?"
    r"|[gd]m(?:['’]?s)?(?:[- ](?:notes?|info))?|(?:for (?:the )?)?[gd]m[- ](?:eyes[- ])?only.*"
    r"|behind the (?:[gd]m )?screen|.*\((?:secret|hidden|private|[gd]m(?: only)?)\)(?: #\S+)*"
    rf"|(?:\w+ ){{0,3}}\(?{KEPT_FROM_PLAYERS}(?: about| yet)*)\W*|\W*🔒\D*|\D*🔒\W*"
)
YES = any_case(r"yes|y|true|x|1|[✓✔✅☑]\ufe0f?")
NO = any_case(r"no|n|false|0|[❌✗✘]")


class Line:
    """Lines with no gap between them share a `block`. The page itself is its own parent."""

    # What a callout or a fenced block says it is, such as "secret" or "clock".
    tag = ""
    # Fenced or indented, and so perhaps only an example.
    is_set_off = False
    rank = TEXT_RANK

    def __init__(self, number: int, source: str, role: Role, parent: "Line | None") -> None:
        self.number = number
        self.source = source[:LONGEST_LINE]
        self.role = role
        self.parent: Line = parent or self
        self.block: int = parent.block if parent else 0
        self.children = list[Line]()
        # From the nearest.
        self.above: tuple[Line, ...] = (parent, *parent.above) if parent else ()
        self.is_front_matter: bool = (role, self.parent.role) == ("field", "page")
        if parent:
            parent.children.append(self)

    def beneath(self) -> Iterator["Line"]:
        """In the order of the page, with each row standing for its cells."""
        for child in self.children:
            yield from () if child.is_a_cell else [child]
            yield from child.beneath()

    @property
    def is_a_cell(self) -> bool:
        return self.parent.role == "row" and not self.children

    @property
    def whole(self) -> "Line":
        return self.parent if self.is_a_cell else self

    @cached_property
    def words(self) -> str:
        return plain(self.source)

    @cached_property
    def bare(self) -> str:
        return bare(self.words)

    @cached_property
    def key(self) -> str:
        """Its label in plain lower case, as from "**Crew status:**", crew_status or crewStatus."""
        if ":" not in self.source[:60] or self.role == "row":
            return ""
        label = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.bare.partition(":")[0])
        return " ".join(re.findall(r"[^\W\d_]+|\d+|#", label)).lower()

    @cached_property
    def value(self) -> str:
        """What follows its label. A spreadsheet may write 2 as 2.0, and a blank as a dash."""
        said = self.words.partition(":")[2].removeprefix(":").strip() if self.key else self.words
        return re.sub(r"^(.?\d+)\.0+$|^[-–—]+$", r"\1", said)

    @cached_property
    def part(self) -> str:
        """What its label would mean at the head of a table of clocks, as "Size 2" means size."""
        return self.key and meaning("columns", re.sub(r"(?: #)? \d\b", "", self.key))

    @cached_property
    def cells(self) -> dict[str, str]:
        """A row's values by their labels."""
        return {each.key: each.value for each in self.children if each.is_a_cell}

    @property
    def in_quotes(self) -> str:
        return quoted(" ".join(bare(self.words or self.source.replace("~", "")).split()))

    @property
    def title(self) -> "Line | None":
        return next((each for each in self.above if each.role in ("heading", "label")), None)

    @property
    def _as_a_title(self) -> str:
        return self.words if len(self.source) <= _LONGEST_TITLE else ""

    @cached_property
    def is_for_clocks(self) -> bool:
        """Whether it is a title such as "Faction clocks", or a fence or callout of clocks."""
        return any(map(SAYS_CLOCKS.fullmatch, [self.tag.partition("|")[0], self._as_a_title]))

    @property
    def is_among_clocks(self) -> bool:
        return any(each.is_for_clocks for each in self.above)

    @cached_property
    def section(self) -> "Line | None":
        """The nearest title that says whether to expect clocks, as "Clocks" and "Loot" do."""
        says_so = self.is_for_clocks or _SAYS_NO_CLOCKS.fullmatch(self._as_a_title)
        return self if says_so else self.parent.section if self.above else None

    @cached_property
    def is_private(self) -> bool:
        """Whether it is under a title such as "GM only", or in a row with "secret: yes"."""
        said = [key for key, value in self.cells.items() if YES.fullmatch(value)]
        said += [*self.tag.split("|"), "" if self.cells else self._as_a_title]
        is_beneath_one = bool(self.above) and self.parent.is_private
        return is_beneath_one or any(map(SAYS_PRIVATE.fullmatch, said))
