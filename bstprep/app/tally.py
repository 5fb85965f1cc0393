"""A tally's rows: reading them, and the rules that they play."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bstprep.app.printing.tonight import Night, nights_ahead
from bstprep.app.recording import Move, played
from bstprep.app.table import Table
from bstprep.app.typed import prose
from bstprep.errors import Problem, Refused, UserError
from bstprep.model.campaign import HEAT_BOXES, Campaign
from bstprep.model.spelling import fold
from bstprep.rules import cohorts, factions, house, nights, roster, tally, threads
from bstprep.rules.corrections import Setting

# A list's bullet or number, a quotation's mark or a box to tick.
_BULLET = re.compile(r"^\s*(?:[-*+•–>]\s+|\d{1,2}[.)]\s+|\[[ xX]\]\s+)*")
_NOT_A_ROW = re.compile(r"#|//|```|[\W_]*$")
_AS_IT_WAS = re.compile(r"[^:]*:\s*(?:[-–=]|same|unchanged|no changes?)?", re.IGNORECASE)
_OWN_WORDS = re.compile(r"(note|thread)s?(?: *[:=-] *|\s+)(.+)", re.IGNORECASE)
_THREADS_DONE = re.compile(r"threads?[\W\d]*(?:done|closed?)[\W\d]*", re.IGNORECASE)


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


def read_row(table: Table, text: str, line: int = 0) -> list[Row]:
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
        if _NOT_A_ROW.match(written) or _AS_IT_WAS.fullmatch(written):
            continue
        try:
            rows += read_row(table, written, line)
        except UserError as error:
            unread[line] = error
    return rows, unread
