"""The turns that wait for the GM, and the drafts behind them. Any thread may use it.

A turn that is sent waits until one act names it: it is accepted, replaced by the GM's edit,
withdrawn, or sent back. bstprep sends back only a turn that can no longer be played as it was sent.
"""

import json
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Literal, NamedTuple

from bstprep.app.game import Game
from bstprep.app.reply import Reply
from bstprep.app.table import Call, Table
from bstprep.errors import Refused, UserError
from bstprep.model.campaign import Campaign
from bstprep.rules.dice import spare_dice
from bstprep.screen.proposals.forms import COMMANDS, GONE, Forms, Occasion, Picks
from bstprep.screen.proposals.players_knowledge import Sight, look_at
from bstprep.screen.proposals.turn import Turn
from bstprep.store.history.entries import Entry, History
from bstprep.store.recent import state_folder

Act = Literal["draft", "send", "throw", "withdraw", "close"]
Scale = Literal["position", "effect"]

_CYCLES = {
    "position": ("risky", "desperate", "controlled"),
    "effect": ("standard", "great", "reduced"),
}
_LEFT = "The GM left play before answering it."
_CUT_SHORT = "The GM was entering this when bstprep stopped. Ask them whether it was played."


class Waiting(NamedTuple):
    """A turn as the GM sees it. Its `id` is new each time that its player sends it."""

    id: str
    who: str
    command: str
    line: str
    remark: str
    thrown: bool


class Ending(NamedTuple):
    """What became of a player's last turn. `entry` is its step in the history, if it was played."""

    words: str
    entry: str = ""


def _sent_back(turn: Turn, why: str) -> Ending:
    return Ending(f"Your {turn.noun} was sent back, and nothing was spent. {why}")


def _scene(campaign: Campaign) -> tuple[str, bool]:
    return campaign.fight.encounter if campaign.fight else "", campaign.downtime is not None


