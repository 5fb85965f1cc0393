"""The exports under tests/foundry are synthetic: written for these tests, not saved by Foundry."""

import json
import shutil
from pathlib import Path

import pytest

from bstprep.app.game import Game

EXPORTS = Path(__file__).parent.parent / "foundry"
CURRENT, OLDEST = (EXPORTS / name for name in ("current.json", "oldest.json"))


def export(**changes):
    actor = json.loads(CURRENT.read_text())
    actor["system"] |= changes
    Path("actor.json").write_text(json.dumps(actor))
    return "import foundry actor.json"


def test_both_layouts(crew):
    out = crew(["import", "foundry", str(CURRENT), str(OLDEST)])
    assert "Left out: heritage." in out and crew.who("Nessa")["coin"] == 2
    nessa, rook = crew.who("Nessa"), crew.who("Rook")
    keys = ("alias", "playbook", "stress", "max_stress", "trauma", "armor_used", "healing")
    assert [nessa[k] for k in keys] == ["Moth", "Slide", 4, 9, ["cold", "haunted"], ["armor"], 2]
    assert [rook[k] for k in keys] == ["", "Cutter", 10, 10, ["vicious"], ["heavy"], 1]
    assert nessa["abilities"] == ["Cloak & Dagger"]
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


BAD = {
    '{"type": "npc"}': '"npc"',
    "{\n,": "line 2",
    "[" * 99_999: "deep",
    '{"type": "crew"}': "missing",
}


@pytest.mark.parametrize("text", BAD, ids=BAD.values())
def test_one_bad_file_spoils_no_other(crew, text):
    Path("bad.json").write_text(text)
    assert BAD[text] in crew.refused("import foundry bad.json")
    crew(["import", "foundry", "bad.json", str(CURRENT), "missing.json"])
    assert BAD[text] in crew.err and "missing.json" in crew.err
    assert crew.who("Nessa")["stress"] == 4


def test_a_bad_value_is_named(crew):
    assert "system.stress.value" in crew.refused(export(stress={"value": "lots"}))


def test_a_gm_characters_namesake_is_passed_over(crew):
    crew("npc add Rook")
    told = json.loads(crew(["import", "foundry", str(OLDEST), str(CURRENT), "--json"]))
    assert "GM character" in told["skipped"][str(OLDEST)]
    assert [e["who"] for e in told["events"] if e["type"] == "imported"] == ["Nessa Vale"]


@pytest.mark.parametrize("typed", ["exports/*.json", "exports"])
def test_a_wildcard_that_the_shell_left_alone(crew, typed):
    shutil.copytree(EXPORTS, "exports")
    crew(["import", "foundry", typed])
    assert (len(crew.json()["characters"]), crew.json()["crew"]["tier"], crew.err) == (5, 1, "")


def effect(key, mode, value, **more):
    change = {"key": key, "mode": mode, "value": value}
    return {"transfer": True, "disabled": False, "changes": [change]} | more


def item(name, *effects, kind="ability", **more):
    return {"type": kind, "name": name, "effects": list(effects)} | more


def actor(*items, effects=(), **system):
    sheet = {"stress": {"value": 0, "max": 9}, "healing_clock": {"value": 0, "max": 4, "min": 0}}
    held = {"name": "Wren", "type": "character", "system": sheet | system}
    Path("wren.json").write_text(json.dumps(held | {"items": items, "effects": effects}))
    return "import foundry wren.json"


ONE_MORE = effect("system.stress.max", 2, "1")


def test_a_survivor_has_ten_boxes_and_not_eleven(crew):
    line = actor(item("(H) Survivor", ONE_MORE))
    crew(line, line, "stress Wren 9")
    assert (crew.who("Wren")["abilities"], crew.who("Wren")["trauma"]) == (["Survivor"], [])
    crew("stress Wren 1")
    assert len(crew.who("Wren")["trauma"]) == 1


@pytest.mark.parametrize(
    ("effects", "boxes"),
    [
        ([effect("data.stress.max", 1, "2")], 18),
        ([effect("system.stress.max", 2, "-2")], 7),
        ([effect("system.stress.max", 3, "8"), effect("system.stress.max", 3, "12")], 8),
        ([effect("system.stress.max", 4, "11"), effect("system.stress.max", 4, "3")], 11),
        ([effect("system.stress.max", 5, "12"), ONE_MORE], 12),
        ([ONE_MORE, effect("system.stress.max", 1, "2")], 19),
        ([ONE_MORE | {"disabled": True}, ONE_MORE | {"transfer": False}], 9),
        ([effect("system.stress.max", 1, "1e308")] * 2, 30),
    ],
)
def test_each_mode_of_effect_in_foundrys_order(crew, effects, boxes):
    crew(actor(item("Hull", *effects, kind="class")))
    assert crew.who("Wren")["max_stress"] == boxes


