"""Asking about the lines that might be clocks, or else naming them, so none is lost in silence."""

from collections.abc import Callable, Iterator, Sequence

from bstprep.errors import Problem
from bstprep.model.wording import counted, listed
from bstprep.notes.clock_line import ClockLine, Doubt, Reading, checked
from bstprep.notes.finding import Found
from bstprep.notes.line import Line
from bstprep.notes.markup import COMMENT
from bstprep.notes.sizes import sizes_in

# Given a line and the doubt about it: the reading that the GM picks, None if it is no clock, or
# the doubt again if they do not say.
Settle = Callable[[Line, Doubt], Reading | None]

_MOST_NAMED = 20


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
        if isinstance(answer, ClockLine) and isinstance(answer := checked(answer), ClockLine):
            clocks.append((line, answer))
        elif answer.is_surely_a_clock:
            problems.append(Problem(line.number, "", answer.about(line.in_quotes)))
        else:
            passed.append((str(line.number), answer.about(line.in_quotes)))
    remarks = [f"Passed over line {number}: {said}" for number, said in passed[:_MOST_NAMED]]
    if more := [number for number, _ in passed[_MOST_NAMED:]]:
        remarks.append(f"Passed over more of the same, at line {listed(more)}.")
    return clocks, remarks, problems


def comment_remarks(text: str, counting: bool = False) -> Iterator[str]:
    """Comments are private, so these give their places and none of their words."""
    comments = list(COMMENT.finditer(text))
    if comments and counting:
        yield f"Left out {counted(len(comments), 'private comment')}."
    for comment in comments[:200] + comments[200:][-1:]:
        at = "The comment at line " + str(text.count("\n", 0, comment.start()) + 1)
        if any(size.notation in ("marked", "bracketed") for size in sizes_in(comment[0][:1000])):
            yield f"{at} seems to hold a clock. To use it unseen, move it out and add (hidden)."
        if comment["unclosed"]:
            yield f"{at} is never closed, so it runs to the end."
