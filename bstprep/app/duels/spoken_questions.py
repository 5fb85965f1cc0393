"""The questions of a duel's turn that are asked aloud: goals, who opposes, and recoups."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random

from bstprep.app.asking import Question, TryAgain, Withdrawn
from bstprep.app.duels.bid_round import ContestRound, is_against_the_holder
from bstprep.app.duels.bidding import OUT, Bidder
from bstprep.app.duels.revealed_bids import enter_line
from bstprep.app.table import Table
from bstprep.app.typed import one_of
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.matching import candidates
from bstprep.model.wording import listed, quoted
from bstprep.rules.duels.gm_bids import gm_goal
from bstprep.rules.duels.goals import wounding
from bstprep.rules.duels.recoups import Recoup
from bstprep.rules.duels.sides import standing_opponents
from bstprep.views.phrases import RECOUP
from bstprep.views.terminal import Block, Para

_HELP = "help "


def _offers(bids: ContestRound, who: Character) -> list[str]:
    """The first is what Enter gives."""
    campaign = bids.campaign
    others = bids.others(who)
    offers = [wounding(each) for each in standing_opponents(campaign, who, others)]
    if campaign.is_npc(who):
        offers.insert(0, gm_goal(campaign, who, others))
    if who.name != bids.holder and not is_against_the_holder(bids, who):
        if not any(is_against_the_holder(bids, each) for each in others):
            return [OUT]
        offers.insert(1 if campaign.is_npc(who) else 0, _HELP + bids.holder)
    return [*dict.fromkeys(filter(None, offers)), OUT]


def _take_stance(
    bids: ContestRound, who: Character, offers: Sequence[str], table: Table, typed: str
) -> str:
    """Whom they help, if anyone. A table with tokens may answer with its whole reveal."""
    if enter_line(table, bids, typed):
        if not _has_spoken(bids, who.name):
            raise TryAgain(f"That is entered. Now for {who.name}.")
        return ""
    if typed.lower() in ("y", "yes"):
        typed = ""
    if typed.isascii() and typed.isdigit():
        if not 1 <= int(typed[:9]) <= len(offers):
            raise TryAgain(f"Pick from 1 to {len(offers)}, or write a goal.")
        typed = offers[int(typed) - 1]
    typed = typed or offers[0]
    others = [each.name for each in bids.others(who)]
    helped = candidates(typed[len(_HELP) :], others) if typed.lower().startswith(_HELP) else []
    if typed.lower() in (OUT, "no"):
        bids.stand_aside(who.name)
    elif len(helped) == 1 and who.name != bids.holder:
        bids.state_help(who.name, others[helped[0]])
        return others[helped[0]]
    else:
        bids.state_goal(who.name, typed)
    return ""


def _has_spoken(bids: ContestRound, name: str) -> bool:
    return name in bids.goals or bids.has_answered(name)


def ask_stance(table: Table, bids: ContestRound, bidder: Bidder, luck: Random) -> Bidder:
    who = bidder.who
    offers = _offers(bids, who)
    if _has_spoken(bids, who.name):
        return bidder
    if who.name == bids.holder:
        start = f"{who.name}'s goal?"
    elif is_against_the_holder(bids, who):
        start = f"Does {who.name} oppose, and to what end?"
    else:
        start = f"What does {who.name} do?"
    choices = "; ".join(
        [*(f"{n}: {offer}" for n, offer in enumerate(offers[1:], 2)), "or any goal"]
    )
    question = Question(
        f"{start} (Enter: {offers[0]}; {choices})",
        partial(_take_stance, bids, who, offers, table),
        offers,
        is_settled=partial(_has_spoken, bids, who.name),
    )
    with suppress(Withdrawn):
        return bidder._replace(helps=table.ask(question))
    return bidder


def recoups_view(campaign: Campaign, offers: Sequence[Recoup]) -> list[Block]:
    """A GM character's amounts are left out, as they would hint at their pools."""
    rows: dict[str, list[str]] = {}
    for each in offers:
        amount = "" if campaign.is_npc(campaign.who(each.who)) else f" +{each.amount}"
        rows.setdefault(each.who, []).append(f"{each.humour.title()}{amount}")
    low = {each.humour for each in offers}
    # A meal, a bed and real joy fill a humour, but nobody finds them in the middle of a fight.
    how = listed((quick for humour, (quick, _) in RECOUP.items() if humour in low), "or")
    each_one = "; ".join(f"{name} {', '.join(sorted(own))}" for name, own in rows.items())
    return [Para(f"{each_one}. It takes {how}.", "In a lull they may recoup: ")]


def read_recoups(offers: Sequence[Recoup], typed: str) -> list[Recoup]:
    """`ash b, vey s t`: a name, and then its humours."""
    chosen = []
    for part in filter(str.strip, typed.split(",")):
        name, *humours = part.split()
        people = list(dict.fromkeys(each.who for each in offers))
        who = one_of(name, people, f"{quoted(name)} is not one of {listed(people, 'or')}.")
        own: dict[str, Recoup] = {each.humour: each for each in offers if each.who == who}
        advice = f"After {who} write {listed(own, 'or')}, and a comma before the next."
        chosen += [own[one_of(humour, list(own), advice)] for humour in humours or [""]]
    return list(dict.fromkeys(chosen))
