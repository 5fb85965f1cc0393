"""What the manual takes from the code. `python -m tests.manual [PAGE]...` rewrites them."""

import contextlib
import functools
import io
import json
import os
import random
import re
import shlex
import sys
import tempfile
from pathlib import Path
from typing import get_args
from unittest import mock

from benchmarks import strategy
from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.cli.app import run
from bstprep.commands.odds import MOST_FIGHTS
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import Ratings
from bstprep.model.content import Content
from bstprep.model.fields import Choice, Several, Text, Tracked, Whole
from bstprep.model.ruleset import Ruleset
from bstprep.play.line_runner import SHOWN_ON_THE_BOARD, LineRunner, Said
from bstprep.store.toml.writing import inline
from bstprep.views.listings import house_rules
from bstprep.views.terminal import Para, Screen

_TYPED = r"(?m)^(>|\$ bstprep) (.*)\n((?:(?!>|\$ ).*\n)*)"
DOCS = Path(__file__).parent.parent / "docs"
# Keys that bstprep writes for itself. Only the schema describes them.
BOOKKEEPING = {
    "Campaign": "used_effects past_jobs between_scores session score fight duel downtime "
    "prepared_scores",
    "Character": "fresh_trauma out_of_score pending_harm protected_harm healing_lost "
    "free_assists_used dared engaged_at unplaced_xp recouped",
    "Harm": "resisted just_given passed_over",
    "Clock": "halved drawn_as",
    "Encounter": "seed won",
    "Faction": "bosses",
    "Thread": "kind who",
}
# Keys that a list only names, with the reason that they need no more.
_ON_THE_SHEET = "As on the Blades sheet."
_IN_THE_SCHEMA = "See the schema."
ONLY_NAMED = {
    "Campaign": {
        "content": "See [Your own content](content.md).",
        "rules action_names": "See [House rules](house-rules.md).",
        "printing": "Its `paper`, `margin`, `templates` and `stylesheet` are for "
        "[printing](printing.md).",
    },
    "Crew": {
        "name lair wanted tier hold turf claims upgrades": _ON_THE_SHEET,
        "coin rep heat": "Counts, which are [not kept](crew.md) if you leave them out.",
    },
    "Character": {
        "alias playbook vice friend rival coin stash items stress trauma": _ON_THE_SHEET,
        "wounds wounds_treated scars lost_reputation": "See [Duels](duels.md).",
        "gear talents": "Lists of names from `bstprep gear`.",
        "temperament": "See [Bidding](bidding.md#temperaments).",
    },
    "ClockRules": {
        "tell position effect forbids taxes weak_to guards triggers": (
            "See [Clocks that act](fights.md#clocks-that-act)."
        )
    },
    "ClockEffect": {"kind": "One of tier (the default), special, hazard, boss and final."},
    "Place": {"hazard dangers obstacles": _IN_THE_SCHEMA},
    "Prep": {"obstacles dangers harms": _IN_THE_SCHEMA},
    "Job": {"obstacle": _IN_THE_SCHEMA},
    "Ability": {"heals_self asset_steps": "See above."},
    "Opponent": {"approaches humours temperament": "As for [a character](campaign-file.md#keys)."},
}


@contextlib.contextmanager
def empty_folder():
    settings = {"COLUMNS": "92", "LANG": "C.UTF-8", "LC_ALL": "", "BSTPREP_CAMPAIGN": ""}
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryDirectory() as state,
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, settings, BSTPREP_STATE=state),
    ):
        yield


def output(line):
    screen = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\n")
    with contextlib.redirect_stdout(screen):
        assert run(shlex.split(line)) == 0, line
    screen.seek(0)
    return re.sub(r"\d{4}-\d\d-\d\d", "2026-12-25", screen.read())


def table(titles, rows):
    lines = [titles, ["---"] * len(titles), *rows]
    return "\n".join(
        f"| {' | '.join(str(c).replace('|', chr(92) + '|') for c in row)} |" for row in lines
    )


def holds(kind):
    """What a key takes, in brief. Text goes without saying."""
    if isinstance(kind, Several):
        each = holds(kind.each)
        return f"list of {each}" if each else "list"
    if isinstance(kind, Tracked):
        return "a count, or off"
    if isinstance(kind, Whole) and kind.least == kind.most:
        return "a number"
    if isinstance(kind, Whole):
        return "a count" if kind.most == limits.COUNT else f"{kind.least}…{kind.most}"
    if isinstance(kind, Choice):
        return "/".join(filter(None, kind.words))
    return "" if isinstance(kind, Text) else "true/false"


def entry(key, kind, default, about):
    facts = [holds(kind), f"default `{inline(default)}`" if default else ""]
    brief = ", ".join(filter(None, facts))
    return f"- {key} ({brief}): {about}" if brief else f"- {key}: {about}"


