"""The log, undo and redo."""

import json
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice, takewhile
from tempfile import SpooledTemporaryFile
from typing import Annotated

from bstprep.app.reply import Reply
from bstprep.app.story import moments, moments_of
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands.declaring import argument, command, flag, ranged, switch
from bstprep.views.story import Moment, log_blocks
from bstprep.views.terminal import Block, Para

USUAL_LENGTH = 100
# Bytes of a story that are turned round in memory. A longer one goes through a file.
_IN_MEMORY = 1 << 20

Steps = Annotated[int, argument("[N]", "How many commands.", min=1, max=999)]
Force = Annotated[bool, switch("Even over a value edited by hand since.")]


def _reversed_as_json(story: Iterable[Moment]) -> Iterator[str]:
    """Each as one line of JSON, from the last."""
    with SpooledTemporaryFile(_IN_MEMORY) as spool:
        sizes = array("Q", (spool.write(json.dumps(each._asdict()).encode()) for each in story))
        end = spool.tell()
        for size in reversed(sizes):
            end = spool.seek(end - size)
            yield spool.read(size).decode()


class _Log(Reply):
    """A story may be years long, so it is read again for each telling and never held whole.

    `last` bounds both the data and the words, and `usual` only the words.
    """

    def __init__(
        self, story: Callable[[], Iterator[Moment]], last: int | None, usual: int | None, blank: str
    ) -> None:
        super().__init__()
        self._story = story
        self._last = last
        self._usual = usual
        self._blank = blank

    def data(self) -> object:
        return json.loads("".join(self.json()))

    def json(self) -> Iterable[str]:
        lines = _reversed_as_json(islice(self._story(), self._last))
        # The whole story is read, or refused, before anything is written.
        first = list(islice(lines, 1))
        yield '{"entries": ['
        for number, line in enumerate(chain(first, lines)):
            # Control codes come out escaped, but for DEL.
            yield ("," if number else "") + "\n  " + line.replace("\x7f", "\\u007f")
        yield "\n]}\n"

    def blocks(self, unspoken: Collection[str] = ()) -> Iterable[Block]:
        story = self._story()
        lines = _reversed_as_json(islice(story, self._last or self._usual))
        if not (first := list(islice(lines, 1))):
            yield Para(self._blank)
        elif not self._last and next(story, None):
            yield Para("For the earlier story, add --all.", tone="dim")
        yield from log_blocks(Moment(**json.loads(line)) for line in chain(first, lines))


@command("log", "log who=who? show?", does="looks", menu=menu.BETWEEN)
def log(
    table: Table,
    who: Annotated[
        str | None, flag("NAME", "Only this character's part, under any old name too.")
    ] = None,
    night: Annotated[
        int | None, flag("N", "Only this night.", "--night", "--session", min=0)
    ] = None,
    last: Annotated[int | None, ranged(1, 10**6, "Only the latest N commands.")] = None,
    whole: Annotated[bool, switch("The whole story, not just the latest.", "--all")] = False,
) -> Reply:
    """Read the campaign's story. What was undone is left out.

    bstprep log
    bstprep log --who delvin --night 1
    """
    game = table.game
    campaign = table.load()

    def story() -> Iterator[Moment]:
        found = moments(game) if who is None else moments_of(game, campaign, who)
        if night is None:
            return found
        since = takewhile(lambda moment: moment.night >= night, found)
        return (moment for moment in since if moment.night == night)

    history = game.file.history.path
    missing = "" if history.exists() else f" There is no history file, {history}."
    usual = None if whole or night is not None else USUAL_LENGTH
    return _Log(story, last, usual, f"Nothing to tell.{missing}")


@command("undo", "undo steps=n? last? oops?", "oops last?", does="writes", menu=menu.EVERY_NIGHT)
def undo(table: Table, steps: Steps = 1, force: Force = False) -> Reply:
    """Take back the last command.

    bstprep undo
    bstprep undo 3
    """
    return table.reply_to(table.game.undo(steps, force))


@command("redo", "redo steps=n? last?", does="writes", menu=menu.EVERY_NIGHT)
def redo(table: Table, steps: Steps = 1, force: Force = False) -> Reply:
    """Do again what was just undone.

    bstprep redo
    """
    return table.reply_to(table.game.redo(steps, force))
