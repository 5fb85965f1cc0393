"""Simulated duels against the real commands, and against duels worked out by hand."""

import re
from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np
import pytest

from bstprep.app.duel_odds import forecast_words, match_between, party
from bstprep.app.game import Game
from bstprep.model.bid import Bid
from bstprep.model.campaign import Campaign
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, GROUNDS, TEMPERAMENTS
from bstprep.odds.duels.engine import Duels, match_of_equals
from bstprep.odds.duels.forecast import begin, forecast_duel
from bstprep.odds.duels.playtest import cases, playtest
from bstprep.odds.last_contest import perfect_line
from bstprep.rules.duels import ending, gm_bids
from bstprep.rules.duels.habits import Habit
from bstprep.views.playtest import comparison_rows

CAST = """
characters = [
    { name = "Ana", approaches = { power = 3, technique = 2, cunning = 1 }, gear = ["Armour"] },
    { name = "Bo", approaches = { power = 3, technique = 1, cunning = 2 }, talents = ["Quick"] },
    { name = "Cy", approaches = { power = 1, technique = 3, cunning = 2 }, wounds = 2 },
]
[[npcs]]
name = "Ogre"
approaches = { power = 4, technique = 1, cunning = 1 }
humours = { blood = 14, sweat = 12, tears = 9 }
max_humours = { blood = 14, sweat = 12, tears = 9 }
gear = ["Sledge", "Armour"]
[[npcs]]
name = "Viper"
approaches = { power = 2, technique = 3, cunning = 3 }
humours = { blood = 4 }
talents = ["Fencer"]
"""
HOUSE_RULES = [
    "",
    'initiative_losers_pay = "minimum", wound_penalties_stack = true',
    'contest_tie = "initiative", buy_in = 2',
]


def at(number, duel):
    return int(number if isinstance(number, int) else number[duel])


def bid_in(three, duel):
    return Bid(*(at(points, duel) for points in three))


def replay(gm, names, sides, turn, duel):
    """Type one simulated turn. The commands decide who wins it and what is paid."""
    bids = [
        f"--bid {who}={bid_in(bid, duel)}" for who, bid in zip(names, turn.buy_ins, strict=True)
    ]
    holder = names[at(turn.holder, duel)]
    event = gm.event(f"duel initiative {' '.join(bids)} --winner {holder}", "initiative")
    assert event["winner"] == holder
    campaign = Game().load()
    if ending.is_over(campaign) or not campaign.duel.holder:
        return
    goals = {who: f"wound {names[at(turn.victims[sides[who]], duel)]}" for who in names}
    words = []
    for who, there, (approach, bid) in zip(names, turn.contesting, turn.lines, strict=True):
        if at(there, duel):
            assert gm_bids.gm_goal(campaign, campaign.who(who)) == goals[who]
            line = f"{APPROACHES[at(approach, duel)]}:{bid_in(bid, duel)}"
            words.append(f"--bid {who}={line} --goal '{who}={goals[who]}'")
    gm(
        f"duel contest {' '.join(words)}"
        if words
        else f"duel contest --unopposed --goal '{goals[holder]}'"
    )


@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize("teams", [("Ana", "Viper"), ("Bo", "Ana"), ("crew", "foes")])
@pytest.mark.parametrize("seed", range(2))
def test_a_simulated_duel_replayed_through_the_commands_ends_the_same(gm, rules, teams, seed):
    luck = Random(f"{rules}{teams}{seed}")
    ground = luck.choice(GROUNDS)
    gm.write(f'name = "G"\nrules = {{ {rules} }}\nduel = {{ environment = "{ground}" }}\n{CAST}')
    game = Game()
    campaign = game.load()
    match = match_between(game, campaign, [party(campaign, team) for team in teams])
    for who in match.cast:
        who.temperament = luck.choice(TEMPERAMENTS)
    names = [who.name for who in match.cast]
    sides = {who.name: number for number, side in enumerate(match.sides) for who in side}
    duels, watched = begin(match, 4, seed), luck.randrange(4)
    for turn in iter(duels.turn, None):
        if at(turn.holder, watched) >= 0:
            replay(gm, names, sides, turn, watched)

    after = Game().load()
    for fighter in duels.cast:
        who = after.who(fighter.who.name)
        assert (gm.pools(who.name), who.wounds) == (
            bid_in(fighter.pool, watched),
            fighter.wounds[watched],
        )
    assert after.duel.turn == duels.turns[watched] > 0
    lead = duels.lead()[watched]
    winners = [who.name for who in match.sides[int(lead < 0)]] if lead else []
    assert ending.verdict(after)["winners"] == winners


