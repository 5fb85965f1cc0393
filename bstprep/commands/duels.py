"""The turns of Blood, Sweat & Tears, whole or a step at a time."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from bstprep.app import typed
from bstprep.app.asking import Question, Stopped, TryAgain
from bstprep.app.duels import entering, flags, questions
from bstprep.app.duels.filling import enter, parts_of
from bstprep.app.duels.recouping import with_recoups
from bstprep.app.duels.reveal import Shown
from bstprep.app.duels.turn import Turn
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag, ranged, switch
from bstprep.errors import Malformed, Refused
from bstprep.model.bid import Bid, read_line
from bstprep.model.campaign import Campaign
from bstprep.model.words import Ground
from bstprep.rules.duels import contest, initiative
from bstprep.rules.duels.disguises import discreet_goal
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
    with Turn(table, environment, seed) as turn:
        campaign = turn.campaign
        names = flags.called_to_bid(campaign, who or (), table.command) if who or not bid else []
        said = flags.bidders(campaign, names, bid, flags.BUY_IN)
        turn.buy_in(said, winner, flags.goals(campaign, goal))
        return turn.reply()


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
    campaign = table.load()
    held = holder_of(campaign)
    allies = flags.allies(campaign, ally)
    if not (named or bid or unopposed):
        if not held:
            raise Malformed("Name the sides, as in: bstprep duel contest Ash Bravo")
        named = [who.name for who in contenders(campaign) if all(a.who != who.name for a in allies)]
    sides = flags.bidders(campaign, named, bid, flags.LINE)
    if unopposed and sides[1:]:
        raise Malformed("An unopposed turn has one side. Leave out the others, or --unopposed.")
    if len(sides) == 1 and not (held or unopposed):
        raise Refused("A contest needs two sides. Add another, or add --unopposed.")
    first = sides[0].who if sides else held
    goals = flags.goals(campaign, goal)
    goals.setdefault(held or first, goals.pop("", ""))
    if not sides[1:] and not any(each.out for each in sides):
        said = discreet_goal(campaign, first, goals.get(first, ""))
        return table.play(contest.go_unopposed, first, said, scar, environment)
    with Turn(table, environment, seed) as turn:
        names = [each.who for each in [*sides, *allies]]
        bids = turn.contest(names, flags.without_gear(campaign, no_gear))
        bids.holder_by_hand = holder
        bids.scar = scar
        given = {name: text for name, text in goals.items() if text}
        enter(bids, parts_of(bids, [*sides, *allies], given), turn.luck)
        turn.settle(bids)
        return turn.reply()


def _buying_in(
    table: Table, campaign: Campaign, named: Sequence[str], bids: Sequence[str]
) -> list[Shown]:
    """Nobody, if the turn has been won already and no new bids are given."""
    if holder_of(campaign) and not (named or bids):
        return []
    is_named = bool(named) or not (bids or campaign.duel)
    if is_named:
        names = flags.called_to_bid(campaign, named, table.command)
    else:
        names = [each.name for each in left_in(campaign)]
    unasked = bool(bids) and not (is_named or table.console.can_ask)
    buying = []
    for each in flags.bidders(campaign, names, bids, flags.BUY_IN):
        is_unable = unasked or not can_buy_in(campaign, campaign.who(each.who))
        buying.append(
            Shown(each.who, out=True) if each.temperament == "ask" and is_unable else each
        )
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
    if table.console.can_ask and not (bid or line):
        _call_out_first(table, who or (), environment)
    _check_newcomers(table, who or (), [*(bid or ()), *(line or ())])
    with Turn(table, environment, seed) as turn:
        campaign = turn.campaign
        lines = [*flags.bidders(campaign, (), line, flags.LINE), *flags.allies(campaign, ally)]
        initiative.require_once_each([campaign.who(each.who) for each in lines])
        goals = flags.goals(campaign, goal)
        gearless = flags.without_gear(campaign, no_gear)
        buying = _buying_in(table, campaign, who or (), bid or ())
        present = [campaign.who(each.who) for each in buying] or may_take_part(campaign)
        if absent := [each.who for each in lines if campaign.who(each.who) not in present]:
            raise Refused(f"{absent[0]} is not bidding for this turn.", hint="Add --bid.")
        unwritten = {who.name for who in present if not campaign.is_npc(who)}
        unwritten -= {each.who for each in lines}
        is_unsettled = bool(unwritten) or any(e.temperament == "ask" for e in [*buying, *lines])
        turn.asks = table.console.can_ask and is_unsettled
        if turn.asks:
            table.console.clear()
        if buying:
            turn.buy_in(buying, winner)
        if names := [who.name for who in may_take_part(turn.campaign)]:
            if buying and turn.asks:
                table.console.show(turn.reply())
            bids = turn.contest(names, gearless)
            bids.scar = scar
            given = {name: text for name, text in goals.items() if name in ("", *names)}
            parts = parts_of(bids, [each for each in lines if each.who in names], given)
            try:
                turn.declare(bids, parts)
                enter(bids, parts, turn.luck)
                turn.settle(bids, "--line")
            except Stopped:
                advice = "Stopped after the buy-in. Take the turn up again with: duel turn"
                return Reply().followed_by(Para(advice))
        reply = turn.reply()
    return with_recoups(table, reply, turn.asks)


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
        who, line = flags.named_value(bid, "Ash=power:2b")
    entering.offer_approaches(table, [table.load().who(who).name], table.console.follows_up)
    campaign = table.load()
    actor = campaign.who(who)
    chosen = read_line(line) if line else None
    aid = tuple((each.who, each.bid or Bid()) for each in flags.allies(campaign, ally, actor.name))
    if against is None or chosen is None:
        with table.console.secrecy("Give the approach and bid, and the number with --against."):
            if against is None:
                prompt = "GM, the number to beat (not shown)"
                against = table.ask(Question(prompt, _secret_number, secret=True))
            read = partial(questions.secret_line, table, actor)
            prompt = f"{actor.name}, approach and bid (not shown)"
            chosen = chosen or table.ask(Question(prompt, read, secret=True))
    said = discreet_goal(campaign, actor.name, typed.prose(goal))
    entry = contest.Entry(actor.name, chosen, said, aid, not no_gear)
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
