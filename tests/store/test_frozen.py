"""tests/frozen holds files saved by released versions. Never edit or regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

FROZEN = Path(__file__).parent.parent / "frozen" / "format-1"


@pytest.fixture
def old(gm):
    Path("campaigns").mkdir()
    for name in ("game.toml", "game.history.jsonl"):
        shutil.copy(FROZEN / name, "campaigns")
    return gm


def holds(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_format_1_opens_whole_and_plays_on(old):
    assert holds(old.json(), json.loads((FROZEN / "show.json").read_text()))
    story = old("log --all")
    assert not old.err and "Night 2" in story and "The Knife reacts: He teleports." in story
    old("roll Ash --rolled 6")


def test_its_history_undoes_to_the_start(old):
    old("undo 999")
    assert old.file.read_bytes() == (FROZEN / "start.toml").read_bytes()


def test_its_history_undoes_by_value_after_an_edit(old):
    old.write(old.text + "# edited\n")
    old("undo 999")
    assert old.json() == old.json(f"show -c '{FROZEN / 'start.toml'}'")
