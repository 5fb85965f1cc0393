"""The turns of Blood, Sweat & Tears, whole or a step at a time.

Bids, goals and allies arrive as they were written, such as Ash=3b1s, because reading a name
takes the campaign.
"""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from bstprep.app import typed
from bstprep.app.asking import Question, TryAgain
from bstprep.app.duels import bidding, entering, steps, turn
from bstprep.app.duels.bid_round import ContestRound
from bstprep.app.duels.bidding import OUT, Bidder
from bstprep.app.game import Result
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag, ranged, switch
from bstprep.errors import Malformed, Refused
from bstprep.model.bid import read_bid, read_line
from bstprep.model.campaign import Campaign
from bstprep.model.words import Ground
from bstprep.rules.duels import contest, initiative
from bstprep.rules.duels.sides import can_buy_in, contenders, holder_of, left_in, may_take_part
from bstprep.views.size_up import size_up as hints_about
from bstprep.views.terminal import Para

Goals = Annotated[
    Words, flag("WHO=TEXT", "A side's goal. With no name, that of whoever has the turn.")
]
Allies = Annotated[Words, flag("WHO=SIDE:BID", "Add an ally's humours.", "--ally")]
NoGear = Annotated[Words, flag("[WHO]", "Leave out gear and talents.", "--no-gear")]
BuyIns = Annotated[Words, flag("WHO=BID", "Such as Ash=3b1s; or a temperament, auto or ask.")]
Winner = Annotated[str, flag("WHO", "The GM's choice in a dead heat.")]
Scar = Annotated[str, o.label("The scar, if the goal is a third wound.")]


def _asks(cast: Sequence[Bidder]) -> bool:
    return any(each.said == "ask" for each in cast)


def _reply_for(table: Table, campaign: Campaign, result: Result, cast: Sequence[Bidder]) -> Reply:
    return steps.for_the_players(table, campaign, result) if _asks(cast) else table.reply_to(result)


def _check_newcomers(table: Table, named: Sequence[str], bids: Sequence[str]) -> None:
    """Offer approaches to those who lack them. The command itself refuses an unknown name."""
    campaign = table.load()
    typed = [*named, *(each.rpartition("=")[0] for each in bids)]
    names = [found[0].name for each in typed if len(found := campaign.whom(each)) == 1]
    asks = table.console.follows_up or (table.console.can_ask and not bids)
    entering.offer_approaches(table, names, asks)
    entering.warn_of_uncalled_clock(table, names)


@command("duel initiative", does="writes")
def bid_for_turn(
    table: Table,
    who: o.Some = None,
    bid: BuyIns = None,
    goal: Goals = None,
    winner: Winner = "",
    environment: o.GroundWord = None,
    seed: o.Seed = None,
) -> Reply:
    """Bid for the turn, and stop there.

    Players named without a bid type theirs unseen, and bstprep bids for the GM's characters.
    With no names, everyone already in the duel bids.

    Rulings: who may win is judged before anyone pays, and if nobody may, nobody pays. Where losers
    pay only the minimum, it comes from the fullest humours that they bid. A winner who takes a
    third wound before the contest loses the turn.

    bstprep duel initiative --bid Ash=3b1s --bid Bravo=3s --goal "wound Bravo"
    bstprep duel initiative bravo --bid Ash=4t
    """
    _check_newcomers(table, who or (), bid or ())
    now = table.game.snapshot()
    names = steps.called_to_bid(now.campaign, who or (), table.command) if who or not bid else []
    cast = bidding.bidders(now.campaign, names, bid or (), "Ash=3b1s")
    goals = steps.read_goals(now.campaign, goal or ())
    try:
        bids = steps.take_buy_ins(table, now, cast, environment, winner, table.random(seed))
        bids.wishes = goals
        return _reply_for(table, now.campaign, steps.reveal_buy_ins(table, bids, _asks(cast)), cast)
    finally:
        table.show_bids(None)


