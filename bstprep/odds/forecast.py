"""A fight's exact averages, its difficulty, and the reason when it has no odds."""

from collections.abc import Sequence
from math import isclose
from typing import Literal, NamedTuple, get_args

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.encounter import Clock
from bstprep.model.wording import listed
from bstprep.odds.averages import NEGLIGIBLE, Averages, OutOfWork, beginning
from bstprep.odds.battle import Battle
from bstprep.odds.chain import Chain

Difficulty = Literal["easy", "fair", "hard", "deadly"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

# Card clocks that each character fills, on average: from the first number up to the second.
BANDS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0, 0.5),
    "fair": (0.5, 1),
    "hard": (1, 2),
    "deadly": (2, float("inf")),
}
_DRAGS_FROM_ROUNDS = 20
_LONG_ROUNDS = 30
_LESS_HEALING = "Try more dice, a better effect or less healing."
# About a second, and a hundred times the work of a tier 6 fight with seven more enemies.
_WORK = 1_500_000


class Forecast(NamedTuple):
    """Averages: rolls, ticks on the whole crew, card clocks filled per character, and minutes."""

    rolls: float
    ticks: float
    harm_each: float
    minutes: float = 0.0

    @property
    def difficulty(self) -> Difficulty:
        return next(word for word, (_, top) in BANDS.items() if self.harm_each < top)


class NoOdds(Refused):
    """The fight may never end, or is too long or too tangled to be counted."""


def _stuck(battle: Battle, clock: Clock, never: float) -> NoOdds:
    menders = ["itself"] * any(t.clears and t.target == "self" for t in clock.triggers)
    healing_others = battle.acting(lambda trigger: trigger.clears and trigger.target == "other")
    menders += [name for name in healing_others if name != clock.name]
    if not menders:
        return NoOdds(
            f"With these dice and house rules no roll ever ticks {clock.name}, so the fight "
            "cannot end.",
            hint="Try more dice or a better effect.",
        )
    ending = "cannot end"
    if not isclose(never, 1):
        share = "under 1%" if never < 0.01 else "over 99%" if never > 0.99 else f"{never:.0%}"
        ending = f"may never end (the chance of that is {share})"
    return NoOdds(
        f"This fight heals faster than this crew can hit, so it {ending}. They get stuck on "
        f"{clock.name}, which is healed by {listed(menders)}.",
        hint=_LESS_HEALING,
    )


def too_long(battle: Battle, rolls: float) -> NoOdds:
    rounds = rolls / len(battle.crew)
    length = f"about {rounds:,.0f} rounds" if rounds < 1e6 else "over a million rounds"
    if rolls_without_healing(battle, rolls) is None:
        return NoOdds(
            f"This fight would last about {rolls:,.0f} rolls, which is too long to count.",
            hint="Try more dice or fewer clocks.",
        )
    return NoOdds(
        f"This fight heals faster than this crew can hit: with luck they win, but it takes "
        f"{length} on average. The healing comes from {listed(battle.healers)}.",
        hint=_LESS_HEALING,
    )


def _too_tangled() -> NoOdds:
    return NoOdds(
        "This fight can stand in too many ways for exact odds.",
        hint="Ask again when a few more clocks are full.",
    )


def too_much_to_follow(battle: Battle, rolls: float, followed: int) -> NoOdds:
    """For a fight that averages `rolls`, and was still going after `followed` of them."""
    long_fight = _LONG_ROUNDS * len(battle.crew)
    if rolls > long_fight:
        return too_long(battle, rolls)
    if not battle.healers or followed <= 10 * long_fight:
        return _too_tangled()
    return NoOdds(
        f"This fight averages {rolls / len(battle.crew):.0f} rounds, but with bad luck it heals "
        "faster than this crew can hit, and goes on too long to count. The healing comes from "
        f"{listed(battle.healers)}.",
        hint=_LESS_HEALING,
    )


def forecast(battle: Battle) -> Forecast:
    return forecast_along(Chain(battle))


def forecast_along(chain: Chain) -> Forecast:
    battle = chain.battle
    averages = Averages(chain, _WORK)
    try:
        whole = averages.advance(beginning(), chain.wanted)
    except OutOfWork:
        raise _too_tangled() from None
    if locked := [chain.clocks[n].name for _, at in whole.onward for n in sorted(chain.open[at])]:
        raise NoOdds(f"{locked[0]} can never be attacked: the clocks lock each other in a ring.")
    if whole.never > NEGLIGIBLE:
        slowest = max(averages.rolls_on, key=lambda target: averages.rolls_on[target])
        raise _stuck(battle, chain.clocks[slowest], whole.never)
    if battle.healers and whole.rolls > limits.ROLLS_IN_ODDS:
        raise too_long(battle, whole.rolls)
    harm_each = whole.ticks / len(battle.crew) / battle.rules.card_clock
    minutes = whole.rolls * battle.rules.seconds_per_roll / 60
    return Forecast(whole.rolls, whole.ticks, harm_each, minutes)


def added_up(forecasts: Sequence[Forecast]) -> Forecast:
    """For fights that one crew has one after another."""
    return Forecast(*map(sum, zip(*forecasts, strict=True)))


def rolls_without_healing(battle: Battle, rolls: float) -> float | None:
    """How long the fight would be if nothing healed, where healing is what makes it drag."""
    if not battle.healers or rolls < _DRAGS_FROM_ROUNDS * len(battle.crew):
        return None
    clocks = [clock.twin() for clock in battle.clocks]
    for trigger in (trigger for clock in clocks for trigger in clock.triggers):
        trigger.clears = 0
    shorter = forecast(battle._replace(clocks=clocks)).rolls
    return shorter if rolls > 2 * shorter else None
