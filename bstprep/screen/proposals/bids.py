"""A player's secret bid as their phone makes it up, and all that the phone is told of it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from bstprep.app.duels.bid_round import Answer, BidRound
from bstprep.errors import Refused
from bstprep.model.bid import Line
from bstprep.model.wording import listed
from bstprep.model.words import HUMOURS, Approach
from bstprep.rules.duels.goals import victim_of
from bstprep.rules.duels.humours import require_affordable
from bstprep.rules.duels.mechanics import runs_out
from bstprep.rules.duels.scoring import Score, edges_in_play, score

_RUNNING_OUT = {
    "blood": "Paying your last Blood wounds you.",
    "sweat": "With no Sweat left, you cannot win initiative until some returns.",
    "tears": "Paying your last Tears costs you standing with someone dear.",
}


def _require_victim_in_sight(bids: BidRound, name: str, goal: str) -> None:
    """One refusal for every miss, so that guessing cannot find an opponent not yet met."""
    campaign = bids.campaign
    who = campaign.who(name)
    met = [*bids.bidders, *(campaign.duel.cast if campaign.duel else ())]
    with suppress(Refused):
        victim = victim_of(campaign, who, goal, bids.others(who))
        if not victim or victim.name in met or not campaign.is_npc(victim):
            return
    raise Refused('Say whom you mean: write "wound" and the name of someone in the duel.')


@contextmanager
def _still_open(bids: BidRound, name: str) -> Iterator[None]:
    with bids.lock:
        if why := bids.why_closed(name):
            raise Refused(why)
        yield


def _scored(bids: BidRound, name: str, answer: Answer) -> Score | None:
    if not answer.approach:
        return None
    who = bids.campaign.who(name)
    line = Line(answer.approach, answer.bid)
    return score(bids.campaign.rules, who, line, bids.ground, (), bids.edges_for(name))


def draft(bids: BidRound, name: str, answer: Answer) -> None:
    require_affordable(bids.campaign.who(name), answer.bid)
    with _still_open(bids, name):
        bids.drafts[name] = answer


def say_goal(bids: BidRound, name: str, answer: Answer) -> None:
    if not answer.goal:
        raise Refused("Write your goal first.")
    _require_victim_in_sight(bids, name, answer.goal)
    with _still_open(bids, name):
        bids.state_goal(name, answer.goal)


def lock_in(bids: BidRound, name: str, answer: Answer) -> None:
    goal = "" if answer.out or answer.helps else answer.goal
    _require_victim_in_sight(bids, name, goal)
    is_a_side = bids.stage == "contest" and answer.approach and not (answer.out or answer.helps)
    with _still_open(bids, name):
        if is_a_side and not (goal or bids.spoken_goal(name)):
            raise Refused("Write your goal first, or a win would gain you nothing.")
        bids.submit(name, answer._replace(goal=goal))
        bids.drafts[name] = answer
        bids.notes.pop(name, None)


def unlock(bids: BidRound, name: str, answer: Answer) -> None:
    with _still_open(bids, name):
        bids.withdraw(name)


ACTS = {"draft": draft, "goal": say_goal, "lock": lock_in, "unlock": unlock}


def _gear_warnings(bids: BidRound, name: str, approach: Approach, scored: Score) -> Iterator[str]:
    """Gear with a price either adds to the cost of winning, or is left out for want of it."""
    who = bids.campaign.who(name)
    counted = [term["name"] for term in scored.terms]
    for edge, _ in edges_in_play(who, bids.edges_for(name), approach, bids.ground):
        cost = listed(f"{edge.cost[each]} {each.title()}" for each in HUMOURS if edge.cost[each])
        if cost and edge.name in counted:
            yield f"If you win, {edge.name} costs {cost} more."
        elif cost:
            yield f"{edge.name} does not count, because you do not have {cost} to spare."


def _plain(answer: Answer) -> dict[str, Any]:
    return answer._asdict() | {"bid": answer.bid._asdict()}


def on_the_phone(bids: BidRound, name: str, earlier_goal: str) -> dict[str, Any]:
    """`locked` is what will be played, whoever entered it."""
    who = bids.campaign.who(name)
    with bids.lock:
        locked = bids.answer_of(name)
        drafted = bids.drafts.get(name, Answer())
        shown = locked or drafted
        scored = None if shown.helps else _scored(bids, name, shown)
        price = scored.price if scored else shown.bid
        gear = (
            _gear_warnings(bids, name, shown.approach, scored) if scored and shown.approach else ()
        )
        drained = [each for each in HUMOURS if runs_out(who.humours[each], price.of(each))]
        return {
            "round": bids.id,
            "draft": _plain(drafted._replace(out=False)),
            "locked": locked and _plain(locked),
            "goal": bids.spoken_goal(name),
            "earlier_goal": earlier_goal,
            "closed": bids.why_closed(name),
            "score": scored and scored.total,
            "warnings": [*gear, *(_RUNNING_OUT[h] for h in drained)],
            "note": bids.notes.get(name, ""),
        }


def goals_given(bids: BidRound) -> dict[str, str]:
    """By bidder, whether spoken or only written, so that the next round can offer them again."""
    with bids.lock:
        return {name: each.goal for name, each in bids.drafts.items() if each.goal}


def last_word(bids: BidRound, name: str) -> str:
    """What a bidder should know once the round has closed, beyond what the story tells."""
    if not bids.is_revealed:
        return "That round of bidding was called off. Nothing was spent on it."
    return bids.lost_help().get(name, "")
