"""Commands for downtime and the start of a score."""

from random import Random
from typing import Annotated, get_args

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.errors import Malformed
from bstprep.model.campaign import Campaign
from bstprep.model.words import ACTIONS
from bstprep.rules import downtime, healing, phases
from bstprep.rules.downtime import Effort, Purse
from bstprep.rules.draft import Outcome, means_all

_PURSES: tuple[Purse, ...] = get_args(Purse)

Coin = Annotated[int, Option(metavar="N", min=0, max=3, help="Lift the result a step for each.")]
Friend = Annotated[bool, Option("--friend", help="A friend helps, for +1d.")]
Pay = Annotated[str | None, o.choice(_PURSES, help="How an extra activity is paid for.")]
Healer = Annotated[
    str | None, Option(metavar="NAME", help="A crewmate, who rolls Tinker, or anyone else.")
]
Size = Annotated[int | None, Option(metavar="N", min=1, max=24, help="Start it, at this size.")]


def _effort(
    rolled: str | None, pool: int | None, seed: int | None, friend: bool, coin: int, pay: str | None
) -> Effort:
    return Effort(o.dice(rolled, pool, seed), friend, coin, o.maybe(pay, _PURSES, "payment"))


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
) -> None:
    """Heal with a healer, by toughing it out, or with the free recovery.

    bstprep downtime recover delvin --healer Sawtooth --rolled 6,2 --coin 1
    bstprep downtime recover delvin --free
    bstprep downtime recover all --free
    """
    o.only_one(free=free, healer=healer)
    effort = _effort(rolled, pool, seed, friend, coin, pay)

    def recover(now: Campaign) -> Outcome:
        if means_all(now, who):
            if not free or effort.dice.stated or coin or friend:
                raise Malformed("The whole crew can only take --free, with bstprep rolling.")
            luck = Random(seed)
            return healing.recover_crew_free(now, [o.dice_from(luck) for _ in now.active])
        if free:
            return healing.recover_free(now, who, effort)
        return healing.recover(now, who, effort, o.label(healer or ""), o.label(trauma))

    desk.change(recover)


def downtime_vice(
    desk: Desk,
    who: o.Who,
    rolled: o.Rolled = None,
    pool: o.Pool = None,
    friend: Friend = False,
    pay: Pay = None,
    seed: o.Seed = None,
) -> None:
    """Indulge a vice: roll the lowest attribute and clear that much stress.

    bstprep downtime vice delvin --rolled 4
    """
    desk.play(downtime.indulge, who, _effort(rolled, pool, seed, friend, 0, pay))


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
) -> None:
    """Work on a long-term project.

    bstprep downtime project oskar "Map the ghost doors" --size 8 --action study
    """
    o.only_one(dice=pool, action=action)
    effort, using = (
        _effort(rolled, pool, seed, friend, coin, pay),
        o.maybe(action, ACTIONS, "action"),
    )
    desk.play(downtime.work_on_project, who, o.label(project), effort, using or "", size)


def downtime_faction(
    desk: Desk,
    clock: Annotated[str, Argument(metavar="CLOCK", help="The faction's clock.")],
    size: Size = None,
    rolled: o.Rolled = None,
    pool: o.Pool = None,
    seed: o.Seed = None,
) -> None:
    """Roll for a faction's clock.

    bstprep downtime faction lair --dice 2
    """
    desk.play(downtime.advance_faction, o.name_of(clock), o.dice(rolled, pool, seed), size)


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
) -> None:
    """Mend a treated wound. With two or three, the healer must roll 4 or more.

    bstprep downtime mend ash --rolled 5
    """
    desk.play(healing.mend, who, _effort(rolled, pool, seed, friend, coin, pay), healer or "")


def downtime_other(
    desk: Desk,
    who: o.Who,
    what: Annotated[list[str] | None, Argument(metavar="[WHAT]", help="What they do.")] = None,
    pay: Pay = None,
) -> None:
    """Log any other activity, such as training or reducing heat.

    bstprep downtime other ash trains Prowess
    """
    deed = o.label(" ".join(what or ()))
    desk.play(downtime.other_activity, who, deed, o.maybe(pay, _PURSES, "payment"))
