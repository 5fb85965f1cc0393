"""Letting any line of `play` follow `bstprep` in a shell."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bstprep.app.asking import Stopped
from bstprep.cli.shell import Shell
from bstprep.commands import long_form, menu
from bstprep.errors import BrokenFile, NotSaved, Refused, UserError
from bstprep.lines.command_line import CommandLine
from bstprep.views.terminal import OutputLost

# These are read as lines even when they are sound commands, which have a second reading.
_POOL_OR_RESULT = ("fortune", "engagement")
_NO_CAMPAIGN_NAMES = ("score", "session", "fight", "downtime", "twist", "hook", "place")


class _Line(NamedTuple):
    words: list[str]
    campaign: str | None
    as_json: bool

    @property
    def has_options(self) -> bool:
        return any(re.match("-[^0-9]", word) for word in self.words)


def _line_in(args: Sequence[str]) -> _Line:
    """The arguments, less the two options that every command takes."""
    words = []
    campaign = None
    waiting = list(args)
    while waiting:
        word = waiting.pop(0)
        if word in ("-c", "--campaign") and waiting:
            campaign = waiting.pop(0)
        elif word.startswith("--campaign="):
            campaign = word.partition("=")[2]
        elif word != "--json":
            words.append(word)
    return _Line(words, campaign, "--json" in args)


def _run_as_line(line: _Line, failure: Exception | None) -> int:
    """`failure` is what came of it as a command. It stands unless the grammar knows better."""
    from bstprep.lines.command_reader import CommandReader
    from bstprep.lines.line import Unfinished
    from bstprep.lines.reader import read_words
    from bstprep.lines.words import split
    from bstprep.rules.prep.plan import next_fight

    desk = Shell(line.campaign, line.as_json, line.has_options)
    desk.table.keeps_aim = True
    # A whole line may come in one pair of quotes.
    words = line.words if line.words[1:] else split(line.words[0]) or line.words
    is_command = words[0].lower() in menu.under()
    try:
        campaign = desk.table.load_if_any()
    except UserError:
        if failure and is_command:
            raise failure from None
        raise
    # The name of a group of commands asks for their list, unless there is one plain thing to do.
    is_a_group = words[0].lower() in menu.GROUPS and not words[1:]
    has_a_fight_ready = words == ["fight"] and campaign and next_fight(campaign)
    if failure and is_a_group and words != ["crew"] and not has_a_fight_ready:
        raise failure
    try:
        call = read_words(CommandReader(desk.table, campaign, CommandLine(), Random()), words)
    except UserError as refusal:
        is_better = isinstance(refusal, Unfinished) or refusal.hint.startswith("Did you mean: ")
        if failure and not is_better and (is_command or not campaign):
            raise failure from None
        refusal.exit_code = getattr(failure, "exit_code", refusal.exit_code)
        raise
    desk.run(call)
    return 0


def _may_be_in_doubt(line: _Line) -> bool:
    first, *rest = [word.lower() for word in line.words] or [""]
    if line.has_options or not rest:
        return False
    return first in _POOL_OR_RESULT or (first == "new" and " ".join(rest) in _NO_CAMPAIGN_NAMES)


def command_or_line(args: Sequence[str]) -> int:
    line = _line_in(args)
    first = line.words[0].lower() if line.words else "-"
    if _may_be_in_doubt(line):
        return _run_as_line(line, None)
    if args[0] in ("-c", "--campaign") and len(args) > 2 and "--" not in args:
        args = [*args[2:], *args[:2]]
    call = None
    try:
        call = long_form.parse(args)
        shell = Shell(call.campaign, call.as_json, call.has_flags)
        shell.run(call)
        return 0
    except (Stopped, OutputLost, BrokenFile, NotSaved):
        raise
    except UserError as failure:
        did_nothing = not call or call.name == "show" or call.does == "plays"
        is_plain = not (first.startswith("-") or first in ("play", "screen"))
        if not (did_nothing and is_plain) or (first in menu.under() and line.has_options):
            raise
        if (
            call
            and call.name in ("armor", "resist")
            and type(failure) is Refused
            and not shell.can_ask
        ):
            raise
        return _run_as_line(line, failure)
