"""Options that several commands share."""

from dataclasses import dataclass
from typing import Annotated, Any

from bstprep.app import typed
from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.app.typed import MoreDice, read_pool
from bstprep.commands.declaring import Words, argument, flag, ranged, switch
from bstprep.errors import Malformed, UserError
from bstprep.model.fields import Tier
from bstprep.model.wording import quoted
from bstprep.model.words import GROUNDS, Ground, word
from bstprep.rules.dice import Dice


def choice(
    words: tuple[str, ...], what: str, help: str, *spellings: str, bare: bool = False
) -> Any:
    """A flag that takes one of these words, or its start. A `bare` one may take none."""
    metavar = "|".join(words)
    return flag(
        f"[{metavar}]" if bare else metavar,
        help,
        *spellings,
        parser=lambda given: "" if bare and not given else word(given, words, what),
        autocompletion=lambda incomplete: [w for w in words if w.startswith(incomplete)],
    )


def one_of(words: tuple[str, ...], metavar: str, help: str, what: str = "") -> Any:
    """The same for an argument. Unless told `what` the word is, a refusal uses the metavar."""
    what = what or metavar.strip("[]").lower()
    return argument(metavar, help, parser=lambda given: word(given, words, what))


def in_short(metavar: str, help: str) -> Any:
    """An argument that Typer cannot read, and that only the command's short lines fill."""

    def refuse(given: str) -> None:
        raise Malformed(f"{quoted(given)} is not understood. {help}")

    return argument(metavar, help, parser=refuse)


def label(help: str, *spellings: str, metavar: str = "TEXT") -> Any:
    """A flag that takes a name, or a few words."""
    return flag(metavar, help, *spellings, parser=typed.label)


def tier(help: str, *spellings: str) -> Any:
    return flag("N", help, *spellings, parser=lambda n: typed.read(Tier(), n, "--tier"))


def phrase(words: Words) -> str:
    return typed.label(" ".join(words or ()))


def _characters(incomplete: str) -> list[str]:
    try:
        names = [who.name for who in Game().load().everyone]
    except UserError:
        return []
    return [name for name in names if name.startswith(incomplete)]


Who = Annotated[str, argument("WHO", "A character.", autocompletion=_characters)]
WhoOrAll = Annotated[str, argument("WHO", 'A character, or "all".', autocompletion=_characters)]
Some = Annotated[Words, argument("[WHO]...", "Characters.", autocompletion=_characters)]
_USUAL_FIGHT = "By default the one being fought, or else the latest."
WhichEncounter = Annotated[str | None, argument("[ENCOUNTER]", _USUAL_FIGHT)]
Within = Annotated[str | None, flag("ENCOUNTER", _USUAL_FIGHT, "--in", "--encounter")]
Settings = Annotated[
    Words, argument("[KEY=VALUE]...", "Also --KEY VALUE; += and -= add and take away.")
]
Rolled = Annotated[str | None, flag("D,D", "What the table rolled.", "--rolled", "-r")]
_POOL = "Dice to roll; +1d is one more than the sheet gives."
Pool = Annotated[int | None, flag("N", _POOL, "--dice", "-d", parser=read_pool)]
Bonus = Annotated[Words, flag("[N]", "One die more, or N, on your word.", "--bonus")]
Waive = Annotated[bool, switch("It costs no stress, on your word.")]
Action = Annotated[str | None, flag("ACTION", "Take the pool from the sheet.", "--action", "-a")]
Crew = Annotated[Words, flag("WHO", "Only these. Repeat for each.", "--with")]
Seed = Annotated[int | None, flag("N", "Makes chance repeatable.")]
TraumaWord = Annotated[str, label("Names a trauma, should one follow.", metavar="WORD")]
GroundWord = Annotated[
    Ground | None,
    choice(GROUNDS, "environment", "The ground they are on.", "--environment", "--ground"),
]
Size = Annotated[int | None, ranged(1, 24, "Start it, at this size.")]
Track = Annotated[str, argument("[TRACK]", "playbook, an attribute, or one of its actions.")]

# The same in a short line.
THROW = "rolled=faces? pool=dice? bonus=bonus* roll?"


@dataclass
class Throw:
    """What the table rolled, or what bstprep is to roll."""

    rolled: Rolled = None
    pool: Pool = None
    bonus: Bonus = None
    seed: Seed = None

    def dice(self, table: Table) -> Dice:
        return typed.dice_from(table.random(self.seed), self.rolled, self.pool, self.bonus)


def only_one(**given: object) -> None:
    used = [
        name
        for name, value in given.items()
        if value is not None and value is not False and not isinstance(value, MoreDice)
    ]
    if len(used) > 1:
        first, second = (f"--{name.replace('_', '-')}" for name in used[:2])
        raise Malformed(f"{first} and {second} do not go together. Leave one out.")
