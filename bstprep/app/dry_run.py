"""Trying a command on a copy of the campaign, to see what it would do."""

from collections.abc import Sequence
from copy import copy as shallow_copy
from random import Random
from typing import Any, NamedTuple, TypeVar

from bstprep.app.asking import Question
from bstprep.app.console import Console
from bstprep.app.game import Game, Result, Snapshot
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Call, Table
from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.consistency import settle
from bstprep.model.wording import counted
from bstprep.rules.dice import Dice, NeedsDice
from bstprep.views.terminal import Para

T = TypeVar("T")


class Unforeseeable(Exception):
    """What the command does cannot be known until it is run. The text says why, if it helps."""


class _StopsAtQuestions(Console):
    def __init__(self, real: Console) -> None:
        self.can_ask = real.can_ask
        self.follows_up = real.follows_up

    def ask(self, question: Question[T]) -> T:
        raise Unforeseeable(f"Enter asks: {question.prompt}")


def _unthrown(value: Any) -> Any:
    """The value without the dice that bstprep has thrown in case they are needed."""
    if isinstance(value, Dice):
        return value._replace(spare=())
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(_unthrown, value))
    if isinstance(value, tuple | list):
        return type(value)(map(_unthrown, value))
    return value


class _GameCopy(Game):
    """It reads the real game's files, and saves only in memory. A `blind` one throws no dice."""

    def __init__(self, game: Game, now: Snapshot, blind: bool) -> None:
        vars(self).update(vars(game))
        self.watchers = []
        self.moves: list[Move] = []
        self._now = now
        self._blind = blind

    def snapshot(self) -> Snapshot:
        return self._now._replace(campaign=self.equip(self._now.campaign))

    def peek(self) -> Campaign:
        return self.load()

    def take_warnings(self) -> list[str]:
        return []

    def play_all(self, command: str, moves: Sequence[Move], revision: str | None = None) -> Result:
        self.moves += moves
        if self._blind:
            moves = [move._replace(args=_unthrown(move.args)) for move in moves]
        campaign, events = played(self.load(), moves)
        for path, fault in settle(campaign):
            raise Refused(f"Nothing was changed. {path[-1]}: {fault}")
        self._now = self._now._replace(campaign=campaign)
        return Result(events, [], self._now.revision)


class _TableCopy(Table):
    def run(self, call: Call) -> Reply:
        if call.does != "plays":
            raise Unforeseeable
        return super().run(call)

    def require_for_real(self, said: str = "") -> None:
        raise Unforeseeable(said)


class Tried(NamedTuple):
    reply: Reply
    campaign: Campaign


def _tried(table: Table, call: Call, now: Snapshot, console: Console, luck: Random | None) -> Tried:
    game = _GameCopy(table.game, now, blind=luck is None)
    copy = _TableCopy(game, console)
    vars(copy.unsaved).update(vars(table.unsaved))
    copy.luck = luck or shallow_copy(table.luck)
    try:
        return Tried(copy.run(call), game.load())
    except NeedsDice as roll:
        pool = counted(roll.pool, "die", "dice") if roll.pool else "2 dice, and keeps the lower"
        raise Unforeseeable(f"bstprep rolls {pool}.") from None


def try_out(table: Table, call: Call, now: Snapshot, luck: Random | None = None) -> Tried:
    """What the call would do if nobody were asked anything. Only with `luck` are dice thrown."""
    return _tried(table, call, now, Console(), luck)


def rehearse(table: Table, call: Call, now: Snapshot | None = None) -> Reply:
    """The reply that the call would get. Nothing is saved, and `now` is left as it is."""
    console = _StopsAtQuestions(table.console)
    return _tried(table, call, now or table.game.snapshot(), console, None).reply


def moves_of(table: Table, calls: Sequence[Call], now: Snapshot) -> list[Move]:
    """The rules that these calls play, one after another. Nothing is saved."""
    game = _GameCopy(table.game, now, blind=False)
    copy = _TableCopy(game, table.console)
    copy.luck = table.luck
    for call in calls:
        try:
            warnings = copy.run(call).warnings
        except Unforeseeable as why:
            if any(why.args):
                raise
            raise Refused(f"Give {call.name} a line of its own. Nothing was done.") from None
        for warning in warnings:
            table.warn(warning)
    table.game.expect_abilities()
    return game.moves


def words_of(reply: Reply, most: int = 3) -> str:
    """The first few lines of a reply, run together."""
    said = [block.head + block.text for block in reply.blocks() if isinstance(block, Para)]
    return " ".join(list(filter(None, said))[:most])