def test_an_effect_copied_to_the_actor_counts_once(crew):
    copy = ONE_MORE | {"transfer": False, "origin": "Actor.a1.Item.i1"}
    crew(actor(item("Hull", ONE_MORE, kind="class", _id="i1"), effects=[copy], stress=[3]))
    assert (crew.who("Wren")["max_stress"], crew.who("Wren")["stress"]) == (10, 3)


def test_an_ability_whose_effect_is_off_gives_nothing(crew):
    assert "switched off" in crew(actor(item("Survivor", ONE_MORE | {"disabled": True})))
    crew("stress Wren 9")
    assert len(crew.who("Wren")["trauma"]) == 1


def test_a_playbooks_dots_and_traumas(crew):
    playbook = item(
        "Ghost",
        effect("system.attributes.prowess.skills.prowl.min", 2, "2"),
        effect("system.attributes.insight.skills.hunt.min", 2, "1"),
        effect("system.trauma.options", 5, '["BITD.TraumaChaotic", "BITD.TraumaFurious"]'),
        effect("system.trauma.max", 2, "1"),
        kind="class",
    )
    hunt = {"insight": {"exp": "2", "skills": {"hunt": {"value": 3, "min": 0}}}}
    crew(actor(playbook, attributes=hunt, trauma={"max": 4, "list": {"haunted": True}}))
    wren = crew.who("Wren")
    assert (wren["actions"]["prowl"], wren["actions"]["hunt"], wren["xp"]["insight"]) == (2, 3, 2)
    assert (wren["trauma"], wren["max_trauma"]) == (["furious"], 5)


def test_a_segment_filled_for_good_is_not_taken_off_twice(crew):
    vigorous = item("Vigorous", effect("system.healing_clock.min", 2, "1"))
    crew(actor(vigorous, healing_clock={"value": 2, "max": 4, "min": 0}))
    campaign = Game().load()
    wren = campaign.who("Wren")
    assert (wren.healing, campaign.healing_segments(wren)) == (1, 3)


def test_either_healing_key_may_be_the_live_one(crew):
    assert "Assumed: a healing clock at 3" in crew(actor(**{"healing-clock": [3]}))
    assert crew.who("Wren")["healing"] == 3


def test_what_changes_a_roll_and_is_not_imported_is_listed(crew):
    out = crew(
        actor(
            item("Iron Will", effect("system.attributes.resolve.bonus", 2, "1")),
            item("Charm", effect("system.stress.max", 0, "x"), kind="item"),
            item("Lurk", effect("system.acquaintances_label", 5, "Friends"), kind="class"),
            attributes={"prowess": {"bonus": 2}},
        )
    )
    assert "Left out: +2d to resist with Prowess; the effect of Charm on stress.max; item" in out
    assert "acquaintances" not in out


def test_renamed_actions(crew):
    skills = {"scrap": {"value": 2}, "x": {"label": "Skulk", "value": 1}, "helm": {"value": 3}}
    line = actor(attributes={"prowess": {"skills": skills}})
    assert "the action helm (3 dots)" in crew("rules rename skirmish=scrap prowl=skulk", line)
    assert {k: n for k, n in crew.who("Wren")["actions"].items() if n} == {
        "skirmish": 2,
        "prowl": 1,
    }


def test_abilities_already_here_keep_their_choice(crew):
    crew("pc add Wren 'abilities=Expertise (prowl)'", actor(item("expertise"), item("Con")))
    assert crew.who("Wren")["abilities"] == ["Expertise (prowl)", "Con"]


def test_a_crew_export_fills_in_the_crew_and_adds_its_boxes_once(crew):
    start = crew.text
    bonuses = {"insight": {"bonus": 1}, "prowess": {"bonus": 2}, "resolve": {"bonus": 1}}
    actor(item("Survivor", ONE_MORE), attributes=bonuses)
    line = ["import", "foundry", "wren.json", str(EXPORTS / "crew.json")]
    out = crew(line)
    assert "cohort (Rooftop runners)" in out and "Left out: +1d to resist with Prowess." in out
    crew(line, line[:3], [*line[:2], line[3]])
    held = crew.json()["crew"]
    keys = ("tier", "hold", "heat", "wanted", "rep", "coin", "abilities")
    assert [held[key] for key in keys] == [1, "weak", 5, 1, 7, 9, ["Forged in the Fire"]]
    sheets = [crew.who(name) for name in ("Ash", "Wren")]
    assert [(who["max_stress"], who["max_trauma"]) for who in sheets] == [(10, 5), (11, 5)]
    crew("undo 4")
    assert crew.text == start
