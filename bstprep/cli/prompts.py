"""Asking on a plain terminal, in the open or in secret."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from bstprep.app.asking import Question, Stopped
from bstprep.app.console import Console
from bstprep.errors import Malformed, UserError
from bstprep.views.terminal import Screen

T = TypeVar("T")


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _hidden_line(prompt: str) -> str:
    screen = Screen(sys.stderr)
    if sys.platform == "win32":
        import getpass

        return getpass.getpass(screen.safe(prompt))
    print(screen.safe(prompt), end="", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline(1000).decode(errors="replace")
    print(file=sys.stderr)
    if not line:
        raise EOFError
    return line.strip()


def _open_line(prompt: str) -> str:
    print(Screen(sys.stderr).safe(prompt), end="", file=sys.stderr, flush=True)
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.strip()


def _one_key(prompt: str) -> str:
    from typer import getchar

    Screen(sys.stderr).say(prompt.removesuffix(": ") + ".")
    if (key := getchar()).startswith("\x1b"):
        raise EOFError
    return key.strip()


class Prompts(Console):
    @contextmanager
    def secrecy(self, instead: str) -> Iterator[None]:
        """Echo stays off between prompts too, so that a quick typist's bid is never shown."""
        if not has_terminal():
            raise Malformed(f"There is no terminal to ask on. {instead}")
        if sys.platform == "win32":
            yield
            return
        import termios

        handle = sys.stdin.fileno()
        usual = termios.tcgetattr(handle)
        quiet = termios.tcgetattr(handle)
        quiet[3] &= ~termios.ECHO
        termios.tcsetattr(handle, termios.TCSANOW, quiet)
        try:
            yield
        finally:
            # Flushing drops anything typed too early, which the shell would otherwise show.
            termios.tcsetattr(handle, termios.TCSAFLUSH, usual)

    def ask(self, question: Question[T]) -> T:
        """Ask until the answer can be read. A secret is asked inside `secrecy`."""
        typed = _hidden_line if question.secret else _one_key if question.is_one_key else _open_line
        while True:
            try:
                return question.read(typed(f"{question.prompt}: "))
            except (EOFError, KeyboardInterrupt):
                self.announce("")
                raise Stopped from None
            except Stopped:
                raise
            except UserError as problem:
                self.announce(f"{problem} Try again.")

    def announce(self, text: str) -> None:
        Screen(sys.stderr).say(text)
