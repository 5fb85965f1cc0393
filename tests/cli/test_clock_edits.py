import pytest

from bstprep.model.clock_text import stated_shifts, text_warnings
from bstprep.model.encounter import ClockRules

USUAL = {"round": 1, "on": "1-3", "target": "self"}


def clock(gm, number):
    return gm.json()["encounters"][-1]["clocks"][number]


def triggers(gm):
    """The first clock's, without the keys left at their defaults."""
    return [
        {key: value for key, value in trigger.items() if value and USUAL.get(key) != value}
        for trigger in clock(gm, 0)["triggers"]
    ]


@pytest.mark.parametrize(
    ("typed", "when", "keys"),
    [
        ("each_round='clears 1'", "each_round", {"clears": 1}),
        ("--each-round 'Clear 2 ticks from itself'", "each_round", {"clears": 2}),
        ("each_round='from round 2, 1 tick'", "each_round", {"round": 2, "ticks": 1}),
        (
            "fuse='3: 2 heat: At 12:00, bells.'",
            "fuse",
            {"round": 3, "heat": 2, "text": "At 12:00, bells."},
        ),
        (
            "attacked='on a 6, everyone marks 1 stress'",
            "attacked",
            {"on": "6", "stress": 1, "who": "all"},
        ),
        (
            "attacked='1-5: the mark takes 2 ticks'",
            "attacked",
            {"on": "1-5", "ticks": 2, "who": "mark"},
        ),
        ("half='He roars.'", "half", {"text": "He roars."}),
        (
            "full='ticks=1 who=all clears=1 target=other'",
            "full",
            {"ticks": 1, "who": "all", "clears": 1, "target": "other"},
        ),
        ("trigger='each round, 1 stress'", "each_round", {"stress": 1}),
        ("""'triggers+={ when = "half", ticks = 2 }'""", "half", {"ticks": 2}),
    ],
)
def test_a_trigger_in_a_few_words(crew, typed, when, keys):
    crew(f"clock set Mob {typed}")
    assert triggers(crew) == [{"when": when, **keys}]


def test_triggers_are_added_changed_and_removed(crew):
    crew("clock set Mob half='1 tick' half='1 heat' full='1 stress'", "clock set 1 full+='2 heat'")
    assert "When full: The attacker marks 1 stress. +2 heat." in crew("clock set 1 half='3 ticks'")
    assert [trigger["when"] for trigger in triggers(crew)] == ["half", "full", "full"]
    crew("clock set Mob half=none triggers-=1")
    assert triggers(crew) == [{"when": "full", "heat": 2}]
    assert "has no triggers" in crew("clock set Mob triggers=none")


@pytest.mark.parametrize(
    ("typed", "code", "complaint"),
    [
        ("half='2 tiks'", 2, "not a rule"),
        ("half='1 tick, 2 ticks'", 2, "ticks twice"),
        ("half='99 ticks'", 2, "0 to 12"),
        ("--half", 2, "Say what happens"),
        ("fuse='1 tick'", 2, "needs the round"),
        ("trigger='soon, 1 tick'", 2, "begins with its moment"),
        ("triggers='{ when = '", 2, "not a trigger"),
        ("triggers='{ ticks = 1 }'", 2, "needs `when`"),
        ("each_round='1 tick to the attacker'", 1, "nobody is attacking"),
        ("triggers-=half", 1, "not among them"),
        ("guards=Mob", 1, "cannot guard itself"),
        ("guards=Nobody", 1, "no clock called"),
    ],
)
def test_a_rule_that_cannot_be_read_or_played_changes_nothing(crew, typed, code, complaint):
    assert complaint in crew.refused(f"clock set Mob {typed}", code)


def test_guards_follow_a_rename_a_reroll_and_a_removal(crew):
    crew("clock set Guard guards=1", "clock set Mob name=Crowd")
    assert clock(crew, 1)["guards"] == "Crowd"
    assert "ring" in crew.refused("clock set Crowd guards=Guard")
    crew("clock reroll 1 --seed 1")
    assert clock(crew, 1)["guards"] == clock(crew, 0)["name"] != "Crowd"
    crew("clock remove 1")
    assert clock(crew, 0)["guards"] == ""


def test_rewording_says_which_rules_stay(demo):
    said = demo("clock set tactics text='They shout.' effect=-1")
    kept = said[said.index("keeps its old rules") :]
    assert "-1 position" in kept and "Two enemies die" in kept and "effect" not in kept
    assert "keeps" not in demo("clock set tactics text='They mutter.' forbids=push rules=none")
    tactics = clock(demo, 1)
    assert (tactics["position"], tactics["on_fill"], tactics["forbids"]) == (0, "", ["push"])


