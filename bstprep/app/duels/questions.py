"""The questions of a turn: goals and who opposes, which are asked aloud, and then secret bids."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bstprep.app.asking import Question, TryAgain, Withdrawn
from bstprep.app.duels.bid_round import Answer, BidRound, ContestRound
from bstprep.app.duels.filling import as_heard, enter, parts_of
from bstprep.app.duels.reveal import Shown
from bstprep.app.table import Table
from bstprep.app.typed import one_of
from bstprep.errors import UserError
from bstprep.model.bid import Bid, Line, read_bid
from bstprep.model.character import Character
from bstprep.model.matching import candidates
from bstprep.model.wording import listed
from bstprep.model.words import APPROACHES, HUMOURS
from bstprep.rules.duels.gm_bids import gm_goal
from bstprep.rules.duels.goals import wounding
from bstprep.rules.duels.sides import standing_opponents

# No prompt gives a sample bid, which an onlooker might take for the real one.
_HOW_TO_BID = "Put b, s or t after each number, for Blood, Sweat or Tears. Zero is nothing."


def _enter_line(table: Table, bids: BidRound, typed: str) -> bool:
    """Enter what was typed at one character's prompt, if it is a line for the whole table."""
    # One stray letter in a player's secret bid must not be read as someone else's name.
    starts = [word.strip(",:").partition("=")[0] for word in typed.split()[:2]]
    if not any(bids.opened_on.whom(word) for word in starts if word[1:]):
        return False
    try:
        call = table.read(f"duel {typed}")
    except UserError:
        return False
    said: list[Shown] = call.named["shown"] if call.name == "duel reveal" else []
    if not any(each.has_answer for each in said):
        return False
    enter(bids, parts_of(bids, said), table.luck, in_short=True)
    return True


def _stances(bids: ContestRound, name: str) -> list[str]:
    """The first is what Enter gives."""
    campaign = bids.campaign
    who = campaign.who(name)
    others = bids.others(name)
    offers = [wounding(each) for each in standing_opponents(campaign, who, others)]
    if campaign.is_npc(who):
        offers.insert(0, gm_goal(campaign, who, others))
    if name != bids.holder and not bids.opposes(name):
        if not any(bids.opposes(each.name) for each in others):
            return ["out"]
        offers.insert(1 if campaign.is_npc(who) else 0, f"help {bids.holder}")
    return [*dict.fromkeys(filter(None, offers)), "out"]


def _has_spoken(bids: ContestRound, name: str) -> bool:
    return name in bids.goals or name in bids.answers


def _take_stance(
    table: Table, bids: ContestRound, name: str, offers: Sequence[str], typed: str
) -> None:
    if _enter_line(table, bids, typed):
        if not _has_spoken(bids, name):
            raise TryAgain(f"That is entered. Now for {name}.")
        return
    if typed.isascii() and typed.isdigit():
        if not 1 <= int(typed[:9]) <= len(offers):
            raise TryAgain(f"Pick from 1 to {len(offers)}, or write a goal.")
        typed = offers[int(typed) - 1]
    elif typed.lower() in ("", "y", "yes"):
        typed = offers[0]
    verb, _, whom = typed.lower().partition(" ")
    others = [each.name for each in bids.others(name)]
    helped = candidates(whom, others) if verb == "help" and name != bids.holder else []
    if typed.lower() in ("out", "no"):
        bids.stand_aside(name)
    elif len(helped) == 1:
        bids.state_help(name, others[helped[0]])
    else:
        bids.state_goal(name, as_heard(bids, Shown(bids.real(name), goal=typed)).goal)


def ask_stance(table: Table, bids: ContestRound, name: str) -> None:
    if _has_spoken(bids, name):
        return
    if name == bids.holder:
        start = f"{name}'s goal?"
    elif bids.opposes(name):
        start = f"Does {name} oppose, and to what end?"
    else:
        start = f"What does {name} do?"
    offers = _stances(bids, name)
    choices = "".join(f"{n}: {offer}; " for n, offer in enumerate(offers[1:], 2))
    question = Question(
        f"{start} (Enter: {offers[0]}; {choices}or any goal)",
        partial(_take_stance, table, bids, name, offers),
        offers,
        is_settled=partial(_has_spoken, bids, name),
    )
    with suppress(Withdrawn):
        table.ask(question)


