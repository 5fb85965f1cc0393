import math
import random

import pytest

from benchmarks import icepool_fight
from benchmarks.icepool_fight import REFERENCE
from bstprep.model.character import Character
from bstprep.model.ruleset import Ruleset
from bstprep.odds.balance import downtimes_to_heal
from bstprep.rules import downtime, harm, healing, phases
from bstprep.rules.dice import Dice
from bstprep.rules.fights import fight
from bstprep.rules.fights.roll import Attempt, roll
from bstprep.store.transaction import CampaignFile
from tests.odds.fights import close_to


@pytest.fixture
def fresh(demo):
    demo("pc set Delvin ticks=0", "pc harm Delvin ribs --remove")
    return demo


def dice(luck, pool=None):
    return Dice(pool=pool, spare=tuple(luck.randint(1, 6) for _ in range(6)))


@pytest.mark.parametrize(("reading", "chance"), [("1-3", 0.792), ("1-5", 0.997)])
def test_the_reference_figures(fresh, reading, chance):
    fresh(f"rules set take_ticks_on {reading}")
    odds = fresh.json("odds knife --dice 2,2,2,2")
    assert round(odds["rolls"]["mean"], 4) == 20.6174
    assert round(odds["characters"][0]["harm_chance"], 3) == chance
    assert f"{chance:.1%}" in fresh("odds knife").splitlines()[0]


CASES = {
    "reference": ([], "--dice 2", REFERENCE),
    "mixed pools, spilling, 1-5": (
        ["rules set spill_ticks=true take_ticks_on=1-5", "clock tick whisper 3"],
        "--dice 1,4,2,3 -p controlled -e great",
        REFERENCE._replace(
            clocks=[(6, 0, -1), (6, -1, 0), (1, 0, 0), (6, 0, 0), (4, 0, 0)],
            pools=[1, 4, 2, 3],
            take_ticks_on="1-5",
            spill=True,
            position=2,
            effect=2,
        ),
    ),
    "in mid-round": (
        ["fight start", "roll Ash --rolled 6 --on tactics", "clock tick 1 6", "clock tick 4 6"],
        "--dice 0,3,1,2 -p desperate",
        REFERENCE._replace(
            clocks=[(5, -1, 0), (4, 0, 0), (4, 0, 0)],
            pools=[0, 3, 1, 2],
            position=0,
            first=[0, 2, 3],
        ),
    ),
    "alone with no dice": (
        [f"clock tick {number} 6" for number in range(1, 5)],
        "--dice 0 --with Ash -e reduced",
        REFERENCE._replace(clocks=[(4, 0, 0)], pools=[0], effect=0),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_agreement_with_icepool(fresh, case):
    before, options, model = CASES[case]
    fresh("show", *before)
    odds = fresh.json(f"odds knife {options}")
    rolls, ticks = icepool_fight.distributions(model)
    ours = [odds["rolls"], *(each["ticks"] for each in odds["characters"])]
    for mine, theirs in zip(ours, [rolls, *ticks], strict=True):
        for count in {*map(int, mine["distribution"]), *theirs}:
            assert abs(mine["distribution"].get(str(count), 0) - theirs.get(count, 0)) < 1e-9
        assert sum(mine["distribution"].values()) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("spill_ticks=false", ""),
        ("spill_ticks=true take_ticks_on=1-5", "--armor --resist --risk 100"),
    ],
)
def test_agreement_with_fights_played_by_the_rules(demo, rules, options):
    pools = {"Delvin": 1, "Ash": 3, "Mirèle": 2, "Oskar": 2}
    demo(f"rules set {rules}", "clock tick 1 4")
    odds = demo.json(f"odds --dice 1,3,2,2 {options}")
    start, luck = fight.start_fight(CampaignFile(demo.file).load(), None).campaign, random.Random(1)
    lengths, ticks, levels, stress, traumas = [], [], [], [], []
    for _ in range(250):
        now, turn, taken = start, 0, 0
        while now.encounter().open_clocks:
            name, turn = list(pools)[turn % 4], turn + 1
            now, events = roll(now, Attempt(name, dice(luck, pools[name])))
            taken += events[0]["taken"] * (name == "Delvin")
        marked = 0
        while (delvin := now.characters[0]).pending_harm:
            if options and delvin.armor_left:
                now, _ = harm.stop_pending(now, "Delvin", harm.Armoring())
            elif options and not delvin.fresh_trauma:
                now, events = harm.stop_pending(now, "Delvin", harm.Resistance(dice(luck)))
                marked += max(events[1]["amount"], -events[1]["before"])
            else:
                now, _ = harm.take(now, "Delvin")
        lengths.append(turn), ticks.append(taken), stress.append(marked)
        levels.append({each.level for each in delvin.harm[1:]}), traumas.append(delvin.fresh_trauma)
    expected = odds["characters"][0]
    assert close_to(lengths, odds["rolls"]["mean"])
    assert close_to([math.ceil(n / 4) for n in lengths], odds["rounds"]["mean"])
    assert close_to(ticks, expected["ticks"]["mean"])
    assert close_to([taken + 3 >= 4 for taken in ticks], expected["harm_chance"])
    assert close_to(stress, expected["stress"]) and close_to(traumas, expected["trauma_chance"])
    for level in (1, 2, 3):
        assert close_to([level in each for each in levels], expected["harm_levels"][str(level)])


