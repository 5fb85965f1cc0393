"""Several fights in a row, and what they cost in armor and stress."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from bstprep.model.encounter import Encounter
from bstprep.model.score import PreparedScore
from bstprep.odds.battle import Defences, muster_all
from bstprep.odds.forecast import NoOdds
from bstprep.odds.harm_odds import mean, outlook, outlook_of_all, tolls
from bstprep.rules import harm
from bstprep.rules.dice import Dice
from bstprep.rules.fights.roll import Attempt, roll
from bstprep.store.toml.writing import block
from tests.odds import enumeration
from tests.odds.fights import (
    BALLROOM,
    BOILER_ROOM,
    FINAL,
    NAMES,
    battle_of,
    campaign_of,
    clock,
    close_to,
    fight_with_openings,
)
from tests.odds.score_enumeration import enumerate_score, summary
from tests.odds.test_enumeration import assert_same

REFERENCE = [
    clock("Supernatural resistance", 6, effect=-1),
    clock("Tactics", 6, position=-1),
    clock("Whisper", 4),
    clock("The Knife", 6),
    FINAL,
]


def random_score(seed):
    """Two fights with every key, and a crew that is already the worse for wear."""
    campaign, pools = fight_with_openings(2 * seed, clocks=2, crew=2)
    second, _ = fight_with_openings(2 * seed + 100, clocks=2, crew=2)
    campaign.encounters.append(second.encounter().model_copy(update={"name": "Second"}))
    campaign.fight = None
    luck = random.Random(seed)
    for who in campaign.characters:
        who.stress, who.actions.skirmish = luck.randrange(8), luck.randint(0, 1)
    return campaign, pools


def enumerated(campaign, pools, who, risk=0.1, armor=True):
    fights = [each.model_dump()["clocks"] for each in campaign.encounters]
    best = enumeration.best_actions(campaign.model_dump()["characters"])
    prowess = bool(who.actions.skirmish) + bool(who.actions.wreck) if best[who.name] else 2
    start = who.ticks, len(who.armor) * armor, who.stress, False, 0
    spill = campaign.rules.spill_ticks
    return enumerate_score(fights, pools, who.name, {start: 1.0}, prowess, risk, spill, best), start


@pytest.mark.parametrize("seed", range(1, 7))
def test_two_fights_with_every_key(seed):
    campaign, pools = random_score(seed)
    risk = [0.1, 1.0][seed % 2]
    battles = muster_all(campaign, campaign.encounters, list(pools.values()))
    seen = outlook_of_all(battles, Defences(armor=True, resist=True, risk=risk))
    costs = tolls(outlook_of_all(battles, Defences(risk=risk)))
    for who, prospect, cost in zip(campaign.characters, seen.prospects, costs, strict=True):
        sheets, start = enumerated(campaign, pools, who, risk)
        harms = Counter()
        for sheet, chance in sheets.items():
            harms[sheet[4]] += chance
        assert_same(prospect.harms, harms)
        assert prospect.toll == pytest.approx(summary(sheets, start), abs=1e-7)
        assert cost == pytest.approx(summary(sheets, start), abs=1e-7)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_ticks_of_two_fights(seed):
    campaign, pools = random_score(seed)
    seen = outlook_of_all(muster_all(campaign, campaign.encounters, list(pools.values())))
    for who, prospect in zip(campaign.characters, seen.prospects, strict=True):
        # With no armor and no risk that they will run, each full card clock is a harm.
        sheets, _ = enumerated(campaign, pools, who, risk=-1, armor=False)
        ticks = Counter()
        for (card, *_, harms), chance in sheets.items():
            ticks[4 * harms + card - who.ticks] += chance
        assert_same(prospect.ticks, ticks)


def test_the_length_of_two_fights():
    # A 1-clock falls to 3 rolls in 4, so two of them take n rolls in n - 1 ways.
    campaign = campaign_of([FINAL | {"size": 1}])
    seen = outlook_of_all(muster_all(campaign, campaign.encounters * 2))
    assert seen.rolls[2:12] == pytest.approx([(n - 1) * 9 / 4**n for n in range(2, 12)])
    assert mean(seen.rounds) == pytest.approx(2 / (1 - 1 / 4**4))
    assert seen.forecast.minutes == pytest.approx(2 * 2 * 4 / 3)


def test_the_limit_on_rolls_is_for_all_of_the_fights_together():
    campaign = campaign_of([clock(f"Wall {number}", 24) for number in range(25)])
    with pytest.raises(NoOdds, match="Together these fights"):
        outlook_of_all(muster_all(campaign, campaign.encounters * 2, [0]))


def test_trauma_from_triggers_and_resistance_as_it_is_played():
    howl = clock("Howl", 12, {"when": "attacked", "stress": 2, "ticks": 1})
    start = campaign_of([howl], crew=1)
    start.characters[0].stress, start.characters[0].ticks = 1, 3
    (expected,) = tolls(outlook(battle_of(start), Defences(risk=1)))
    luck, traumas = random.Random(1), []

    def dice():
        return Dice(pool=2, spare=tuple(luck.choices(range(1, 7), k=4)))

    for _ in range(400):
        now = start
        while now.encounter().open_clocks and not now.characters[0].trauma:
            now = roll(now, Attempt("Ash", dice())).campaign
            while (ash := now.characters[0]).pending_harm and not ash.trauma:
                answer = harm.Armoring() if ash.armor_left else harm.Resistance(dice())
                now = harm.stop_pending(now, "Ash", answer).campaign
        traumas.append(bool(now.characters[0].trauma))
    assert expected.trauma > 0.1 and close_to(traumas, expected.trauma)


def test_the_cost_of_the_examples_fight(demo):
    exact = demo.json("odds knife")["characters"]
    assert [(round(c["cost"]["armor"]), round(c["cost"]["stress"])) for c in exact] == [
        *[(1, 1)],
        *[(1, 0)] * 3,
    ]


class TestTheCommand:
    @pytest.fixture
    def heist(self, gm):
        campaign = campaign_of(REFERENCE, seconds_per_roll=90)
        campaign.fight = None
        campaign.characters[0].armor_used = ["armor"]
        campaign.encounters += [
            Encounter(name="Boiler room", clocks=BOILER_ROOM),
            Encounter(name="Ballroom", clocks=BALLROOM),
        ]
        campaign.prepared_scores = [
            PreparedScore(name="Quiet job"),
            PreparedScore(name="Silver heist", encounters=["Brawl", "Gone", "Boiler room"]),
        ]
        gm.write(block((), campaign))
        return gm

    @pytest.mark.parametrize(
        "typed", ["brawl boil", "Brawl Boiler room", "silver", "Silver heist", "score"]
    )
    def test_fights_are_named_one_by_one_or_by_their_score(self, heist, typed):
        odds = heist.json(f"odds {typed}")
        assert [fight["name"] for fight in odds["fights"]] == ["Brawl", "Boiler room"]
        assert odds["rolls"]["mean"] == pytest.approx(20.6174 + 15.9709, abs=1e-4)
        assert odds["minutes"] == pytest.approx(1.5 * (20.6174 + 15.9709), abs=2e-4)

    def test_a_prepared_score_starts_with_armor_back(self, heist):
        assert heist.json("odds brawl boil")["characters"][0]["cost"]["armor"] == 0
        assert heist.json("odds silver")["characters"][0]["cost"]["armor"] > 0.9

    def test_what_is_refused(self, heist):
        assert "Quiet job has no saved fights" in heist.refused("odds quiet")
        assert "no encounter called" in heist.refused("odds brawl zzz")
        assert "8 fights at most" in heist.refused("odds" + " brawl" * 9)

    def test_each_fight_has_its_own_best_order(self, heist):
        odds = heist.json("odds brawl ballroom --best-order")
        assert odds["order"][0] == "Tactics"
        assert "Ballroom: The " in odds["best_order"]["words"]


def manuals_figures(reading):
    """For 1, 2 and 3 fights: the chance of harm with armor alone; stress, harm and trauma for
    someone who resists with care; and trauma for someone who always resists.
    """
    page = (Path(__file__).parents[2] / "docs/odds.md").read_text(encoding="utf-8")
    rows = re.findall(rf"(?m)^\| {reading} \| \d \|(.*)", page)
    assert len(rows) == 3
    return [[float(figure) for figure in re.findall(r"[\d.]+", row)] for row in rows]


@pytest.mark.parametrize("reading", ["1-3", "1-5"])
def test_whether_armor_and_resistance_are_too_strong(reading, monkeypatch):
    if reading == "1-5":
        monkeypatch.setattr(enumeration, "TAKEN", ((3, 3, 1, 1), (2, 2, 0, 0), (1, 1, 0, 0)))
    campaign = campaign_of(REFERENCE, take_ticks_on=reading)
    clocks, pools = campaign.encounter().model_dump()["clocks"], dict.fromkeys(NAMES, 2)
    fresh = (0, 1, 0, False, 0)
    ways = {-1: Defences(True), 0.1: Defences(True, True), 1: Defences(True, True, 1)}
    sheets = {risk: {fresh: 1.0} for risk in ways}
    for fights, row in enumerate(manuals_figures(reading), 1):
        battles = muster_all(campaign, campaign.encounters * fights)
        for risk, defences in ways.items():
            # Only whether there is harm matters here, and fewer sheets are quicker to follow.
            before = Counter()
            for sheet, chance in sheets[risk].items():
                before[(*sheet[:4], min(sheet[4], 1))] += chance
            sheets[risk] = enumerate_score([clocks], pools, "Ash", before, risk=risk)
            ours = outlook_of_all(battles, defences).prospects[0].toll
            assert ours == pytest.approx(summary(sheets[risk], fresh), abs=1e-7)
        armor, careful, reckless = (summary(sheets[risk], fresh) for risk in ways)
        chances = [100 * each for each in (careful[3], careful[2], reckless[2])]
        assert [100 * armor[3], careful[1], *chances] == pytest.approx(row, abs=0.05)
