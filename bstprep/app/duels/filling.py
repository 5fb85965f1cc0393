"""Filling a bid round with what the GM typed. bstprep bids for whoever of the GM's is left."""

from collections.abc import Mapping, Sequence
from random import Random

from bstprep.app.duels.bid_round import Answer, BidRound, ContestRound, InitiativeRound
from bstprep.app.duels.reveal import Shown
from bstprep.errors import Malformed, Refused
from bstprep.model.bid import Bid
from bstprep.model.campaign import Campaign
from bstprep.model.wording import listed
from bstprep.model.words import TEMPERAMENTS, Temperament
from bstprep.rules.duels.bidder import LUCK
from bstprep.rules.duels.disguises import discreet_goal, masked
from bstprep.rules.duels.gm_bids import gm_goal
from bstprep.rules.duels.goals import is_aimed, wounding
from bstprep.rules.duels.sides import standing_opponents


def temperament_for(campaign: Campaign, shown: Shown) -> Temperament | None:
    """The one that bstprep bids by. None if the bid was typed, or is a player's to make."""
    who = campaign.who(shown.who)
    way = shown.temperament or ("auto" if campaign.is_npc(who) else "ask")
    if shown.has_answer or way == "ask":
        return None
    return next((each for each in TEMPERAMENTS if each == way), who.temperament)


def as_heard(bids: BidRound, shown: Shown) -> Shown:
    """In the names that the players know."""
    goal = discreet_goal(bids.opened_on, shown.who, shown.goal, bids.real_names)
    return Shown(**masked(shown._replace(goal=goal)._asdict(), bids.masks))


def parts_of(bids: BidRound, said: Sequence[Shown], goals: Mapping[str, str] = {}) -> list[Shown]:
    """One for each bidder. A goal under a blank name is for whoever has the turn."""
    given = {each.who: each for each in said}
    for name in [*(each.who for each in said if not each.out), *filter(None, goals)]:
        if name not in bids.real_names:
            raise Refused(f"{name} has no part in this bid. It is for {listed(bids.bidders)}.")
    parts = []
    for name, known_as in zip(bids.real_names, bids.bidders, strict=True):
        shown = given.get(name, Shown(name))
        anyones = goals.get("", "") if bids.holder in ("", known_as) else ""
        parts.append(as_heard(bids, shown._replace(goal=shown.goal or goals.get(name, anyones))))
    return parts


def _enter_buy_ins(
    bids: InitiativeRound, parts: Sequence[Shown], blind: Mapping[str, Answer], in_short: bool
) -> None:
    for each in parts:
        who = bids.campaign.who(each.who)
        if each.approach or each.helps is not None:
            raise Malformed("These are the buy-ins, which have no approach. That comes next.")
        if each.has_answer or each.who in blind:
            bids.submit(each.who, blind.get(each.who) or Answer(each.bid or Bid()))
        if each.goal:
            # One that names nobody is refused now, and not only if it wins.
            bids.victim(each.who, each.goal if is_aimed(bids.campaign, each.goal) else "")
            bids.wishes[each.who] = each.goal
        elif in_short and bids.campaign.is_npc(who):
            bids.wishes.setdefault(each.who, gm_goal(bids.campaign, who, bids.others(each.who)))
        if each.first:
            bids.winner = each.who


def _ally_helped(campaign: Campaign, shown: Shown, parts: Sequence[Shown]) -> str:
    side = {each.who: campaign.side_of(campaign.who(each.who)) for each in parts}
    allies = [each.who for each in parts if each.approach and side[each.who] == side[shown.who]]
    if not shown.helps and len(allies) != 1:
        raise Malformed(f"Say whom {shown.who} helps, as in: {shown.who} helps NAME 2s")
    return shown.helps or allies[0]


def _typed_answer(bids: ContestRound, shown: Shown) -> Answer:
    name = shown.who
    if shown.bid is None:
        raise Malformed(f"{name} has no bid.", hint="Give one, such as 3b, or 0 for nothing.")
    if shown.approach:
        return Answer(shown.bid, shown.approach)
    if name in bids.helping:
        return Answer(shown.bid, helps=bids.helping[name])
    helping = "" if name == bids.holder else f", or: {name} helps NAME {shown.bid}"
    why = f"{bids.holder} holds the turn" if bids.holder else "This is a contest"
    raise Malformed(
        f"{why}, so {name} needs an approach.",
        hint=f"Write power, technique or cunning, as in: {name} power {shown.bid}{helping}",
    )


def _usual_goal(bids: ContestRound, name: str) -> str:
    """The one already stated, or else to wound their opponent, who is then named."""
    campaign = bids.campaign
    who = campaign.who(name)
    goal = bids.goals.get(name, "")
    if not goal and campaign.is_npc(who):
        return gm_goal(campaign, who, bids.others(name))
    if not goal and standing_opponents(campaign, who, bids.others(name)):
        goal = "wound"
    victim = None if is_aimed(campaign, goal) else bids.victim(name, goal)
    return wounding(victim) if victim else goal


def _is_contested(bids: ContestRound, staying: Sequence[Shown]) -> bool:
    """An ally who has an approach or a goal of their own is contesting the holder."""
    return any(
        bids.opposes(each.who) or each.approach or each.temperament or each.who in bids.goals
        for each in staying
        if each.who != bids.holder and each.helps is None and each.who not in bids.helping
    )


def _enter_contest(
    bids: ContestRound, parts: Sequence[Shown], blind: Mapping[str, Answer], in_short: bool
) -> None:
    bids.without_gear |= {each.who for each in parts if each.no_gear}
    for each in (each for each in parts if each.out):
        bids.stand_aside(each.who)
    is_passed_up = bids.holder in bids.stood_aside
    staying = [each for each in parts if not (is_passed_up or each.who in bids.stood_aside)]
    for each in staying:
        bids.state_goal(each.who, each.goal)
    if not _is_contested(bids, staying):
        if in_short and bids.holder in (each.who for each in staying):
            bids.state_goal(bids.holder, _usual_goal(bids, bids.holder))
        bids.go_unopposed()
        return
    for each in staying:
        if each.helps is not None:
            bids.state_help(each.who, _ally_helped(bids.campaign, each, parts))
        if each.has_answer or each.approach:
            answer = _typed_answer(bids, each)
        elif each.who in blind:
            answer = blind[each.who]._replace(helps=bids.helping.get(each.who, ""))
        else:
            continue
        goal = _usual_goal(bids, each.who) if in_short and not answer.helps else ""
        bids.submit(each.who, answer._replace(goal=goal))


def enter(bids: BidRound, parts: Sequence[Shown], luck: Random, in_short: bool = False) -> None:
    """Players with no bid are still waited for. `in_short` lines take a goal left out as to wound.

    The GM's side is drawn first, so it cannot depend on any bid, nor on the order of the names.
    """
    seed = luck.random()
    blind = {}
    for each in parts:
        if each.who in bids.waiting and (way := temperament_for(bids.campaign, each)):
            own = Random(f"{seed} {each.who}")
            drawn = [own.random() for _ in range(LUCK)]
            blind[each.who] = bids.by_temperament(bids.campaign.who(each.who), way, drawn)
    with bids.all_or_nothing():
        if isinstance(bids, InitiativeRound):
            _enter_buy_ins(bids, parts, blind, in_short)
        elif isinstance(bids, ContestRound):
            _enter_contest(bids, parts, blind, in_short)
