"""A round of secret bids: opened, filled in any order from prompts or phones, and revealed."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Literal, NamedTuple

from bstprep.app.game import Game, Result
from bstprep.app.recording import Move
from bstprep.errors import Refused, Stale, UserError
from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.duel import MOST_LUCK
from bstprep.model.fields import Text
from bstprep.model.words import Approach, Ground, Temperament
from bstprep.rules.duels import contest, gm_bids, initiative
from bstprep.rules.duels.disguises import in_disguise, masks_of
from bstprep.rules.duels.goals import held_goal, is_aimed, victim_of
from bstprep.rules.duels.humours import require_affordable
from bstprep.rules.duels.sides import ground_of, holder_of, is_unopposed

# What a bid depends on, of its bidder's sheet.
_BID_UPON = {"name", "approaches", "humours", "max_humours", "wounds", "gear", "talents", "side"}


class Answer(NamedTuple):
    """A bid. In a contest it has an approach, or `helps` the one named. `out` is sitting out."""

    bid: Bid = Bid()
    approach: Approach | None = None
    goal: str = ""
    helps: str = ""
    out: bool = False


class BidRound(ABC):
    """Safe to use from several threads. Until the reveal, an answer is for its bidder alone.

    The players watch it, so its `campaign` and all its names are the ones that they know.
    """

    stage: ClassVar[Literal["initiative", "contest"]]

    def __init__(
        self, game: Game, opened_on: Campaign, bidders: Sequence[str], ground: Ground | None = None
    ) -> None:
        self.game = game
        self.opened_on = opened_on
        self.masks = masks_of(opened_on, bidders)
        self.campaign = in_disguise(opened_on, self.masks)
        self.real_names = list(bidders)
        self.bidders = [self.masks.get(name, name) for name in bidders]
        self.id = os.urandom(6).hex()
        self.ground = ground_of(opened_on, ground)
        self.holder = ""
        self.edges = game.library(opened_on).edges()
        self.without_gear: set[str] = set()
        self.answers: dict[str, Answer] = {}
        # The goals that the GM gave with the buy-ins, for whichever of them wins.
        self.wishes: dict[str, str] = {}
        # What has been said aloud: goals, whom an ally will help, and who sits out.
        self.spoken: dict[str, str] = {}
        self.helping: dict[str, str] = {}
        self.stood_aside: set[str] = set()
        # For each player's own phone: the bid they are making up, and a word on what befell it.
        self.drafts = dict.fromkeys(self.bidders, Answer())
        self.notes: dict[str, str] = {}
        self.lock = threading.RLock()
        self.is_revealed = False

    @property
    def ready(self) -> list[str]:
        return [name for name in self.bidders if name in self.answers]

    @property
    def waiting(self) -> list[str]:
        return [name for name in self.bidders if name not in self.answers]

    @property
    def goals(self) -> dict[str, str]:
        """Those spoken aloud by someone who has not turned to helping, or stayed out."""
        answers = dict(self.answers)
        gone = {name for name, each in answers.items() if each.helps or each.out} - {self.holder}
        return {name: goal for name, goal in dict(self.spoken).items() if name not in gone}

    def has_answered(self, name: str) -> bool:
        return name in self.answers

    def others(self, name: str = "") -> list[Character]:
        """All but the one named, and any who stood aside."""
        staying = (each for each in self.bidders if each not in self.stood_aside)
        return [self.campaign.who(each) for each in staying if each != name]

    def victim(self, name: str, goal: str) -> Character | None:
        return victim_of(self.campaign, self.campaign.who(name), goal, self.others(name))

    @contextmanager
    def _changing(self, name: str) -> Iterator[None]:
        with self.lock:
            if self.is_revealed:
                raise Refused("The bids have been revealed.")
            if name not in self.bidders:
                raise Refused(f"{name} has no part in this bid.")
            yield
        self.game.announce()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If one of several changes is refused, those before it are taken back."""
        with self.lock:
            before = {k: v.copy() for k, v in vars(self).items() if isinstance(v, dict | set)}
            try:
                yield
            except UserError:
                vars(self).update(before)
                self.game.announce()
                raise

    def _checked_goal(self, name: str, goal: str) -> str:
        try:
            goal = str(Text().read(goal)).strip()
        except ValueError as error:
            raise Refused(f"The goal: {error}") from None
        self.victim(name, goal)
        return goal

    def state_goal(self, name: str, goal: str) -> None:
        with self._changing(name):
            if goal := self._checked_goal(name, goal):
                self.spoken[name] = goal
                self.drafts[name] = self.drafts[name]._replace(goal=goal, helps="")

    def submit(self, name: str, answer: Answer) -> None:
        """It replaces any earlier answer."""
        with self._changing(name):
            accepted = self.answers[name] = self._accepted(self.campaign.who(name), answer)
            meant = accepted.goal or self.spoken.get(name) or self.drafts[name].goal
            self.drafts[name] = accepted._replace(goal=meant)
            self.notes[name] = "This was entered for you at the GM's computer."

    def withdraw(self, name: str, note: str = "") -> None:
        with self._changing(name):
            self.answers.pop(name, None)
            self.notes[name] = note

    def _grounds(self, campaign: Campaign) -> object:
        """All that the bids were made upon."""
        bidders = (who for who in campaign.everyone if who.name in self.real_names)
        return campaign.rules, campaign.duel, [who.model_dump(include=_BID_UPON) for who in bidders]

    def reveal(self, command: str) -> Result:
        """Saves the outcome, unless the duel or a bidder has changed since the round was opened."""
        with self.lock:
            if self.waiting:
                raise Refused(f"{self.waiting[0]} has not bid yet.")
            now = self.game.snapshot()
            if self._grounds(now.campaign) != self._grounds(self.opened_on):
                raise Stale(
                    "The campaign changed while the bids were being made, so they are stale. "
                    "Nothing was spent; bid again."
                )
            result = self.game.play_all(command, [self.move()], now.revision)
            self.is_revealed = True
            return result

    def real(self, name: str) -> str:
        return next((real for real, mask in self.masks.items() if mask == name), name)

    def _real_goal(self, name: str, goal: str) -> str:
        victim = self.victim(name, goal) if self.masks and is_aimed(self.campaign, goal) else None
        return f"wound {self.real(victim.name)}" if victim else goal

    def lost_help(self) -> dict[str, str]:
        """For each helper whose help came to nothing, a sentence that says why."""
        return {}

    @abstractmethod
    def _accepted(self, who: Character, answer: Answer) -> Answer: ...

    @abstractmethod
    def by_temperament(
        self, who: Character, temperament: Temperament, luck: Sequence[float]
    ) -> Answer:
        """What a GM character answers. It never looks at another's bid."""

    @abstractmethod
    def move(self) -> Move:
        """The rule that settles the round, with every bid, in real names."""


