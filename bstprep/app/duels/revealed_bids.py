"""Filling a bid round from one typed reveal. bstprep bids for whoever of the GM's is left."""

from collections.abc import Sequence
from random import Random

from bstprep.app.duels.bid_round import Answer, BidRound, ContestRound, InitiativeRound
from bstprep.app.duels.reveal import Reveal, Shown
from bstprep.app.table import Table
from bstprep.errors import Malformed, Refused, UserError
from bstprep.model.bid import Bid
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.wording import listed
from bstprep.model.words import TEMPERAMENTS
from bstprep.rules.duels.gm_bids import gm_goal
from bstprep.rules.duels.goals import is_aimed, victim_of, wounding
from bstprep.rules.duels.humours import require_affordable
from bstprep.rules.duels.initiative import require_buy_in
from bstprep.rules.duels.sides import is_unopposed, standing_opponents


def left_to_bstprep(campaign: Campaign, reveal: Reveal, names: Sequence[str]) -> list[Character]:
    """Those of `names` whose bids are not in the line, and are not a player's to make."""
    return [
        who
        for who in campaign.everyone
        if who.name in names
        and not reveal.of(who.name).has_answer
        and (campaign.is_npc(who) or reveal.of(who.name).temperament)
    ]


def _secret_answers(bids: BidRound, reveal: Reveal, luck: Random) -> dict[str, Answer]:
    """Drawn before any typed bid is entered, and unaffected by the order of names in the line."""
    seed = luck.random()
    answers = {}
    for who in left_to_bstprep(bids.campaign, reveal, bids.waiting):
        typed = reveal.of(who.name).temperament
        temperament = next((each for each in TEMPERAMENTS if each == typed), who.temperament)
        answers[who.name] = bids.by_temperament(who, temperament, Random(f"{seed} {who.name}"))
    return answers


def _require_bidders(bids: BidRound, reveal: Reveal) -> None:
    for name in reveal.names:
        if name not in bids.bidders and not reveal.of(name).out:
            raise Refused(f"{name} has no part in this bid. It is for {listed(bids.bidders)}.")


def _wishes(bids: InitiativeRound, reveal: Reveal) -> dict[str, str]:
    """The goal that each will state if they win the turn. The GM's characters always have one."""
    campaign = bids.campaign
    wishes = dict(bids.wishes)
    for who in map(campaign.who, bids.bidders):
        if goal := reveal.of(who.name).goal:
            victim_of(campaign, who, goal, bids.others(who))
            wishes[who.name] = goal
        elif campaign.is_npc(who) and not wishes.keys() & {who.name, ""}:
            wishes[who.name] = gm_goal(campaign, who, bids.others(who))
    return wishes


def enter_buy_ins(bids: InitiativeRound, reveal: Reveal, luck: Random) -> None:
    """Players whom the line leaves out are still waited for."""
    campaign = bids.campaign
    _require_bidders(bids, reveal)
    if reveal.has_approaches:
        raise Malformed("These are the buy-ins, which have no approach. That comes next.")
    answers = _secret_answers(bids, reveal, luck)
    for each in reveal.shown:
        if each.has_answer and each.who in bids.bidders:
            require_buy_in(campaign, campaign.who(each.who), each.bid or Bid())
            answers[each.who] = Answer(each.bid or Bid(), out=each.out)
        elif each.who in bids.waiting and each.who not in answers:
            raise Malformed(f"{each.who} has no bid.", hint="Give one, such as 3b, or write out.")
        if each.first:
            bids.winner = each.who
    bids.wishes = _wishes(bids, reveal)
    for name, answer in answers.items():
        bids.submit(name, answer)


def _ally_helped(bids: ContestRound, reveal: Reveal, shown: Shown) -> str:
    campaign = bids.campaign
    side = campaign.side_of(campaign.who(shown.who))
    sides = [each.who for each in reveal.shown if each.approach]
    allies = [name for name in sides if campaign.side_of(campaign.who(name)) == side]
    if not shown.helps and len(allies) != 1:
        raise Malformed(f"Say whom {shown.who} helps, as in: {shown.who} helps NAME 2s")
    return shown.helps or allies[0]


