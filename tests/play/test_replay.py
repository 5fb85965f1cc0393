"""Every change is recorded as a call, so that `fix` gives the night that was meant."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

import bstprep
from bstprep.app import fixing
from bstprep.app.recording import every_rule, recall
from bstprep.rules.dice import Dice
from bstprep.rules.fights.attempt import Attempt
from tests.conftest import EXAMPLE
from tests.test_front_ends import NIGHT

FROZEN = Path(__file__).parent.parent / "frozen"


def test_every_id_that_a_history_may_hold_still_names_a_rule():
    assert set((FROZEN / "rule-ids.txt").read_text("utf-8").split()) <= set(every_rule())


def test_no_two_rules_share_an_id():
    rules = Path(bstprep.__file__).parent / "rules"
    marked = sum(path.read_text("utf-8").count("\n@rule\n") for path in rules.rglob("*.py"))
    assert marked == len(every_rule())


def test_the_calls_in_a_released_history_can_be_played(demo):
    library = bstprep.Game().library(None)
    rows = (FROZEN / "format-1-release-2/game.history.jsonl").read_text("utf-8").splitlines()
    calls = [entry["call"] for entry in map(json.loads, rows) if entry.get("call")]
    assert len(calls) > 20 and all(recall(call, library) for call in calls)


def test_every_change_is_recorded_as_a_call(demo):
    more = [
        *("pc add Rook gear=Armour abilities=Vigorous", "npc add Grull", "recoup delvin sweat"),
        *("encounter 1 --seed 1 --start", "clock add --seed 1", "clock reroll 1", "fight end"),
        *(
            "faction roll",
            "downtime rest",
            "prep --seed 1 --start",
            "xp ash 8",
            "xp ash --advance savage",
        ),
        "duel turn --bid Ash=4t --bid Bravo=3s --line Ash=power:3b --line Bravo=Out",
        "duel task ash power:1b --against 2",
    ]
    demo(*NIGHT, "harm ash 1 Cut", *more)
    game = bstprep.Game()
    entries = list(game.file.story())
    library = game.library(game.load())
    assert [e["command"] for e in entries if not recall(e.get("call", ()), library)] == []


@pytest.mark.parametrize("more", [1, 2])
def test_a_change_to_a_sheet_is_made_again(ambush, more):
    ambush("roll mir 5", f"pc set ash stress+={more}", "fix mir 5 +ash")
    assert ambush.who("ash")["stress"] == 1 + more


def test_a_fix_uses_todays_names(ambush):
    ambush("roll ash 2 whi +del", "pc set ash name=Vey", "pc set del name=Ash")
    ambush("clock set whisper name=Witch", "fix vey 6 witch +ash")
    assert (ambush.who("vey")["ticks"], ambush.who("ash")["stress"]) == (1, 3)
    assert ambush.filled() == [0, 0, 1, 0, 0]


def test_a_fixed_roll_stays_in_its_night(demo):
    demo("session start", "fight start", "roll ash 4", "session end", "session start", "fix ash 6")
    nights = {e["command"]: e["night"] for e in demo.json("log")["entries"]}
    assert (nights["roll"], nights["session end"], nights["session start"]) == (1, 1, 2)


def test_a_fix_does_not_reach_back_past_the_start_of_the_fight(demo):
    demo("roll ash 4", "fight start")
    assert "no roll lately" in demo.refused("fix ash 6")


def test_a_fix_is_not_saved_over_a_later_change(ambush):
    ambush("roll ash 4")
    game = bstprep.Game()
    planned = fixing.plan_fix(game, Attempt("Ash", Dice((6,))), ())
    ambush("stress oskar 1")
    with pytest.raises(bstprep.Stale):
        fixing.commit_fix(game, planned)
    assert ambush.who("oskar")["stress"] == 1


def a_roll(luck, who, names):
    ally = luck.choice([name for name in names if name != who])
    extra = luck.choice(["", "", "push", f"+{ally}", "g", "c"])
    return f"{who} {luck.choice(['1', '4', '6', '66'])} @{luck.randint(1, 2)} {extra}"


def a_night(luck):
    """A wrong roll, the right one, what follows, and the right one under its last names."""
    names = ["Delvin", "Ash", "Mirèle", "Oskar"]
    wrong, right = (a_roll(luck, "Ash", names) for _ in range(2))
    fix, after = right, []
    for step in range(luck.randint(1, 6)):
        place = luck.randrange(4)
        who = names[place]
        if luck.random() < 0.25:
            names[place] = f"{['Vey', 'Kit', 'Rook', 'Tam', 'Lio', 'Zed'][step]}"
            fix = " ".join(
                word.replace(who, names[place]) if word.lstrip("+") == who else word
                for word in fix.split()
            )
            after.append(f"pc set {who} name={names[place]}")
            continue
        edits = ["stress+=1", "stress=2", "ticks=1", "armor=armor,heavy", "abilities+=Survivor"]
        lines = [f"pc set {who} {luck.choice(edits)}", f"{who} stress 1", f"recoup {who} sweat"]
        lines += ["clock set 1 size=8", "coin +1"] + [a_roll(luck, who, names)] * 3 * (place != 1)
        after.append(luck.choice(lines))
    return wrong, right, after, fix


def played(name, lines):
    """The game after these lines, or None if one of them is refused."""
    Path(f"{name}.toml").write_text(EXAMPLE, encoding="utf-8")
    game = bstprep.Game(f"./{name}.toml")
    try:
        for line in ["fight start", *lines]:
            bstprep.enter(game, line)
    except bstprep.UserError:
        return None
    return game


def test_a_corrected_night_is_the_night_typed_rightly(gm):
    luck, kinds = random.Random(7), Counter()
    for number in range(50):
        wrong, right, after, fix = a_night(luck)
        slipped, meant = (
            played(f"a{number}", [wrong, *after]),
            played(f"b{number}", [right, *after]),
        )
        if slipped and meant:
            bstprep.enter(slipped, f"fix {fix}")
            assert slipped.load() == meant.load(), (wrong, right, after)
            kinds["renamed" if any("name=" in line for line in after) else "edited"] += 1
    assert min(kinds["renamed"], kinds["edited"]) >= 10, kinds
