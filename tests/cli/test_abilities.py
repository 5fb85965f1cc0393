"""Abilities on sheets, in healing and in downtime."""

from pathlib import Path

import pytest

OWN = """
[[abilities]]
name = "Ox"
stress_boxes = 3
healing_shorter = 2
"""


@pytest.fixture
def hurt(crew):
    crew("harm Ash 2 Limp", "pc set Ash tinker=1", "pc set Bravo tinker=2")
    return crew


def pool(gm, line):
    dice = gm.event(f"downtime recover {line} --seed 1", "recovery")["roll"]["pool"]
    gm("undo")
    return dice


def test_they_are_spelt_out_and_kept_once(crew):
    crew(
        "pc add Vey 'abilities=vig,iron,VIGOROUS,exp (pro),expertise:hunt'", "crew set ability=forg"
    )
    wanted = ["Vigorous", "Iron Will", "Expertise (prowl)", "Expertise (hunt)"]
    assert crew.who("Vey")["abilities"] == wanted
    assert crew.json()["crew"]["abilities"] == ["Forged in the Fire"]
    crew("pc set Vey abilities-=vig")
    assert crew.who("Vey")["abilities"] == wanted[1:]
    assert "Focused" in crew.refused("pc set Vey abilities+=fo")


def test_an_unknown_one_is_kept_and_said_to_change_nothing(crew):
    out = crew("pc set Ash 'abilities=Ghost Veil (twice),Vigourous'")
    assert out.count("changes nothing") == 2 and "Did you mean Vigorous?" in out
    assert crew.who("Ash")["abilities"] == ["Ghost Veil (twice)", "Vigourous"]
    assert "Ghost Veil (twice)  bstprep has no rules" in crew("show Ash")


def test_the_list_needs_no_campaign_and_has_a_gms_own(gm):
    Path("content.toml").write_text(OWN, encoding="utf-8")
    names = [each["name"] for each in gm.json("abilities")["abilities"]]
    assert len(names) == 22 and {"Ox", "Physicker"} < set(names)


def test_vigorous(hurt):
    hurt("pc set Ash abilities=Vigorous")
    assert (pool(hurt, "Ash"), pool(hurt, "Ash --healer Bravo --waive")) == (1, 3)
    out = hurt("downtime recover Ash --healer Doc --rolled 6")
    assert "+1d from Vigorous" in out and "shortened by Vigorous" in out
    assert (hurt.harm("Ash"), hurt.who("Ash")["healing"]) == ([(1, "Limp")], 0)
    assert pool(hurt, "Ash --free") == 3


def test_a_sheet_that_allowed_for_an_ability_by_hand_gains_nothing_twice(hurt):
    hurt("pc set Ash healing_size=3 healing_bonus=1 max_stress=10 abilities=Vigorous,Survivor")
    hurt("crew set abilities=Vigorous")
    assert pool(hurt, "Ash") == 1
    assert "0/3" in hurt("show Ash") and "0/10" in hurt.out


class TestPhysicker:
    def test_a_die_for_anyone_a_healer_treats(self, hurt):
        hurt("pc set Cato abilities=Physicker", "pc set Bravo abilities=Physicker")
        assert (pool(hurt, "Ash --healer Bravo"), pool(hurt, "Ash")) == (3, 0)
        assert "+1d from Physicker" in hurt("downtime recover Ash --healer Doc --rolled 1")
        assert pool(hurt, "Ash --free") == 2

    def test_a_retired_one_helps_nobody(self, hurt):
        hurt("pc set Cato abilities=Physicker retired=true")
        assert pool(hurt, "Ash --healer Bravo --waive") == 2

    def test_only_they_may_heal_themselves(self, hurt):
        hurt("pc set Cato abilities=Physicker")
        assert "without Physicker" in hurt.refused("downtime recover Ash --healer Ash")
        assert pool(hurt, "Ash --healer Ash --waive") == 2
        out = hurt("pc set Ash abilities=phys", "downtime recover Ash --healer Ash --rolled 1")
        assert "heals themselves (Physicker)" in out and hurt.who("Ash")["stress"] == 2


def test_calculating_is_one_activity_for_anyone_in_each_downtime(crew):
    crew("crew set coin=5", "pc set Cato abilities=Calculating")
    for coin in (4, 3):
        assert "1 more for anyone (Calculating)" in crew("downtime start")
        assert "free through Calculating" in crew(*["downtime other Ash"] * 3)
        crew(*["downtime other Bravo"] * 3, "downtime end")
        assert crew.json()["crew"]["coin"] == coin


@pytest.mark.parametrize(
    ("flags", "left"), [("3", 6), ("5", 5), ("6", 3), ("6,6", 3), ("1 --coin 1", 5)]
)
def test_connected(crew, flags, left):
    crew("crew set heat=8", "pc set Ash abilities=Connected")
    out = crew(f"downtime heat Ash --rolled {flags}")
    assert ("Connected" in out) == (flags != "6,6")
    assert crew.json()["crew"]["heat"] == left
    assert "Connected" not in crew("downtime heat Bravo --rolled 1")


def test_special_armor_comes_and_goes_with_its_ability(hurt):
    hurt("pc set Ash abilities=Mastermind")
    out = hurt("downtime project Ash Map --size 8 --action tinker --armor-push --seed 1")
    ash = hurt.who("Ash")
    assert "+1d from a push" in out and "Mastermind" in out
    assert (ash["armor_used"], ash["stress"]) == (["special"], 0)
    assert "already marked" in hurt.refused("downtime project Ash --dice 1 --armor-push")
    hurt("pc set Ash abilities=none")
    assert (hurt.who("Ash")["armor"], hurt.who("Ash")["armor_used"]) == (["armor"], [])


def test_a_hand_written_sheet_has_what_its_abilities_give(crew):
    crew.edit('"Ash"', '"Ash"\nabilities = ["survivor", "warded"]\narmor_used = ["special"]')
    assert "0/10 (Survivor)" in crew("show Ash") and "special (marked)" in crew.out


def test_the_sheet_shows_tough_as_nails(hurt):
    assert "less effect (Tough as Nails)" in hurt("pc set Ash abilities=tough", "show Ash")


def test_a_gms_own_ability_keeps_the_file_valid_and_the_sheet_right(crew):
    Path("content.toml").write_text(OWN, encoding="utf-8")
    crew("pc set Ash healing=3", "pc set Ash abilities=ox stress=11", "check")
    assert "11/12" in crew("show Ash") and "1/2" in crew.out
    assert "0 to 12" in crew.refused("pc set Ash stress=13")
    assert "0 to 1" in crew.refused("pc set Ash healing=2")
    assert "8/9" in crew("pc set Ash abilities=none", "check", "show Ash")


def test_losing_the_content_file_locks_nobody_out(crew):
    Path("content.toml").write_text(OWN, encoding="utf-8")
    crew("crew set abilities=Ox", "pc set Ash stress=11")
    Path("content.toml").unlink()
    assert "changes nothing" in crew("show Ash")
    crew("pc set Ash stress=5", "check")
