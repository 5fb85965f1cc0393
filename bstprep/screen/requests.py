"""All that a phone may ask for. Who is asking comes from the link, never from the request."""

from collections.abc import Callable
from typing import Annotated, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bstprep.app.duels.bid_round import Answer, BidRound
from bstprep.errors import Malformed, Refused
from bstprep.model import limits
from bstprep.model.bid import Bid
from bstprep.model.fields import Label
from bstprep.model.words import Approach, Humour
from bstprep.screen.proposals import bids as phone_bids
from bstprep.screen.proposals.occasions import Occasion
from bstprep.screen.proposals.queue import Act
from bstprep.screen.proposals.seats import Seats

Reply = dict[str, object]


class Request(BaseModel):
    """The page is told the `mark` of each request that was heard, in case the reply is lost."""

    model_config = ConfigDict(extra="forbid", strict=True)

    mark: Annotated[str, Field(max_length=32)] = ""


class BidRequest(Request):
    """`round` keeps a late bid from landing in the next round."""

    round: str
    bid: dict[Humour, Annotated[int, Field(ge=0, le=limits.POOL)]] = {}
    approach: Approach | None = None
    goal: Annotated[str, Label()] = ""
    helps: Annotated[str, Label()] = ""
    out: bool = False

    @property
    def answer(self) -> Answer:
        bid = Bid(self.bid.get("blood", 0), self.bid.get("sweat", 0), self.bid.get("tears", 0))
        return Answer(bid, self.approach, self.goal, self.helps, self.out)


class TurnRequest(Request):
    occasion: Occasion
    token: str
    picks: dict[str, Annotated[str, Field(max_length=limits.NAME + 1)]] = {}
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(max_length=limits.DICE)] = []


Asked = TypeVar("Asked", bound=Request)

BID_ACTS: dict[str, Callable[[BidRound, str, Answer], Reply | None]] = {
    "score": phone_bids.score_so_far,
    "draft": phone_bids.draft,
    "goal": phone_bids.say_goal,
    "lock": phone_bids.lock_in,
    "unlock": phone_bids.unlock,
}
TURN_ACTS: dict[str, Act] = {act: act for act in get_args(Act)}


def _read(kind: type[Asked], body: bytes, what: str) -> Asked:
    try:
        return kind.model_validate_json(body)
    except ValidationError:
        raise Malformed(f"That {what} cannot be read. Load the page again.") from None


def hear_bid(seats: Seats, name: str, act: str, body: bytes) -> Reply:
    asked = _read(BidRequest, body, "bid")
    bids = seats.table.bid_round
    if not bids or bids.id != asked.round:
        raise Refused("That round of bidding is over.")
    if name not in bids.bidders:
        raise Refused(f"{name} has no part in this bid.")
    reply = BID_ACTS[act](bids, name, asked.answer)
    seats.acknowledge(name, asked.mark)
    return reply or {}


def hear_turn(seats: Seats, name: str, act: str, body: bytes) -> Reply:
    asked = _read(TurnRequest, body, "turn")
    proposals = seats.table.proposals
    proposals.hear(name, TURN_ACTS[act], asked.occasion, asked.token, asked.picks, asked.dice)
    seats.acknowledge(name, asked.mark)
    return {}
