"""Running a command in a shell, and showing its reply as words or as JSON."""

import sys
from itertools import islice

from bstprep.app.game import Game
from bstprep.app.reply import Reply
from bstprep.app.table import Call, Table
from bstprep.cli.prompts import Prompts, has_terminal
from bstprep.errors import Malformed, UserError
from bstprep.views.terminal import OutputLost, Screen

# A long log is written as it is read, this many blocks at a time.
_BLOCKS_AT_ONCE = 100


class Shell(Prompts):
    """A reply goes to standard output, and all else to standard error."""

    def __init__(self, campaign: str | None, as_json: bool, has_flags: bool) -> None:
        self.as_json = as_json
        self.can_ask = has_terminal() and not as_json
        # Flags or a pipe mean a script, which may well be run from a terminal.
        self.follows_up = self.can_ask and not has_flags and sys.stdout.isatty()
        self.screen = Screen()
        self.table = Table(Game(campaign), self)

    def run(self, call: Call) -> None:
        """A GM must never be left to run again a command that was saved."""
        before = self.table.saves
        try:
            self.show(self.table.run(call))
        except OutputLost as lost:
            if self.table.saves == before:
                raise
            self.warn(f"That was saved, so do not run it again. {lost.cause}")
        except (UserError, OSError, KeyboardInterrupt):
            if self.table.saves != before and call.name != "play":
                self.warn("The campaign was saved. What follows went wrong after that.")
            raise
        finally:
            for warning in self.table.take_warnings():
                self.warn(warning)

    def show(self, reply: Reply) -> None:
        # They are given last, even if the rest cannot be.
        for warning in reply.warnings:
            self.table.warn(warning)
        if self.as_json or reply.is_data_only:
            for piece in reply.json():
                self.screen.write(piece)
        else:
            blocks = iter(reply.blocks())
            while some := list(islice(blocks, _BLOCKS_AT_ONCE)):
                self.screen.show(some)
        if reply.refusal:
            raise reply.refusal

    def warn(self, text: str) -> None:
        Screen(sys.stderr).say(text, "warn")

    def clear(self) -> None:
        if Screen(sys.stderr).colour:
            print("\x1b[2J\x1b[H", end="", file=sys.stderr, flush=True)

    def progress(self, text: str, passing: bool = False) -> None:
        if passing and sys.stderr.isatty():
            room = Screen(sys.stderr).width - 1
            print(f"\r{text[:room]:{room}}\r", end="", file=sys.stderr, flush=True)
        elif text:
            self.announce(text)

    def typed_text(self, most_bytes: int, how: str) -> bytes:
        if has_terminal():
            end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            self.announce(f"Type {how}. End with {end}.")
        return sys.stdin.buffer.read(most_bytes)


def shell_of(table: Table) -> Shell:
    """For a front end that takes over the terminal until it is closed."""
    if not isinstance(table.console, Shell):
        raise Malformed("You are already in play.")
    return table.console
