"""The odds against a plain enumeration that shares no code with them."""

from itertools import permutations

import pytest

from bstprep.odds.battle import Defences
from bstprep.odds.harm_odds import outlook
from bstprep.odds.orders import advise
from tests.odds.enumeration import best_actions, enumerate_fight
from tests.odds.fights import (
    FINAL,
    battle_of,
    campaign_of,
    clock,
    fight_with_openings,
    random_fight,
)


def enumerated(campaign, pools, who, order=None):
    clocks = campaign.encounter().model_dump()["clocks"]
    fight, spill = campaign.fight.model_dump(), campaign.rules.spill_ticks
    best = best_actions(campaign.model_dump()["characters"])
    boxes = len(who.armor)
    return enumerate_fight(clocks, pools, fight, spill, who.name, who.ticks, boxes, order, best)


def assert_same(ours, theirs):
    for count in {*range(len(ours)), *theirs}:
        assert (ours[count] if count < len(ours) else 0) == pytest.approx(theirs[count], abs=1e-9)


def mean(chances):
    return sum(count * chance for count, chance in chances.items())


# Seed 6 is a fight so long that enumerating it takes a quarter of a minute.
@pytest.mark.parametrize("seed", [seed for seed in range(23) if seed != 6])
def test_random_clocks_with_every_key(seed):
    assert_as_enumerated(*random_fight(seed))


@pytest.mark.parametrize("seed", range(30, 46))
def test_random_weaknesses_and_ticks_dealt_by_triggers(seed):
    assert_as_enumerated(*fight_with_openings(seed))


def assert_as_enumerated(campaign, pools):
    seen = outlook(battle_of(campaign, list(pools.values())), Defences(armor=True))
    all_ticks = 0
    for who, prospect in zip(campaign.characters, seen.prospects, strict=True):
        rolls, ticks, harms = enumerated(campaign, pools, who)
        assert_same(prospect.ticks, ticks)
        assert_same(prospect.harms, harms)
        filled = sum((who.ticks + count) // 4 * chance for count, chance in ticks.items())
        assert prospect.toll.armor == pytest.approx(filled - mean(harms), abs=1e-6)
        all_ticks += mean(ticks)
    assert_same(seen.rolls, rolls)
    assert seen.forecast[:2] == pytest.approx((mean(rolls), all_ticks), abs=1e-6)


def test_spilled_ticks_wrap_round_to_an_earlier_clock():
    clocks = [clock("Boss", 1), clock("Hound", 1, guards="Boss"), FINAL | {"size": 1}]
    seen = outlook(battle_of(campaign_of(clocks, spill_ticks=True)))
    # A hit with 2 dice comes 3 times in 4, and one fells both hound and boss.
    assert seen.rolls[:3] == pytest.approx([0, 0, 0.75**2])
    assert seen.forecast.rolls == pytest.approx(2 / 0.75)


@pytest.mark.parametrize("seed", [1, 2, 3, 7])
@pytest.mark.parametrize("draw", [random_fight, fight_with_openings])
def test_the_best_order_is_the_best_of_all_orders(draw, seed):
    campaign, pools = draw(seed, crew=2)
    clocks = campaign.encounter().clocks

    def cost(order):
        return sum(mean(enumerated(campaign, pools, who, order)[1]) for who in campaign.characters)

    final = [n for n, each in enumerate(clocks) if each.kind == "final"]
    others = [n for n in range(len(clocks)) if n not in final]
    best, _, complete, _ = advise(battle_of(campaign, list(pools.values())))
    least = min(cost([*order, *final]) for order in permutations(others))
    assert complete
    assert outlook(best).forecast.ticks == pytest.approx(least, abs=1e-6)