def keys(model, path="", seen=None):
    """A table that is met again points back, and so do keys that another has explained."""
    seen = {} if seen is None else seen
    groups = {}
    for base in model.__mro__:
        groups |= ONLY_NAMED.get(base.__name__, {})
    skipped = " ".join(["notes", BOOKKEEPING.get(model.__name__, ""), *groups]).split()
    rows = []
    below = []
    for key, field in model.model_fields.items():
        if key in skipped:
            continue
        if kind := model.kind_of(key):
            default = None if field.is_required() else model.default_of(key)
            shown = f"**`{key}`**" if field.is_required() else f"`{key}`"
            # content.md says once what a repeated name does.
            about = "" if kind.about.startswith("The same name as") else kind.about
            rows.append(entry(shown, kind, default, about) if about else f"- {shown}")
            continue
        inner = (get_args(field.annotation) or [field.annotation])[0]
        place = f"{path}.{key}".lstrip(".")
        names = [name for name in inner.model_fields if name != "notes"]
        if issubclass(inner, Ratings):
            default = inner.default_of(names[0])
            named = [
                name if inner.default_of(name) == default else f"{name} ({inner.default_of(name)})"
                for name in names
            ]
            about = f"{field.description or inner.__doc__} Its keys are {', '.join(named)}."
            rows.append(entry(f"`{key}`", inner.kind_of(names[0]), default, about))
        elif inner in seen:
            rows.append(f"- `{key}`: As `{seen[inner]}`.")
        else:
            seen[inner] = place
            below.append(f"### `{place}`\n\n{inner.__doc__}\n\n{keys(inner, place, seen)}")
    rows = without_repeats(rows, path, seen)
    for group, where in groups.items():
        assert {*group.split()} <= {*model.model_fields}, group
        rows.append(f"- {', '.join(f'`{key}`' for key in group.split())}: {where}")
    return "\n\n".join(filter(None, ["\n".join(rows), *below]))


def without_repeats(rows, path, seen):
    earlier = seen.setdefault("rows", {})
    place = max(earlier, key=lambda place: len({*rows} & earlier[place]), default="")
    shared = [row for row in rows if row in earlier.get(place, ())]
    earlier[path] = set(rows)
    if len(shared) < 4:
        return rows
    named = ", ".join(re.search("`.*?`", row)[0] for row in shared)
    return [*(row for row in rows if row not in shared), f"- {named}: As in `{place}`."]


def house_rule_table():
    """The rules that are a choice. `rules show` has those that are numbers."""
    rows = []
    for rule in house_rules(Ruleset()):
        choices = f" Choose {rule.expected}." if '"' in rule.expected else ""
        if isinstance(rule.default, str | bool):
            rows.append([f"`{rule.key}`", f"`{inline(rule.default)}`", rule.about + choices])
    return table(["Rule", "Default", "Meaning"], rows)


def costs():
    rows = [
        [f"`{r['take_ticks_on']}`", f"`{inline(r['spill_ticks'])}`"]
        + [f"{value:.2f}" for value in (r["rounds"], r["harm"], *r["downtimes"].values())]
        for r in json.loads(output("balance --json"))["rows"]
        if r["tier"] == 2
    ]
    modes = ["Downtimes to heal: free recovery `roll`", "`automatic`", "`off`"]
    return table(["`take_ticks_on`", "`spill_ticks`", "Rounds", "Harm", *modes], rows)


def limits_table():
    rows = [
        (
            "The file",
            f"{limits.FILE_BYTES / 1e6:g} MB, {limits.VALUES} values, nested {limits.NESTING} deep",
        ),
        ("Characters, and GM characters", f"{limits.CHARACTERS} each"),
        ("Encounters, projects and faction clocks", f"{limits.ENCOUNTERS} each"),
        ("Clocks in an encounter", f"{limits.CLOCKS}, of up to {limits.SEGMENTS} segments"),
        ("Triggers on a clock", limits.TRIGGERS),
        ("Dice in a roll", limits.DICE),
        ("Letters in a name, and in other text", f"{limits.NAME} and {limits.TEXT}"),
        ("Items in a list", limits.LIST),
        (
            "Odds",
            f"{limits.FIGHTERS_IN_ODDS} characters, {MOST_FIGHTS} fights and "
            f"{limits.ROLLS_IN_ODDS} rolls on average. Where clocks act, about 800 rolls can be "
            "too many.",
        ),
    ]
    return table(["What", "At most"], rows)


PARTS = {
    "house rules": house_rule_table,
    "costs": costs,
    "campaign keys": lambda: keys(Campaign),
    "content keys": lambda: keys(Content),
    "limits": limits_table,
    "master": strategy.master_table,
    "strategy": strategy.table,
}


def played(runner, line, answers):
    """A line of `play`. Each question is shown after a ?, and its answer after a »."""
    said = Said(line)

    def ask(question):
        typed = answers.pop(0)
        said.answer.extend([Para(f"? {question.prompt}"), Para(f"» {typed}", indent=2)])
        return question.read(typed)

    runner.enter(said, ask)
    assert not answers, line
    screen = Screen(io.TextIOWrapper(io.BytesIO(), encoding="utf-8"))
    text = "".join(f"{each}\n" for each in screen.lines(said.blocks))
    return re.sub(r"\d{4}-\d\d-\d\d", "2026-12-25", text)


def current(path):
    """What this file of the manual should say."""

    @functools.cache
    def runner():
        opened = LineRunner(Table(Game()), random.Random(1))
        opened.unspoken = SHOWN_ON_THE_BOARD
        return opened

    def transcript(block):
        told = ""
        for prompt, line, below in re.findall(_TYPED, block[0]):
            answers = [each.strip() for each in re.findall("»(.*)", below)]
            if prompt == ">" or answers:
                told += f"{prompt} {line}\n{played(runner(), line, answers)}"
            else:
                told += f"$ bstprep {line}\n{output(line)}"
        return f"```console\n{told}```"

    with empty_folder():
        if path.suffix == ".json":
            return output("schema")
        text = re.sub(r"(?s)```console\n.*?```", transcript, path.read_text(encoding="utf-8"))
        return re.sub(
            r"(?s)<!-- ([a-z ]+) -->\n.*?<!-- end -->",
            lambda part: f"<!-- {part[1]} -->\n{PARTS[part[1]]()}\n<!-- end -->",
            text,
        )


FILES = [*sorted(DOCS.rglob("*.md")), DOCS / "campaign.schema.json"]

if __name__ == "__main__":
    for file in [Path(name).resolve() for name in sys.argv[1:]] or FILES:
        file.write_text(current(file), encoding="utf-8")
