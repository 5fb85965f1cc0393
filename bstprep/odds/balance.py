"""Tiers against house rules: how long a fight lasts, what it costs and how long that heals."""

from functools import cache
from itertools import product
from math import inf
from typing import NamedTuple

from bstprep.model.character import Character
from bstprep.model.encounter import Clock
from bstprep.model.events.parts import sum_of
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import CATASTROPHE
from bstprep.odds.battle import Battle, Fighter
from bstprep.odds.harm_odds import gathered, landings, mean, outlook
from bstprep.rules.dice import chances
from bstprep.rules.encounters.deck import Slot
from bstprep.rules.encounters.generate import Recipe, blank_clocks
from bstprep.rules.fights.tick_tables import downtime_ticks

TIERS = range(7)
FREE_MODES = ("roll", "automatic", "off")


class Row(NamedTuple):
    """One tier under one set of rules. Harm, catastrophe and downtimes are per character."""

    tier: int
    take_ticks_on: str
    spill_ticks: bool
    rounds: float
    harm: float
    catastrophe: float
    downtimes: dict[str, float]


class Balance(NamedTuple):
    crew: Battle
    healer_dice: int
    rows: list[Row]

    def under(self, take_ticks_on: str, spill_ticks: bool) -> list[Row]:
        return [row for row in self.rows if row[1:3] == (take_ticks_on, spill_ticks)]


def standard_clocks(rules: Ruleset, tier: int) -> list[Clock]:
    """A special and a boss, with -1 effect on the first tier clock and -1 position on the next."""
    clocks = blank_clocks(Recipe(tier, (Slot("special"), Slot("boss"))), rules)
    for clock, scale in zip(clocks[:tier], ("effect", "position"), strict=False):
        setattr(clock, scale, -1)
    return clocks


def downtimes_to_heal(rules: Ruleset, who: Character, level: int, mode: str, dice: int) -> float:
    """The average, with one visit to a healer and then the free recovery in each downtime.

    The visit treats everything, so all harm drops together and only the worst level matters.
    """

    def ticks(pool: int) -> list[tuple[int, float]]:
        odds = chances(pool + who.healing_bonus).items()
        return [(downtime_ticks(rules, result), chance) for result, chance in odds]

    free = {
        "roll": ticks(rules.free_recovery_dice),
        # Dropping a level with no roll is worth exactly one full clock.
        "automatic": [(who.healing_size, 1.0)],
        "off": [(0, 1.0)],
    }[mode]
    progress = gathered((a + b, p * q) for (a, p), (b, q) in product(ticks(dice), free))

    @cache
    def wait(needed: int) -> float:
        if needed <= 0:
            return 0.0
        if progress[0] > 1 - 1e-12:
            return inf
        onward = sum(p * wait(needed - gain) for gain, p in enumerate(progress) if gain)
        return (1 + onward) / (1 - progress[0])

    return wait(level * who.healing_size)


def _row(battle: Battle, tier: int, waits: list[dict[str, list[float]]]) -> Row:
    rules = battle.rules
    seen = outlook(battle)
    # Cards carry over between fights, so in the long run one starts at any mark.
    marks = range(1 if rules.downtime_clears_ticks else rules.card_clock)
    worst = [0, *landings(Character(name="Unhurt"))]
    harm = 0.0
    catastrophe = 0.0
    downtimes = dict.fromkeys(FREE_MODES, 0.0)
    for prospect, own in zip(seen.prospects, waits, strict=True):
        for mark, (ticks, chance) in product(marks, enumerate(prospect.ticks)):
            count = (mark + ticks) // rules.card_clock
            share = chance / len(marks) / len(waits)
            level = worst[min(count, len(worst) - 1)]
            harm += count * share
            catastrophe += share if level == CATASTROPHE else 0
            for mode in FREE_MODES if share else ():
                downtimes[mode] += share * own[mode][level]
    rounds = mean(seen.rounds)
    return Row(tier, rules.take_ticks_on, rules.spill_ticks, rounds, harm, catastrophe, downtimes)


def _waits(rules: Ruleset, fighter: Fighter, healer_dice: int) -> dict[str, list[float]]:
    """By free recovery mode and worst level of harm."""
    dice = healer_dice + sum_of(fighter.treatment_bonus)
    levels = range(CATASTROPHE + 1)
    return {
        mode: [downtimes_to_heal(rules, fighter.sheet, level, mode, dice) for level in levels]
        for mode in FREE_MODES
    }


def balance(crew: Battle, healer_dice: int) -> Balance:
    """`crew` gives the rules, fighters, position and effect. Its clocks are ignored."""
    waits = [_waits(crew.rules, fighter, healer_dice) for fighter in crew.crew]
    rows = []
    for take, spill, tier in product(("1-3", "1-5"), (False, True), TIERS):
        rules = crew.rules.model_copy(update={"take_ticks_on": take, "spill_ticks": spill})
        rows.append(
            _row(crew._replace(rules=rules, clocks=standard_clocks(rules, tier)), tier, waits)
        )
    return Balance(crew, healer_dice, rows)
