"""What each open page is told, and all that a phone may ask for.

Who is asking comes from the link, never from the request.
"""

from collections import defaultdict, deque
from typing import Annotated, Any, get_args

from pydantic import BaseModel, ConfigDict, Field

from bstprep.app.duels.bid_round import Answer, BidRound
from bstprep.app.players import bidding_of
from bstprep.app.table import Table
from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.bid import Bid
from bstprep.model.fields import Label
from bstprep.model.words import HUMOURS, Approach, Humour
from bstprep.screen.proposals import bids as phone_bids
from bstprep.screen.proposals.forms import Occasion
from bstprep.screen.proposals.queue import Act, Proposals
from bstprep.views.players import PlayersView, players_view

# The ends of the addresses that a phone may send to.
ACTS = {"bids": get_args(phone_bids.BidAct), "turns": get_args(Act)}
# Enough for one player with a few pages open.
_MARKS_KEPT = 8
_CALLED_OFF = "That round of bidding was called off. Nothing was spent on it."


class _Request(BaseModel):
    """The page is told the `mark` of each request that was heard, in case the reply is lost."""

    model_config = ConfigDict(extra="forbid", strict=True)

    mark: Annotated[str, Field(max_length=32)] = ""


class _BidRequest(_Request):
    """`round` keeps a late bid from landing in the next round."""

    round: str
    bid: dict[Humour, Annotated[int, Field(ge=0, le=limits.POOL)]] = {}
    approach: Approach | None = None
    goal: Annotated[str, Label()] = ""
    helps: Annotated[str, Label()] = ""
    out: bool = False


class _TurnRequest(_Request):
    occasion: Occasion
    token: str
    picks: dict[str, Annotated[str, Field(max_length=limits.NAME + 4)]] = {}
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(max_length=limits.DICE)] = []


class Seats:
    """`view` is for one thread, and the rest for any."""

    def __init__(self, table: Table, proposals: Proposals) -> None:
        self.table = table
        self.proposals = proposals
        self._marks: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_MARKS_KEPT))
        # Spoken or only written, so that the next round can offer them again.
        self._earlier_goals: dict[str, str] = {}
        # The round that is open or, once it has closed, the latest, until play moves on.
        self._round: BidRound | None = None
        self._round_closed_at: object = None
        self._view: tuple[object, PlayersView] = None, {}

    def _follow_bids(self, bids: BidRound | None, stamp: object) -> None:
        if (last := self._round) and last is not bids:
            self._earlier_goals |= {name: a.goal for name, a in last.drafts.items() if a.goal}
        self._round_closed_at = None if bids else self._round_closed_at or stamp
        if bids or self._round_closed_at != stamp:
            self._round = bids

    def view(self) -> PlayersView:
        """It is made again only if the game has changed, and not for each touch of a phone."""
        bids = self.table.bid_round
        stamp, campaign, happenings, *_ = self.proposals.refresh()
        self._follow_bids(bids, stamp)
        bidding = bidding_of(bids)
        if self._view[0] != (stamp, bidding):
            joining = bids.real_names if bids else ()
            self._view = (stamp, bidding), players_view(campaign, happenings, bidding, joining)
        return self._view[1] | {"proposals": self.proposals.in_the_open}

    def own(self, name: str) -> dict[str, Any]:
        """The marks are read first, so that a page never has one before what came of it."""
        own: dict[str, Any] = {"marks": list(self._marks[name]), "bid": None, "last_round": ""}
        bids = self.table.bid_round
        if bids and name in bids.bidders:
            earlier = self._earlier_goals.get(name, "")
            own["bid"] = phone_bids.on_the_phone(bids, name) | {"earlier_goal": earlier}
        elif not bids and (last := self._round) and name in last.bidders:
            own["last_round"] = last.lost_help().get(name, "") if last.is_revealed else _CALLED_OFF
        return own | self.proposals.on_the_phone(name)

    def hear(self, name: str, about: str, act: Any, body: bytes) -> None:
        """`act` is one of the ACTS that are `about` bids or turns."""
        asked = (_BidRequest if about == "bids" else _TurnRequest).model_validate_json(body)
        if isinstance(asked, _TurnRequest):
            self.proposals.hear(name, act, asked.occasion, asked.token, asked.picks, asked.dice)
        elif (bids := self.table.bid_round) and bids.id == asked.round:
            bid = Bid(*(asked.bid.get(each, 0) for each in HUMOURS))
            answer = Answer(bid, asked.approach, asked.goal, asked.helps, asked.out)
            phone_bids.hear(bids, name, act, answer)
        else:
            raise Refused("That round of bidding is over.")
        if asked.mark:
            self._marks[name].append(asked.mark)
        self.table.game.announce()
