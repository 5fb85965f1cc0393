"""A campaign with the keys of the second release. Never edit or regenerate its files."""

import json
import shutil
from pathlib import Path

import pytest

from tests.store.test_frozen import holds

FROZEN = Path(__file__).parent.parent / "frozen" / "format-1-release-2"


@pytest.fixture
def old(gm):
    shutil.copytree(FROZEN, "campaigns", ignore=shutil.ignore_patterns("start.toml", "show.json"))
    return gm


def test_it_opens_whole_and_plays_on(old):
    assert holds(old.json(), json.loads((FROZEN / "show.json").read_text(encoding="utf-8")))
    story = old("log --all")
    assert not old.err and "Night 2" in story and "Rivals or Unquiet Dead" in story
    assert "The score against The Eel Wives is over" in old("show eel")
    old("fix Ash 6")


def test_its_history_undoes_to_the_start(old):
    old("undo 999")
    assert old.file.read_bytes() == (FROZEN / "start.toml").read_bytes()


def test_its_history_undoes_by_value_after_an_edit(old):
    old.write(old.text + "# edited\n")
    old("undo 999")
    shutil.copyfile(FROZEN / "start.toml", "start.toml")
    assert old.json() == old.json("show -c start.toml")
