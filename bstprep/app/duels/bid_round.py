"""A round of secret bids: opened, filled in any order from prompts or phones, and revealed."""

import os
import threading
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar, Literal, NamedTuple

from bstprep.app.game import Game, Result, Snapshot
from bstprep.app.recording import Move
from bstprep.errors import Refused, Stale
from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.duel import MOST_LUCK
from bstprep.model.fields import Text
from bstprep.model.words import Approach, Ground, Temperament
from bstprep.rules.duels import contest, gm_bids, initiative
from bstprep.rules.duels.bidder import LUCK
from bstprep.rules.duels.goals import held_goal, victim_of
from bstprep.rules.duels.humours import require_affordable
from bstprep.rules.duels.sides import ground_of, holder_of, is_unopposed

# What a bid depends on, of its bidder's sheet.
_BID_UPON = ("approaches", "humours", "max_humours", "wounds", "gear", "talents", "side")


class Answer(NamedTuple):
    """A bid. In a contest it has an approach, or `helps` the one named. `out` is sitting out."""

    bid: Bid = Bid()
    approach: Approach | None = None
    goal: str = ""
    helps: str = ""
    out: bool = False


class BidRound:
    """Safe to use from several threads. Until the reveal, an answer is for its bidder alone."""

    stage: ClassVar[Literal["initiative", "contest"]]

    def __init__(
        self, game: Game, opened_on: Snapshot, bidders: Sequence[str], ground: Ground | None = None
    ) -> None:
        self.game = game
        self.campaign = opened_on.campaign
        self.id = os.urandom(6).hex()
        self.bidders = tuple(bidders)
        self.ground = ground_of(self.campaign, ground)
        self.holder = ""
        self.edges = game.library(self.campaign).edges()
        self._goals: dict[str, str] = {}
        self._answers: dict[str, Answer] = {}
        # For each player's own phone: the bid they are making up, and a word on what befell it.
        self.drafts: dict[str, Answer] = {}
        self.notes: dict[str, str] = {}
        self.lock = threading.RLock()
        self.is_revealed = False

    @property
    def ready(self) -> list[str]:
        return [name for name in self.bidders if name in self._answers]

    @property
    def waiting(self) -> list[str]:
        return [name for name in self.bidders if name not in self._answers]

    @property
    def goals(self) -> dict[str, str]:
        """Those spoken aloud."""
        return dict(self._goals)

    def spoken_goal(self, name: str) -> str:
        """Even if they have since turned to something else."""
        return self._goals.get(name, "")

    def answer_of(self, name: str) -> Answer | None:
        return self._answers.get(name)

    def why_closed(self, name: str) -> str:
        """Blank while their phone may still change their bid."""
        return "" if self.waiting else "All the bids are in, so none can be changed."

    def edges_for(self, name: str) -> Sequence[Edge]:
        return self.edges

    def has_answered(self, name: str) -> bool:
        return name in self._answers

    def others(self, who: Character) -> list[Character]:
        return [self.campaign.who(name) for name in self.bidders if name != who.name]

    def _bidder(self, name: str) -> Character:
        if self.is_revealed:
            raise Refused("The bids have been revealed.")
        if name not in self.bidders:
            raise Refused(f"{name} has no part in this bid.")
        return self.campaign.who(name)

    def _checked_goal(self, who: Character, goal: str) -> str:
        try:
            goal = str(Text().read(goal)).strip()
        except ValueError as error:
            raise Refused(f"The goal: {error}") from None
        victim_of(self.campaign, who, goal, self.others(who))
        return goal

    def state_goal(self, name: str, goal: str) -> None:
        with self.lock:
            if goal := self._checked_goal(self._bidder(name), goal):
                self._goals[name] = goal
                self.drafts[name] = self.drafts.get(name, Answer())._replace(goal=goal, helps="")
        self.game.announce()

    def submit(self, name: str, answer: Answer) -> None:
        """It replaces any earlier answer."""
        with self.lock:
            accepted = self._answers[name] = self._accepted(self._bidder(name), answer)
            meant = accepted.goal or self.spoken_goal(name) or self.drafts.get(name, Answer()).goal
            self.drafts[name] = accepted._replace(goal=meant)
            self.notes[name] = "This was entered for you at the GM's computer."
        self.game.announce()

    def withdraw(self, name: str, note: str = "") -> None:
        with self.lock:
            self._answers.pop(name, None)
            self.notes[name] = note
        self.game.announce()

    def _grounds(self, campaign: Campaign) -> object:
        """All that the bids were made upon."""
        sheets = {
            who.name: [getattr(who, key) for key in _BID_UPON]
            for who in campaign.everyone
            if who.name in self.bidders
        }
        return campaign.rules, campaign.duel, sheets

    def is_stale(self, campaign: Campaign) -> bool:
        return self._grounds(campaign) != self._grounds(self.campaign)

    def reveal(self, command: str) -> Result:
        """Saves the outcome, unless the duel or a bidder has changed since the round was opened."""
        with self.lock:
            if self.waiting:
                raise Refused(f"{self.waiting[0]} has not bid yet.")
            now = self.game.snapshot()
            if self.is_stale(now.campaign):
                raise Stale(
                    "The campaign changed while the bids were being made, so they are stale. "
                    "Nothing was spent; bid again."
                )
            result = self.game.play_all(command, [self.move()], now.revision)
            self.is_revealed = True
        return replace(result, warnings=[*self.remarks(), *result.warnings])

    def remarks(self) -> list[str]:
        """What the table should hear at the reveal, beside the events."""
        return list(self.lost_help().values())

    def lost_help(self) -> dict[str, str]:
        """For each helper whose help came to nothing, a sentence that says why."""
        return {}

    def _accepted(self, who: Character, answer: Answer) -> Answer:
        raise NotImplementedError

    def by_temperament(self, who: Character, temperament: Temperament, luck: Random) -> Answer:
        """What a GM character answers. It never looks at another's bid."""
        raise NotImplementedError

    def move(self) -> Move:
        """The rule that settles the round, with every bid."""
        raise NotImplementedError


