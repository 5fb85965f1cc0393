"""What `prep` draws, and why."""

import pytest

from bstprep.app.console import Console
from bstprep.app.game import Game
from bstprep.app.prep.drawing import Request, draw_plan
from bstprep.app.table import Table
from bstprep.store.library import Library

LIBRARY = Library()
THEMES = [name for name in LIBRARY.theme_names() if name != "any"]


def test_it_needs_no_campaign_and_has_the_keys_that_scripts_read(gm):
    score = gm.json("prep --seed 5")
    assert score["seed"] == 5
    assert all(score[key] for key in ("name", "target", "hook", "twist"))
    assert all(each["name"] and each["size"] and each["text"] for each in score["obstacles"])
    alone = gm.json("encounter --tier 1 --seed 1")
    for fight in score["encounters"]:
        assert set(alone) <= set(fight)
        assert set(fight["clocks"][0]) == set(alone["clocks"][0])
    minutes = sum(fight["forecast"]["minutes"] for fight in score["encounters"])
    assert score["forecast"]["minutes"] == pytest.approx(minutes)
    assert gm.json("prep --seed 5") == score
    assert gm.files() == {}


def test_asking_again_goes_through_the_jobs_that_suit_before_any_comes_back(gm):
    suited = [job for job in LIBRARY.prep("law").jobs if job.least_tier == 0]
    assert {gm.json("prep law --tier 0")["job"] for _ in suited} == {job.name for job in suited}


def test_a_job_that_the_campaign_has_played_is_not_drawn_again(demo):
    played = demo.json("prep law --seed 3 --start")["name"]
    demo("score end", "downtime end")
    assert demo.json("prep law --seed 23")["name"] != played


@pytest.mark.parametrize("theme", THEMES)
def test_fights_are_in_the_scores_place_and_its_villain_is_the_boss(gm, theme):
    places = {each.name: each for each in LIBRARY.prep(theme).places}
    for seed in range(4):
        score = gm.json(f"prep {theme} --tier {seed} --seed {3 * seed}")
        place = places[score["place"]]
        assert {fight["name"] for fight in score["encounters"]} <= set(place.fights)
        clocks = [clock for fight in score["encounters"] for clock in fight["clocks"]]
        assert len({clock["name"] for clock in clocks}) == len(clocks)
        assert [c["name"] for c in clocks if c["kind"] == "hazard"] == [place.hazard.name]
        (boss,) = (clock for clock in clocks if clock["kind"] == "boss")
        assert boss in score["encounters"][-1]["clocks"]
        assert boss["name"].lower() in score["hook"].lower()


def test_a_factions_leader_is_the_villain_of_the_hook(city):
    city("faction set Eels leader='Orla Finch'")
    score = city.json("prep --seed 0")
    assert "Orla Finch" in score["hook"]
    assert "Orla Finch" in [clock["name"] for clock in score["encounters"][-1]["clocks"]]


def test_the_gms_own_faction_comes_before_a_new_one(demo):
    demo("crew set heat=7", "faction add Bluebottles tier=3", "faction add Eels theme=docks")
    score = demo.json("prep")
    assert (score["target"], score["theme"]) == ("Bluebottles", "law")


def test_a_theme_is_asked_for_once(demo):
    demo("faction add Bluebottles tier=3")
    asked = []

    class Keyboard(Console):
        can_ask = True

        def ask(self, question):
            asked.append(question.prompt)
            return question.read("law")

    for seed in range(2):
        table = Table(Game(), Keyboard())
        assert draw_plan(table, table.load(), Request(), seed).score.theme == "law"
    assert len(asked) == 1 and "Bluebottles" in asked[0]


@pytest.mark.parametrize(
    ("tier", "minutes"), [(1, 15), (1, 30), (1, 60), (2, 25), (2, 60), (4, 45)]
)
def test_minutes_are_for_all_of_the_fights_together(demo, tier, minutes):
    for seed in range(3):
        score = demo.json(f"prep --tier {tier} --minutes {minutes} --seed {seed}")
        assert score["forecast"]["minutes"] == pytest.approx(minutes, rel=0.2)


def test_a_time_that_is_out_of_reach_is_said_to_be(gm):
    assert "nearest that was found to 5 minutes" in gm("prep --tier 6 --minutes 5")


def test_the_forecast_is_that_of_odds(demo):
    score = demo.json("prep --seed 3 --save")
    rolls = demo.json(f'odds "{score["name"]}"')["rolls"]["mean"]
    assert score["forecast"]["minutes"] == pytest.approx(2 * rolls)


def test_a_grudge_gives_the_target_its_tier_and_its_theme(city):
    score = city.json("prep")
    assert (score["target"], score["tier"], score["theme"]) == ("Eels", 2, "docks")
    assert "bad blood with the Eels" in score["why"]
    assert {fight["faction"] for fight in score["encounters"]} == {"Eels"}


def test_a_nearly_full_clock_is_a_reason_and_a_stake(demo):
    demo('faction add Rats theme=gang --clock "Burn the docks (5/6)"')
    score = demo.json("prep")
    assert score["target"] == "Rats" and "5/6" in score["why"]
    assert "Burn the docks" in score["stake"]
    assert demo.json("prep target Lord Fell")["stake"] == ""


def test_heat_points_to_the_law(demo):
    demo("crew set heat=7")
    score = demo.json("prep")
    assert score["theme"] == "law" and "7/9 heat" in score["why"]


def test_the_last_entanglement_is_a_reason(demo):
    demo("crew set heat=0", "score start", "score end --heat 0 --rolled 4,4", "downtime end")
    score = demo.json("prep")
    assert "Rivals or Unquiet Dead" in score["why"] and score["theme"] in ("gang", "ghosts")


def test_a_boss_at_large_is_back_in_the_last_fight(demo):
    drawn = demo.json("encounter --tier 1 --boss --theme cult --seed 2")
    (boss,) = (clock for clock in drawn["clocks"] if clock["kind"] == "boss")
    demo("encounter --tier 1 --boss --theme cult --seed 2 --start", "clock tick 1 1", "fight end")
    for line in ("prep", "prep redraw fights"):
        score = demo.json(line)
        assert boss["name"] in score["why"]
        (back,) = (c for c in score["encounters"][-1]["clocks"] if c["kind"] == "boss")
        assert (back["name"], back["move"]) == (boss["name"], boss["move"])


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("eels", "Eels"),
        ("a score against the eels", "Eels"),
        ("tier 3 ghosts", "--tier 3 --theme ghosts"),
        ("ghost 3", "--tier 3 --theme ghosts"),
        ("eels, tier III, 40 minutes", "Eels --tier 3 --minutes 40"),
        ("for tonight 1 hour", "--minutes 60"),
        ("cult vs eels 30min", "Eels --theme cult --minutes 30"),
        ("'Fight Club'", "'fight club' --tier 4"),
    ],
)
def test_plain_words_ask_for_what_flags_do(city, words, flags):
    city("faction add 'Fight Club' tier=4 theme=gang")
    assert city.json(f"prep {words} --seed 4") == city.json(f"prep {flags} --seed 4")


@pytest.mark.parametrize(
    ("line", "code", "complaint"),
    [
        ("prep dokcs", 2, "not understood"),
        ("prep tier 9", 2, "0 to 6"),
        ("prep 2 3", 2, "not understood"),
        ("prep 900 minutes", 2, "600"),
        ("prep save", 1, "No score is drawn"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(city, line, code, complaint):
    assert complaint in city.refused(line, code)
