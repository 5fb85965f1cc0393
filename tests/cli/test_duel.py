import re
from pathlib import Path

import pytest


@pytest.fixture
def duel(gm):
    gm("new game", "pc add Ash approaches=3,2,1", "pc add Cato approaches=1,2,3")
    gm("npc add Bravo approaches=2,3,1")
    return gm


def scores(gm, options):
    return [side["score"] for side in gm.event(f"duel contest {options}", "contest")["sides"]]


def test_ash_and_bravo(duel):
    out = duel("duel contest --environment open --bid Ash=power:3b1s --bid Bravo=technique:5s")
    rows = {line[:18].strip(): line[18:].split() for line in out.splitlines()}
    assert [rows[term] for term in ("Rating", "Own humour x2", "Other humours", "Score")] == [
        ["3", "3"],
        ["6", "10"],
        ["1", "-"],
        ["16", "13"],
    ]
    assert (duel.pools("Ash"), duel.pools("Bravo")) == ((7, 9, 10), (10, 10, 10))


# Ash (3, 2, 1) bids 3b2s1t, worth 9, 8 and 7. Bravo (2, 3, 1) bids 1b2s4t, worth 8, 9 and 11.
# Rows are Ash's Power, Technique and Cunning, and columns are Bravo's.
NINE_PAIRS = {
    "open": [
        [(15, 12), (18, 12), (15, 13)],
        [(10, 14), (10, 12), (12, 12)],
        [(9, 12), (8, 15), (8, 12)],
    ],
    "confined": [
        [(12, 10), (15, 15), (12, 13)],
        [(12, 12), (12, 15), (14, 12)],
        [(9, 10), (8, 18), (8, 12)],
    ],
    "veiled": [
        [(12, 10), (15, 12), (12, 14)],
        [(10, 12), (10, 12), (12, 13)],
        [(10, 10), (9, 15), (9, 13)],
    ],
}


@pytest.mark.parametrize("ground", NINE_PAIRS)
def test_all_nine_pairs(duel, ground):
    for mine, row in zip("ptc", NINE_PAIRS[ground], strict=True):
        for theirs, (ash, bravo) in zip("ptc", row, strict=True):
            bids = f"--bid Ash={mine}:3b2s1t --bid Bravo={theirs}:1b2s4t"
            assert scores(duel, f"--environment {ground} {bids}") == [ash, bravo]
            assert duel.pools("Ash") == ((7, 8, 9) if ash > bravo else (10, 10, 10))
            assert duel.pools("Bravo") == ((9, 8, 6) if bravo > ash else (10, 10, 10))
            duel("undo")


def test_a_three_way_fight_and_its_aftermath(duel):
    duel("session start", "duel initiative --bid Ash=4b --bid Bravo=3s --bid Cato=3t")
    out = duel(
        "duel contest --bid Ash=power:6b --bid Bravo=technique:2s --bid Cato=cunning:1t"
        " --goal 'wound Bravo'"
    )
    assert "Ash is out of Blood" in out
    assert (duel.pools("Ash"), duel.pools("Bravo")) == ((0, 10, 12), (10, 7, 12))
    assert duel.who("Ash")["wounds"] == duel.who("Bravo")["wounds"] == 1

    out = duel("duel initiative --bid Bravo=7s --bid Cato=3t --bid Ash=3t --goal escape")
    assert "Bravo takes turn 2" in out and "Bravo is out of Sweat" in out
    out = duel(
        "duel contest --bid Bravo=power:1b --bid Cato=cunning:4t --bid Ash=technique:0"
        " --goal 'Cato=wound Bravo'"
    )
    assert "Cato is out of Tears" in out
    assert (duel.who("Cato")["lost_reputation"], duel.who("Bravo")["wounds"]) == (["unnamed"], 2)

    assert "Ash takes turn 3" in duel("duel initiative --bid Bravo=9b --bid Ash=3s")
    duel("duel contest --unopposed --goal 'wound Bravo' --scar 'One eye'")
    assert duel.who("Bravo")["scars"] == ["One eye"]
    assert "out of the fight" in duel.refused("duel initiative --bid Bravo=3t")
    duel("name Cato standing her brother", "duel end", "session end")

    duel("session start", "recoup Ash blood", "recoup all tears --full")
    assert (duel.pools("Ash"), duel.pools("Cato")) == ((3, 7, 12), (10, 10, 10))
    assert "treated" in duel.refused("downtime mend Ash")
    duel("treat Ash", "treat Bravo", "downtime mend Ash", "downtime mend Bravo --rolled 3")
    assert (duel.who("Ash")["wounds"], duel.pools("Ash")) == (0, (3, 7, 10))
    assert duel.who("Bravo")["wounds"] == 3
    duel("downtime mend Bravo --rolled 4")
    assert "one step" in duel.refused("downtime mend Bravo --rolled 6")
    assert (duel.who("Bravo")["wounds"], duel.who("Bravo")["scars"]) == (2, ["One eye"])
    duel("wound Bravo")
    assert not duel.who("Bravo")["wounds_treated"]
    assert duel.who("Cato")["lost_reputation"] == ["her brother"]


