"""One line running on a thread of its own, so that it can ask questions and take its time."""

import queue
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from bstprep.app.asking import Question, Stopped, Withdrawn
from bstprep.errors import UserError, complaint
from bstprep.play.line_runner import LineRunner, Said

T = TypeVar("T")
# How often a waiting question looks to see whether a phone has answered it, in seconds.
_GLANCE = 0.05


class WorkerThread:
    """Whenever it finishes or waits for an answer, it sets `at_rest` and calls `changed`."""

    def __init__(self, runner: LineRunner, line: str, changed: Callable[[], None]) -> None:
        self.said = Said(line)
        self.question: Question[Any] | None = None
        self.refusal = ""
        self.is_done = False
        # Whether offers were made and none was taken, so that the line is to be edited.
        self.is_declined = False
        # How many of its blocks were on the screen at the last question.
        self.read_so_far = 0
        self.at_rest = threading.Event()
        self._changed = changed
        self._answers: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._run, args=[runner], daemon=True).start()

    @property
    def progress(self) -> str:
        return self.said.progress or "Working..."

    def answer(self, typed: str | None) -> None:
        """None gives up on the line."""
        self.at_rest.clear()
        self._answers.put(typed)

    def _rest(self) -> None:
        self.at_rest.set()
        self._changed()

    def _run(self, runner: LineRunner) -> None:
        try:
            runner.enter(self.said, self._ask)
        except Exception as error:
            self.refusal = "" if self.is_declined else complaint(error)[0]
        finally:
            self.question = None
            self.is_done = True
            self._rest()

    def _typed(self, question: Question[T]) -> str:
        self._rest()
        while not question.is_settled():
            try:
                typed = self._answers.get(timeout=_GLANCE)
            except queue.Empty:
                continue
            if typed is None:
                self.is_declined = question.is_one_key
                raise Stopped
            return typed
        raise Withdrawn

    def _ask(self, question: Question[T]) -> T:
        self.read_so_far = len(self.said.blocks)
        try:
            while True:
                # Reading an answer may have put a question of its own.
                self.question = question
                typed = self._typed(question)
                try:
                    return question.read(typed.strip())
                except Stopped:
                    raise
                except UserError as problem:
                    self.refusal = f"{problem} Try again."
        finally:
            self.refusal = ""