def _gm_luck(luck: Random) -> list[float]:
    return [luck.random() for _ in range(LUCK)]


class InitiativeRound(BidRound):
    """A goal given with a buy-in stays unspoken unless it wins the turn."""

    stage = "initiative"
    # The GM's choice in a dead heat, and goals by name, with a blank name for whoever wins.
    winner = ""
    wishes: Mapping[str, str] = {}
    # Offered to a duel that has none yet, so that a `master` keeps one habit throughout.
    _duel_luck = 0

    def _accepted(self, who: Character, answer: Answer) -> Answer:
        bid = Bid() if answer.out else answer.bid
        initiative.require_buy_in(self.campaign, who, bid)
        goal = self._checked_goal(who, answer.goal) if answer.goal else ""
        return Answer(bid, goal=goal, out=not bid.total)

    def by_temperament(self, who: Character, temperament: Temperament, luck: Random) -> Answer:
        if temperament == "master" and not self._duel_luck:
            self._duel_luck = 1 + int(luck.random() * MOST_LUCK)
        bid = gm_bids.gm_buy_in(
            self.campaign, who, temperament, self.ground, _gm_luck(luck), duel_luck=self._duel_luck
        )
        return Answer(bid)

    def move(self) -> Move:
        bids = [(name, self._answers[name].bid) for name in self.bidders]
        goals = {**self.wishes, **self._goals}
        goals |= {name: answer.goal for name, answer in self._answers.items() if answer.goal}
        return Move.of(
            initiative.bid_for_initiative,
            bids,
            self.edges,
            list(goals.items()),
            self.winner,
            self.ground,
            self._duel_luck,
        )


