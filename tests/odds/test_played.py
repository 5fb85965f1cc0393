"""The odds against seeded fights played through the real rules."""

import random

import pytest

from bstprep.odds.battle import Defences
from bstprep.odds.harm_odds import mean, outlook
from bstprep.rules.defences import answers
from bstprep.rules.dice import Dice
from bstprep.rules.fights.roll import Attempt, roll
from bstprep.store.transaction import CampaignFile
from tests.odds.enumeration import best_actions
from tests.odds.fights import battle_of, close_to, fight_with_openings, random_fight


def play(campaign, pools, luck):
    """The rolls and rounds it took, and by name the ticks taken and the harm past their armor."""
    size, first_round, rolls = campaign.rules.card_clock, campaign.fight.round, 0
    ticks = {who.name: -who.ticks for who in campaign.characters}
    boxes = {who.name: len(who.armor_left) for who in campaign.characters}
    harms = dict.fromkeys(pools, 0)
    best = best_actions(campaign.model_dump()["characters"])
    while campaign.encounter().open_clocks:
        name, rolls = campaign.fight.waiting[0], rolls + 1
        dice = Dice(pool=pools[name], spare=tuple(luck.choices(range(1, 7), k=4)))
        enemy = campaign.encounter()
        target = next(each for each in enemy.open_clocks if not enemy.is_locked(each))
        action = next((each for each in best[name] if each in target.weak_to), "")
        campaign = roll(campaign, Attempt(name, dice, action=action)).campaign
        for who in campaign.characters:
            if who.pending_harm:
                allowed = "armor" in answers(campaign, who)
                stopped = min(who.pending_harm, boxes[who.name]) if allowed else 0
                boxes[who.name] -= stopped
                harms[who.name] += who.pending_harm - stopped
                ticks[who.name] += size * who.pending_harm
            # The odds have nobody dropping out, so stress must not build up to a trauma.
            who.pending_harm = who.stress = 0
    ticks = {who.name: ticks[who.name] + who.ticks for who in campaign.characters}
    return rolls, campaign.fight.round - first_round + 1, ticks, harms


def assert_agreement(campaign, pools, fights):
    seen = outlook(battle_of(campaign, list(pools.values())), Defences(armor=True))
    luck = random.Random(1)
    played = [play(campaign, pools, luck) for _ in range(fights)]
    rolls, rounds, ticks, harms = zip(*played, strict=True)
    assert close_to(rolls, seen.forecast.rolls) and close_to(rounds, mean(seen.rounds))
    assert close_to([sum(each.values()) for each in ticks], seen.forecast.ticks)
    for name, prospect in zip(pools, seen.prospects, strict=True):
        assert close_to([each[name] for each in ticks], mean(prospect.ticks))
        assert close_to([each[name] for each in harms], mean(prospect.harms))


@pytest.mark.parametrize("seed", range(100, 110))
def test_random_clocks_with_every_key(seed):
    assert_agreement(*random_fight(seed, clocks=4), fights=150)


@pytest.mark.parametrize("seed", range(111, 114))
def test_random_weaknesses_and_ticks_dealt_by_triggers(seed):
    assert_agreement(*fight_with_openings(seed, clocks=4), fights=300)


@pytest.mark.parametrize("seed", range(6))
def test_generated_encounters(crew, seed):
    crew(f"rules set spill_ticks {'true' if seed % 3 == 2 else 'false'}")
    crew(f"encounter --tier {1 + seed // 2} --boss --special --hazard --seed {seed} --start")
    if seed % 2:
        crew("roll Bravo --rolled 6", "roll Ash --rolled 6", "roll Cato --rolled 4")
        crew("roll Bravo --rolled 5 --set-up effect")
    campaign = CampaignFile(crew.file).load()
    for who in campaign.characters:
        who.pending_harm = 0
    assert_agreement(campaign, {"Ash": 2, "Bravo": 3, "Cato": 2}, fights=100)
