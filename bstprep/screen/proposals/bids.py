"""A player's secret bid as their phone makes it up, and all that the phone is told of it."""

from contextlib import suppress
from typing import Any, Literal

from bstprep.app.duels.bid_round import Answer, BidRound
from bstprep.errors import Refused
from bstprep.model.bid import Bid, Line
from bstprep.model.words import APPROACHES, HUMOURS
from bstprep.rules.duels.humours import require_affordable
from bstprep.rules.duels.mechanics import runs_out
from bstprep.rules.duels.scoring import gear_of, score
from bstprep.rules.duels.sides import cast_of

BidAct = Literal["draft", "goal", "lock", "unlock"]
_RUNNING_OUT = {
    "blood": "Paying your last Blood wounds you.",
    "sweat": "With no Sweat left, you cannot win initiative until some returns.",
    "tears": "Paying your last Tears costs you standing with someone dear.",
}


def _require_victim_in_sight(bids: BidRound, name: str, goal: str) -> None:
    """One refusal for every miss, so that guessing cannot find an opponent not yet met."""
    with suppress(Refused):
        known = [*bids.campaign.characters, *cast_of(bids.campaign), *bids.others()]
        if bids.victim(name, goal) in (None, *known):
            return
    raise Refused('Say whom you mean: write "wound" and the name of someone in the duel.')


def _why_closed(bids: BidRound, name: str) -> str:
    if name in bids.stood_aside:
        return "You stood aside in the open, so you have no bid this turn."
    return "" if bids.waiting else "All the bids are in, so none can be changed."


def _lock_in(bids: BidRound, name: str, answer: Answer) -> None:
    goal = "" if answer.out or answer.helps else answer.goal
    _require_victim_in_sight(bids, name, goal)
    is_a_side = bids.stage == "contest" and answer.approach and not (answer.out or answer.helps)
    if is_a_side and not (goal or name in bids.spoken):
        raise Refused("Write your goal first, or a win would gain you nothing.")
    bids.submit(name, answer._replace(goal=goal))
    bids.drafts[name] = answer
    del bids.notes[name]


def hear(bids: BidRound, name: str, act: BidAct, answer: Answer) -> None:
    """Do what a player asks with their own bid."""
    with bids.lock:
        if name not in bids.bidders:
            raise Refused(f"{name} has no part in this bid.")
        if why := _why_closed(bids, name):
            raise Refused(why)
        if act == "lock":
            _lock_in(bids, name, answer)
        elif act == "unlock":
            bids.withdraw(name)
        elif act == "draft":
            require_affordable(bids.campaign.who(name), answer.bid)
            bids.drafts[name] = answer
        elif answer.goal:
            _require_victim_in_sight(bids, name, answer.goal)
            bids.state_goal(name, answer.goal)
        else:
            raise Refused("Write your goal first.")


def _if_it_wins(bids: BidRound, name: str, answer: Answer) -> dict[str, Any]:
    """Its score so far, and warnings of what it would cost."""
    who = bids.campaign.who(name)
    price = answer.bid
    total = None
    warnings = []
    if answer.approach and not answer.helps:
        edges = () if name in bids.without_gear else bids.edges
        scored = score(
            bids.campaign.rules, who, Line(answer.approach, price), bids.ground, (), edges
        )
        price = scored.price
        total = scored.total
        # Gear with a price either adds to the cost of winning, or is left out for want of it.
        for piece in gear_of(who, edges, bids.ground):
            cost = Bid(*piece.cost)
            if cost.total and any(term["name"] == piece.name for term in scored.terms):
                warnings.append(f"If you win, {piece.name} costs {cost.in_words()} more.")
            elif cost.total and piece.adds[APPROACHES.index(answer.approach)]:
                lack = f"you do not have {cost.in_words()} to spare"
                warnings.append(f"{piece.name} does not count, because {lack}.")
    warnings += [_RUNNING_OUT[h] for h in HUMOURS if runs_out(who.humours[h], price.of(h))]
    return {"score": total, "warnings": warnings}


def _plain(answer: Answer) -> dict[str, Any]:
    return answer._asdict() | {"bid": answer.bid._asdict()}


def on_the_phone(bids: BidRound, name: str) -> dict[str, Any]:
    """`locked` is what will be played, whoever entered it."""
    with bids.lock:
        locked = bids.answers.get(name)
        return _if_it_wins(bids, name, locked or bids.drafts[name]) | {
            "round": bids.id,
            "draft": _plain(bids.drafts[name]._replace(out=False)),
            "locked": locked and _plain(locked),
            "goal": bids.spoken.get(name, ""),
            "closed": _why_closed(bids, name),
            "note": bids.notes.get(name, ""),
        }
