"""Contests, unopposed turns and tasks in Blood, Sweat & Tears."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.duel import Duel
from bstprep.model.events import Contest, Help, Side, Task, Term, Unopposed
from bstprep.model.matching import candidates
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.model.words import Ground
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.humours import inflict_wound, pay, require_affordable
from bstprep.rules.duels.initiative import open_duel, require_once_each, require_standing
from bstprep.rules.duels.scoring import Score, score


class Entry(NamedTuple):
    """One side: who, their approach and bid, their goal, and their allies' bids."""

    who: str
    line: Line
    goal: str = ""
    allies: tuple[tuple[str, Bid], ...] = ()
    uses_gear: bool = True


def require_part_in_turn(campaign: Campaign, who: Character) -> None:
    require_standing(who)
    duel = campaign.duel
    if duel and duel.holder and who.name not in duel.bought_in:
        raise Refused(
            f"{who.name} did not buy in this turn, so cannot oppose or help. Nothing was spent. "
            f"Those who did: {listed(duel.bought_in)}."
        )


def _victim(draft: Draft, who: Character, goal: str, rivals: Sequence[str]) -> Character | None:
    """Who a goal such as "wound Bravo" is aimed at."""
    wish = re.match(r"(?:to )?wound\b ?(.*)", fold(goal).rstrip(".!"))
    if not wish:
        return None
    words, everyone = wish[1].replace(",", "").split(), draft.campaign.everyone
    if not words or words[0] in ("him", "them", "someone") or words == ["her"]:
        if len(rivals) != 1:
            raise Refused(f'Say who {who.name} means to wound, as in --goal "wound NAME".')
        return draft.who(rivals[0])
    for length in range(len(words), 0, -1):
        if candidates(name := " ".join(words[:length]), [each.name for each in everyone]):
            return draft.who(name)
    raise Refused(
        f'The goal "{goal}" names nobody in the campaign. Write "wound NAME", or begin the goal '
        "with another word if it is not a real wound."
    )


def _side(
    draft: Draft,
    entry: Entry,
    ground: Ground | None,
    rivals: Sequence[Entry],
    edges: Sequence[Edge],
) -> tuple[Side, Score]:
    who = draft.who(entry.who)
    allies = [(draft.who(typed), bid) for typed, bid in entry.allies]
    for bidder, bid in [(who, entry.line.bid), *allies]:
        require_affordable(bidder, bid)
        bidder.recouped = []
    against = [rival.line.approach for rival in rivals]
    scored = score(draft.rules, who, entry.line, ground, against, edges if entry.uses_gear else ())
    if allies:
        scored.terms.append(Term(name="allies", value=sum(bid.total for _, bid in allies)))
    side = Side(
        who=who.name,
        approach=entry.line.approach,
        bid=entry.line.bid._asdict(),
        goal=entry.goal,
        terms=scored.terms,
        allies=[Help(who=a.name, bid=bid._asdict()) for a, bid in allies],
        score=scored.total,
    )
    return side, scored


def _collect(draft: Draft, entry: Entry, scored: Score) -> None:
    pay(draft, draft.who(entry.who), scored.price, "bid")
    for typed, bid in entry.allies:
        pay(draft, draft.who(typed), bid, "help")


def _cast(draft: Draft, entries: Sequence[Entry]) -> list[Character]:
    names = [name for entry in entries for name in (entry.who, *(a for a, _ in entry.allies))]
    cast = [draft.who(name) for name in names]
    require_once_each(cast)
    return cast


def _end_turn(duel: Duel) -> None:
    duel.turn += not duel.holder
    duel.holder, duel.goal, duel.bought_in = "", "", []


@rule
def go_unopposed(draft: Draft, who: str = "", goal: str = "", scar: str = "") -> None:
    duel = open_duel(draft, [], None)
    if not who and not duel.holder:
        raise Refused("Nobody holds the turn. Bid for it with: bstprep duel initiative")
    actor = draft.who(who or duel.holder)
    if duel.holder and actor.name != duel.holder:
        require_part_in_turn(draft.campaign, actor)
        raise Refused(f"{duel.holder} holds this turn. Add their bid, or use --unopposed.")
    require_standing(actor)
    open_duel(draft, [actor], None)
    goal = goal or duel.goal
    victim = _victim(draft, actor, goal, [name for name in duel.cast if name != actor.name])
    draft.tell(Unopposed(type="unopposed", who=actor.name, goal=goal))
    if victim:
        inflict_wound(draft, victim, scar)
    _end_turn(duel)


@rule
def contest(
    draft: Draft,
    entries: Sequence[Entry],
    ground: Ground | None = None,
    edges: Sequence[Edge] = (),
    holder: str = "",
    scar: str = "",
) -> None:
    """`holder` says who has the turn when initiative was settled by hand."""
    cast = _cast(draft, entries)
    if len(entries) < 2:
        raise Refused("A contest needs two sides. Give each a bid, as in Ash=power:3b1s.")
    for who in cast:
        require_part_in_turn(draft.campaign, who)
    duel = open_duel(draft, cast, ground)
    names = [draft.who(entry.who).name for entry in entries]
    if duel.holder and duel.holder not in names:
        raise Refused(f"{duel.holder} holds this turn, so must be one side of the contest.")
    entries = [
        entry._replace(goal=entry.goal or (duel.goal if name == duel.holder else ""))
        for entry, name in zip(entries, names, strict=True)
    ]
    results, victims = [], []
    for entry, name in zip(entries, names, strict=True):
        rivals = [other for other in entries if other is not entry]
        results.append(_side(draft, entry, duel.environment, rivals, edges))
        victims.append(_victim(draft, draft.who(name), entry.goal, [n for n in names if n != name]))

    top = max(side["score"] for side, _ in results)
    best = [side["who"] for side, _ in results if side["score"] == top]
    winner = best[0] if len(best) == 1 else None
    holder = duel.holder or (draft.who(holder).name if holder else "")
    if draft.rules.contest_tie == "initiative" and holder in best:
        winner = holder
    draft.tell(
        Contest(
            type="contest",
            environment=duel.environment,
            sides=[side for side, _ in results],
            winner=winner,
            tied=len(best) > 1,
        )
    )
    if winner:
        at = names.index(winner)
        _collect(draft, entries[at], results[at][1])
        if victim := victims[at]:
            inflict_wound(draft, victim, scar)
    _end_turn(duel)


@rule
def attempt_task(
    draft: Draft,
    entry: Entry,
    number: int,
    ground: Ground | None = None,
    edges: Sequence[Edge] = (),
    reveal: bool = False,
) -> None:
    _cast(draft, [entry])
    side, scored = _side(draft, entry, ground, (), edges)
    success = side["score"] > number
    shown = number if reveal else None
    draft.tell(Task(type="task", environment=ground, side=side, success=success, number=shown))
    if success:
        _collect(draft, entry, scored)
