"""What has been undone is never read again, and leaving it unread changes nothing."""

import json
import os
import random

import pytest

import bstprep
from bstprep.store.history import entries


@pytest.fixture
def game(demo, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)
    return bstprep.Game()


def note(game, number):
    told = [{"type": "note", "text": str(number)}]
    game.file.change("note", lambda now: (now.model_copy(update={"notes": str(number)}), told))


def story(game):
    return [entry["events"][0]["text"] for entry in game.file.story()][::-1]


def saved_by_notepad(raw):
    return raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")


def partly_by_an_earlier_release(raw):
    *earlier, last = raw.splitlines(keepends=True)
    entry = {key: v for key, v in json.loads(last).items() if key not in ("crc", "as_before")}
    return b"".join([*earlier, entries.sealed(entry)])


@pytest.mark.parametrize("mishap", [None, saved_by_notepad, partly_by_an_earlier_release])
@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_undoing_behaves_as_two_stacks(demo, game, seed, mishap):
    luck, done, undone = random.Random(seed), [], []
    for step in range(120):
        act = luck.choice(["do", "do", "undo", "undo", "undo", "redo", "redo"])
        if act == "undo" and done:
            game.undo()
            undone.append(done.pop())
        elif act == "redo" and undone:
            game.redo()
            done.append(undone.pop())
        else:
            note(game, step)
            done.append(str(step))
            undone.clear()
        if mishap and luck.random() < 0.15:
            demo.history.write_bytes(mishap(demo.history.read_bytes()))
        assert (story(game), game.load().notes) == (done, done[-1] if done else "")
    assert not game.take_warnings()


def one_at_a_time(game, times):
    for number in range(times):
        note(game, number)
        game.undo()


def all_at_once(game, times):
    for number in range(times):
        note(game, number)
    game.undo(times)


def back_and_forth(game, times):
    for _ in range(times):
        game.undo()
        game.redo()


@pytest.mark.parametrize("undoing", [one_at_a_time, all_at_once, back_and_forth])
def test_more_undoing_means_no_more_reading(game, undoing, monkeypatch):
    read, check = [], entries._checked
    monkeypatch.setattr(entries, "_checked", lambda *line: read.append(1) or check(*line))

    def lines_read_after(times):
        undoing(game, times)
        read.clear()
        assert story(game) == ["kept"]
        note(game, "new")
        game.undo(2)
        game.redo()
        return len(read)

    note(game, "kept")
    lines_read_after(2)
    assert lines_read_after(3) == lines_read_after(30)


def test_a_renaming_by_hand_outlasts_the_command_that_noticed_it(demo):
    demo("stress Ash 1")
    demo.edit('"Ash"', '"Alder"')
    demo("crew set coin=1", "undo", "crew set coin=2", "undo")
    assert [entry["command"] for entry in demo.json("log Alder")["entries"]] == ["stress"]


def test_check_reads_even_what_was_undone(demo):
    demo("stress Ash 1", "stress Ash 2", "undo")
    demo.history.write_bytes(demo.history.read_bytes().replace(b'"3"', b'"8"', 1))
    demo("check")
    assert "1 damaged line" in demo.err
