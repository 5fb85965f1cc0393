import re
from itertools import permutations
from typing import get_args

import pytest

from bstprep.model.clock_faults import clock_faults
from bstprep.model.content import ClockEffect, Manner, Theme
from bstprep.model.encounter import Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.odds.battle import muster
from bstprep.odds.forecast import forecast
from bstprep.rules.encounters.deck import Deck, Slot
from bstprep.rules.encounters.generate import Recipe, build, draw_clock, ending_of, lucky_theme
from bstprep.store.library import Library
from tests.rules.test_effects import EFFECTS, THEMES, is_centre, is_fiction

NAMES = [theme.name for theme in THEMES]
NEEDED = {name: Library().themes_for(name) for name in NAMES}
BY_NAME = {effect.name: effect for effect in EFFECTS}
NEUTRAL = {effect.name for effect in NEEDED["any"][0].effects}
BOSS, SPECIAL, HAZARD = Slot("boss"), Slot("special"), Slot("hazard")
BIG = Recipe(6, (BOSS,) * 3 + (SPECIAL,) * 3 + (HAZARD,) * 2)


def drawn(recipe, seed, theme=None, used=()):
    theme = theme or NAMES[seed % len(NAMES)]
    return build(recipe, Deck(NEEDED[theme], theme, seed, used), Ruleset())


def averages(clocks):
    return forecast(muster(None, Encounter(name="Fight", clocks=list(clocks))))


def assert_one_scene(clocks, given=()):
    """Every topic has an answer that suits all of the clocks."""
    claims = [*given, *(claim for c in clocks for claim in BY_NAME[c.drawn_as or c.name].scene)]
    possible = {}
    for topic, answers in (claim.split(": ") for claim in claims):
        own = set(answers.split(" or "))
        possible[topic] = possible.get(topic, own) & own
    assert all(possible.values()), claims


def assert_is_a_fight(encounter):
    before = [clock for clock in encounter.clocks if clock.kind != "final"]
    assert 2 * sum(map(is_fiction, before)) <= len(before)
    assert list(clock_faults(encounter)) == []
    assert sum(min(0, clock.position) for clock in before) >= -1
    assert sum(min(0, clock.effect) for clock in before) >= -1
    moves = [move for clock in before for move in (*clock.forbids, *clock.taxes)]
    assert len(moves) == len(set(moves))
    assert_one_scene(encounter.clocks)


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_a_boss_and_a_special_make_a_fight_of_eight_rounds_at_most(tier):
    for seed in range(70):
        encounter = drawn(Recipe(tier, (BOSS, SPECIAL)), seed)
        assert_is_a_fight(encounter)
        assert averages(encounter.clocks).rolls <= 8 * 4


@pytest.mark.parametrize(
    "recipe", [Recipe(2, (BOSS,)), Recipe(3), Recipe(0, (BOSS, SPECIAL, HAZARD))], ids=str
)
def test_the_order_of_attack_changes_what_the_fight_costs(recipe):
    for seed in range(28):
        *before, final = drawn(recipe, seed).clocks
        ticks = [averages([*order, final]).ticks for order in permutations(before)]
        assert max(ticks) - min(ticks) >= 0.5, seed


@pytest.mark.parametrize("theme", NAMES)
def test_big_encounters_keep_to_their_theme_and_never_repeat(theme):
    fitting = {effect.name for each in NEEDED[theme] for effect in each.effects}
    for seed in range(3):
        encounter = build(BIG, Deck(THEMES, theme, seed), Ruleset())
        assert_is_a_fight(encounter)
        assert len({clock.name for clock in encounter.clocks} & fitting) == 15


def test_a_lone_clock_acts():
    assert not any(is_fiction(drawn(Recipe(1), seed).clocks[0]) for seed in range(56))


def test_those_dug_in_are_never_retreating():
    met = [{c.name for c in drawn(Recipe(3), seed, "soldiers").clocks} for seed in range(60)]
    assert any("Dug in" in names for names in met)
    assert any("Fighting retreat" in names for names in met)
    assert not any({"Dug in", "Fighting retreat"} <= names for names in met)


def test_a_guard_is_drawn_only_with_someone_to_guard():
    wards = [
        {clock.kind for clock in fight.clocks if clock.name == guard.guards}
        for fight in (drawn(Recipe(2, (SPECIAL, BOSS)), seed) for seed in range(28))
        for guard in fight.clocks
        if guard.guards
    ]
    assert wards and all(kinds == {"boss"} for kinds in wards)
    for seed in range(28):
        assert not any(BY_NAME[c.name].guards for c in drawn(Recipe(2, (SPECIAL,)), seed).clocks)
    ox, boss, _ = drawn(Recipe(0, (Slot("special", "The ox"), BOSS)), 1, "gang").clocks
    assert ox.guards == boss.name


def test_harsh_lets_modifiers_pile_up():
    harsh = (drawn(BIG._replace(harsh=True), seed, "gang") for seed in range(10))
    assert min(sum(clock.position for clock in each.clocks) for each in harsh) <= -2


