"""Filling a bid round: from flags, from bstprep for the GM, and from hidden prompts."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from bstprep.app.asking import Question, TryAgain, Withdrawn
from bstprep.app.duels.bid_round import Answer, BidRound
from bstprep.app.duels.revealed_bids import enter_line
from bstprep.app.table import Table
from bstprep.app.typed import one_of
from bstprep.errors import Malformed, UserError
from bstprep.model.bid import Bid, Line, read_bid, read_line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.matching import candidates
from bstprep.model.wording import listed, quoted
from bstprep.model.words import APPROACHES, HUMOURS, TEMPERAMENTS, Temperament, word
from bstprep.rules.duels.humours import require_affordable
from bstprep.rules.duels.initiative import require_once_each

OUT = "out"
_WAYS = ("auto", "ask", *TEMPERAMENTS)
# No prompt gives a sample bid, which an onlooker might take for the real one.
_HOW_TO_BID = "Put b, s or t after each number, for Blood, Sweat or Tears. Zero is nothing."


class Bidder(NamedTuple):
    """`said` is a written bid, a temperament, "out" or "ask". An ally `helps` a side."""

    who: Character
    said: str
    helps: str = ""

    @property
    def nerve(self) -> Temperament | None:
        return next((each for each in TEMPERAMENTS if each == self.said), None)


def named_value(typed: str, example: str) -> tuple[str, str]:
    name, equals, value = typed.rpartition("=")
    if not (equals and name.strip() and value.strip()):
        raise Malformed(f"{quoted(typed)} needs a name and a bid, as in {example}.")
    return name, value.strip()


def bidders(
    campaign: Campaign, names: Sequence[str], bids: Sequence[str], example: str
) -> list[Bidder]:
    """Someone named with no bid is asked, or bids by temperament if they are the GM's."""
    found = []
    for name, said in (named_value(typed, example) for typed in bids):
        who = campaign.who(name)
        if said.isalpha() and not candidates(said, APPROACHES) and said.lower() != OUT:
            said = word(said, _WAYS, "way to bid")
        said = OUT if said.lower() == OUT else said
        found.append(Bidder(who, who.temperament if said == "auto" else said))
    require_once_each([bidder.who for bidder in found])
    for who in map(campaign.who, names):
        if all(bidder.who is not who for bidder in found):
            found.append(Bidder(who, who.temperament if campaign.is_npc(who) else "ask"))
    return found


def _prompt(who: Character, what: str) -> str:
    pools = ", ".join(f"{humour.title()} {who.humours[humour]}" for humour in HUMOURS)
    return f"{who.name} ({pools}), {what}"


def _secret_bid(who: Character, typed: str) -> Bid:
    try:
        bid = read_bid(typed)
    except UserError:
        raise TryAgain(f"That is not a bid. {_HOW_TO_BID}") from None
    try:
        require_affordable(who, bid)
    except UserError:
        raise TryAgain("That is more than you have.") from None
    return bid


def secret_line(who: Character, typed: str, table: Table) -> Line:
    """An approach and a bid, together or one after the other."""
    name = typed[: len(typed) - len(typed.lower().lstrip("abcdefghijklmnopqrstuvwxyz"))]
    approach = one_of(name, APPROACHES, "Start with your approach, or its first letter.")
    if bid := typed[len(name) :].lstrip(" :"):
        return Line(approach, _secret_bid(who, bid))
    question = Question(_prompt(who, "your bid"), partial(_secret_bid, who), secret=True)
    return Line(approach, table.ask(question))