class InitiativeRound(BidRound):
    """A goal given with a buy-in stays unspoken unless it wins the turn."""

    stage = "initiative"
    # The GM's choice in a dead heat.
    winner = ""
    # Offered to a duel that has none yet, so that a `master` keeps one habit throughout.
    _duel_luck = 0

    def _accepted(self, who: Character, answer: Answer) -> Answer:
        bid = Bid() if answer.out else answer.bid
        initiative.require_buy_in(self.campaign, who, bid)
        return Answer(bid, goal=self._checked_goal(who.name, answer.goal), out=not bid.total)

    def by_temperament(
        self, who: Character, temperament: Temperament, luck: Sequence[float]
    ) -> Answer:
        if temperament == "master" and not self._duel_luck:
            self._duel_luck = 1 + int(luck[1] * MOST_LUCK)
        return Answer(
            gm_bids.gm_buy_in(self.campaign, who, temperament, self.ground, luck, self._duel_luck)
        )

    def move(self) -> Move:
        goals = self.wishes | self.spoken | {n: a.goal for n, a in self.answers.items() if a.goal}
        return Move.of(
            initiative.bid_for_initiative,
            [(self.real(name), self.answers[name].bid) for name in self.bidders],
            self.edges,
            [(self.real(name), self._real_goal(name, goal)) for name, goal in goals.items()],
            self.real(self.winner),
            self.ground,
            self._duel_luck,
        )


