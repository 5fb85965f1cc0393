"""The GM's screenful before play."""

import re
from datetime import datetime, timedelta
from unittest import mock

import pytest

from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.commands.recap import is_after_a_break
from tests.views.printouts import words_on


@pytest.fixture
def last_night(city):
    city("session start", "roll ash 6", "note An older matter", "session end")
    city("session start", "score start Eel job --target eels", "fight start", "clock tick 1 2")
    city("fight end", "harm oskar 2 Stabbed", "note Ash kept the ring", "clock tick lair 4")
    city("score end --coin 6 --heat 2 --rolled 4,4", "session end")
    return city


def test_it_tells_all_that_is_left_over_on_one_screen(last_night):
    lines = last_night("recap").splitlines()
    told = {
        label.split(" (")[0]: text
        for label, text in re.findall(r"(?m)^(.+?): (.*)", "\n".join(lines))
    }
    assert "finished Eel job against Eels" in told["Last time"] and "6 coin" in told["Last time"]
    assert told["Your notes"] == "Ash kept the ring"
    assert "Rivals" in told["Entanglement"] and "Unquiet Dead" in told["Entanglement"]
    assert "Oskar has Stabbed (2)" in told["Hurt"]
    assert "The Knife" in told["At large"]
    assert "The Knife's ambush" in told["Unfinished"]
    assert "The Knife finds the lair 7/8" in told["Nearly full"]
    assert sum(1 + len(line) // 80 for line in lines) <= 24


def test_preparing_since_then_does_not_push_last_time_out(last_night):
    before = last_night.json("recap")
    name = last_night.json("prep --save")["name"]
    last_night("session start", "note Buy snacks")
    after = last_night.json("recap")
    assert after["story"] == before["story"]
    assert after["notes"] == ["Ash kept the ring", "Buy snacks"]
    assert after["scores"] == [f"{name} is prepared"]


def test_a_note_is_in_the_gms_recap_only_and_its_help_says_so(last_night):
    assert "kept the ring" not in words_on(last_night, "print recap")
    assert "bstprep recap" in " ".join(last_night("note --help").split())


def test_a_new_campaign_has_nothing_to_tell(crew):
    assert "Nothing has happened yet" in crew("recap")


@pytest.mark.parametrize(("hours", "is_a_break"), [(23, False), (25, True)])
def test_a_break_is_a_day_since_the_last_play_whatever_was_prepared_since(demo, hours, is_a_break):
    assert not is_after_a_break(Table(Game()))
    then = (datetime.now().astimezone() - timedelta(hours=hours)).strftime("%Y-%m-%dT%H:%M:%S%z")
    with mock.patch("bstprep.store.transaction.time.strftime", return_value=then):
        demo("roll ash 6")
    demo("prep --save")
    assert is_after_a_break(Table(Game())) == is_a_break
