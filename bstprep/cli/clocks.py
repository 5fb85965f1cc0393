"""Commands for single clocks."""

from random import Random
from typing import Annotated

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.model.words import CLOCK_KINDS, word
from bstprep.rules.fights import clock_edits, ticking

Which = Annotated[str, Argument(metavar="CLOCK", help="Its name or its number.")]
Within = Annotated[
    str | None,
    Option(
        "--in",
        "--encounter",
        metavar="ENCOUNTER",
        help="By default the one being fought, or else the latest.",
    ),
]


def _any_seed(seed: int | None) -> int:
    return Random().getrandbits(32) if seed is None else seed


def clock_add(
    desk: Desk,
    settings: Annotated[
        list[str] | None,
        Argument(metavar="[NAME] [KEY=VALUE]...", help="Keys such as size, text and position."),
    ] = None,
    kind: Annotated[str, o.choice(CLOCK_KINDS, help="Sets its usual size.")] = "tier",
    within: Within = None,
    project: Annotated[bool, Option("--project", help="A long-term project instead.")] = False,
    faction: Annotated[bool, Option("--faction", help="A faction's clock instead.")] = False,
    seed: o.Seed = None,
) -> None:
    """Add a clock. Unless you write its effect, one is drawn.

    bstprep clock add --kind special
    bstprep clock add Reinforcements size=4 position=-1 text="More on the stairs."
    bstprep clock add "The Bluecoats close in" --faction size=6
    """
    o.only_one(project=project, faction=faction, encounter=within)
    words = list(settings or ())
    name = words.pop(0) if words and "=" not in words[0] else ""
    if words and words[0].isdigit():
        words[0] = f"size={words[0]}"
    given = o.read_settings(words, needed=False)
    if project or faction:
        desk.play(clock_edits.add_long_clock, o.name_of(name), faction, given)
        return
    source, name = word(kind, CLOCK_KINDS, "kind"), o.label(name)
    desk.change(
        lambda now: clock_edits.add_clock(
            now, within, name, source, given, desk.library(now).themes(), _any_seed(seed)
        )
    )


def clock_set(desk: Desk, clock: Which, settings: o.Settings = None, within: Within = None) -> None:
    """Change anything about a clock.

    bstprep clock set tactics size=8 position=0
    bstprep clock set 3 name=Sniper text="She fires from the bell tower."
    """
    desk.play(clock_edits.set_clock, clock, o.read_settings(settings), within)


def clock_tick(
    desk: Desk,
    clock: Annotated[str, Argument(metavar="CLOCK", help="A clock, or a character's name.")],
    ticks: Annotated[
        int, Argument(metavar="[N]", min=-99, max=99, help="A negative number takes away.")
    ] = 1,
    within: Within = None,
    card: Annotated[bool, Option("--card", help="The name is a character's.")] = False,
) -> None:
    """Add ticks to any clock or note card, or take them off.

    bstprep clock tick tactics 2
    bstprep clock tick delvin -1
    """
    o.only_one(card=card, encounter=within)
    if card:
        desk.play(ticking.tick_note_card, clock, ticks)
    else:
        desk.play(ticking.tick_clock, clock, ticks, within)


def clock_reroll(
    desk: Desk,
    clock: Which,
    within: Within = None,
    keep_name: Annotated[bool, Option("--keep-name", help="Change only what it does.")] = False,
    seed: o.Seed = None,
) -> None:
    """Draw a different effect for a clock. Its size and ticks stay.

    bstprep clock reroll 2
    """
    desk.change(
        lambda now: clock_edits.reroll_clock(
            now, clock, within, desk.library(now).themes(), _any_seed(seed), keep_name
        )
    )


def clock_remove(desk: Desk, clock: Which, within: Within = None) -> None:
    """Remove a clock.

    bstprep clock remove whisper
    """
    desk.play(clock_edits.remove_clock, clock, within)
