"""A clock that is spread over labelled lines, be they a row's cells, YAML keys or sub-bullets."""

import re
from collections.abc import Sequence

from bstprep.model.wording import quoted
from bstprep.notes.clock_line import ClockLine, Doubt, Reading, checked, impossible, read_clocks
from bstprep.notes.line import NO, YES, Line
from bstprep.notes.markup import FOR_THE_GM, as_aside, bare
from bstprep.notes.naming import Named, kind_called, tags_in
from bstprep.notes.sizes import may_hold_a_size, only_a_size
from bstprep.notes.vocabulary import any_case

_A_GOAL = any_case(r"(?:goal|project|agenda|plan|scheme|progress|segment)s?")


def _is_the_size(line: Line) -> bool:
    """A bare number is a size only under a title that says so, and so a table of ages has none."""
    is_titled = line.part == "size" or (line.part == "name" and "clock" in line.key)
    is_titled = is_titled and (line.is_a_cell or line.key not in ("total", "length"))
    may_be = is_titled or line.is_a_cell or line.part == "filled"
    size = (may_be or (line.part and line.role == "field")) and only_a_size(line.value)
    return bool(size and (is_titled or size.notation == "marked"))


def _likelihood(line: Line) -> tuple[bool, ...]:
    """Where to look first for the clock. In a table of factions, "Name" is not the clock's."""
    is_text = line.part in ("", "text")
    return not _is_the_size(line), line.part != "name", line.key in ("name", "who"), not is_text


def records_under(holder: Line) -> list[list[Line]]:
    """Its children, with those together that give one clock's name, size and fill.

    A label that comes again starts another clock, and so does a number, as in "Size 2".
    """
    records = list[dict[str, Line]]()
    unfinished = dict[tuple[int, str], dict[str, Line]]()
    # Front matter may give a gang's size, beside its goal.
    pages_size = None if any(each.key == "clock" for each in holder.children) else "size"
    for line in holder.children:
        part = "size" if _is_the_size(line) else line.part
        number = re.sub(r"\D", "", line.key) if part else ""
        is_the_pages = line.is_front_matter and line.key in ("name", "title", pages_size)
        if is_the_pages or not (line.is_a_cell or number or part in ("name", "size", "filled")):
            unfinished = unfinished if part or line.role == "field" else {}
            records.append({part: line})
            continue
        label = line.key if line.is_a_cell else part
        at = (line.block, number or "1")
        # In running text a name comes before its size, and not after.
        is_next = part == "name" and line.role != "field"
        if is_next or at not in unfinished or label in unfinished[at]:
            records.append({})
            unfinished[at] = records[-1]
        unfinished[at][label] = line
    return [list(record.values()) for record in records]


def name_among(record: Sequence[Line], size: Line) -> Line | None:
    names = (each for each in record if each.part in ("name", "text", "") and each.value)
    return min((each for each in names if each is not size), key=_likelihood, default=None)


def _in_cell(cell: Line, row: Sequence[Line], in_fight: bool) -> list[Reading]:
    is_for_clocks = "clock" in cell.key
    readings = read_clocks(cell.value, in_fight, is_for_clocks)
    plain = [r for r in readings if getattr(r, "notation", "") in ("marked", "bracketed")]
    if plain or (readings and is_for_clocks):
        return readings if is_for_clocks else plain
    # A faction need have no clock, so only a row that names one can lack a size.
    is_a_factions = cell.key == "name" and cell.parent.cells.keys() & {"faction", "tier", "status"}
    needs_one = any(each.part == "size" or "clock" in each.key for each in row)
    if cell.part == "name" and cell.value and needs_one and not is_a_factions:
        return [Doubt.of_no_size(ClockLine(0, None, cell.value))]
    return []


def _in_line(line: Line, record: Sequence[Line], in_fight: bool) -> list[Reading]:
    has_sizes = any(each.part == "size" for each in record)
    is_the_size = _is_the_size(line) or (line.key == "ticks" and not has_sizes)
    is_a_field = line.role == "field" or line.key.startswith("clock")
    if is_a_field and is_the_size and (size := only_a_size(line.value)):
        return [checked(ClockLine(size.size, size.filled, ""))]
    if line.is_a_cell:
        return _in_cell(line, record, in_fight) if line.part in ("name", "text", "") else []
    if line.role == "code" or line.cells or not may_hold_a_size(line.source):
        return []
    is_expected = bool(line.section and line.section.is_for_clocks)
    readings = read_clocks(line.words, in_fight, is_expected)
    is_named = any(clock.name for each in readings for clock in each.readings)
    is_crossed_out = not is_named and bare(line.source).lstrip("_").startswith("~~")
    return [Doubt("is crossed out")] if is_crossed_out else readings


def read_record(record: Sequence[Line], in_fight: bool) -> tuple[Line, list[Reading]]:
    """The line that gives its clock, and how that reads. The clock's name may be on another."""
    first = record[0]
    # Most YAML keys are a page's own business, and only a faction has goals there.
    if first.role == "field" and not (first.is_a_cell or first.is_among_clocks):
        keys = [each.key for each in (first.parent, *record)]
        if not any(k.startswith("clock") or (_A_GOAL.fullmatch(k) and not in_fight) for k in keys):
            return first, []
    read = ((line, _in_line(line, record, in_fight)) for line in sorted(record, key=_likelihood))
    return next((each for each in read if each[1]), (first, []))


def _as_words(line: Line) -> str:
    """As the clock's own line would say it."""
    part = line.part
    value = line.value
    if part == "shift" and re.fullmatch(r"[-+−–]?\d", value):
        return f"{'+' * value.isdigit()}{value} {line.key}" * (value != "0")
    if part == "kind" and (line.is_a_cell or kind_called(value)):
        return f"({value})"
    if part == "full" and value:
        return f"When it fills: {value}"
    if part == "labelled" or not (line.is_a_cell or part in ("text", "shift")):
        return line.bare if value or line.role != "field" else ""
    if part in ("faction", "shown", "size") or line.key == "name":
        return "(hidden)" * tags_in(f"({value})").hidden
    if value.lower() in ("true", "yes", "false", "no"):
        return line.key if YES.fullmatch(value) else ""
    return bare(value)


def with_more(clock: ClockLine, line: Line, is_private: bool) -> Reading:
    """With a cell beside it or a line beneath it, which may give its kind, its fill or its text."""
    part = line.part
    value = line.value
    if part == "filled" and re.fullmatch("[0-9]{1,3}", value):
        return checked(clock._replace(filled=int(value)))
    if (size := only_a_size(value)) and size.size == clock.size:
        return checked(clock._replace(filled=clock.filled if size.filled is None else size.filled))
    if part in ("hidden", "shown") and (YES.fullmatch(value) or NO.fullmatch(value)):
        return clock._replace(hidden=bool(YES.fullmatch(value)) == (part == "hidden"))
    is_odd = re.fullmatch(r"(?![-+−–]?\d$)(?=.*\d)[^ ]{1,8}", value)
    if line.is_a_cell and part in ("shift", "filled") and is_odd:
        return impossible(f"{line.key} {quoted(value)} is not understood. Write a plain number.")
    words = _as_words(line)
    tags = tags_in(words)
    if tags.text and (is_private or re.match(FOR_THE_GM, line.bare, re.IGNORECASE)):
        tags = Named(text=as_aside(words), hidden=tags.hidden and line.is_a_cell)
    # In a paragraph, "their leader" is only colour.
    elif tags.text and not line.is_a_cell:
        tags = Named(text=words)
    return clock.adding(tags)
