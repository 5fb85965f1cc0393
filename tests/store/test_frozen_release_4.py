"""A campaign with threads, cohorts and a prisoner. Never edit or regenerate its files."""

import json
import shutil
from pathlib import Path

import pytest

from tests.store.test_frozen import holds

FROZEN = Path(__file__).parent.parent / "frozen" / "format-1-release-4"


@pytest.fixture
def old(gm):
    shutil.copytree(FROZEN, "campaigns", ignore=shutil.ignore_patterns("start.toml", "show.json"))
    return gm


def test_it_opens_whole_and_plays_on(old):
    assert holds(old.json(), json.loads((FROZEN / "show.json").read_text(encoding="utf-8")))
    assert "owes the ferryman" in old("log --all") and not old.err
    assert "The Pike fled" in old("threads")
    old("armor Mirèle", "crew release Ash")
    assert (old.harm("Mirèle"), old.who("Mirèle")["healing"]) == ([], 2)
    assert old.event("roll Ash --rolled 5", "roll")["position"] == "risky"
    assert old.event("roll Mirèle --rolled 5", "roll")["position"] == "desperate"


def test_its_history_undoes_to_the_start(old):
    old("undo 999")
    assert old.file.read_bytes() == (FROZEN / "start.toml").read_bytes()
