"""What the headings, labels and callouts above a line say about it."""

import re
from functools import lru_cache

from bstprep.model.words import ClockKind
from bstprep.notes.line import Line
from bstprep.notes.naming import KEPT_FROM_PLAYERS, kind_called

_LONGEST_TITLE = 80
_FOR_CLOCKS = re.compile(
    r"\W*(?:(?:[\w-]+[ _]){0,2}(?:clocks|projects)(?: (?:&|and) \w+)?"
    r"|(?:(?:faction|progress|current|active)[ _-])?clock(?:[ _]?\d)?)\W*",
    re.IGNORECASE,
)
_NOT_FOR_CLOCKS = re.compile(
    r"\W*(?:the |possible |potential )?(?:(?:loot|rewards?|pay-?offs?|payment|treasure|spoils|xp"
    r"|haul|valuables|rumou?rs|inventory|gear|equipment|supplies|prices|random \w+|d\d+)"
    r"(?: (?:&|and|of|for|in) (?:the )?\w+| \w+)?"
    r"|(?:devil['’]?s )?bargains?|crew|pcs|players|assets|notable assets|turf|items|timeline)\W*",
    re.IGNORECASE,
)
_FOR_ENEMIES = re.compile(
    r"\b(?:enem(?:y|ies)|foes?|oppo(?:nents?|sition)|obstacles?|threats?|dangers?|fight|encounter"
    r"|wave|reinforcements)\b",
    re.IGNORECASE,
)
_PRIVATE = re.compile(
    r"\W*(?:(?:[gd]m['’]?s?[- ])?(?:secrets?|private|hidden|spoilers?)"
    r"(?: (?:faction )?(?:clocks?|notes?|agendas?|plans?|goals?|projects?|twists?|info|enemies))?"
    r"(?: (?:&|and) \w+| \(\D*\)| \"\D*)?"
    r"|[gd]m(?:['’]?s)?(?:[- ](?:notes?|info))?|(?:for (?:the )?)?[gd]m[- ](?:eyes[- ])?only.*"
    r"|behind the (?:[gd]m )?screen|.*\((?:secret|hidden|private|[gd]m(?: only)?)\)(?: #\S+)*"
    rf"|(?:\w+ ){{0,3}}\(?{KEPT_FROM_PLAYERS}(?: about| yet)*)\W*|\W*🔒\D*|\D*🔒\W*",
    re.IGNORECASE,
)


def _titles(line: Line) -> list[Line]:
    return [each for each in (line, *line.above) if len(each.source) <= _LONGEST_TITLE]


@lru_cache(maxsize=512)
def says_clocks(title: str) -> bool:
    return bool(_FOR_CLOCKS.fullmatch(title[:_LONGEST_TITLE]))


def is_for_clocks(line: Line) -> bool:
    """Whether it is a title such as "Faction clocks", or a fence or callout of clocks."""
    words = line.words if len(line.source) <= 2 * _LONGEST_TITLE else ""
    return says_clocks(line.tag.partition("|")[0]) or says_clocks(words)


def is_for_enemies(title: Line) -> bool:
    """Whether it is a title such as "Opposition", "Hazards" or "Clocks"."""
    words = title.words[:_LONGEST_TITLE].strip(": ")
    return bool(_FOR_ENEMIES.search(words) or kind_called(words)) or is_for_clocks(title)


def title_above(line: Line) -> Line | None:
    return next((each for each in line.above if each.role in ("heading", "label")), None)


def section_of(line: Line) -> Line | None:
    """The nearest title that says whether to expect clocks, as "Clocks" and "Loot" do."""
    says = (t for t in _titles(line) if is_for_clocks(t) or _NOT_FOR_CLOCKS.fullmatch(t.words))
    return next(says, None)


@lru_cache(maxsize=512)
def says_private(title: str) -> bool:
    return bool(_PRIVATE.fullmatch(title))


def is_private(line: Line) -> bool:
    """Whether it stands under a heading or in a callout such as "Secrets" or "GM only"."""
    said = [words for title in _titles(line) for words in (*title.tag.split("|"), title.source)]
    rows = [each.cells for each in line.above if each.cells]
    said += [
        title for row in rows for title, cell in row.items() if cell.lower() in ("true", "yes")
    ]
    return any(map(says_private, said))


def kind_of_section(line: Line) -> ClockKind | None:
    """Under "Hazards" a clock is a hazard. Under "Boss fight" it need not be the boss."""
    title = title_above(line)
    words = title.words.strip(": ") if title else ""
    is_a_kind = len(words.split()) <= 2 and not words.lower().endswith(" fight")
    return kind_called(words) if title and title.rank > 1 and is_a_kind else None
