"""Commands for humours, wounds and gear."""

from typing import Annotated

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.model import limits
from bstprep.model.spelling import fold
from bstprep.model.words import HUMOURS, word
from bstprep.rules.duels import humours
from bstprep.views.listings import gear_view


def recoup(
    desk: Desk,
    who: o.WhoOrAll,
    humour: Annotated[str, Argument(metavar="HUMOUR", help="blood, sweat, tears or all.")],
    full: Annotated[bool, Option("--full", help="To the maximum, not by rating.")] = False,
) -> None:
    """Regain a humour.

    bstprep recoup delvin sweat
    bstprep recoup all blood --full
    """
    which = HUMOURS if fold(humour) == "all" else [word(humour, HUMOURS, "humour")]
    desk.change(lambda now: humours.recoup(now, who, which, desk.library(now).edges(), full))


def spend(
    desk: Desk,
    who: o.WhoOrAll,
    humour: Annotated[str, Argument(metavar="HUMOUR", help="blood, sweat or tears.")],
    amount: Annotated[int, Argument(metavar="N", min=1, max=limits.POOL, help="Points.")],
    dear: Annotated[
        str, Option(metavar="NAME", help="Who they lose standing with, if Tears run out.")
    ] = "",
) -> None:
    """Spend a humour outside a contest.

    bstprep spend ash sweat 2
    """
    desk.play(humours.spend, who, word(humour, HUMOURS, "humour"), amount, o.label(dear))


def wound(
    desk: Desk,
    who: o.WhoOrAll,
    scar: Annotated[str, Option(metavar="TEXT", help="The scar, if it is their third.")] = "",
) -> None:
    """Give a wound.

    bstprep wound bravo
    """
    desk.play(humours.wound, who, o.label(scar))


def gear(desk: Desk) -> None:
    """List the gear, talents and ready opponents.

    bstprep gear
    """
    content = desk.library(desk.load_if_any()).duels
    wanted = {"gear", "talents", "opponents"}
    desk.answer(lambda: content.model_dump(include=wanted), lambda: gear_view(content))
