import os
import time
from pathlib import Path

import pytest

from bstprep.model import limits

LAST_GOOD = Path("campaigns/game.toml.last-good")


def backups(gm):
    return gm.json("restore --list")["backups"]


def days_pass(days):
    then = time.time() - days * 86400
    os.utime(LAST_GOOD, (then, then))
    return time.strftime("%Y-%m-%d", time.localtime(then))


def test_a_file_cut_short_never_takes_the_only_backup_with_it(demo):
    demo("stress Ash 1")
    whole = demo.text
    demo.write("".join(whole.splitlines(keepends=True)[:22]))
    assert "cut short" in demo("check")
    demo("stress Delvin 1")
    assert "cut short" in demo.err and "Ash, Mirèle, Oskar" in demo.err
    assert "bstprep restore 1" in demo.err
    stub = demo.text
    listing = demo("restore --list")
    assert "Delvin (2 stress), Ash (1 stress), Mirèle (4 stress) and Oskar" in listing
    assert "1. " + time.strftime("%Y-%m-%d") in demo.refused("restore")
    assert "backup 1" in demo("restore 1") and demo.text == whole
    assert demo("undo") and demo.text == stub
    assert demo("redo") and demo.text == whole


def test_an_older_version_from_a_sync_is_noticed(demo):
    demo("stress Ash 1", "stress Ash 1", "stress Ash 1")
    demo.write(demo.example)
    demo("stress Oskar 1")
    assert "older version" in demo.err
    demo("restore 1")
    assert demo.who("Ash")["stress"] == 3


def test_ordinary_hand_edits_raise_no_alarm(demo):
    demo("stress Ash 1")
    for old, new in (('"Oskar"', '"Otto"'), ("coin = 4", "coin = 5"), ("# Delvin still", "# He")):
        demo.edit(old, new)
        demo("stress Ash 1")
        assert not demo.err
    assert backups(demo) == []


def test_each_game_night_is_kept_whatever_the_prep_between(demo):
    demo("crew set coin=0")
    for night in range(1, 11):
        demo("session start", f"crew set coin={night}", "session end")
    for day in range(12, 0, -1):
        demo("crew set rep+=1")
        days_pass(day)
    nights = {copy["night"] for copy in backups(demo)}
    assert nights == set(range(3, 11)) and len(backups(demo)) <= 16
    demo("restore night-4")
    assert demo.json()["crew"]["coin"] == 4


def test_a_table_that_marks_no_nights_gets_a_copy_of_each_day(demo):
    days = []
    for ago in (14, 7):
        demo("stress Ash 1", "stress Ash 1")
        days.append(days_pass(ago))
    demo("stress Ash 1")
    assert [copy["saved"][:10] for copy in backups(demo)] == days[::-1]
    demo(f"restore {days[0]}")
    assert demo.who("Ash")["stress"] == 2
    assert "restore --list" in demo.refused("restore 99")


def test_the_copies_stay_within_their_size(demo, monkeypatch):
    monkeypatch.setattr(limits, "BACKUP_BYTES", 3 * len(demo.example) + 900)
    demo(*["session start", "session end"] * 5)
    assert [copy["night"] for copy in backups(demo)] == [5, 4, 3]


@pytest.mark.parametrize("last_good_too", [False, True])
def test_a_broken_file_can_go_back_to_a_night(demo, last_good_too):
    demo("session start", "stress Ash 1", "session end", "stress Ash 3")
    demo.write("name = [")
    if last_good_too:
        LAST_GOOD.unlink()
        assert "night 1" in demo.refused("restore")
    demo("restore 1")
    assert demo.who("Ash")["stress"] == 1
    assert Path("campaigns/game.toml.broken-1").read_text() == "name = ["
    if not last_good_too:
        demo("undo")
        assert demo.who("Ash")["stress"] == 4


def test_a_forced_restore_can_be_undone(demo):
    demo("stress Ash 1")
    saved = demo.text
    demo.edit("coin = 4", "coin = 9 # mine")
    edited = demo.text
    assert demo("restore --force") and demo.text == saved
    assert demo("undo") and demo.text == edited


def test_a_damaged_backup_is_listed_as_such_and_never_restored(demo):
    demo("session start", "session end")
    Path(backups(demo)[0]["file"]).write_text("name = [")
    assert "Damaged" in demo("restore --list") and "line 1" in demo.refused("restore 1")


def test_play_goes_on_when_no_backup_can_be_made(demo):
    Path("campaigns/game.backups").write_text("in the way")
    demo("session start", "session end")
    assert "No backup could be made" in demo.err and not demo.json()["session"]["open"]
