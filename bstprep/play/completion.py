"""What Tab offers."""

from collections.abc import Iterable, Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bstprep.errors import UserError
from bstprep.lines.completing import next_words
from bstprep.lines.judging import Judge
from bstprep.model.matching import candidates
from bstprep.play.line_runner import LineRunner


def _fitting(word: str, choices: Iterable[str]) -> Iterator[str]:
    return (each for each in dict.fromkeys(choices) if not word or candidates(word, [each]))


class Names(Completer):
    def __init__(self, runner: LineRunner) -> None:
        self.runner = runner
        # While a question waits, its answers are offered instead.
        self.instead: Sequence[str] | None = None

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if self.instead is not None:
            yield from (Completion(each, -len(typed)) for each in _fitting(typed, self.instead))
            return
        before, _, word = typed.rpartition(" ")
        try:
            line = Judge(self.runner.table, self.runner.campaign).line(before)
        except UserError:
            return
        choices = next_words(line, word)
        sign = word[:1] if word[:1] in ("+", "^", "@") else ""
        for each in _fitting(word.lstrip('+^@"'), choices):
            text = f'"{sign}{each}"' if " " in each else sign + each
            yield Completion(text, -len(word), display=each)
