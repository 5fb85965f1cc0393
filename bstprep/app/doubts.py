"""Asking the GM which of its readings a clock was meant to have."""

from collections.abc import Sequence
from functools import partial

from bstprep.app.asking import Question
from bstprep.app.table import Table
from bstprep.errors import Malformed, Refused
from bstprep.model.wording import listed, quoted
from bstprep.notes.clock_line import ClockLine, Doubt, Unreadable
from bstprep.notes.page import Line
from bstprep.notes.settling import Settle, as_written
from bstprep.notes.typed_clock import NO_SIZE, read_typed

_LETTERS = "abcdefgh"
_SKIP = "skip"
_THE_REST = "rest"


def _read_choice(choices: Sequence[str], typed: str) -> str:
    """Letters stand for the choices, because a number would be taken for a size."""
    answer = typed.strip().lower().rstrip(").") or choices[0]
    fits = [choice for choice in choices if choice.startswith(answer)]
    if not fits:
        raise Malformed(f"Answer {listed(choices, 'or')}.")
    return fits[0]


def _in_words(clock: ClockLine) -> str:
    return f"a clock called {quoted(clock.name)}" if clock.size == NO_SIZE else as_written(clock)


def _offer(readings: Sequence[ClockLine]) -> str:
    return ", ".join(
        f"{letter}) {_in_words(c)}" for letter, c in zip(_LETTERS, readings, strict=False)
    )


class Doubts:
    """Puts the doubts in a GM's notes one by one, until the GM skips the rest."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._is_asking = table.console.can_ask

    def settle_in(self, file: str) -> Settle | None:
        return partial(self._settle, file) if self._is_asking else None

    def _settle(self, file: str, line: Line, doubt: Doubt) -> ClockLine | Doubt | None:
        if not self._is_asking:
            return doubt
        choices = [_SKIP, *_LETTERS[: len(doubt.readings)], _THE_REST]
        self._table.console.announce(f"{file}, line {line.number}: {line.in_quotes} {doubt.why}.")
        prompt = f'Is it {_offer(doubt.readings)}? (Enter skips it; "rest" skips all such lines)'
        answer = self._table.ask(Question(prompt, partial(_read_choice, choices), choices))
        if answer == _THE_REST:
            self._is_asking = False
        return doubt.readings[_LETTERS.index(answer)] if answer in list(_LETTERS) else None


def typed_clock(
    table: Table, words: Sequence[str], in_fight: bool, has_size: bool = False
) -> ClockLine:
    """With nobody to ask, words that may be only a name are that, and a warning says so."""
    written = quoted(" ".join(words))
    try:
        reading = read_typed(words, in_fight, has_size)
    except Unreadable as error:
        raise Refused(f"{written}: {error}") from None
    if isinstance(reading, ClockLine):
        return reading
    readings = reading.readings
    if table.console.follows_up or (table.console.can_ask and reading.is_surely_a_clock):
        choices = list(_LETTERS[: len(readings)])
        prompt = f"{written} {reading.why}. Is it {_offer(readings)}? (Enter for a)"
        answer = table.ask(Question(prompt, partial(_read_choice, choices), choices))
        return readings[choices.index(answer)]
    if reading.is_surely_a_clock:
        raise Refused(f"{written} {reading.why}. Write {listed(map(as_written, readings), 'or')}.")
    table.warn(f"{written} is taken as the name. For a size, write {as_written(readings[-1])}.")
    return readings[0]
