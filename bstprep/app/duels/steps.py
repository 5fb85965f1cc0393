"""The steps that `duel initiative`, `duel contest` and a whole turn have in common."""

from collections.abc import Collection, Sequence
from random import Random

from bstprep.app.asking import Question
from bstprep.app.duels import bidding
from bstprep.app.duels.bid_round import BidRound, InitiativeRound
from bstprep.app.duels.bidding import Bidder
from bstprep.app.game import Result, Snapshot
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.app.typed import one_of, prose
from bstprep.errors import Malformed
from bstprep.model.bid import read_bid
from bstprep.model.campaign import Campaign
from bstprep.model.wording import listed, quoted
from bstprep.model.words import Ground
from bstprep.rules.duels import initiative
from bstprep.rules.duels.sides import left_in, side_called
from bstprep.views.narrate import narrate
from bstprep.views.players.events import without_gm_pools


def read_goals(campaign: Campaign, typed: Sequence[str]) -> dict[str, str]:
    """Goals by name. The key "" has a goal that was given with no name."""
    goals: dict[str, str] = {}
    for each in typed:
        name, equals, text = each.partition("=")
        name = campaign.who(name).name if equals else ""
        if name in goals:
            raise Malformed(f"{name or 'The turn'} has two goals. Keep one.")
        goals[name] = prose(text if equals else each)
    return goals


def read_allies(campaign: Campaign, typed: Sequence[str], only: str = "") -> list[Bidder]:
    allies = []
    for name, value in (bidding.named_value(each, "Cato=Ash:2b") for each in typed):
        side, _, bid = value.rpartition(":")
        if not (side or only):
            raise Malformed(f"Say whose side {quoted(name)} is on, as in --ally Cato=Ash:2b.")
        allies.append(
            Bidder(campaign.who(name), str(read_bid(bid)), campaign.who(side or only).name)
        )
    return allies


def with_allies(campaign: Campaign, cast: Sequence[Bidder], typed: Sequence[str]) -> list[Bidder]:
    everyone = [*cast, *read_allies(campaign, typed)]
    initiative.require_once_each([bidder.who for bidder in everyone])
    return everyone


def without_gear(bids: BidRound, typed: Sequence[str]) -> Collection[str]:
    return bids.bidders if "" in typed else {bids.campaign.who(name).name for name in typed}


def ask_who_is_first(table: Table, names: Sequence[str]) -> str:
    prompt = f"A dead heat. GM, choose {listed(names, 'or')}"
    advice = f"Type {listed(names, 'or')}."
    return table.ask(Question(prompt, lambda typed: one_of(typed, names, advice), names))


def take_buy_ins(
    table: Table,
    now: Snapshot,
    cast: Sequence[Bidder],
    ground: Ground | None,
    winner: str,
    luck: Random,
) -> InitiativeRound:
    for bidder in cast:
        if bidder.said == "ask" or bidder.nerve:
            initiative.require_standing(bidder.who)
    bids = InitiativeRound(table.game, now, bidding.names_of(cast), ground)
    bids.winner = winner
    bidding.fill(table, bids, cast, luck)
    return bids


def reveal_buy_ins(table: Table, bids: InitiativeRound, asks: bool) -> Result:
    while True:
        try:
            return bids.reveal(table.command)
        except initiative.Tied as tie:
            if not asks:
                raise
            bids.winner = ask_who_is_first(table, tie.names)


def for_the_players(table: Table, campaign: Campaign, result: Result) -> Reply:
    """Players who typed a bid are still looking at the screen, so the GM's pools are left out."""
    events = table.reply_to(result).events
    return Reply(events, blocks=lambda: narrate(without_gm_pools(campaign, events)))


def called_to_bid(campaign: Campaign, typed: Sequence[str], command: str) -> list[str]:
    """Those named, where a side's name stands for its members; else all left in the duel."""
    names = [w.name for each in typed for w in side_called(campaign, each) or [campaign.who(each)]]
    names = names or [who.name for who in left_in(campaign)]
    if not names:
        raise Malformed(f"Name who bids, as in: bstprep {command} Ash Bravo")
    return list(dict.fromkeys(names))
