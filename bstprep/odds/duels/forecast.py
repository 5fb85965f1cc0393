"""Who will win a duel, how long it will take and what it will cost."""

from typing import NamedTuple

import numpy as np

from bstprep.model.character import Character
from bstprep.model.words import Temperament
from bstprep.odds.duels.engine import Duels, Fighter, Match, margin_of_error
from bstprep.rules.duels.bidder import WayToBid
from bstprep.rules.duels.habits import Habit
from bstprep.rules.duels.master import master_habits
from bstprep.rules.duels.pools import ratings_of
from bstprep.rules.duels.temperament import NERVE


class DuelToll(NamedTuple):
    """On average: new wounds, the chance of ending on three, and each humour spent."""

    name: str
    temperament: Temperament
    wounds: float
    fall_chance: float
    spent: tuple[float, ...]


class DuelForecast(NamedTuple):
    """`error` is the widest margin of any of the three chances, 19 times in 20."""

    match: Match
    duels: int
    win_chances: tuple[float, float]
    draw_chance: float
    error: float
    turns: dict[int, float]
    costs: tuple[list[DuelToll], list[DuelToll]]

    @property
    def mean_turns(self) -> float:
        return sum(turns * chance for turns, chance in self.turns.items())


def bidder_for(
    match: Match, who: Character, temperament: Temperament, count: int, dice: np.random.Generator
) -> WayToBid:
    if temperament == "perfect":
        from bstprep.odds.duels.perfect import PerfectBidder

        return PerfectBidder(match.campaign.rules, who, match.cast, match.edges)
    if temperament == "master":
        habits = np.array(master_habits(ratings_of(who), match.ground), np.int16)
        return Habit(*np.ascontiguousarray(dice.choice(habits, count).T))
    return NERVE[temperament]


def begin(match: Match, count: int, seed: int) -> Duels:
    """Everyone bids by the temperament on their sheet."""
    dice = np.random.default_rng(abs(seed))
    bidders = [bidder_for(match, who, who.temperament, count, dice) for who in match.cast]
    return Duels(match, bidders, count, dice)


def _cost(fighter: Fighter) -> DuelToll:
    who = fighter.who
    spent = tuple(float(points.mean()) for points in fighter.spent)
    fall_chance = float(np.mean(~fighter.standing))
    return DuelToll(
        who.name, who.temperament, float(fighter.wounds.mean()) - who.wounds, fall_chance, spent
    )


def forecast_duel(match: Match, count: int, seed: int) -> DuelForecast:
    duels = begin(match, count, seed).play_out()
    lead = duels.lead()
    won = lead > 0
    lost = lead < 0
    drawn = lead == 0
    turns, times = np.unique(duels.turns, return_counts=True)
    first, second = ([_cost(fighter) for fighter in side] for side in duels.sides)
    return DuelForecast(
        match,
        count,
        (float(won.mean()), float(lost.mean())),
        float(drawn.mean()),
        max(map(margin_of_error, (won, lost, drawn))),
        dict(zip(turns.tolist(), (times / count).tolist(), strict=True)),
        (first, second),
    )


def with_master_players(match: Match) -> Match | None:
    """The same match with the players bidding as masters. None unless they face the GM."""
    is_gms = [all(map(match.campaign.is_npc, side)) for side in match.sides]
    if is_gms[0] == is_gms[1]:
        return None
    first, second = (
        [
            who if match.campaign.is_npc(who) else who.model_copy(update={"temperament": "master"})
            for who in side
        ]
        for side in match.sides
    )
    return None if [*first, *second] == match.cast else match._replace(sides=(first, second))
