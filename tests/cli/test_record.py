import json
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path

import pytest


def test_the_log_by_character_and_by_night(crew):
    crew("session start", "harm Ash 1 Cut", "note Bravo hid", "session end", "session start Heist")
    crew("stress all 2", "harm Cato 1 Slip", "undo", "pc set Ash name=Alder")
    whole = crew("log")
    assert whole.index("Night 1") < whole.index("Cut") < whole.index("Night 2 begins: Heist")
    assert "Slip" not in whole
    alder = crew("log --who alder")
    assert "Cut" in alder and "Ash marks 2" in alder and "Bravo" not in alder
    assert "hid" in crew("log --who bravo")
    assert "Cut" not in crew("log --night 2")
    assert "marks" not in crew("log --night 1")


def test_a_new_command_ends_the_redo(crew):
    crew("stress Ash 1", "stress Ash 2", "undo 2", "redo", "stress Ash 4")
    assert "nothing to redo" in crew.refused("redo")
    crew("undo")
    assert crew.who("Ash")["stress"] == 1


def test_undo_works_round_hand_edits(demo):
    demo("stress Ash 2", "pc set Ash name=Alder", "pc remove Oskar", "clock remove tactics")
    demo.edit("# Delvin still", '[[characters]]\nname = "First"\n\n# Delvin still')
    demo.edit("coin = 4", "coin = 9 # mine")
    demo("undo 4")
    now = demo.json()
    assert {who["name"] for who in now["characters"]} == {
        "First",
        "Delvin",
        "Ash",
        "Mirèle",
        "Oskar",
    }
    assert (demo.who("Ash")["stress"], now["encounters"][0]["clocks"][1]["name"]) == (0, "Tactics")
    assert "coin = 9 # mine" in demo.text
    demo("redo 4")
    assert demo.who("Alder")["stress"] == 2


def test_undo_refuses_over_a_hand_edit_of_the_same_value(demo):
    demo("stress Delvin 3")
    demo.edit("stress = 5", "stress = 7")
    assert "Delvin > stress has been edited by hand" in demo.refused("undo")
    demo("undo --force")
    assert demo.text == demo.example


def test_choosing_a_campaign(gm, monkeypatch):
    assert "bstprep new" in gm.refused("show")
    gm("new One")
    assert gm.json()["name"] == "One"
    gm("new Two")
    assert "One and Two" in gm.refused("show")
    gm("use two")
    assert gm.json()["name"] == "Two"
    monkeypatch.setenv("BSTPREP_CAMPAIGN", "One")
    assert gm.json()["name"] == "One"
    for line in ("show -c Two", "show --campaign campaigns/Two.toml", "-c Two show", "show Two"):
        assert gm.json(line)["name"] == "Two"
    assert "already" in gm.refused("new ONE")
    assert "Did you mean Two" in gm.refused("show -c Twoo")


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\\\b", "..", "con", "' '", "x" * 300])
def test_a_name_never_escapes_the_folder(gm, name):
    assert "cannot name a file" in gm.refused(f"new {name}")


def test_a_new_campaign_does_not_inherit_a_deleted_ones_history(gm):
    gm("new game", "pc add Ash")
    gm.file.unlink()
    gm("new game")
    assert "nothing to undo" in gm.refused("undo")
    assert "Ash" in Path("campaigns/game.toml.last-good.old-1").read_text()


def test_matching_names(crew):
    crew("pc add Ashlyn", "pc add Björn")
    assert [crew.who(typed)["name"] for typed in ("ASH", "ashl", "bjorn")] == [
        "Ash",
        "Ashlyn",
        "Björn",
    ]
    assert "Ash or Ashlyn" in crew.refused("stress as 1")
    assert "Did you mean Cato" in crew.refused("stress Kato 1")
    assert "already" in crew.refused("npc add ASH")


def test_every_way_to_write_a_setting(crew):
    crew("pc add Dov --playbook Lurk --actions prowl=2,hunt=1 --approaches 1,2,3 stress=2")
    crew("pc set Dov stress+=3 trauma=cold,soft trauma-=co 'Max Stress' 11 gear=armor")
    dov = crew.who("Dov")
    assert (dov["playbook"], dov["actions"]["prowl"], dov["approaches"]["cunning"]) == (
        "Lurk",
        2,
        3,
    )
    assert (dov["stress"], dov["max_stress"], dov["trauma"]) == (5, 11, ["soft"])
    assert dov["gear"] == ["Armour"]
    assert "Did you mean stress" in crew.refused("pc set Dov strses=1", 2)
    assert "0 to 11" in crew.refused("pc set Dov stress=12")
    assert "1, 2 and 3" in crew.refused("pc set Dov power=3")


def test_renaming_and_removing_in_mid_fight(brawl):
    brawl("roll Ash --rolled 4", "pc set Ash name=Alder", "pc remove Cato")
    fight = brawl.json()["fight"]
    assert (fight["crew"], fight["acted"]) == (["Alder", "Bravo"], ["Alder"])


def test_the_log_follows_a_character_under_any_of_their_names(crew):
    crew("harm Ash 1 Cut", "pc set Ash name=Alder", "harm Bravo 1 Slip", "pc set Bravo name=Ash")
    crew("harm Cato 1 Burn", "pc remove Cato")
    assert "Slip" in crew("log --who Ash") and "Cut" not in crew.out
    assert "Slip" in crew("log --who bravo")
    assert "Burn" in crew("log --who cato")
    crew.edit('"Alder"', '"Birch"')
    assert "Cut" in crew("log --who Birch")
    crew("stress Birch 1", "undo")
    assert "Cut" in crew("log --who Birch") and "Cut" in crew("log --who Alder")


def test_the_log_finds_whoever_an_event_marks(brawl):
    brawl("roll Ash --rolled 6 --group Bravo=2")
    for name, is_there in (("Bravo", True), ("Cato", False)):
        commands = [entry["command"] for entry in brawl.json(f"log --who {name}")["entries"]]
        assert ("roll" in commands) == is_there


def test_a_long_log_is_streamed(crew):
    crew("note first", "note " + "x" * 5000)
    first, long = crew.history.read_bytes().splitlines(keepends=True)
    crew.history.write_bytes(first + long * 2000)
    with Path("log.json").open("w") as file, redirect_stdout(file):
        tracemalloc.start()
        crew("log --json")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    entries = json.loads(Path("log.json").read_text())["entries"]
    assert (len(entries), entries[0]["events"][0]["text"]) == (2001, "first")
    assert peak < crew.history.stat().st_size / 2
