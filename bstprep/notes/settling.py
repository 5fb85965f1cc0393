"""Asking about the lines that might be clocks, or else naming them, so none is lost in silence."""

import re
from collections.abc import Callable, Iterator, Sequence

from bstprep.errors import Problem
from bstprep.model.wording import counted, listed
from bstprep.notes.clock_line import ClockLine, Doubt, Unreadable, checked
from bstprep.notes.finding import Found
from bstprep.notes.line import Line
from bstprep.notes.markup import COMMENT
from bstprep.notes.sizes import sizes_in

# Given a line and the doubt about it: the reading that the GM picks, None if it is no clock, or
# the doubt again if they do not say.
Settle = Callable[[Line, Doubt], ClockLine | Doubt | None]

_MOST_NAMED = 20


def _in_words(line: Line, doubt: Doubt) -> str:
    said = f"{line.in_quotes} {doubt.why}."
    if doubt.is_surely_a_clock:
        return f"{said} Write {listed((each.as_written for each in doubt.readings), 'or')}."
    if doubt.readings and len(doubt.readings[0].name) < 40:
        return f"{said} If it is a clock, write it as in: {doubt.readings[0].as_written}"
    return said


def settled(
    found: Sequence[Found], settle: Settle | None
) -> tuple[list[tuple[Line, ClockLine]], list[str], list[Problem]]:
    """The clocks, a remark for each line passed over, and the clocks that cannot be read."""
    clocks = []
    passed = []
    problems = []
    for each in found:
        line = each.line
        answer = each.reading
        if settle and isinstance(answer, Doubt) and answer.readings:
            answer = settle(line, answer) or Doubt("is skipped, as you asked")
        if isinstance(answer, ClockLine):
            try:
                clocks.append((line, checked(answer)))
            except Unreadable as error:
                problems.append(Problem(line.number, "", str(error)))
        elif isinstance(answer, Unreadable):
            problems.append(Problem(line.number, "", str(answer)))
        elif answer.is_surely_a_clock:
            problems.append(Problem(line.number, "", _in_words(line, answer)))
        else:
            passed.append((str(line.number), _in_words(line, answer)))
    remarks = [f"Passed over line {number}: {said}" for number, said in passed[:_MOST_NAMED]]
    if more := [number for number, _ in passed[_MOST_NAMED:]]:
        remarks.append(f"Passed over more of the same, at line {listed(more)}.")
    return clocks, remarks, problems


def comment_remarks(text: str, counting: bool = False) -> Iterator[str]:
    """Comments are private, so these give their places and none of their words."""

    def line_of(comment: re.Match[str]) -> str:
        return str(text.count("\n", 0, comment.start()) + 1)

    comments = list(COMMENT.finditer(text))
    if comments and counting:
        yield f"Left out {counted(len(comments), 'private comment')}."
    if with_clocks := [
        line_of(comment)
        for comment in comments[:200]
        if any(size.notation in ("marked", "bracketed") for size in sizes_in(comment[0][:1000]))
    ]:
        yield (
            f"The comment at line {listed(with_clocks)} seems to hold a clock. "
            "To use it unseen, move it out of the comment and add (hidden)."
        )
    if comments and comments[-1]["unclosed"]:
        yield f"The comment at line {line_of(comments[-1])} is never closed, so it runs to the end."
