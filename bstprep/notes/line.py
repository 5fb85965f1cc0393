"""One line of a GM's notes, which knows the headings and bullets above it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from bstprep.model import limits
from bstprep.model.wording import quoted
from bstprep.notes.markup import bare, plain

Role = Literal["yaml", "heading", "label", "item", "text", "row", "code"]

# Longer than any clock may be, so that one which is cut short is still refused.
LONGEST_LINE = limits.TEXT + 2 * limits.NAME
# A line belongs to the nearest line above it that has a lower rank. Headings rank 1 to 6.
LABEL_RANK = 7
TEXT_RANK = 10


@dataclass(eq=False)
class Line:
    """`cells` holds a table's row by its columns' titles, in lower case."""

    number: int
    source: str
    role: Role
    parent: "Line | None" = None
    # Lines with no gap between them share a block.
    block: int = 0
    rank: int = TEXT_RANK
    cells: dict[str, str] = field(default_factory=dict)
    # What a callout or a fenced block says it is, such as "secret" or "clock".
    tag: str = ""
    # Fenced or indented, and so perhaps only an example.
    is_set_off: bool = False

    @cached_property
    def words(self) -> str:
        return plain(self.source[:LONGEST_LINE])

    @property
    def in_quotes(self) -> str:
        return quoted(" ".join(bare(self.words or self.source.replace("~", "")).split()))

    @property
    def above(self) -> Iterator["Line"]:
        """From the nearest."""
        line = self.parent
        while line:
            yield line
            line = line.parent
