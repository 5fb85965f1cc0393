"""Commands that work out the odds."""

import re
from pathlib import Path
from typing import Annotated

from typer import Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.errors import Malformed
from bstprep.model import limits
from bstprep.model.encounter import Encounter
from bstprep.model.wording import quoted
from bstprep.model.words import EFFECTS, PAPERS, POSITIONS, word
from bstprep.odds.battle import muster
from bstprep.odds.forecast import forecast, gentlest_order

Pools = Annotated[
    str | None,
    Option("--dice", "-d", metavar="N,N,...", help="A pool each, in file order, or one for all."),
]


def read_pools(typed: str | None) -> list[int]:
    pools = [] if typed is None else re.split(r"[\s,]+", typed.strip(" ,"))
    if not all(re.fullmatch("[0-9]{1,2}", pool) and int(pool) <= limits.DICE for pool in pools):
        raise Malformed(
            f"{quoted(typed or '')} is not a list of pools. "
            f"Write numbers from 0 to {limits.DICE}, such as 2,3,1."
        )
    return [int(pool) for pool in pools]


def odds(
    desk: Desk,
    encounter: o.WhichEncounter = None,
    pools: Pools = None,
    position: o.PositionWord = "risky",
    effect: o.EffectWord = "standard",
    crew: o.Crew = None,
    armor: Annotated[bool, Option("--armor", "--armour", help="They use their armor.")] = False,
    resist: Annotated[bool, Option("--resist", help="They resist what they dare.")] = False,
    risk: Annotated[
        int, Option(metavar="PERCENT", min=0, max=100, help="The chance of trauma they will dare.")
    ] = 10,
    best_order: Annotated[
        bool, Option("--best-order", help="Attack the clocks in the order that hurts least.")
    ] = False,
    fresh: Annotated[bool, Option("--fresh", help="As if its clocks were all empty.")] = False,
) -> None:
    """The exact odds of a fight, from where it stands now.

    Each character rolls their best action, or 2 dice if their sheet has none.

    bstprep odds knife
    bstprep odds knife --dice 2,3,1,2 -p desperate --armor --resist --best-order
    """
    from bstprep.odds.harm_odds import Defences, outlook
    from bstprep.views.odds import odds_json, odds_view

    at = word(position, POSITIONS, "position"), word(effect, EFFECTS, "effect")
    dice, campaign = read_pools(pools), desk.load()
    enemy = campaign.encounter(encounter)
    if fresh:
        campaign.fight = None
        for clock in enemy.clocks:
            clock.filled = 0
    battle, advice = muster(campaign, enemy, dice, *at, crew or ()), ""
    if best_order and battle.clocks:
        usual, (battle, complete) = forecast(battle), gentlest_order(battle)
        advice = (
            f"The gentlest order{'' if complete else ' found'} is "
            f"{', '.join(clock.name for clock in battle.clocks)}. It costs the crew "
            f"{forecast(battle).ticks:.1f} ticks on average, against {usual.ticks:.1f} as listed."
        )
    seen = outlook(battle, Defences(armor, resist, risk / 100))
    desk.answer(lambda: odds_json(enemy.name, seen), lambda: odds_view(enemy.name, seen, advice))


def balance(
    desk: Desk,
    pools: Pools = None,
    position: o.PositionWord = "risky",
    effect: o.EffectWord = "standard",
    crew: o.Crew = None,
    healer_dice: Annotated[int, Option(metavar="N", min=0, max=10, help="The healer's pool.")] = 2,
    pdf: Annotated[
        Path | None, Option("--pdf", "-o", metavar="FILE", help="Print it, with plots.")
    ] = None,
    paper: Annotated[str | None, o.choice(PAPERS, help="For --pdf.")] = None,
) -> None:
    """What each tier costs this crew, under each house rule. No campaign is needed.

    bstprep balance
    bstprep balance --dice 3 --pdf balance.pdf
    """
    from bstprep.odds.balance import balance as work_out
    from bstprep.views.balance import balance_json, balance_view

    at = word(position, POSITIONS, "position"), word(effect, EFFECTS, "effect")
    dice, size, campaign = read_pools(pools), o.maybe(paper, PAPERS, "paper"), desk.load_if_any()
    if campaign:
        campaign.fight = None
    report = work_out(muster(campaign, Encounter(name="Any"), dice, *at, crew or ()), healer_dice)
    data, words = balance_json(report), balance_view(report)
    if pdf:
        from bstprep.cli.print_job import Press
        from bstprep.views.paper.pages import balance_page

        printed = Press(desk, campaign, pdf, size).write("Balance", [balance_page(report)])
        data["file"] = printed.file
        words.append(printed.words)
    desk.answer(lambda: data, lambda: words)
