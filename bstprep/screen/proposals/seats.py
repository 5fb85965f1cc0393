"""What each open page is told: the players' view, and on a phone that player's own choices."""

from collections import defaultdict, deque
from typing import Any

from bstprep.app.duels.bid_round import BidRound
from bstprep.app.players import bidding_of, happenings_of
from bstprep.app.table import Table
from bstprep.screen.proposals import bids as phone_bids
from bstprep.screen.proposals.queue import Proposals
from bstprep.store.transaction import CampaignFile
from bstprep.views.players import PlayersView, players_view

# Enough for one player with a few pages open.
_MARKS_KEPT = 8
_CALLED_OFF = "That round of bidding was called off. Nothing was spent on it."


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
        self._view: tuple[object, PlayersView] | None = None

    def _follow_bids(self, bids: BidRound | None, stamp: object) -> None:
        last = self._round
        if last and last is not bids:
            self._earlier_goals |= {name: a.goal for name, a in last.drafts.items() if a.goal}
        if bids:
            self._round = bids
            self._round_closed_at = None
        elif self._round_closed_at is None:
            self._round_closed_at = stamp
        elif self._round_closed_at != stamp:
            self._round = None

    def view(self) -> PlayersView:
        """The campaign is read again only if it has changed, and not for each touch of a phone."""
        game = self.table.game
        bids = self.table.bid_round
        stamp = game.stamp()
        self._follow_bids(bids, stamp)
        self.proposals.refresh()
        bidding = bidding_of(bids)
        if not self._view or self._view[0] != (stamp, bidding):
            # A reader of its own, or each look would warn the GM of a damaged history again.
            recent = happenings_of(CampaignFile(game.file.path))
            joining = bids.real_names if bids else ()
            view = players_view(self.proposals.refresh(), recent, bidding, joining)
            self._view = (stamp, bidding), view
        view = self._view[1].copy()
        view["proposals"] = list(self.proposals.in_the_open)
        return view

    def acknowledge(self, name: str, mark: str) -> None:
        if mark:
            self._marks[name].append(mark)
        self.table.game.announce()

    def own(self, name: str) -> dict[str, Any]:
        """The marks are read first, so that a page never has one before what came of it."""
        marks = list(self._marks[name])
        bids = self.table.bid_round
        last = self._round
        bid = None
        last_word = ""
        if bids and name in bids.bidders:
            bid = phone_bids.on_the_phone(bids, name)
            bid["earlier_goal"] = self._earlier_goals.get(name, "")
        elif not bids and last and name in last.bidders:
            last_word = last.lost_help().get(name, "") if last.is_revealed else _CALLED_OFF
        turns = self.proposals.on_the_phone(name)
        return {"marks": marks, "bid": bid, "last_round": last_word, **turns}
