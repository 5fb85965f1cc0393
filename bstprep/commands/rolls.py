"""Action rolls, and entering one again."""

from typing import Annotated, get_args

from typer import Argument, Option

from bstprep.app import typed
from bstprep.app.aiming import aimed
from bstprep.app.reply import Reply
from bstprep.app.stakes import require_dice
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import command
from bstprep.lines.roll_words import with_words
from bstprep.model.words import POSITIONS, TAXED, Position, Taxed
from bstprep.rules.fights import roll as rules
from bstprep.rules.fights.attempt import Attempt, Opening, Push

_PUSHES = (*get_args(Push), "act")


def _push(benefits: set[str]) -> Push | None:
    if "both" in benefits or benefits >= {"die", "effect"}:
        return "both"
    if "effect" in benefits:
        return "effect"
    return "die" if "die" in benefits else None


@command("roll", menu=menu.EVERY_NIGHT, phone="Roll")
def roll(
    table: Table,
    who: o.Who,
    throw: o.Throw,
    position: Annotated[
        Position | None,
        o.choice(
            POSITIONS,
            "--position",
            "-p",
            help="Before modifiers. By default risky, or the engagement's for a first roll.",
            what="position",
        ),
    ] = None,
    effect: o.EffectWord = "standard",
    action: o.Action = None,
    on: Annotated[
        str | None,
        Option(metavar="CLOCK", help="The clock to tick; in a fight, the first unlocked."),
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
        list[str] | None,
        o.choice(
            _PUSHES,
            help="Push for +1d, +1 effect, or to act with level 3 harm.",
            what="push",
            bare=True,
        ),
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
        Opening | None,
        o.choice(
            get_args(Opening),
            "--set-up",
            "--setup",
            help="Set the others up instead.",
            what="set-up",
            bare=True,
        ),
    ] = None,
    harm: Annotated[
        list[str] | None, Option(metavar="[NAME]", help="Apply their harm, or just this one.")
    ] = None,
    trauma: o.TraumaWord = "",
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORD]...", help="Dice, then d r c, l s g, a clock, push, +ALLY."),
    ] = None,
    ability: Annotated[
        list[str] | None, Option(metavar="[NAME]", help="Call on an ability such as Ambush.")
    ] = None,
    waive: Annotated[
        list[Taxed] | None,
        o.choice(TAXED, help="No stress for this, or for any of it.", what="cost", bare=True),
    ] = None,
) -> Reply:
    """Make one roll. In a fight it deals ticks and takes them.

    With no dice, action or result given, it rolls the character's best action. Between fights it
    can tick a score's clock, a project or a faction's clock.

    bstprep roll delvin 64
    bstprep roll ash 5 desperate great whisper +delvin
    bstprep roll ash -p desperate -e great --action skirmish --push --on tactics
    bstprep roll ash --rolled 5 --group delvin=2,1 --group oskar=6
    """
    o.only_one(dice=throw.pool, action=action)
    campaign = table.load()
    luck = table.random(throw.seed)
    pushes = {each or "die" for each in push or ()}
    allies = [member.partition("=") for member in group or ()]
    attempt = Attempt(
        who,
        typed.dice_from(luck, throw.rolled, throw.pool, throw.bonus),
        position,
        effect,
        action="" if action is None else campaign.action(action),
        on=on,
        attacks=not no_attack,
        modifiers=not no_modifiers,
        dealt=dealt,
        taken=taken,
        push=_push(pushes),
        armor_push=armor_push,
        bargain=bargain,
        assist=assist,
        group=tuple((name, typed.dice_from(luck, faces or None)) for name, _, faces in allies),
        protect=protect,
        set_up=None if set_up is None else set_up or "effect",
        harm=tuple(harm or ()),
        trauma=trauma,
        push_to_act="act" in pushes,
        abilities=tuple(ability or ()),
        waive=tuple(waive or ()) if all(waive or ()) else TAXED,
    )
    attempt = with_words(campaign, attempt, words or (), luck)
    if attempt.armor_push and not (attempt.push or attempt.push_to_act):
        attempt = attempt._replace(push="die")
    return table.play(
        rules.roll, aimed(table.game, campaign, attempt) if table.keeps_aim else attempt
    )


@command("fix", does="writes", menu=menu.EVERY_NIGHT)
def fix(
    table: Table,
    words: Annotated[
        list[str], Argument(metavar="WHO WORD...", help="The roll as it should have been.")
    ],
    seed: o.Seed = None,
) -> Reply:
    """Enter someone's last roll again, and replay what followed.

    With no dice, the words change only what they name. One undo takes it all back.

    bstprep fix ash 5 knife
    """
    from bstprep.app.fixing import commit_fix, plan_fix

    return table.reply_to(commit_fix(table.game, plan_fix(table.game, words, table.random(seed))))


def roll_stated(table: Table, attempt: Attempt) -> Reply:
    """A short line, which must say what was rolled or what to roll."""
    require_dice(attempt)
    return table.play(rules.roll, attempt)
