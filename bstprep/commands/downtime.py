"""Beginning and ending downtime, and the factions' part in it."""

from typing import Annotated

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import argument, command, switch
from bstprep.rules import downtime, phases


@command("downtime start", "start downtime", "start~ downtime @!downtime")
def start(table: Table) -> Reply:
    """Begin downtime, and list who is hurt and what each can do.

    bstprep downtime start
    """
    return table.play(phases.start_downtime)


@command("downtime end", "end downtime", "end @downtime")
def end(
    table: Table, waive: Annotated[bool, switch("Charge no stress for skipped vices.")] = False
) -> Reply:
    """End downtime. Skipped vices cost stress.

    It is 1 stress for each trauma, unless one came since the last downtime. A trauma that this
    brings counts as indulging next time. A new score ends downtime at the same cost.

    bstprep downtime end
    """
    return table.play(phases.end_downtime, charge=not waive)


@command(
    "downtime faction", f"clock=a_scheme roll {o.THROW} clock? faction? whose? fortune? downtime?"
)
def advance_faction(
    table: Table,
    clock: Annotated[str, argument("CLOCK", "The faction's clock.")],
    throw: o.Throw,
    size: o.Size = None,
) -> Reply:
    """Roll for one faction clock. By default the dice are its faction's tier.

    bstprep downtime faction lair --dice 2
    """
    return table.play(downtime.advance_faction, typed.name_of(clock), throw.dice(table), size)