def test_setting_finished_duels_aside_changes_nothing():
    match = match_of_equals(Campaign(name="G"), (3, 2, 1), "open")
    for who in match.cast:
        who.temperament = "master"
    quick, plain = begin(match, 8000, 1).play_out(), begin(match, 8000, 1)
    while plain.turn():
        pass
    assert np.array_equal(quick.turns, plain.turns)
    for ours, theirs in zip(quick.cast, plain.cast, strict=True):
        assert np.array_equal([ours.wounds, *ours.pool], [theirs.wounds, *theirs.pool])


def test_a_duel_worked_out_by_hand(gm):
    # The brute cannot lose a contest. The two cautious buy-ins of 3 never empty a humour.
    gm("new game", "npc add Brute approaches=30,30,30 temperament=cautious")
    gm("pc add Ana approaches=3,2,1 temperament=cautious")
    seen = gm.json("duel odds Ana Brute")
    assert [side["win_chance"] for side in seen["sides"]] == [0, 1]
    assert (seen["duels"], seen["draw_chance"], seen["turns"]["mean"]) == (10_000, 0, 3)
    (ana,) = seen["sides"][0]["characters"]
    assert (ana["wounds"], ana["fall_chance"], sum(ana["spent"].values())) == (
        3,
        1,
        pytest.approx(9),
    )


def test_a_chance_worked_out_by_hand(gm):
    # One turn is all that either can pay for, and it leaves nothing to bid. Each picks Power three
    # times in four, else Technique. Power scores 6, or 9 against Technique, which scores 2.
    gm("new game")
    for name in ("Ana", "Bo"):
        gm(f"pc add {name} approaches=3,2,1 humours=0,2,1")
    seen = gm.json("duel odds Ana Bo --seed 3")
    for side in seen["sides"]:
        assert side["win_chance"] == pytest.approx(3 / 16, abs=2 * seen["error"])
    assert seen["draw_chance"] == pytest.approx(10 / 16, abs=2 * seen["error"])
    assert seen["error"] == pytest.approx(1.96 * (10 / 16 * 6 / 16 / 10_000) ** 0.5, rel=0.02)


def test_a_duel_stops_after_twenty_turns():
    # Two equals who never bid tie every contest, and 30 points would buy 30 turns.
    match = match_of_equals(Campaign(name="G", rules=Ruleset(buy_in=1)), (3, 2, 1), "open")
    miser = Habit(*(0 for _ in Habit._fields))
    duels = Duels(match, [miser, miser], 1, np.random.default_rng(0)).play_out()
    assert (duels.turns[0], duels.lead()[0]) == (20, 0)


def test_sides_and_temperaments_are_named_as_a_gm_would(gm):
    gm.write(f'name = "G"\n{CAST}')

    def cast(line):
        sides = gm.json(f"duel odds {line} --duels 100")["sides"]
        return [[f"{w['name']} {w['temperament']}" for w in side["characters"]] for side in sides]

    assert cast("'ana, b' foes --temperament ogre=sly") == [
        ["Ana steady", "Bo steady"],
        ["Ogre sly", "Viper steady"],
    ]
    assert cast("ana ogre --temperament master,reck") == [["Ana master"], ["Ogre reckless"]]
    assert gm.json("duel odds crew vip --seed 4") == gm.json("duel odds crew vip --seed 4")
    assert "both sides" in gm.refused("duel odds crew ana")
    assert "not in this duel" in gm.refused("duel odds ana ogre --temperament bo=sly")
    gm("duel initiative --bid Ana=3t --bid Viper=3t", "wound Cy")
    assert cast("crew foes") == [["Ana steady"], ["Viper steady"]]
    assert "three wounds" in gm.refused("duel odds cy ogre")


@pytest.mark.parametrize("against", ["Ash", "Ash Delvin"])
def test_an_opponent_is_sized_to_the_word(demo, against):
    for word, aim in {"easy": 0.9, "fair": 0.65, "hard": 0.4, "deadly": 0.15}.items():
        demo(f"npc add {word} --difficulty {word} --against {against}")
        seen = demo.json(f"duel odds {against.replace(' ', ',')} {word} --seed 7")
        assert seen["sides"][0]["win_chance"] == pytest.approx(aim, abs=0.08)


def test_sizing_keeps_what_the_gm_gave(demo):
    demo("npc add Hound brute --difficulty hard --against Ash temperament=sly gear=Armour sweat=9")
    hound = demo.who("Hound")
    assert (hound["temperament"], hound["gear"], hound["humours"]["sweat"]) == (
        "sly",
        ["Armour"],
        9,
    )
    assert max(hound["approaches"], key=hound["approaches"].get) == "power"


