"""Commands that are made of others: one of several readings, or several as one step."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bstprep.app.asking import Question, TryAgain
from bstprep.app.dry_run import Unforeseeable, moves_of, rehearse, words_of
from bstprep.app.reply import Reply
from bstprep.app.table import Call, Table
from bstprep.errors import Malformed, UserError
from bstprep.model.wording import quoted
from bstprep.views.terminal import Para

_MOST_OPTIONS = 6


class Option(NamedTuple):
    """One reading of a line. `line` is a way to say it that has no other."""

    line: str
    call: Call


def _described(table: Table, option: Option) -> str:
    try:
        return words_of(rehearse(table, option.call), most=1)
    except (Unforeseeable, UserError):
        return option.call.said or option.line


def _numbered(options: Sequence[Option], typed: str) -> Option:
    if typed not in [str(number) for number in range(1, len(options) + 1)]:
        raise TryAgain(f"Type a number from 1 to {len(options)}.")
    return options[int(typed) - 1]


def choose(table: Table, typed: str, options: Sequence[Option], usual: str = "") -> Reply:
    """Ask which is meant. With nobody to ask the line is refused, unless the first is `usual`.

    That is so when a release gave the line its meaning, and `usual` then says what was done.
    """
    options = options[:_MOST_OPTIONS]
    if table.console.follows_up:
        rows = [f"{n}: {_described(table, each)}" for n, each in enumerate(options, 1)]
        prompt = "\n".join([f"{quoted(typed)} could mean:", *rows, "Which?"])
        numbers = [str(number) for number in range(1, len(options) + 1)]
        return table.run(table.ask(Question(prompt, partial(_numbered, options), numbers)).call)
    if usual:
        advice = f"{usual} If you meant otherwise, undo it and write: {options[1].line}"
        return table.run(options[0].call).followed_by(Para(advice))
    rows = [f"  {each.line}" for each in options]
    cause = f"{quoted(typed)} has more than one reading, so nothing was done."
    raise Malformed(cause, hint="\n".join(["Write one of these:", *rows]))


def together(table: Table, calls: Sequence[Call]) -> Reply:
    """Several commands, saved and undone as one."""
    now = table.game.snapshot()
    return table.play_all(moves_of(table, calls, now), now.revision)