def _prompt(who: Character, what: str) -> str:
    pools = ", ".join(f"{humour.title()} {who.humours[humour]}" for humour in HUMOURS)
    return f"{who.name} ({pools}), {what}"


def _secret_bid(who: Character, typed: str) -> Bid:
    try:
        bid = read_bid(typed)
    except UserError:
        raise TryAgain(f"That is not a bid. {_HOW_TO_BID}") from None
    if any(bid.of(humour) > who.humours[humour] for humour in HUMOURS):
        raise TryAgain("That is more than you have.")
    return bid


def secret_line(table: Table, who: Character, typed: str) -> Line:
    """An approach and a bid, together or one after the other."""
    rest = re.sub("^[A-Za-z]*", "", typed)
    advice = "Start with your approach, or its first letter."
    approach = one_of(typed.removesuffix(rest), APPROACHES, advice)
    if bid := rest.lstrip(" :"):
        return Line(approach, _secret_bid(who, bid))
    question = Question(_prompt(who, "your bid"), partial(_secret_bid, who), secret=True)
    return Line(approach, table.ask(question))


def _secret_answer(table: Table, bids: BidRound, name: str, typed: str) -> Answer:
    who = bids.campaign.who(name)
    verb, *rest = typed.lower().split() or [""]
    if verb == "out":
        return Answer(out=True)
    if bids.stage == "initiative":
        bid = _secret_bid(who, typed)
        if 0 < bid.total < (least := bids.campaign.rules.buy_in):
            raise TryAgain(f"A buy-in is at least {least}, or 0 to stay out.")
        return Answer(bid)
    if verb == "help":
        others = [each.name for each in bids.others(name)]
        ally = one_of(
            " ".join(rest[:-1]), others, "To help, write help, then a name, then your bid."
        )
        return Answer(_secret_bid(who, rest[-1]), helps=ally)
    if name in bids.helping and not typed[:1].isalpha():
        return Answer(_secret_bid(who, typed), helps=bids.helping[name])
    approach, bid = secret_line(table, who, typed)
    return Answer(bid, approach)


def _take_secret(table: Table, bids: BidRound, name: str, typed: str) -> None:
    """`vey=3b` enters Vey's bid, whoever was asked, and `ash 3b vey 4t` enters both."""
    first, *_ = typed.split() or [""]
    is_own = candidates(first, (*APPROACHES, "help", "out")) or typed.count("=") == 1
    if not is_own and _enter_line(table, bids, typed):
        return
    if "=" in typed:
        other, _, typed = typed.partition("=")
        staying = [each.name for each in bids.others()]
        name = one_of(other, staying, "Before = goes the name of someone who is bidding.")
    bids.submit(name, _secret_answer(table, bids, name, typed.strip()))


def ask_secret_bids(table: Table, bids: BidRound, flag: str) -> None:
    """`flag` is the one that would have given them."""
    advice = f"Nothing you type is shown. {_HOW_TO_BID}"
    if bids.stage == "contest":
        advice += ' To back an ally write "help NAME" and a bid; to stand aside, "out".'
    if bids.others()[2:] or bids.waiting[1:]:
        advice += " With tokens, the GM can type them all at once: each name, then their bid."
    with table.console.secrecy(f"Give {listed(bids.waiting)} a bid with {flag}."):
        if ready := [name for name in bids.ready if name not in bids.stood_aside]:
            table.console.announce(f"Locked in: {listed(ready)}.")
        table.console.announce(advice)
        while name := next(iter(bids.waiting), ""):
            what = "approach and bid" if bids.stage == "contest" else "your bid"
            what = f"your bid for {bids.helping[name]}" if name in bids.helping else what
            question = Question(
                _prompt(bids.campaign.who(name), what),
                partial(_take_secret, table, bids, name),
                secret=True,
                is_settled=partial(bids.has_answered, name),
                advice=advice,
            )
            with suppress(Withdrawn):
                table.ask(question)