class TestInitiative:
    def winner(self, gm, options):
        return gm.event(f"duel initiative {options}", "initiative")["winner"]

    def test_ties(self, duel):
        assert self.winner(duel, "--bid Bravo=3s --bid Ash=3b") == "Ash"
        assert self.winner(duel, "--bid Ash=3b --bid Cato=2b1s") == "Cato"
        assert "--winner" in duel.refused("duel initiative --bid Ash=3t --bid Cato=3t")
        assert self.winner(duel, "--bid Ash=3t --bid Cato=3t --winner cato") == "Cato"

    def test_losers_may_pay_only_the_minimum(self, duel):
        duel("rules set initiative_losers_pay minimum", "duel initiative --bid A=6b --bid B=5s")
        assert (duel.pools("Ash"), duel.pools("Bravo")) == ((4, 10, 10), (10, 7, 10))

    def test_if_nobody_may_win_nobody_pays(self, duel):
        duel("spend Ash sweat 10")
        assert self.winner(duel, "--bid Ash=5b") is None
        assert duel.pools("Ash") == (10, 0, 10)

    def test_refusals_spend_nothing(self, duel):
        assert "at least 3" in duel.refused("duel initiative --bid Ash=3b --bid Bravo=2s")
        assert "only 10 Blood" in duel.refused("duel initiative --bid Ash=11b")
        assert "not a bid" in duel.refused("duel initiative --bid Ash=3x", 2)
        assert "no terminal" in duel.refused("duel initiative Ash Bravo", 2)
        duel("duel initiative --bid Ash=4b --bid Bravo=3s")
        for other in ("--bid Cato=p:0", "--bid Bravo=p:0 --ally Cato=Ash:1b"):
            assert "did not buy in" in duel.refused(f"duel contest --bid Ash=p:0 {other}")
        assert "only 6 Blood" in duel.refused("duel contest --bid Ash=p:7b --bid Bravo=p:0")


@pytest.mark.parametrize(("rule", "blood"), [("nobody", 10), ("initiative", 9)])
def test_a_tied_contest(duel, rule, blood):
    duel(f"rules set contest_tie {rule}", "duel initiative --bid Ash=4t --bid Bravo=3t")
    assert scores(duel, "--bid Ash=power:1b --bid Bravo=power:2b") == [8, 8]
    assert (duel.pools("Ash")[0], duel.pools("Bravo")[0]) == (blood, 10)


def test_beating_counts_once_and_allies_pay_only_on_a_win(duel):
    assert scores(duel, "--bid Ash=p:0 --bid Bravo=t:0 --bid Cato=t:0") == [9, 3, 2]
    assert scores(duel, "--bid Ash=p:0 --bid Bravo=t:0 --ally Cato=Bravo:2s") == [9, 5]
    assert duel.pools("Cato") == (10, 10, 10)
    assert scores(duel, "--bid Ash=p:0 --bid Bravo=t:0 --ally Cato=Bravo:7s") == [9, 10]
    assert duel.pools("Cato") == (10, 3, 10)


