"""Commands for a turn of Blood, Sweat & Tears."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from typer import Argument, Option

from bstprep.cli import bidding, prompts
from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.errors import Malformed, Refused
from bstprep.model.bid import Bid, Line, read_bid, read_line
from bstprep.model.campaign import Campaign
from bstprep.model.matching import candidates
from bstprep.model.wording import listed, quoted
from bstprep.model.words import GROUNDS, LAST_WOUND
from bstprep.rules.duels import contest, initiative
from bstprep.views.size_up import size_up
from bstprep.views.terminal import Para

Goals = Annotated[
    list[str] | None,
    Option(metavar="WHO=TEXT", help="A side's goal. With no name, that of whoever has the turn."),
]
Allies = Annotated[
    list[str] | None, Option("--ally", metavar="WHO=SIDE:BID", help="Add an ally's humours.")
]
NoGear = Annotated[
    list[str] | None, Option("--no-gear", metavar="[WHO]", help="Leave out gear and talents.")
]


def _goals(campaign: Campaign, typed: Sequence[str]) -> dict[str, str]:
    """Goals by name. One with no name is filed under a blank."""
    goals = {}
    for each in typed:
        name, equals, text = each.partition("=")
        goals[campaign.who(name).name if equals else ""] = o.prose(text if equals else each)
    return goals


def _aids(
    campaign: Campaign, typed: Sequence[str], only: str = ""
) -> list[tuple[str, bidding.Aid]]:
    aids = []
    for name, value in (bidding.named_value(each, "Cato=Ash:2b") for each in typed):
        side, _, bid = value.rpartition(":")
        if not (side or only):
            raise Malformed(f"Say whose side {quoted(name)} is on, as in --ally Cato=Ash:2b.")
        aids.append((name, bidding.Aid(campaign.who(side or only).name, read_bid(bid))))
    return aids


def _backing(side: str, aids: Sequence[tuple[str, bidding.Aid]]) -> tuple[tuple[str, Bid], ...]:
    return tuple((name, aid.bid) for name, aid in aids if aid.side == side)


def _settle_tie(names: list[str]) -> str:
    def read(typed: str) -> str:
        if len(found := candidates(typed, names)) != 1:
            raise prompts.TryAgain(f"Type {listed(names, 'or')}.")
        return names[found[0]]

    with prompts.secrecy("Add --winner."):
        return prompts.ask(f"A dead heat. GM, choose {listed(names, 'or')}: ", read)


def duel_initiative(
    desk: Desk,
    who: o.Some = None,
    bid: Annotated[
        list[str] | None,
        Option(metavar="WHO=BID", help="Such as Ash=3b1s; or a temperament, auto or ask."),
    ] = None,
    goal: Goals = None,
    winner: Annotated[str, Option(metavar="WHO", help="The GM's choice in a dead heat.")] = "",
    environment: o.GroundWord = None,
    seed: o.Seed = None,
) -> None:
    """Bid for the turn.

    Players named without a bid type theirs unseen, and bstprep bids for the GM's characters.
    With no names, everyone already in the duel bids.

    bstprep duel initiative --bid Ash=3b1s --bid Bravo=3s --goal "wound Bravo"
    bstprep duel initiative bravo --bid Ash=4t
    """
    campaign, ground = desk.load(), o.maybe(environment, GROUNDS, "environment")
    if not (who or bid):
        present = campaign.duel.cast if campaign.duel else []
        who = [each for each in present if campaign.who(each).wounds < LAST_WOUND]
        if not who:
            raise Malformed("Name who bids, as in: bstprep duel initiative Ash Bravo")
    cast = bidding.bidders(campaign, who or (), bid or (), "Ash=3b1s")
    for bidder in cast:
        if bidder.said == "ask" or bidder.nerve:
            initiative.require_standing(bidder.who)
    goals, edges = list(_goals(campaign, goal or ()).items()), desk.library(campaign).edges()
    amounts = bidding.initiative_bids(campaign, cast, ground, Random(seed))
    bids = [(bidder.who.name, amount) for bidder, amount in zip(cast, amounts, strict=True)]
    try:
        desk.play(initiative.bid_for_initiative, bids, edges, goals, winner, ground)
    except initiative.Tied as tie:
        if all(bidder.said != "ask" for bidder in cast):
            raise
        desk.play(initiative.bid_for_initiative, bids, edges, goals, _settle_tie(tie.names), ground)


def duel_contest(
    desk: Desk,
    who: o.Some = None,
    bid: Annotated[
        list[str] | None,
        Option(metavar="WHO=APPROACH:BID", help="Such as Ash=power:3b1s; or a temperament."),
    ] = None,
    environment: o.GroundWord = None,
    goal: Goals = None,
    ally: Allies = None,
    unopposed: Annotated[bool, Option("--unopposed", help="Nobody opposes the turn.")] = False,
    holder: Annotated[
        str, Option(metavar="WHO", help="Who has the turn, if initiative was done by hand.")
    ] = "",
    no_gear: NoGear = None,
    scar: Annotated[str, Option(metavar="TEXT", help="The scar, if a third wound follows.")] = "",
    seed: o.Seed = None,
) -> None:
    """Settle the turn. A goal that starts "wound NAME" gives that wound.

    With no names or bids, everyone who bought in takes part: players type their lines unseen,
    and bstprep bids for the GM's characters. The ground is remembered, and starts as open.

    bstprep duel contest --environment open --bid Ash=power:3b1s --bid Bravo=technique:5s
    bstprep duel contest --bid Ash=power:2b --bid Bravo=sly --ally Delvin=Ash:2s
    """
    campaign, ground = desk.load(), o.maybe(environment, GROUNDS, "environment")
    turn = campaign.duel if campaign.duel and campaign.duel.holder else None
    goals, aids = _goals(campaign, goal or ()), _aids(campaign, ally or ())
    if not (who or bid or unopposed):
        if not turn:
            raise Malformed("Name the sides, as in: bstprep duel contest Ash Bravo")
        helping = [campaign.who(name).name for name, _ in aids]
        who = [name for name in turn.bought_in if name not in helping]
        who = [name for name in who if campaign.who(name).wounds < LAST_WOUND]
    cast = bidding.bidders(campaign, who or (), bid or (), "Ash=power:3b1s")
    if unopposed and len(cast) > 1:
        raise Malformed("An unopposed turn has one side. Leave out the others, or --unopposed.")
    for bidder in cast:
        contest.require_part_in_turn(campaign, bidder.who)
    if len(cast) == 1 and not (turn or unopposed):
        raise Refused("A contest needs two sides. Add another, or add --unopposed.")
    first = turn.holder if turn else cast[0].who.name if cast else ""
    goals.setdefault(first, goals.pop("", ""))

    edges, sides = desk.library(campaign).edges(), dict[str, Line]()
    if len(cast) > 1 or (cast and cast[0].said != "ask" and not cast[0].nerve):
        lines = bidding.contest_lines(campaign, cast, ground, edges, Random(seed))
        answers = list(zip((bidder.who.name for bidder in cast), lines, strict=True))
        sides = {name: line for name, line in answers if isinstance(line, Line)}
        aids += [(name, line) for name, line in answers if isinstance(line, bidding.Aid)]
    if len(sides) < 2:
        alone = next(iter(sides), cast[0].who.name if cast else first)
        desk.play(contest.go_unopposed, alone, goals.get(alone, ""), o.label(scar))
        return
    for name in {aid.side for _, aid in aids} | {name for name in goals if goals[name]}:
        if name not in sides:
            raise Refused(f"{name} is not a side in this contest. Nothing was spent.")
    bare = {campaign.who(name).name if name else "" for name in no_gear or ()}
    entries = [
        contest.Entry(name, line, goals.get(name, ""), _backing(name, aids), not bare & {name, ""})
        for name, line in sides.items()
    ]
    desk.play(contest.contest, entries, ground, edges, holder, o.label(scar))


def _secret_number(typed: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) < 4):
        raise prompts.TryAgain("That is not a number from 0 to 999.")
    return int(typed)


def duel_task(
    desk: Desk,
    who: Annotated[str, Argument(metavar="[WHO]", help="Who tries it.")] = "",
    line: Annotated[str, Argument(metavar="[APPROACH:BID]", help="Asked for if left out.")] = "",
    bid: Annotated[
        str | None, Option(metavar="WHO=APPROACH:BID", help="Both of those in one.")
    ] = None,
    against: Annotated[
        int | None,
        Option(metavar="N", min=0, max=999, help="The number to beat; asked unseen if left out."),
    ] = None,
    environment: o.GroundWord = None,
    goal: Annotated[str, Option(metavar="TEXT", help="What they are trying to do.")] = "",
    ally: Annotated[
        list[str] | None, Option(metavar="WHO=BID", help="Add an ally's humours.")
    ] = None,
    reveal: Annotated[bool, Option("--reveal", help="Show the number afterwards.")] = False,
    no_gear: Annotated[bool, Option("--no-gear", help="Leave out gear and talents.")] = False,
) -> None:
    """Try something outside combat. The score must beat the GM's hidden number.

    bstprep duel task delvin technique:2s --against 6 --goal "pick the lock"
    """
    if bool(bid) == bool(who):
        raise Malformed("Name one character, as in: bstprep duel task Ash power:2b --against 9")
    who, line = bidding.named_value(bid, "Ash=power:2b") if bid else (who, line)
    campaign, ground = desk.load(), o.maybe(environment, GROUNDS, "environment")
    actor, chosen = campaign.who(who), read_line(line) if line else None
    allies = _backing(actor.name, _aids(campaign, ally or (), actor.name))
    if against is None or chosen is None:
        with prompts.secrecy("Give the approach and bid, and the number with --against."):
            if against is None:
                against = prompts.ask("GM, the number to beat (not shown): ", _secret_number)
            chosen = chosen or prompts.ask(
                f"{actor.name}, approach and bid (not shown): ",
                lambda typed: bidding.secret_line(actor, typed),
            )
    entry = contest.Entry(actor.name, chosen, o.prose(goal), allies, not no_gear)
    desk.play(contest.attempt_task, entry, against, ground, desk.library(campaign).edges(), reveal)


def duel_size_up(desk: Desk, who: o.Who) -> None:
    """Hints about an opponent to read aloud, with no numbers.

    bstprep duel size-up bravo
    """
    campaign = desk.load()
    character = campaign.who(who)
    lines = size_up(campaign, character)
    desk.answer(lambda: {"who": character.name, "sentences": lines}, lambda: map(Para, lines))


def duel_end(desk: Desk) -> None:
    """End the duel, forgetting its ground and who is in it.

    bstprep duel end
    """
    desk.play(initiative.end_duel)
