import pytest

from bstprep.model.ruleset import Ruleset
from bstprep.model.trigger_reading import read_trigger
from bstprep.notes.clock_rules import read_rules
from bstprep.notes.fight_notes import read_notes


def each_round(**keys):
    return {"triggers": [{"when": "each_round", **keys}]}


def attacked(on, **keys):
    return {"triggers": [{"when": "attacked", "on": on, **keys}]}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("2 ticks to everyone each round", each_round(ticks=2, who="all")),
        ("Each round, everyone takes two ticks.", each_round(ticks=2, who="all")),
        ("Everyone takes a tick at the end of every round", each_round(ticks=1, who="all")),
        ("deals 1 tick to all PCs per round", each_round(ticks=1, who="all")),
        ("Steam scalds everyone for 2 ticks each round", each_round(ticks=2, who="all")),
        ("every round: 1 stress to the crew", each_round(stress=1, who="all")),
        ("From round 3, 1 tick to all each round", each_round(round=3, ticks=1, who="all")),
        ("heals 1 tick each round", each_round(clears=1)),
        ("clears 2 from another clock each round", each_round(clears=2, target="other")),
        ("-1 position, 2 ticks each round", {"position": -1} | each_round(ticks=2)),
        ("teleports when an attack rolls 1-5", attacked("1-5", text="Teleports.")),
        ("Whenever an attack on him rolls 1–5, he hides", attacked("1-5", text="He hides.")),
        ("vanishes if you roll 1 to 3 against her", attacked("1-3", text="Vanishes.")),
        ("When attacked, the attacker takes 1 tick", attacked("any", ticks=1, who="attacker")),
        ("On a 1-3 the attacker marks 2 stress", attacked("1-3", stress=2, who="attacker")),
        (
            "Explodes at the end of round 3, 2 ticks to all",
            {"triggers": [{"when": "fuse", "round": 3, "ticks": 2, "who": "all"}]},
        ),
        (
            "At half, he calls for help",
            {"triggers": [{"when": "half", "text": "He calls for help."}]},
        ),
        ("When it fills, deals 3 to another clock", {"triggers": [{"when": "full", "deals": 3}]}),
        ("When it fills, +1 heat", {"triggers": [{"when": "full", "heat": 1}]}),
        ("hides if you roll 1-5 when attacking him", attacked("1-5", text="Hides.")),
        ("When you attack her and roll a 1-3, you take an extra tick", attacked("1-3", ticks=1)),
        ("Ripostes on a 1–3: attacker takes 1 tick", attacked("1-3", ticks=1, who="attacker")),
        ("reduces effect by 1", {"effect": -1}),
        ("worsens your position by two", {"position": -2}),
        ("position is one worse", {"position": -1}),
        ("Must be beaten before the Foreman can be attacked", {"guards": "The Foreman"}),
        ("gives the crew -1 position", {"position": -1}),
        ("Nobody can see, so -1 position", {"position": -1}),
        ("You can't see a thing: -1 position", {"position": -1}),
        ("Until the clock is filled, actions have -1 effect", {"effect": -1}),
        ("nobody can assist or protect", {"forbids": ["assist", "protect"]}),
        ("assists cost 1 extra stress", {"taxes": ["assist"]}),
        ("weak to Sway or Command", {"weak_to": ["sway", "command"]}),
        ("Wreck has +1 effect against it", {"weak_to": ["wreck"]}),
        ("Tell: the pipes are knocking", {"tell": "The pipes are knocking"}),
        ("guards the Foreman", {"guards": "The Foreman"}),
        ("wet (GM: he is the mole)", {"notes": "he is the mole"}),
    ],
)
def test_a_plain_rule_becomes_its_key(text, keys):
    read = read_rules(text, ["The Foreman"])
    read.pop("text", None)
    assert read == keys


@pytest.mark.parametrize(
    "text",
    [
        "the crew no longer has -1 position",
        "enemies have -1 effect",
        "the thugs get +1 effect",
        "-1 effect for the enemy",
        "their attacks have -1 effect",
        "gives enemies +1 position",
        "he holds a better position",
        "-1 position if you are in the fog",
        "Without a lantern, -1 position",
        "-1 effect on ranged attacks",
        "-1 effect on Skirmish",
        "Ash has -1 position",
        "-1 position? maybe",
        "-1 position (removed)",
        "formerly -1 position",
        "was -1 effect before the fix",
        "-1 position outdoors",
        "cancels the -1 position from the fog",
        "it is not true that nobody can assist",
        "no longer deals 2 ticks to everyone each round",
        "does not teleport when an attack rolls 1-5",
        "teleports when an attack rolls 1-4",
        "anyone out of cover takes 2 ticks each round",
        "everyone in the water takes 1 tick each round",
        "If the alarm is up, 2 ticks to everyone each round",
        "2 ticks to everyone each round, unless they hide",
        "1 tick to everyone every other round",
        "enemies take 2 ticks each round",
        "advances 1 tick each round",
        "everyone heals 1 tick each round",
        "everyone clears 1 stress each round",
        "When attacked, he takes an extra tick",
        "their effect is reduced",
        "does not reduce effect by 1",
        "all rolls are desperate",
        "moves every other turn",
        "x2",
        "not weak to command",
        "weak to fire",
    ],
)
def test_a_denied_or_doubtful_rule_stays_text_with_a_word(text):
    assert read_rules(text) == {"text": text}
    remarks = read_notes(f"6 Fog: {text}\n4 Final", Ruleset(), "Test").remarks
    assert [remark for remark in remarks if remark.startswith("Fog: ")]


@pytest.mark.parametrize(
    ("typed", "deals", "ticks"),
    [
        ("deals 3: It falls", 3, 0),
        ("deal 3 ticks to the fullest other clock", 3, 0),
        ("deals 2, 1 tick to all", 2, 1),
        ("deals 2 ticks to everyone", 0, 2),
    ],
)
def test_a_typed_trigger_deals_ticks(typed, deals, ticks):
    trigger = read_trigger("full", typed)
    assert (trigger.deals, trigger.ticks, trigger.target) == (deals, ticks, "self")
