"""Effects in both of Foundry's layouts, XP tracks and the crew. The exports are synthetic."""

import json
from pathlib import Path

import pytest

MODES = {"custom": 0, "multiply": 1, "add": 2, "downgrade": 3, "upgrade": 4, "override": 5}


def effect(key, kind, value, **more):
    change = {"key": f"system.{key}", "type": kind, "value": value} | more
    return {"transfer": True, "disabled": False, "system": {"changes": [change]}}


def item(name, kind, *effects, **system):
    return {"name": name, "type": kind, "effects": effects, "system": system}


@pytest.fixture
def bring(crew):
    def bring(kind, system, *items, effects=()):
        name = "Wren" if kind == "character" else "The Tallow Rats"
        actor = {"name": name, "type": kind, "system": system, "items": items, "effects": effects}
        Path("actor.json").write_text(json.dumps(actor))
        crew.said = crew("import foundry actor.json")
        return crew.who("Wren") if kind == "character" else crew.json()["crew"]

    return bring


def test_a_cutter_has_a_cutters_dots(crew, bring):
    cutter = item(
        "Cutter",
        "class",
        effect("attributes.prowess.skills.skirmish.min", "add", "2"),
        effect("attributes.resolve.skills.command.min", "add", 1),
        effect("playbook", "override", "Cutter"),
    )
    wren = bring("character", {"playbook": ""}, cutter)
    assert {key: n for key, n in wren["actions"].items() if n} == {"skirmish": 2, "command": 1}
    assert "Left out" not in crew.said


@pytest.mark.parametrize("on_the_actor", [False, True])
@pytest.mark.parametrize(
    ("changes", "boxes"),
    [
        ([("add", "1")], 10),
        ([("subtract", 2)], 7),
        ([("multiply", "2")], 18),
        ([("override", 12), ("add", 1)], 12),
        ([("upgrade", "11"), ("upgrade", 3)], 11),
        ([("downgrade", "8"), ("downgrade", 12)], 8),
        ([("subtract", 1), ("multiply", 2)], 17),
    ],
)
def test_each_type_of_change_in_foundrys_order(bring, changes, boxes, on_the_actor):
    effects = [effect("stress.max", *change) for change in changes]
    items = [] if on_the_actor else [item("Hull", "class", *effects)]
    wren = bring("character", {"stress": {"max": 9}}, *items, effects=effects * on_the_actor)
    assert wren["max_stress"] == boxes


@pytest.mark.parametrize("later", [{"priority": 60}, {"phase": "final"}])
def test_a_change_can_ask_to_come_later(bring, later):
    effects = [effect("stress.max", "add", 1, **later), effect("stress.max", "override", 12)]
    assert bring("character", {}, effects=effects)["max_stress"] == 13


def test_an_effect_in_both_layouts_counts_once(bring):
    old = {"changes": [{"key": "system.stress.max", "mode": MODES["add"], "value": "1"}]}
    assert (
        bring("character", {}, effects=[effect("stress.max", "add", 1) | old])["max_stress"] == 10
    )


@pytest.mark.parametrize(
    "off", [{"disabled": True}, {"transfer": False}, {"duration": {"expired": True}}]
)
def test_an_effect_that_is_off(bring, off):
    hull = item("Hull", "class", effect("stress.max", "add", 1) | off)
    assert bring("character", {}, hull)["max_stress"] == 9


@pytest.mark.parametrize(("kind", "value"), [("custom", 1), ("mod.x", 1), ("add", "@tier")])
def test_a_change_that_cannot_be_worked_out_is_listed(crew, bring, kind, value):
    wren = bring("character", {}, item("Hull", "class", effect("stress.max", kind, value)))
    assert wren["max_stress"] == 9 and "the effect of Hull on stress.max" in crew.said


def test_traumas_may_be_replaced_by_a_real_list(bring):
    ghost = item("Ghost", "class", effect("trauma.options", "override", ["BITD.TraumaChaotic"]))
    assert bring("character", {"trauma": {"list": {"cold": True}}}, ghost)["trauma"] == ["chaotic"]


