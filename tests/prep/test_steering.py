"""The GM's own hook, place and plan."""

import shlex

import pytest

from bstprep.store.library import Library

SHARED = Library().shared_prep
DRAW = "prep --theme duellists --tier 2 --seed 9"


def names(entries):
    return {each["name"] if isinstance(each, dict) else each.name for each in entries}


def kind(name):
    return next(place for place in SHARED.places if place.name == name)


@pytest.mark.parametrize("state", ["", "--save", "--start"])
@pytest.mark.parametrize("typed", ["temple", "The Temple of the Bridge", "a ruined chapel"])
def test_a_new_place_brings_its_obstacles_its_danger_and_its_fight(demo, state, typed):
    before = demo.json(f"{DRAW} {state}")
    after = demo.json(f"prep place {typed}")
    temple = kind("The temple")
    assert typed.lower() in after["place"].lower()
    assert len(names(after["obstacles"]) - names(temple.obstacles)) == 1
    assert [o["size"] for o in after["obstacles"]] == [o["size"] for o in before["obstacles"]]
    assert after["danger"]["name"] in names(temple.dangers)
    assert temple.hazard.name in names(after["encounters"][-1]["clocks"])


@pytest.mark.parametrize("tier", range(7))
def test_a_place_that_we_have_nothing_for_gets_what_fits_anywhere(gm, tier):
    score = gm.json(f"prep --place 'a glass zoo' --tier {tier} --seed {tier}")
    assert (score["place"], score["place_text"]) == ("A glass zoo", "")
    assert len(names(score["obstacles"]) - names(SHARED.obstacles)) == 1


def test_a_new_place_keeps_the_gms_own_obstacle_and_a_fight_that_has_begun(demo, running):
    demo("prep obstacle 1 Moat 6", "fight start", "clock tick 1 1", "fight end")
    score = demo.json("prep place temple")
    assert score["obstacles"][0]["name"] == "Moat"
    assert score["encounters"][0]["name"] == running["encounters"][0]["name"]
    assert score["encounters"][1]["name"] in kind("The temple").fights


def test_a_hook_brings_its_target_its_place_and_its_villain(city):
    score = city.json("prep --hook 'Kill Captain Orr of the Eels aboard his ship'")
    assert (score["target"], score["place"]) == ("Eels", "The ship")
    assert score["hook"] == "Kill Captain Orr of the Eels aboard his ship"
    assert "Captain Orr" in names(score["encounters"][-1]["clocks"])


def test_a_hook_given_afterwards_leaves_nothing_of_the_old_job(gm):
    before = gm.json(DRAW)
    after = gm.json("prep hook Smuggle a tiger past the guards")
    assert after["place"] == before["place"]
    for old in (before["client"], before["villain"], before["twist"], before["payoff"]):
        assert old not in str(after)


def test_a_hook_that_is_only_reworded_keeps_its_job(gm):
    before = gm.json(DRAW)
    after = gm.json(shlex.join(["prep", "hook", f"{before['hook']} Hurry."]))
    assert (after["twist"], after["obstacles"]) == (before["twist"], before["obstacles"])


def test_a_plan_changes_the_way_in_before_the_draw_or_after_it(gm):
    (occult,) = (plan for plan in SHARED.plans if plan.name == "occult")
    before = gm.json(DRAW)
    for score in (gm.json("prep plan occult"), gm.json(f"{DRAW} --plan occ")):
        assert score["plan"] == "occult"
        assert score["obstacles"][0]["name"] in names(occult.obstacles)
        assert score["obstacles"][1:] == before["obstacles"][1:]
    assert "assault" in gm.refused("prep --plan charge", 2)
