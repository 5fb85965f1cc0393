"""The exact odds of a fight, or of several in a row: length, ticks, harm, armor and stress."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from bstprep.model import limits
from bstprep.model.character import Character
from bstprep.model.words import CATASTROPHE, HARM_SLOTS
from bstprep.odds.battle import Battle, Defences, Fighter, Toll
from bstprep.odds.chain import Chain
from bstprep.odds.forecast import Forecast, NoOdds, added_up, forecast_along, too_long

# The solvers load numpy, which is too slow for a command that only wants this module's names.
if TYPE_CHECKING:
    from bstprep.odds.roll_by_roll import RollByRoll


class Prospect(NamedTuple):
    """One character's odds. `levels` is the chance that some new harm lands at each level."""

    fighter: Fighter
    ticks: list[float]
    harm_chance: float
    harms: list[float]
    levels: dict[int, float]
    toll: Toll


class Outlook(NamedTuple):
    """`battle` is the first of the `fights`, and every figure is for them all together."""

    battle: Battle
    defences: Defences
    forecast: Forecast
    rolls: list[float]
    rounds: list[float]
    prospects: list[Prospect]
    fights: Sequence["RollByRoll"]

    @property
    def battles(self) -> list[Battle]:
        return [fight.battle for fight in self.fights]

    @property
    def as_one(self) -> Battle:
        """For naming clocks: it has those of every fight, which could never be fought together."""
        return self.battle._replace(clocks=[c for each in self.battles for c in each.clocks])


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


def _of_the_sum(spreads: Iterable[list[float]]) -> list[float]:
    """The distribution of the sum of independent counts."""

    def add(ours: list[float], theirs: list[float]) -> list[float]:
        return gathered((a + b, p * q) for a, p in enumerate(ours) for b, q in enumerate(theirs))

    return reduce(add, spreads)


def _rounds(battle: Battle, rolls: list[float]) -> list[float]:
    size = len(battle.crew)
    gone = size - len(battle.opening) if battle.opening else 0
    return gathered((ceil((n + gone) / size) if n else 0, p) for n, p in enumerate(rolls))


def _require_countable(battles: Sequence[Battle], expected: Forecast) -> None:
    """Averages have no limit, but a distribution needs a place for every count."""
    ticks_each = expected.ticks / len(battles[0].crew)
    if max(expected.rolls, ticks_each) <= limits.ROLLS_IN_ODDS:
        return
    if battles[1:]:
        raise NoOdds(
            f"Together these fights would last about {expected.rolls:,.0f} rolls and deal the "
            f"crew {expected.ticks:,.0f} ticks, which is too much to count.",
            hint="Ask about fewer at a time.",
        )
    if expected.rolls > limits.ROLLS_IN_ODDS:
        raise too_long(battles[0], expected.rolls)
    raise NoOdds(
        f"Each character would take about {ticks_each:,.0f} ticks, which nobody survives.",
        hint="Try more dice or gentler clocks.",
    )


def _defended(
    fights: Sequence["RollByRoll"], defences: Defences, most_harms: int = 1
) -> tuple[list[list[float]], list[Toll]]:
    """By fighter, the chance of each number of harms after the last fight, and the toll."""
    from bstprep.odds.sheets import Sheets

    sheets = Sheets(fights[0].battle, defences, most_harms)
    chances = sheets.start()
    for fight in fights:
        chances, _ = fight.follow(chances, sheets.land)
    return sheets.harms(chances), sheets.tolls(chances)


def _levels(who: Character, harms: list[float]) -> dict[int, float]:
    order = landings(who)
    return {
        level: min(1.0, sum(harms[order.index(level) + 1 :])) if level in order else 0.0
        for level in range(1, CATASTROPHE + 1)
    }


def _undefended(fighter: Fighter, ticks: list[float], card_size: int) -> Prospect:
    who = fighter.sheet
    filled = gathered(((who.ticks + count) // card_size, p) for count, p in enumerate(ticks))
    harms = gathered((count + who.pending_harm, p) for count, p in enumerate(filled))
    harm_chance = min(1.0, sum(filled[1:]))
    toll = Toll(0.0, 0.0, 0.0, min(1.0, sum(harms[1:])))
    return Prospect(fighter, ticks, harm_chance, harms, _levels(who, harms), toll)


def outlook_of_all(battles: Sequence[Battle], defences: Defences = Defences()) -> Outlook:  # noqa: B008
    """One crew's fights in a row. Cards, armor, stress and harm carry over."""
    from bstprep.odds.roll_by_roll import RollByRoll

    first = battles[0]
    chains = [Chain(battle) for battle in battles]
    forecasts = [forecast_along(chain) for chain in chains]
    expected = added_up(forecasts)
    _require_countable(battles, expected)
    fights = list(map(RollByRoll, chains, forecasts))
    prospects = [
        _undefended(fighter, _of_the_sum(each.ticks[n] for each in fights), first.rules.card_clock)
        for n, fighter in enumerate(first.crew)
    ]
    if defences.armor or defences.resist:
        most_harms = max(1, *(len(each.harms) - 1 for each in prospects))
        defended = zip(prospects, *_defended(fights, defences, most_harms), strict=True)
        prospects = [
            each._replace(harms=harms, levels=_levels(each.fighter.sheet, harms), toll=toll)
            for each, harms, toll in defended
        ]
    rolls = _of_the_sum(fight.rolls for fight in fights)
    rounds = _of_the_sum(_rounds(fight.battle, fight.rolls) for fight in fights)
    return Outlook(first, defences, expected, rolls, rounds, prospects, fights)


def outlook(battle: Battle, defences: Defences = Defences()) -> Outlook:  # noqa: B008
    return outlook_of_all([battle], defences)


def tolls(seen: Outlook) -> list[Toll]:
    """What it costs each character if they use their armor and then resist, as tables do.

    It is empty for fights that have odds, but are too long to follow every sheet through.
    """
    if seen.defences.armor and seen.defences.resist:
        return [prospect.toll for prospect in seen.prospects]
    try:
        return _defended(seen.fights, seen.defences.as_tables_play())[1]
    except NoOdds:
        return []
