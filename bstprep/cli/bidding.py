"""Gathering a turn's bids: from flags, from bstprep for the GM, and from hidden prompts."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from bstprep.cli.prompts import TryAgain, announce, ask, hidden_line, secrecy
from bstprep.errors import Malformed, UserError
from bstprep.model.bid import Bid, Line, read_bid, read_line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.matching import candidates
from bstprep.model.wording import listed, quoted
from bstprep.model.words import APPROACHES, HUMOURS, TEMPERAMENTS, Ground, Temperament, word
from bstprep.odds.contest_terms import terms_now
from bstprep.rules.duels import temperament
from bstprep.rules.duels.humours import pool_of, require_affordable
from bstprep.rules.duels.initiative import require_buy_in, require_once_each

T = TypeVar("T")

_WAYS = ("auto", "ask", *TEMPERAMENTS)
# No prompt gives a sample bid, which an onlooker might take for the real one.
_HOW_TO_BID = "Put b, s or t after each number, for Blood, Sweat or Tears. Zero is nothing."


class Bidder(NamedTuple):
    """`said` is a written bid, a temperament, or "ask"."""

    who: Character
    said: str

    @property
    def nerve(self) -> Temperament | None:
        return next((each for each in TEMPERAMENTS if each == self.said), None)


class Aid(NamedTuple):
    """An ally's answer at a contest's prompt."""

    side: str
    bid: Bid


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
        if said.isalpha() and not candidates(said, APPROACHES):
            said = word(said, _WAYS, "way to bid")
        found.append(Bidder(who, who.temperament if said == "auto" else said))
    require_once_each([bidder.who for bidder in found])
    for who in map(campaign.who, names):
        if all(bidder.who is not who for bidder in found):
            found.append(Bidder(who, who.temperament if campaign.is_npc(who) else "ask"))
    return found


def _gather(
    cast: Sequence[Bidder],
    written: Callable[[str], T],
    by_temperament: Callable[[Character, Temperament], T],
    asked: Callable[[Character], T],
    help_text: str,
) -> list[T]:
    """The GM's side is settled before any player types, so it cannot depend on them."""
    answers = {
        each.who.name: by_temperament(each.who, each.nerve) if each.nerve else written(each.said)
        for each in cast
        if each.said != "ask"
    }
    if players := [bidder.who for bidder in cast if bidder.said == "ask"]:
        with secrecy(f"Give {listed(who.name for who in players)} a bid with --bid."):
            if answers:
                announce(f"Locked in: {listed(answers)}.")
            announce(f"Nothing you type is shown. {help_text}")
            answers |= {who.name: asked(who) for who in players}
    return [answers[bidder.who.name] for bidder in cast]


def _prompt(who: Character, what: str) -> str:
    pools = ", ".join(f"{humour.title()} {who.humours[humour]}" for humour in HUMOURS)
    return f"{who.name} ({pools}), {what}: "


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


def initiative_bids(
    campaign: Campaign, cast: Sequence[Bidder], ground: Ground | None, luck: Random
) -> list[Bid]:
    rules, where = campaign.rules, terms_now(campaign, ground).ground

    def buy_in(who: Character, typed: str) -> Bid:
        bid = _secret_bid(who, typed)
        try:
            require_buy_in(campaign, who, bid)
        except UserError:
            raise TryAgain(f"A buy-in is at least {rules.buy_in}, or 0 to stay out.") from None
        return bid

    return _gather(
        cast,
        read_bid,
        lambda who, nerve: temperament.buy_in(rules, who, nerve, where, [luck.random()]),
        lambda who: ask(_prompt(who, "your bid"), lambda typed: buy_in(who, typed)),
        _HOW_TO_BID,
    )


def secret_line(who: Character, typed: str) -> Line:
    """An approach and a bid, together or one after the other."""
    name = typed[: len(typed) - len(typed.lower().lstrip("abcdefghijklmnopqrstuvwxyz"))]
    if len(found := candidates(name, APPROACHES)) != 1:
        raise TryAgain("Start with your approach, or its first letter.")
    bid = typed[len(name) :].lstrip(" :") or hidden_line(_prompt(who, "your bid"))
    return Line(APPROACHES[found[0]], _secret_bid(who, bid))


def contest_lines(
    campaign: Campaign,
    cast: Sequence[Bidder],
    ground: Ground | None,
    edges: Sequence[Edge],
    luck: Random,
) -> list[Line | Aid | None]:
    """None is for someone who stands aside."""
    terms, holder = terms_now(campaign, ground), campaign.duel.holder if campaign.duel else ""

    def by_temperament(who: Character, nerve: Temperament) -> Line | Aid | None:
        rivals = [bidder.who for bidder in cast if bidder.who is not who]
        rivals.sort(key=lambda r: (campaign.is_npc(r) == campaign.is_npc(who), -pool_of(r).total))
        if nerve == "perfect" and rivals:
            from bstprep.odds.bids import solve

            return solve(campaign.rules, (who, rivals[0]), terms, edges).line(0, luck.random())
        chance = [luck.random(), luck.random()]
        return temperament.pick_line(campaign.rules, who, nerve, terms.ground, rivals, chance)

    def answer(who: Character, typed: str) -> Line | Aid | None:
        verb, *rest = typed.lower().split() or [""]
        if verb not in ("out", "help"):
            return secret_line(who, typed)
        if who.name == holder:
            raise TryAgain("You hold the turn, so you must pick an approach.")
        if verb == "out":
            return None
        others = [bidder.who.name for bidder in cast if bidder.who is not who]
        if len(found := candidates(" ".join(rest[:-1]), others)) != 1:
            raise TryAgain("To help, write help, then a name, then your bid.")
        return Aid(others[found[0]], _secret_bid(who, rest[-1]))

    return _gather(
        cast,
        read_line,
        by_temperament,
        lambda who: ask(_prompt(who, "approach and bid"), lambda typed: answer(who, typed)),
        f'{_HOW_TO_BID} To back an ally write "help NAME" and a bid; to stand aside, "out".',
    )
