"""Humours, wounds and gear."""

from typing import Annotated

from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import argument, command, flag, switch
from bstprep.model import limits
from bstprep.model.spelling import fold
from bstprep.model.words import HUMOURS, Humour, word
from bstprep.rules.duels import humours
from bstprep.views.listings import gear_view


@command(
    "recoup",
    "who=people|all_of_them recoup|recover humour=humour full=fully?",
    "who=people|all_of_them recoup humour='all' full=fully?",
    menu=menu.DUELS,
)
def recoup(
    table: Table,
    who: o.WhoOrAll,
    humour: Annotated[str, argument("HUMOUR", "blood, sweat, tears or all.")],
    full: Annotated[bool, switch("To the maximum, not by rating.")] = False,
) -> Reply:
    """Regain a humour.

    bstprep recoup delvin sweat
    bstprep recoup all blood --full
    """
    which = HUMOURS if fold(humour) == "all" else [word(humour, HUMOURS, "humour")]
    return table.play(humours.recoup, who, which, table.library(table.load()).edges(), full)


@command("spend", "who=people humour=humour amount=loss", menu=menu.DUELS)
def spend(
    table: Table,
    who: o.WhoOrAll,
    humour: Annotated[Humour, o.one_of(HUMOURS, "HUMOUR", "blood, sweat or tears.")],
    amount: Annotated[int, argument("N", "Points.", min=1, max=limits.POOL)],
    dear: Annotated[
        str, o.label("Who they lose standing with, if Tears run out.", metavar="NAME")
    ] = "",
) -> Reply:
    """Spend a humour outside a contest.

    bstprep spend ash sweat 2
    """
    return table.play(humours.spend, who, humour, amount, dear)


@command(
    "wound",
    "who=people wound _=one? take?",
    "by=who > wound > who=patient @!holder",
    "who wound by=agent @!holder",
    menu=menu.DUELS,
)
def wound(
    table: Table,
    who: o.WhoOrAll,
    scar: Annotated[str, o.label("The scar, if it is their third.")] = "",
    by: Annotated[str, flag("WHO", "Who gave it, and so sets off a called-out clock's move.")] = "",
) -> Reply:
    """Give a wound.

    bstprep wound bravo
    """
    return table.play(humours.wound, who, scar, by)


@command("gear", does="looks", menu=menu.DUELS)
def list_gear(table: Table) -> Reply:
    """List the gear, talents and ready opponents.

    bstprep gear
    """
    content = table.library(table.load_if_any()).duels
    wanted = {"gear", "talents", "opponents"}
    return Reply(data=lambda: content.model_dump(include=wanted), blocks=lambda: gear_view(content))
