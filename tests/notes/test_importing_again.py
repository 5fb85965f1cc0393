"""Importing again takes what has changed in the notes, and never undoes play."""

import shutil
from pathlib import Path
from random import Random

import pytest

from tests.cli.typist import typed
from tests.notes.test_import_notes import factions, rewrite
from tests.store.test_frozen import FROZEN, unfreeze

IN_A_SCORE = "format-1-release-3-in-a-score"
EELS = Path("notes/Factions/The Eel Wives.md")
IMPORT = "import notes notes"


@pytest.fixture
def imported(crew):
    shutil.copytree(FROZEN / IN_A_SCORE / "notes", "notes", copy_function=shutil.copyfile)
    crew(IMPORT)
    return crew


def bribe(gm):
    return next(c for c in gm.json()["factions"] if c["name"].startswith("Bribe"))


def play_at_random(gm, luck):
    """A line that is refused, such as a tick on a full clock, is simply not played."""
    for turn in range(12):
        shown = gm.json()
        faction = luck.choice([f["name"] for f in shown["faction_sheets"]] or ["nobody"])
        clock = luck.choice([c["name"] for c in shown["factions"]] or ["nothing"])
        lines = [
            ["clock", "tick", clock, str(luck.randint(1, 4))],
            ["clock", "set", clock, f"filled={luck.randint(0, 3)}"],
            ["clock", "set", clock, f"size={luck.choice([6, 8, 12])}"],
            ["clock", "set", clock, f"name=Scheme {turn}"],
            ["clock", "set", clock, f"hidden={luck.choice(['true', 'false'])}"],
            ["clock", "set", clock, f"owner={faction}"],
            ["clock", "remove", clock],
            ["faction", "set", faction, f"status={luck.randint(-3, 3)}"],
            ["faction", "set", faction, f"tier={luck.randint(0, 4)}", "leader="],
            ["faction", "set", faction, f"name=Gang {turn}"],
            ["faction", "remove", faction] if turn > 8 else ["note", "a quiet week"],
        ]
        assert gm.attempt(luck.choice(lines)) in (0, 1), gm.err
        if luck.random() < 0.15:
            gm.write(gm.text + "# edited\n")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("importer", ["this release", "the third"])
def test_the_same_notes_change_nothing_whatever_was_played(request, gm, importer, seed):
    if importer == "this release":
        request.getfixturevalue("imported")
    else:
        unfreeze(IN_A_SCORE)
        shutil.copytree(FROZEN / IN_A_SCORE / "notes", "notes")
    play_at_random(gm, Random(seed))
    before = gm.files()
    assert gm.json(IMPORT)["kept"] == []
    assert gm.files() == before


def test_a_change_in_the_notes_alone_is_taken(imported):
    imported("clock tick bribe 4")
    rewrite(EELS, "Tier: II", "Tier: III")
    rewrite(EELS, "- Rise", "- Dig (0/4)\n- Rise")
    assert "1 new clock and 1 change" in imported(IMPORT)
    assert (factions(imported)["The Eel Wives"][0], bribe(imported)["filled"]) == (3, 6)


def test_a_change_follows_what_was_renamed(imported):
    imported("faction set eel name=Lampreys", "clock set 'Rise in tier (The' name=Grow")
    rewrite(EELS, "(1/6)", "(4/6)")
    imported(IMPORT)
    assert "Grow 4/6" in factions(imported)["Lampreys"][2]


@pytest.mark.parametrize(("written", "key"), [("(3/8)", "filled 6"), ("(2/4)", "size 8")])
def test_where_both_changed_a_script_keeps_the_campaigns_and_says_so(imported, written, key):
    imported("clock tick bribe 4")
    rewrite(EELS, "(2/8)", written)
    assert f"has {key} in the campaign" in imported(IMPORT)
    assert (bribe(imported)["filled"], bribe(imported)["size"]) == (6, 8)
    imported("clock set bribe filled=2", IMPORT)
    assert (bribe(imported)["filled"], bribe(imported)["size"]) == (2, 8)


@pytest.mark.parametrize(("answer", "filled"), [("", 6), ("c", 6), ("n", 3)])
def test_where_both_changed_a_terminal_asks_once(imported, answer, filled):
    imported("clock tick bribe 4")
    rewrite(EELS, "(2/8)", "(3/8)")
    typed(IMPORT, answer)
    typed(IMPORT)
    assert "nothing new" in imported.capsys.readouterr().out
    assert bribe(imported)["filled"] == filled


def test_what_the_gm_hid_stays_hidden(imported):
    imported("hide bribe")
    rewrite(EELS, "(2/8)", "(3/8)")
    rewrite(EELS, " #secret", "")
    imported(IMPORT, f"{IMPORT} --overwrite")
    seen = imported("show --players --json")
    assert "Bribe" not in seen and "silt" not in seen


def test_overwrite_takes_all_that_the_notes_say(imported):
    start = factions(imported)
    imported("clock tick bribe 4", "faction remove tallow")
    assert "removed since the last import: Tallow Boys" in imported(IMPORT)
    imported(f"{IMPORT} --overwrite")
    assert factions(imported) == start


@pytest.mark.parametrize("way", ["undo", "restore", "by hand"])
def test_an_import_that_was_taken_back_is_forgotten(crew, way):
    shutil.copytree(FROZEN / IN_A_SCORE / "notes", "notes")
    crew("session start", "session end")
    start = crew.text
    crew(IMPORT)
    if way == "by hand":
        crew.write(start)
    else:
        crew("undo" if way == "undo" else "restore night-1")
    assert "2 new factions" in crew("stress Ash 1", IMPORT)


def test_with_no_history_every_difference_is_kept(imported):
    imported("clock set bribe filled=0", "faction set eel status=0")
    imported.history.unlink()
    before = imported.text
    assert [each["key"] for each in imported.json(IMPORT)["kept"]] == ["filled", "status"]
    assert imported.text == before
