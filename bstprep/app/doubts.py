"""Asking the GM about what their notes, or a typed clock, leave in doubt."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from bstprep.app.asking import Question
from bstprep.app.table import Table
from bstprep.errors import Malformed, Refused
from bstprep.model.wording import listed, quoted
from bstprep.notes.clock_line import ClockLine, Doubt, Unreadable
from bstprep.notes.line import Line
from bstprep.notes.settling import Settle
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


def _read_ticks(files: Sequence[str], typed: str) -> list[str]:
    words = re.findall(r"[^\s,]+", typed.lower())
    numbered = {str(number): file for number, file in enumerate(files, 1)}
    if words in (["all"], ["none"]):
        return list(files) if words == ["all"] else []
    if not numbered.keys() >= set(words):
        raise Malformed(f'Type numbers from 1 to {len(files)} with spaces between, or "all".')
    return [numbered[word] for word in words]


def _in_words(clock: ClockLine) -> str:
    return f"a clock called {quoted(clock.name)}" if clock.size == NO_SIZE else clock.as_written


def _offer(readings: Sequence[ClockLine]) -> str:
    return ", ".join(
        f"{letter}) {_in_words(c)}" for letter, c in zip(_LETTERS, readings, strict=False)
    )


class Doubts:
    """Puts the doubts in a GM's notes one by one, until the GM skips the rest."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._is_asking = table.console.can_ask

    def tick(self, pages: Mapping[str, Sequence[str]]) -> list[str]:
        """The files that the GM says are about factions, given the names on each."""
        if not self._is_asking:
            return []
        rows = [
            f"{n:>3}  {listed(pages[file], most=4)}, in {file}" for n, file in enumerate(pages, 1)
        ]
        self._table.console.announce("\n".join(["These pages may be about factions:", *rows]))
        prompt = 'Which are? Type their numbers, or "all" (Enter for none)'
        return self._table.ask(Question(prompt, partial(_read_ticks, list(pages)), ["all"]))

    def notes_win(self, clash: str) -> bool:
        if not self._table.console.can_ask:
            return False
        choices = ["campaign", "notes"]
        prompt = f"{clash} Keep the campaign's, or take the notes'? (c or n; Enter keeps)"
        return self._table.ask(Question(prompt, partial(_read_choice, choices), choices)) == "notes"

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
        raise Refused(f"{written} {reading.why}. Write {listed(map(_in_words, readings), 'or')}.")
    table.warn(f"{written} is taken as the name. For a size, write {readings[-1].as_written}.")
    return readings[0]
