import pytest

from tests.cli.typist import typed


def marks(gm, name):
    return {track: xp for track, xp in gm.who(name)["xp"].items() if xp}


def test_marking_by_track_by_action_and_for_all(crew):
    crew("xp Ash 2", "xp Ash 3 prowl", "xp Ash -1 prowe", "xp all 1 res")
    assert marks(crew, "Ash") == {"playbook": 2, "prowess": 2, "resolve": 1}
    assert marks(crew, "Cato") == {"resolve": 1}
    assert "2/8" in crew("xp Ash")


@pytest.mark.parametrize(("track", "size"), [("insight", 6), ("playbook", 8)])
def test_a_full_track_is_announced(crew, track, size):
    assert "full" not in crew(f"xp Ash {size - 1} {track}")
    assert "The track is full: 1 advance" in crew(f"xp Ash 1 {track}")
    assert "1 advance to spend" in crew("show Ash")


def test_spending_keeps_what_is_over(crew):
    assert "not full: 0/6" in crew.refused("xp Ash --advance prowl")
    crew("xp Ash 7 prowess", "xp Ash 8", "xp Ash --advance skirm", "xp Ash --advance surv")
    ash = crew.who("Ash")
    assert (ash["actions"]["skirmish"], ash["abilities"]) == (1, ["Survivor"])
    assert marks(crew, "Ash") == {"prowess": 1}
    crew("xp Ash 8", "xp Ash 5 prowess", "pc set Ash wreck=4")
    assert "already" in crew.refused("xp Ash --advance survivor")
    assert "4 dots" in crew.refused("xp Ash --advance wreck")


def test_training_is_once_a_track_each_downtime(crew):
    assert "Activity 2 of 2" in crew("downtime train Ash", "downtime train Ash insight")
    assert "already" in crew.refused("downtime train Ash study")
    crew("downtime train Bravo insight", "downtime end", "downtime train Ash insight")
    assert marks(crew, "Ash") == {"playbook": 1, "insight": 2}


def test_the_end_of_a_night_takes_flags(crew):
    crew("session start")
    assert "not XP" in crew.refused("session end --xp Ash=lots", 2)
    crew("session end --xp all=1 --xp Ash=2:resolve")
    assert marks(crew, "Ash") == {"playbook": 1, "resolve": 2}


def end_night_in_play(gm, *answers):
    gm("session start")
    desk = typed("session end", *answers)
    gm.capsys.readouterr()
    assert not desk.answers


def test_in_play_only_a_table_that_keeps_xp_is_asked(crew):
    end_night_in_play(crew)
    crew("xp Ash 1 insight")
    end_night_in_play(crew, "2, 1 prowess", "", "0")
    assert marks(crew, "Ash") == {"insight": 1, "playbook": 2, "prowess": 1}
    crew("crew set track_xp=off")
    end_night_in_play(crew)
    assert "XP is off" in crew.refused("xp Ash 1")
