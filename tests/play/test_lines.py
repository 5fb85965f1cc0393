"""Lines of `play`, piped in."""

import json
from pathlib import Path

import pytest


def targets(gm):
    events = [event for entry in gm.json("log")["entries"] for event in entry["events"]]
    return [event["target"] for event in events if event["type"] == "roll"]


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("ash 5", "ash --rolled 5"),
        *((f"a {dice}", "ash --rolled 6,4") for dice in ("64", "6 4", "6,4")),
        ("a 5 d g", "ash --rolled 5 -p desperate -e great"),
        ("A 5 great Desperate", "ash --rolled 5 -p desperate -e great"),
        ("d 2 c l", "delvin --rolled 2 -p controlled -e reduced"),
        *((f"a 5 {clock}", "ash --rolled 5 --on 4") for clock in ("kni", "@4", "the knife")),
        ("a 5 s", "ash --rolled 5"),
        ("a 5 skirmish", "ash --rolled 5 --action skirmish"),
        ("a 5 push", "ash --rolled 5 --push"),
        ("a 5 push push-effect", "ash --rolled 5 --push both"),
        ("a 5 bargain", "ash --rolled 5 --bargain"),
        ("a 5 +mir", "ash --rolled 5 --assist mir"),
        ("a 2 ^o", "ash --rolled 2 --protect oskar"),
        ("a 5 d 2 m 66", "ash --rolled 5 --group delvin=2 --group mir=6,6"),
        ("a 5 d d 2", "ash --rolled 5 -p desperate --group delvin=2"),
        ("a 5 setup", "ash --rolled 5 --set-up"),
        ("d 5 harm", "delvin --rolled 5 --harm"),
        ("a 0d 62", "ash --dice 0 --rolled 6,2"),
        ("a 5 --on kni -p desperate", "ash --rolled 5 --on 4 -p desperate"),
        ("a 3d --seed 4", "ash --dice 3 --seed 4"),
    ],
)
def test_short_words_are_the_long_roll(ambush, play, short, long):
    wanted = ambush.json(f"roll {long}")
    state = ambush.text
    ambush("undo")
    assert json.loads(play(short, options="--json")) == wanted and ambush.text == state
    ambush("undo")
    assert ambush.json(f"roll {short}") == wanted


@pytest.mark.parametrize(("line", "pool"), [("a 3d", 3), ("a skirmish", 2), ("a wreck push", 2)])
def test_bstprep_rolls_a_pool(ambush, play, line, pool):
    events = json.loads(play(line, options="--json --seed 1"))["events"]
    assert len(events[0]["roll"]["dice"]) == pool


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("a 5 w", ("ash 5",)),
        ("a 5 t", ("ash 5",)),
        ("a 5 oskar", ("ash 5", "oskar 5")),
        ("a 5 d c", ("desperate", "controlled")),
        ("a 5 tac kni", ("tactics", "knife")),
        ("ash kni", ("roll ash knife", "bstprep rolls")),
        ("a 7", ("nothing was done",)),
        ("a 5 zzz", ('"zzz" is not understood', "ash 5")),
        ("asj 5", ("ash 5",)),
        ('note "open', ("never closed",)),
        ("armor", ("WHO",)),
        ("start", ("nothing was done",)),
        ("play", ("already in play",)),
    ],
)
def test_a_doubtful_line_is_refused_with_its_readings(ambush, play, line, readings):
    before = ambush.files()
    play(line, code=1)
    assert all(each in ambush.err for each in readings) and ambush.files() == before


def test_a_character_named_like_a_command(ambush, play):
    ambush("pc add Undo", "fight join undo")
    play("roll undo 6", "bstprep undo 1", "roll undo 5")
    assert ambush.filled()[0] == 1


def test_it_carries_on_past_a_refused_line(ambush, play):
    told = play("# round 1", "a 6", "", "a 9", "d 6", "quit", "m 6", code=1)
    assert "Line 4:" in ambush.err and "Ash rolls 6" in told and "Delvin rolls 6" in told
    assert ambush.json()["fight"]["acted"] == ["Ash", "Delvin"]


