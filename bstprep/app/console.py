"""What a command may want from a front end before it has its reply."""

from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from bstprep.app.asking import Question
from bstprep.app.reply import Reply
from bstprep.errors import Malformed, Refused

T = TypeVar("T")


class Console:
    """Each front end brings its own. This one is a script's: it asks and shows nothing."""

    # Whether a question can be put at all.
    can_ask = False
    # Whether to put the questions that a command could also do without.
    follows_up = False

    def ask(self, question: Question[T]) -> T:
        raise Malformed("There is no terminal to ask on. Give the answers as options.")

    def secrecy(self, instead: str) -> AbstractContextManager[None]:
        """Secret questions are asked inside this. `instead` says what to do with no terminal."""
        if not self.can_ask:
            raise Malformed(f"There is no terminal to ask on. {instead}")
        return nullcontext()

    def clear(self) -> None:
        """Put the GM's secrets out of sight, because the keyboard is going round the table."""

    def announce(self, text: str) -> None:
        """Say something beside a question."""

    def show(self, reply: Reply) -> None:
        """Show what has happened so far, ahead of a question that depends on it."""

    def progress(self, text: str, passing: bool = False) -> None:
        """Say that a long job goes on. A `passing` line may be written over by the next."""

    def typed_text(self, most_bytes: int, how: str) -> bytes:
        """Several lines, typed or piped in. `how` says what to type."""
        raise Refused(
            "Several lines cannot be typed in here.", hint="Put them in a file, and name that."
        )
