"""Long seeded runs of commands from both games, sensible and not."""

import json
import random
import tomllib
from collections import Counter

import pytest

from bstprep.rules.draft import Draft
from tests.cli.random_commands import game_night

MUST_BE_PLAYED = ("roll", "duel", "clock", "downtime", "score", "faction", "xp", "hide")


@pytest.fixture
def given(monkeypatch):
    """Each campaign that a rule is given, with what it held at that moment."""
    seen, begin = [], Draft.__init__

    def watched(draft, campaign):
        seen.append((campaign, campaign.model_dump()))
        begin(draft, campaign)

    monkeypatch.setattr(Draft, "__init__", watched)
    return seen


def check_ranges(state):
    stacks = state.get("rules", {}).get("wound_penalties_stack")
    for who in state["characters"] + state["npcs"]:
        slots = Counter(harm["level"] for harm in who.get("harm", []))
        assert slots[1] <= 2 and slots[2] <= 2 and slots[3] <= 1 and set(slots) <= {1, 2, 3, 4}
        shared = state["crew"].get("abilities", []) if who in state["characters"] else []
        abilities = who.get("abilities", []) + shared
        assert 0 <= who.get("stress", 0) < (10 if "Survivor" in abilities else 9)
        assert 0 <= who.get("healing", 0) < (3 if "Vigorous" in abilities else 4)
        assert 0 <= who.get("ticks", 0) < 4
        wounds = who.get("wounds", 0)
        assert 0 <= wounds <= 3
        for humour, points in who.get("humours", {}).items():
            pain = 2 * (wounds if stacks else min(wounds, 1)) * (humour == "tears")
            assert 0 <= points <= who.get("max_humours", {}).get(humour, 10) + pain
    clocks = [clock for each in state["encounters"] for clock in each.get("clocks", [])]
    long = [
        clock for key in ("projects", "factions", "score_clocks") for clock in state.get(key, [])
    ]
    for clock in clocks + long:
        assert 0 <= clock["filled"] <= clock["size"]
    crew = state["crew"]
    assert crew.get("coin", 0) >= 0 and crew.get("rep", 0) >= 0
    assert 0 <= crew.get("heat", 0) < 9 and 0 <= crew.get("wanted", 0) <= 4
    factions = {each["name"] for each in state.get("faction_sheets", [])}
    assert {each.get("faction", "") for each in state["encounters"]} <= {"", *factions}


@pytest.mark.parametrize("seed", range(3))
def test_a_long_random_run(demo, given, seed, monkeypatch):
    monkeypatch.delattr("bstprep.store.transaction.rewrite")
    luck, accepted = random.Random(seed), Counter()
    comments = [line[line.index("#") :] for line in demo.example.splitlines() if "#" in line]
    for line in (line for _ in range(3) for line in game_night(luck)):
        before = demo.files()
        code = demo.attempt(line)
        assert all(campaign.model_dump() == held for campaign, held in given), line
        given.clear()
        if code:
            # A short line cannot be read if it names someone or something that has gone.
            is_unread = "so nothing was done" in demo.err or "You may have meant" in demo.err
            assert demo.err.strip() and code in ((1, 2) if is_unread else (1,)), line
            assert demo.files() == before, line
            continue
        assert demo.out.strip(), line
        accepted[line.split()[0]] += 1
        check_ranges(tomllib.loads(demo.text))
        assert all(comment in demo.text for comment in comments), line
    assert accepted.total() > 150 and all(accepted[name] for name in MUST_BE_PLAYED)
    assert json.loads(demo("log --json"))["entries"] and demo("log --all")
    ended = demo.json()

    # A hand edit forces undo to work by values, and then the same run is undone by its text.
    saved = demo.files()
    demo.write(demo.text + "# edited\n")
    demo("undo 999")
    by_value = demo.json()
    for path, raw in saved.items():
        path.write_bytes(raw)
    assert demo.json() == ended
    demo("undo 999")
    assert demo.text == demo.example
    assert demo.json() == by_value
