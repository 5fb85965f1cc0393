"""Options that several commands share."""

from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option

from bstprep.app import typed
from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.app.typed import MoreDice, read_pool
from bstprep.errors import Malformed, UserError
from bstprep.model.fields import Tier
from bstprep.model.wording import quoted
from bstprep.model.words import EFFECTS, GROUNDS, POSITIONS, Effect, Ground, Position, word
from bstprep.rules.dice import Dice


def choice(words: tuple[str, ...], *names: str, help: str, what: str, bare: bool = False) -> Any:
    """An option that takes one of these words, or its start. A `bare` one may take none."""
    metavar = "|".join(words)
    return Option(
        *names,
        help=help,
        metavar=f"[{metavar}]" if bare else metavar,
        parser=lambda given: "" if bare and not given else word(given, words, what),
        autocompletion=lambda incomplete: [w for w in words if w.startswith(incomplete)],
    )


def one_of(words: tuple[str, ...], metavar: str, help: str, what: str) -> Any:
    """The same for an argument."""
    return Argument(metavar=metavar, help=help, parser=lambda given: word(given, words, what))


def in_short(metavar: str, help: str) -> Any:
    """An argument that Typer cannot read, and that only the command's short lines fill."""

    def refuse(given: str) -> None:
        raise Malformed(f"{quoted(given)} is not understood. {help}")

    return Argument(metavar=metavar, help=help, parser=refuse)


def label(*names: str, metavar: str = "TEXT", help: str) -> Any:
    """An option that takes a name, or a few words."""
    return Option(*names, metavar=metavar, help=help, parser=typed.label)


def tier(*names: str, help: str) -> Any:
    return Option(*names, metavar="N", help=help, parser=lambda n: typed.read(Tier(), n, "--tier"))


def _characters(incomplete: str) -> list[str]:
    try:
        names = [who.name for who in Game().load().everyone]
    except UserError:
        return []
    return [name for name in names if name.startswith(incomplete)]


Who = Annotated[str, Argument(metavar="WHO", help="A character.", autocompletion=_characters)]
WhoOrAll = Annotated[
    str, Argument(metavar="WHO", help='A character, or "all".', autocompletion=_characters)
]
Some = Annotated[
    list[str] | None, Argument(metavar="[WHO]...", help="Characters.", autocompletion=_characters)
]
WhichEncounter = Annotated[
    str | None,
    Argument(metavar="[ENCOUNTER]", help="By default the one being fought, or else the latest."),
]
Settings = Annotated[
    list[str] | None,
    Argument(metavar="[KEY=VALUE]...", help="Also --KEY VALUE; += and -= add and take away."),
]
Rolled = Annotated[
    str | None, Option("--rolled", "-r", metavar="D,D", help="What the table rolled.")
]
Pool = Annotated[
    int | None,
    Option(
        "--dice",
        "-d",
        metavar="N",
        parser=read_pool,
        help="Dice to roll; +1d is one more than the sheet gives.",
    ),
]
Bonus = Annotated[
    list[str] | None, Option("--bonus", metavar="[N]", help="One die more, or N, on your word.")
]
Waive = Annotated[bool, Option("--waive", help="It costs no stress, on your word.")]
Action = Annotated[
    str | None, Option("--action", "-a", metavar="ACTION", help="Take the pool from the sheet.")
]
Crew = Annotated[
    list[str] | None, Option("--with", metavar="WHO", help="Only these. Repeat for each.")
]
Seed = Annotated[int | None, Option(metavar="N", help="Makes chance repeatable.")]
TraumaWord = Annotated[str, label(metavar="WORD", help="Names a trauma, should one follow.")]
PositionWord = Annotated[
    Position, choice(POSITIONS, "--position", "-p", help="Before modifiers.", what="position")
]
EffectWord = Annotated[
    Effect, choice(EFFECTS, "--effect", "-e", help="Before modifiers.", what="effect")
]
GroundWord = Annotated[
    Ground | None,
    choice(
        GROUNDS, "--environment", "--ground", help="The ground they are on.", what="environment"
    ),
]
Size = Annotated[int | None, Option(metavar="N", min=1, max=24, help="Start it, at this size.")]
Track = Annotated[
    str, Argument(metavar="[TRACK]", help="playbook, an attribute, or one of its actions.")
]
Within = Annotated[
    str | None,
    Option(
        "--in",
        "--encounter",
        metavar="ENCOUNTER",
        help="By default the one being fought, or else the latest.",
    ),
]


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
