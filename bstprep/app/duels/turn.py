"""A whole turn of a duel: the buy-in, goals, secret bids, the reveal and recoups."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from bstprep.app.asking import Question, Stopped
from bstprep.app.duels import bidding, spoken_questions, steps
from bstprep.app.duels.bid_round import ContestRound, InitiativeRound, is_against_the_holder
from bstprep.app.duels.bidding import OUT, Bidder
from bstprep.app.game import Snapshot
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.model.campaign import Campaign
from bstprep.model.words import Ground
from bstprep.rules.duels import humours
from bstprep.rules.duels.ending import verdict
from bstprep.rules.duels.gm_bids import gm_goal
from bstprep.rules.duels.recoups import recoups_allowed
from bstprep.rules.duels.sides import holder_of, may_take_part
from bstprep.views.terminal import Para


class TurnOptions(NamedTuple):
    """What the command line settled. `asks` is whether the rest is asked for."""

    written: Sequence[Bidder]
    goals: dict[str, str]
    no_gear: Sequence[str]
    scar: str
    ground: Ground | None
    luck: Random
    asks: bool


def _default_bidder(campaign: Campaign, name: str, turn: TurnOptions) -> Bidder:
    """With nobody to ask, a player who was given no line or goal sits out."""
    who = campaign.who(name)
    if campaign.is_npc(who):
        return Bidder(who, who.temperament)
    is_holder = holder_of(campaign) == name
    return Bidder(who, "ask" if turn.asks or is_holder or name in turn.goals else OUT)


def _declare(table: Table, bids: ContestRound, bidder: Bidder, turn: TurnOptions) -> Bidder:
    who = bidder.who
    name = who.name
    if bidder.said == OUT:
        bids.stand_aside(name)
    elif goal := turn.goals.get(name) or (turn.goals.get("") if name == bids.holder else ""):
        bids.state_goal(name, goal)
    elif turn.asks and not bidder.helps:
        return spoken_questions.ask_stance(table, bids, bidder, turn.luck)
    elif bids.campaign.is_npc(who) and name not in bids.goals and not bidder.helps:
        bids.state_goal(name, gm_goal(bids.campaign, who, bids.others(who)))
    return bidder


def _contest(table: Table, now: Snapshot, turn: TurnOptions) -> ContestRound:
    """Goals go in order: the holder's, those against it, and the allies'."""
    campaign = now.campaign
    bids = ContestRound(table.game, now, [who.name for who in may_take_part(campaign)], turn.ground)
    bids.scar = turn.scar
    bids.without_gear = steps.without_gear(bids, turn.no_gear)
    given = {bidder.who.name: bidder for bidder in turn.written}
    cast = {name: given.get(name) or _default_bidder(campaign, name, turn) for name in bids.bidders}
    if turn.asks:
        table.show_bids(bids)
    holder = _declare(table, bids, cast.pop(bids.holder), turn)
    against = [each for each in cast.values() if is_against_the_holder(bids, each.who)]
    allies = [each for each in cast.values() if each not in against]
    playing = [holder]
    if not bids.has_stood_aside(bids.holder):
        playing += [_declare(table, bids, each, turn) for each in against]
        is_opposed = any(not bids.has_stood_aside(each.who.name) for each in against)
        for ally in allies:
            # With no opponent in the way, an ally takes part only to stop the holder.
            chose = ally.who.name in given or ally.who.name in turn.goals
            is_asked = turn.asks and not campaign.is_npc(ally.who)
            if is_opposed or chose or is_asked:
                playing.append(_declare(table, bids, ally, turn))
            else:
                bids.stand_aside(ally.who.name)
    playing = [each for each in playing if not bids.has_stood_aside(each.who.name)]
    if sum(not each.helps for each in playing) > 1:
        bidding.fill(table, bids, playing, turn.luck, "--line")
    else:
        bids.go_unopposed()
    return bids


def in_one_step(
    table: Table, now: Snapshot, buy_ins: InitiativeRound | None, turn: TurnOptions
) -> Reply:
    """With nothing to ask, the whole turn is saved at once or not at all."""
    moves = [buy_ins.move()] if buy_ins else []
    campaign = played(now.campaign, moves).campaign
    if holder_of(campaign):
        bids = _contest(table, Snapshot(campaign, ""), turn)
        moves.append(bids.move())
        for remark in bids.remarks():
            table.warn(remark)
    return table.play_all(moves, now.revision)


def step_by_step(
    table: Table, now: Snapshot, buy_ins: InitiativeRound | None, turn: TurnOptions
) -> Reply:
    """The buy-in is saved first, so that a turn that is broken off can be taken up again."""
    if buy_ins:
        result = steps.reveal_buy_ins(table, buy_ins, asks=True)
        table.console.show(steps.for_the_players(table, now.campaign, result))
        now = table.game.snapshot()
    if not holder_of(now.campaign):
        return Reply()
    try:
        result = _contest(table, now, turn).reveal(table.command)
    except Stopped:
        advice = "Stopped after the buy-in. Take the turn up again with: duel turn"
        return Reply().followed_by(Para(advice))
    return steps.for_the_players(table, now.campaign, result)


def with_recoups(table: Table, so_far: Reply, asks: bool) -> Reply:
    """Adds the recoups that a lull allows, and `asks` who takes them."""
    campaign, revision = table.game.snapshot()
    edges = table.library(campaign).edges()
    ending = verdict(campaign)
    offers = recoups_allowed(campaign, edges)
    if not offers or (ending and ending["why"] == "wounds"):
        return so_far
    so_far.followed_by(*spoken_questions.recoups_view(campaign, offers))
    if not asks:
        return so_far
    table.console.show(so_far)
    example = f"{offers[0].who.split()[0].lower()} {offers[0].humour[0]}"
    prompt = f"Who recoups? (Enter for nobody, or such as: {example})"
    try:
        chosen = table.ask(Question(prompt, partial(spoken_questions.read_recoups, offers)))
    except Stopped:
        return Reply()
    if not chosen:
        return Reply()
    moves = [Move.of(humours.recoup, each.who, [each.humour], edges) for each in chosen]
    return steps.for_the_players(table, campaign, table.game.play_all("recoup", moves, revision))
