"""Starting a score, playing it, and ending it."""

import pytest

from bstprep.app.aftermath import ask_about_score
from bstprep.app.game import Game
from bstprep.rules.dice import Dice
from bstprep.rules.scores import Aftermath

DRAW = "prep --theme gang --tier 1 --minutes 45 --seed 1"


def names(entries):
    return [each["name"] for each in entries]


def test_starting_puts_its_clocks_on_the_table(demo):
    score = demo.json(f"{DRAW} --save")
    assert demo.json()["score_clocks"] == []
    demo(["score", "start", score["name"].lower()])
    campaign = demo.json()
    assert names(campaign["score_clocks"]) == names([*score["obstacles"], score["danger"]])
    assert campaign["score"]["target"] == score["target"] and campaign["prepared_scores"] == []


def test_another_name_only_names_this_score(demo):
    demo(f"{DRAW} --save", "score start Zebra night")
    campaign = demo.json()
    assert campaign["score"]["name"] == "Zebra night" and campaign["score_clocks"] == []
    assert len(campaign["prepared_scores"]) == 1


def test_a_score_under_way_is_not_thrown_away_by_starting_again(demo, running):
    assert "already under way" in demo.refused("score start")
    assert "already under way" in demo.refused(["score", "start", running["name"]])


def test_a_blank_score_says_that_a_drawn_one_was_passed_over(demo):
    name = demo.json(DRAW)["name"]
    demo("score start")
    assert f"{name} was drawn and not saved" in demo.err


def test_its_fights_come_in_order(demo, running):
    for fight in running["encounters"]:
        demo("fight")
        assert demo.json()["fight"]["encounter"] == fight["name"]
        demo("clock tick 1 1", "fight end")


@pytest.mark.parametrize("reason", ["danger", "job"])
def test_the_first_fight_is_skipped_once_the_crew_is_past_it(demo, running, reason):
    (job,) = (each for each in running["obstacles"] if each["size"] == 6)
    clock, ticks = (running["danger"], "6") if reason == "danger" else (job, "1")
    demo(["clock", "tick", clock["name"], ticks], "fight")
    assert demo.json()["fight"]["encounter"] == running["encounters"][-1]["name"]


def test_the_end_pays_what_was_promised_and_removes_unused_fights(city):
    before = city.json()
    score = city.json("prep eels --start")
    assert score["payoff"] in city("score end --heat 0")
    after = city.json()
    # A tier 2 target is worth 6 coin, and 2 rep and 2 more to a tier 0 crew.
    assert after["crew"]["coin"] - before["crew"]["coin"] == 6
    assert after["crew"]["rep"] - before["crew"]["rep"] == 4
    assert after["faction_sheets"][0]["status"] == -3
    assert after["encounters"] == before["encounters"] and after["score_clocks"] == []


@pytest.mark.parametrize(
    "start", ["score start Eel job --target eel", "prep --start", "prep law --start"]
)
def test_the_end_does_not_ask_for_a_target_that_it_was_given(city, start):
    city(start)
    asked = []

    def ask(question):
        asked.append(question.prompt)
        return question.read("")

    ask_about_score(Game().load(), Aftermath(dice=Dice(spare=(3, 4))), ask)
    assert asked[0].startswith("Coin")


@pytest.mark.parametrize("line", ["encounter 1 --start", "roll ash 6", "prep --start"])
def test_armor_is_fresh_for_whatever_follows_a_downtime(demo, line):
    demo("fight start", "roll ash 1 desperate", "roll ash 1 desperate", "armor ash", "fight end")
    demo("score end", "downtime end")
    assert demo.who("ash")["armor_used"] == ["armor"]
    demo(line)
    assert demo.who("ash")["armor_used"] == []


def test_a_score_is_drawn_changed_and_played_to_its_end_in_play(demo, play):
    coin = demo.json()["crew"]["coin"]
    play(DRAW, "redraw twist", "name The Long Night", "start")
    score = demo.json("prep show")
    assert score["name"] == "The Long Night"

    def win_the_next_fight():
        play("fight")
        for _ in range(20):
            campaign = demo.json()
            current = campaign["fight"]["encounter"]
            (fight,) = (each for each in campaign["encounters"] if each["name"] == current)
            if all(clock["filled"] == clock["size"] for clock in fight["clocks"]):
                play("fight end")
                return current
            who = next(n for n in campaign["fight"]["crew"] if n not in campaign["fight"]["acted"])
            play(f"{who} 66 great")
            for each in demo.json()["characters"]:
                play(*[f"take {each['name']}"] * each["pending_harm"])
        pytest.fail("The fight did not end.")

    assert "1 tick on" in play("ash 4 controlled", "ideas", "1", "obstacle 1 +4")
    fought = [win_the_next_fight()]
    for obstacle in score["obstacles"][1:]:
        play(*[f'oskar 6 great "{obstacle["name"]}"'] * 2)
    play("danger +5")
    assert all(clock["filled"] == clock["size"] for clock in demo.json()["score_clocks"])
    fought.append(win_the_next_fight())
    assert fought == names(score["encounters"])
    assert "finished The Long Night" in play("score end", "recap")
    campaign = demo.json()
    assert campaign["crew"]["coin"] == coin + 4
    assert campaign["downtime"] and not campaign["score"] and not campaign["score_clocks"]


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("another obstacle 2", "prep redraw obstacle 2"),
        ("reroll the danger", "prep redraw danger"),
        ("twist The cook is a spy", "prep twist The cook is a spy"),
        ("hook Get the ring", "prep hook Get the ring"),
        ("name Eel job", "prep name Eel job"),
        ("remove obstacle 1", "prep remove obstacle 1"),
        ("twist", "prep show twist"),
        ("save", "prep save"),
        ("start it", "prep start"),
    ],
)
def test_a_line_about_the_score_needs_no_prep_before_it(demo, play, monkeypatch, line, command):
    monkeypatch.setattr("random.Random.randrange", lambda *_: 3)
    before = demo.text
    short = play(DRAW, line)
    demo.write(before)
    assert short == play(DRAW, command)


def test_a_character_who_has_the_name_of_a_part_still_rolls(demo, play):
    demo("pc add Twist")
    assert "Twist rolls 5" in play(DRAW, "roll twist 5")


def test_a_score_drawn_before_the_campaign_can_be_played_in_it(gm):
    drawn = gm.json(DRAW)
    gm("new Rooks", "pc add Vex", "prep start", "fight start")
    assert names(gm.json()["score_clocks"]) == names([*drawn["obstacles"], drawn["danger"]])
    gm("fight end", "score end")
    assert "No score is drawn" in gm.refused("prep start")
