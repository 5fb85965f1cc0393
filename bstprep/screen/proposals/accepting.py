"""The command that plays a proposal."""

from bstprep.app.reply import Reply
from bstprep.app.table import Call, Table
from bstprep.screen.proposals.queue import Waiting


def accept(table: Table, number: int) -> Reply:
    return table.proposals.accept(number, table.play_all)


def acceptance(waiting: Waiting) -> Call:
    """It goes into the history as the command that the GM would have typed."""
    return Call.of(waiting.command, accept, waiting.id)