@command("duel contest", does="writes")
def settle_turn(
    table: Table,
    who: o.Some = None,
    bid: Annotated[
        Words, flag("WHO=APPROACH:BID", "Such as Ash=power:3b1s; or a temperament.")
    ] = None,
    environment: o.GroundWord = None,
    goal: Goals = None,
    ally: Allies = None,
    unopposed: Annotated[bool, switch("Nobody opposes the turn.")] = False,
    holder: Annotated[str, flag("WHO", "Who has the turn, if initiative was done by hand.")] = "",
    no_gear: NoGear = None,
    scar: Scar = "",
    seed: o.Seed = None,
) -> Reply:
    """Settle the turn. A goal that starts "wound NAME" gives that wound.

    With no names or bids, everyone who bought in takes part: players type their lines unseen,
    and bstprep bids for the GM's characters. The ground is remembered, and starts as open.

    Rulings: if all in a contest are on one side, each opposes each. A tie between allies goes to
    the turn's holder, or else to the first who bought in. Help for a helper goes to the side that
    they help. A goal to wound follows its victim through a change of name, and "wound him" will
    do if there is one opponent. The GM's characters aim at their most wounded opponent, then at
    the turn's holder, then at the first to join.

    bstprep duel contest --environment open --bid Ash=power:3b1s --bid Bravo=technique:5s
    bstprep duel contest --bid Ash=power:2b --bid Bravo=sly --ally Delvin=Ash:2s
    """
    named = who or []
    _check_newcomers(table, named, bid or ())
    now = table.game.snapshot()
    campaign = now.campaign
    held = holder_of(campaign)
    goals = steps.read_goals(campaign, goal or ())
    if not (named or bid or unopposed):
        if not held:
            raise Malformed("Name the sides, as in: bstprep duel contest Ash Bravo")
        helping = bidding.names_of(steps.read_allies(campaign, ally or ()))
        named = [each.name for each in contenders(campaign) if each.name not in helping]
    sides = bidding.bidders(campaign, named, bid or (), "Ash=power:3b1s")
    names = bidding.names_of(sides)
    cast = steps.with_allies(campaign, sides, ally or ())
    if unopposed and len(sides) > 1:
        raise Malformed("An unopposed turn has one side. Leave out the others, or --unopposed.")
    bids = ContestRound(table.game, now, bidding.names_of(cast), environment)
    if len(sides) == 1 and not (held or unopposed):
        raise Refused("A contest needs two sides. Add another, or add --unopposed.")
    if first := held or next(iter(names), ""):
        goals.setdefault(first, goals.pop("", ""))
    if len(sides) < 2:
        alone = next(iter(names), first)
        for side in sides:
            if side.said != "ask" and not side.nerve:
                read_line(side.said)
        return table.play(contest.go_unopposed, alone, goals.get(alone, ""), scar, environment)
    for name in {each.helps for each in cast if each.helps} | {n for n in goals if goals[n]}:
        if name not in names:
            raise Refused(f"{name} is not a side in this contest. Nothing was spent.")
    for name in filter(goals.get, goals):
        bids.state_goal(name, goals[name])
    bids.holder_by_hand = holder
    bids.scar = scar
    bids.without_gear = steps.without_gear(bids, no_gear or ())
    try:
        bidding.fill(table, bids, cast, table.random(seed))
        return _reply_for(table, campaign, bids.reveal(table.command), cast)
    finally:
        table.show_bids(None)


def _buying_in(
    table: Table, campaign: Campaign, named: Sequence[str], bids: Sequence[str]
) -> list[Bidder]:
    """Nobody, if the turn has been won already and no new bids are given."""
    if holder_of(campaign) and not (named or bids):
        return []
    is_named = bool(named) or not (bids or campaign.duel)
    if is_named:
        names = steps.called_to_bid(campaign, named, table.command)
    else:
        names = [each.name for each in left_in(campaign)]
    unasked = bool(bids) and not (is_named or table.console.can_ask)
    buying = []
    for each in bidding.bidders(campaign, names, bids, "Ash=3b1s"):
        sits_out = each.said == "ask" and (unasked or not can_buy_in(campaign, each.who))
        buying.append(each._replace(said=OUT) if sits_out else each)
    return buying


def _call_out_first(table: Table, named: Sequence[str], ground: Ground | None) -> None:
    """At a terminal, `duel turn ash knife` calls out The Knife if that is one of the clocks."""
    campaign = table.load()
    seen = entering.with_stand_ins(campaign)
    names = [found[0].name for each in named if len(found := seen.whom(each)) == 1]
    if moves := entering.call_outs(campaign, names, ground):
        entering.offer_approaches(table, [moves[0].args[0]], asks=True)
        table.console.show(table.play_all(moves))


