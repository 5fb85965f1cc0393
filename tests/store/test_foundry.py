"""The exports under tests/foundry are synthetic: written for these tests, not saved by Foundry."""

import json
from pathlib import Path

import pytest

EXPORTS = Path(__file__).parent.parent / "foundry"
CURRENT, OLDEST = (EXPORTS / name for name in ("current.json", "oldest.json"))


def export(**changes):
    actor = json.loads(CURRENT.read_text())
    actor["system"] |= changes
    Path("actor.json").write_text(json.dumps(actor))
    return "import foundry actor.json"


def test_both_layouts(crew):
    out = crew(["import", "foundry", str(CURRENT), str(OLDEST)])
    assert "Left out: ability (Cloak & Dagger); heritage; coin" in out
    nessa, rook = crew.who("Nessa"), crew.who("Rook")
    keys = ("alias", "playbook", "stress", "max_stress", "trauma", "armor_used", "healing")
    assert [nessa[k] for k in keys] == ["Moth", "Slide", 4, 9, ["cold", "haunted"], ["armor"], 2]
    assert [rook[k] for k in keys] == ["", "Cutter", 10, 10, ["vicious"], ["heavy"], 1]
    dots = {action: n for action, n in nessa["actions"].items() if n}
    assert dots == {"study": 1, "finesse": 1, "prowl": 1, "sway": 3}
    assert crew.harm("Nessa") == [(1, "Winded"), (2, "Slashed arm")]
    assert crew.harm("Rook") == [(3, "Broken leg")]


def test_importing_again_updates_and_keeps_what_foundry_does_not_know(crew):
    crew(export(), "treat Nessa", "pc set Nessa ticks=2 max_stress=10 approaches=1,2,3")
    assert "stress is now 7 (was 4)" in crew(export(stress={"value": 7, "max": 9}))
    nessa = crew.who("Nessa")
    assert (nessa["ticks"], nessa["max_stress"], nessa["approaches"]["cunning"]) == (2, 10, 3)
    assert all(harm["treated"] for harm in nessa["harm"]) and len(crew.json()["characters"]) == 4


def test_dry_run_and_undo(crew):
    line, start = export(), crew.text
    assert "Imported Nessa Vale" in crew(f"{line} --dry-run")
    assert (crew.text, crew.history.exists()) == (start, False)
    crew(line, "undo")
    assert crew.text == start


@pytest.mark.parametrize(
    ("changes", "key", "value"),
    [
        ({"trauma": {"value": 2, "list": [0]}}, "trauma", []),
        ({"trauma": {"list": []}, "traumas": {"soft": True}}, "trauma", []),
        ({"stress": [3]}, "stress", 3),
        ({"stress": {"value": ["3"], "max": "11"}}, "max_stress", 11),
        ({"healing_clock": None}, "healing", 3),
        ({"healing_clock": {"value": [0], "max": 3}}, "healing_size", 3),
        ({"armor-uses": {"armor": "false", "special": [1]}}, "armor_used", ["special"]),
    ],
)
def test_quirks(crew, changes, key, value):
    crew(export(**changes))
    assert crew.who("Nessa")[key] == value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(crew, encoding):
    Path("a.json").write_text(CURRENT.read_text().replace("Nessa", "Néssa"), encoding=encoding)
    assert "Néssa Vale" in crew("import foundry a.json")


def test_one_bad_file_imports_nothing(crew):
    assert "system.stress.value" in crew.refused(export(stress={"value": "lots"}))
    for text, cause in (('{"type": "crew"}', '"crew"'), ("{\n,", "line 2"), ("[" * 99_999, "deep")):
        Path("bad.json").write_text(text)
        assert cause in crew.refused(["import", "foundry", str(CURRENT), "bad.json"])
