"""The turn that a player has sent from their phone, shown above the typed line."""

from collections.abc import Sequence
from contextlib import suppress

from bstprep.app.stakes import Preview
from bstprep.errors import UserError
from bstprep.model.events import Event
from bstprep.play.line_runner import LineRunner
from bstprep.play.pane import Line, Pane
from bstprep.play.picture import preview_lines
from bstprep.screen.proposals.queue import Scale, Waiting
from bstprep.views.terminal import Para

_EDITING = "Enter plays this in place of the turn from the phone. Esc leaves that turn waiting."


class WaitingLine:
    """The keys act on the turn that is `shown`, so the GM never answers one they have not seen."""

    def __init__(self, runner: LineRunner) -> None:
        self.runner = runner
        self.proposals = runner.serving.proposals
        self.proposals.is_attended = True
        runner.game.announce()
        self.shown: Waiting | None = None
        self._previewed: tuple[Waiting, object, Preview] | None = None

    def _preview(self, turn: Waiting) -> Preview:
        campaign = self.runner.campaign
        last = self._previewed
        if not last or last[0] != turn or last[1] is not campaign:
            last = turn, campaign, self.runner.preview(turn.line)
            self._previewed = last
        return last[2]

    def hide(self) -> None:
        self.shown = None

    def rows(self, pane: Pane, in_brief: bool) -> list[Line]:
        """`in_brief` leaves the room to the preview of what the GM is typing."""
        if self.proposals.editing:
            if in_brief:
                return pane.wrapped([Para(_EDITING, indent=1, tone="warn")])
            self.proposals.stop_editing(was_entered=False)
        waiting = self.proposals.waiting
        self.shown = turn = waiting[0] if waiting else None
        if not turn:
            return []
        dice = " (bstprep rolled)" if turn.thrown else ""
        more = f" {len(waiting) - 1} more waiting." if waiting[1:] else ""
        rows = pane.wrapped([Para(f"{turn.line}{dice}.{more}", "From a phone: ", indent=1)])
        if in_brief:
            return rows
        remark = pane.wrapped([Para(turn.remark, indent=1, tone="warn")]) if turn.remark else []
        return [*rows, *remark, *preview_lines(pane, self._preview(turn), was_refused=False)]

    def key_line(self, pane: Pane, is_typing: bool) -> Line:
        terms = "F6 position   F7 effect   " if self.shown and self.shown.command == "roll" else ""
        accept = "F5 accepts" if is_typing else "Enter or F5 accepts"
        edit = "" if is_typing else "   F9 edits"
        return pane.line(("class:waiting", f" {accept}   "), ("", f"{terms}F8 sends back{edit}"))

    def cycle(self, scale: Scale) -> None:
        # If it has just gone, the next drawing shows that.
        with suppress(UserError):
            if self.shown:
                self.proposals.cycle(self.shown.id, scale)

    def send_back(self) -> None:
        with suppress(UserError):
            if self.shown:
                self.proposals.send_back(self.shown.id)

    def edit(self) -> str:
        """The turn's line, for the GM to change and enter in its place."""
        with suppress(UserError):
            if turn := self.shown:
                self.proposals.edit(turn.id)
                self.hide()
                return f"{turn.line} "
        return ""

    def entered(self, events: Sequence[Event]) -> None:
        """To be told what each typed line did. One that was refused may still be mended."""
        edited = [turn.who for turn in self.proposals.waiting if turn.id == self.proposals.editing]
        if edited and events:
            self.proposals.stop_editing(any(event.get("who") in edited for event in events))
