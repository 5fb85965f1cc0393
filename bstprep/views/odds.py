"""A fight's exact odds, for the terminal and for scripts."""

from collections.abc import Sequence
from typing import Any

from bstprep.model.wording import counted, listed
from bstprep.odds.harm_odds import Outlook, mean, quantile
from bstprep.views.forecast import crew_words, rules_words
from bstprep.views.phrases import percent
from bstprep.views.terminal import BAR, Block, Grid, Para

_MOST_BARS = 10
_LONGEST_BAR = 30


def bins(spread: Sequence[float], most: int = _MOST_BARS) -> list[tuple[str, float]]:
    """A distribution in a few labelled bins. The end ones hold the tails."""
    low, high = quantile(spread, 0.005), quantile(spread, 0.995)
    step = -(-(high - low + 1) // most)
    found = []
    for start in range(low, high + 1, step):
        first, last = start == low, start + step > high
        label = f"{start}-{start + step - 1}" if step > 1 else str(start)
        if last and sum(spread[start + step :]) > 0:
            label = f"{start}+"
        found.append((label, sum(spread[0 if first else start : None if last else start + step])))
    return found


def headline(name: str, seen: Outlook) -> str:
    low, high = quantile(seen.rounds, 0.1), quantile(seen.rounds, 0.9)
    usually = counted(high, "round") if low == high else f"{low} to {high} rounds"
    more = " more" * any(clock.filled for clock in seen.battle.clocks)
    worst = max(seen.prospects, key=lambda prospect: prospect.harm_chance)
    return (
        f"{name} is {seen.forecast.difficulty}: {seen.forecast.rolls:.1f}{more} rolls on average, "
        f"usually {usually}. {worst.fighter.sheet.name} is most at risk, with a "
        f"{percent(worst.harm_chance)} chance of filling a card clock."
    )


def assumptions(seen: Outlook) -> list[str]:
    battle, defences = seen.battle, seen.defences
    waiting = listed(battle.crew[turn].sheet.name for turn in battle.opening)
    first = f" {waiting} finish this round first." if waiting else ""
    armor = "Armor stops harm first" if defences.armor else "Nobody uses armor"
    resist = "Nobody resists"
    if defences.resist:
        resist = (
            f"Everyone resists with Prowess, unless that risks trauma by over {defences.risk:.0%}"
        )
    return [
        f"It is {crew_words(battle)}, acting in turn.{first}",
        f"They attack in this order: {', '.join(clock.name for clock in battle.clocks)}.",
        f"Open clocks shift the rolls; {rules_words(battle.rules)}. Clocks' texts are not counted.",
        f"{armor}. {resist}. Nobody pushes, helps or drops out, and harm does not weaken rolls.",
    ]


def harm_rows(seen: Outlook) -> list[list[str]]:
    return [["", "Ticks", "Fills", "Lvl 1", "Lvl 2", "Lvl 3", "Lvl 4"]] + [
        [each.fighter.sheet.name, f"{mean(each.ticks):.1f}", percent(each.harm_chance)]
        + [percent(chance) if chance > 1e-12 else "-" for chance in each.levels.values()]
        for each in seen.prospects
    ]


def _costs(seen: Outlook) -> list[Block]:
    rows = [["", "Armor boxes", "Stress", "Trauma"]] + [
        [
            each.fighter.sheet.name,
            f"{each.armor_used:.1f}",
            f"{each.stress:.1f}",
            percent(each.trauma),
        ]
        for each in seen.prospects
    ]
    defended = seen.defences.armor or seen.defences.resist
    return (
        [Para(), Para(head="What it costs to stop"), Grid(rows, right=(1, 2, 3))]
        if defended
        else []
    )


def odds_view(name: str, seen: Outlook, advice: str = "") -> list[Block]:
    if not seen.battle.clocks:
        return [Para(f"Every clock of {name} is full. For a fresh run of it, add --fresh.")]
    bars = bins(seen.rounds)
    tallest = max(chance for _, chance in bars)
    histogram = [["Rounds", "", ""]] + [
        [label, percent(chance), BAR * round(_LONGEST_BAR * chance / tallest)]
        for label, chance in bars
    ]
    key = "Ticks: the average taken. Fills: the chance of filling a card clock. "
    key += "Lvl: the chance of new harm at that level."
    return [
        Para(headline(name, seen), hang=0),
        *([Para(advice, hang=0)] if advice else []),
        Para(),
        Grid(histogram, right=(0, 1)),
        Para(),
        Grid(harm_rows(seen), right=range(1, 9)),
        Para(key, indent=2, hang=0, tone="dim"),
        *_costs(seen),
        Para(),
        Para(head="Assumptions"),
        *(Para(f"- {line}") for line in assumptions(seen)),
    ]


def _spread(spread: Sequence[float]) -> dict[str, Any]:
    chances = {str(count): chance for count, chance in enumerate(spread) if chance}
    return {"mean": mean(spread), "distribution": chances}


def odds_json(name: str, seen: Outlook) -> dict[str, Any]:
    characters = [
        {
            "name": each.fighter.sheet.name,
            "dice": each.fighter.dice,
            "ticks": _spread(each.ticks),
            "harm_chance": each.harm_chance,
            "harm": _spread(each.harms),
            "harm_levels": {str(level): chance for level, chance in each.levels.items()},
            "armor_used": each.armor_used,
            "stress": each.stress,
            "trauma_chance": each.trauma,
        }
        for each in seen.prospects
    ]
    return {
        "encounter": name,
        "difficulty": seen.forecast.difficulty,
        "rolls": _spread(seen.rolls),
        "rounds": _spread(seen.rounds),
        "characters": characters,
        "order": [clock.name for clock in seen.battle.clocks],
        "assumptions": assumptions(seen),
    }
