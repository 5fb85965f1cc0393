"""What a fight's ticks mean for each character: harm by level, armor and the stress to resist."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bstprep.model.character import Character
from bstprep.model.words import CATASTROPHE, HARM_SLOTS
from bstprep.odds.battle import TYPICAL_DICE, Battle, Fighter
from bstprep.odds.forecast import Forecast, forecast
from bstprep.odds.spreads import spreads
from bstprep.rules.dice import face_chances
from bstprep.rules.harm import USUAL_ATTRIBUTE

# What resisting costs for a kept 1 to 6, and for a critical.
_STRESS = (5, 4, 3, 2, 1, 0, -1)


class Defences(NamedTuple):
    armor: bool = False
    resist: bool = False


class Prospect(NamedTuple):
    """One character's odds. `levels` is the chance that some new harm lands at each level."""

    fighter: Fighter
    ticks: list[float]
    harm_chance: float
    harms: list[float]
    levels: dict[int, float]
    armor_used: float
    stress: float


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


def _resisted(who: Character, threats: list[float]) -> tuple[list[float], float]:
    """The harms that get through, and the average stress. Nobody resists if it risks trauma."""
    faces = face_chances(who.attribute(USUAL_ATTRIBUTE) if who.has_actions else TYPICAL_DICE)
    states, through, stress = {(who.stress, 0): 1.0}, [], 0.0
    for chance in threats:
        through += [(taken, chance * p) for (_, taken), p in states.items()]
        stress += chance * sum((marked - who.stress) * p for (marked, _), p in states.items())
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (marked, taken), p in states.items():
            if marked + max(_STRESS) >= who.max_stress:
                after[marked, taken + 1] += p
                continue
            for cost, face in zip(_STRESS, faces, strict=True):
                after[max(0, marked + cost), taken] += p * face
        states = after
    return gathered(through), stress


def _prospect(fighter: Fighter, ticks: list[float], size: int, defences: Defences) -> Prospect:
    who = fighter.sheet
    filled = gathered(((who.ticks + count) // size, p) for count, p in enumerate(ticks))
    threats = [(count + who.pending_harm, p) for count, p in enumerate(filled)]
    boxes = len(who.armor_left) if defences.armor else 0
    harms, stress = gathered((max(0, count - boxes), p) for count, p in threats), 0.0
    if defences.resist:
        harms, stress = _resisted(who, harms)
    order = landings(who)
    levels = {
        level: min(1.0, sum(harms[order.index(level) + 1 :])) if level in order else 0.0
        for level in range(1, CATASTROPHE + 1)
    }
    armor_used = sum(min(count, boxes) * p for count, p in threats)
    return Prospect(fighter, ticks, min(1.0, sum(filled[1:])), harms, levels, armor_used, stress)


def outlook(battle: Battle, defences: Defences = Defences()) -> Outlook:  # noqa: B008
    rolls, ticks = spreads(battle)
    size = len(battle.crew)
    gone = size - len(battle.opening) if battle.opening else 0
    rounds = gathered((-(-(n + gone) // size) if n else 0, p) for n, p in enumerate(rolls))
    prospects = [
        _prospect(fighter, own, battle.rules.card_clock, defences)
        for fighter, own in zip(battle.crew, ticks, strict=True)
    ]
    return Outlook(battle, defences, forecast(battle), rolls, rounds, prospects)
