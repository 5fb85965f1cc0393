"""Asking for a tally at a terminal, one row of the night's ledger at a time."""

import re
from collections.abc import Sequence
from itertools import takewhile
from textwrap import fill

from bstprep.app.asking import Question, Stopped
from bstprep.app.printing.tonight import Night, as_it_will_start
from bstprep.app.table import Table
from bstprep.app.tally import Row, read_row, refusals
from bstprep.errors import Malformed, Refused, UserError
from bstprep.model.campaign import Campaign
from bstprep.model.spelling import fold
from bstprep.views import ledger

_KEEP = "."


def _is_a_number(cell: ledger.Cell) -> bool:
    return type(cell.start) is int


def _prompt(row: ledger.Row) -> str:
    numbers = [f"{cell.key or 'ticks'} {cell.start}" for cell in filter(_is_a_number, row.cells)]
    boxes = [cell.key for cell in row.cells if cell.start is True]
    lists = [each for cell in row.cells if isinstance(cell.start, tuple) for each in cell.start]
    choices = " or ".join(cell.key for cell in row.cells)
    shown = f"{row.name} ({', '.join([*numbers, *boxes, *lists]) or choices})"
    return (
        f"{fill(shown, subsequent_indent='  ')}\n{row.name}"
        if row.subject == "character"
        else shown
    )


def _names_a_cell(row: ledger.Row, words: Sequence[str]) -> bool:
    """In "5 heat" the number is the heat's, and in "5 heat 2" it is not."""
    keys = [cell.key.split()[0] for cell in filter(_is_a_number, row.cells) if cell.key]
    has_its_own = any(word.strip("+-,").isdigit() for word in words[1:3][: 1 + ("xp" in words)])
    return bool(words) and fold(words[0]).rstrip(",") in keys and not has_its_own


def _in_words(row: ledger.Row, typed: str) -> str:
    """Numbers with no word before them fill the row's own, from the left."""
    words = typed.split()
    bare = list(takewhile(re.compile(r"(?:[-+]?[0-9]+|\.),?").fullmatch, words))
    cells = list(filter(_is_a_number, row.cells))
    if len(bare) > len(cells) or (_names_a_cell(row, words[len(bare) :]) and len(bare) == 1):
        bare = []
    numbers = (each.rstrip(",") for each in bare)
    marks = [f"{c.key} {n}," for c, n in zip(cells, numbers, strict=False) if n != _KEEP]
    marks += words[len(bare) :]
    name = row.name if '"' in row.name else f'"{row.name}"'
    is_ours = row.subject in ("crew", "score")
    return f"{row.name if is_ours else name} {' '.join(marks)}" if marks else ""


def _is_its_own(row: ledger.Row, typed: str) -> bool:
    """As in "stress: 5", whose colon follows one of the row's own words."""
    return fold(typed.partition(":")[0]) in (cell.key for cell in row.cells)


def _as_a_row(row: ledger.Row, typed: str) -> str:
    """The ledger's last row has no cells, and takes notes."""
    if row.cells:
        return _in_words(row, typed)
    return f"Note: {typed}" if typed else ""


def walk(table: Table, campaign: Campaign, night: Night) -> list[Row]:
    """Ask for each row of the sheet in turn, and then for notes."""
    sheet = ledger.ledger(as_it_will_start(campaign, night), *night)
    waiting = [*sheet, ledger.Row("score", "Note", [])]
    rows = list[Row]()
    kept = list[str]()
    table.console.announce(
        "Give each row's new values, as in: stress 5, harm 2 Stabbed, armor. Bare numbers go in "
        "order, and Enter keeps a row. For any other row, begin with its name and a colon."
    )
    while waiting:
        row = waiting[0]
        try:
            typed = table.ask(
                Question(_prompt(row) if row.cells else "A note, or Enter", str.strip)
            )
        except Stopped:
            hint = "\n".join(["These were your rows:", *kept]) if kept else ""
            raise Refused("Stopped. Nothing was changed.", hint=hint) from None
        is_another = bool(re.match(r"[^:,0-9]+: *[^ ]", typed)) and not _is_its_own(row, typed)
        text = typed if is_another else _as_a_row(row, typed)
        try:
            read = read_row(table, text) if text else []
            for problem in refusals(table, campaign, night, [*rows, *read]) if read else ():
                raise Malformed(f"{problem.key}: {problem.message}")
        except UserError as error:
            table.console.announce(str(error))
            continue
        rows += read
        kept += [text] if text else []
        waiting = waiting if is_another or (text and not row.cells) else waiting[1:]
    return rows