def _secret_answer(table: Table, bids: BidRound, bidder: Bidder, typed: str) -> Answer:
    who = bidder.who
    verb, *rest = typed.lower().split() or [""]
    if verb == OUT:
        return Answer(out=True)
    if bids.stage == "initiative":
        bid = _secret_bid(who, typed)
        least = bids.campaign.rules.buy_in
        if 0 < bid.total < least:
            raise TryAgain(f"A buy-in is at least {least}, or 0 to stay out.")
        return Answer(bid)
    if verb == "help":
        others = [each.name for each in bids.others(who)]
        advice = "To help, write help, then a name, then your bid."
        ally = one_of(" ".join(rest[:-1]), others, advice)
        return Answer(_secret_bid(who, rest[-1]), helps=ally)
    if bidder.helps and not typed[:1].isalpha():
        return Answer(_secret_bid(who, typed), helps=bidder.helps)
    line = secret_line(who, typed, table)
    return Answer(line.bid, line.approach)


def _take_secret(
    table: Table, bids: BidRound, cast: Mapping[str, Bidder], name: str, typed: str
) -> None:
    """`vey=3b` enters Vey's bid, whoever was asked, and `ash 3b vey 4t` enters both."""
    first = typed.split()[0] if typed.split() else ""
    is_own = candidates(first, (*APPROACHES, "help", OUT)) or typed.count("=") == 1
    is_named = first.lower() == "duel" or bids.campaign.whom(first.strip(",:").partition("=")[0])
    # One stray letter in a player's secret bid must not be read as someone else's name.
    if is_named and len(first) > 1 and not is_own and enter_line(table, bids, typed):
        return
    if "=" in typed:
        other, _, typed = typed.partition("=")
        name = one_of(other, list(cast), "Before = goes the name of someone who is bidding.")
    bids.submit(name, _secret_answer(table, bids, cast[name], typed.strip()))


def _ask_players(table: Table, bids: BidRound, cast: Mapping[str, Bidder], flag: str) -> None:
    help_text = f"Nothing you type is shown. {_HOW_TO_BID}"
    if bids.stage == "contest":
        help_text += f' To back an ally write "help NAME" and a bid; to stand aside, "{OUT}".'
    if len(cast) > 2 or len(bids.waiting) > 1:
        help_text += " With tokens, the GM can type them all at once: each name, then their bid."
    with table.console.secrecy(f"Give {listed(bids.waiting)} a bid with {flag}."):
        if bids.ready:
            table.console.announce(f"Locked in: {listed(bids.ready)}.")
        table.console.announce(help_text)
        while waiting := bids.waiting:
            bidder = cast[waiting[0]]
            what = "approach and bid" if bids.stage == "contest" else "your bid"
            question = Question(
                _prompt(bidder.who, f"your bid for {bidder.helps}" if bidder.helps else what),
                partial(_take_secret, table, bids, cast, bidder.who.name),
                secret=True,
                is_settled=partial(bids.has_answered, bidder.who.name),
                advice=help_text,
            )
            with suppress(Withdrawn):
                table.ask(question)


def _written(bids: BidRound, bidder: Bidder) -> Answer:
    if bidder.said == OUT:
        return Answer(out=True)
    if bids.stage == "initiative" or bidder.helps:
        return Answer(read_bid(bidder.said), helps=bidder.helps)
    approach, bid = read_line(bidder.said)
    return Answer(bid, approach)


def fill(
    table: Table, bids: BidRound, cast: Sequence[Bidder], luck: Random, flag: str = "--bid"
) -> None:
    """The GM's side is settled before any player types, so it cannot depend on them."""
    for bidder in cast:
        if bidder.nerve:
            if not bids.has_answered(bidder.who.name):
                answer = bids.by_temperament(bidder.who, bidder.nerve, luck)
                bids.submit(bidder.who.name, answer._replace(helps=bidder.helps))
        elif bidder.said != "ask":
            bids.submit(bidder.who.name, _written(bids, bidder))
    if bids.waiting:
        table.show_bids(bids)
        _ask_players(table, bids, {bidder.who.name: bidder for bidder in cast}, flag)


def names_of(cast: Sequence[Bidder]) -> list[str]:
    return [bidder.who.name for bidder in cast]
