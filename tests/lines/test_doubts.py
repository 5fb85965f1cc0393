"""A line with two readings is asked about at a terminal, and never guessed in silence."""

import random

import pytest

from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.model.character import Character
from bstprep.play.line_runner import Evening, Said
from bstprep.rules.corrections import settable
from tests.cli.typist import Typist
from tests.lines.situations import set_up


def at_a_terminal(line, *answers):
    typist, said = Typist(*answers), Said(line)
    Evening(Table(Game()), random.Random(1)).enter(said, typist.ask)
    assert not typist.answers
    return typist.prompts, said.events


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("moth harm 2", "roll", "harm_taken"),
        ("vex skirmish +1", "roll", "corrected"),
        ("vex blood 3", "humour", "corrected"),
        ("vex heat 4", "heat_reduced", "corrected"),
    ],
)
def test_either_reading_can_be_picked(gm, line, first, second):
    set_up(gm, "idle")
    start = gm.text
    _, events = at_a_terminal(line, "2")
    assert second in [event["type"] for event in events]
    gm.write(start)
    (prompt,), events = at_a_terminal(line, "1")
    assert first in [event["type"] for event in events] and "\n2: " in prompt


def test_a_new_score_need_not_be_a_new_campaign(gm):
    set_up(gm, "idle")
    (prompt,), events = at_a_terminal("new score", "2")
    assert "1: Start a new campaign called score" in prompt
    assert events[-1]["type"] == "score_started"


def test_a_clock_may_be_called_by_a_word_of_the_grammar(gm):
    set_up(gm, "idle")
    gm("clock Escape route 6", "clock Guard patrol 4", "escape +2", "tick guard")
    assert [clock["filled"] for clock in gm.json()["score_clocks"]] == [2, 2, 1]


@pytest.mark.parametrize("command", ["fortune", "engagement"])
def test_a_bare_number_is_the_pool_or_the_result(gm, command):
    set_up(gm, "idle")
    assert len(at_a_terminal(f"{command} 5", "1")[1][0]["roll"]["dice"]) == 5
    assert at_a_terminal(f"{command} 5", "2")[1][0]["roll"]["dice"] == [5]
    assert at_a_terminal(f"{command} 5d")[0] == []
    assert "bstprep rolled 5 dice" in gm(f"{command} 5")
    assert len(gm.event(f"{command} 5", command)["roll"]["dice"]) == 5


def test_a_full_boss_is_not_mistaken_for_a_factions_clock(demo):
    demo("fight start", "clock tick 4 6")
    for line in ("roll ash 5 kni", "ash 5 kni", "ash attacks kni 5"):
        assert demo.attempt(line) != 0 and "The Knife is already full" in demo.err
    assert demo.json()["factions"][0]["filled"] == 3


def test_a_clock_named_like_a_word_of_the_grammar(gm):
    set_up(gm, "idle")
    gm("clock Heat 6")
    assert "more than one reading" in gm.refused("heat +2", 2)
    gm("crew heat +2")
    assert gm.json()["crew"]["heat"] == 6


def test_several_changes_in_a_line_are_one_step(gm):
    set_up(gm, "idle")
    before = gm.text
    gm("vex stress 1, heat +2 and alarm +1", "undo")
    assert gm.text == before
    assert "only 6 coin" in gm.refused("heat +1 coin -9", 2)


def test_every_number_on_a_sheet_can_be_set_and_changed(gm):
    gm.write('name = "Game"\n[[npcs]]\nname = "Grull"\nmax_humours = { blood = 20 }\n')
    kinds = settable(Character)
    for key in ("healing_bonus", "max_trauma", "unplaced_xp", "cunning", "max_blood", "wounds"):
        assert key in kinds
        for change, value in (("= 2", 2), ("-1", 1)):
            events = gm.json(f"grull {key.replace('_', ' ')} {change}")["events"]
            assert [each["after"] for each in events if "key" in each] == [value]


@pytest.mark.parametrize(
    ("line", "advice"), [("pc set vex load=normal", "leaves out load"), ("tick", "Say which clock")]
)
def test_no_suggestion_is_made_that_is_not_close(gm, line, advice):
    set_up(gm, "idle")
    assert gm.attempt(line) == 2
    assert "Did you mean" not in gm.err and (advice in gm.err or "help" in gm.err)
