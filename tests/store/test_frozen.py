"""tests/frozen holds files saved by released versions. Never edit or regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

FROZEN = Path(__file__).parent.parent / "frozen"
# For each, some words from its log and the lines with which play goes on.
SAVED = {
    "format-1": (["Night 2", "The Knife reacts: He teleports."], ["roll Ash --rolled 6"]),
    "format-1-release-2": (
        ["Night 2", "Rivals or Unquiet Dead", "The score against The Eel Wives is over"],
        ["show eel", "fix Ash 6"],
    ),
    "format-1-release-3": (
        ["bribed the cook"],
        ["fix Mirèle 6", "duel end", "fight end", "score end", "score start Warrant"],
    ),
    "format-1-release-3-in-a-score": (
        ["Ash wins", "Delvin indulges", "the cook knows their faces", "bribed the porter"],
        ["fix Oskar 6", "fight end", "roll Ash --rolled 6 --on mud", "score end"],
    ),
    "format-1-release-4": (
        ["owes the ferryman", "Ash goes to prison"],
        ["thread done 1", "crew release Ash", "fix Oskar 6", "score end"],
    ),
    "format-1-release-4-after-a-tally": (
        ["the bell was muffled", "Burned"],
        ["take Ash Winded", "resist Ash --rolled 6", "fix Vey 6", "fight end"],
    ),
}
each_saved = pytest.mark.parametrize("folder", SAVED)


def unfreeze(folder):
    Path("campaigns").mkdir()
    for name in ("game.toml", "game.history.jsonl"):
        shutil.copyfile(FROZEN / folder / name, Path("campaigns", name))


def holds(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_frozen_campaign_is_listed():
    assert {each.name for each in FROZEN.iterdir() if each.is_dir()} == SAVED.keys()


@each_saved
def test_it_opens_whole_and_plays_on(gm, folder):
    unfreeze(folder)
    told, lines = SAVED[folder]
    assert holds(gm.json(), json.loads((FROZEN / folder / "show.json").read_bytes()))
    story = " ".join(gm("log --all").split())
    assert ([words for words in told if words not in story], gm.err) == ([], "")
    gm(*lines)


@each_saved
def test_its_history_undoes_to_the_start_and_redoes_to_the_end(gm, folder):
    unfreeze(folder)
    steps = len(gm.json("undo 999")["events"])
    assert gm.file.read_bytes() == (FROZEN / folder / "start.toml").read_bytes()
    gm(f"redo {steps}")
    assert gm.file.read_bytes() == (FROZEN / folder / "game.toml").read_bytes()


@each_saved
def test_its_history_undoes_by_value_after_an_edit(gm, folder):
    unfreeze(folder)
    gm.write(gm.text + "# edited\n")
    gm("undo 999")
    shutil.copyfile(FROZEN / folder / "start.toml", "start.toml")
    assert gm.json() == gm.json("show -c start.toml")


def test_fix_replays_a_roll_that_the_third_release_recorded(gm):
    unfreeze("format-1-release-3-in-a-score")
    assert gm.filled()[0] == 0
    gm("fix Oskar 6")
    # A 6 at standard effect deals 2.
    assert gm.filled()[0] == 2
    gm("undo")
    assert gm.filled()[0] == 0
