"""Weaknesses, tells and triggers that deal ticks, played through the commands."""

from pathlib import Path

import pytest

BALLROOM = """name = "Game"
characters = [
    { name = "Ana", actions = { command = 2, skirmish = 2 } },
    { name = "Bo", actions = { skirmish = 2, command = 1 } },
    { name = "Cy" },
]

[[encounters]]
name = "Ballroom"

[[encounters.clocks]]
name = "Chandelier"
size = 4
tell = "It sways on a frayed rope."
triggers = [{ when = "full", deals = 3 }]

[[encounters.clocks]]
name = "Footmen"
size = 6
effect = -1
weak_to = ["command"]

[[encounters.clocks]]
name = "The Steward"
size = 6
triggers = [{ when = "half", ticks = 1, who = "all" }]

[[encounters.clocks]]
name = "Final"
kind = "final"
size = 4
"""
DROP_IT = ("clock tick Chandelier 3", "roll Cy --rolled 6")


@pytest.fixture
def ball(gm):
    gm.write(BALLROOM)
    gm("fight start")
    return gm


def said(gm, *lines):
    return " ".join(gm(*lines).split())


@pytest.mark.parametrize(
    ("line", "effect", "dealt"),
    [
        ("Bo --action command --rolled 5 --on Footmen", "standard", 2),
        ("Bo --action skirmish --rolled 5 --on Footmen", "reduced", 1),
        ("Bo --action command --rolled 5 --on Steward", "reduced", 1),
        # The two shifts cancel before the clamp, so neither is swallowed.
        ("Bo --action command --rolled 5 --on Footmen -e great", "great", 3),
        ("Bo --action command --rolled 5 --on Footmen -e reduced", "reduced", 1),
        ("Cy --action command --rolled 2 --group Bo=5 --on Footmen", "standard", 2),
        ("Bo --action command --rolled 5 --on Footmen --no-modifiers", "standard", 2),
    ],
)
def test_a_weakness_adds_effect_to_attacks_on_its_own_clock(ball, line, effect, dealt):
    rolled = ball.event(f"roll {line}", "roll")
    assert (rolled["effect"], rolled["dealt"], rolled["swallowed"]) == (effect, dealt, [])


def test_the_roll_names_the_weakness_that_it_used(ball):
    words = said(ball, "roll Bo --action command --rolled 5 --on Footmen")
    assert "Footmen weak to Command +1 effect" in words


def test_of_two_best_actions_the_one_that_hurts_is_rolled(ball):
    assert ball.event("roll Ana --on Footmen", "roll")["action"] == "command"
    assert ball.event("roll Bo --on Footmen", "roll")["action"] == "skirmish"


def test_dice_with_no_action_get_a_reminder_when_it_would_have_mattered(ball):
    assert "If that was Command" in said(ball, "roll Ana --rolled 5 --on Footmen")
    assert ball.filled() == [0, 1, 0, 0]
    assert "If that was" not in said(ball, "roll Bo --rolled 5 --on Footmen")
    assert "If that was" not in said(ball, "roll Ana --rolled 2 --on Footmen")
    assert "If that was" not in ball("log")


def test_a_weakness_goes_by_the_tables_word_for_the_action(ball):
    ball.write(ball.file.read_text(encoding="utf-8") + '\n[action_names]\nsway = "Charm"\n')
    ball("clock set Steward 'weak_to=charm or wre'")
    assert ball.json()["encounters"][0]["clocks"][2]["weak_to"] == ["sway", "wreck"]
    assert "[weak to Charm or Wreck]" in said(ball, "show")
    assert "weak to Charm +1 effect" in said(ball, "roll Cy -a charm --rolled 5 --on Steward")
    ball("clock set Steward weakness=none")
    assert ball.json()["encounters"][0]["clocks"][2]["weak_to"] == []
    assert "no action called" in ball.refused("clock set Steward weak_to=juggle", 2)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((), [4, 3, 0, 0]),
        (("clock tick Steward 1",), [4, 0, 4, 0]),
        (("clock tick Steward 4",), [4, 0, 5, 0]),
        # The fullest is chosen even when it has no room.
        (("clock tick Steward 5",), [4, 0, 5, 0]),
        (("clock tick Steward 1", "clock set Footmen guards=Steward"), [4, 3, 1, 0]),
        # A guard that has just filled no longer locks what it guarded.
        (("clock tick Steward 1", "clock set Chandelier guards=Steward"), [4, 0, 4, 0]),
        (("clock tick Steward 6", "clock tick Footmen 6"), [4, 6, 6, 0]),
    ],
)
def test_where_dealt_ticks_land(ball, before, after):
    ball(*before, *DROP_IT)
    assert ball.filled() == after


def test_dealt_ticks_fire_nothing_until_the_next_attack(ball):
    assert "it deals 3 ticks to another clock" in said(ball, "clock tick Steward 1", *DROP_IT)
    assert ball.who("Ana")["ticks"] == 0
    ball("roll Bo --rolled 4 --on Steward")
    assert ball.who("Ana")["ticks"] == 1


def test_a_tell_is_shown_with_its_clock(ball):
    assert "Tell: It sways on a frayed rope." in said(ball, "show Ballroom")


@pytest.mark.parametrize("whose", ["", "--players", "--tent"])
def test_printed_clocks_have_their_tell_and_weakness(ball, whose):
    ball.write(ball.file.read_text(encoding="utf-8") + '\n[action_names]\ncommand = "Lead"\n')
    ball(f"print encounter Ballroom -o cards.html {whose}")
    page = Path("cards.html").read_text(encoding="utf-8")
    assert "It sways on a frayed rope." in page and "weak to Lead" in page
    assert ("Deal 3 ticks to the fullest other clock" in page) == (whose != "--players")
    assert ("+1 effect when the roller or leader uses it" in page) == (whose != "--players")


def test_a_weakness_or_ban_given_again_is_kept_once(ball):
    ball("clock set Footmen weak_to+=command forbids=leave taxes=push,push")
    ball("clock set Footmen forbids+=leave")
    footmen = ball.json()["encounters"][0]["clocks"][1]
    lists = [footmen[key] for key in ("weak_to", "forbids", "taxes")]
    assert lists == [["command"], ["leave"], ["push"]]
