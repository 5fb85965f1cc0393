"""Weighing up a duel."""

from math import inf
from typing import Annotated

from bstprep.app.duel_odds import DUELS, Party, match_between, party
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag, ranged, switch
from bstprep.commands.print_options import AlsoOnPaper
from bstprep.errors import Malformed
from bstprep.model.campaign import Campaign
from bstprep.rules.duels.temperament import DRAIN, STAKES
from bstprep.store.output import check_output

_STANDARD_SPREAD = (3, 2, 1)

_SIDE = "A character, several joined by commas, or a side such as crew."


@command("duel odds", "odds first=who > second=who environment=ground? duel? show?", does="looks")
def odds(
    table: Table,
    first: Annotated[str, argument("WHO", _SIDE)],
    second: Annotated[str, argument("WHO", "Their opponents, in the same way.")],
    environment: o.GroundWord = None,
    temperament: Annotated[
        Words, flag("[WHO=]WORD", "Not the sheet's. With no name: one for each side.")
    ] = None,
    duels: Annotated[int, ranged(100, 200_000, "How many to play.")] = DUELS,
    seed: o.Seed = None,
) -> Reply:
    """Who wins a whole duel between two sides as they stand, and what it costs.

    Gear, talents, wounds and house rules all count. During a duel, a side's name means those of
    it who are in that duel, and a turn that is being held is left out. Nobody adds to an ally's
    bid, and dead heats go to each in turn. Only --seed changes the answer.

    bstprep duel odds ash bravo
    bstprep duel odds ash,delvin foes --environment veiled --temperament bravo=master
    """
    from bstprep.odds.duels.forecast import forecast_duel, with_master_players
    from bstprep.views.duel_odds import forecast_json, forecast_view

    campaign = table.load()
    parties = [party(campaign, side) for side in (first, second)]
    match = match_between(table.game, campaign, parties, environment, temperament or ())
    forecast = forecast_duel(match, duels, seed or 0)
    with_masters = with_master_players(match)
    at_best = (
        forecast_duel(with_masters, duels, seed or 0) if with_masters and not temperament else None
    )
    names = [each.name for each in parties]
    return Reply(
        data=lambda: forecast_json(forecast, names, at_best),
        blocks=lambda: forecast_view(forecast, names, at_best),
    )


@command("duel playtest", does="writes")
def playtest(
    table: Table,
    also: AlsoOnPaper,
    pair: Annotated[
        Words, argument("[WHO WHO]", "Two characters. By default, two fresh equals.")
    ] = None,
    environment: o.GroundWord = None,
    compare: Annotated[bool, switch("Also other grounds, ratings and house rules.")] = False,
    afresh: Annotated[bool, switch("Start from random habits, not from the master's.")] = False,
    thorough: Annotated[bool, switch("Search until no counter is found, however long.")] = False,
    seed: o.Seed = None,
) -> Reply:
    """Search for the best way to bid through a whole duel. No campaign is needed.

    With no names and no ground it makes every comparison, which takes under half a minute.
    --json has every habit of the mix.

    A search stops after several million duels, and says so. Unequal ratings and changed rules
    often reach that limit while counters still gain 5 to 15 points.

    bstprep duel playtest --environment veiled --pdf playtest.pdf
    """
    from bstprep.odds.duels import playtest as search
    from bstprep.odds.duels.engine import match_of_equals
    from bstprep.views.playtest import playtest_json, playtest_view

    if pair and len(pair) != 2:
        raise Malformed(
            "Name two characters, or none.", hint="As in: bstprep duel playtest Ash Bravo"
        )
    printout = also.printout()
    campaign = table.load() if pair else table.load_if_any()
    if campaign and pair:
        parties = [Party(who.name, [who]) for who in map(campaign.who, pair)]
        match = match_between(table.game, campaign, parties, environment)
    else:
        match = match_of_equals(
            campaign or Campaign(name="Playtest"), _STANDARD_SPREAD, environment or "open"
        )
    if printout:
        # A file that cannot be written is refused before the long wait.
        check_output(printout.file_for("Playtest"), (".pdf", ".html", ".htm"))
    cases = search.cases(match, compare or not (pair or environment))

    def progress(case: search.Case, rounds: int, gain: float) -> None:
        which = f"{cases.index(case) + 1} of {len(cases)}, {case.title}"
        line = f"Search {which}: round {rounds}, a counter gains {100 * gain:.0f}"
        table.console.progress(line, passing=True)

    test = search.playtest(cases, seed or 0, progress, afresh, inf if thorough else 1)
    table.console.progress("", passing=True)
    data = playtest_json(test)
    words = playtest_view(test)
    if printout:
        from bstprep.app.printing.press import Press
        from bstprep.views.paper.playtest import playtest_page

        press = Press(table, campaign, "Playtest", printout)
        printed = press.write("Playtest", [playtest_page(test, press.layout.paper)])
        data["file"] = printed.file
        words.append(printed.words)
    return Reply(data=lambda: data, blocks=lambda: words)


@command("duel solve", does="looks")
def solve(
    table: Table,
    first: o.Who,
    second: Annotated[str, argument("WHO", "Their opponent.")],
    environment: o.GroundWord = None,
    stakes: Annotated[float, flag("N", "The goal's worth, in points.")] = STAKES,
    drain: Annotated[float, flag("N", "The cost of emptying a humour.")] = DRAIN,
) -> Reply:
    """The best way to bid in one last contest, with nothing saved for later.

    It does not say who will win a duel. `duel odds` does. Wounds and gear count, and so does
    contest_tie once someone holds the turn. Of equally good answers it gives a single line if one
    will do, and otherwise the cheapest mix.

    bstprep duel solve ash bravo --environment confined
    """
    from bstprep.odds import last_contest
    from bstprep.views.solution import solution_json, solution_view

    if not (0 <= stakes <= 999 and 0 <= drain <= 999):
        raise Malformed("--stakes and --drain are numbers from 0 to 999.")
    campaign = table.load()
    pair = campaign.who(first), campaign.who(second)
    terms = last_contest.terms_now(campaign, environment)._replace(stakes=stakes, drain=drain)
    if pair[0] is pair[1]:
        terms = terms._replace(wins_ties="")
    solved = last_contest.solve(campaign.rules, pair, terms, table.library(campaign).edges())
    return Reply(data=lambda: solution_json(solved), blocks=lambda: solution_view(solved))