def test_targets_are_remembered(ambush, play):
    play("a 6 kni", "d 6", "m 66 g whi", "a 6")
    # Whisper is full, so Mirèle follows Ash. The memory outlasts one run of play.
    play("o 6 tac", "m 6", "d 6")
    knife, tactics = "The Knife", "Tactics"
    assert targets(ambush) == [knife, knife, "Whisper", knife, tactics, tactics, knife]
    ambush("roll ash 6")
    assert targets(ambush)[-1] == "Supernatural resistance"


def test_harm_is_answered_in_a_word(ambush, play):
    play("clock tick ash 12", "armor", "resist 5", "take Cut lip")
    ash = ambush.who("ash")
    assert (ash["armor_used"], ash["stress"], ambush.harm("ash")) == (
        ["armor"],
        1,
        [(1, "Cut lip")],
    )
    play("clock tick ash 4", "clock tick oskar 4", "armor", code=1)
    assert "Ash armor" in ambush.err and "Oskar armor" in ambush.err
    play("take o Sore elbow", "protect mir", "resist 6 4 insight")
    assert ambush.harm("oskar") == [(1, "Sore elbow")]
    assert not any(who["pending_harm"] for who in ambush.json()["characters"])


def test_an_unplanned_fight_is_one_line(demo, play):
    play("fight 2 boss docks")
    fight = demo.json()["encounters"][-1]
    assert [clock["kind"] for clock in fight["clocks"]] == ["tier", "tier", "boss", "final"]
    assert (fight["theme"], demo.json()["fight"]["encounter"]) == ("docks", fight["name"])


def test_a_drawn_encounter_is_redrawn_printed_and_started(demo, play):
    told = play("encounter 1 --special --seed 4", "redraw", "print drawn.html", "start")
    names = [clock["name"] for clock in demo.json()["encounters"][-1]["clocks"]]
    assert len(names) == 3 and told.count("Forecast") >= 2 and demo.json()["fight"]
    assert all(name.split("'")[0] in Path("drawn.html").read_text("utf-8") for name in names)


def test_with_no_campaign_one_can_be_started(gm, play):
    play("a 5", code=1)
    assert "no campaign" in gm.err
    play("example", "fight start", "a 6", "new Second", "pc add Rook")
    assert [who["name"] for who in gm.json("show -c second")["characters"]] == ["Rook"]
    assert gm.json("show -c example")["fight"]["acted"] == ["Ash"]


def test_piped_play_never_asks(demo, play):
    play("duel turn ash bravo", "score end", code=1)
    assert "no terminal" in demo.err and demo.json()["downtime"] is not None


@pytest.mark.parametrize("line", ["take d", "take d --all", "take del icate fingers"])
def test_an_answer_for_someone_else_never_lands_on_whoever_is_hurt(ambush, play, line):
    ambush("clock tick mir 4")
    play(line, "take a bad fall", code=1)
    assert ambush.harm("mir") == [(1, "a bad fall")]


def test_names_of_several_words(ambush, play):
    ambush('pc set mir name="Old Tom"', 'pc set oskar name="Lady Grey"')
    ambush('clock set whisper name="Old guard"', 'clock set tactics name="Wave 2"')
    play("ash 6 old tom 4", "ash 6 +lady grey wave 2", "old tom 6 old gu", "roll lady grey 6 @1")
    assert targets(ambush) == [
        "Supernatural resistance",
        "Wave 2",
        "Old guard",
        "Supernatural resistance",
    ]
    assert ambush.event("roll lady grey 6 -e great", "roll")["who"] == "Lady Grey"
    play("ash wave 2", code=1)
    play("clock tick tom 8", "take old tom Cut lip", "resist old tom 6")
    assert (ambush.harm("tom"), ambush.who("tom")["pending_harm"]) == ([(1, "Cut lip")], 0)


def test_an_article_is_not_an_initial(ambush, play):
    play("clock tick ash 8", "take a beating", "take a Cut lip")
    assert ambush.harm("ash") == [(1, "Cut lip"), (1, "a beating")]


def test_a_remembered_target_follows_new_names(ambush, play):
    play("a 6 kni", "d 6 whi", "clock set kni name=Blade", "pc set ash name=Zed", "z 6")
    assert targets(ambush)[-1] == "Blade" and not ambush.err