def test_text_that_the_keys_do_not_bear_out_is_warned_of(crew):
    assert "set position=-1" in crew("clock add Oil text='Actions have -1 position.'")
    assert "Warning" not in crew("clock set Oil position=-1")
    assert "Warning" in crew("clock set Oil position=0")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Attacks have −1 effect.", {"effect": -1}),
        ("Position -2 in the dark.", {"position": -2}),
        ("The lamps give +1 position.", {"position": 1}),
        ("Blades have less effect.", {"effect": -1}),
        ("Nobody can assist.", {"forbids": ["assist"]}),
        ("Armour is useless.", {"forbids": ["armor"]}),
        ("Clear 1 tick each round.", {"triggers": [{"when": "each_round", "clears": 1}]}),
        ("Everyone takes two ticks.", {"triggers": [{"when": "half", "ticks": 2}]}),
        ("A push costs 1 more stress.", {"taxes": ["push"]}),
    ],
)
def test_each_kind_of_claim(text, keys):
    assert len(text_warnings(ClockRules(text=text))) == 1
    assert text_warnings(ClockRules(text=text, **keys)) == []


@pytest.mark.parametrize(
    ("text", "shifts"),
    [
        ("-1 position and effect", [("position", -1), ("effect", -1)]),
        ("-1 position and effect +1", [("position", -1), ("effect", 1)]),
        ("-1 position -2 effect", [("position", -1), ("effect", -2)]),
        ("Minus 1 pos, and limited effect", [("position", -1), ("effect", -1)]),
        ("On a 1-3 position holds; -1 possibility", []),
    ],
)
def test_the_shifts_that_a_text_states(text, shifts):
    assert [found[1:3] for found in stated_shifts(text)] == shifts


def test_a_renamed_clock_remembers_the_effect_it_was_drawn_as(crew):
    crew("encounter --tier 1 --seed 1 --save Later")
    drawn = clock(crew, 0)["name"]
    crew("clock set 1 name=Once", "clock set 1 name=Twice")
    assert clock(crew, 0)["drawn_as"] == drawn


def test_plain_colour_is_no_claim():
    assert text_warnings(ClockRules(text="They hold a strong position, in a heat like noon.")) == []


def test_a_fuse_set_too_late_is_warned_of(brawl):
    brawl("roll Ash 4 Bravo 4 Cato 4")
    assert "will not go off" in brawl("clock add Bomb fuse='round 1, 1 tick'")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("'Heat = trouble' size=4", "Heat = trouble"),
        ("'E=mc2 squared' 4", "E=mc2 squared"),
        ("name=Foo size=4", "Foo"),
        ("--name Foo --size 4", "Foo"),
        ("4 Foo", "Foo"),
    ],
)
@pytest.mark.parametrize("where", ["--project", "--score", "text=Hm"])
def test_the_name_of_a_new_clock(crew, typed, name, where):
    added = crew.event(f"clock add {typed} {where}", "clock_added")
    assert (added["clock"], added["size"]) == (name, 4)


def test_a_misspelt_key_is_not_taken_for_a_name(crew):
    assert "Did you mean size?" in crew.refused("clock add szie=4", 2)
    assert "a name" in crew.refused("clock add size=4 --project", 2)


def test_a_hidden_clock_still_has_its_effect_drawn(crew):
    assert crew.event("clock add --kind special --hidden --seed 1", "clock_added")["hidden"]
    assert clock(crew, 2)["text"]


@pytest.mark.parametrize("name", ["lair", "delvin"])
def test_a_tick_gives_from_and_to_wherever_it_is_told(demo, name):
    for line in (f"clock tick {name} -5", "log", "undo"):
        assert "from 3 to 0" in demo(line)


@pytest.mark.parametrize("line", ["tick 1 24", "flee 1", "remove 1", "reroll 1", "add X text=Y"])
def test_preparing_another_fight_is_kept_from_the_players(brawl, line):
    brawl("encounter --tier 1 --seed 1 --save Later")
    told = brawl.json(f"clock {line} --in Later")["events"]
    assert {event.get("hidden") for event in told if "clock" in event} == {True}


def test_in_a_fight_a_short_name_means_the_enemys_clock_before_a_factions(demo):
    assert "could be" in demo.refused("clock tick knife")
    demo("fight start", "clock tick knife 2", "clock tick lair")
    assert (demo.filled()[3], demo.json()["factions"][0]["filled"]) == (2, 4)