class ContestRound(BidRound):
    stage = "contest"
    # Who has the turn when initiative was settled by hand, and the scar of any third wound.
    holder_by_hand = ""
    scar = ""
    without_gear: Collection[str] = ()

    def __init__(
        self, game: Game, opened_on: Snapshot, bidders: Sequence[str], ground: Ground | None = None
    ) -> None:
        super().__init__(game, opened_on, bidders, ground)
        for name in self.bidders:
            contest.require_part_in_turn(self.campaign, self.campaign.who(name))
        self.holder = holder_of(self.campaign)
        if goal := held_goal(self.campaign):
            self._goals[self.holder] = goal
            self.drafts[self.holder] = Answer(goal=goal)
        self._stood_aside: set[str] = set()
        # Help that was locked in and then had to be let go, by helper.
        self._unwanted: dict[str, str] = {}

    @property
    def goals(self) -> dict[str, str]:
        """Those spoken aloud by someone who has not turned to helping, or stayed out."""
        answers = dict(self._answers)
        gone = {name for name, each in answers.items() if each.helps or each.out} - {self.holder}
        return {name: goal for name, goal in super().goals.items() if name not in gone}

    def why_closed(self, name: str) -> str:
        if self.has_stood_aside(name):
            return "You stood aside in the open, so you have no bid this turn."
        return super().why_closed(name)

    def edges_for(self, name: str) -> Sequence[Edge]:
        return () if name in self.without_gear else self.edges

    def state_help(self, name: str, ally: str) -> None:
        """They have said aloud whom they will help, and have yet to bid."""
        with self.lock:
            self.drafts[name] = self.drafts.get(name, Answer())._replace(helps=ally)
        self.game.announce()

    def stand_aside(self, name: str) -> None:
        """Sit out in the open, so that the others know."""
        with self.lock:
            self._stood_aside.add(name)
            self._goals.pop(name, None)
            for helper in [each for each, draft in self.drafts.items() if draft.helps == name]:
                self.drafts[helper] = self.drafts[helper]._replace(helps="")
                self.notes[helper] = f"{name} stays out, so cannot be helped. Choose again."
            for helper in [each for each, answer in self._answers.items() if answer.helps == name]:
                self._unwanted[helper] = name
                self.withdraw(helper, f"{name} stays out, so your help is off. Choose again.")
            self.submit(name, Answer(out=True))

    def has_stood_aside(self, name: str) -> bool:
        return name in self._stood_aside

    def go_unopposed(self) -> None:
        """Nobody is against the holder, so nobody need bid."""
        with self.lock:
            self._unwanted |= {name: a.helps for name, a in self._answers.items() if a.helps}
            self._answers = dict.fromkeys(self.bidders, Answer(out=True))
            if self.holder and not self.has_stood_aside(self.holder):
                self._answers[self.holder] = Answer()

    def others(self, who: Character) -> list[Character]:
        return [each for each in super().others(who) if each.name not in self._stood_aside]

    def _accepted(self, who: Character, answer: Answer) -> Answer:
        if answer.out:
            return Answer(out=True)
        require_affordable(who, answer.bid)
        if answer.helps:
            if who.name == self.holder:
                raise Refused(f"{who.name} holds the turn, so must pick an approach.")
            if answer.helps not in (each.name for each in self.others(who)):
                raise Refused(f"{answer.helps} is not a side in this contest. Nothing was spent.")
            return Answer(answer.bid, helps=answer.helps)
        if not answer.approach:
            raise Refused("Pick an approach, help an ally, or stay out.")
        if answer.goal:
            self.state_goal(who.name, answer.goal)
        return answer

    def by_temperament(self, who: Character, temperament: Temperament, luck: Random) -> Answer:
        campaign = self.campaign
        rivals = self.others(who)
        if temperament == "perfect":
            from bstprep.odds.last_contest import perfect_line

            line = perfect_line(campaign, who, self.ground, rivals, _gm_luck(luck), self.edges)
        else:
            line = gm_bids.gm_line(campaign, who, temperament, self.ground, rivals, _gm_luck(luck))
        return Answer(line.bid, line.approach)

    def _own_goal(self, name: str) -> str:
        """Blank for the goal already in the file, which the rules keep aimed at its victim."""
        goal = self._goals.get(name, "")
        return "" if name == self.holder and goal == held_goal(self.campaign) else goal

    def _backed(self, name: str) -> str:
        """The side that someone's help reaches, through any other helper. Blank if none."""
        for _ in self.bidders:
            name = self._answers[name].helps or name
        return name if self._answers[name].approach else ""

    def lost_help(self) -> dict[str, str]:
        lost = {name: ally for name, ally in self._unwanted.items() if self._answers[name].out}
        lost |= {n: a.helps for n, a in self._answers.items() if a.helps and not self._backed(n)}
        return {
            name: f"{name}'s help reaches no side, because {ally} is not one. It costs nothing."
            if self._answers[ally].out or self._answers[ally].helps
            else f"{name}'s help is not needed, because nobody opposes {ally}. It costs nothing."
            for name, ally in lost.items()
        }

    def _entries(self) -> list[contest.Entry]:
        answers = [(name, self._answers[name]) for name in self.bidders]
        return [
            contest.Entry(
                name,
                Line(answer.approach, answer.bid),
                self._own_goal(name),
                tuple(
                    (ally, aid.bid)
                    for ally, aid in answers
                    if aid.helps and self._backed(ally) == name
                ),
                name not in self.without_gear,
            )
            for name, answer in answers
            if answer.approach
        ]

    def move(self) -> Move:
        if self.holder in self._answers and self._answers[self.holder].out:
            return Move.of(contest.pass_turn)
        entries = self._entries()
        if len(entries) > 1:
            return Move.of(
                contest.contest, entries, self.ground, self.edges, self.holder_by_hand, self.scar
            )
        alone = entries[0].who if entries else self.holder
        if not alone:
            raise Refused("Everyone stood aside, so there is no turn.")
        return Move.of(contest.go_unopposed, alone, self._own_goal(alone), self.scar, self.ground)


def is_against_the_holder(bids: ContestRound, who: Character) -> bool:
    holder = bids.campaign.who(bids.holder)
    return not is_unopposed(bids.campaign, holder, [who])