def test_a_card_carries_the_forecast(gm):
    gm("new game", "npc add Brute approaches=30,30,30")
    assert forecast_words(Game(), Game().load(), Game().load().who("Brute")) == ""
    gm("pc add Ana approaches=3,2,1")
    words = forecast_words(Game(), Game().load(), Game().load().who("Brute"))
    assert words == "On open ground Ana wins 0%, in 3 turns, for 3.0 wounds."


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("other", [each for each in TEMPERAMENTS if each != "master"])
def test_master_scores_65_in_100_against_every_other_temperament(ground, other):
    spreads = list(permutations((3, 2, 1)))
    # Solving each of `perfect`'s contests is slow, so it meets one spread on each ground.
    for spread in [spreads[2 * GROUNDS.index(ground)]] if other == "perfect" else spreads:
        match = match_of_equals(Campaign(name="G"), spread, ground)
        match.cast[0].temperament, match.cast[1].temperament = "master", other
        seen = forecast_duel(match, 300, 1)
        assert seen.win_chances[0] + seen.draw_chance / 2 - seen.error >= 0.65, spread


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
def test_no_temperament_sees_an_opponents_pools(gm, temperament):
    gm.write(f'name = "G"\n{CAST}')
    campaign = Game().load()
    viper, bo = campaign.who("Viper"), campaign.who("Bo")

    def bids():
        for luck in ([0.1, 0.2], [0.6, 0.5], [0.9, 0.9]):
            yield gm_bids.gm_buy_in(campaign, viper, temperament, "veiled", luck)
            if temperament == "perfect":
                yield perfect_line(campaign, viper, "veiled", [bo], luck)
            yield gm_bids.gm_line(campaign, viper, temperament, "veiled", [bo], luck)

    against_fresh = list(bids())
    bo.humours.tears = bo.humours.sweat = bo.max_humours.tears = 0
    assert list(bids()) == against_fresh


def test_a_master_keeps_one_habit_for_a_duel(gm):
    gm.write(f'name = "G"\nduel = {{ luck = 17 }}\n{CAST}')
    campaign = Game().load()
    viper, bo = campaign.who("Viper"), campaign.who("Bo")

    def lines():
        return {
            gm_bids.gm_line(campaign, viper, "master", "open", [bo], [n / 20]) for n in range(20)
        }

    assert len(lines()) == 1
    campaign.duel.luck = 0
    assert len(lines()) > 2


def test_the_playtest_finds_that_a_mix_is_needed(gm):
    found = gm.json("duel playtest --environment confined --pdf playtest.html")
    assert "round 1" in gm.err and "not a proof" in found["note"]
    mix = found["sides"][0]["mix"]
    assert found["value"] == pytest.approx(0.5, abs=0.01)
    assert sum(habit["share"] for habit in mix) == pytest.approx(1)
    assert len(mix) > 10 and not found["sides"][0]["one_habit_dominates"]
    assert found["settled"] and found["counter"]["gain"] < 0.05 + 2 * found["counter"]["error"]
    assert len(re.findall("<svg", Path("playtest.html").read_text(encoding="utf-8"))) >= 3


def test_the_playtest_of_a_walkover_finds_one_habit_enough(gm):
    gm("new game", "npc add A approaches=30,30,30", "npc add B approaches=1,1,1")
    out = gm("duel playtest A B")
    assert "A scores 100% and B 0%" in out and "One habit dominates for A" in out
    assert "two characters" in gm.refused("duel playtest A", 2)


@pytest.mark.parametrize("kind", ["veteran", "champion", "brute", "duellist", "schemer"])
def test_master_also_wins_with_other_pools(gm, kind):
    gm("new game", f"npc add A {kind}")
    for other in ("steady", "reckless"):
        seen = gm.json(f"duel odds A A --temperament master,{other} --duels 300")
        assert seen["sides"][0]["win_chance"] + seen["draw_chance"] / 2 >= 0.65


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_master_with_a_mooks_few_points_still_outbids_a_steady_one(gm, ground):
    gm("new game", "npc add A mook")
    seen = gm.json(f"duel odds A A --temperament master,steady --environment {ground} --seed 1")
    master, steady = (side["win_chance"] for side in seen["sides"])
    assert master > 2 * steady


def test_the_playtest_compares_grounds_spreads_and_house_rules():
    every = cases(match_of_equals(Campaign(name="G"), (3, 2, 1), "open"), compare=True)
    changes = Counter(case.change for case in every)
    assert changes == {"none": 1, "ground": 2, "ratings": 5, "house rule": 4}
    chosen = [case for case in every if case.title in ("open ground", "buy_in = 2")]
    _, usual, cheaper = comparison_rows(playtest(chosen, 0, lambda *_: None, limit_factor=0))
    assert (usual[2], cheaper[2]) == ("3.0", "2.0")


def test_the_first_turn_fixes_a_masters_habit(gm):
    gm.write(f'name = "G"\n{CAST}')
    gm("duel initiative --bid Ana=3t --bid Viper=master --seed 1")
    luck = gm.json()["duel"]["luck"]
    gm("duel initiative --bid Ana=3t --bid Viper=master --seed 2")
    assert gm.json()["duel"]["luck"] == luck > 0
