"""Importing again takes what has changed in the notes, and never undoes play."""

import shutil
from pathlib import Path
from random import Random

import pytest

from bstprep.app.game import Game
from bstprep.app.recording import Move
from bstprep.rules.faction_import import FactionNotes, import_factions
from bstprep.rules.factions import Scheme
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


def imported_by_the_third_release(gm, page, *read):
    """`read` is what that release made of the page. It recorded no more than that."""
    Path("notes/Factions").mkdir(parents=True)
    Path("notes/Factions/Eels.md").write_text(page, encoding="utf-8")
    Game().play_all("import notes", [Move.of(import_factions, read)])


WRAPPED = "- Frighten the board into\n  waiving their fees (1/8)"


@pytest.mark.parametrize("name", ["Eels", "TODO"])
@pytest.mark.parametrize(
    ("played", "clocks"),
    [
        ("clock remove waiving", []),
        ("clock tick waiving 7", ["waiving their fees 8/8"]),
        ("clock set waiving name=Fees", ["Fees 1/8"]),
    ],
)
def test_what_an_older_release_named_otherwise_does_not_come_back(crew, name, played, clocks):
    page = WRAPPED if name == "Eels" else "TODO\n\n- waiving their fees (1/8)"
    then = FactionNotes(name, clocks=[Scheme("waiving their fees", 8, 1)])
    imported_by_the_third_release(crew, page, then)
    crew(played, IMPORT)
    assert factions(crew) == {name: (0, 0, clocks)}
    rewrite(Path("notes/Factions/Eels.md"), "(1/8)", "(1/8)\n\nTier: 3\n- Dig (0/4)")
    crew(IMPORT, IMPORT)
    assert factions(crew) == {name: (3, 0, [*clocks, "Dig 0/4"])}


def test_what_an_older_release_did_not_read_undoes_no_play(crew):
    page = "Status: Enemies\n- Raid (1/4)"
    imported_by_the_third_release(crew, page, FactionNotes("Eels"))
    crew("faction set eels status=1", "faction set eels status=0")
    crew("clock add Raid 4 --faction eels", "clock remove raid")
    told = crew.json(IMPORT)
    assert (told["removed"], [each["key"] for each in told["kept"]]) == (["Raid"], ["status"])
    assert factions(crew) == {"Eels": (0, 0, [])}


def test_a_new_clock_with_a_longer_name_is_new(imported):
    imported("clock remove bribe")
    rewrite(EELS, "- Bribe", "- Twice bribe")
    assert "1 new clock" in imported(IMPORT)


def test_a_finished_clock_is_not_made_longer_unasked(imported):
    imported("clock tick bribe 6")
    rewrite(EELS, "(2/8)", "(2/12)")
    assert "has size 8 in the campaign" in imported(IMPORT)


@pytest.mark.parametrize("later", ["", " 🐍", " ⚓"])
def test_an_emoji_after_a_name_is_kept_and_makes_no_second_faction(crew, later):
    page = "# ⚓ Eels{0}\nTier: 1\nLeader: Orla{0}\n- Raid{0} (1/4)"
    Path("eels.md").write_text(page.format(" ☠️"), encoding="utf-8")
    crew("import notes eels.md", "clock tick raid 1")
    assert crew.json("show eels")["leader"] == "Orla ☠️"
    Path("eels.md").write_text(page.format(later), encoding="utf-8")
    crew("import notes eels.md")
    assert factions(crew) == {"Eels ☠️": (1, 0, ["Raid ☠️ 2/4"])}
