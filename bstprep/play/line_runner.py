"""Running the lines of `play`, against the campaign as it stands."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from random import Random
from typing import Any, TypeVar

from bstprep.app.asking import Question
from bstprep.app.game import Game
from bstprep.app.next_step import phase_of
from bstprep.app.reply import Reply
from bstprep.app.stakes import Preview
from bstprep.app.table import Call, Table
from bstprep.errors import UserError
from bstprep.lines.entering import enter
from bstprep.lines.in_full import Typed, typed_as
from bstprep.lines.preview import preview
from bstprep.lines.words import split
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event, Redone, Undone
from bstprep.play.help import help_for
from bstprep.play.serving import PlayConsole, Serving
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Block, Para

T = TypeVar("T")
Ask = Callable[[Question[Any]], Any]
SHOWN_ON_THE_BOARD = ("standing", "harm_reminder")
_MOST_NEWS = 5


class Said:
    """What came of a line, filled in as it runs. `answer` is its `blocks` without the warnings."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.reply = Reply()
        self.events: list[Event] = []
        self.answer: list[Block] = []
        self.warnings: list[str] = []
        self.progress = ""

    @property
    def blocks(self) -> list[Block]:
        return [*self.answer, *(Para(text, tone="warn") for text in self.warnings)]


class _Listener(PlayConsole):
    """Writes down what a command shows. The window hides the board by itself during bids."""

    def __init__(self, said: Said, ask: Ask | None, unspoken: Sequence[str]) -> None:
        self.can_ask = self.follows_up = ask is not None
        self.as_json = False
        self._said = said
        self._ask = ask
        self._unspoken = unspoken

    def ask(self, question: Question[T]) -> T:
        answer: T = self._ask(question) if self._ask else super().ask(question)
        return answer

    def progress(self, text: str, passing: bool = False) -> None:
        self._said.progress = text

    def show(self, reply: Reply) -> None:
        said = self._said
        said.reply = reply
        said.events += reply.events
        said.warnings += reply.warnings
        if self.as_json or reply.is_data_only:
            said.answer += map(Para, "".join(reply.json()).splitlines())
        else:
            said.answer += reply.blocks(self._unspoken)
        if reply.refusal:
            raise reply.refusal


class LineRunner:
    def __init__(self, table: Table, luck: Random) -> None:
        self.table = table
        self.game = table.game
        self._luck = luck
        self.campaign: Campaign | None = None
        # Why there is no campaign, and whether that is because there is no file to open.
        self.problem = ""
        self.is_unstarted = False
        self.is_over = False
        # Events that a front end shows in some other way.
        self.unspoken: tuple[str, ...] = ()
        self.serving = Serving(table)
        self._stamp: object = None
        self._last_entry = ""
        self._seed = luck.random()
        self.refresh()

    @property
    def luck(self) -> Random:
        """The same for the preview of a line as for the line itself."""
        return Random(self._seed)

    def refresh(self) -> bool:
        """Read the campaign again if its file has changed, and say whether it had."""
        before = self._stamp, self.problem
        try:
            stamp = self.game.stamp()
            if stamp != self._stamp or self.problem:
                self._stamp = stamp
                self.campaign = self.game.peek()
            self.problem = ""
            self.is_unstarted = False
        except UserError as error:
            self.campaign = None
            self.problem = str(error)
            self.is_unstarted = not self.game.is_found
        return before != (self._stamp, self.problem)

    def news(self) -> list[Block]:
        """What the history has gained since the last look, as from another terminal."""
        blocks: list[Block] = []
        with suppress(UserError):
            unseen = takewhile(lambda e: e["id"] != self._last_entry, self.game.history())
            for entry in reversed(list(islice(unseen, _MOST_NEWS))):
                self._last_entry = entry["id"]
                command = entry["command"]
                events = entry["events"]
                if entry["kind"] == "undo":
                    events = [Undone(type="undone", command=command, events=events)]
                elif entry["kind"] == "redo":
                    events = [Redone(type="redone", command=command, events=events)]
                blocks += narrate(events, live=False)
        return blocks

    @property
    def is_first_time(self) -> bool:
        """Whether there is no campaign to open, here or anywhere else."""
        return self.is_unstarted and self.game.asked_for is None and not self.game.others()

    def recap_after_a_break(self) -> list[Block]:
        from bstprep.commands import recap

        with suppress(UserError):
            if self.campaign and recap.is_after_a_break(self.table):
                return list(recap.recap(self.table).blocks())
        return []

    def enter(self, said: Said, ask: Ask | None = None, call: Call | None = None) -> None:
        """Do `said.line`, or else `call`, and fill in the rest. A refusal is raised."""
        self.refresh()
        self.table.console = listener = _Listener(said, ask, self.unspoken)
        listener.serving = self.serving
        self.table.luck = self.luck
        try:
            if call:
                listener.show(self.table.run(call))
            elif said.line.strip() and not said.line.lstrip().startswith("#"):
                self._enter_typed(typed_as(split(said.line)), listener)
        finally:
            said.warnings += self.table.take_warnings()
            self.refresh()
            self._seed = self._luck.random()
            with suppress(UserError):
                self._last_entry = next((entry["id"] for entry in self.game.history()), "")

    def _enter_typed(self, typed: Typed, listener: _Listener) -> None:
        listener.as_json = typed.as_json
        table = self.table if typed.campaign is None else Table(Game(typed.campaign), listener)

        def run(call: Call) -> None:
            self.is_over = call.name == "quit"
            if call.line == "help":
                listener.show(Reply(blocks=lambda: help_for(phase_of(self.campaign))))
            else:
                listener.show(table.run(call))

        try:
            enter(table, typed, run)
        finally:
            for warning in table.take_warnings():
                self.table.warn(warning)

    def preview(self, line: str) -> Preview:
        self.table.luck = self.luck
        return preview(self.table, self.campaign, line)