def test_a_task_must_exceed_a_number_that_stays_hidden(duel):
    assert not duel.event("duel task Ash power:7b --against 17", "task")["success"]
    assert duel.pools("Ash") == (10, 10, 10)
    assert "16" not in duel("duel task --bid Ash=power:7b --against 16")
    assert duel.pools("Ash") == (3, 10, 10)


def test_a_consequence_fires_again_only_after_a_rise(duel):
    duel("spend Ash blood 10", "spend all blood 1")
    assert duel.who("Ash")["wounds"] == 1
    duel("recoup Ash blood", "spend Ash blood 3")
    assert (duel.who("Ash")["wounds"], duel.pools("Ash")[2]) == (2, 12)


def test_stacking_wounds(duel):
    duel("rules set wound_penalties_stack true", "wound Ash", "wound Ash")
    assert duel.pools("Ash")[2] == 14
    assert scores(duel, "--bid Ash=p:0 --bid Bravo=p:0") == [2, 4]


def test_recouping(duel):
    duel("pc set Ash blood=1 sweat=1 tears=1 wounds=1 talents=rascal")
    duel("rules set recoup_bonus.sweat 4")
    assert "already" not in duel("recoup Ash all")
    assert duel.pools("Ash") == (4, 7, 4)
    assert "already recouped Sweat" in duel("recoup Ash sweat")
    assert duel.pools("Ash")[1] == 10
    duel("duel contest --bid Ash=p:0 --bid Bravo=p:0")
    assert "already" not in duel("recoup Ash blood")


def test_armour(duel):
    duel("pc set Ash gear=Armour sweat=2")
    assert scores(duel, "--bid Ash=cunning:0 --bid Bravo=technique:0") == [3, 6]
    assert scores(duel, "--bid Ash=power:0 --bid Bravo=power:0") == [10, 4]
    assert duel.pools("Ash") == (10, 1, 10)
    assert scores(duel, "--bid Ash=power:0 --bid Bravo=power:0 --no-gear") == [6, 4]
    assert scores(duel, "--bid Ash=power:1s --bid Bravo=power:0") == [7, 4]


def test_a_gms_own_gear_and_opponents(duel):
    assert len(duel.json("gear")["gear"] + duel.json("gear")["talents"]) >= 8
    Path("campaigns/mine.txt").write_text(
        '[[gear]]\nname = "Cloak"\nenvironment = "veiled"\nbonus = 5\n'
        '[[opponents]]\nname = "ogre"\napproaches = { power = 7 }\nhumours = { blood = 20 }\n'
    )
    duel.edit('name = "game"', 'name = "game"\ncontent = "mine.txt"')
    duel("npc add Grull ogre gear=cloak")
    assert duel.pools("Grull") == (20, 10, 10)
    assert scores(duel, "--ground veiled --bid Grull=p:0 --bid Ash=p:0") == [12, 3]


def test_ready_opponents(duel):
    duel("npc add Mook", "npc add Vex champion --best cunning")
    assert sum(duel.pools("Mook")) < 30 < sum(duel.pools("Vex"))
    ratings = duel.who("Vex")["approaches"]
    assert max(ratings, key=ratings.get) == "cunning"


@pytest.mark.parametrize("nerve", ["steady", "reckless", "cautious", "sly", "perfect"])
def test_the_gms_bid_does_not_depend_on_the_players(duel, nerve):
    seen = []
    for line in ("power:9b", "technique:0", "cunning:4t"):
        side = duel.event(f"duel contest --bid Ash={line} --bid B={nerve} --seed 5", "contest")
        seen.append((side["sides"][1]["approach"], side["sides"][1]["bid"]))
        duel("undo")
    assert seen[0] == seen[1] == seen[2]


def test_sizing_up_follows_the_state_and_has_no_numbers(duel):
    fresh = duel("duel size-up Bravo")
    assert "drilled economy" in fresh and "breathe as easily" in fresh
    duel("npc set Bravo cunning=3 sweat=0", "wound Bravo")
    spent = duel("duel size-up Bravo")
    assert "watches everything" in spent and "no breath left" in spent and "economy" not in spent
    assert not re.search(r"\d", fresh + spent)
