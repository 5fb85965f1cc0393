"""Commands for downtime and the start of a score."""

from random import Random
from typing import Annotated

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.cli.effort import (
    ArmorPush,
    Coin,
    Friend,
    Pay,
    Push,
    Waive,
    ask_about_excess,
    effort_of,
    purse_of,
)
from bstprep.cli.experience import Track
from bstprep.errors import Malformed
from bstprep.model.campaign import Campaign
from bstprep.model.words import word
from bstprep.rules import downtime, healing, phases, vice
from bstprep.rules.draft import Outcome, means_all
from bstprep.rules.experience import PLAYBOOK
from bstprep.rules.vice import EXCESSES, Price

Healer = Annotated[
    str | None, Option(metavar="NAME", help="A crewmate, who rolls Tinker, or anyone else.")
]
Size = Annotated[int | None, Option(metavar="N", min=1, max=24, help="Start it, at this size.")]


def score_start(desk: Desk) -> None:
    """Begin a new score. Armor and heavy armor come back.

    bstprep score start
    """
    desk.play(phases.start_score)


def downtime_start(desk: Desk) -> None:
    """Begin downtime, and list who is hurt and what each can do.

    bstprep downtime start
    """
    desk.play(phases.start_downtime)


def downtime_end(
    desk: Desk,
    waive: Annotated[bool, Option("--waive", help="Charge no stress for skipped vices.")] = False,
) -> None:
    """End downtime. Skipped vices cost stress.

    bstprep downtime end
    """
    desk.play(phases.end_downtime, charge=not waive)


def downtime_recover(
    desk: Desk,
    who: o.WhoOrAll,
    free: Annotated[bool, Option("--free", help="The free recovery: no activity.")] = False,
    healer: Healer = None,
    pool: o.Pool = None,
    rolled: o.Rolled = None,
    coin: Coin = 0,
    friend: Friend = False,
    pay: Pay = None,
    trauma: o.TraumaWord = "",
    seed: o.Seed = None,
    bonus: o.Bonus = None,
    push: Push = False,
    armor_push: ArmorPush = False,
    waive: Waive = False,
) -> None:
    """Heal with a healer, by toughing it out, or with the free recovery.

    bstprep downtime recover delvin --healer Stitch --rolled 6,2 --coin 1
    bstprep downtime recover delvin --free
    bstprep downtime recover all --free
    """
    o.only_one(free=free, healer=healer)
    effort = effort_of(
        rolled, pool, seed, friend, coin, pay, bonus, push, armor_push, waive, trauma
    )

    def recover(now: Campaign) -> Outcome:
        if means_all(now, who):
            if not free or effort.dice.stated or coin or effort.extra_dice:
                raise Malformed("The whole crew can only take --free, with bstprep rolling.")
            luck = Random(seed)
            return healing.recover_crew_free(now, [o.dice_from(luck) for _ in now.active])
        if free:
            return healing.recover_free(now, who, effort)
        return healing.recover(now, who, effort, o.label(healer or ""))

    desk.change(recover)


def downtime_vice(
    desk: Desk,
    who: o.Who,
    rolled: o.Rolled = None,
    pool: o.Pool = None,
    friend: Friend = False,
    pay: Pay = None,
    seed: o.Seed = None,
    bonus: o.Bonus = None,
    push: Push = False,
    armor_push: ArmorPush = False,
    waive: Waive = False,
    trauma: o.TraumaWord = "",
    overindulge: Annotated[
        str | None, o.choice(EXCESSES, help="What comes of it, should they overindulge.")
    ] = None,
) -> None:
    """Indulge a vice: roll the lowest attribute and clear that much stress.

    bstprep downtime vice delvin --rolled 4
    """
    effort = effort_of(rolled, pool, seed, friend, 0, pay, bonus, push, armor_push, waive, trauma)
    choice = o.maybe(overindulge, EXCESSES, "choice")
    if not choice and desk.in_play and desk.can_ask:
        choice = ask_about_excess(desk, who, effort)
    # With the vice roll's own seed, the entanglement would repeat its dice.
    trouble = o.dice(None, None, None if seed is None else seed + 1)
    desk.play(vice.indulge, who, effort, Price(choice, trouble) if choice else None)


