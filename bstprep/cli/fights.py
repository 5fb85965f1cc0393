"""Commands for a clock fight."""

from random import Random
from typing import Annotated, get_args

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.model.words import ACTIONS, EFFECTS, POSITIONS, word
from bstprep.rules.fights import fight
from bstprep.rules.fights.roll import Attempt, Opening, Push
from bstprep.rules.fights.roll import roll as resolve

_PUSHES: tuple[Push, ...] = get_args(Push)
_OPENINGS: tuple[Opening, ...] = get_args(Opening)

Fighters = Annotated[list[str], Argument(metavar="WHO...", help="Characters.")]


def fight_start(
    desk: Desk,
    encounter: o.WhichEncounter = None,
    crew: o.Crew = None,
    reset: Annotated[bool, Option("--reset", help="Empty its clocks first.")] = False,
) -> None:
    """Begin a fight against a saved encounter.

    bstprep fight start knife
    bstprep fight start knife --with delvin --with ash
    """
    desk.play(fight.start_fight, encounter, crew or (), reset)


def fight_end(
    desk: Desk, fled: Annotated[bool, Option("--fled", help="The enemy ran.")] = False
) -> None:
    """End the fight, won or not. Open clocks keep their ticks.

    bstprep fight end
    """
    desk.play(fight.end_fight, fled)


def fight_join(desk: Desk, who: Fighters) -> None:
    """Bring someone into the fight.

    bstprep fight join oskar
    """
    desk.play(fight.join_fight, who)


def fight_leave(desk: Desk, who: Fighters) -> None:
    """Take someone out of the fight.

    bstprep fight leave ash
    """
    desk.play(fight.leave_fight, who)


def fight_reset(desk: Desk, encounter: o.WhichEncounter = None) -> None:
    """Empty an encounter's clocks, to run it again.

    bstprep fight reset knife
    """
    desk.play(fight.reset_encounter, encounter)


def roll(
    desk: Desk,
    who: o.Who,
    position: o.PositionWord = "risky",
    effect: o.EffectWord = "standard",
    rolled: o.Rolled = None,
    pool: o.Pool = None,
    action: o.Action = None,
    on: Annotated[
        str | None, Option(metavar="CLOCK", help="The clock attacked; by default the first open.")
    ] = None,
    no_attack: Annotated[bool, Option("--no-attack", help="Attack no clock.")] = False,
    no_modifiers: Annotated[bool, Option("--no-modifiers", help="Ignore the clocks' -1s.")] = False,
    dealt: Annotated[
        int | None, Option(metavar="N", min=0, max=99, help="Deal exactly this many.")
    ] = None,
    taken: Annotated[
        int | None, Option(metavar="N", min=0, max=99, help="Take exactly this many.")
    ] = None,
    push: Annotated[
        list[str] | None, o.choice(_PUSHES, help="Push for +1d, +1 effect or both.", bare=True)
    ] = None,
    armor_push: Annotated[
        bool, Option("--armor-push", help="Pay for a push with special armor.")
    ] = False,
    bargain: Annotated[bool, Option("--bargain", help="A devil's bargain, for +1d.")] = False,
    assist: Annotated[str, Option(metavar="WHO", help="An ally marks stress for +1d.")] = "",
    group: Annotated[
        list[str] | None,
        Option(metavar="WHO[=D,D]", help="An ally in a group action, and their roll. Repeat."),
    ] = None,
    protect: Annotated[str, Option(metavar="WHO", help="An ally takes the ticks instead.")] = "",
    set_up: Annotated[
        str | None,
        o.choice(_OPENINGS, "--set-up", "--setup", help="Set the others up instead.", bare=True),
    ] = None,
    harm: Annotated[
        list[str] | None, Option(metavar="[NAME]", help="Apply their harm, or just this one.")
    ] = None,
    trauma: o.TraumaWord = "",
    seed: o.Seed = None,
) -> None:
    """Make one roll: it deals ticks and takes them.

    With no dice, action or result given, it rolls the character's best action.

    bstprep roll delvin --rolled 6,4
    bstprep roll ash -p desperate -e great --action skirmish --push --on tactics
    bstprep roll ash --rolled 5 --group delvin=2,1 --group oskar=6
    """
    o.only_one(dice=pool, action=action)
    luck = Random(seed)
    dice = o.dice_from(luck, rolled, pool)
    pushes = {word(each or "die", _PUSHES, "push") for each in push or [""] * armor_push}
    allies = [member.partition("=") for member in group or ()]
    attempt = Attempt(
        who,
        dice,
        word(position, POSITIONS, "position"),
        word(effect, EFFECTS, "effect"),
        o.maybe(action, ACTIONS, "action") or "",
        on,
        attacks=not no_attack,
        modifiers=not no_modifiers,
        dealt=dealt,
        taken=taken,
        push="both" if len(pushes) > 1 else next(iter(pushes), None),
        armor_push=armor_push,
        bargain=bargain,
        assist=assist,
        group=tuple((name, o.dice_from(luck, faces or None)) for name, _, faces in allies),
        protect=protect,
        set_up=None if set_up is None else word(set_up or "effect", _OPENINGS, "set-up"),
        harm=tuple(harm or ()),
        trauma=o.label(trauma),
    )
    desk.play(resolve, attempt)
