"""The odds of a tier 6 fight with three bosses, four specials and six characters.

One fight is drawn by `encounter`. The other is written here with a rule on every clock, so that
the figure does not rest on a lucky draw.
"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Target, command, python
from bstprep.model.campaign import Campaign
from bstprep.store.toml.writing import block

ENEMIES = " --boss" * 3 + " --special" * 4


def _clock(name: str, kind: str, *triggers: dict[str, object], **keys: object) -> dict[str, object]:
    size = {"tier": 6, "boss": 8}.get(kind, 4)
    return {"name": name, "kind": kind, "size": size, "triggers": list(triggers), **keys}


BUSY = [
    _clock("Shields", "tier", effect=-1),
    _clock("Self-repair", "tier", {"when": "each_round", "clears": 1}),
    _clock("Tactics", "tier", position=-1),
    _clock("Powder keg", "tier", {"when": "fuse", "round": 4, "ticks": 2}),
    _clock("Sniper", "tier", {"when": "each_round", "round": 2, "ticks": 1, "who": "mark"}),
    _clock("Acid", "tier", forbids=["armor"]),
    _clock("Surgeon", "special", {"when": "each_round", "clears": 1, "target": "other"}),
    _clock("Hound", "special", guards="Foreman"),
    _clock("Bomber", "special", {"when": "full", "ticks": 1, "who": "all"}),
    _clock("Duellist", "special", {"when": "attacked", "ticks": 1}),
    _clock("Foreman", "boss", {"when": "half", "clears": 2}, {"when": "attacked", "ticks": 1}),
    _clock(
        "Witch",
        "boss",
        {"when": "half", "ticks": 2, "who": "all"},
        {"when": "each_round", "round": 3, "ticks": 1},
    ),
    _clock(
        "Leech",
        "boss",
        {"when": "half", "clears": 3, "target": "other"},
        {"when": "attacked", "clears": 1},
    ),
    _clock("Final", "final"),
]


def targets() -> Iterator[Target]:
    busy = {
        "name": "Busy",
        "characters": [{"name": f"Scoundrel {letter}"} for letter in "ABCDEF"],
        "encounters": [{"name": "Busy", "tier": 6, "clocks": BUSY}],
    }
    text = block((), Campaign.model_validate(busy))
    Path("campaigns/busy.toml").write_text(text, encoding="utf-8")
    show = command("show", "busy")
    yield "`odds`, every clock acting / `show`", "at most 2", command("odds", "busy"), show
    twice = command("odds Busy Busy", "busy")
    yield "`odds` of that fight twice / `show`", "at most 3", twice, show
    best = command("odds --best-order", "busy")
    yield "`odds --best-order`, every clock acting / `show`", "at most 6", best, show
    best = command("odds Grand --best-order", "grand")
    yield "`odds --best-order`, tier 6 / `show`", "at most 6", best, command("show", "grand")
    draw = command(f"encounter --tier 6 --seed 1{ENEMIES}", "grand")
    yield (
        "`encounter`, tier 6, seven enemies / bare program",
        "at most 1.5",
        draw,
        python("bare.py"),
    )
