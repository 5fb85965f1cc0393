"""Playing a game from Python, with the lines that a GM would type."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from random import Random
from weakref import WeakKeyDictionary

from bstprep.app.game import Game, Result
from bstprep.app.table import Table, Unsaved
from bstprep.model.events import Event
from bstprep.play.line_runner import LineRunner, Said
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Block, Screen

# A fight drawn by one line can be started by the next, for as long as the script keeps its game.
_UNSAVED: WeakKeyDictionary[Game, Unsaved] = WeakKeyDictionary()


def _lines(blocks: Iterable[Block]) -> list[str]:
    screen = Screen(io.TextIOWrapper(io.BytesIO(), encoding="utf-8"))
    screen.width = sys.maxsize
    return screen.lines(blocks)


def enter(game: Game, line: str, seed: int | None = None) -> Result:
    """Do one line of `bstprep play`: a roll in short words, or any command. Nothing is asked."""
    table = Table(game)
    table.unsaved = _UNSAVED.setdefault(game, table.unsaved)
    runner = LineRunner(table, Random(seed))
    said = Said(line)
    try:
        runner.enter(said)
    finally:
        runner.serving.close()
    result = Result(said.events, said.warnings, game.snapshot().revision if runner.campaign else "")
    result.data = json.loads("".join(said.reply.json()))
    result.text = "".join(f"{each}\n" for each in _lines(said.answer))
    return result


def describe(events: Sequence[Event]) -> list[str]:
    """Events as the lines that the log tells them in."""
    return _lines(narrate(events, live=False))