def test_the_one_line_forecast_matches_the_distributions(fresh):
    expected = fresh.json("encounter -t 4 --boss --hazard --seed 2 --save New")["forecast"]
    odds = fresh.json("odds New")
    assert expected["rolls"] == pytest.approx(odds["rolls"]["mean"])
    assert expected["ticks"] == pytest.approx(sum(c["ticks"]["mean"] for c in odds["characters"]))


@pytest.mark.parametrize("extra", [0, 5])
def test_the_gentlest_order_clears_the_bad_position_first(fresh, extra):
    fresh("show", *(f"clock add Extra{n} text=Plain size={n + 2}" for n in range(extra)))
    best, usual = fresh.json("odds --best-order"), fresh.json("odds")
    assert (best["order"][0], best["order"][-1]) == ("Tactics", "Final")
    totals = [sum(c["ticks"]["mean"] for c in each["characters"]) for each in (best, usual)]
    assert totals[0] < totals[1]


def test_fights_that_are_over_or_endless(fresh):
    assert "2 pools for 4 characters" in fresh.refused("odds --dice 2,2")
    fresh("rules set dealt_reduced=0,0,3")
    assert "cannot end" in fresh.refused("odds --dice 1")
    fresh(*(f"clock tick {number} 6" for number in range(1, 6)))
    assert fresh.json("odds")["rolls"] == {"mean": 0, "distribution": {"0": 1}}
    assert fresh.json("odds --fresh")["rolls"]["mean"] > 20


def test_balance_at_tier_two_is_the_reference_fight(fresh):
    rows = fresh.json("balance")["rows"]
    assert len(rows) == 7 * 2 * 2
    row = next(
        r for r in rows if (r["tier"], r["take_ticks_on"], r["spill_ticks"]) == (2, "1-3", False)
    )
    rolls, ticks = icepool_fight.distributions(REFERENCE)
    assert row["rounds"] == pytest.approx(sum(math.ceil(n / 4) * p for n, p in rolls.items()))
    assert row["harm"] == pytest.approx(sum(n * p for t in ticks for n, p in t.items()) / 4 / 4)


@pytest.mark.parametrize("mode", ["roll", "automatic", "off"])
def test_healing_times_match_downtimes_played_by_the_rules(crew, mode):
    crew(f"rules set free_recovery {mode}", *["harm Ash 1 Cut"] * 5)
    start, luck, waits = CampaignFile(crew.file).load(), random.Random(2), []
    for _ in range(200):
        now, wait = start, 0
        while now.characters[0].harm:
            now, _ = healing.recover(now, "Ash", downtime.Effort(dice(luck, 2)), "Doc")
            if mode != "off" and now.characters[0].harm:
                now, _ = healing.recover_free(now, "Ash", downtime.Effort(dice(luck)))
            now, wait = phases.end_downtime(now).campaign, wait + 1
        waits.append(wait)
    assert close_to(waits, downtimes_to_heal(Ruleset(), Character(name="A"), 3, mode, 2))


@pytest.mark.parametrize("ability", ["Vigorous", "Physicker"])
def test_balance_heals_by_the_crews_abilities(crew, ability):
    plain = crew.json("balance --with Ash")["rows"][2]["downtimes"]
    if ability == "Vigorous":
        crew("pc set Ash healing_size=3 healing_bonus=1")
        expected = crew.json("balance --with Ash")["rows"][2]["downtimes"]
        crew("pc set Ash healing_size=4 healing_bonus=0 abilities=Vigorous")
    else:
        expected = crew.json("balance --with Ash --healer-dice 3")["rows"][2]["downtimes"]
        crew("pc set Bravo abilities=Physicker")
    report = crew.json("balance --with Ash")
    assert report["rows"][2]["downtimes"] == expected != plain
    assert report["assumptions"][-1].startswith(f"Abilities counted: {ability}")
