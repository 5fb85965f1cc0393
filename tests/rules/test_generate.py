import pytest

from bstprep.model.ruleset import Ruleset
from bstprep.model.words import CLOCK_KINDS
from bstprep.rules.fights.generate import Deck, Recipe, Slot, build
from bstprep.store.library import Library

THEMES = Library().themes()
EFFECTS = [effect for theme in THEMES for effect in theme.effects]
BIG = Recipe(6, (Slot("boss"),) * 3 + (Slot("special"),) * 3 + (Slot("hazard"),) * 2)


def test_the_effects_are_many_short_and_all_different():
    assert len(EFFECTS) >= 150
    assert len({e.name.lower() for e in EFFECTS}) == len({e.text for e in EFFECTS}) == len(EFFECTS)
    assert all(20 < len(effect.text) <= 110 and effect.on_fill for effect in EFFECTS)
    assert all(effect.move for effect in EFFECTS if effect.kind == "boss")


def test_eight_themes_or_more_each_have_every_kind():
    assert len([theme for theme in THEMES if theme.name != "any"]) >= 8
    for theme in THEMES:
        assert {effect.kind for effect in theme.effects} == set(CLOCK_KINDS)


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_big_encounters_never_repeat_or_pile_up(theme):
    fitting = {e.text for t in THEMES if t.name in (theme.name, "any") for e in t.effects}
    for seed in range(30):
        clocks = build(BIG, Deck(THEMES, theme.name, seed), Ruleset()).clocks
        assert len({c.name for c in clocks}) == len({c.text for c in clocks}) == 15
        assert sum(min(0, c.position) for c in clocks) >= -1
        assert sum(min(0, c.effect) for c in clocks) >= -1
        assert theme.name == "any" or {c.text for c in clocks} <= fitting


def test_harsh_lets_modifiers_pile_up():
    def worst(seed):
        clocks = build(BIG._replace(harsh=True), Deck(THEMES, "gang", seed), Ruleset()).clocks
        return sum(clock.position for clock in clocks)

    assert min(map(worst, range(20))) == -2


def test_a_named_hazard_gets_its_namesake_or_words_that_suit_any_name():
    recipe = Recipe(0, (Slot("hazard", "Rising Tide"), Slot("hazard", "Bees")))
    tide, bees, _ = build(recipe, Deck(THEMES, "law", 1), Ruleset()).clocks
    assert tide.text.startswith("Ankle deep")
    assert bees.text in {e.text for t in THEMES if t.name == "any" for e in t.effects}
