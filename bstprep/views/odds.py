"""A fight's exact odds, for the terminal and for scripts."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil
from typing import Any

from bstprep.model.wording import counted
from bstprep.odds.battle import Battle
from bstprep.odds.forecast import NoOdds, forecast
from bstprep.odds.harm_odds import Outlook, mean, quantile, tolls
from bstprep.odds.orders import EVERY_ORDER_UP_TO, Advice
from bstprep.views.assumptions import assumptions, left_to_gm, toll_assumptions
from bstprep.views.forecast import drag_words, forecast_json, minutes_words
from bstprep.views.phrases import percent
from bstprep.views.terminal import BAR, Block, Grid, Para

_MOST_BARS = 10
_LONGEST_BAR = 30
# A chance below this is shown as "<0.1%".
_SLIM = 0.0005
_COST_KEYS = ("armor", "stress", "trauma_chance", "harm_chance")
_KEYS = {
    "Ticks": "the average taken",
    "Fills": "the chance of filling a card clock",
    "Lvl": "the chance of new harm at that level",
}


def _bins(spread: Sequence[float]) -> list[tuple[str, float]]:
    """A distribution in a few labelled bins. The end ones hold the tails."""
    low = quantile(spread, 0.005)
    high = quantile(spread, 0.995)
    step = ceil((high - low + 1) / _MOST_BARS)
    found = []
    for start in range(low, high + 1, step):
        first = start == low
        last = start + step > high
        label = f"{start}-{start + step - 1}" if step > 1 else str(start)
        if last and sum(spread[start + step :]) > 0:
            label = f"{start}+"
        found.append((label, sum(spread[0 if first else start : None if last else start + step])))
    return found


def _headline(name: str, seen: Outlook) -> str:
    low = quantile(seen.rounds, 0.1)
    high = quantile(seen.rounds, 0.9)
    usually = counted(high, "round") if low == high else f"{low} to {high} rounds"
    more = " more" if seen.battle.is_begun else ""
    # Where several are all but sure to fill one, the ticks tell them apart.
    worst = max(seen.prospects, key=lambda each: (round(each.harm_chance, 4), mean(each.ticks)))
    # The words for difficulty are measured by one fight, so several get one each in their table.
    subject = f"{name}, in all" if seen.battles[1:] else f"{name} is {seen.forecast.difficulty}"
    return (
        f"{subject}: {seen.forecast.rolls:.1f}{more} rolls on average, "
        f"usually {usually}. {worst.fighter.sheet.name} is most at risk, with a "
        f"{percent(worst.harm_chance)} chance of filling a card clock."
    )


def _time(seen: Outlook) -> str:
    seconds = seen.battle.rules.seconds_per_roll
    longest = quantile(seen.rolls, 0.9) * seconds / 60
    unlucky = f", or {round(longest)} with bad luck" if longest >= seen.forecast.minutes + 1 else ""
    return f"Expect {minutes_words(seen.forecast.minutes)}{unlucky}, at {seconds} seconds a roll."


def _each_fight(names: Sequence[str], seen: Outlook) -> list[Block]:
    if len(names) < 2:
        return []
    rows = [["", "", "Rolls", "Minutes"]]
    for name, fight in zip(names, seen.fights, strict=True):
        expected = fight.forecast
        state = expected.difficulty if fight.battle.clocks else "over"
        rows.append([name, state, f"{expected.rolls:.1f}", f"{expected.minutes:.0f}"])
    return [Para(), Grid(rows, right=(2, 3))]


def advice_words(advice: Advice, as_listed: Battle) -> str:
    gentlest = forecast(advice.battle)
    order = ", ".join(clock.name for clock in advice.battle.order)
    found = "" if advice.complete else " found"
    cost = f"It costs the crew {gentlest.ticks:.1f} ticks on average"
    words = f"The gentlest order{found} is {order}. {cost}"
    try:
        usual = forecast(as_listed)
        words += f", against {usual.ticks:.1f} as listed."
        words = f"The listed order is the gentlest{found}. {cost}." if gentlest == usual else words
    except NoOdds:
        words += ". As listed, the fight stalls."
    tried = counted(advice.tried, "order")
    if advice.cut_short:
        return f"{words} To stay quick, the search stopped after {tried} and skipped the rest."
    if not advice.complete:
        return (
            f"{words} With over {EVERY_ORDER_UP_TO} clocks to order, it compared {tried}, moving "
            "one clock at a time, and skipped the rest."
        )
    return words


def _by_character(seen: Outlook, columns: dict[str, list[str]], key: Sequence[str]) -> list[Block]:
    names = [each.fighter.sheet.name for each in seen.prospects]
    rows = [["", *columns], *map(list, zip(names, *columns.values(), strict=True))]
    grid = Grid(rows, right=range(1, len(rows[0])))
    return [grid, Para(" ".join(key), indent=2, hang=0, tone="dim")] if key else [grid]


def _harm(seen: Outlook) -> list[Block]:
    """A chance that is slim for everyone gets no column."""
    chances = {"Fills": [each.harm_chance for each in seen.prospects]}
    for level in seen.prospects[0].levels:
        chances[f"Lvl {level}"] = [each.levels[level] for each in seen.prospects]
    columns = {"Ticks": [f"{mean(each.ticks):.1f}" for each in seen.prospects]}
    for title, column in chances.items():
        if max(column) >= _SLIM:
            columns[title] = [percent(chance) if chance > 1e-12 else "-" for chance in column]
    shown = {title.split()[0] for title in columns}
    key = [f"{title}: {meaning}." for title, meaning in _KEYS.items() if title in shown]
    if chances.keys() - columns:
        key.append(f"Harm at any {'other ' if 'Lvl' in shown else ''}level is under 0.1%.")
    return _by_character(seen, columns, key)


def _costs(seen: Outlook) -> list[Block]:
    """With both armor and resistance, as tables play, unless just one was asked for."""
    just_one = seen.defences.armor != seen.defences.resist
    costs = [each.toll for each in seen.prospects] if just_one else tolls(seen)
    if not costs:
        return [Para(), Para("It is too long to work out the cost in armor and stress.")]
    columns = {}
    if seen.defences.armor or not just_one:
        columns["Armor boxes"] = [f"{toll.armor:.1f}" for toll in costs]
    if seen.defences.resist or not just_one:
        columns["Stress"] = [f"{toll.stress:z.1f}" for toll in costs]
        columns["Trauma"] = [percent(toll.trauma) for toll in costs]
    columns["Still hurt"] = [percent(toll.harm) for toll in costs]
    key = [] if just_one else toll_assumptions(seen)
    return [Para(), Para(head="What it costs to stop"), *_by_character(seen, columns, key)]


def odds_view(name: str, seen: Outlook, advice: str, fights: Sequence[str]) -> list[Block]:
    """`fights` are their own names, when `name` stands for several."""
    if not seen.as_one.clocks:
        return [
            Para(f"Every clock of {name} is full or has fled. For a fresh run of it, add --fresh.")
        ]
    bars = _bins(seen.rounds)
    tallest = max(chance for _, chance in bars)
    histogram = [["Rounds", "", ""]] + [
        [label, percent(chance), BAR * round(_LONGEST_BAR * chance / tallest)]
        for label, chance in bars
    ]
    drags = [words for each in seen.fights for words in drag_words(each.battle, each.forecast)]
    remarks = [_time(seen), *drags, advice]
    return [
        Para(_headline(name, seen), hang=0),
        *(Para(remark, hang=0) for remark in remarks if remark),
        *_each_fight(fights, seen),
        Para(),
        Grid(histogram, right=(0, 1)),
        Para(),
        *_harm(seen),
        *_costs(seen),
        Para(),
        Para(head="Assumptions"),
        *(Para(f"- {line}") for line in assumptions(seen)),
    ]


def _spread(spread: Sequence[float]) -> dict[str, Any]:
    chances = {str(count): chance for count, chance in enumerate(spread) if chance}
    return {"mean": mean(spread), "distribution": chances}


def odds_json(name: str, seen: Outlook, fights: Sequence[str]) -> dict[str, Any]:
    costs = [dict(zip(_COST_KEYS, toll, strict=True)) for toll in tolls(seen)]
    characters = [
        {
            "name": each.fighter.sheet.name,
            "dice": each.fighter.dice,
            "ticks": _spread(each.ticks),
            "harm_chance": each.harm_chance,
            "harm": _spread(each.harms),
            "harm_levels": {str(level): chance for level, chance in each.levels.items()},
            "armor_used": each.toll.armor,
            "stress": each.toll.stress,
            "trauma_chance": each.toll.trauma,
            "cost": cost,
        }
        for each, cost in zip_longest(seen.prospects, costs)
    ]
    return {
        "encounter": name,
        "difficulty": seen.forecast.difficulty,
        "rolls": _spread(seen.rolls),
        "rounds": _spread(seen.rounds),
        "minutes": seen.forecast.minutes,
        "fights": [
            {"name": own, **forecast_json(each.forecast)}
            for own, each in zip(fights, seen.fights, strict=True)
        ],
        "characters": characters,
        "order": [clock.name for battle in seen.battles for clock in battle.order],
        "left_to_gm": left_to_gm(seen),
        "assumptions": assumptions(seen),
        "cost_assumptions": toll_assumptions(seen),
    }
