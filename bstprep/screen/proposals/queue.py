"""The proposals that wait for the GM, and the drafts behind them. Any thread may use it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, islice, takewhile
from random import Random, SystemRandom
from typing import Any, Literal, NamedTuple, TypeVar

from bstprep.app.game import Game
from bstprep.app.recording import Move
from bstprep.errors import Refused, UserError
from bstprep.model.campaign import Campaign
from bstprep.rules.dice import spare_dice
from bstprep.screen.proposals.form import Picks
from bstprep.screen.proposals.occasions import (
    NOUNS,
    OCCASIONS,
    Change,
    Occasion,
    has_acted,
    has_passed,
    was_played,
)
from bstprep.screen.proposals.trial import as_players_know
from bstprep.screen.proposals.turn import Turn
from bstprep.store.history.entries import Entry, History
from bstprep.views.players.view import Proposed

T = TypeVar("T")
Act = Literal["draft", "send", "throw", "withdraw"]

_CYCLES = {
    "position": ("risky", "desperate", "controlled"),
    "effect": ("standard", "great", "reduced"),
}
# More commands than anyone enters between two looks at the file.
_LOOKED_THROUGH = 20


class Waiting(NamedTuple):
    """A proposal as the GM sees it. Its `id` is new each time that its player sends it."""

    id: int
    who: str
    line: str
    remark: str
    has_position: bool
    thrown: bool
    command: str


class Proposals:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._is_attended = False
        self.luck: Random = SystemRandom()
        # Both are replaced whole, oldest first, so they can be read without the lock.
        self.waiting: tuple[Waiting, ...] = ()
        self.in_the_open: tuple[Proposed, ...] = ()
        self._turns: dict[tuple[str, Occasion], Turn] = {}
        self._notices: list[str] = []
        self._numbers = count(1)
        self._lock = threading.RLock()
        # The campaign as the players know it, and where its files stood when it was read.
        self._known = Campaign(name="None yet")
        self._path: object = None
        self._stamp: object = None
        self._whole = self._known
        self._revision = ""
        self._last_entry = ""

    @property
    def is_attended(self) -> bool:
        """Phones offer no turns unless a GM is there to answer them."""
        return self._is_attended

    @is_attended.setter
    def is_attended(self, is_so: bool) -> None:
        self._is_attended = is_so
        self.game.announce()

    def take_notices(self) -> list[str]:
        """What the GM should hear of proposals that went without an answer, each once."""
        return [self._notices.pop(0) for _ in range(len(self._notices))]

    def _entries_since(self) -> list[Entry]:
        latest = islice(History(self.game.file.path).backwards(), _LOOKED_THROUGH)
        entries = list(takewhile(lambda entry: entry["id"] != self._last_entry, latest))
        self._last_entry = entries[0]["id"] if entries else self._last_entry
        return entries

    def _judge_again(self, turn: Turn, change: Change) -> None:
        noun = NOUNS[turn.occasion]
        if was_played(turn.occasion, turn.who, change):
            turn.start_over(f"The GM entered your {noun} for you." if turn.is_begun else "")
        elif has_passed(turn.occasion, turn.who, change):
            dropped = "was dropped, because play has moved on."
            if turn.sent:
                self._notices.append(f"{turn.who}'s {noun} {dropped}")
            turn.start_over(f"Your {noun} {dropped} Nothing was spent." if turn.sent else "")
            turn.forget_clock()
        elif turn.sent:
            try:
                turn.judge(self._known)
            except UserError as error:
                turn.hand_back(f"Things changed while you waited. {turn.why_it_fails(error)}")
                self._notices.append(f"{turn.who}'s {noun} no longer fits, so it has gone back.")
        else:
            turn.age_note(change.has_undo)

    def _catch_up(self) -> bool:
        """Judge every turn again if the campaign has changed, and say whether it had."""
        stamp = self.game.stamp()
        if stamp == self._stamp:
            return False
        try:
            campaign, self._revision = self.game.snapshot()
            entries = self._entries_since()
        except UserError:
            # What is wrong with the file may quote a secret, and a phone may be asking.
            raise Refused("The campaign cannot be read until the GM has mended it.") from None
        if self.game.file.path != self._path:
            self._path = self.game.file.path
            self._turns.clear()
        change = Change(self._known, as_players_know(campaign), entries)
        self._known = change.after
        self._whole = campaign
        self._stamp = stamp
        for turn in self._turns.values():
            self._judge_again(turn, change)
        return True

    def _publish(self) -> None:
        sent = sorted((turn for turn in self._turns.values() if turn.sent), key=lambda t: t.number)
        self.waiting = tuple(map(self._for_the_gm, sent))
        self.in_the_open = tuple(map(_for_the_table, sent))

    def _for_the_gm(self, turn: Turn) -> Waiting:
        assert turn.sent
        is_roll = turn.occasion == "roll"
        again = is_roll and has_acted(self._known, turn.who)
        return Waiting(
            id=turn.number,
            who=turn.who,
            line=turn.line(),
            remark=f"{turn.who} has already acted this round." if again else "",
            has_position=is_roll,
            thrown=bool(turn.thrown and turn.dice_sent),
            command=turn.sent.form.command,
        )

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with self._lock:
                try:
                    self._catch_up()
                    yield
                finally:
                    self._publish()
        finally:
            self.game.announce()

    def refresh(self) -> None:
        """To be called whenever the campaign may have changed. A broken file changes nothing."""
        with self._lock, suppress(Refused):
            before = self.waiting
            if self.is_attended and self._catch_up():
                self._publish()
        if self.waiting != before:
            self.game.announce()

    def campaign_at(self, stamp: object) -> Campaign | None:
        """The copy that was read at that stamp, if any. It is shared, so it is only to be read."""
        with self._lock:
            return self._whole if stamp == self._stamp else None

    def _turn(self, name: str, occasion: Occasion) -> Turn:
        if (name, occasion) not in self._turns:
            self._turns[name, occasion] = Turn(name, occasion)
        return self._turns[name, occasion]

    def on_the_phone(self, name: str) -> dict[str, Any]:
        """One player's forms, and the last word on each of their proposals."""
        self.refresh()
        with self._lock:
            turns = [self._turn(name, each) for each in OCCASIONS if self.is_attended]
            shown = [turn.on_the_phone(self._known) for turn in turns]
            return {
                "turns": [each for each in shown if each],
                "notes": {turn.occasion: turn.note for turn in turns if turn.note},
            }

    def hear(
        self, name: str, act: Act, occasion: Occasion, token: str, picks: Picks, dice: Sequence[int]
    ) -> None:
        """Do what a player asks with their own turn."""
        if not self.is_attended:
            raise Refused("The GM is not taking turns from phones.")
        with self._changing():
            turn = self._turn(name, occasion)
            if token != turn.token:
                raise Refused("Things have moved on since you chose that. Look again.")
            if act == "withdraw":
                if turn.thrown and turn.dice_sent:
                    raise Refused("The dice have been rolled, so only the GM can send it back.")
                turn.hand_back("")
                return
            if turn.sent:
                raise Refused("That is with the GM already.")
            turn.draft(picks, dice)
            if act != "draft":
                turn.judge(self._known, spare_dice(self.luck.random) if act == "throw" else ())
                turn.number = next(self._numbers)
                turn.note = ""

    def _numbered(self, number: int) -> Turn:
        for turn in self._turns.values():
            if turn.sent and turn.number == number:
                return turn
        raise Refused("That is no longer waiting. Nothing was changed.")

    def cycle(self, number: int, scale: Literal["position", "effect"]) -> None:
        """Turn a waiting roll to the next position or effect."""
        with self._changing():
            turn = self._numbered(number)
            if turn.occasion != "roll":
                raise Refused(f"Only an action roll has {scale}.")
            steps = _CYCLES[scale]
            turn.terms[scale] = steps[(steps.index(turn.terms[scale]) + 1) % len(steps)]
            turn.judge(self._known)

    def send_back(self, number: int, why: str = "") -> None:
        with self._changing():
            turn = self._numbered(number)
            turn.hand_back(f"The GM sent your {NOUNS[turn.occasion]} back. {why}".strip())

    def accept(self, number: int, play: Callable[[Sequence[Move], str], T]) -> T:
        """`play` saves the moves, if the campaign is still at the revision that it is given."""
        with self._changing():
            turn = self._numbered(number)
            reply = play([turn.move(spare_dice(self.luck.random))], self._revision)
            turn.start_over("")
            self._catch_up()
            turn.note = f"The GM accepted your {NOUNS[turn.occasion]}."
            return reply


def _for_the_table(turn: Turn) -> Proposed:
    assert turn.sent
    return Proposed(
        id=str(turn.number),
        who=turn.who,
        words=turn.sent.form.words(turn.picks),
        dice=list(turn.dice_sent),
        kept=turn.kept,
        thrown=bool(turn.thrown and turn.dice_sent),
    )
