"""The crew's sheet."""

from typing import Annotated

from typer import Argument, Option

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import command
from bstprep.rules import crew, house


@command("crew set")
def set_crew(table: Table, settings: o.Settings = None) -> Reply:
    """Set the crew's name, coin, rep, heat, tier, turf and more. `off` stops keeping a count.

    bstprep crew set coin=6 rep+=2 heat=0 tier=1
    bstprep crew set "abilities+=Forged in the Fire"
    bstprep crew set "name=The Eels" turf=2 training=prowess mastery=true
    """
    table.game.expect_abilities()
    return table.play(house.set_crew, typed.read_settings(settings))


@command("crew advance")
def advance_crew(
    table: Table,
    waive: Annotated[bool, Option("--waive", help="Charge no coin for a new tier.")] = False,
) -> Reply:
    """Spend a full rep track: a weak hold becomes strong, or coin buys the next tier.

    bstprep crew advance
    """
    return table.play(crew.advance_crew, waive)


@command("crew prison")
def prison(
    table: Table,
    who: Annotated[list[str] | None, Argument(metavar="[WHO]", help="Who takes the fall.")] = None,
) -> Reply:
    """Send someone to prison: the wanted level drops by 1, and all heat is cleared.

    bstprep crew prison ash
    """
    return table.play(crew.go_to_prison, typed.label(" ".join(who or ())))
