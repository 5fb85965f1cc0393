"""Action rolls, and entering one again."""

from dataclasses import dataclass
from random import Random
from typing import Annotated, get_args

from bstprep.app import typed
from bstprep.app.aiming import aimed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, command, flag, ranged, switch
from bstprep.model.campaign import Campaign
from bstprep.model.words import EFFECTS, POSITIONS, TAXED, Effect, Position, Taxed
from bstprep.rules.dice import Dice
from bstprep.rules.fights import roll as rules
from bstprep.rules.fights.attempt import Attempt, Opening, Push

_PUSHES = (*get_args(Push), "act")
# All that a short line may say of a roll, besides who made it and their dice.
_HOW = (
    "action=an_action? on=aim? position=position? effect=effect? push=pushed* bargain=bargain? "
    "bonus=bonus* assist=a_helper? protect=a_protector? group=member|followers* set_up=opening? "
    "ability=an_ability* no_attack=no_attack? dealt=zero_effect? waive=waived? stance? "
    "attack? roll? same=same_aim"
)


def _push(benefits: set[str]) -> Push | None:
    if "both" in benefits or benefits >= {"die", "effect"}:
        return "both"
    if "effect" in benefits:
        return "effect"
    return "die" if "die" in benefits else None


@dataclass
class Attempting(o.Throw):
    position: Annotated[
        Position | None,
        o.choice(
            POSITIONS,
            "position",
            "Before modifiers. By default risky, or the engagement's for a first roll.",
            "--position",
            "-p",
        ),
    ] = None
    effect: Annotated[
        Effect | None,
        o.choice(EFFECTS, "effect", "Before modifiers. By default standard.", "--effect", "-e"),
    ] = None
    action: o.Action = None
    on: Annotated[
        str | None, flag("CLOCK", "The clock to tick; in a fight, the first unlocked.")
    ] = None
    same: Annotated[bool, switch("With no --on, attack the clock attacked last.")] = False
    no_attack: Annotated[bool, switch("Attack no clock.")] = False
    no_modifiers: Annotated[bool, switch("Ignore the clocks' -1s.")] = False
    dealt: Annotated[int | None, ranged(0, 99, "Deal exactly this many.")] = None
    taken: Annotated[int | None, ranged(0, 99, "Take exactly this many.")] = None
    push: Annotated[
        Words,
        o.choice(
            _PUSHES, "push", "Push for +1d, +1 effect, or to act with level 3 harm.", bare=True
        ),
    ] = None
    armor_push: Annotated[bool, switch("Pay for a push with special armor.")] = False
    bargain: Annotated[bool, switch("A devil's bargain, for +1d.")] = False
    assist: Annotated[str, flag("WHO", "An ally marks stress for +1d.")] = ""
    group: Annotated[
        Words, flag("WHO[=D,D]", "An ally in a group action, and their roll. Repeat.")
    ] = None
    protect: Annotated[str, flag("WHO", "An ally takes the ticks instead.")] = ""
    set_up: Annotated[
        Opening | None,
        o.choice(
            get_args(Opening),
            "set-up",
            "Set the others up instead.",
            "--set-up",
            "--setup",
            bare=True,
        ),
    ] = None
    harm: Annotated[Words, flag("[NAME]", "Apply their harm, or just this one.")] = None
    trauma: o.TraumaWord = ""
    ability: Annotated[Words, flag("[NAME]", "Call on an ability such as Ambush.")] = None
    waive: Annotated[
        list[Taxed] | None,
        o.choice(TAXED, "cost", "No stress for this, or for any of it.", bare=True),
    ] = None

    def attempt(self, table: Table, campaign: Campaign, who: str) -> Attempt:
        luck = table.random(self.seed)
        pushes = {each or "die" for each in self.push or ["die"] * self.armor_push}
        return Attempt(
            campaign.who(who).name,
            typed.dice_from(luck, self.rolled, self.pool, self.bonus),
            self.position,
            self.effect or "standard",
            action="" if self.action is None else campaign.action(self.action),
            on=self.on,
            attacks=not self.no_attack,
            modifiers=not self.no_modifiers,
            dealt=self.dealt,
            taken=self.taken,
            push=_push(pushes),
            armor_push=self.armor_push,
            bargain=self.bargain,
            assist=self.assist,
            group=tuple(_member(each, luck) for each in self.group or ()),
            protect=self.protect,
            set_up=None if self.set_up is None else self.set_up or "effect",
            harm=tuple(self.harm or ()),
            trauma=self.trauma,
            push_to_act="act" in pushes,
            abilities=tuple(self.ability or ()),
            waive=tuple(self.waive or ()) if all(self.waive or ()) else TAXED,
        )

    def aimed(self, table: Table, campaign: Campaign, who: str) -> Attempt:
        attempt = self.attempt(table, campaign, who)
        return aimed(table.game, campaign, attempt) if self.same else attempt

    def given(self, attempt: Attempt) -> set[str]:
        """The fields of its attempt that were stated."""
        unusual = {
            key for key, usual in Attempt._field_defaults.items() if getattr(attempt, key) != usual
        }
        return unusual | ({"effect"} if self.effect else set())


def _member(written: str, luck: Random) -> tuple[str, Dice]:
    """An ally in a group action, with what they rolled or the dice to roll for them."""
    name, _, dice = written.partition("=")
    if dice.endswith("d"):
        return name, typed.dice_from(luck, pool=typed.read_pool(dice))
    return name, typed.dice_from(luck, dice or None)


@command(
    "roll",
    f"who rolled=faces > harm=harm_applies? pool=dice? {_HOW}",
    f"who pool=dice > harm=harm_applies? {_HOW}",
    f"who action=an_action > harm=harm_applies? {_HOW}",
    f"^bare_roll~ who {_HOW}",
    menu=menu.EVERY_NIGHT,
    phone="Roll",
)
def roll(table: Table, who: o.Who, how: Attempting) -> Reply:
    """Make one roll. In a fight it deals ticks and takes them.

    With no dice, action or result given, it rolls the character's best action. Between fights it
    can tick a score's clock, a project or a faction's clock. Leave out the word roll, as in
    `ash 5`, and it goes on attacking the same clock.

    bstprep roll delvin 64
    bstprep roll ash 5 desperate great whisper +delvin
    bstprep roll ash -p desperate -e great --action skirmish --push --on tactics
    bstprep roll ash --rolled 5 --group delvin=2,1 --group oskar=6
    """
    campaign = table.load()
    return table.play(rules.roll, how.aimed(table, campaign, who))


@command(
    "fix",
    f"^fix who rolled=faces? pool=dice? harm=harm_applies? {_HOW}",
    does="writes",
    menu=menu.EVERY_NIGHT,
)
def fix(table: Table, who: o.Who, how: Attempting) -> Reply:
    """Enter someone's last roll again, and replay what followed.

    With no dice, the words change only what they name. One undo takes it all back.

    bstprep fix ash 5 knife
    """
    from bstprep.app.fixing import commit_fix, plan_fix

    anew = how.attempt(table, table.load(), who)
    return table.reply_to(commit_fix(table.game, plan_fix(table.game, anew, how.given(anew))))
