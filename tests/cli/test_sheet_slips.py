"""Abilities, names and loose ends that must not pass in silence."""

import pytest


def test_an_ability_bought_with_xp_adds_to_boxes_from_elsewhere(demo):
    demo("pc set oskar max_stress=10 stress=9", "xp oskar 8", "xp oskar --advance survivor")
    assert "(10/11)" in demo("stress oskar 1")


def test_a_sheet_that_includes_an_ability_says_so_and_loses_it_again(demo):
    demo("pc set ash max_stress=10 healing_size=3")
    assert "max_stress is taken to include" in demo("pc set ash abilities=survivor,vigorous")
    demo("pc set ash abilities=none")
    assert (demo.who("ash")["max_stress"], demo.who("ash")["healing_size"]) == (9, 4)


def test_an_unknown_ability_is_not_taken_for_one_that_has_the_word_in_it(demo):
    demo("pc set ash abilities=Fire")
    assert demo.who("ash")["abilities"] == ["Fire"]


@pytest.mark.parametrize("kind", ["pc", "npc", "faction"])
def test_a_name_may_be_given_as_a_setting(demo, kind):
    demo(f"{kind} add name=Bob")
    assert 'name = "Bob"' in demo.text


def test_an_unanswered_overindulgence_is_named_when_downtime_ends(demo):
    assert "Oskar overindulged" in demo("downtime vice oskar --rolled 6", "downtime end")


def test_help_from_someone_whom_a_trauma_took_out_is_pointed_out(demo):
    demo("fight start", "stress delvin 9", "fight end")
    assert demo.event("roll oskar 5 +delvin", "out_of_score")["crew"] == ["Delvin"]


def test_a_boss_who_was_never_fought_is_forgotten_with_the_encounter(demo):
    demo("faction add Belts tier=1 theme=gang", "encounter --faction belts --boss --save One")
    demo("forget one")
    assert demo.json()["faction_sheets"][0]["bosses"] == []


def test_a_table_that_keeps_no_xp_is_shown_none(demo):
    assert "XP" not in demo("roll ash 5 skirmish d", "show ash")