class Proposals:
    def __init__(self, game: Game) -> None:
        self.game = game
        # Phones offer no turns unless a GM is there to answer them.
        self.is_attended = False
        self.luck: Random = SystemRandom()
        # Both are replaced whole, oldest first, so they can be read without the lock.
        self.waiting: tuple[Waiting, ...] = ()
        self.in_the_open: tuple[dict[str, Any], ...] = ()
        # The id of the turn that the GM is editing, which nothing else may end meanwhile.
        self.editing = ""
        # The last step in the history before the GM began to accept or edit a turn.
        self._step_before: Entry | None = None
        self._turns: dict[str, Turn] = {}
        self._queue: dict[str, Turn] = {}
        self._endings: dict[str, Ending] = {}
        self._notices: list[str] = []
        self._lock = threading.RLock()
        nothing = Campaign(name="None yet")
        self._sight = Sight(None, nothing, [], [], nothing, {})
        # The endings are kept in this file too, for a phone that was asleep until a restart.
        self._file = Path()
        self._filed: dict[str, Ending] = {}

    def take_notices(self) -> list[str]:
        """What the GM should hear of turns that they did not answer, each once."""
        return [self._notices.pop(0) for _ in range(len(self._notices))]

    def _end(self, turn: Turn, ending: Ending) -> None:
        del self._queue[turn.token]
        self._endings[turn.key] = ending
        if ending.entry:
            turn.start_over()
        else:
            turn.hand_back()

    def _return_unanswered(self, turn: Turn, why: str) -> None:
        self._notices.append(f"{turn.who}'s {turn.noun} has gone back unplayed: {turn.call().line}")
        self._end(turn, _sent_back(turn, why))

    def _return_all(self, why: str) -> None:
        for turn in list(self._queue.values()):
            self._return_unanswered(turn, why)
        self._publish()

    def _follow_campaign(self) -> None:
        name = f"turns-{zlib.crc32(bytes(self.game.file.path.resolve())):08x}.json"
        if (file := state_folder() / name) != self._file:
            self._return_all("The GM opened another campaign.")
            self._file = file
            self._turns = {}
            self._filed = {}
            with suppress(OSError, ValueError, TypeError):
                self._filed = {key: Ending(*rest) for key, rest in json.loads(file.read_bytes())}
            self._endings = dict(self._filed)

    def _catch_up(self) -> None:
        """Judge every turn again if the campaign has changed."""
        before = self._sight
        if self.game.stamp() == before.stamp:
            return
        self._follow_campaign()
        self._sight = look_at(self.game)
        fresh = takewhile(lambda entry: entry not in before.latest, self._sight.latest)
        undone = [f"The GM undid the last {e['command']}. " for e in fresh if e["kind"] == "undo"]
        has_moved_on = _scene(self._sight.campaign) != _scene(before.campaign)
        for turn in self._turns.values():
            turn.forms = Forms(self.game, self._sight, turn.who, turn.occasion)
            if turn.sent and turn.token != self.editing:
                try:
                    turn.judge()
                except Refused as error:
                    self._return_unanswered(turn, "".join([*undone[:1], error.cause]))
            if turn.is_begun and not turn.sent and (has_moved_on or not turn.form):
                turn.start_over()
        self._publish()

    def _for_the_gm(self, turn: Turn) -> Waiting:
        fight = self._sight.campaign.fight
        again = turn.occasion == "roll" and fight and turn.who not in fight.waiting
        remark = f"{turn.who} has already acted this round." if again else ""
        call = turn.call()
        return Waiting(turn.token, turn.who, call.name, call.line, remark, bool(turn.thrown))

    def _publish(self, accepting: str = "") -> None:
        self.waiting = tuple(map(self._for_the_gm, self._queue.values()))
        self.in_the_open = tuple(turn.in_the_open() for turn in self._queue.values())
        # A turn that is being entered may be saved before this file is next written.
        entering = accepting, self.editing
        if_closed_now = {
            turn.key: Ending(_CUT_SHORT) if token in entering else _sent_back(turn, _LEFT)
            for token, turn in self._queue.items()
        }
        if (endings := self._endings | if_closed_now) != self._filed:
            self._filed = endings
            with suppress(OSError):
                # Writing over a file makes some systems wait for the disk.
                self._file.unlink(missing_ok=True)
                self._file.write_text(json.dumps(list(endings.items())), "utf-8")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            try:
                self._catch_up()
                yield
            finally:
                self._publish()
                self.game.announce()

    def refresh(self) -> Sight:
        """The game as it is now. It is shared, so it is only to be read."""
        with self._lock:
            before = self.waiting
            self._catch_up()
            if self.waiting != before:
                self.game.announce()
            return self._sight

    # The phones.

    def _turn(self, name: str, occasion: Occasion) -> Turn:
        if (key := f"{occasion} {name}") not in self._turns:
            self._turns[key] = Turn(key, Forms(self.game, self._sight, name, occasion))
        return self._turns[key]

    def _note(self, turn: Turn) -> str:
        words, entry = self._endings.get(turn.key, Ending(""))
        kinds = [each["kind"] for each in self._sight.latest if each["origin"] == entry]
        if entry and not kinds:
            return ""
        return f"{words} Then it was undone." if kinds[:1] == ["undo"] else words

    def on_the_phone(self, name: str) -> dict[str, Any]:
        """One player's forms, and what became of their last turn of each kind."""
        with self._lock:
            with suppress(UserError):
                self.refresh()
            turns = [self._turn(name, occasion) for occasion in COMMANDS]
            shown = [turn.on_the_phone() for turn in turns if self.is_attended]
            notes = {turn.occasion: note for turn in turns if (note := self._note(turn))}
            return {"turns": list(filter(None, shown)), "notes": notes}

    def hear(
        self, name: str, act: Act, occasion: Occasion, token: str, picks: Picks, dice: Sequence[int]
    ) -> None:
        """Do what a player asks with their own turn."""
        try:
            self.refresh()
        except UserError:
            # What is wrong with the file may quote a secret.
            raise Refused("The campaign cannot be read until the GM has mended it.") from None
        with self._changing():
            turn = self._turn(name, occasion)
            if not self.is_attended:
                raise Refused("The GM is not taking turns from phones.")
            if token != turn.token or (act == "withdraw") != bool(turn.sent):
                raise Refused("Things have moved on since you chose that. Look again.")
            if not turn.is_begun:
                self._endings.pop(turn.key, None)
            if act == "withdraw":
                self._withdraw(turn)
            elif act == "close":
                self._close(turn)
            elif act == "draft":
                turn.draft(picks, dice)
            elif not turn.draft(picks, dice):
                raise Refused(GONE)
            else:
                turn.judge(spare_dice(self.luck.random) if act == "throw" else ())
                self._queue[token] = turn
                self._endings.pop(turn.key, None)

    def _withdraw(self, turn: Turn) -> None:
        if turn.thrown:
            raise Refused("The dice have been rolled, so only the GM can send it back.")
        if turn.token == self.editing:
            raise Refused("The GM is entering it now.")
        self._end(turn, Ending(f"You took your {turn.noun} back."))

    def _close(self, turn: Turn) -> None:
        if turn.thrown:
            dice = ",".join(map(str, turn.faces))
            self._notices.append(f"{turn.who} gave up the {dice} that bstprep rolled for them.")
        self._endings.pop(turn.key, None)
        turn.start_over()

    # The GM.

    def _named(self, id: str) -> Turn:
        if id not in self._queue:
            raise Refused("That is no longer waiting. Nothing was changed.")
        return self._queue[id]

    def _end_as_played(self, turn: Turn, words: str) -> None:
        entry = History(self.game.file.path).newest()
        self._end(turn, Ending(words, entry["origin"] if entry else "unrecorded"))

    def _end_if_saved(self, id: str) -> None:
        if id in self._queue and History(self.game.file.path).newest() != self._step_before:
            self._end_as_played(self._queue[id], _CUT_SHORT)

    def cycle(self, id: str, scale: Scale) -> None:
        """Turn a waiting roll to the next position or effect."""
        with self._changing():
            turn = self._named(id)
            if turn.occasion == "roll":
                steps = _CYCLES[scale]
                usual = {"position": self._sight.campaign.who(turn.who).usual_position}
                now = steps.index((usual | turn.terms).get(scale, steps[0]))
                turn.terms[scale] = steps[(now + 1) % len(steps)]
                turn.judge()

    def send_back(self, id: str) -> None:
        with self._changing():
            turn = self._named(id)
            self._end(turn, Ending(f"The GM sent your {turn.noun} back."))

    def acceptance(self, waiting: Waiting) -> Call:
        """It plays the turn's own call, if that turn is still waiting."""

        def accept(table: Table) -> Reply:
            with self._changing():
                turn = self._named(waiting.id)
                self._step_before = History(self.game.file.path).newest()
                self._publish(accepting=waiting.id)
                try:
                    reply = table.run(turn.call())
                    self._end_as_played(turn, f"The GM accepted your {turn.noun}.")
                finally:
                    self._end_if_saved(waiting.id)
                return reply

        return Call(waiting.command, accept)

    def edit(self, id: str) -> None:
        with self._changing():
            self.editing = self._named(id).token
            self._step_before = History(self.game.file.path).newest()

    def stop_editing(self, was_entered: bool) -> None:
        with self._lock:
            if was_entered and (turn := self._queue.get(self.editing)):
                self._end_as_played(turn, f"The GM replaced your {turn.noun} with their own edit.")
                self._publish()
            self.editing = ""
            # It was not judged while it was being edited.
            self._sight = self._sight._replace(stamp=None)
        self.game.announce()

    def leave(self) -> list[str]:
        """Send back whatever is waiting, and give the notices that the GM has not had."""
        with self._lock:
            self.is_attended = False
            self._end_if_saved(self.editing)
            self._return_all(_LEFT)
        self.game.announce()
        return self.take_notices()
