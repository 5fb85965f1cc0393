"""Finding the clocks on a page, and accounting for every line that is not one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from bstprep.model import limits
from bstprep.notes.clock_line import ClockLine, Doubt, Unreadable, of_no_size, read_clocks
from bstprep.notes.line import SAYS_CLOCKS, SAYS_PRIVATE, Line
from bstprep.notes.markup import FOR_THE_GM, as_aside, bare
from bstprep.notes.naming import Named, kind_called, means_hidden, name_and_text, sentences
from bstprep.notes.not_clocks import A_RESULT, is_a_fact_or_count
from bstprep.notes.rows import read_row
from bstprep.notes.sizes import DRAWN_SEGMENTS, USUAL_SIZES
from bstprep.notes.vocabulary import any_case

Reading = ClockLine | Doubt | Unreadable

_MAY_HOLD_A_SIZE = re.compile(rf"[\d(\[{DRAWN_SEGMENTS}]|XX|OO|(?i:clock|seg)")
_A_SIZE_IN_PROSE = re.compile(
    rf"^.{{0,40}}\d|[(\[{DRAWN_SEGMENTS}]|\d(?! [a-z]{{3}}|[a-z])"
    r"|\d (?:out|tick|step|part|piece|box)|XX|OO|[Cc]lock|[Ss]e[gc]|slice|wedge"
)
# A rule on a line of its own goes on from the clock above, even with no indent.
_GOES_ON = any_case(
    r"[-+−–][1-9](?:d\b| (?:to )?(?:pos|eff))|(?:when|once) (?:it|this|full|filled)\b|on fill"
    r"|(?:tell|move|filled|ticks|progress|kind|type|hidden|weak to):"
)
_A_FILL = any_case(r"(?:fill(?:ed)?|ticks|ticked|marked|progress|value|current):? (\d\d?)")
_A_SIZE_FIELD = any_case(r"(?:size|segments|slices|max|clock): \d\d?")
_A_GOALS_FIELD = any_case(r"(?:goal|project|agenda|plan|scheme|progress|segment)s?:")
_TEXT_LABEL = any_case(r"^(?:text|description|effect|rules?|notes?): (?![-+−]\d$)")
_A_VERB = re.compile(r"\b(?:is|are|was|were|will|have|has|had)\b")
_SIZE_FIRST = re.compile(r"\d\S*\s+[^\sa-z]|\d+[^\d\s]|123")
_FOR_ENEMIES = any_case(r"\b@enemies\b")
_NAME_FIELDS = ("name", "title", "goal", "project", "agenda", "clock")
_NOTHING_YET = any_case(r"none|tb[dc]|n/a")
_NO_NAME = "this clock has no name. Write one, as in: 6 Lamp oil"
# A list after a gap is part of the line above only if it is indented by four spaces.
_INDENTED = 8


@dataclass
class Found:
    """A line that is a clock, or may be. `title` has its name, if that is on another line."""

    line: Line
    reading: Reading
    title: Line | None = None

    @property
    def clock(self) -> ClockLine | None:
        """None unless it is certain."""
        return self.reading if isinstance(self.reading, ClockLine) else None

    @property
    def may_be_a_clock(self) -> bool:
        return bool(self.reading.readings if isinstance(self.reading, Doubt) else self.clock)

    def amend(self, change: Callable[[ClockLine], ClockLine]) -> None:
        """Change the clock, or every clock that it might be."""
        if isinstance(self.reading, ClockLine):
            self.reading = change(self.reading)
        elif isinstance(self.reading, Doubt):
            self.reading = self.reading._replace(readings=tuple(map(change, self.reading.readings)))


def _may_be_a_clocks_field(line: Line, in_fight: bool) -> bool:
    """Most front matter is a page's own business, and only a faction has goals there."""
    keys = [(line.parent or line).source, line.source, *(f"{title}:" for title in line.cells)]
    return any(
        key.startswith("clock") or (not in_fight and _A_GOALS_FIELD.match(key)) for key in keys
    )


def _read(line: Line, section: Line | None, in_fight: bool) -> Sequence[Reading]:
    expects_clocks = bool(section and section.is_for_clocks)
    is_elsewhere = section and not expects_clocks
    is_a_property = line.role == "yaml" and not expects_clocks
    if is_a_property and not _may_be_a_clocks_field(line, in_fight):
        return []
    try:
        if line.cells:
            readings = read_row(line.cells, in_fight)
        else:
            readings = read_clocks(line.words, in_fight, expects_clocks)
    except Unreadable as error:
        return [] if is_elsewhere else [error]
    clocks = [each for each in readings if isinstance(each, ClockLine)]
    if bare(line.source).lstrip("_").startswith("~~") and not any(each.name for each in clocks):
        return [Doubt("is crossed out")]
    if any(A_RESULT.fullmatch(each.name) for each in clocks):
        return [Doubt("is a result of the dice, not a clock")]
    if section and is_elsewhere and readings:
        likely = tuple(each for each in clocks if each.notation == "marked" or each.kind)
        return [Doubt(f"stands under {section.in_quotes}, so it is not taken for a clock", likely)]
    if line.role == "heading" and re.match(r"\d+[.)]", line.words):
        return [each for each in clocks if each.notation != "leading"]
    return readings


