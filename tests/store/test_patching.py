"""Random campaigns in random layouts, changed at random. The standard library reads the result."""

import json
import random
import re
import tomllib
from itertools import count
from pathlib import Path

import pytest

from bstprep.model.campaign import Campaign
from bstprep.store.toml.edits import apply_edits, reverse_edits
from bstprep.store.toml.loading import load
from bstprep.store.toml.parsing import read_campaign
from bstprep.store.toml.patching import patch, rewrite


def any_campaign(luck):
    def some(table):
        return {key: value for key, value in table.items() if key in NEEDED or luck.random() < 0.6}

    def names():
        return [name for name in "ABCD" if luck.random() < 0.6]

    def character(name):
        harm = [
            some({"level": n, "name": luck.choice("xy")}) for n in (1, 2, 3) if luck.random() < 0.4
        ]
        return some(
            {
                "name": name,
                "stress": luck.randint(0, 2),
                "trauma": names(),
                "harm": harm,
                "actions": some({"hunt": luck.randint(0, 2), "sway": luck.randint(0, 2)}),
                "notes": luck.choice(["", "a # b", '[[characters]]\nname = "fake"']),
            }
        )

    def encounter(name):
        def clock(name):
            triggers = [{"when": "full", "heat": n} for n in (1, 2) if luck.random() < 0.3]
            return some(
                {"name": name, "size": 4, "filled": luck.randint(0, 2), "triggers": triggers}
            )

        clocks = [clock(name) for name in names()]
        return some({"name": name, "tier": luck.randint(0, 1), "clocks": clocks})

    bonus = some({"sweat": luck.randint(0, 1), "tears": luck.randint(0, 1)})
    dealt = [luck.randint(0, 1), 3, 4]
    rules = {"spill_ticks": luck.random() < 0.5, "dealt_great": dealt, "recoup_bonus": bonus}
    crew = [character(name) for name in names()]
    return some(
        {
            "name": "Game",
            "rules": some(rules),
            "downtime": some({"done": [{"who": who["name"], "what": "vice"} for who in crew[:2]]}),
            "crew": some({"coin": luck.randint(0, 1), "rep": 1}),
            "duel": some({"turn": luck.randint(0, 1)}),
            "characters": crew,
            "encounters": [encounter(name) for name in names()],
        }
    )


NEEDED = ("name", "size", "level", "who", "what", "characters", "when", "heat")


def laid_out(data, luck):
    numbers = count()

    def remark():
        return f" # remark {next(numbers)}." if luck.random() < 0.3 else ""

    def inline(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{key} = {inline(each)}" for key, each in value.items()) + "}"
        if isinstance(value, list) and luck.random() < 0.5:
            return (
                f"[{remark()}\n" + "".join(f"  {inline(each)},{remark()}\n" for each in value) + "]"
            )
        return (
            f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else json.dumps(value)
        )

    def body(table, path):
        lines, below = [], []
        for key, value in table.items():
            inner, way = f"{path}.{key}".lstrip("."), luck.randrange(3)
            gap = luck.choice(["", "\n", f"\n{remark().strip()}\n"])
            if way and value and isinstance(value, list) and isinstance(value[0], dict):
                below += [f"{gap}[[{inner}]]{remark()}\n{body(each, inner)}" for each in value]
            elif way == 1 and isinstance(value, dict):
                rest = body(value, inner)
                implied = rest.lstrip().startswith("[") and luck.random() < 0.5
                below.append(rest if implied else f"{gap}[{inner}]{remark()}\n{rest}")
            elif way == 2 and value and isinstance(value, dict):
                lines += [f"{key}.{k} = {inline(each)}{remark()}\n" for k, each in value.items()]
            else:
                lines.append(f"{key} = {inline(value)}{remark()}\n")
        return "".join(lines + below)

    text = body(data, "")
    return text.rstrip() if luck.random() < 0.2 else text


def remarks(text):
    return re.findall(r"# remark \d+\.", text)


@pytest.mark.parametrize("seed", range(10))
def test_any_change_to_any_layout(seed):
    luck = random.Random(seed)
    for _ in range(60):
        data, new = any_campaign(luck), Campaign.model_validate(any_campaign(luck))
        text, old = laid_out(data, luck), Campaign.model_validate(data)
        assert read_campaign(text.replace("name =", "NAME =", 1), "") == old
        loaded = load(text.encode(), "")
        assert loaded.campaign == old
        # Some entries stay as they were, and the patcher is then not shown their text.
        new.encounters[:1] = old.encounters[:1] if luck.random() < 0.5 else new.encounters[:1]
        untouched = loaded.shared_with(new)[1]
        for edits in (patch(text, old, new, untouched), rewrite(text, new)):
            patched = apply_edits(text, edits)
            assert Campaign.model_validate(tomllib.loads(patched)) == new, f"{text}\n---\n{patched}"
            assert sorted(remarks(patched)) == sorted(remarks(text))
            assert apply_edits(patched, reverse_edits(edits)) == text


def test_one_value_changes_one_line(demo):
    demo("clock tick Delvin -1")
    assert demo.text == demo.example.replace("ticks = 3 #", "ticks = 2 #")


def test_removing_an_entry_leaves_the_next_ones_comment_above_it(demo):
    demo("pc remove Mirèle")
    assert '# Oskar\'s player sits out the duels.\n[[characters]]\nname = "Oskar"' in demo.text


def test_interleaved_entries_keep_their_order(gm):
    gm.write(
        'name = "G"\n[[encounters]]\nname = "E"\n[[characters]]\nname = "A"\n'
        '[[encounters.clocks]]\nname = "C"\nsize = 4\n[[characters]]\nname = "B"\n'
    )
    gm("stress B 1", "clock add D text=x", "pc add F")
    assert re.findall(r'name = "(.)"', gm.text) == list("GEACDBF")


def test_a_table_named_only_by_its_entries_outlives_them(demo):
    demo.write(demo.example + '\n[[downtime.done]]\nwho = "Oskar"\nwhat = "vice"\n')
    demo("pc remove Oskar")
    assert demo.text.endswith("[downtime]\n") and not demo.err
    assert "# Delvin still owes the Knife for the ribs.\n[[characters]]" in demo.text


def test_a_toml_1_0_file_stays_one(gm):
    gm.write('name = "G"\nrules = { spill_ticks = true, dealt_great = [ # more\n 1, 3,\n 4] }\n')
    gm("rules unset dealt_great")
    assert gm.text == 'name = "G"\n# more\nrules = { spill_ticks = true }\n'


def test_a_whole_rewrite_warns_and_keeps_a_copy(demo, monkeypatch):
    monkeypatch.setattr("bstprep.store.transaction.patch", lambda *_: [])
    demo("stress Ash 1")
    (copy,) = Path("campaigns/game.backups").iterdir()
    assert "laid out afresh" in demo.err and copy.name in demo.err
    assert (copy.read_bytes(), demo.who("Ash")["stress"]) == (demo.example.encode(), 1)
