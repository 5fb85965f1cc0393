"""Starting, changing and ending a clock fight."""

from typing import Annotated

from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import argument, command, switch
from bstprep.rules.fights import fight
from bstprep.rules.prep.plan import next_fight

Fighters = Annotated[list[str], argument("WHO...", "Characters.")]


@command(
    "fight start",
    "fight encounter=a_fight? start? encounter? @!fight",
    "start encounter=a_fight encounter?",
    "start encounter @!fight @!drawn_fight",
)
def start(
    table: Table,
    encounter: o.WhichEncounter = None,
    crew: o.Crew = None,
    reset: Annotated[bool, switch("Empty its clocks first.")] = False,
) -> Reply:
    """Begin a fight against a saved encounter.

    bstprep fight start knife
    bstprep fight start knife --with delvin --with ash
    """
    if encounter is None and (ahead := next_fight(table.load())):
        encounter = ahead.name
    return table.play(fight.start_fight, encounter, crew or (), reset)


@command(
    "fight end",
    "end fight encounter?",
    "end encounter? @fight @!duel",
    "won=won fight? end? crew? @fight",
    "enemies surrender fled='true' fight? end? each? @fight",
    "enemies flee fled='true' fight? end? each? @fight",
)
def end(
    table: Table,
    outcome: Annotated[
        str | None, o.one_of(("won", "fled"), "[won|fled]", "As --won or --fled.", "outcome")
    ] = None,
    won: Annotated[bool, switch("The crew won: fill the open clocks.")] = False,
    fled: Annotated[bool, switch("The enemy ran.")] = False,
) -> Reply:
    """End the fight. Unless you say that it was won, open clocks keep their ticks.

    bstprep fight end
    bstprep fight end won
    """
    won = won or outcome == "won"
    fled = fled or outcome == "fled"
    o.only_one(won=won, fled=fled)
    return table.play(fight.end_fight, fled, won)


@command("fight flee", "flee crew? everyone? fight? @fight")
def flee(table: Table) -> Reply:
    """The crew runs, and the fight ends. The enemy's clocks keep their ticks.

    bstprep fight flee
    """
    return table.play(fight.flee_fight)


@command("fight join", "who=people join fight? @fight")
def join(table: Table, who: Fighters) -> Reply:
    """Bring someone into the fight.

    bstprep fight join oskar
    """
    return table.play(fight.join_fight, who)


@command("fight leave", "who=people leave fight?", "remove who=people fight? @fight")
def leave(table: Table, who: Fighters) -> Reply:
    """Take someone out of the fight.

    bstprep fight leave ash
    """
    return table.play(fight.leave_fight, who)


@command("fight reset", "empty encounter=a_fight fight? encounter?")
def reset(table: Table, encounter: o.WhichEncounter = None) -> Reply:
    """Empty an encounter's clocks and bring back those who fled, to run it again.

    bstprep fight reset knife
    """
    return table.play(fight.reset_encounter, encounter)
