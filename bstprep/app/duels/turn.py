"""The steps of a duel's turn that one command plays: the buy-in, the contest, or both."""

from collections.abc import Mapping, Sequence
from functools import partial

from bstprep.app.asking import Question
from bstprep.app.duels import questions
from bstprep.app.duels.bid_round import BidRound, ContestRound, InitiativeRound
from bstprep.app.duels.filling import enter, parts_of
from bstprep.app.duels.reveal import Shown
from bstprep.app.game import Result
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.app.typed import one_of
from bstprep.model.campaign import Campaign
from bstprep.model.wording import listed
from bstprep.model.words import Ground
from bstprep.rules.duels import initiative
from bstprep.rules.duels.disguises import Masks, masked
from bstprep.rules.duels.gm_bids import gm_goal
from bstprep.views.narrate import narrate
from bstprep.views.players.events import without_gm_pools


def for_the_players(table: Table, campaign: Campaign, result: Result, masks: Masks) -> Reply:
    """Players who typed a bid are still looking at the screen, so the GM's pools are left out."""
    events = table.reply_to(result).events
    clocks = {c.name: c.shown_as for e in campaign.encounters for c in e.clocks if c.shown_as}
    told = masked(masked(without_gm_pools(campaign, events), masks), clocks, ("clock", "source"))
    return Reply(events, blocks=lambda: narrate(told))


class Turn:
    """With nobody to ask, its steps are saved at once or not at all.

    Once it `asks`, each is saved as it is settled, so a turn that is broken off can be taken up.
    """

    def __init__(self, table: Table, ground: Ground | None, seed: int | None) -> None:
        self.table = table
        self.ground = ground
        self.luck = table.random(seed)
        self.asks = False
        self.campaign, self._revision = table.game.snapshot()
        self._moves: list[Move] = []
        self._told = Reply()

    def __enter__(self) -> "Turn":
        return self

    def __exit__(self, *_: object) -> None:
        self.table.show_bids(None)

    def play(self, *moves: Move) -> None:
        self.campaign = played(self.campaign, moves).campaign
        self._moves += moves

    def reply(self) -> Reply:
        """It saves whatever has not been saved."""
        return self.table.play_all(self._moves, self._revision) if self._moves else self._told

    def buy_ins(self, names: Sequence[str]) -> InitiativeRound:
        initiative.require_once_each(list(map(self.campaign.who, names)))
        return InitiativeRound(self.table.game, self.campaign, names, self.ground)

    def contest(self, names: Sequence[str], no_gear: Sequence[str] = ()) -> ContestRound:
        initiative.require_once_each(list(map(self.campaign.who, names)))
        bids = ContestRound(self.table.game, self.campaign, names, self.ground)
        bids.without_gear = {bids.masks.get(name, name) for name in no_gear}
        return bids

    def settle(self, bids: BidRound, flag: str = "--bid") -> None:
        """It asks for the bids that are not in yet, and for the GM's choice in a dead heat."""
        if bids.waiting:
            self.asks = True
            self.table.show_bids(bids)
            questions.ask_secret_bids(self.table, bids, flag)
        try:
            self.play(bids.move())
        except initiative.Tied as tie:
            if not (self.table.console.can_ask and isinstance(bids, InitiativeRound)):
                raise
            names = [bids.masks.get(name, name) for name in tie.names]
            read = partial(one_of, names=names, advice=f"Type {listed(names, 'or')}.")
            prompt = f"A dead heat. GM, choose {listed(names, 'or')}"
            bids.winner = self.table.ask(Question(prompt, read, names))
            self.play(bids.move())
        for remark in bids.lost_help().values():
            self.table.warn(remark)
        if self.asks:
            self._moves = []
            result = bids.reveal(self.table.command)
            self._told = for_the_players(self.table, self.campaign, result, bids.masks)
            self.campaign = self.table.load()

    def buy_in(self, said: Sequence[Shown], winner: str, goals: Mapping[str, str] = {}) -> None:
        for each in said:
            if each.temperament:
                initiative.require_standing(self.campaign.who(each.who))
        bids = self.buy_ins([each.who for each in said])
        first = self.campaign.who(winner).name if winner else ""
        bids.winner = bids.masks.get(first, first)
        enter(bids, parts_of(bids, said, goals), self.luck)
        self.settle(bids)

    def declare(self, bids: ContestRound, parts: Sequence[Shown]) -> None:
        """Goals go in order: the holder's, those against it, and the allies'."""
        if self.asks:
            self.table.show_bids(bids)
        for part in sorted(parts, key=lambda p: (p.who != bids.holder, not bids.opposes(p.who))):
            name = part.who
            who = bids.campaign.who(name)
            is_gms = bids.campaign.is_npc(who)
            is_opposed = any(bids.opposes(each.name) for each in bids.others())
            # With no opponent in the way, an ally takes part only to stop the holder.
            may_choose = is_opposed if is_gms else self.asks
            if bids.holder in bids.stood_aside:
                return
            if part.out or not (may_choose or name == bids.holder or part != Shown(name)):
                bids.stand_aside(name)
            elif part.goal or part.helps:
                bids.state_goal(name, part.goal)
            elif self.asks:
                questions.ask_stance(self.table, bids, name)
            elif is_gms and name not in bids.goals:
                bids.state_goal(name, gm_goal(bids.campaign, who, bids.others(name)))