@command("duel turn", does="writes")
def play_turn(
    table: Table,
    who: o.Some = None,
    bid: BuyIns = None,
    line: Annotated[
        Words, flag("WHO=APPROACH:BID", "Such as Ash=power:3b1s; or a temperament, or out.")
    ] = None,
    goal: Goals = None,
    ally: Allies = None,
    environment: o.GroundWord = None,
    winner: Winner = "",
    no_gear: NoGear = None,
    scar: Scar = "",
    seed: o.Seed = None,
) -> Reply:
    """Play a whole turn: buy-in, goals, who opposes, secret bids and the reveal.

    Name who fights, or a side such as crew. After that, everyone in the duel bids. It asks for
    whatever the options leave out, and bstprep bids for the GM's characters before any player does.

    Anyone may answer `out`, and an ally `help NAME`. `vey=3b` enters Vey's bid whoever is being
    asked. Esc stops the turn, and `duel turn` takes it up again after the buy-in. If only the
    holder's allies bought in, the turn is unopposed unless one of them chooses to oppose it.

    bstprep duel turn bravo --bid Ash=4t --line Ash=power:3b --goal "Ash=wound Bravo"
    """
    luck = table.random(seed)
    if table.console.can_ask and not (bid or line):
        _call_out_first(table, who or (), environment)
    _check_newcomers(table, who or (), [*(bid or ()), *(line or ())])
    now = table.game.snapshot()
    campaign = now.campaign
    sides = bidding.bidders(campaign, (), line or (), "Ash=power:3b")
    written = steps.with_allies(campaign, sides, ally or ())
    buying = _buying_in(table, campaign, who or (), bid or ())
    present = [each.who for each in buying] or may_take_part(campaign)
    for bidder in written:
        if bidder.who not in present:
            raise Refused(f"{bidder.who.name} is not bidding for this turn.", hint="Add --bid.")
    settled = [each.who for each in written if each.said != "ask"] + campaign.npcs
    is_unsettled = _asks(buying) or any(who not in settled for who in present)
    asks = table.console.can_ask and is_unsettled
    goals = steps.read_goals(campaign, goal or ())
    options = turn.TurnOptions(written, goals, no_gear or (), scar, environment, luck, asks)
    if asks:
        table.console.clear()
    try:
        buy_ins = None
        if buying:
            buy_ins = steps.take_buy_ins(table, now, buying, environment, winner, luck)
        reply = (turn.step_by_step if asks else turn.in_one_step)(table, now, buy_ins, options)
    finally:
        table.show_bids(None)
    return turn.with_recoups(table, reply, asks)


def _secret_number(answer: str) -> int:
    if not (answer.isascii() and answer.isdigit() and len(answer) < 4):
        raise TryAgain("That is not a number from 0 to 999.")
    return int(answer)


@command(
    "duel task",
    "who task line=a_line against=n? environment=ground? duel? goal=text?",
    does="writes",
)
def attempt_task(
    table: Table,
    who: Annotated[str, argument("[WHO]", "Who tries it.")] = "",
    line: Annotated[str, argument("[APPROACH:BID]", "Asked for if left out.")] = "",
    bid: Annotated[str | None, flag("WHO=APPROACH:BID", "Both of those in one.")] = None,
    against: Annotated[
        int | None, ranged(0, 999, "The number to beat; asked unseen if left out.")
    ] = None,
    environment: o.GroundWord = None,
    goal: Annotated[str, flag("TEXT", "What they are trying to do.")] = "",
    ally: Annotated[Words, flag("WHO=BID", "Add an ally's humours.")] = None,
    reveal: Annotated[bool, switch("Show the number afterwards.")] = False,
    no_gear: Annotated[bool, switch("Leave out gear and talents.")] = False,
) -> Reply:
    """Try something outside combat. The score must beat the GM's hidden number.

    There is no buy-in, no approach to beat, and no ground unless you name one.

    bstprep duel task delvin technique:2s --against 6 --goal "pick the lock"
    """
    if bool(bid) == bool(who):
        raise Malformed("Name one character, as in: bstprep duel task Ash power:2b --against 9")
    if bid:
        who, line = bidding.named_value(bid, "Ash=power:2b")
    asks = table.console.follows_up
    entering.offer_approaches(table, [table.load().who(who).name], asks)
    campaign = table.load()
    actor = campaign.who(who)
    chosen = read_line(line) if line else None
    helpers = steps.read_allies(campaign, ally or (), actor.name)
    aid = tuple((each.who.name, read_bid(each.said)) for each in helpers)
    if against is None or chosen is None:
        with table.console.secrecy("Give the approach and bid, and the number with --against."):
            if against is None:
                prompt = "GM, the number to beat (not shown)"
                against = table.ask(Question(prompt, _secret_number, secret=True))
            read = partial(bidding.secret_line, actor, table=table)
            prompt = f"{actor.name}, approach and bid (not shown)"
            chosen = chosen or table.ask(Question(prompt, read, secret=True))
    entry = contest.Entry(actor.name, chosen, typed.prose(goal), aid, not no_gear)
    edges = table.library(campaign).edges()
    return table.play(contest.attempt_task, entry, against, environment, edges, reveal)


@command("duel size-up", "size_up who duel?", does="looks")
def size_up(table: Table, who: o.Who) -> Reply:
    """Hints about an opponent to read aloud, with no numbers.

    bstprep duel size-up bravo
    """
    campaign = table.load()
    character = campaign.who(who)
    lines = hints_about(campaign, character)
    data = {"who": character.name, "sentences": lines}
    return Reply(data=lambda: data, blocks=lambda: map(Para, lines))


@command("duel end", "end duel", "end @duel")
def end(table: Table) -> Reply:
    """End the duel, forgetting its ground and who is in it.

    bstprep duel end
    """
    return table.play(initiative.end_duel)
