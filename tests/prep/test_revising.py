"""Changing one part of a score."""

import pytest

PARTS = ("name", "target", "hook", "place", "obstacles", "danger", "twist", "payoff", "encounters")
DRAW = "prep --theme gang --tier 1 --minutes 45 --seed 1"


def differences(before, after):
    return {part for part in PARTS if before[part] != after[part]}


@pytest.mark.parametrize("state", ["", "--save", "--start"])
@pytest.mark.parametrize(
    ("words", "changed"),
    [
        ("redraw name", {"name"}),
        ("redraw twist", {"twist"}),
        ("redraw payoff", {"payoff"}),
        ("redraw danger", {"danger"}),
        ("redraw obstacle 1", {"obstacles"}),
        ("redraw fight 2", {"encounters"}),
        ("redraw target", {"target", "hook"}),
        ("redraw place", {"place", "obstacles", "danger", "encounters"}),
        ("redraw hook", {"name", "hook", "obstacles", "twist", "payoff", "encounters"}),
        ("remove obstacle 1", {"obstacles"}),
        ("twist The cook is a spy", {"twist"}),
        ("place The mill: it is loud", {"place", "obstacles", "danger", "encounters"}),
    ],
)
def test_a_part_changes_with_only_what_was_written_for_it(demo, state, words, changed):
    before = demo.json(f"{DRAW} {state}")
    saved = demo.text
    after = demo.json(f"prep {words}")
    assert differences(before, after) == changed
    assert differences(after, demo.json("prep show")) == set()
    if state:
        demo("undo")
    assert demo.text == saved


def test_it_works_with_no_campaign(gm):
    before = gm.json(DRAW)
    after = gm.json("prep redraw obstacle 2")
    same = [old == new for old, new in zip(before["obstacles"], after["obstacles"], strict=True)]
    assert same.count(False) == 1 and not same[1]
    assert gm.json("prep hook Get the ring")["hook"] == "Get the ring"


def test_a_new_hook_keeps_what_the_gm_wrote(gm):
    gm(DRAW, "prep twist Mine", "prep name Ours")
    after = gm.json("prep redraw hook")
    assert (after["name"], after["twist"]) == ("Ours", "Mine")


def test_clocks_and_pay_are_read_from_plain_words(gm):
    gm(DRAW, "prep obstacle 1 Big dog 8: it bites", "prep danger 4")
    score = gm.json("prep payoff 10 coin and a boat")
    first = score["obstacles"][0]
    assert (first["name"], first["size"], first["text"]) == ("Big dog", 8, "It bites")
    assert (score["danger"]["size"], score["coin"], score["payoff"]) == (4, 10, "A boat")


def test_a_new_target_takes_the_old_ones_place_in_the_text(city):
    old = city.json(DRAW)["target"].removeprefix("The ")
    score = city.json("prep target eel")
    assert (score["target"], score["tier"]) == ("Eels", 2)
    assert "the Eels" in score["hook"] and old not in city("prep show")
    city("prep target Lord Fell")
    assert "the Lord" not in city.out and "Eels" not in city("prep show")


def test_a_change_in_mid_score_keeps_the_ticks_of_the_other_clocks(demo, running):
    first, second, *_ = (each["name"] for each in running["obstacles"])
    demo(["clock", "tick", first, "2"], "prep obstacle 2 Moat 6")
    ticks = {clock["name"]: clock["filled"] for clock in demo.json()["score_clocks"]}
    assert (ticks[first], ticks["Moat"]) == (2, 0) and second not in ticks


def test_a_fight_that_has_begun_is_not_redrawn_but_the_target_can_change(city, running):
    city("fight start", "clock tick 1 1", "fight end")
    assert "already begun" in city.refused("prep redraw fight 1")
    assert city.json("prep target eels")["target"] == "Eels"


def test_removing_a_saved_score_takes_its_fights_too(demo):
    before = demo.json()
    demo(f"{DRAW} --save", "prep remove")
    assert demo.json() == before


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("prep redraw obstacle 9", 1),
        ("prep remove hook", 2),
        ("prep remove obstacle", 2),
        ("prep redraw twist the cook", 2),
        ("prep coin lots", 2),
        ("prep twist --tier 3", 2),
        ("prep danger +2", 2),
    ],
)
def test_an_unclear_change_is_refused(demo, line, code):
    before = demo.json(f"{DRAW} --save")
    demo.refused(line, code)
    assert differences(before, demo.json("prep show")) == set()
