"""A tally's rows: reading them from a file or a walk down the ledger, and the rules they play."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from textwrap import fill
from typing import NamedTuple

from bstprep.app.asking import Question, Stopped
from bstprep.app.printing.tonight import Night, as_it_will_start, nights_ahead
from bstprep.app.recording import Move, played
from bstprep.app.table import Table
from bstprep.app.typed import prose
from bstprep.errors import Malformed, Problem, Refused, UserError
from bstprep.model.campaign import HEAT_BOXES, Campaign
from bstprep.model.spelling import fold
from bstprep.rules import cohorts, factions, house, nights, roster, tally, threads
from bstprep.rules.corrections import Setting
from bstprep.views import ledger

# A list's bullet or number, a quotation's mark or a box to tick.
_BULLET = re.compile(r"^\s*(?:[-*+•–>]\s+|\d{1,2}[.)]\s+|\[[ xX]\]\s+)*")
_NOT_A_ROW = re.compile(r"#|//|```|[\W_]*$")
_OWN_WORDS = re.compile(r"(note|thread)s?(?: *[:=-] *|\s+)(.+)", re.IGNORECASE)
_THREADS_DONE = re.compile(r"threads?[\W\d]*(?:done|closed?)[\W\d]*", re.IGNORECASE)
_KEEP = "."


class Row(NamedTuple):
    """Who or what a row is about, and its marks. `line` is its place in a file."""

    subject: str
    name: str
    marks: list[Setting]
    line: int = 0


def row_of(subject: str, name: str, marks: Sequence[str] | None, line: int = 0) -> Row:
    """Each mark is a key, then =, += or -=, and then its value."""
    parts = (re.split(r"([-+]?=)", mark, maxsplit=1) for mark in marks or ())
    return Row(subject, name, [Setting(key, text, how) for key, how, text in parts], line)


def _fight_with(campaign: Campaign, clock: str) -> str:
    if any(each.name == clock for each in campaign.long_clocks):
        return ""
    ahead = [fight for night in nights_ahead(campaign) for fight in night.fights]
    fights = (f for f in [*ahead, *campaign.encounters[::-1]] for c in f.clocks if c.name == clock)
    return next((fight.name for fight in fights), "")


def _moves_of(table: Table, campaign: Campaign, row: Row) -> Iterator[Move]:
    own = [mark for mark in row.marks if mark.key in (*tally.HURTS, "status")]
    rest = [mark for mark in row.marks if mark not in own]
    if any(mark.key == "abilities" for mark in rest):
        table.game.expect_abilities()
    match row.subject:
        case "character":
            has_gear = any(mark.key in ("gear", "talents") for mark in rest)
            edges = table.library(campaign).edges() if has_gear else []
            yield from [Move.of(tally.tally_hurts, row.name, own)] if own else []
            yield Move.of(roster.set_character, row.name, rest, edges)
        case "crew":
            for key, text, how in rest:
                before = (campaign.crew.heat or 0) * (how == "+=")
                if key == "heat" and text.isdigit() and before + int(text) >= HEAT_BOXES:
                    hint = "Give the heat that was left over, and the new wanted level."
                    raise Refused(f"Heat starts again at {HEAT_BOXES}.", hint=hint)
            yield Move.of(house.set_crew, rest)
        case "cohort":
            yield Move.of(cohorts.set_cohort, row.name, row.marks)
        case "faction":
            yield from (Move.of(tally.tally_status, row.name, mark) for mark in own)
            yield from [Move.of(factions.set_faction, row.name, rest)] if rest else []
        case "clock":
            fight = _fight_with(campaign, row.name)
            yield from (Move.of(tally.tally_clock, row.name, fight, mark) for mark in row.marks)
        case "note":
            yield Move.of(nights.write_note, prose(row.name))
        case "thread":
            yield Move.of(threads.add_thread, prose(row.name))


def _around(campaign: Campaign, night: Night, rows: Sequence[Row]) -> tuple[list[Move], list[Move]]:
    """The score begins before the other rows, as it did on the paper, and ends after them."""
    if not (row := next((each for each in reversed(rows) if each.subject == "score"), None)):
        return [], []
    from bstprep.rules.phases import start_score
    from bstprep.rules.prep.keeping import drop_unfought_fights, start_prepared_score

    name = row.name or (night.score.name if night.score else "")
    before = [Move.of(tally.tally_start)]
    if any(each.name == name for each in campaign.prepared_scores):
        before.append(Move.of(start_prepared_score, name))
    elif not campaign.score and (campaign.downtime or campaign.between_scores):
        before.append(Move.of(start_score))
    failed = row.marks[0].value == "failed"
    return before, [Move.of(drop_unfought_fights), Move.of(tally.tally_score, failed)]


def moves_of(table: Table, campaign: Campaign, night: Night, rows: Sequence[Row]) -> list[Move]:
    before, after = _around(campaign, night, rows)
    marked = (move for row in rows for move in _moves_of(table, campaign, row))
    # Threads are closed first and together, while they still have their numbers.
    done = [int(row.name) for row in rows if row.subject == "done"]
    closing = [Move.of(threads.finish_threads, done)] if done else []
    return [*closing, *before, *marked, *after]


def _named(row: Row, cause: object) -> Problem:
    about = {"note": "Note", "thread": "Thread", "done": "Thread"}.get(row.subject, row.name)
    text = str(cause).removeprefix("Nothing was changed. ")
    return Problem(row.line, about or row.subject.title(), text)


def refusals(table: Table, campaign: Campaign, night: Night, rows: Sequence[Row]) -> list[Problem]:
    """Each row that the rules refuse, given the good ones before it."""
    problems = []
    for row in rows:
        try:
            after, _ = played(campaign, moves_of(table, campaign, night, [row]))
            campaign = campaign if row.subject == "done" else after
        except UserError as error:
            problems.append(_named(row, error))
    return problems


def contradictions(rows: Sequence[Row]) -> Iterator[Problem]:
    """Two values for one thing."""
    given: dict[tuple[str, str, str], str] = {}
    for row in rows:
        for key, text, how in row.marks:
            first = given.setdefault((row.subject, row.name, key), text)
            if how == "=" and key not in tally.HURTS and fold(first) != fold(text):
                yield _named(row, f"{key} is given as both {first} and {text}. Keep one.")


def _read(table: Table, text: str, line: int = 0) -> list[Row]:
    if _THREADS_DONE.fullmatch(text) and (numbers := re.findall("[0-9]{1,9}", text)):
        return [Row("done", number, [], line) for number in numbers]
    if own := _OWN_WORDS.fullmatch(text):
        return [Row(own[1].lower(), own[2], [], line)]
    call = table.read_row(text)
    return [row_of(**each.named, line=line) for each in call.named.get("calls", [call])]


def read_rows(table: Table, text: str) -> tuple[list[Row], dict[int, UserError]]:
    """The rows that could be read, and why each of the others could not, by its line."""
    rows = list[Row]()
    unread = {}
    for line, written in enumerate(text.splitlines(), 1):
        written = _BULLET.sub("", written).replace("**", "").strip()
        # A name with nothing after it is a row that was left as it was.
        if _NOT_A_ROW.match(written) or written.find(":") == len(written) - 1:
            continue
        try:
            rows += _read(table, written, line)
        except UserError as error:
            unread[line] = error
    return rows, unread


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


def _names_a_cell(row: ledger.Row, words: Sequence[str]) -> bool:
    """In "5 heat" the number is the heat's, and in "5 heat 2" it is not."""
    keys = [cell.key.split()[0] for cell in filter(_is_a_number, row.cells) if cell.key]
    has_its_own = any(word.strip("+-,").isdigit() for word in words[1:3][: 1 + ("xp" in words)])
    return bool(words) and fold(words[0]).rstrip(",") in keys and not has_its_own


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
        text = (
            typed
            if is_another
            else _in_words(row, typed)
            if row.cells
            else typed and f"Note: {typed}"
        )
        try:
            read = _read(table, text) if text else []
            for problem in refusals(table, campaign, night, [*rows, *read]) if read else ():
                raise Malformed(f"{problem.key}: {problem.message}")
        except UserError as error:
            table.console.announce(str(error))
            continue
        rows += read
        kept += [text] if text else []
        waiting = waiting if is_another or (text and not row.cells) else waiting[1:]
    return rows


def _is_its_own(row: ledger.Row, typed: str) -> bool:
    """As in "stress: 5", whose colon follows one of the row's own words."""
    return fold(typed.partition(":")[0]) in (cell.key for cell in row.cells)
