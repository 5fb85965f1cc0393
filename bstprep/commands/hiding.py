"""Keeping clocks from the players, and letting them see."""

from typing import Annotated

from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import argument, command
from bstprep.rules.fights import hiding

Clocks = Annotated[list[str], argument("CLOCK...", "Names, numbers, or all.")]


@command("hide", "hide clocks=clock_name+ clock? set?", menu=menu.PLAYERS)
def hide(table: Table, clocks: Clocks, within: o.Within = None) -> Reply:
    """Keep a clock off the players' screen and handouts. Its rules still hold.

    `all` is every clock that they can see. To show one under another name, set its shown_as.

    bstprep hide whisper
    """
    return table.play(hiding.set_hidden, tuple(clocks), True, within)


@command("reveal", "reveal clocks=clock_name+ clock? set? players?", menu=menu.PLAYERS)
def reveal(table: Table, clocks: Clocks, within: o.Within = None) -> Reply:
    """Let the players see a hidden clock.

    `all` is every clock of the fight, or else of the score.

    bstprep reveal whisper
    """
    return table.play(hiding.set_hidden, tuple(clocks), False, within)
