"""Asking for a secret while the laptop goes round the table."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bstprep.app.asking import Question
from bstprep.app.asking import TryAgain as TryAgain
from bstprep.errors import Malformed, UserError
from bstprep.views.terminal import Screen

T = TypeVar("T")


@contextmanager
def secrecy(instead: str) -> Iterator[None]:
    """Echo stays off between prompts too, so that a quick typist's bid is never shown."""
    if not sys.stdin or not sys.stdin.isatty():
        raise Malformed(f"There is no terminal to ask on. {instead}")
    if sys.platform == "win32":
        yield
        return
    import termios

    handle = sys.stdin.fileno()
    usual, quiet = termios.tcgetattr(handle), termios.tcgetattr(handle)
    quiet[3] &= ~termios.ECHO
    termios.tcsetattr(handle, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        # Flushing drops anything typed too early, which the shell would otherwise show.
        termios.tcsetattr(handle, termios.TCSAFLUSH, usual)


def announce(text: str) -> None:
    Screen(sys.stderr).say(text)


def hidden_line(prompt: str) -> str:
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


def ask(prompt: str, read: Callable[[str], T]) -> T:
    """Ask until `read` is content. Call it inside `secrecy`."""
    while True:
        try:
            return read(hidden_line(prompt))
        except TryAgain as problem:
            announce(f"{problem} Try again.")


class Keyboard:
    """Puts questions on the terminal, if there is one."""

    @property
    def is_there(self) -> bool:
        return bool(sys.stdin and sys.stdin.isatty())

    def ask(self, question: Question[T]) -> T:
        while True:
            try:
                return question.read(hidden_line(f"{question.prompt}: "))
            except UserError as problem:
                announce(f"{problem} Try again.")
