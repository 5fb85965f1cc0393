"""Finding the clocks among a page's lines, with whatever is written beside or beneath each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from bstprep.notes.clock_line import ClockLine, Doubt, Reading, impossible, read_plain
from bstprep.notes.line import INDENTED_RANK, SAYS_CLOCKS, SAYS_PRIVATE, TEXT_RANK, Line
from bstprep.notes.markup import bare
from bstprep.notes.naming import Named, kind_called, name_and_text
from bstprep.notes.records import name_among, read_record, records_under, with_more
from bstprep.notes.vocabulary import A_PROPERTY, A_TOTAL, any_case

# A rule on a line of its own goes on from the clock above, even with no indent.
_GOES_ON = any_case(
    r"[-+−–][1-9](?:d\b| (?:to )?(?:pos|eff))|(?:when|once) (?:it|this|full|filled)\b"
)
_PARTS_THAT_GO_ON = ("filled", "kind", "hidden", "shown", "shift", "labelled", "full")
# As in a table of the ticks that each roll deals.
_A_RESULT = any_case(r"(?:on )?(?:an? )?(?:@result|[1-6](?: ?[-–/,+] ?[1-6]?)?)")
_NO_NAME = impossible("this clock has no name. Write one, as in: 6 Lamp oil")


@dataclass(eq=False)
class Found:
    """A line that is a clock, or may be. `title` has its name, and may be the same line."""

    line: Line
    reading: Reading
    title: Line | None = None

    @property
    def clock(self) -> ClockLine | None:
        """None unless it is certain."""
        return self.reading if isinstance(self.reading, ClockLine) else None

    def amend(self, change: Callable[[ClockLine], Reading]) -> None:
        """Change the clock, or every clock that it might be."""
        changed = [change(each) for each in self.reading.readings]
        if isinstance(self.reading, ClockLine):
            self.reading = changed[0]
        else:
            possible = tuple(each for each in changed if isinstance(each, ClockLine))
            self.reading = self.reading._replace(readings=possible)


def _is_more(line: Line, reading: Reading, above: Found | None) -> bool:
    """Whether a number beneath a clock only gives its fill, repeats its size, or is in its text."""
    if not (above and above.clock):
        return False
    if line.part == "filled" and line.value.isdigit():
        return True
    if isinstance(reading, Doubt):
        return reading.may_be_text and line.rank > above.line.rank + 1
    return not reading.name and reading.size == above.clock.size


def _in_its_place(line: Line, readings: list[Reading]) -> list[Reading]:
    """What stands round a line may show that it is no clock after all."""
    clocks = [each for each in readings if isinstance(each, ClockLine)]
    is_a_roll = next(iter(line.cells), "") in ("roll", "result", "dice", "die", "outcome")
    if (readings and is_a_roll) or any(_A_RESULT.fullmatch(each.name) for each in clocks):
        return [Doubt("is a result of the dice, not a clock")]
    if readings and any(map(A_TOTAL.fullmatch, line.cells.values())):
        return [Doubt("is a total, not a clock")]
    if (section := line.section) and not section.is_for_clocks and readings:
        # Loot that is written as a list ends where the list does.
        start = next((each for each in section.children if each.role == "item"), line)
        if line.role == "item" or start.number >= line.number:
            why = f"stands under {section.in_quotes}, so it is not taken for a clock"
            return [Doubt(why, tuple(c for c in clocks if c.notation == "marked" or c.kind))]
    if line.role == "heading" and re.match(r"\d+[.)]", line.words):
        return [each for each in clocks if each.notation != "leading"]
    return readings


class _Finder:
    """Goes down the page once. `others` are the lines that belong to no clock."""

    def __init__(self, page: Line, in_fight: bool) -> None:
        self.found = list[Found]()
        self.others = dict[Line, None]()
        self._in_fight = in_fight
        self._clock_at = dict[Line, Found]()
        self._sizeless = dict[Line, Found]()
        self._last = page
        self._visit(page)

    def _visit(self, holder: Line) -> None:
        for record in records_under(holder):
            own = self._take(record)
            for line in record:
                # Only a row's cells tell whether it is a clock, so they are read first.
                if line.cells:
                    self._visit(line)
                if line not in self._clock_at and any(map(str.isalnum, line.source)):
                    self._place(line, own or self._clock_above(line))
                self._last = line
                if line.children and not line.cells:
                    self._visit(line)

    def _place(self, line: Line, found: Found | None) -> None:
        if found:
            is_private = line.is_private and not (found.line.is_private or line.is_a_cell)
            found.amend(partial(with_more, line=line, is_private=is_private))
        elif not line.is_a_cell:
            self.others[line] = None

    def _clock_above(self, line: Line) -> Found | None:
        """The clock that this line says more about."""
        if not self.found or line.role in ("heading", "code") or line.is_a_cell:
            return None
        last = self.found[-1].line
        parent = line.parent
        is_its_field = line.part in _PARTS_THAT_GO_ON and line.value
        goes_on = is_its_field or _GOES_ON.match(bare(line.source[:40]))
        is_near = parent.role == "text" or parent in (last, *last.above)
        if goes_on and is_near and last.block == line.block and line.role != "field":
            return self.found[-1]
        # A list after a gap is part of the line above only if it is indented by four spaces.
        is_a_list = (line.role, parent.role, parent.rank) == ("item", "text", TEXT_RANK)
        is_apart = last.parent is parent or parent.block != line.block
        for each in () if is_a_list and is_apart and line.rank < INDENTED_RANK else line.above:
            if (found := self._clock_at.get(each)) or each.role == "heading" or each.is_for_clocks:
                return found if found and found.reading.readings else None
        return None

    def _name_line(self, line: Line) -> Line:
        """For a size on a line of its own: the line before it, or else the title above it."""
        last = self._last
        is_free = last in self.others or last in self._sizeless
        is_a_field = last.key and last.value and (line.key or " " not in last.key)
        if is_free and last.number == line.number - 1 and (last.part == "name" or not is_a_field):
            return last
        return next((each for each in line.whole.above if each.words), line.above[-1])

    def _named(self, size: ClockLine, title: Line) -> list[Reading]:
        words = title.value if title.part == "name" or title.is_a_cell else title.bare
        clock = read_plain(f"{words} ({size.size}-clock)", self._in_fight, typed=True) or _NO_NAME
        # A line such as "Old Nan (boss)" was in doubt only for want of this size.
        if earlier := self._sizeless.pop(title, None):
            self.found.remove(earlier)
            clock = earlier.reading.readings[0]._replace(size=size.size)
        if isinstance(clock, Doubt):
            return [clock]
        if SAYS_CLOCKS.fullmatch(clock.name) or not 0 < len(clock.name.split()) <= 14:
            return [size._replace(name=size.kind.title()) if size.kind else _NO_NAME]
        filled = clock.filled if size.filled is None else size.filled
        clock = clock._replace(filled=filled, notation=size.notation).adding(Named(*size[2:6]))
        return [] if A_PROPERTY.fullmatch(clock.name) and not title.is_a_cell else [clock]

    def _take(self, record: Sequence[Line]) -> Found | None:
        line, readings = read_record(record, self._in_fight)
        above = self._clock_above(line) if readings and record[0].part != "name" else None
        if not readings or _is_more(line, readings[0], above):
            return None
        title = line
        if isinstance(readings[0], ClockLine) and not readings[0].name:
            title = name_among(record, line) or self._name_line(line)
            readings = self._named(readings[0], title)
        if not (readings := _in_its_place(line.whole, readings)):
            return None
        self.found += [Found(line.whole, reading, title.whole) for reading in readings]
        found = self.found[-1]
        if isinstance(found.reading, Doubt) and found.reading.lacks_a_size:
            self._sizeless[line] = found
        title = title if found.reading.readings else line
        for each in (line, line.whole, title):
            self._clock_at[each] = found
            self.others.pop(each, None)
        for each in [*takewhile(lambda each: title in each.above, reversed(self.others))][::-1]:
            self._place(each, found)
            del self.others[each]
        return found


def _sizeless(line: Line, is_among_clocks: bool, in_fight: bool) -> Doubt | None:
    """A short line in a list of clocks may be one whose size was forgotten."""
    is_listed = line.role in ("item", "heading") and line.parent.is_for_clocks
    is_beside = line.role == "item" or (line.role == "text" and line.number != line.block)
    is_placed = is_listed or (is_among_clocks and is_beside)
    if not is_placed or line.is_for_clocks or SAYS_PRIVATE.fullmatch(line.source):
        return None
    clock = ClockLine(0, None, *name_and_text("", line.bare, in_fight))
    is_a_field = any(map(A_PROPERTY.fullmatch, [clock.name, clock.name.rpartition(" ")[0]]))
    is_short = 0 < len(clock.name.split()) <= (10 if is_listed else 5)
    is_nothing = clock.name.lower() in ("none", "tbd", "tbc", "n/a")
    return Doubt.of_no_size(clock) if is_short and not (is_a_field or is_nothing) else None


def find_clocks(page: Line, in_fight: bool) -> tuple[list[Found], list[Line]]:
    """The lines that are clocks or may be, and the rest. A line that adds to a clock is in it."""
    finder = _Finder(page, in_fight)
    found = finder.found
    lists = {(each.line.block, each.line.parent, each.line.rank) for each in found if each.clock}
    holders = {above for each in found for above in each.line.above}
    for line in [line for line in finder.others if line not in holders]:
        if doubt := _sizeless(line, (line.block, line.parent, line.rank) in lists, in_fight):
            found.append(Found(line, doubt))
            del finder.others[line]
    for each in found:
        # Under "Hazards" a clock is a hazard. Under "Boss fight" it need not be the boss.
        title = each.line.title
        words = title.words.strip(": ") if title and title.rank > 1 else ""
        is_a_kind = len(words.split()) <= 2 and not words.lower().endswith(" fight")
        more = Named(kind=kind_called(words) if is_a_kind else None, hidden=each.line.is_private)
        each.amend(partial(ClockLine.adding, more=more))
    return sorted(found, key=lambda each: each.line.number), list(finder.others)
