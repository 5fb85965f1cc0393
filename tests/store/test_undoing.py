"""Undo does all that it says, in the right campaign, or says what it could not."""

import json
import shutil
from pathlib import Path

import pytest

from bstprep.model.encounter import ClockTrigger, LongClock
from bstprep.store.history.entries import sealed
from bstprep.store.transaction import CampaignFile

ASH = '[[characters]]\nname = "Ash"'


def names(gm):
    return [who["name"] for who in gm.json()["characters"]]


def as_the_first_release_wrote_it(gm, *dropped):
    """Takes later keys out of the history's entries, and `dropped` out of the values in them."""

    def older(value):
        if isinstance(value, dict):
            return {key: older(each) for key, each in value.items() if key not in dropped}
        return [older(each) for each in value] if isinstance(value, list) else value

    entries = [json.loads(line) for line in gm.history.read_bytes().splitlines()]
    for entry in entries:
        entry["changes"] = older(entry["changes"])
        for key in ("crc", "before", "source", "removed"):
            entry.pop(key, None)
    gm.history.write_bytes(b"".join(map(sealed, entries)))


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("pc add Vye", '"Vye"', '"Vey"'),
        ("clock add Dgos text=Grr", '"Dgos"', '"Dogs"'),
        ("faction add Rtas", '"Rtas"', '"Rats"'),
        ("stress Ash 1", '"Ash"', '"Alder"'),
        ("pc set Ash name=Aldr", '"Aldr"', '"Alder"'),
    ],
)
def test_what_was_renamed_by_hand_is_out_of_reach(demo, line, old, new):
    demo(line)
    demo.edit(old, new)
    edited = demo.text
    assert "renamed or removed by hand" in demo.refused("undo")
    for way in ("undo", "redo"):
        (told,) = demo.json(f"{way} --force")["events"]
        assert told["left"] and not told["events"] and f"Could not {way}" in demo.err
        assert demo.text == edited
    assert "Undid" not in demo("undo --force")


def test_a_forced_undo_does_the_part_that_it_can(crew):
    crew("stress all 2")
    crew.edit('"Cato"', '"Kato"')
    assert "Undid part of" in crew("undo --force") and "Cato > stress" in crew.err
    assert [who["stress"] for who in crew.json()["characters"]] == [0, 0, 2]


def test_redo_claims_nothing_that_was_put_back_by_hand(demo):
    demo("stress Delvin 3")
    demo.edit("stress = 5", "stress = 2")
    demo("undo", "redo")
    assert "Could not redo" in demo.err and demo.who("Delvin")["stress"] == 2


@pytest.mark.parametrize("first_release", [False, True])
def test_another_campaigns_history(gm, first_release):
    gm("new game --example", "new b", "pc add Zed -c b", "pc remove Zed -c b")
    shutil.copy("campaigns/b.history.jsonl", gm.history)
    if first_release:
        as_the_first_release_wrote_it(gm)
    assert "another campaign" in gm.refused("undo -c game")
    gm("stress Ash 1 -c game", "undo -c game")
    assert "another campaign" in gm.refused("undo -c game")
    assert first_release or "another campaign" in gm.refused("undo --force -c game")


def test_another_campaigns_file_in_this_ones_place(gm):
    gm("new game", "pc add Zed", "pc remove Zed")
    gm.write(gm.example)
    assert 'called "game"' in gm.refused("undo")


def test_the_history_of_a_copy_that_went_its_own_way(demo):
    demo("stress Ash 1")
    shutil.copytree("campaigns", "copy")
    demo("pc add Zed -c copy/game.toml", "pc remove Zed -c copy/game.toml", "stress Ash 1")
    shutil.copy("copy/game.history.jsonl", demo.history)
    assert "does not lead to this file" in demo.refused("undo")
    demo("undo --force")
    assert "Zed" in names(demo)


def test_another_git_branch(demo):
    Path(".git").mkdir()
    Path(".git/HEAD").write_text("ref: refs/heads/what-if\n")
    demo("pc add Zed", "pc remove Zed")
    Path(".git/HEAD").write_text("ref: refs/heads/main\n")
    demo.edit("coin = 4", "coin = 7")
    assert 'git branch "what-if"' in demo.refused("undo")


def test_a_file_that_has_gone_back_in_time(demo):
    demo("stress Ash 1", "pc add Zed", "pc remove Zed")
    demo.write(demo.example)
    assert "gone back" in demo.refused("undo")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("coin = 4", "coin = 9"),
        ('name = "Gallows Row"', 'name = "Hangman Lane"'),
        ("sweat = 7", "sweat = 6"),
        ('playbook = "Leech"', 'playbook = "Hound"'),
        ("# Delvin still", '[[characters]]\nname = "First"\n\n# Delvin still'),
        ("# Ash is new.", "# Ash is new here."),
    ],
)
@pytest.mark.parametrize("first_release", [False, True])
def test_a_comment_returns_with_its_entry(demo, old, new, first_release):
    demo.edit(ASH, f"# Ash is new.\n{ASH} # for now")
    start = demo.text
    demo("pc remove Ash")
    if first_release:
        as_the_first_release_wrote_it(demo)
    demo.edit(old, new)
    demo("undo")
    assert demo.text == start.replace(old, new)


def test_comments_return_through_several_undos(demo):
    demo.edit("[crew]", "[rules]\n# We tried it.\nspill_ticks = true # and liked it\n\n[crew]")
    start = demo.text
    demo("rules unset spill_ticks", "pc remove Oskar", "clock remove tactics", "forget knife")
    demo.edit("coin = 4", "coin = 9")
    demo("undo 4", "redo 4")
    demo.edit("rep = 2", "rep = 3")
    demo("undo 4")
    assert demo.text == start.replace("coin = 4\nrep = 2", "coin = 9\nrep = 3")


def test_an_old_history_knows_nothing_of_newer_keys(demo):
    demo("clock add Dogs text=Grr", "pc add Vey", "pc remove Oskar")
    as_the_first_release_wrote_it(demo, "abilities", "xp", "triggers", "hidden", "forbids")
    demo.edit('name = "Dogs"', 'name = "Dogs"\nhidden = true')
    demo("undo 2")
    assert names(demo) == ["Delvin", "Ash", "Mirèle", "Oskar"]
    assert "Dogs has been edited by hand" in demo.refused("undo")


def test_the_newer_keys_undo_by_value(demo):
    start = demo.json()
    triggers = [ClockTrigger(when="each_round", ticks=1), ClockTrigger(when="full", heat=1)]

    def play(before):
        now = before.twin()
        now.encounters[0].clocks[0].triggers = triggers
        now.score_clocks.append(LongClock(name="Alarm", size=4))
        return now, []

    CampaignFile(demo.file).change("arm", play)
    lines = '  { when = "each_round", ticks = 1 },\n  { when = "full", heat = 1 },\n'
    assert f"triggers = [\n{lines}]\n" in demo.text
    demo("faction add Rats tier=2", "faction set Rats status=-1", "clock tick Alarm 1")
    end = demo.json()
    demo.write(demo.text + "# mine\n")
    assert (demo("undo 4") and demo.json()) == start
    demo.write(demo.text + "# more\n")
    assert (demo("redo 4") and demo.json()) == end
