"""What a fight's ticks mean for each character: harm by level, armor and the stress to resist."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bstprep.model.character import Character
from bstprep.model.words import CATASTROPHE, HARM_SLOTS
from bstprep.odds.battle import TYPICAL_DICE, Battle, Fighter
from bstprep.odds.distributions import spreads
from bstprep.odds.forecast import Forecast, forecast
from bstprep.rules.dice import face_chances
from bstprep.rules.harm import USUAL_ATTRIBUTE

# What resisting costs for a kept 1 to 6, and for a critical.
_STRESS = (5, 4, 3, 2, 1, 0, -1)
# The greatest chance of trauma at which a player still rolls to resist.
USUAL_RISK = 0.1


class Defences(NamedTuple):
    armor: bool = False
    resist: bool = False
    risk: float = USUAL_RISK


class Prospect(NamedTuple):
    """One character's odds. `levels` is the chance that some new harm lands at each level."""

    fighter: Fighter
    ticks: list[float]
    harm_chance: float
    harms: list[float]
    levels: dict[int, float]
    armor_used: float
    stress: float
    trauma: float


class Outlook(NamedTuple):
    battle: Battle
    defences: Defences
    forecast: Forecast
    rolls: list[float]
    rounds: list[float]
    prospects: list[Prospect]


def mean(spread: Sequence[float]) -> float:
    return sum(count * chance for count, chance in enumerate(spread))


def gathered(pairs: Iterable[tuple[int, float]]) -> list[float]:
    totals: defaultdict[int, float] = defaultdict(float)
    for count, chance in pairs:
        totals[count] += chance
    return [totals[count] for count in range(max(totals) + 1)]


def quantile(spread: Sequence[float], share: float) -> int:
    for count, chance in enumerate(spread):
        if (share := share - chance) <= 0:
            return count
    return len(spread) - 1


def landings(who: Character) -> list[int]:
    """The level at which each further level 1 harm would land, up to a catastrophe."""
    held = [harm.level for harm in who.harm]
    free = [level for level, slots in HARM_SLOTS.items() for _ in range(slots - held.count(level))]
    return [*free, CATASTROPHE]


def _resisted(
    who: Character, threats: list[float], risk: float
) -> tuple[list[float], float, float]:
    """The harms that get through, the average stress marked, and the chance of a trauma.

    Someone resists only while that roll's chance of trauma is within `risk`.
    """
    dice = who.attribute(USUAL_ATTRIBUTE) if who.has_actions else TYPICAL_DICE
    costs = list(zip(_STRESS, face_chances(dice), strict=True))
    # A state is the stress on the sheet, or None after a trauma, and the harms taken so far.
    states: dict[tuple[int | None, int], float] = {(who.stress, 0): 1.0}
    through, stress, trauma, spent = list[tuple[int, float]](), 0.0, 0.0, 0.0
    for chance in threats:
        through += [(taken, chance * p) for (_, taken), p in states.items()]
        stress += chance * spent
        trauma += chance * sum(p for (marked, _), p in states.items() if marked is None)
        after: defaultdict[tuple[int | None, int], float] = defaultdict(float)
        for (marked, taken), p in states.items():
            room = max(1, who.max_stress - (marked or 0))
            if marked is None or sum(q for cost, q in costs if cost >= room) > risk:
                after[marked, taken + 1] += p
                continue
            for cost, q in costs:
                after[None if cost >= room else max(0, marked + cost), taken] += p * q
                spent += p * q * max(cost, -marked)
        states = after
    return gathered(through), stress, trauma


def _prospect(fighter: Fighter, ticks: list[float], size: int, defences: Defences) -> Prospect:
    who = fighter.sheet
    filled = gathered(((who.ticks + count) // size, p) for count, p in enumerate(ticks))
    threats = [(count + who.pending_harm, p) for count, p in enumerate(filled)]
    boxes = len(who.armor_left) if defences.armor else 0
    harms, stress, trauma = gathered((max(0, count - boxes), p) for count, p in threats), 0.0, 0.0
    if defences.resist:
        harms, stress, trauma = _resisted(who, harms, defences.risk)
    order = landings(who)
    levels = {
        level: min(1.0, sum(harms[order.index(level) + 1 :])) if level in order else 0.0
        for level in range(1, CATASTROPHE + 1)
    }
    armor_used = sum(min(count, boxes) * p for count, p in threats)
    harm_chance = min(1.0, sum(filled[1:]))
    return Prospect(fighter, ticks, harm_chance, harms, levels, armor_used, stress, trauma)


def outlook(battle: Battle, defences: Defences = Defences()) -> Outlook:  # noqa: B008
    expected = forecast(battle)
    rolls, ticks = spreads(battle, expected)
    size = len(battle.crew)
    gone = size - len(battle.opening) if battle.opening else 0
    rounds = gathered((-(-(n + gone) // size) if n else 0, p) for n, p in enumerate(rolls))
    prospects = [
        _prospect(fighter, own, battle.rules.card_clock, defences)
        for fighter, own in zip(battle.crew, ticks, strict=True)
    ]
    return Outlook(battle, defences, expected, rolls, rounds, prospects)
