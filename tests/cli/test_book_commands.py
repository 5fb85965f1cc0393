"""Flashbacks, assets, prison and the crew's XP, as they are typed."""

import pytest

from bstprep import Game
from tests.lines.meaning import best_call


@pytest.mark.parametrize(
    ("typed", "stress", "what"),
    [
        ("1 bribed the cook", 1, "bribed the cook"),
        ("bribed the cook 2", 2, "bribed the cook"),
        ("bribed the cook for 2 stress", 2, "bribed the cook"),
        ("1 stress: hid 2 knives", 1, "hid 2 knives"),
        ("0", 0, ""),
        ("bribed the guard, 1 stress", 1, "bribed the guard"),
        ("one stress hid a knife", 1, "hid a knife"),
        ("hid a knife for free", 0, "hid a knife"),
        ("costing 1", 1, ""),
        ("paid the guard in room 12", None, "paid the guard in room 12"),
        ("1 coin for the cook", None, "1 coin for the cook"),
        ("two guards were bribed", None, "two guards were bribed"),
        ("hid 2 knives", None, "hid 2 knives"),
    ],
)
def test_a_flashbacks_price_is_told_from_its_deed(crew, typed, stress, what):
    call, _ = best_call(Game().load(), f"ash flashback {typed}")
    assert (call.named["stress"], " ".join(call.named["what"] or ())) == (stress, what)


def test_the_crew_marks_its_own_track_and_all_mark_theirs(crew):
    crew("xp crew 2", "xp all 1", "session start", "session end --xp crew=3")
    assert crew.json()["crew"]["xp"] == 5
    assert [who["xp"]["playbook"] for who in crew.json()["characters"]] == [1, 1, 1]


def test_a_track_with_no_number_places_a_waiting_mark_before_it_adds_one(brawl):
    brawl("roll ash 5 desperate")
    assert "XP to place" in brawl("show ash")
    assert "places 1" in brawl("xp ash prowess")
    assert "marks 1" in brawl("xp ash prowess")
    assert (brawl.who("Ash")["xp"]["prowess"], brawl.who("Ash")["unplaced_xp"]) == (2, 0)


def test_a_number_is_new_xp_unless_it_is_to_be_placed(brawl):
    brawl("roll ash 5 desperate", "roll ash 6 desperate", "xp ash 2 prowess")
    assert "still has 2" in brawl.err
    brawl("xp ash 2 prowess --place")
    assert (brawl.who("Ash")["xp"]["prowess"], brawl.who("Ash")["unplaced_xp"]) == (4, 0)
    assert "0 marks" in brawl.refused("xp ash 1 prowess --place")


def test_the_length_of_a_track_can_be_set(crew):
    assert "9/10" in crew("pc set ash xp_size.playbook=10 playbook=Cutter", "xp ash 9")
    assert crew.who("Ash")["playbook"] == "Cutter"


def test_an_entanglement_can_be_rolled_by_itself(crew):
    assert "does not keep" in crew.refused("entanglement --rolled 5")
    crew("crew set heat=4 wanted=1")
    assert crew.event("entanglement --rolled 5", "entanglement")["options"] == [
        "Reprisals",
        "Unquiet Dead",
    ]
    assert "Show of Force: A hostile faction" in crew("entanglement --rolled 6")
    assert "Show of Force" in crew("undo")
    assert crew.json()["downtime"] is None