def test_a_named_clock_gets_its_namesake_or_words_that_suit_any_name():
    recipe = Recipe(0, (Slot("hazard", "Burning Pitch"), Slot("hazard", "Bees")))
    pitch, bees, _ = build(recipe, Deck(THEMES, "law", 1), Ruleset()).clocks
    assert pitch.text.startswith("They have upset a kettle")
    assert BY_NAME[bees.drawn_as].needs_name


def test_when_all_is_used_the_oldest_comes_back_first():
    finals = [e.name for each in NEEDED["law"] for e in each.effects if e.follows == "nothing"]
    assert drawn(Recipe(0), 1, "law", finals[::-1]).clocks[0].name == finals[-1]


def test_adding_and_rerolling_keep_it_a_fight():
    for seed in range(28):
        encounter = drawn(Recipe(2, (BOSS,)), seed)
        themes = NEEDED[encounter.theme]
        encounter.clocks.insert(3, draw_clock(encounter, Slot("special", size=4), themes, seed))
        for place in (0, 1):
            old = encounter.clocks[place]
            encounter.clocks[place] = draw_clock(encounter, Slot("tier", size=6), themes, 7, old)
            assert encounter.clocks[place].name != old.name
            assert_is_a_fight(encounter)
            assert averages(encounter.clocks).rolls <= 8 * 4


def test_a_rerolled_centre_is_another_centre_and_a_score_has_none():
    for seed in range(14):
        encounter = drawn(Recipe(3, (SPECIAL,)), seed)
        themes = NEEDED[encounter.theme]
        old = encounter.clocks[2]
        assert ending_of(old, encounter, themes) is encounter.clocks[-1]
        new = draw_clock(encounter, Slot("tier", size=6), themes, 7, old)
        assert new.name != old.name and is_centre(BY_NAME[new.name])
        deck = Deck(themes, encounter.theme, seed, scene=["story: score"])
        assert not any(is_centre(BY_NAME[c.name]) for c in build(Recipe(3), deck, Ruleset()).clocks)


def test_a_gms_effects_that_guard_each_other_make_no_ring():
    pair = [ClockEffect(name=a, guards=b) for a, b in ("AB", "BA")]
    effects = [*pair, ClockEffect(name="C", guards="tier"), ClockEffect(name="D", position=-1)]
    themes = [Theme(name="mine", effects=effects), *NEEDED["any"]]
    for seed in range(10):
        assert not list(clock_faults(build(Recipe(4), Deck(themes, "mine", seed), Ruleset())))


def test_any_theme_but_any_may_come_up():
    assert {lucky_theme(NAMES, seed) for seed in range(99)} == set(NAMES) - {"any"}


@pytest.mark.parametrize("theme", NAMES)
def test_a_leader_gets_a_boss_of_the_theme_that_suits_any_name_and_its_ending(theme):
    own = {effect.name for effect in Library().theme(theme).effects}
    for seed in range(8):
        *_, boss, final = drawn(Recipe(2, (Slot("boss", "Old Nan"),)), seed, theme).clocks
        assert boss.drawn_as in own
        assert BY_NAME[boss.drawn_as].manner not in ("", "beast")
        assert BY_NAME[final.name].follows == ("" if theme == "any" else boss.drawn_as)


@pytest.mark.parametrize("manner", get_args(Manner)[1:])
def test_a_jobs_villain_and_people_are_the_ones_who_fight(manner):
    piper = Slot("boss", "The Eel", text="Plays the pipe.", manner=manner)
    for seed, theme in enumerate(sorted(set(NAMES) - {"ghosts"})):
        deck = Deck(THEMES, theme, seed, people="the salt traders")
        *tier, boss, final = build(Recipe(3, (piper,)), deck, Ruleset()).clocks
        assert all(re.match("(The|Some of the) salt traders ", clock.text) for clock in tier)
        assert (boss.name, boss.text[:16]) == ("The Eel", "Plays the pipe. ")
        assert boss.drawn_as in NEUTRAL
        assert BY_NAME[boss.drawn_as].manner == manner
        assert not BY_NAME[final.name].follows


@pytest.mark.parametrize("theme", NAMES)
def test_tier_0_is_a_whole_fight_in_one_clock(theme):
    for seed in range(4):
        (clock,) = drawn(Recipe(0), seed, theme).clocks
        assert BY_NAME[clock.name].follows == "nothing"
        assert clock.tell and clock.weak_to and clock.triggers and clock.on_fill


def test_a_hazard_with_no_name_never_gets_the_words_that_need_one():
    for seed in range(56):
        fight = drawn(Recipe(seed % 5, (HAZARD, HAZARD, BOSS)), seed)
        assert not any(BY_NAME[clock.name].needs_name for clock in fight.clocks)


def test_a_gms_theme_with_no_tags_still_gives_the_boss_and_the_ending():
    effects = [ClockEffect(name="Ringmaster", kind="boss"), ClockEffect(name="Bow", kind="final")]
    deck = Deck([Theme(name="circus", effects=effects), *NEEDED["any"]], "circus", 1)
    boss, final = build(Recipe(0, (Slot("boss", "Old Nan"),)), deck, Ruleset()).clocks
    assert (boss.drawn_as, final.name) == ("Ringmaster", "Bow")
    assert build(Recipe(0), deck, Ruleset()).clocks[0].name == "Bow"