def downtime_overindulge(
    desk: Desk,
    who: o.Who,
    choice: Annotated[
        str, Argument(metavar="CHOICE", help="entanglement, heat, away or purveyor.")
    ],
    rolled: o.Rolled = None,
    seed: o.Seed = None,
) -> None:
    """Pick what comes of overindulging. --rolled is for an entanglement.

    bstprep downtime overindulge ash heat
    """
    price = Price(word(choice, EXCESSES, "choice"), o.dice(rolled, None, seed))
    desk.play(vice.overindulge, who, price)


def downtime_project(
    desk: Desk,
    who: o.Who,
    project: Annotated[str, Argument(metavar="[PROJECT]", help="By default their only one.")] = "",
    size: Size = None,
    action: o.Action = None,
    rolled: o.Rolled = None,
    pool: o.Pool = None,
    coin: Coin = 0,
    friend: Friend = False,
    pay: Pay = None,
    seed: o.Seed = None,
    bonus: o.Bonus = None,
    push: Push = False,
    armor_push: ArmorPush = False,
    waive: Waive = False,
    trauma: o.TraumaWord = "",
) -> None:
    """Work on a long-term project.

    bstprep downtime project oskar "Map the ghost doors" --size 8 --action study
    """
    o.only_one(dice=pool, action=action)
    effort = effort_of(
        rolled, pool, seed, friend, coin, pay, bonus, push, armor_push, waive, trauma
    )
    desk.play(downtime.work_on_project, who, o.label(project), effort, action or "", size)


def downtime_heat(
    desk: Desk,
    who: o.Who,
    action: o.Action = None,
    rolled: o.Rolled = None,
    pool: o.Pool = None,
    coin: Coin = 0,
    friend: Friend = False,
    pay: Pay = None,
    seed: o.Seed = None,
    bonus: o.Bonus = None,
    push: Push = False,
    armor_push: ArmorPush = False,
    waive: Waive = False,
    trauma: o.TraumaWord = "",
) -> None:
    """Reduce heat, by 1, 2, 3 or 5.

    bstprep downtime heat oskar --action consort
    """
    o.only_one(dice=pool, action=action)
    effort = effort_of(
        rolled, pool, seed, friend, coin, pay, bonus, push, armor_push, waive, trauma
    )
    desk.play(downtime.reduce_heat, who, effort, action or "")


def downtime_train(
    desk: Desk, who: o.Who, track: Track = PLAYBOOK, pay: Pay = None, waive: Waive = False
) -> None:
    """Train for 1 XP, once on each track in a downtime.

    bstprep downtime train ash prowess
    """
    desk.play(downtime.train, who, track, purse_of(pay), waive)


def downtime_faction(
    desk: Desk,
    clock: Annotated[str, Argument(metavar="CLOCK", help="The faction's clock.")],
    size: Size = None,
    rolled: o.Rolled = None,
    pool: o.Pool = None,
    seed: o.Seed = None,
    bonus: o.Bonus = None,
) -> None:
    """Roll for one faction clock. By default the dice are its faction's tier.

    bstprep downtime faction lair --dice 2
    """
    desk.play(downtime.advance_faction, o.name_of(clock), o.dice(rolled, pool, seed, bonus), size)


def downtime_mend(
    desk: Desk,
    who: o.Who,
    healer: Healer = None,
    rolled: o.Rolled = None,
    pool: o.Pool = None,
    coin: Coin = 0,
    friend: Friend = False,
    pay: Pay = None,
    seed: o.Seed = None,
    bonus: o.Bonus = None,
    push: Push = False,
    armor_push: ArmorPush = False,
    waive: Waive = False,
    trauma: o.TraumaWord = "",
) -> None:
    """Mend a treated wound. With two or three, the healer must roll 4 or more.

    bstprep downtime mend ash --rolled 5
    """
    effort = effort_of(
        rolled, pool, seed, friend, coin, pay, bonus, push, armor_push, waive, trauma
    )
    desk.play(healing.mend, who, effort, healer or "")


def downtime_other(
    desk: Desk,
    who: o.Who,
    what: Annotated[list[str] | None, Argument(metavar="[WHAT]", help="What they do.")] = None,
    pay: Pay = None,
    waive: Waive = False,
) -> None:
    """Log any other activity, such as acquiring an asset.

    bstprep downtime other ash finds a boat
    """
    deed = o.label(" ".join(what or ()))
    desk.play(downtime.other_activity, who, deed, purse_of(pay), waive)
