"""What every draw promises, for all tiers, themes and crews, judged by the exact odds."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from bstprep.app.fitting import Judge, brisk, of_difficulty, timed
from bstprep.model.character import Character
from bstprep.model.content import ClockEffect, Theme
from bstprep.model.encounter import Clock
from bstprep.model.ruleset import Ruleset
from bstprep.odds.battle import Battle, Fighter
from bstprep.odds.forecast import forecast
from bstprep.odds.harm_odds import mean, outlook
from bstprep.rules.encounters.deck import Deck, Slot
from bstprep.rules.encounters.faction_theme import suggested_theme
from bstprep.rules.encounters.generate import Recipe, build
from tests.rules.test_effects import THEMES, is_centre
from tests.rules.test_generate import (
    BIG,
    BOSS,
    BY_NAME,
    HAZARD,
    NAMES,
    NEEDED,
    SPECIAL,
    assert_one_scene,
)


def crew_of(*pools, best="skirmish", **rules):
    sheets = [
        Character(name=f"Scoundrel {number}", actions={best: dice})
        for number, dice in enumerate(pools)
    ]
    return Battle(Ruleset(**rules), [], [*map(Fighter, sheets, pools)])


TYPICAL = crew_of(2, 2, 2, 2)
CREWS = [
    TYPICAL,
    crew_of(1),
    crew_of(0, 1, best="wreck"),
    crew_of(4, 3, 3, best="command"),
    crew_of(1, 2, 1, 3, 2, 1, best="hunt", spill_ticks=True),
]
EXTRAS = [(), (BOSS,), (SPECIAL, BOSS), (HAZARD,), (SPECIAL, HAZARD, BOSS)]


def deck(theme, seed, **more):
    return Deck(NEEDED[theme], theme, seed, **more)


@cache
def draws():
    """Every tier with every theme, twice. The extras and the crew take turns."""
    found = []
    for seed, (tier, theme, _) in enumerate(product(range(7), NAMES, range(2))):
        crew = CREWS[seed // 5 % 5]
        found.append(
            (crew, brisk(Recipe(tier, EXTRAS[seed % 5]), deck(theme, seed), Judge(crew)).clocks)
        )
    return found


def rolls(crew, clocks):
    return forecast(crew._replace(clocks=clocks)).rolls


def bare(clocks):
    return [Clock(name=clock.name, kind=clock.kind, size=clock.size) for clock in clocks]


def scene(clocks):
    return {tuple(claim.split(": ")) for clock in clocks for claim in BY_NAME[clock.name].scene}


def test_nine_draws_in_ten_have_an_opening_before_the_final_clock():
    fights = [clocks[:-1] for _, clocks in draws() if len(clocks) > 1]
    usable = [
        any(c.weak_to or (len(clocks) > 1 and any(t.deals for t in c.triggers)) for c in clocks)
        for clocks in fights
    ]
    assert sum(usable) >= 0.9 * len(fights)
    assert all(clocks[0].weak_to for _, clocks in draws() if len(clocks) == 1)


def test_every_clock_before_the_final_one_has_a_tell():
    assert all(clock.tell for _, clocks in draws() for clock in clocks[:-1])


@cache
def three_hundred():
    """Tiers 0 to 6, in every theme, with each mix of extras."""
    recipes = (Recipe(seed // 14 % 7, EXTRAS[seed % 5]) for seed in range(300))
    decks = (deck(NAMES[seed % 14], seed) for seed in range(300))
    return [brisk(*each, Judge(TYPICAL)).clocks for each in zip(recipes, decks, strict=True)]


def timings(clock):
    return {trigger.when for trigger in clock.triggers}


def test_no_more_than_two_clocks_share_a_timing_or_a_weakness():
    for clocks in (*three_hundred(), *(clocks for _, clocks in draws())):
        shared = Counter(each for clock in clocks for each in (*timings(clock), *clock.weak_to))
        assert max(shared.values()) <= 2, [clock.name for clock in clocks]


@pytest.mark.parametrize(
    "extras",
    [
        (BOSS, SPECIAL, SPECIAL, HAZARD),
        (BOSS, BOSS, SPECIAL, SPECIAL),
        (Slot("special", "The ox"), Slot("special", "The champion"), Slot("boss", "Old Nan")),
        (Slot("hazard", "Burning pitch"), Slot("special", "Sapper"), Slot("boss", "The Eel")),
    ],
    ids=["eleven clocks", "two bosses", "named guards", "named effects"],
)
def test_the_limits_hold_in_a_crowded_fight_and_around_named_effects(extras):
    for seed, theme in enumerate(NAMES * 2):
        clocks = build(Recipe(6, extras), Deck(THEMES, theme, seed), Ruleset()).clocks
        shared = Counter(each for clock in clocks for each in (*timings(clock), *clock.weak_to))
        assert max(shared.values()) <= 2, [clock.name for clock in clocks]


def test_no_three_clocks_share_a_weakness_even_among_fifteen():
    for seed, theme in enumerate(NAMES):
        clocks = build(BIG, deck(theme, seed), Ruleset()).clocks
        assert max(Counter(each for clock in clocks for each in clock.weak_to).values()) <= 2


def test_a_fight_with_no_boss_has_one_centre_and_its_ending():
    for clocks in three_hundred():
        kinds = {clock.kind for clock in clocks}
        centres = [clock.name for clock in clocks if is_centre(BY_NAME[clock.name])]
        wanted = "tier" in kinds and "boss" not in kinds
        assert centres == ([BY_NAME[clocks[-1].name].follows] if wanted else [])


def test_ticks_are_not_all_that_a_fight_threatens():
    for clocks in (clocks for clocks in three_hundred() if len(clocks) >= 4):
        on_attacker = [
            c for c in clocks if any(t.ticks and t.victim == "attacker" for t in c.triggers)
        ]
        assert 2 * len(on_attacker) <= len(clocks) + 2
        assert any(t.stress or t.heat or t.forbids or t.taxes for c in clocks for t in c.triggers)


def test_under_a_third_of_clocks_act_when_attacked():
    acting = [["attacked" in timings(clock) for clock in clocks] for clocks in three_hundred()]
    assert 3 * sum(map(sum, acting)) < sum(map(len, acting))
    assert all(3 * sum(fight) < len(fight) for fight in acting if len(fight) > 3)


def test_nothing_mends_in_a_long_fight():
    long = [clocks for clocks in three_hundred() if sum(clock.size for clock in clocks) > 24]
    assert len(long) > 100
    assert not any(t.clears for clocks in long for clock in clocks for t in clock.triggers)


def test_the_crew_keeps_some_teamwork():
    for clocks in three_hundred():
        rules = [each for clock in clocks for each in (clock, *clock.triggers)]
        moves = {move for each in rules for move in (*each.forbids, *each.taxes)}
        assert len(moves & {"assist", "protect", "group", "set-up"}) <= 2


def test_the_forecasts_agree_with_the_whole_distribution():
    for clocks in three_hundred():
        battle = TYPICAL._replace(clocks=clocks)
        assert forecast(battle).rolls == pytest.approx(mean(outlook(battle).rolls), rel=1e-6)


def test_there_are_three_bans_and_taxes_at_most_even_when_harsh():
    harsh = [build(BIG._replace(harsh=True), deck(theme, 1), Ruleset()).clocks for theme in NAMES]
    for clocks in (*harsh, *(clocks for _, clocks in draws())):
        assert sum(len(clock.forbids) + len(clock.taxes) for clock in clocks) <= 3


def test_a_fight_has_one_place_and_an_ending_that_agrees_with_it():
    for _, clocks in draws():
        assert_one_scene(clocks)


def test_a_gms_effect_with_a_scene_is_drawn_only_where_that_may_be():
    crane = ClockEffect(name="Crane", position=-1, scene=["place: outdoors or afloat"])
    themes = [Theme(name="mine", effects=[crane]), *NEEDED["any"]]

    def is_drawn(*scene):
        fight = build(Recipe(1), Deck(themes, "mine", 1, scene=scene), Ruleset())
        return fight.clocks[0].name == "Crane"

    assert is_drawn() and is_drawn("place: afloat")
    assert not is_drawn("place: indoors") and not is_drawn("place: unknown")


@pytest.mark.parametrize(
    "recipe",
    [Recipe(0, (BOSS,)), Recipe(1), Recipe(1, (BOSS,)), Recipe(1, (SPECIAL, HAZARD))],
    ids=["a boss", "tier 1", "tier 1 and a boss", "tier 1 and two more"],
)
def test_a_short_fight_has_no_clock_whose_only_threat_comes_too_late(recipe):
    for seed, theme in enumerate(NAMES * 2):
        *before, _ = brisk(recipe, deck(theme, seed), Judge(TYPICAL)).clocks
        # Two rolls more than the average are no great bad luck.
        rounds = (rolls(TYPICAL, before) + 2) // 4
        for clock in before:
            hinders = clock.position < 0 or clock.effect < 0 or clock.forbids or clock.taxes
            costly = [t for t in clock.triggers if t.ticks or t.stress or t.clears or t.heat]
            in_time = [t for t in costly if not t.by_the_round or t.round <= rounds]
            assert hinders or in_time, (seed, clock.name)


def test_no_shift_cancels_another():
    for _, clocks in draws():
        assert sum(bool(clock.effect) for clock in clocks) <= 1


def test_no_three_clocks_have_the_same_triggers():
    for _, clocks in draws():
        played = Counter(
            str([trigger.model_dump(exclude={"text"}) for trigger in clock.triggers])
            for clock in clocks[:-1]
            if not (clock.position or clock.effect or clock.forbids or clock.taxes)
        )
        assert max(played.values(), default=0) <= 2


def test_a_lone_clock_has_no_rule_that_needs_another():
    for seed, theme in enumerate(NAMES * 5):
        lone, _ = build(Recipe(0, (SPECIAL,)), deck(theme, seed), Ruleset()).clocks
        assert not any(t.deals or t.target == "other" for t in lone.triggers)


def test_no_fight_lasts_much_longer_than_its_clocks_with_no_rules():
    for crew, clocks in draws():
        assert rolls(crew, clocks) <= 1.3 * rolls(crew, bare(clocks)), [c.name for c in clocks]


@pytest.mark.parametrize("theme", NAMES)
def test_a_fight_keeps_to_the_place_it_is_given_and_avoids_what_it_is_told_to(theme):
    given = ("place: indoors", "site: cellar", "story: score")
    recipe = Recipe(2, (SPECIAL, HAZARD, BOSS))
    first = build(recipe, deck(theme, 1, scene=given), Ruleset()).clocks
    names = [clock.name for clock in first]
    second = build(recipe, deck(theme, 1, scene=given, avoid=names), Ruleset()).clocks
    assert not set(names) & {clock.name for clock in second}
    assert_one_scene(first, given)
    assert_one_scene(second, given)


def test_ghosts_do_nothing_that_only_the_living_would():
    for seed in range(10):
        clocks = build(BIG, deck("ghosts", seed), Ruleset()).clocks
        assert ("foe", "people") not in scene(clocks)


@pytest.mark.parametrize("crew", CREWS[:4], ids=lambda crew: f"{len(crew.crew)} fighters")
@pytest.mark.parametrize("share", [0.65, 0.85, 1])
def test_a_fight_fits_a_time_within_reach_and_keeps_its_clocks(crew, share):
    sizes = [6, 6, 6, 4, 8, 4]
    plain = [Clock(name=str(n), size=size) for n, size in enumerate(sizes)]
    minutes = round(share * 2 * rolls(crew, plain))
    for seed in range(5):
        theme = NAMES[(seed + minutes) % len(NAMES)]
        fight = timed(Recipe(3, (SPECIAL, BOSS)), deck(theme, seed), Judge(crew), minutes)
        assert 2 * rolls(crew, fight.clocks) == pytest.approx(minutes, rel=0.1)
        assert [clock.size for clock in fight.clocks] == sizes
        assert all(c.filled <= (3 if c.kind == "tier" else 0) for c in fight.clocks)


def test_a_long_time_does_not_excuse_a_fight_that_drags():
    for seed, (theme, crew) in enumerate(zip(NAMES, CREWS * 3, strict=False)):
        clocks = timed(Recipe(2, (BOSS,)), deck(theme, seed), Judge(crew), 600).clocks
        assert rolls(crew, clocks) <= 1.3 * rolls(crew, bare(clocks))
        assert not any(clock.filled for clock in clocks)


@pytest.mark.parametrize(
    ("name", "theme"),
    [
        ("Constables", "law"),
        ("The Harbour Watch", "law"),
        ("The Greycoats", "law"),
        ("The Bishop's Men", "cult"),
        ("Prison Guards", "prison"),
        ("The Dockers' Union", "docks"),
        ("HOUSE VELLACOURT", "nobles"),
        ("Church of the Drowned Saint", "cult"),
        ("The 9th Fusiliers", "soldiers"),
        ("The Tallow Boys", "gang"),
        ("Sewer Rats", "undercity"),
        ("The Vampires of Quince Row", "vampire"),
        ("The Lawn Tennis Club", ""),
        ("Anyone", ""),
    ],
)
def test_a_factions_name_suggests_a_theme(name, theme):
    assert suggested_theme(name, [*NAMES, "vampire"]) == theme


@pytest.mark.parametrize(
    ("wanted", "low", "high"),
    [("easy", 0, 0.5), ("fair", 0.5, 1), ("hard", 1, 2), ("deadly", 2, 9)],
)
def test_tier_2_with_a_boss_reaches_every_difficulty_in_every_theme(wanted, low, high):
    for seed, theme in enumerate(NAMES):
        fight = of_difficulty(Recipe(2, (BOSS,)), deck(theme, seed), Judge(TYPICAL), wanted)
        assert low <= forecast(TYPICAL._replace(clocks=fight.clocks)).harm_each < high, theme
