"""The `perfect` temperament in many duels at once: each state that arises is solved one time."""

from collections.abc import Sequence

import numpy as np

from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, GROUNDS, LAST_WOUND
from bstprep.odds.last_contest import Strategy, Terms, solve
from bstprep.rules.duels.bidder import BidderView
from bstprep.rules.duels.mechanics import NOBODY
from bstprep.rules.duels.numbers import Number, Three, pick
from bstprep.rules.duels.pools import as_humours
from bstprep.rules.duels.temperament import NERVE, as_seen_by


class PerfectBidder:
    """Bids for `who`, who is one of the `cast`, as if no turn were to follow."""

    def __init__(
        self, rules: Ruleset, who: Character, cast: Sequence[Character], edges: Sequence[Edge]
    ) -> None:
        self.rules = rules
        self.who = who
        self.cast = cast
        self.edges = edges
        self._solved: dict[tuple[int, ...], Strategy] = {}

    def buy_in(self, view: BidderView, luck: Sequence[Number]) -> Three:
        return NERVE["perfect"].buy_in(view, luck)

    def line(self, view: BidderView, luck: Sequence[Number]) -> tuple[Number, Three]:
        # Wounds that bring the same penalties come to the same thing.
        steps = [self.rules.wound_steps(count) for count in range(LAST_WOUND + 1)]
        wounds, rival_wounds = (pick(each, steps) for each in (view.wounds, view.rival_wounds))
        holder = view.holder if self.rules.contest_tie == "initiative" else NOBODY
        columns = np.broadcast_arrays(*view.pool, wounds, view.rival, rival_wounds, holder)
        asked = np.flatnonzero(view.rival != NOBODY)
        alike: dict[tuple[int, ...], list[int]] = {}
        for duel, state in zip(asked.tolist(), np.stack(columns).T[asked].tolist(), strict=True):
            alike.setdefault(tuple(state), []).append(duel)
        lines = np.zeros((4, len(luck[0])), np.int16)
        for key, duels in alike.items():
            if key not in self._solved:
                self._solved[key] = self._mix(view.ground, *key)
            ours = self._solved[key]
            choices = np.array([(APPROACHES.index(way), *bid) for (way, bid), _ in ours.mix])
            lines[:, duels] = choices[ours.drawn(luck[0][duels])].T
        return lines[0], list(lines[1:])

    def _mix(self, ground: int, *state: int) -> Strategy:
        *pool, wounds, rival, rival_wounds, holder = state
        who = self.who.model_copy(update={"humours": as_humours(pool), "wounds": wounds})
        seen = as_seen_by(who, self.cast[rival].model_copy(update={"wounds": rival_wounds}))
        terms = Terms(GROUNDS[ground], wins_ties="" if holder == NOBODY else self.cast[holder].name)
        return solve(self.rules, (who, seen), terms, self.edges).sides[0]
