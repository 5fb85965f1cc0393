"""One line of a GM's notes, and what the headings, labels and bullets above it say of it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from bstprep.model import limits
from bstprep.model.wording import quoted
from bstprep.notes.markup import bare, plain
from bstprep.notes.naming import KEPT_FROM_PLAYERS
from bstprep.notes.vocabulary import any_case

Role = Literal["yaml", "heading", "label", "item", "text", "row", "code"]

# Longer than any clock may be, so that one which is cut short is still refused.
LONGEST_LINE = limits.TEXT + 2 * limits.NAME
# A line belongs to the nearest line above it that has a lower rank. Headings rank 1 to 6.
LABEL_RANK = 7
TEXT_RANK = 10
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

    def __post_init__(self) -> None:
        # From the nearest.
        self.above: tuple[Line, ...] = (self.parent, *self.parent.above) if self.parent else ()

    @cached_property
    def words(self) -> str:
        return plain(self.source[:LONGEST_LINE])

    @cached_property
    def bare(self) -> str:
        """Its words without a bullet, a task box or hashtags."""
        return bare(self.words)

    @property
    def in_quotes(self) -> str:
        return quoted(" ".join(bare(self.words or self.source.replace("~", "")).split()))

    @property
    def title(self) -> "Line | None":
        return next((each for each in self.above if each.role in ("heading", "label")), None)

    @cached_property
    def is_for_clocks(self) -> bool:
        """Whether it is a title such as "Faction clocks", or a fence or callout of clocks."""
        words = self.words if len(self.source) <= 2 * _LONGEST_TITLE else ""
        said = (self.tag.partition("|")[0], words)
        return any(SAYS_CLOCKS.fullmatch(each[:_LONGEST_TITLE]) for each in said)

    @property
    def is_among_clocks(self) -> bool:
        return any(each.is_for_clocks for each in self.above)

    @cached_property
    def section(self) -> "Line | None":
        """The nearest title that says whether to expect clocks, as "Clocks" and "Loot" do."""
        titles = (t for t in (self, *self.above) if len(t.source) <= _LONGEST_TITLE)
        says = (t for t in titles if t.is_for_clocks or _SAYS_NO_CLOCKS.fullmatch(t.words))
        return next(says, None)

    @cached_property
    def is_private(self) -> bool:
        """Whether it stands under a heading or in a callout such as "Secrets" or "GM only"."""
        titles = (t for t in (self, *self.above) if len(t.source) <= _LONGEST_TITLE)
        said = [words for title in titles for words in (*title.tag.split("|"), title.source)]
        cells = (cell for row in self.above for cell in row.cells.items())
        said += [title for title, cell in cells if cell.lower() in ("true", "yes")]
        return any(map(SAYS_PRIVATE.fullmatch, said))