def _continued(clock: ClockLine, more: str) -> ClockLine:
    """With a line from beneath it, which may give its kind or fill as well as more text."""
    if len(clock.text) > limits.TEXT:
        return clock
    if fill := _A_FILL.fullmatch(more):
        return clock._replace(filled=int(fill[1]))
    if means_hidden(more):
        return clock._replace(hidden=True)
    if not clock.kind and (kind := kind_called(more.rstrip("."))):
        return clock._replace(kind=kind)
    return clock._replace(text=sentences(clock.text, _TEXT_LABEL.sub("", more))[: limits.TEXT + 1])


def _say_more(found: Found, line: Line) -> None:
    more = line.bare
    is_apart = line.is_private and not found.line.is_private
    if (is_apart or re.match(FOR_THE_GM, more, re.IGNORECASE)) and not means_hidden(more):
        more = as_aside(more)
    found.amend(lambda clock: _continued(clock, more))


def _is_field(line: Line, field: re.Pattern[str]) -> bool:
    return len(line.source) < 30 and bool(field.fullmatch(line.bare))


def _sizes_before_fills(lines: Sequence[Line]) -> list[Line]:
    """Read in the other order, "Progress: 2" and "Segments: 8" would be two clocks."""
    ordered = list[Line]()
    for line in lines:
        is_late = (
            bool(ordered)
            and ordered[-1].parent is line.parent
            and _is_field(line, _A_SIZE_FIELD)
            and _is_field(ordered[-1], _A_FILL)
            and not any(_is_field(each, _A_SIZE_FIELD) for each in ordered[-2:-1])
        )
        ordered.insert(len(ordered) - is_late, line)
    return ordered


class _Finder:
    """Goes down the page once. `others` are the lines that belong to no clock."""

    def __init__(self, lines: Sequence[Line], in_fight: bool) -> None:
        self.found = list[Found]()
        self.others = dict[Line, None]()
        self._in_fight = in_fight
        self._clock_at = dict[Line, Found]()
        self._with_a_list = set[Line]()
        for line in _sizes_before_fills(lines):
            if line.source:
                self._take(line, self._readings(line))

    def _readings(self, line: Line) -> Sequence[Reading]:
        # A quick look, because most of a page is prose and reading its Markdown is slow.
        quick = _A_SIZE_IN_PROSE if len(line.source) > 120 else _MAY_HOLD_A_SIZE
        if line.role == "code" or not (line.cells or quick.search(line.source)):
            return []
        section = line.section
        if section and not section.is_for_clocks:
            # Loot that is written as a list ends where the list does.
            if line.role == "item":
                self._with_a_list.add(section)
            elif section in self._with_a_list:
                section = None
        return _read(line, section, self._in_fight)

    def _is_a_list_of_its_own(self, line: Line) -> bool:
        parent = line.parent
        if not parent or line.role != "item" or parent.role != "text":
            return False
        follows_a_clock = self.found and self.found[-1].line.parent is parent
        is_apart = follows_a_clock or parent.block != line.block
        return is_apart and line.rank < parent.rank + _INDENTED

    def _clock_above(self, line: Line) -> Found | None:
        """The clock that this line says more about."""
        last = self.found[-1] if self.found else None
        if line.role in ("heading", "code"):
            return None
        if last and last.line.block == line.block and _GOES_ON.match(bare(line.source[:40])):
            return last
        for each in () if self._is_a_list_of_its_own(line) else line.above:
            if each in self._clock_at or each.role == "heading" or each.is_for_clocks:
                return self._clock_at.get(each)
        return None

    def _name_line(self, line: Line) -> Line | None:
        """For a size on a line of its own: the line before it, or else the title above it."""
        for each in self.found[-1:]:
            lacks_a_size = isinstance(each.reading, Doubt) and each.reading.lacks_a_size
            if lacks_a_size and each.line.number == line.number - 1:
                return each.line
        if last := next(reversed(self.others), None):
            label = re.match(r"(\w+): ", last.words)
            is_its_name = label and label[1].lower() in _NAME_FIELDS
            if is_its_name and last.block == line.block:
                return last
            if not label and last.number == line.number - 1:
                return last
        return next((each for each in line.above if each.words), None)

    def _take_nameless(self, line: Line, clock: ClockLine) -> None:
        holder = self._name_line(line)
        words = re.sub("(?i)^title: ", "", holder.bare) if holder else ""
        named = name_and_text(words, "", self._in_fight)
        name = named.name
        if is_a_fact_or_count(name):
            self.others[line] = None
            return
        if not (holder and name) or SAYS_CLOCKS.fullmatch(name) or len(name.split()) > 14:
            called = clock._replace(name=clock.kind.title()) if clock.kind else None
            self.found.append(Found(line, called or Unreadable(_NO_NAME)))
            return
        text = named.text
        # A line such as "Old Nan (boss)" was in doubt only for want of this size.
        earlier = self._clock_at.get(holder)
        if earlier and isinstance(doubt := earlier.reading, Doubt) and doubt.lacks_a_size:
            text = doubt.readings[0].text
            self.found.remove(earlier)
        clock = clock.adding(named)._replace(text=sentences(text, clock.text))
        self._clock_at[holder] = found = Found(line, clock, holder)
        self.found.append(found)
        beneath = takewhile(lambda each: holder in each.above, reversed(self.others))
        for each in reversed(list(beneath)):
            _say_more(found, each)
            del self.others[each]
        self.others.pop(holder, None)

    def _take(self, line: Line, readings: Sequence[Reading]) -> None:
        above = self._clock_above(line)
        first = readings[0] if readings else None
        is_indented = above and line.rank > above.line.rank + 1
        may_be_text = isinstance(first, Doubt) and first.may_be_text and is_indented
        is_more = above and above.clock and (may_be_text or _A_FILL.fullmatch(line.bare))
        if above and (is_more or (above.may_be_a_clock and not first)):
            _say_more(above, line)
        elif isinstance(first, ClockLine) and not first.name:
            if above and above.clock and above.clock.size == first.size:
                above.reading = above.clock._replace(filled=first.filled or above.clock.filled)
            else:
                self._take_nameless(line, first)
        elif readings:
            self.found += [Found(line, reading) for reading in readings]
            self._clock_at[line] = self.found[-1]
        elif any(map(str.isalnum, line.source)):
            self.others[line] = None


