"""Commands that weigh up a duel."""

from typing import Annotated

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.errors import Malformed
from bstprep.model.words import GROUNDS
from bstprep.odds.contest_terms import DRAIN, STAKES, terms_now


def duel_solve(
    desk: Desk,
    first: o.Who,
    second: Annotated[str, Argument(metavar="WHO", help="Their opponent.")],
    environment: o.GroundWord = None,
    stakes: Annotated[float, Option(metavar="N", help="The goal's worth, in points.")] = STAKES,
    drain: Annotated[float, Option(metavar="N", help="The cost of emptying a humour.")] = DRAIN,
) -> None:
    """The best way to bid for two characters as they stand, and who is favoured.

    bstprep duel solve ash bravo --environment confined
    """
    if not (0 <= stakes <= 999 and 0 <= drain <= 999):
        raise Malformed("--stakes and --drain are numbers from 0 to 999.")
    ground, campaign = o.maybe(environment, GROUNDS, "environment"), desk.load()
    pair, terms = (campaign.who(first), campaign.who(second)), terms_now(campaign, ground)
    terms = terms._replace(stakes=stakes, drain=drain)
    if pair[0] is pair[1]:
        terms = terms._replace(wins_ties="")

    from bstprep.odds.bids import solve
    from bstprep.views.solution import solution_json, solution_view

    solved = solve(campaign.rules, pair, terms, desk.library(campaign).edges())
    desk.answer(lambda: solution_json(solved), lambda: solution_view(solved))
