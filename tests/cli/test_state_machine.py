"""Long seeded runs of commands from both games, sensible and not."""

import json
import random
import tomllib
from collections import Counter

import pytest

NAMES = ["Delvin", "Ash", "Mirèle", "Oskar", "Bravo", "Nessa"]


def any_command(luck):
    def one(*choices):
        return luck.choice(choices)

    def sometimes(text):
        return text if luck.random() < 0.15 else ""

    who, other, third = luck.sample(NAMES, 3)
    dice = "--rolled " + ",".join(str(luck.randint(1, 6)) for _ in range(luck.randint(1, 3)))
    humour, level, seed = one("blood", "sweat", "tears"), luck.randint(1, 4), luck.randint(0, 99)

    def bid():
        return f"{luck.randint(0, 3)}b{luck.randint(0, 3)}s{luck.randint(0, 3)}t"

    extras = ["--push both", f"--assist {other}", f"--group {third}=2", f"--protect {other}"]
    extras += ["--set-up", "--harm", f"--on {level}", "--no-attack"]
    roll = f"roll {who} -p {one(*'drc')} -e {one(*'rsg')} {dice} " + " ".join(
        map(sometimes, extras)
    )
    return one(
        *[roll] * 12,
        *[f"take {who} --all", f"resist {who} {dice}", f"armor {who}"] * 2,
        *(f"fight {verb}" for verb in ("start --reset", "start", "end", "end", "reset")),
        *(f"fight {verb} {who}" for verb in ("join", "leave")),
        *(f"clock {rest}" for rest in (f"add --seed {seed}", f"remove {level}", "set 1 size=3")),
        f"clock tick {one(who, level)} {luck.randint(-5, 5)}",
        f"clock reroll {level} --seed {seed}",
        f"encounter -t {level} --boss --seed {seed} --save E{level} --replace",
        f"forget E{level}",
        f"protect {who} --by {other}",
        f"harm {who} {level} H{seed} {sometimes('--armor')}",
        f"stress {who} {luck.randint(-4, 6)}",
        f"treat {who}",
        "score start",
        "downtime start",
        "downtime end",
        f"downtime recover {who} {dice} {one('--free', '', f'--healer {other}', '--coin 1')}",
        f"downtime recover all --free --seed {seed}",
        f"downtime {one('vice', 'mend')} {who} {dice}",
        f"downtime project {who} P{level} --size 4 {dice}",
        f"downtime other {who}",
        f"crew set coin={one(0, 3, 'off')} at_war={one('true', 'false')}",
        f"rules set {one('spill_ticks', 'wound_penalties_stack')} {one('true', 'false')}",
        f"rules set free_recovery {one('roll', 'automatic', 'off')}",
        "rules unset spill_ticks wound_penalties_stack",
        f"pc set {who} {one('trauma=none', 'wounds=0', 'stress=8', 'gear=Armour', 'max_tears=6')}",
        one("pc add Nessa", "pc add Nessa", "pc remove Nessa"),
        f"recoup {one(who, 'all')} {humour} {sometimes('--full')}",
        f"spend {who} {humour} {level * 2}",
        f"wound {who}",
        *[f"duel initiative --bid {who}={bid()} --bid {other}=auto --seed {seed}"] * 2,
        *[f"duel contest --bid {who}=p:{bid()} --bid {other}=c:{bid()} --goal wound"] * 2,
        f"duel contest --bid {who}=sly --bid {other}=reckless --ally {third}={who}:1t --seed 1",
        "duel contest --unopposed",
        f"duel task {who} t:{bid()} --against {seed % 12}",
        "duel end",
        one("session start", "session end", f"note {who} laughs"),
        *["undo"] * 2,
        "redo",
    )


def check_ranges(state):
    stacks = state.get("rules", {}).get("wound_penalties_stack")
    for who in state["characters"] + state["npcs"]:
        slots = Counter(harm["level"] for harm in who.get("harm", []))
        assert slots[1] <= 2 and slots[2] <= 2 and slots[3] <= 1 and set(slots) <= {1, 2, 3, 4}
        assert 0 <= who.get("stress", 0) < 9
        assert 0 <= who.get("ticks", 0) < 4 and 0 <= who.get("healing", 0) < 4
        wounds = who.get("wounds", 0)
        assert 0 <= wounds <= 3
        for humour, points in who.get("humours", {}).items():
            pain = 2 * (wounds if stacks else min(wounds, 1)) * (humour == "tears")
            assert 0 <= points <= who.get("max_humours", {}).get(humour, 10) + pain
    clocks = [clock for each in state["encounters"] for clock in each.get("clocks", [])]
    for clock in clocks + state.get("projects", []):
        assert 0 <= clock["filled"] <= clock["size"]
    assert state["crew"].get("coin", 0) >= 0


@pytest.mark.parametrize("seed", range(6))
def test_a_long_random_run(demo, seed, monkeypatch):
    monkeypatch.delattr("bstprep.store.transaction.rewrite")
    luck, accepted = random.Random(seed), Counter()
    comments = [line[line.index("#") :] for line in demo.example.splitlines() if "#" in line]
    for _ in range(500):
        line, before = any_command(luck), demo.files()
        if code := demo.attempt(line):
            assert code == 1 and demo.err.strip(), line
            assert demo.files() == before, line
            continue
        assert demo.out.strip(), line
        accepted[line.split()[0]] += 1
        check_ranges(tomllib.loads(demo.text))
        assert all(comment in demo.text for comment in comments), line
    assert accepted.total() > 150 and accepted["duel"] and accepted["roll"]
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
