"""The index of commands, so that one can be found and listed without importing them all.

`index.jsonl` is written from the declarations by `python -m tests.command_index`.
"""

import json
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bstprep.app.table import Does
    from bstprep.commands.declaring import Command

INDEX = Path(__file__).with_name("index.jsonl")
# The command whose short lines are a tally's rows, and are read nowhere else.
ROW = "tally-row"
EVERY_NIGHT = "Every night"
IN_A_SCORE = "Harm, stress and clocks"
PLAYERS = "What the players see"
BETWEEN = "Between fights"
DUELS = "Blood, Sweat & Tears"
PEOPLE = "The crew and its enemies"
PREPARING = "Preparing"
FILES = "Campaign files"
SECTIONS = (EVERY_NIGHT, IN_A_SCORE, PLAYERS, BETWEEN, DUELS, PEOPLE, PREPARING, FILES)
# All that `bstprep --help` lists. A night needs no others, because any line of `play` is a command.
FIRST_TO_LEARN = {
    "Before the night": ("new", "prep", "encounter", "odds", "print", "recap"),
    "At the table": ("play", "show", "score", "fight", "roll", "duel", "downtime", "undo", "help"),
}


class Group(NamedTuple):
    """The first word of several commands."""

    menu: str
    summary: str
    example: str


GROUPS = {
    "fight": Group(EVERY_NIGHT, "Start, change and end a clock fight.", "fight start knife"),
    "print": Group(EVERY_NIGHT, "Make cards and sheets as PDF or HTML.", "print pack"),
    "clock": Group(IN_A_SCORE, "Add, tick and change clocks.", "clock tick tactics 2"),
    "export": Group(PLAYERS, "Make pictures for a virtual tabletop.", "export svg"),
    "score": Group(
        BETWEEN, "Begin a score, or settle its aftermath.", "score end --coin 4 --heat 2"
    ),
    "downtime": Group(
        BETWEEN, "Recover, indulge and work between scores.", "downtime recover all --free"
    ),
    "session": Group(BETWEEN, "Mark game nights.", "session start"),
    "duel": Group(DUELS, "Play a duel, or weigh one up.", "duel turn Ash Bravo"),
    "pc": Group(
        PEOPLE, "Add and correct the players' characters.", "pc add Delvin playbook=Lurk prowl=2"
    ),
    "npc": Group(PEOPLE, "Add and correct the GM's characters.", "npc add Grull veteran"),
    "crew": Group(PEOPLE, "Keep coin, rep, heat and tier.", "crew set coin=4"),
    "faction": Group(
        PEOPLE,
        "Keep the factions that the crew has met.",
        'faction add "The Tallow Boys" tier=2 theme=gang',
    ),
    "import": Group(
        PEOPLE,
        "Bring in factions from your notes, or characters from Foundry.",
        "import foundry delvin.json",
    ),
    "rules": Group(PREPARING, "See and change house rules.", "rules set take_ticks_on 1-5"),
}


class Entry(NamedTuple):
    """What is known of a command before its module is imported."""

    name: str
    address: str
    menu: str
    does: "Does"
    summary: str
    says: list[str]

    @property
    def has_long_form(self) -> bool:
        return bool(self.menu) or self.name.split()[0] in GROUPS

    def load(self) -> "Command[...]":
        module, name = self.address.split(":")
        found: Command[...] = getattr(import_module(f"bstprep.{module}"), name)
        return found


@cache
def entries() -> dict[str, Entry]:
    rows = (Entry(*json.loads(row)) for row in INDEX.read_text("utf-8").splitlines())
    return {entry.name: entry for entry in rows}


@cache
def under(group: str = "") -> dict[str, Entry | Group]:
    """The commands that follow a group's word, or with no group all the first words."""
    found: dict[str, Entry | Group] = {}
    for name, entry in entries().items():
        first, _, second = name.partition(" ")
        if entry.has_long_form and not group:
            found[first] = GROUPS.get(first, entry)
        elif entry.has_long_form and first == group and second:
            found[second] = entry
    return found
