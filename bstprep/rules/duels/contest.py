"""Contests, unopposed turns and tasks in Blood, Sweat & Tears."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.duel import Duel
from bstprep.model.events import Contest, Help, Side, Task, Term, TurnLapsed, Unopposed
from bstprep.model.wording import listed
from bstprep.model.words import Approach, Ground
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.called_clock import use_actions
from bstprep.rules.duels.disguises import disguises
from bstprep.rules.duels.ending import release_turn, watching_for_the_end
from bstprep.rules.duels.goals import held_goal, held_victim, victim_of
from bstprep.rules.duels.humours import inflict_wound, pay, require_affordable
from bstprep.rules.duels.initiative import open_duel, require_once_each, require_standing
from bstprep.rules.duels.mechanics import NOBODY, contest_winner
from bstprep.rules.duels.scoring import Score, score
from bstprep.rules.duels.sides import opponents_among, sides_among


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


def _goal_and_victim(
    campaign: Campaign, who: Character, goal: str, rivals: Sequence[Character]
) -> tuple[str, Character | None]:
    """A goal and whom it would wound. The holder's is the one they stated, unless it is changed."""
    duel = campaign.duel
    if duel and who.name == duel.holder and goal in ("", duel.goal):
        return held_goal(campaign), held_victim(campaign, rivals)
    return goal, victim_of(campaign, who, goal, rivals)


def _side(
    draft: Draft,
    entry: Entry,
    ground: Ground | None,
    against: Sequence[Approach],
    edges: Sequence[Edge],
) -> tuple[Side, Score]:
    who = draft.who(entry.who)
    allies = [(draft.who(typed), bid) for typed, bid in entry.allies]
    for bidder, bid in [(who, entry.line.bid), *allies]:
        require_affordable(bidder, bid)
        bidder.recouped = []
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


def _charge_winner(draft: Draft, entry: Entry, scored: Score) -> None:
    pay(draft, draft.who(entry.who), scored.price, "bid")
    for typed, bid in entry.allies:
        pay(draft, draft.who(typed), bid, "help")


def _cast(draft: Draft, entries: Sequence[Entry]) -> list[Character]:
    names = [name for entry in entries for name in (entry.who, *(a for a, _ in entry.allies))]
    cast = [draft.who(name) for name in names]
    require_once_each(cast)
    return cast


def _end_turn(draft: Draft, duel: Duel, cast: Sequence[Character]) -> None:
    """A turn whose initiative was settled by hand has not been counted yet."""
    if not duel.holder:
        duel.turn += 1
        use_actions(draft, [who.name for who in cast])
    release_turn(duel)


@rule
def go_unopposed(
    draft: Draft, who: str = "", goal: str = "", scar: str = "", ground: Ground | None = None
) -> None:
    duel = open_duel(draft, [], ground)
    if not who and not duel.holder:
        raise Refused("Nobody holds the turn.", hint="Bid for it with: bstprep duel initiative")
    actor = draft.who(who or duel.holder)
    if duel.holder and actor.name != duel.holder:
        require_part_in_turn(draft.campaign, actor)
        raise Refused(f"{duel.holder} holds this turn.", hint="Add their bid, or use --unopposed.")
    require_standing(actor)
    open_duel(draft, [actor], None)
    goal, victim = _goal_and_victim(draft.campaign, actor, goal, ())
    draft.tell(Unopposed, who=actor.name, goal=goal, **disguises(draft.campaign))
    with watching_for_the_end(draft):
        _end_turn(draft, duel, [actor])
        if victim:
            inflict_wound(draft, victim, scar, actor.name)


@rule
def pass_turn(draft: Draft) -> None:
    """The holder does nothing with it. The buy-ins stay paid."""
    duel = draft.campaign.duel
    if not (duel and duel.holder):
        raise Refused("Nobody holds the turn.")
    draft.tell(TurnLapsed, who=duel.holder)
    with watching_for_the_end(draft):
        release_turn(duel)


def _winner(campaign: Campaign, scores: dict[str, int], holder: str) -> str | None:
    bought_in = campaign.duel.bought_in if campaign.duel else []
    order = [name for name in dict.fromkeys([*bought_in, *scores]) if name in scores]
    sides = sides_among(campaign, [campaign.who(name) for name in order]).values()
    side_of = {who.name: number for number, side in enumerate(sides) for who in side}
    place: int = contest_winner(
        campaign.rules,
        [scores[name] for name in order],
        [side_of[name] for name in order],
        [name == holder for name in order],
    )
    return None if place == NOBODY else order[place]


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
        raise Refused("A contest needs two sides.", hint="Give each a bid, as in Ash=power:3b1s.")
    for who in cast:
        require_part_in_turn(draft.campaign, who)
    duel = open_duel(draft, cast, ground)
    people = [draft.who(entry.who) for entry in entries]
    names = [who.name for who in people]
    if duel.holder and duel.holder not in names:
        raise Refused(f"{duel.holder} holds this turn, so must be one side of the contest.")
    picked = {name: entry.line.approach for name, entry in zip(names, entries, strict=True)}
    results = []
    victims = []
    for entry, who in zip(entries, people, strict=True):
        goal, victim = _goal_and_victim(
            draft.campaign, who, entry.goal, [p for p in people if p is not who]
        )
        against = [picked[each.name] for each in opponents_among(draft.campaign, who, people)]
        results.append(_side(draft, entry._replace(goal=goal), duel.environment, against, edges))
        victims.append(victim)

    scores = {side["who"]: side["score"] for side, _ in results}
    holder = duel.holder or (draft.who(holder).name if holder else "")
    winner = _winner(draft.campaign, scores, holder)
    event = draft.tell(
        Contest,
        environment=duel.environment,
        sides=[side for side, _ in results],
        winner=winner,
        tied=list(scores.values()).count(max(scores.values())) > 1,
        **disguises(draft.campaign),
    )
    if winner and event["tied"]:
        event["tiebreak"] = "holder" if winner == holder else "bought_in"
    with watching_for_the_end(draft):
        _end_turn(draft, duel, cast)
        if winner:
            at = names.index(winner)
            _charge_winner(draft, entries[at], results[at][1])
            if victim := victims[at]:
                inflict_wound(draft, victim, scar, winner)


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
    draft.tell(Task, environment=ground, side=side, success=success, number=shown)
    if success:
        with watching_for_the_end(draft):
            _charge_winner(draft, entry, scored)
