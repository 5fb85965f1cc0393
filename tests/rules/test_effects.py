"""Every effect that ships: its words are colour, and its keys are its rules."""

import re
from collections import Counter
from pathlib import Path

import pytest

import bstprep
from bstprep.model.clock_text import text_warnings
from bstprep.model.words import CLOCK_KINDS
from bstprep.store.library import Library, read_content

THEMES = Library().themes()
EFFECTS = [effect for theme in THEMES for effect in theme.effects]
FILES = sorted((Path(bstprep.__file__).parent / "data/themes").glob("*.toml"))

# Whatever is counted, timed or ruled out is worded from the keys, so no prose may speak of it.
RULES_TALK = re.compile(
    r"[0-9]|\b(ticks?|stress|heat|coins?|rep|harm|rounds?|dice|critical|segments?|armou?r"
    r"|assists?|protect|group actions?|set-up|flashbacks?|each turn|an action|a roll"
    r"|cannot|can't|impossible|(nobody|no one) (can|may)|(less|more) effect|worse position)\b",
    re.IGNORECASE,
)
SCENERY = re.compile(
    r"\b(doors?|doorway|walls?|floors?|ceiling|roofs?|stairs?|windows?|street|cobbles|room is"
    r"|the room|furniture|tunnels?(?! folk)|quay|the deck|rigging|onlookers|guests|spectators"
    r"|bystanders?|passers?-by|the crowd|the sky)\b",
    re.IGNORECASE,
)
NUMBERS = re.compile(
    r"\b(two|three|four|five|six|seven|eight|nine|ten|dozen|twice)\b", re.IGNORECASE
)


def prose(effect):
    spoken = [trigger.text for trigger in effect.triggers]
    return [effect.text, effect.tell, effect.move, effect.reaction, effect.on_fill, *spoken]


def cost(trigger):
    return trigger.ticks + trigger.stress + trigger.clears + trigger.heat + trigger.deals


def is_locked(effect):
    return effect.kind == "final" and effect.follows != "nothing"


def is_centre(effect):
    return effect.kind == "tier" and "story: its own" in effect.scene


def is_fiction(effect):
    standing = [effect.position, effect.effect, effect.forbids, effect.taxes, effect.guards]
    return not any([*standing, *map(cost, effect.triggers)])


def test_no_text_states_a_rule():
    stated = [(e.name, text) for e in EFFECTS for text in prose(e) if RULES_TALK.search(text)]
    assert stated == []
    assert [(e.name, text_warnings(e)) for e in EFFECTS if text_warnings(e)] == []


@pytest.mark.parametrize(
    "text",
    ["At the end of each round, another arrives.", "Nobody can flee.", "The cover takes 1 tick."],
)
def test_the_search_for_rules_finds_them(text):
    assert RULES_TALK.search(text)


def test_the_effects_are_many_short_and_all_different():
    assert len(EFFECTS) >= 500
    assert len({e.name.lower() for e in EFFECTS}) == len({e.text for e in EFFECTS}) == len(EFFECTS)
    assert all(20 < len(effect.text) <= 110 and effect.on_fill for effect in EFFECTS)
    assert max(len(text) for effect in EFFECTS for text in prose(effect)) <= 110


def test_every_effect_but_a_locked_final_has_a_tell_of_its_own_with_no_numbers():
    tells = [effect.tell for effect in EFFECTS if not is_locked(effect)]
    assert all(len(tell) > 30 for tell in tells)
    assert len(set(tells)) == len(tells)
    assert [tell for tell in tells if NUMBERS.search(tell)] == []


def test_no_effect_is_harmless_both_to_attack_and_to_ignore():
    def bites(trigger):
        mends_others = trigger.clears and trigger.target == "other"
        return trigger.ticks or trigger.stress or trigger.heat or mends_others

    def is_harmless(effect):
        hinders = effect.position < 0 or effect.effect < 0 or effect.forbids or effect.taxes
        return not (hinders or any(map(bites, effect.triggers)))

    assert [effect.name for effect in EFFECTS if is_harmless(effect)] == []


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_every_signature_move_costs_something_and_changes_the_rules(theme):
    changes = set()
    for boss in (effect for effect in theme.effects if effect.kind == "boss"):
        (move,) = (trigger for trigger in boss.triggers if trigger.when == "half")
        assert boss.move and (move.ticks or move.stress), boss.name
        assert {*move.forbids, *move.taxes} - {*boss.forbids, *boss.taxes}, boss.name
        changes |= {*move.forbids, *move.taxes}
    assert len(changes) >= 3


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_a_theme_has_an_ending_for_each_boss_for_no_boss_and_for_a_lone_clock(theme):
    follows = Counter(effect.follows for effect in theme.effects if effect.kind == "final")
    assert follows.pop("") >= 4
    assert follows.pop("nothing") >= 2
    bosses = [effect.name for effect in theme.effects if effect.kind == "boss"]
    centres = [effect.name for effect in theme.effects if is_centre(effect)]
    assert sorted(follows) == sorted(centres if theme.name == "any" else [*bosses, *centres])


def test_an_ending_keeps_to_the_limits_with_whoever_it_follows():
    by_name = {effect.name: effect for effect in EFFECTS}
    for ending in (effect for effect in EFFECTS if effect.follows in by_name):
        triggers = [*ending.triggers, *by_name[ending.follows].triggers]
        assert [trigger.when for trigger in triggers].count("attacked") < 2, ending.name


def test_no_ending_spends_what_a_fuse_may_have_spent():
    for effect in EFFECTS:
        assert not {"fuse", "full"} <= {trigger.when for trigger in effect.triggers}, effect.name


def test_no_effect_assumes_scenery_or_onlookers():
    assert [(e.name, text) for e in EFFECTS for text in prose(e) if SCENERY.search(text)] == []
    assert not any(claim.startswith(("site", "onlookers")) for e in EFFECTS for claim in e.scene)


def test_a_final_clock_does_nothing_while_it_is_locked():
    for final in (effect for effect in EFFECTS if is_locked(effect)):
        assert not (final.position or final.effect or final.forbids or final.taxes), final.name
        assert not any(trigger.by_the_round for trigger in final.triggers), final.name


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_each_theme_lasts_a_season(theme):
    kinds = Counter(effect.kind for effect in theme.effects)
    assert set(kinds) == set(CLOCK_KINDS)
    assert min(kinds["boss"], kinds["final"], kinds["tier"]) >= 8


def test_what_may_take_another_name_has_no_gender():
    neutral = next(theme for theme in THEMES if theme.name == "any").effects
    for effect in (e for e in EFFECTS if e.manner or e in neutral):
        words = " ".join(prose(effect))
        assert not re.findall(r"\b(?:he|she|his|her|him)\b", words, re.IGNORECASE), effect.name


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_file_passes_the_checks_of_a_gms_own_and_holds_the_theme_it_is_named_for(path):
    assert [theme.name for theme in read_content(path).themes] == [path.stem]


def test_a_draw_reads_only_the_themes_it_needs():
    needed = Library().themes_for("law", ["BURNING pitch", "Bees"])
    assert [theme.name for theme in needed] == ["any", "docks", "law"]
