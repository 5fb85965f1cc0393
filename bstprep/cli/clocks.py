"""Commands for single clocks."""

import re
from random import Random
from typing import Annotated

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.errors import Malformed
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.spelling import fold_key
from bstprep.model.words import CLOCK_KINDS, word
from bstprep.rules.fights import clock_edits, ticking
from bstprep.rules.fights.clock_keys import SHORTHANDS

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


def _is_a_name(typed: str) -> bool:
    """A name may hold an equals sign. A misspelt key must not pass for one."""
    key, equals, _ = typed.partition("=")
    key = key.rstrip("+-")
    is_key = fold_key(key) in (*Clock.model_fields, *LongClock.model_fields, *SHORTHANDS)
    return not equals or not (is_key or re.fullmatch("[a-z_-]+", key))


def _name_and_settings(typed: list[str]) -> tuple[str, list[str]]:
    """A size may stand bare on either side of the name."""
    words = list(typed)
    if len(words) > 1 and words[0].isdigit() and _is_a_name(words[1]) and not words[1].isdigit():
        words[:2] = words[1], words[0]
    name = words.pop(0) if words and _is_a_name(words[0]) else ""
    if words and words[0].isdigit():
        words[0] = f"size={words[0]}"
    return o.label(name), words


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
    score: Annotated[bool, Option("--score", help="A clock for this score instead.")] = False,
) -> None:
    """Add a clock. Unless you write its effect, one is drawn.

    It takes the keys of `clock set`.

    bstprep clock add --kind special
    bstprep clock add Reinforcements size=4 position=-1 text="More on the stairs."
    bstprep clock add Boiler 4 fuse="round 3, 2 ticks to all: It bursts."
    bstprep clock add Alarm --score
    bstprep clock add "The watch closes in" --faction size=6
    """
    o.only_one(project=project, faction=faction, score=score, encounter=within)
    name, words = _name_and_settings(settings or [])
    given = o.read_settings(words, needed=False, repeatable=SHORTHANDS)
    if project or faction or score:
        if not name and all(fold_key(setting.key) != "name" for setting in given):
            raise Malformed("Give the clock a name, as in: bstprep clock add Alarm --score")
        desk.play(clock_edits.add_long_clock, name, faction, given, score)
        return
    source = word(kind, CLOCK_KINDS, "kind")
    desk.change(
        lambda now: clock_edits.add_clock(
            now, within, name, source, given, desk.library(now).themes(), _any_seed(seed)
        )
    )


def clock_set(desk: Desk, clock: Which, settings: o.Settings = None, within: Within = None) -> None:
    """Change anything about a clock.

    Its standing rules are position, effect, forbids, taxes and guards. It acts at the moments
    each_round, fuse, attacked, half and full: give each its ticks, stress, clears or heat, and
    any text after a colon. += adds a second trigger, =none removes, and rules=none drops all.

    bstprep clock set tactics size=8 position=0
    bstprep clock set 3 name=Sniper text="She fires from the bell tower."
    bstprep clock set tactics forbids=assist taxes=push guards=knife
    bstprep clock set 3 each_round="from round 2, 1 tick to all: The air curdles."
    bstprep clock set 4 attacked="on 1-5, 1 stress" half="clears 2"
    """
    desk.play(
        clock_edits.set_clock, clock, o.read_settings(settings, repeatable=SHORTHANDS), within
    )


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


def clock_flee(desk: Desk, clock: Which, within: Within = None) -> None:
    """Let one enemy run. The other clocks keep their numbers.

    bstprep clock flee whisper
    """
    desk.play(clock_edits.flee_clock, clock, within)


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
