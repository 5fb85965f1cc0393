"""The terminal window of `play`: its keys, its typed line and its redrawing."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Float, FloatContainer, HSplit, Layout
from prompt_toolkit.layout import Window as Area
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import (
    BeforeInput,
    ConditionalProcessor,
    Processor,
    Transformation,
    TransformationInput,
)
from prompt_toolkit.styles import Style

from bstprep.app.next_step import next_step, phase_of
from bstprep.app.stakes import Preview
from bstprep.errors import complaint
from bstprep.model.wording import counted
from bstprep.play.completion import Names
from bstprep.play.help import help_for
from bstprep.play.line_runner import SHOWN_ON_THE_BOARD, LineRunner, Said
from bstprep.play.pane import Line, Pane, width_of
from bstprep.play.picture import Picture, preview_lines
from bstprep.play.waiting_line import WaitingLine
from bstprep.play.worker_thread import WorkerThread
from bstprep.rules.defences import answers
from bstprep.views.terminal import Block, Para

_STYLE = Style.from_dict(
    {
        "title": "reverse bold",
        "dim": "dim",
        "ticks": "ansiyellow bold",
        "rule": "ansicyan",
        "boss": "ansimagenta bold",
        "hurt": "ansired",
        "alarm": "ansired bold",
        "waiting": "ansigreen bold",
        "rolled": "reverse bold",
        "unused": "ansired underline",
    }
)
# After these events the board stays in view, however much is said.
_LEAVE_THE_BOARD_UP = ("roll", "fight_started", "campaign_created", "activity")
_ANSWER_KEYS = {"resist": "f2", "armor": "f3", "take": "f4"}
# Seconds: between looks at the file, and before a slow line is said to be working.
_LOOK = 0.2
_PATIENCE = 0.5
# Seconds after an Enter in which another is taken for a bounce, and accepts no player's turn.
_BOUNCE = 0.4
_ANSWERED_ELSEWHERE = (
    "A phone answered that first, so what you were typing is dropped. Press Enter."
)
# Seconds after Esc in which a letter makes it Alt and that letter, as Option+Left sends Esc b.
_ALT = 0.05
# The typed line and the line of keys.
_BELOW = 2


class _Unseen(Processor):
    """Not even the length of a secret shows."""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        return Transformation([], source_to_display=lambda _: 0, display_to_source=lambda _: 0)


class _Unused(Processor):
    """Marks the words of the typed line that its best reading leaves out."""

    def __init__(self, words: Callable[[], Sequence[str]]) -> None:
        self._words = words

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        if not (words := self._words()):
            return Transformation(transformation_input.fragments)
        pattern = rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)"
        pieces = re.split(pattern, transformation_input.document.text)
        return Transformation([("class:unused" * (n % 2), each) for n, each in enumerate(pieces)])


class Window:
    def __init__(self, runner: LineRunner, opening: Sequence[Block] = ()) -> None:
        self.runner = runner
        self.picture = Picture(runner)
        self.names = Names(runner)
        self.waiting = WaitingLine(runner)
        self._entered_at = 0.0
        # Whether the keys up to the next Enter are the rest of an answer that is not wanted.
        self._is_dropping = False
        self.worker: WorkerThread | None = None
        self.refused = self.refusal = ""
        self._previewed: tuple[str, Preview] | None = None
        self._asked: object = None
        # Pasted lines still to be entered. The last is only typed, and waits for Enter.
        self._pasted: deque[str] = deque()
        self._is_pasting_answers = False
        self._help: list[Block] = []
        self.line = Buffer(multiline=False)
        runner.unspoken = SHOWN_ON_THE_BOARD
        self.picture.hear("", runner.news())
        recap = runner.recap_after_a_break()
        self.picture.page = [*opening, *([Para()] if opening and recap else []), *recap] or None
        self.app: Application[None] = Application(
            self._layout(), _STYLE, key_bindings=self._keys(), full_screen=True
        )
        self.app.ttimeoutlen = _ALT
        self.app.timeoutlen = _ALT

    def run(self) -> None:
        self.runner.game.watchers.append(self.app.invalidate)
        self.app.run(pre_run=self._start_watching)

    def _start_watching(self) -> None:
        self.app.create_background_task(self._watch())
        if self.runner.is_first_time and self.picture.page is None:
            self._run_line("new")

    # What is drawn.

    def _layout(self) -> Layout:
        hidden = ConditionalProcessor(_Unseen(), Condition(self._is_secret))
        typing = BufferControl(
            self.line, input_processors=[hidden, _Unused(self._unused), BeforeInput(self._prompt)]
        )
        rows = [
            Area(FormattedTextControl(self._above)),
            Area(typing, height=1),
            Area(FormattedTextControl(self._key_line), height=1),
        ]
        menu = Float(CompletionsMenu(max_height=10), xcursor=True, ycursor=True)
        return Layout(FloatContainer(HSplit(rows), [menu]), focused_element=typing)

    def _unused(self) -> Sequence[str]:
        is_current = self._previewed and self._previewed[0] == self.line.text
        return self._previewed[1].unused if self._previewed and is_current else ()

    def _size(self) -> tuple[Pane, int]:
        rows, columns = self.app.output.get_size()
        return Pane(max(10, columns)), max(1, rows - _BELOW)

    def _is_secret(self) -> bool:
        question = self.worker and self.worker.question
        return self._is_dropping or bool(question and question.secret)

    def _prompt(self) -> Line:
        return [("bold", "secret> " if self._is_secret() else "> ")]

    def _foot(self, pane: Pane) -> list[Line]:
        text = self.line.text
        worker = self.worker
        self.waiting.hide()
        if self._is_dropping:
            return pane.wrapped([Para(_ANSWERED_ELSEWHERE, indent=1, tone="warn")])
        if worker and worker.question:
            asked = Preview(
                worker.question.prompt, refusal=worker.refusal or worker.question.advice
            )
            return preview_lines(pane, asked, was_refused=bool(worker.refusal))
        if worker:
            return pane.wrapped([Para(worker.progress, indent=1, tone="dim")])
        return [*self.waiting.rows(pane, in_brief=bool(text)), *self._typed_preview(pane, text)]

    def _typed_preview(self, pane: Pane, text: str) -> list[Line]:
        if text and text == self.refused:
            return preview_lines(pane, Preview(refusal=self.refusal), was_refused=True)
        if not self._previewed or self._previewed[0] != text:
            self._previewed = text, self.runner.preview(text)
        return preview_lines(pane, self._previewed[1], was_refused=False)

    def _above(self) -> Line:
        pane, height = self._size()
        so_far = list(self.worker.said.blocks) if self.worker and self.worker.question else None
        foot = self._foot(pane)
        if self.picture.page is not None and self.waiting.shown and not self.line.text:
            # A player's turn takes its room from the page that the GM is reading.
            rows = [*self.picture.rows(pane, max(2, height - len(foot)), [], None), *foot]
        else:
            rows = self.picture.rows(pane, height, foot, so_far)
        return [piece for row in rows for piece in [*row, ("", "\n")]][:-1]

    def _harm_to_answer(self) -> tuple[str, list[str]]:
        """Who is first with harm pending, and the answers allowed."""
        campaign = self.runner.campaign
        hurt = [who for who in campaign.everyone if who.pending_harm] if campaign else []
        if self.worker or not campaign or not hurt:
            return "", []
        return hurt[0].name, [each for each in answers(campaign, hurt[0]) if each in _ANSWER_KEYS]

    def _next_step_line(self, pane: Pane) -> Line:
        campaign = self.runner.campaign
        keys = "! ideas   F1 help " if phase_of(campaign) in ("score", "fight") else "F1 help "
        step = f" Next: {next_step(campaign, self.runner.table.unsaved)}" if campaign else ""
        left = pane.line(("", step), width=max(2, pane.width - len(keys) - 2))
        return [*left, ("class:dim", keys.rjust(pane.width - width_of(left) - 1))]

    def _key_line(self) -> Line:
        pane = self._size()[0]
        name, allowed = self._harm_to_answer()
        if self.worker and (question := self.worker.question):
            offered = f"Tab offers: {', '.join(question.offers)}" if question.offers else ""
            return pane.line(("class:dim", f" Esc stops   {offered}"))
        if self.waiting.shown:
            return self.waiting.key_line(pane, bool(self.line.text))
        if not name:
            return self._next_step_line(pane)
        keys = "   ".join(f"{_ANSWER_KEYS[each].upper()} {each}" for each in allowed)
        return pane.line(("class:alarm", f" {name} has harm pending:  "), ("bold", keys))

    # What happens.

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_LOOK)
            if self.worker:
                self._look_in()
            elif self.runner.refresh():
                self.picture.hear("", self.runner.news())
                self._previewed = None
                self.refused = ""
                self.app.invalidate()
            if notices := self.waiting.proposals.take_notices():
                self.picture.talk.extend(Para(each, indent=2, tone="warn") for each in notices)
                self.app.invalidate()

    def _wake(self) -> None:
        """Called from the worker's thread."""
        if self.app.loop:
            self.app.loop.call_soon_threadsafe(self._look_in)

    def _look_in(self) -> None:
        """Catch up with the line that is running."""
        self.app.invalidate()
        if not (worker := self.worker):
            return
        if worker.question is not self._asked:
            # What was half typed for a secret must not turn up under the next question.
            self._is_dropping |= bool(self._asked and self.line.text)
            self._asked = worker.question
            self.line.reset()
            self.app.clipboard.set_text("")
            self.names.instead = worker.question.offers if worker.question else None
        if worker.is_done:
            self._finish(worker)
        if self._pasted and self.app.loop:
            self.app.loop.call_soon(self._enter_pasted)

    def _finish(self, worker: WorkerThread) -> None:
        self.worker = None
        self._previewed = None
        line = worker.said.line
        blocks = worker.said.blocks
        events = worker.said.events
        self.waiting.entered(events)
        if worker.is_declined:
            self.line.document = Document(line)
            self._drop_pasted()
        elif worker.refusal and not (line == "new" and self.runner.is_unstarted):
            self.refused = line
            self.refusal = worker.refusal
            self.line.document = Document(line)
        if blocks or not (worker.refusal or worker.is_declined):
            self.picture.hear(line, blocks)
        pane, height = self._size()
        on_board = any(event["type"] in _LEAVE_THE_BOARD_UP for event in events)
        unread = blocks[worker.read_so_far :]
        if not on_board and len(pane.wrapped(unread)) > self.picture.room_to_talk(pane, height):
            self.picture.page = unread
            self.picture.scroll = 0
        if self.runner.is_over:
            self.app.exit()

    def _press_enter(self) -> None:
        self._enter(may_accept=time.monotonic() - self._entered_at > _BOUNCE)
        # Counted from the end, because a second Enter waits its turn behind a slow line.
        self._entered_at = time.monotonic()

    def _enter(self, may_accept: bool = False) -> None:
        text = self.line.text
        if self.worker:
            self.worker.at_rest.wait()
            self._look_in()
        if self._is_dropping:
            self._is_dropping = False
            self.line.reset()
            return
        if self.waiting.shown and not text and may_accept:
            self._accept()
            return
        if self.worker:
            self.line.reset()
            self.worker.answer(text)
            self.worker.at_rest.wait(_PATIENCE)
            self._look_in()
            return
        self.picture.page = None
        self.line.document = Document(text)
        self.line.reset(append_to_history=True)
        if text.strip():
            self._run_line(text)

    def _run_line(self, line: str) -> None:
        self.picture.page = None
        self.worker = WorkerThread(self.runner, line, self._wake)
        self.worker.at_rest.wait(_PATIENCE)
        self._look_in()

    def _takes_one_key(self) -> bool:
        return bool(self.worker and self.worker.question and self.worker.question.is_one_key)

    def _answer_with(self, key: str) -> None:
        self.line.document = Document(key)
        self._enter()

    def _go_on_typing(self, event: KeyPressEvent) -> None:
        """Any key that takes no offer goes back to the line, and edits it."""
        if worker := self.worker:
            worker.answer(None)
            worker.at_rest.wait()
            self._look_in()
        event.key_processor.feed(event.key_sequence[0], first=True)

    def _accept(self) -> None:
        """Play the turn that is shown. Whatever is being typed stays as it is."""
        if self.worker or not (turn := self.waiting.shown):
            return
        said = Said(turn.line)
        try:
            self.runner.enter(said, call=self.waiting.proposals.acceptance(turn))
        except Exception as error:
            said.warnings.append(complaint(error)[0])
        self.waiting.hide()
        self.picture.hear(turn.line, said.blocks)
        self.picture.page = None
        self._previewed = None
        self.refused = ""

    def _edit_waiting_turn(self) -> None:
        """Entering the line then stands in place of the player's turn."""
        if self.waiting.shown and not self.line.text:
            self.line.document = Document(self.waiting.edit())

    def _back_out(self) -> bool:
        """Drop whatever is in hand. False if nothing is."""
        if self._is_dropping:
            self._enter()
            return True
        had_something = bool(self.worker or self.line.text or self.picture.page is not None)
        if self.worker and self.worker.question:
            self.worker.answer(None)
        self.line.reset()
        self.picture.page = None
        return had_something

    def _answer_harm(self, answer: str) -> None:
        name, allowed = self._harm_to_answer()
        if answer in allowed:
            self.line.document = Document(
                f'{answer} "{name}" ' if " " in name else f"{answer} {name} "
            )
            # The other two wait for dice, or for a name for the harm.
            if answer == "armor":
                self._enter()

    def _turn_page(self, by: int) -> None:
        picture = self.picture
        if self.worker:
            return
        if picture.page is None and by < 0:
            picture.page = list(picture.talk)
            picture.scroll = 10**6
        else:
            picture.scroll += by * max(1, self._size()[1] - 2)

    def _toggle_help(self) -> None:
        is_up = self.picture.page is self._help
        self._help = help_for(phase_of(self.runner.campaign))
        self.picture.page = None if is_up else self._help
        self.picture.scroll = 0

    def _complete(self) -> None:
        """At once, so that a quick Enter after Tab finds the word complete."""
        line = self.line
        if line.complete_state:
            line.complete_next()
        elif len(found := list(self.names.get_completions(line.document, CompleteEvent()))) == 1:
            line.apply_completion(found[0])
        elif found:
            line.complete_state = CompletionState(line.document, found)

    def _paste(self, event: KeyPressEvent) -> None:
        """Several lines are entered one by one, as if they were typed."""
        lines = [" ".join(line.split()) for line in event.data.splitlines() if line.strip()]
        if not lines[1:]:
            self.line.insert_text("".join(lines))
            return
        is_last_ended = event.data.rstrip(" \t").endswith(("\r", "\n"))
        self._pasted = deque([*lines, ""] if is_last_ended else lines)
        self._is_pasting_answers = bool(self.worker and self.worker.question)
        self.refused = ""
        self._enter_pasted()

    def _enter_pasted(self) -> None:
        """A question that a pasted line raises is left for the GM, and a refusal stops the rest."""
        while self._pasted:
            worker = self.worker
            is_asking = bool(worker and worker.question and worker.at_rest.is_set())
            if worker and not (is_asking and self._is_pasting_answers):
                return
            if worker.refusal if worker else self.refused and self.refused == self.line.text:
                self._drop_pasted()
                return
            self.line.insert_text(self._pasted.popleft())
            if self._pasted:
                self._enter()
        self.app.invalidate()

    def _drop_pasted(self) -> None:
        if left := list(filter(None, self._pasted)):
            notice = f"Not entered: {counted(len(left), 'pasted line')}, from {left[0]}"
            self.picture.talk.append(Para(notice, indent=2, tone="warn"))
        self._pasted.clear()
        self.app.invalidate()

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        empty = Condition(lambda: not self.line.text and not self.worker)
        unanswered = Condition(lambda: not self.line.text and self.runner.is_unstarted)
        takes_one_key = Condition(self._takes_one_key)
        keys.add("enter")(lambda _: self._press_enter())
        keys.add("escape", filter=~has_completions)(lambda _: self._back_out())
        keys.add("escape", eager=True, filter=has_completions)(
            lambda _: self.line.cancel_completion()
        )
        keys.add("c-c")(lambda _: self._back_out() or self.app.exit())
        keys.add("c-d", filter=empty | unanswered)(lambda _: self.app.exit())
        keys.add("!", filter=empty)(lambda _: self._run_line("ideas"))
        for digit in "123":
            keys.add(digit, filter=takes_one_key)(lambda _, digit=digit: self._answer_with(digit))
        keys.add(Keys.Any, filter=takes_one_key)(self._go_on_typing)
        keys.add("backspace", filter=takes_one_key)(self._go_on_typing)
        keys.add("tab")(lambda _: self._complete())
        keys.add("f1")(lambda _: self._toggle_help())
        keys.add("f5")(lambda _: self._accept())
        keys.add("f6")(lambda _: self.waiting.cycle("position"))
        keys.add("f7")(lambda _: self.waiting.cycle("effect"))
        keys.add("f8")(lambda _: self.waiting.send_back())
        keys.add("f9")(lambda _: self._edit_waiting_turn())
        keys.add("pageup")(lambda _: self._turn_page(-1))
        keys.add("pagedown")(lambda _: self._turn_page(1))
        keys.add(Keys.BracketedPaste)(self._paste)
        for answer, key in _ANSWER_KEYS.items():
            keys.add(key)(lambda _, answer=answer: self._answer_harm(answer))
        return keys
