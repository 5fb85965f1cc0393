"""`hide all` and `reveal all`."""

import pytest

HEIST = """
[[prepared_scores]]
name = "Heist"
encounters = ["Brawl"]
danger = { name = "Alarm", size = 6 }
obstacles = [{ name = "Gate", size = 4 }, { name = "False wall", size = 4 }]
"""


def in_sight(gm):
    view = gm.json("show --players")
    enemy = view["fight"]["clocks"] if view["fight"] else []
    return {clock["name"] for clock in [*enemy, *view["clocks"]]}


@pytest.fixture
def city(crew):
    crew.write(crew.text + HEIST)
    crew("clock add Map --project", "clock add Feud --faction", "clock add Plot --faction")
    crew("hide Plot")
    return crew


@pytest.mark.parametrize(
    "scene",
    [
        [],
        ["downtime start"],
        ["score start Heist", "clock tick Gate 1"],
        ["fight start Brawl"],
        ["score start Heist", "fight start Brawl", "hide Guard"],
    ],
)
def test_reveal_all_brings_back_what_hide_all_took_and_no_secret(city, scene):
    city(*scene)
    before = in_sight(city)
    assert {"Map", "Feud"} <= before
    city("hide all")
    assert in_sight(city) == set()
    city("reveal all")
    assert in_sight(city) == before


def test_with_nothing_to_bring_back_it_is_the_fight_or_else_the_score(city):
    city("score start Heist", "hide all", "reveal all", "reveal all")
    assert in_sight(city) == {"Map", "Feud", "Alarm", "Gate", "False wall"}
    city("hide Alarm", "fight start Brawl", "hide Guard", "reveal all")
    assert in_sight(city) == {"Map", "Feud", "Gate", "False wall", "Mob", "Guard", "End"}


def test_hide_all_in_a_score_leaves_its_next_fight_alone(city):
    city("score start Heist", "hide all", "fight start Brawl")
    assert in_sight(city) == {"Mob", "Guard", "End"}


def test_it_follows_a_new_name_and_keeps_to_a_later_choice(city):
    city("downtime start", "hide all", "clock set Map name=Chart", "reveal Feud", "hide Feud")
    city("reveal all")
    assert in_sight(city) == {"Chart"}


def test_a_hiding_that_was_undone_is_forgotten(city):
    city("downtime start", "hide all", "undo", "hide Map")
    assert "give its name" in city.refused("reveal all")