class ContestRound(BidRound):
    stage = "contest"
    # Who has the turn when initiative was settled by hand, and the scar of any third wound.
    holder_by_hand = ""
    scar = ""

    def __init__(
        self, game: Game, opened_on: Campaign, bidders: Sequence[str], ground: Ground | None = None
    ) -> None:
        super().__init__(game, opened_on, bidders, ground)
        for name in bidders:
            contest.require_part_in_turn(opened_on, opened_on.who(name))
        self.holder = holder_of(self.campaign)
        if goal := held_goal(self.campaign):
            self.spoken[self.holder] = goal
            self.drafts[self.holder] = Answer(goal=goal)
        # Help that was locked in and then had to be let go, by helper.
        self._unwanted: dict[str, str] = {}

    def opposes(self, name: str) -> bool:
        """Whether they are against the holder. With no holder here, everyone is against someone."""
        if self.holder not in self.bidders:
            return True
        who = self.campaign.who
        return not is_unopposed(self.campaign, who(self.holder), [who(name)])

    def state_help(self, name: str, ally: str) -> None:
        with self._changing(name):
            self.helping[name] = ally
            self.drafts[name] = self.drafts[name]._replace(helps=ally)

    def stand_aside(self, name: str) -> None:
        """Sit out in the open, so that the others know."""
        with self._changing(name):
            self.stood_aside.add(name)
            self.spoken.pop(name, None)
            for helper in [each for each, draft in self.drafts.items() if draft.helps == name]:
                self.drafts[helper] = self.drafts[helper]._replace(helps="")
                self.notes[helper] = f"{name} stays out, so cannot be helped. Choose again."
            for helper in [each for each, answer in self.answers.items() if answer.helps == name]:
                self._unwanted[helper] = name
                self.withdraw(helper, f"{name} stays out, so your help is off. Choose again.")
            self.submit(name, Answer(out=True))

    def go_unopposed(self) -> None:
        """Nobody is against the holder, so nobody need bid."""
        with self.lock:
            self._unwanted |= {name: a.helps for name, a in self.answers.items() if a.helps}
            self.answers = dict.fromkeys(self.bidders, Answer(out=True))
            if self.holder and self.holder not in self.stood_aside:
                self.answers[self.holder] = Answer()

    def _accepted(self, who: Character, answer: Answer) -> Answer:
        if answer.out:
            return Answer(out=True)
        require_affordable(who, answer.bid)
        if answer.helps:
            if who.name == self.holder:
                raise Refused(f"{who.name} holds the turn, so must pick an approach.")
            if answer.helps not in (each.name for each in self.others(who.name)):
                raise Refused(f"{answer.helps} is not a side in this contest. Nothing was spent.")
            return Answer(answer.bid, helps=answer.helps)
        if not answer.approach:
            raise Refused("Pick an approach, help an ally, or stay out.")
        self.state_goal(who.name, answer.goal)
        return answer

    def by_temperament(
        self, who: Character, temperament: Temperament, luck: Sequence[float]
    ) -> Answer:
        rivals = self.others(who.name)
        if temperament == "perfect":
            from bstprep.odds.last_contest import perfect_line

            line = perfect_line(self.campaign, who, self.ground, rivals, luck, self.edges)
        else:
            line = gm_bids.gm_line(self.campaign, who, temperament, self.ground, rivals, luck)
        return Answer(line.bid, line.approach)

    def _own_goal(self, name: str) -> str:
        """Blank for the goal already in the file, which the rules keep aimed at its victim."""
        goal = self.spoken.get(name, "")
        is_held = name == self.holder and goal == held_goal(self.campaign)
        return "" if is_held else self._real_goal(name, goal)

    def _backed(self, name: str) -> str:
        """The side that someone's help reaches, through any other helper. Blank if none."""
        for _ in self.bidders:
            name = self.answers[name].helps or name
        return name if self.answers[name].approach else ""

    def lost_help(self) -> dict[str, str]:
        lost = {name: ally for name, ally in self._unwanted.items() if self.answers[name].out}
        lost |= {n: a.helps for n, a in self.answers.items() if a.helps and not self._backed(n)}
        return {
            name: f"{name}'s help reaches no side, because {ally} is not one. It costs nothing."
            if self.answers[ally].out or self.answers[ally].helps
            else f"{name}'s help is not needed, because nobody opposes {ally}. It costs nothing."
            for name, ally in lost.items()
        }

    def _entry(self, name: str, line: Line) -> contest.Entry:
        allies = [each for each in self.bidders if each != name and self._backed(each) == name]
        aid = tuple((self.real(each), self.answers[each].bid) for each in allies)
        uses_gear = name not in self.without_gear
        return contest.Entry(self.real(name), line, self._own_goal(name), aid, uses_gear)

    def move(self) -> Move:
        if self.holder in self.answers and self.answers[self.holder].out:
            return Move.of(contest.pass_turn)
        answers = {name: self.answers[name] for name in self.bidders}
        lines = {name: Line(a.approach, a.bid) for name, a in answers.items() if a.approach}
        if len(lines) > 1:
            entries = [self._entry(name, line) for name, line in lines.items()]
            return Move.of(
                contest.contest, entries, self.ground, self.edges, self.holder_by_hand, self.scar
            )
        if not (alone := next(iter(lines), self.holder)):
            raise Refused("Everyone stood aside, so there is no turn.")
        goal = self._own_goal(alone)
        return Move.of(contest.go_unopposed, self.real(alone), goal, self.scar, self.ground)