def _is_for_enemies(title: Line) -> bool:
    """Whether it is a title such as "Opposition", "Hazards" or "Clocks"."""
    words = title.words[:80].strip(": ")
    return bool(_FOR_ENEMIES.search(words) or kind_called(words)) or title.is_for_clocks


def _settle_counts(found: Sequence[Found]) -> None:
    """Beside clocks that put sizes first, "4 dogs" is a clock. Elsewhere it may be a count."""
    sure = [each.line for each in found if each.clock]
    if sure and not any(_SIZE_FIRST.match(line.bare) for line in sure):
        return
    titles = {line.title for line in sure or [each.line for each in found[:1]]}
    for each in found:
        title = each.line.title
        if title and title not in titles and not _is_for_enemies(title):
            continue
        if isinstance(each.reading, Doubt) and len(each.reading.readings) == 1:
            (clock,) = each.reading.readings
            longest = 7 if clock.size in USUAL_SIZES else 2
            is_a_name = len(clock.name.split()) <= longest and not _A_VERB.search(clock.name)
            if clock.notation == "leading" and is_a_name:
                each.reading = clock


def _sizeless(line: Line, is_among_clocks: bool, in_fight: bool) -> Doubt | None:
    """A short line in a list of clocks may be one whose size was forgotten."""
    is_listed = line.role in ("item", "heading") and line.parent and line.parent.is_for_clocks
    is_beside = line.role == "item" or (line.role == "text" and line.number != line.block)
    is_placed = is_listed or (is_among_clocks and is_beside)
    if not is_placed or line.is_for_clocks or SAYS_PRIVATE.fullmatch(line.source):
        return None
    clock = ClockLine(0, None, *name_and_text("", line.bare, in_fight))
    name = clock.name
    is_a_field = is_a_fact_or_count(name) or is_a_fact_or_count(name.rpartition(" ")[0])
    is_short = 0 < len(name.split()) <= (10 if is_listed else 5)
    is_a_name = is_short and not is_a_field and not _NOTHING_YET.fullmatch(name)
    return of_no_size(clock) if is_a_name else None


def _take_in_section(found: Found) -> None:
    """Under "Hazards" a clock is a hazard. Under "Boss fight" it need not be the boss."""
    title = found.line.title
    words = title.words.strip(": ") if title and title.rank > 1 else ""
    is_a_kind = len(words.split()) <= 2 and not words.lower().endswith(" fight")
    more = Named("", kind_called(words) if is_a_kind else None, "", found.line.is_private)
    found.amend(lambda clock: clock.adding(more))


def find_clocks(lines: Sequence[Line], in_fight: bool) -> tuple[list[Found], list[Line]]:
    """The lines that are clocks or may be, and the rest. A line that adds to a clock is in it."""
    finder = _Finder(lines, in_fight)
    found = finder.found
    if in_fight:
        _settle_counts(found)
    lists = {(each.line.block, each.line.parent, each.line.rank) for each in found if each.clock}
    holders = {above for each in found for above in each.line.above}
    others = []
    for line in finder.others:
        is_among_clocks = (line.block, line.parent, line.rank) in lists
        if line not in holders and (doubt := _sizeless(line, is_among_clocks, in_fight)):
            found.append(Found(line, doubt))
        else:
            others.append(line)
    for each in found:
        _take_in_section(each)
    return sorted(found, key=lambda each: each.line.number), others
