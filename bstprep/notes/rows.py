"""Reading the clocks in a table's row by the titles of its columns."""

import re
from collections.abc import Mapping

from bstprep.model.wording import quoted
from bstprep.notes.clock_line import (
    ClockLine,
    Doubt,
    Unreadable,
    of_no_size,
    read_clocks,
    read_plain,
)
from bstprep.notes.markup import plain
from bstprep.notes.naming import kind_called, means_hidden, sentences, tags_in
from bstprep.notes.not_clocks import A_TOTAL
from bstprep.notes.sizes import sizes_in
from bstprep.notes.vocabulary import any_case, meaning

_WHEN_FULL = any_case(r"(?:when|once|if|on)[ _](?:it |it is )?(?:fills?|full|filled|completed?)")
_NUMBERS = ("size", "filled")
_NUMBERED = re.compile(r"(?P<word>\D+?) ?#?(?P<n>\d)(?P<more>\D*)")
_ODD = Doubt("has a size that was not understood")
_YES = any_case(r"yes|y|true|x|1|[✓✔✅☑]")
_NO = any_case(r"no|n|false|0|[❌✗✘]")


def _column(title: str) -> str:
    if re.match(r"tier\b", title):
        return "faction"
    return "full" if _WHEN_FULL.fullmatch(title) else meaning("columns", title) or "text"


def _is_a_size(cell: str) -> bool:
    sizes = sizes_in(cell)
    rest = cell[: sizes[0].start] + cell[sizes[-1].end :] if sizes else cell
    return bool(sizes) and not any(map(str.isalpha, rest))


def _segments(cells: dict[str, str], has_size_column: bool) -> str:
    """Takes the size and fill out of the cells, and gives them as they would stand in brackets."""
    numbers = {title: _column(title) for title, cell in cells.items() if _is_a_size(cell)}
    marked = [title for title in numbers if sizes_in(cells[title])[0].notation == "marked"]
    sizes = [title for title, key in numbers.items() if key == "size" or title == "clock"]
    fills = [title for title, key in numbers.items() if key == "filled" and title not in marked]
    if not sizes and not marked and fills == ["ticks"] and not has_size_column:
        sizes = [fills.pop()]
    said = [cells.pop(title).strip("()[]") for title in dict.fromkeys(sizes[:1] + marked[:1])]
    said += [f"{cells.pop(title)} filled" for title in fills[:1] if said]
    return ", ".join(said)


def _with_cells(clock: ClockLine, cells: Mapping[str, str]) -> ClockLine:
    texts = [clock.text]
    for title, cell in cells.items():
        key = _column(title)
        if key in ("hidden", "shown") and (_YES.fullmatch(cell) or _NO.fullmatch(cell)):
            clock = clock._replace(hidden=bool(_YES.fullmatch(cell)) == (key == "hidden"))
        elif means_hidden(cell) or (key == "shown" and cell.lower() in ("gm", "dm")):
            clock = clock._replace(hidden=True)
        elif kind_called(cell) and " " not in cell:
            clock = clock._replace(kind=kind_called(cell))
        elif key == "full":
            texts.append(f"When it fills: {cell}")
        elif key == "shift" and re.fullmatch(r"[-+−–]?\d", cell):
            texts += [f"{'+' * cell.isdigit()}{cell} {title}"] * (cell != "0")
        elif key in ("shift", "filled") and re.fullmatch(r"(?=.*\d)[^ ]{1,8}", cell):
            raise Unreadable(f"{title} {quoted(cell)} is not understood. Write a plain number.")
        elif key == "text" and cell.lower() in ("true", "yes", "false", "no"):
            texts += [title] if _YES.fullmatch(cell) else []
        elif key == "labelled":
            texts.append(f"{title.replace('_', ' ').capitalize()}: {cell}")
        elif key not in ("faction", "shown") and title != "name":
            _, kind, rest, hidden = tags_in(f"({cell})" if key == "kind" else cell)
            clock = clock._replace(kind=clock.kind or kind, hidden=hidden or clock.hidden)
            texts.append(rest)
    return clock._replace(text=sentences(*texts))


def read_row(typed: Mapping[str, str], in_fight: bool) -> list[ClockLine | Doubt]:
    """Columns with a number, such as "Clock 2" and "Size 2", hold one more clock."""
    parts = dict[str, dict[str, str]]()
    for title, cell in typed.items():
        numbered = _NUMBERED.fullmatch(title)
        if numbered and _column(word := numbered["word"] + numbered["more"]) != "text":
            parts.setdefault(numbered["n"], {})[word] = cell
        else:
            parts.setdefault("1", {})[title] = cell
    return [reading for part in parts.values() for reading in _read_part(part, in_fight)]


def _read_part(typed: Mapping[str, str], in_fight: bool) -> list[ClockLine | Doubt]:
    """A number is a size only under a title that says so, and so a table of rumours has none."""
    # A spreadsheet may write 2 as 2.0.
    cells = {title: re.sub(r"^(.?\d+)\.0+$", r"\1", plain(cell)) for title, cell in typed.items()}
    cells = {title: cell for title, cell in cells.items() if cell.strip("-–— ")}
    has_size_column = any(_column(title) == "size" for title in typed)
    segments = _segments(cells, has_size_column)
    names = [title for title in cells if _column(title) == "name"]
    # In a table of factions, "Name" is the faction's and "Clock" is the clock's.
    names.sort(key=lambda title: title in ("name", "who"))
    names += [title for title in cells if _column(title) == "text"]
    if segments:
        if next(iter(typed)) in ("roll", "result", "dice", "die", "outcome"):
            return [Doubt("is a result of the dice, not a clock")]
        name = cells.pop(names[0]) if names else ""
        if any(map(A_TOTAL.fullmatch, [name, *cells.values()])):
            return [Doubt("is a total, not a clock")]
        reading = read_plain(f"{name} ({segments})", in_fight, typed=True)
        return [_with_cells(reading, cells) if isinstance(reading, ClockLine) else reading or _ODD]
    for title in names:
        is_for_clocks = "clock" in title
        readings = [
            reading
            for reading in read_clocks(cells[title], in_fight, is_for_clocks)
            if is_for_clocks or getattr(reading, "notation", "") in ("marked", "bracketed")
        ]
        if len(readings) == 1 and isinstance(readings[0], ClockLine):
            del cells[title]
            return [_with_cells(readings[0], cells)]
        if readings:
            return readings
    # A faction need have no clock, so only a row that names one can lack a size.
    if typed.keys() & {"faction", "tier", "status"}:
        names = [title for title in names if _column(title) == "name" and title != "name"]
    if (has_size_column or "clock" in typed) and names:
        name = cells.pop(names[0])
        rest = {title: cell for title, cell in cells.items() if _column(title) not in _NUMBERS}
        return [of_no_size(_with_cells(ClockLine(0, None, name), rest))]
    return []
