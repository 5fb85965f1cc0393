"""The rolls that are nobody's action."""

from dataclasses import replace
from typing import Annotated

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag
from bstprep.errors import Malformed
from bstprep.model.matching import candidates, match
from bstprep.rules import fortune as rules
from bstprep.rules.dice import Dice
from bstprep.rules.entanglements import ENTANGLEMENTS, pick_entanglement


def _read_how_many(given: str) -> int:
    if given.isdecimal() and 0 < int(given[:3]) <= 6:
        raise Malformed(f"Write {given}d for that many dice, or rolled {given} for a result.")
    return typed.read_pool(given)


HowMany = Annotated[
    int | None,
    argument(
        "[DICE]",
        "How many, as in 2d; by default 1. +1d and -1d add and take away.",
        parser=_read_how_many,
    ),
]


def _dice(table: Table, throw: o.Throw, pool: int | None) -> Dice:
    if pool is not None and throw.pool is not None:
        raise Malformed("Give the number of dice once, with or without --dice.")
    return (throw if pool is None else replace(throw, pool=pool)).dice(table)


@command(
    "fortune",
    "fortune rolled=faces on=aim?",
    "fortune pool=dice|bare_dice? bonus=bonus* on=aim? roll?",
    "roll pool=dice",
    "fortune~ pool=dice",
    menu=menu.IN_A_SCORE,
)
def fortune(
    table: Table,
    throw: o.Throw,
    dice: HowMany = None,
    question: Annotated[str, o.label("What is being settled.", "--for")] = "",
    on: Annotated[str | None, flag("CLOCK", "Tick this clock by 1, 2, 3 or 5.")] = None,
) -> Reply:
    """Let the dice settle something that no player rolls for.

    bstprep fortune 2d --for "Does the watch turn up?"
    bstprep fortune --rolled 5 --on lair
    """
    return table.play(rules.roll_fortune, _dice(table, throw, dice), question, on)


@command(
    "engagement",
    "engagement rolled=faces pool=dice? position?",
    "engagement pool=dice|bare_dice? bonus=bonus* roll?",
    menu=menu.IN_A_SCORE,
)
def engagement(table: Table, throw: o.Throw, dice: HowMany = None) -> Reply:
    """Roll for the position that a score opens in.

    It is one die for luck, one more for each major advantage and one less for each disadvantage.

    bstprep engagement +1d
    bstprep engagement --rolled 6,2
    """
    return table.play(rules.roll_engagement, _dice(table, throw, dice))


@command(
    "entanglement",
    "entanglement rolled=faces? roll?",
    "entanglement > picked=name take? learn?",
    menu=menu.IN_A_SCORE,
)
def entanglement(
    table: Table,
    picked: Annotated[Words, argument("[NAME]", "Your pick, to keep as a thread.")] = None,
    rolled: o.Rolled = None,
    seed: o.Seed = None,
) -> Reply:
    """Roll an entanglement, or record the one that you picked. `score end` rolls one too.

    bstprep entanglement --rolled 5
    bstprep entanglement rivals
    """
    if not picked:
        return table.play(rules.roll_entanglement, typed.dice_from(table.random(seed), rolled))
    if rolled:
        raise Malformed("Roll the entanglement first, and then record your pick.")
    from bstprep.app.story import moments
    from bstprep.views.recap_gm import last_target, open_entanglement

    name = " ".join(picked)
    offered = open_entanglement(moments(table.game))
    names = offered if candidates(name, offered) else list(ENTANGLEMENTS)
    choice = names[match(name, names, "entanglement")]
    return table.play(pick_entanglement, choice, last_target(moments(table.game)))