@pytest.mark.parametrize(
    ("system", "effects"),
    [
        ({"experience": 9, "experience_max": 10}, []),
        ({"experience": ["9"], "experience_max": "10"}, []),
        ({"experience": {"value": 9, "max": 10}}, []),
        ({"experience": [9], "experience_max": 8}, [effect("experience_max", "add", 2)]),
    ],
)
def test_a_longer_playbook_track(crew, bring, system, effects):
    bring("character", system, effects=effects)
    sheet = crew("show Wren")
    assert "9/10" in sheet and "advance" not in sheet.lower()


def test_longer_attribute_tracks(bring):
    system = {"attributes": {"insight": {"exp": 7, "exp_max": 8}, "prowess": {"exp_max": 6}}}
    wren = bring("character", system, effects=[effect("attributes.prowess.exp_max", "add", 1)])
    assert wren["xp_size"] == {"insight": 8, "prowess": 7, "resolve": 6, "playbook": 8}


def test_whatever_a_player_wrote_is_read_or_listed(crew, bring):
    system = {
        "look": "Tall",
        "exp_clock": {"value": 0, "number": 1, "size": 6, "color": "black"},
        "edge": {"value": 1, "max": 1},
        "homebrew_luck": [2],
        "coins": [0],
        "coins_max": {"hand": 4, "stash": 40},
        "experience_clues": ["BITD.ClassExpClue3"],
        "acquaintances_label": "BITD.Acquaintances",
    }
    assert bring("character", system, item("Gambling", "vice"))["vice"] == "Gambling"
    assert "Left out: look; XP on the Deep Cuts clock; edge; homebrew luck." in crew.said


@pytest.mark.parametrize(
    "system",
    [
        {"rep": {"value": 7}},
        {"rep": "7"},
        {"reputation": {"value": [7], "max": 12}},
        {"reputation": [0], "rep": {"value": "7"}},
    ],
)
def test_rep_under_any_key(crew, bring, system):
    assert bring("crew", system)["rep"] == 7
    assert "Left out" not in crew.said and "Assumed" not in crew.said


def test_two_reps_that_differ_are_stated(crew, bring):
    assert bring("crew", {"reputation": 3, "rep": 7})["rep"] == 3
    assert "Assumed: rep 3, where the file has 3 and 7." in crew.said


def test_the_crews_name_xp_and_upgrades(crew, bring):
    names = ("Training: Insight", "Training: Personal Exp", "Boat House")
    upgrades = [item(name, "crew_upgrade") for name in names]
    upgrades.append(item("Masters", "crew_upgrade", effect("scoundrel.mastery", "override", True)))
    held = bring("crew", {"experience": ["11"], "max": {"exp": 12, "heat": 10}}, *upgrades)
    assert (held["name"], held["xp"], held["xp_size"]) == ("The Tallow Rats", 11, 12)
    assert (held["training"], held["mastery"]) == (["insight", "playbook"], True)
    assert "Left out: the heat track's length of 10." in crew.said
    assert held["upgrades"] == ["Boat House", "Masters"]


@pytest.mark.parametrize(("bonus", "turf"), [(0, 2), ("1", 3), (5, 6)])
def test_turf_is_the_bonus_and_the_claims_held(crew, bring, bonus, turf):
    claims = [
        {"name": "BITD.Turf", "value": True},
        {"name": "BITD.Turf", "value": "true"},
        {"name": "BITD.Turf", "value": False},
        {"name": "BITD.Turf", "value": ""},
        {"name": "BITD.Lair", "value": 1},
        {"name": "BITD.GamblingDen", "value": True},
    ]
    shadows = item("Shadows", "crew_type", turfs=dict(enumerate(claims, 1)))
    held = bring("crew", {"turf": {"bonus": bonus, "max": 6}, "reputation": [12]}, shadows)
    assert (held["turf"], held["rep"]) == (turf, 12)
    assert crew.json()["crew"]["claims"] == ["Gambling Den"]
    assert ("turf past" in crew.said) == (bonus == 5)


def test_a_crew_that_says_nothing_of_turf_or_xp_leaves_ours_alone(crew, bring):
    crew("crew set turf=2 xp=3")
    held = bring("crew", {"experience": [0], "heat": 1})
    assert (held["turf"], held["xp"], held["heat"]) == (2, 3, 1)


def test_a_crew_export_in_a_code_page_is_stated(crew):
    Path("a.json").write_bytes('{"name": "Rôdeurs", "type": "crew", "system": {}}'.encode("cp1252"))
    assert "Windows-1252" in crew("import foundry a.json")
