"""Choosing boss sizes and effects so that an encounter lands in a band of difficulty."""

from itertools import product

from bstprep.errors import Refused
from bstprep.model.encounter import Encounter
from bstprep.odds.battle import Battle
from bstprep.odds.forecast import BANDS, Difficulty, forecast
from bstprep.rules.fights.generate import Deck, Plan, Recipe, build, luck

# Enough to try every plan for any usual recipe, and still be quick on a huge one.
_MOST_PLANS = 400


def _plans(recipe: Recipe, boss_sizes: list[int], seed: int) -> list[Plan]:
    slots = recipe.slots()
    places = [None, *range(len(slots) - 1)]
    unsized = any(slot.kind == "boss" and not slot.size for slot in slots)
    plans = [
        Plan(position, effect, size)
        for position, effect, size in product(places, places, boss_sizes[: 2 if unsized else 1])
        if position is None or position != effect
    ]
    plans.sort(key=lambda plan: luck(seed, str(tuple(plan))))
    mildest_and_worst = [plan for plan in plans if {*plan[:2]} <= {None, *places[-2:]}]
    return plans[:_MOST_PLANS] + (mildest_and_worst if len(plans) > _MOST_PLANS else [])


def fit(recipe: Recipe, deck: Deck, crew: Battle, wanted: Difficulty, seed: int) -> Encounter:
    """An encounter in the band, or else the nearest to it. Only `crew`'s clocks are ignored."""
    low, high = BANDS[wanted]
    best, nearest = build(recipe, deck, crew.rules), float("inf")
    for plan in _plans(recipe, crew.rules.boss_clocks, seed):
        try:
            encounter = build(recipe, deck, crew.rules, plan)
            harm = forecast(crew._replace(clocks=encounter.clocks)).harm_each
        except Refused:
            continue
        if low <= harm < high:
            return encounter
        if (miss := max(low - harm, harm - high)) < nearest:
            best, nearest = encounter, miss
    return best
