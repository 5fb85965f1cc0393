"""All that a phone may ask for. Who is asking comes from the link, never from the request."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, get_args

from pydantic import BaseModel, ConfigDict, Field

from bstprep.app.duels.bid_round import Answer
from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.bid import Bid
from bstprep.model.fields import Label
from bstprep.model.words import HUMOURS, Approach, Humour
from bstprep.screen.proposals import bids as phone_bids
from bstprep.screen.proposals.forms import Occasion
from bstprep.screen.proposals.queue import Act
from bstprep.screen.proposals.seats import Seats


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


class TurnRequest(Request):
    occasion: Occasion
    token: str
    picks: dict[str, Annotated[str, Field(max_length=limits.NAME + 4)]] = {}
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(max_length=limits.DICE)] = []


def _hear_bid(act: phone_bids.BidAct, seats: Seats, name: str, body: bytes) -> None:
    asked = BidRequest.model_validate_json(body)
    bids = seats.table.bid_round
    if not bids or bids.id != asked.round:
        raise Refused("That round of bidding is over.")
    bid = Bid(*(asked.bid.get(each, 0) for each in HUMOURS))
    answer = Answer(bid, asked.approach, asked.goal, asked.helps, asked.out)
    phone_bids.hear(bids, name, act, answer)
    seats.acknowledge(name, asked.mark)


def _hear_turn(act: Act, seats: Seats, name: str, body: bytes) -> None:
    asked = TurnRequest.model_validate_json(body)
    seats.proposals.hear(name, act, asked.occasion, asked.token, asked.picks, asked.dice)
    seats.acknowledge(name, asked.mark)


# By the end of the address.
HEARD: dict[str, Callable[[Seats, str, bytes], None]] = {
    **{f"bids/{act}": partial(_hear_bid, act) for act in get_args(phone_bids.BidAct)},
    **{f"turns/{act}": partial(_hear_turn, act) for act in get_args(Act)},
}
