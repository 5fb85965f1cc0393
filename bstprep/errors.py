"""What a user can get wrong. Any other exception is a bug in bstprep."""

import os
from collections.abc import Sequence
from typing import NamedTuple

_BUG = 70


class UserError(Exception):
    """Names the cause in the game's words. A `hint` that names a command or a flag is kept apart,
    so that a player's phone can show the `cause` alone.
    """

    exit_code = 1

    def __init__(self, *args: object, hint: str = "") -> None:
        super().__init__(*args)
        self.hint = hint
        # Lines that would work, and that may be what was meant.
        self.offers: list[str] = []

    @property
    def cause(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        return f"{self.cause} {self.hint}" if self.hint else self.cause


class Refused(UserError):
    """The rules or a file say no."""


class NoSuchName(Refused):
    """Nothing goes by the name that was typed."""


class Stale(Refused):
    """The campaign changed between a question and its answer."""


class NotSaved(Refused):
    """The command was sound, and the campaign's file could not be written."""


class Malformed(UserError):
    """The command line cannot be read."""

    exit_code = 2


class Problem(NamedTuple):
    """One thing wrong in a file. `line` is 0 when it concerns the whole file."""

    line: int
    key: str
    message: str

    def describe(self, file: str) -> str:
        place = f"{file}, line {self.line}" if self.line else file
        return f"{place}: {self.key + ': ' if self.key else ''}{self.message}"


class BrokenFile(Refused):
    """A file with problems. The message gives the first few and `problems` has them all."""

    SHOWN = 5

    def __init__(self, file: str, problems: Sequence[Problem], advice: str = "") -> None:
        self.file = file
        self.problems = sorted(set(problems))
        lines = [problem.describe(file) for problem in self.problems[: self.SHOWN]]
        if len(self.problems) > self.SHOWN:
            lines.append(f"There are {len(self.problems) - self.SHOWN} more.")
        super().__init__("\n".join([*lines, advice]).strip())


class NewerFormat(BrokenFile):
    """A file from a later bstprep, which this one must leave alone."""


def complaint(error: Exception) -> tuple[str, int]:
    """Any failure in a GM's words, and its exit code."""
    if isinstance(error, UserError):
        return str(error), error.exit_code
    if isinstance(error, OSError):
        return f"{error.filename or 'The system says'}: {error.strerror}. Fix that and retry.", 1
    if os.environ.get("BSTPREP_DEBUG"):
        raise error
    return (
        f"bstprep has hit a bug ({type(error).__name__}: {error}). Your campaign is safe. "
        "Run it again with BSTPREP_DEBUG=1 for details to report."
    ), _BUG