def _typed_answer(bids: ContestRound, reveal: Reveal, shown: Shown) -> Answer:
    name = shown.who
    if shown.bid is None:
        raise Malformed(f"{name} has no bid.", hint="Give one, such as 3b, or 0 for nothing.")
    if shown.helps is not None:
        return Answer(shown.bid, helps=_ally_helped(bids, reveal, shown))
    if not shown.approach:
        bid = shown.bid
        helping = "" if name == bids.holder else f", or: {name} helps NAME {bid}"
        why = f"{bids.holder} holds the turn" if bids.holder else "This is a contest"
        raise Malformed(
            f"{why}, so {name} needs an approach.",
            hint=f"Write power, technique or cunning, as in: {name} power {bid}{helping}",
        )
    return Answer(shown.bid, shown.approach)


def _goal(bids: ContestRound, shown: Shown, staying: Sequence[Character]) -> str:
    """With none given, it is the one already stated, or else to wound their opponent."""
    campaign = bids.campaign
    who = campaign.who(shown.who)
    others = [each for each in staying if each.name != who.name]
    goal = shown.goal or bids.goals.get(who.name, "")
    if not goal and campaign.is_npc(who):
        return gm_goal(campaign, who, others)
    if not goal and not standing_opponents(campaign, who, others):
        return ""
    goal = goal or "wound"
    victim = victim_of(campaign, who, goal, others)
    return wounding(victim) if victim and not is_aimed(campaign, goal) else goal


def _is_contested(bids: ContestRound, reveal: Reveal, staying: Sequence[Character]) -> bool:
    """An ally who picks an approach of their own is contesting the holder."""
    if not bids.holder:
        return True
    holder = bids.campaign.who(bids.holder)
    if holder not in staying:
        return False
    has_rival = any(each.approach for each in reveal.shown if each.who != bids.holder)
    return has_rival or not is_unopposed(bids.campaign, holder, staying)


def _contest_answers(bids: ContestRound, reveal: Reveal, luck: Random) -> dict[str, Answer]:
    answers = _secret_answers(bids, reveal, luck)
    for each in reveal.shown:
        is_settled = each.who in answers or (bids.has_answered(each.who) and not each.has_answer)
        if each.approach or not (each.out or is_settled):
            answers[each.who] = _typed_answer(bids, reveal, each)
        elif each.who in answers and each.helps is not None:
            answers[each.who] = answers[each.who]._replace(helps=_ally_helped(bids, reveal, each))
    return answers


def enter_contest(
    bids: ContestRound, reveal: Reveal, luck: Random, left_out: Sequence[str] = ()
) -> None:
    """Those `left_out` sit out, and any other player whom the line misses is still waited for.

    Nothing is entered until the whole line is known to be good.
    """
    campaign = bids.campaign
    _require_bidders(bids, reveal)
    out = [name for name in bids.bidders if reveal.of(name).out or name in left_out]
    staying = [campaign.who(name) for name in bids.bidders if name not in out]
    staying = [who for who in staying if not bids.has_stood_aside(who.name)]
    if not _is_contested(bids, reveal, staying):
        if bids.holder not in out:
            bids.state_goal(bids.holder, _goal(bids, reveal.of(bids.holder), staying))
        for name in out:
            bids.stand_aside(name)
        bids.go_unopposed()
        return
    answers = _contest_answers(bids, reveal, luck)
    for name, answer in answers.items():
        require_affordable(campaign.who(name), answer.bid)
        if answer.helps and answer.helps not in (who.name for who in staying if who.name != name):
            raise Refused(f"{answer.helps} is not a side in this contest. Nothing was spent.")
        if not answer.helps:
            answers[name] = answer._replace(goal=_goal(bids, reveal.of(name), staying))
    bids.without_gear = {*bids.without_gear, *(each.who for each in reveal.shown if each.no_gear)}
    for name in out:
        bids.stand_aside(name)
    for name, answer in answers.items():
        bids.submit(name, answer)


def enter_line(table: Table, bids: BidRound, typed: str) -> bool:
    """Enter what was typed at one character's prompt, if it is a line for the whole table."""
    try:
        call = table.read(f"duel {typed}")
    except UserError:
        return False
    reveal = Reveal(call.named["shown"] if call.name == "duel reveal" else [])
    is_named = any(bids.campaign.whom(word.strip(",:")) for word in typed.split()[:2] if word[1:])
    if not is_named or not any(each.has_answer for each in reveal.shown):
        return False
    if isinstance(bids, InitiativeRound):
        enter_buy_ins(bids, reveal, table.luck)
    elif isinstance(bids, ContestRound):
        enter_contest(bids, reveal, table.luck)
    return True
