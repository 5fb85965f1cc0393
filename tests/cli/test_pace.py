"""The table's own pace, reported as the night ends."""

import time
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice

import pytest

from bstprep.app.console import Console
from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.commands import sessions


class Night:
    """Plays with a wall clock that moves only when it is told to."""

    def __init__(self, gm, monkeypatch):
        self.gm, self.now = gm, datetime(2026, 3, 6, 23, 50, tzinfo=UTC)
        monkeypatch.setattr(time, "strftime", self.strftime)
        gm("session start", "fight start")

    def strftime(self, pattern, moment=None, real=time.strftime):
        return real(pattern, moment or self.now.timetuple()).replace(real("%z"), "+0000")

    def rolls(self, count, *gaps):
        for gap in islice(cycle(gaps), count):
            self.now += timedelta(seconds=gap)
            self.gm("roll Ash --rolled 6 --no-attack")

    def pace(self):
        return self.gm.event("session end", "session_ended").get("pace")


@pytest.fixture
def night(crew, monkeypatch):
    return Night(crew, monkeypatch)


def test_it_is_the_median_gap_without_breaks_or_catching_up(night):
    night.rolls(21, 3, 9, 60, 80, 300, 601, 900)
    words = " ".join(night.gm("session end").split())
    assert "Its 21 rolls in fights took about 80 seconds each" in words
    assert "bstprep rules set seconds_per_roll=80" in words
    assert night.gm.json()["rules"]["seconds_per_roll"] == 120


def test_the_time_between_two_fights_is_no_gap(night):
    night.rolls(9, 2)
    night.rolls(1, 40)
    night.gm("fight end", "fight start")
    night.rolls(1, 500)
    night.rolls(9, 2)
    assert night.pace() == {"rolls": 20, "seconds_per_roll": 40}


def test_only_tonights_fight_rolls_that_still_stand_are_counted(night):
    night.rolls(2, 45)
    night.gm("session start")
    night.rolls(20, 45)
    night.gm("undo", "fight end", "roll Ash --rolled 6")
    assert night.pace() is None


@pytest.mark.parametrize(("answer", "kept"), [("", 45), ("y", 45), ("No", 120)])
def test_a_terminal_is_asked_and_one_undo_takes_it_all_back(night, answer, kept):
    class Asked(Console):
        can_ask = follows_up = True

        def ask(self, question):
            assert "45 seconds" in question.prompt
            return question.read(answer)

    night.rolls(20, 45)
    Table(Game(), Asked()).run(sessions.end.call_with({}))
    assert night.gm.json()["rules"]["seconds_per_roll"] == kept
    odds = night.gm.json("odds")
    assert odds["minutes"] == pytest.approx(odds["rolls"]["mean"] * kept / 60)
    night.gm("undo")
    after = night.gm.json()
    assert (after["rules"]["seconds_per_roll"], after["session"]["open"]) == (120, True)
