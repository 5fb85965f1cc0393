"""A fight's averages and assumptions in words. Needs none of the heavy arithmetic."""

from typing import Any

from bstprep.model.wording import counted, listed
from bstprep.odds.battle import Battle
from bstprep.odds.forecast import BANDS, Difficulty, Forecast, rolls_without_healing


def crew_words(battle: Battle) -> str:
    pools = [fighter.dice for fighter in battle.crew]
    dice = counted(pools[0], "die", "dice") + " each" if len(set(pools)) == 1 else ""
    dice = dice or f"{', '.join(map(str, pools))} dice"
    whose = "a typical crew" if battle.typical else "your crew"
    return f"{whose} of {len(pools)} ({dice}, {battle.position}/{battle.effect})"


def _about_rounds(battle: Battle, rolls: float) -> str:
    return f"about {counted(max(1, round(rolls / len(battle.crew))), 'round')}"


def minutes_words(minutes: float) -> str:
    return counted(max(1, round(minutes)), "minute")


def drag_words(battle: Battle, expected: Forecast) -> list[str]:
    """A warning, if the fight is long because it heals."""
    rolls = rolls_without_healing(battle, expected.rolls)
    if rolls is None:
        return []
    return [
        "It heals nearly as fast as this crew can hit. Without the healing from "
        f"{listed(battle.healers)} it would last {_about_rounds(battle, rolls)}."
    ]


def forecast_line(battle: Battle, expected: Forecast) -> str:
    line = (
        f"{expected.difficulty} for {crew_words(battle)}: "
        f"{_about_rounds(battle, expected.rolls)}, {expected.harm_each:.2f} harm each. "
        f"Expect {minutes_words(expected.minutes)}."
    )
    return " ".join([line, *drag_words(battle, expected)])


def forecast_json(expected: Forecast) -> dict[str, Any]:
    return expected._asdict() | {"difficulty": expected.difficulty}


def difficulty_line(wanted: Difficulty, expected: Forecast, tier: int) -> str:
    low, high = BANDS[wanted]
    span = f"{low:g} or more" if high > 99 else f"{low:g} to {high:g}" if low else f"under {high:g}"
    if expected.difficulty == wanted:
        return f"{wanted.title()} means {span} harm each, on average."
    too_soft = expected.harm_each < low
    advice = "Raise the tier or add enemies" if too_soft else "Lower the tier or drop an enemy"
    return (
        f"Tier {tier} cannot reach {wanted} ({span} harm each) for this crew with these enemies. "
        f"This is the nearest draw found; not every mix of effects was tried. {advice}."
    )
