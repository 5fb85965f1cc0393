"""Bids, goals and allies written as flags, such as Ash=3b1s. Reading a name takes the campaign."""

from collections.abc import Sequence

from bstprep.app.duels.reveal import Shown
from bstprep.app.typed import prose
from bstprep.errors import Malformed
from bstprep.model.bid import read_bid, read_line
from bstprep.model.campaign import Campaign
from bstprep.model.matching import candidates
from bstprep.model.wording import quoted
from bstprep.model.words import APPROACHES, TEMPERAMENTS, word
from bstprep.rules.duels.sides import left_in, side_called

BUY_IN = "Ash=3b1s"
LINE = "Ash=power:3b1s"


def named_value(typed: str, example: str) -> tuple[str, str]:
    name, equals, value = typed.rpartition("=")
    if not (equals and name.strip() and value.strip()):
        raise Malformed(f"{quoted(typed)} needs a name and a bid, as in {example}.")
    return name, value.strip()


def _shown(who: str, said: str, like: str) -> Shown:
    if said.lower() == "out":
        return Shown(who, out=True)
    if said.isalpha() and not candidates(said, APPROACHES):
        return Shown(who, temperament=word(said, ("auto", "ask", *TEMPERAMENTS), "way to bid"))
    if like == BUY_IN:
        return Shown(who, read_bid(said))
    approach, bid = read_line(said)
    return Shown(who, bid, approach)


def bidders(
    campaign: Campaign, names: Sequence[str], bids: Sequence[str] | None, like: str
) -> list[Shown]:
    """Someone named with no bid is asked, or bids by temperament if they are the GM's."""
    written = (named_value(typed, like) for typed in bids or ())
    said = [_shown(campaign.who(name).name, value, like) for name, value in written]
    for who in map(campaign.who, names):
        if all(each.who != who.name for each in said):
            said.append(Shown(who.name, temperament="auto" if campaign.is_npc(who) else "ask"))
    return said


def called_to_bid(campaign: Campaign, typed: Sequence[str], command: str) -> list[str]:
    """Those named, where a side's name stands for its members; else all left in the duel."""
    named = [who for each in typed for who in side_called(campaign, each) or [campaign.who(each)]]
    if not (people := named or left_in(campaign)):
        raise Malformed(f"Name who bids, as in: bstprep {command} Ash Bravo")
    return [who.name for who in people]


def goals(campaign: Campaign, typed: Sequence[str] | None) -> dict[str, str]:
    """By name. The key "" has a goal that was given with no name."""
    found: dict[str, str] = {}
    for each in typed or ():
        name, equals, text = each.partition("=")
        name = campaign.who(name).name if equals else ""
        if name in found:
            raise Malformed(f"{name or 'The turn'} has two goals. Keep one.")
        found[name] = prose(text if equals else each)
    return found


def allies(campaign: Campaign, typed: Sequence[str] | None, only: str = "") -> list[Shown]:
    found = []
    for name, value in (named_value(each, "Cato=Ash:2b") for each in typed or ()):
        side, _, bid = value.rpartition(":")
        if not (side or only):
            raise Malformed(f"Say whose side {quoted(name)} is on, as in --ally Cato=Ash:2b.")
        helped = campaign.who(side or only).name
        found.append(Shown(campaign.who(name).name, read_bid(bid), helps=helped))
    return found


def without_gear(campaign: Campaign, typed: Sequence[str] | None) -> list[str]:
    """A blank is everyone."""
    people = campaign.everyone if "" in (typed or ()) else map(campaign.who, typed or ())
    return [who.name for who in people]
