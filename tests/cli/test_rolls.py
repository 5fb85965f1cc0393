"""Dice as a GM types them, abilities in rolls, and rolls between fights."""

import pytest


def pool(gm, line, kind="roll"):
    return gm.event(line, kind)["roll"]["pool"]


def stress(gm):
    return [who["stress"] for who in gm.json()["characters"]]


class TestTypedDice:
    @pytest.mark.parametrize(
        ("typed", "dice"),
        [
            ("--rolled 6 --rolled 1", [6, 1]),
            ("-r6 --rolled=1 -r 2", [6, 1, 2]),
            ("--rolled 6 4", [6, 4]),
            ("--rolled 6, 4", [6, 4]),
            ("--rolled 64", [6, 4]),
            ("--rolled CRIT", [6, 6]),
        ],
    )
    def test_what_was_rolled(self, brawl, typed, dice):
        for line, kind in (
            (f"roll Ash {typed}", "roll"),
            (f"resist {typed} Bravo --other", "resisted"),
            (f"harm Cato 2 Cut {typed}", "resisted"),
            (f"fortune {typed}", "fortune"),
        ):
            assert brawl.event(line, kind)["roll"]["dice"] == dice

    def test_a_number_that_an_argument_needs_is_no_die(self, crew):
        crew("harm Ash --rolled 6 3 Deep cut")
        assert crew.harm("Ash") == [(2, "Deep cut")]

    def test_an_allys_dice_may_be_spaced(self, brawl):
        group = brawl.event("roll Ash --group Bravo=6 6 --rolled 2", "roll")["group"]
        assert [each["roll"]["dice"] for each in group] == [[2], [6, 6]]

    @pytest.mark.parametrize(
        ("typed", "dice"),
        [("3d", 3), ("2d6", 2), ("+1", 3), ("+2d", 4), ("-1d", 1), ("-1", 0), ("1 --bonus 2", 3)],
    )
    def test_a_pool(self, brawl, typed, dice):
        brawl("pc set Ash skirmish=2 prowl=1 max_stress=30")
        assert pool(brawl, f"roll Ash --dice {typed}") == dice
        assert pool(brawl, f"resist Ash --other --dice {typed}", "resisted") == dice

    def test_more_dice_go_with_an_action(self, brawl):
        brawl("pc set Ash hunt=1")
        assert pool(brawl, "roll Ash --action hunt --dice +1 --bonus --bonus") == 4

    @pytest.mark.parametrize(
        "line",
        [
            "roll Ash 4 --assist Bravo --assist Cato",
            "roll Ash 4 -p risky --position=desperate",
            "roll Ash --dice 1 -d2",
            "take Ash --name A --name B",
            "odds --dice 1,1,1 --dice 2,2,2",
            "encounter --tier 1 --tier 2",
            "show -c game -c other",
            "clock add Alarm size=4 --size 6 --score",
        ],
    )
    def test_no_repeated_option_is_dropped(self, brawl, line):
        assert "given twice" in brawl.refused(line, 2)

    @pytest.mark.parametrize("typed", ["--rolled 7", "--rolled 10", "--dice 2d8", "--dice 21"])
    def test_what_is_no_dice(self, brawl, typed):
        assert "is not a" in brawl.refused(f"roll Ash {typed}", 2)


class TestCosts:
    @pytest.mark.parametrize(
        ("options", "dice", "marked"),
        [
            ("--push", 3, [4, 0, 0]),
            ("--push act", 2, [2, 0, 0]),
            ("--push both", 3, [6, 0, 0]),
            ("--push act --bargain", 3, [2, 0, 0]),
            ("--push --assist Bravo", 4, [2, 1, 0]),
            ("--armor-push", 3, [2, 0, 0]),
            ("--armor-push --push act", 2, [0, 0, 0]),
        ],
    )
    def test_acting_with_level_three_harm_is_a_push_of_its_own(self, brawl, options, dice, marked):
        brawl("harm Ash 3 Impaled", "pc set Ash armor=special")
        assert (pool(brawl, f"roll Ash 2d --harm {options}"), stress(brawl)) == (dice, marked)

    def test_nobody_both_rolls_and_assists(self, brawl):
        assert "cannot both" in brawl.refused("roll Ash --rolled 6 --group Bravo=2 --assist Bravo")

    @pytest.mark.parametrize(("waive", "marked"), [("", [0, 0, 0]), ("push", [1, 0, 1])])
    def test_the_gm_waives_a_cost(self, brawl, waive, marked):
        brawl("clock set Mob taxes=push")
        assert "the GM's word" in brawl(f"roll Ash 4 Bravo 1 push +Cato --waive {waive}")
        assert stress(brawl) == marked

    def test_a_waived_resistance_is_free_and_a_critical_still_clears(self, crew):
        crew("stress Ash 3", "resist Ash --other -r 1 --waive", "resist Ash --other -r 66 --waive")
        assert stress(crew)[0] == 2


class TestAbilities:
    @pytest.mark.parametrize(
        ("level", "dice", "effect"), [(1, 2, "standard"), (2, 2, "reduced"), (3, 1, "standard")]
    )
    def test_tough_as_nails(self, brawl, level, dice, effect):
        brawl("pc set Ash 'abilities=Tough as Nails'")
        assert "Tough as Nails" in brawl(f"harm Ash {level} Cut")
        roll = brawl.event("roll Ash 2d --harm", "roll")
        assert (roll["roll"]["pool"], roll["effect"]) == (dice, effect)
        assert "Tough as Nails" in brawl("roll Ash 2d --harm")

    def test_iron_will(self, crew):
        crew("pc set Ash 'abilities=Iron Will' sway=1 prowl=1 max_stress=30")
        assert pool(crew, "resist Ash --other -a resolve", "resisted") == 2
        assert pool(crew, "resist Ash --other", "resisted") == 1
        assert "Iron Will +1d" in crew("resist Ash --other -a resolve")

    def test_forged_in_the_fire_lifts_a_pool_off_zero(self, crew):
        crew("crew set 'abilities=Forged in the Fire'", "pc set Ash sway=1")
        assert "Forged in the Fire +1d" in crew("resist Ash --other --rolled 6,2")
        assert stress(crew)[0] == 0

    @pytest.mark.parametrize(
        "lines",
        [
            ("clock tick Bravo 4", "protect Bravo --by Ash"),
            ("clock tick Ash 3", "roll Bravo 1 --protect Ash"),
        ],
    )
    def test_bodyguard_counts_only_for_what_was_taken_on(self, brawl, lines):
        brawl("pc set Ash abilities=Bodyguard prowl=1 pending_harm=1 max_stress=30", *lines)
        assert [pool(brawl, "resist Ash", "resisted") for _ in range(2)] == [2, 1]
        assert "Bodyguard +1d" in brawl("harm Ash 2 Shot --resist --protecting")

    def test_foresight_twice_a_score(self, brawl):
        brawl("pc set Bravo abilities=Foresight", "roll Ash 4 +Bravo --waive")
        named = ["Foresight" in brawl("roll Ash 4 +Bravo") for _ in range(3)]
        assert (named, stress(brawl)[1]) == ([True, True, False], 1)
        brawl("fight end", "score start", "roll Ash 4 +Bravo")
        assert stress(brawl)[1] == 1

    def test_expertise_in_one_action(self, brawl):
        brawl("pc set Ash 'abilities=Expertise (prowl)'")
        assert "Expertise -2" in brawl("roll Ash 1 Bravo 1 Cato 1 prowl")
        assert stress(brawl)[0] == 1
        brawl("roll Ash 1 Bravo 1 Cato 1 hunt")
        assert stress(brawl)[0] == 4

    @pytest.mark.parametrize("ability", ["Ambush", "Savage", "Daredevil"])
    def test_a_die_when_called_on(self, brawl, ability):
        brawl(f"pc set Ash abilities={ability}")
        assert (pool(brawl, "roll Ash 1d d"), pool(brawl, "roll Ash 1d d --ability")) == (1, 2)
        assert f"{ability} +1d" in brawl(f"roll Ash 1d d --ability {ability[:3]}")
        assert "no ability" in brawl.refused(f"roll Bravo 1d --ability {ability}")

    def test_survivor(self, crew):
        assert "9/10 with Survivor" in crew("pc set Ash abilities=Survivor", "stress Ash 9")
        assert "trauma" in crew("stress Ash 1")

    def test_battleborn_stops_a_blow(self, crew):
        crew("pc set Ash abilities=Battleborn pending_harm=2", "armor Ash")
        assert "(Battleborn)" in crew("armor Ash")
        assert crew.who("Ash")["pending_harm"] == 0

    @pytest.mark.parametrize(
        "ability", ["Focused", "Fortitude", "Mastermind", "Shadow", "Subterfuge", "Warded"]
    )
    def test_other_special_armor_is_for_its_own_trouble_or_push(self, crew, ability):
        crew(f"pc set Ash abilities={ability} pending_harm=2")
        assert "resist or take" in crew("armor Ash")
        assert f"({ability}), not an ordinary blow" in crew.refused("armor Ash")
        for line in ("armor Ash special", "armor Ash --other", "roll Ash 1d --armor-push"):
            assert f"({ability})" in crew(line)
            crew("undo")


class TestExperience:
    def xp(self, gm):
        return [who["xp"]["prowess"] for who in gm.json()["characters"]]

    def test_the_position_after_shifts_counts_for_the_whole_group(self, brawl):
        brawl("clock set Mob position=-1", "roll Ash 4 Bravo 4 prowl +Cato")
        assert self.xp(brawl) == [1, 1, 0]

    def test_the_action_must_be_known_and_the_position_desperate(self, brawl):
        brawl("roll Ash 4 d", "clock set Mob position=1", "roll Ash 4 d prowl")
        assert self.xp(brawl) == [0, 0, 0]


class TestBetweenFights:
    @pytest.fixture
    def score(self, gm):
        gm.write('name = "Game"\ncharacters = [{ name = "Ash" }, { name = "Bravo" }]\n')
        gm("clock add Alarm 8 --score")
        return gm

    def test_a_roll_needs_no_encounter_and_marks_no_card(self, score):
        assert "it goes badly" in score("roll Ash 2 d prowl push +Bravo")
        ash = score.who("Ash")
        assert (ash["ticks"], ash["xp"]["prowess"], stress(score)) == (0, 1, [2, 1])
        assert "no ticks on cards" in score.refused("roll Ash 2 --taken 1")

    @pytest.mark.parametrize(
        ("effect", "ticks"), [("l", [0, 1, 1, 2]), ("s", [0, 2, 2, 3]), ("g", [0, 3, 3, 4])]
    )
    def test_effect_ticks_a_clock(self, score, effect, ticks):
        for dice, expected in zip(("3", "4", "6", "66"), ticks, strict=True):
            score(f"roll Ash {dice} {effect} --on alarm")
            assert score.json()["score_clocks"][0]["filled"] == expected
            score("clock tick alarm -8")

    def test_other_clocks_in_and_out_of_a_fight(self, demo):
        assert "fight start" in demo.refused("roll Ash 5 --on tactics")
        demo("roll Ash 5 lair", "fight start", "roll Ash 5 --on lair")
        assert (demo.json()["factions"][0]["filled"], demo.filled()) == (7, [0] * 5)
        assert demo.who("Ash")["ticks"] == 1
        assert "This score: Alarm" in demo("clock add Alarm --score", "show")

    def test_a_score_clock_is_set_removed_or_gone_with_the_score(self, score):
        score("clock add Fire --score", "clock set fire hidden=true", "clock remove alarm")
        assert score.event("clock tick fire", "clock_ticked")["hidden"]
        score("downtime start")
        assert score.json()["score_clocks"] == []

    def test_fortune(self, score):
        pools = [pool(score, f"fortune {dice}", "fortune") for dice in ("", "3d", "+1d", "0")]
        assert pools == [1, 3, 2, 0]
        assert "Rain? Fortune rolls 6,6" in score("fortune -r crit --for Rain? --on alarm")
        assert score.json()["score_clocks"][0]["filled"] == 5

    @pytest.mark.parametrize(
        ("typed", "said"),
        [
            ("-r 3", "desperate position."),
            ("-r 5", "risky position."),
            ("-r 6", "controlled position."),
            ("2 -r 66", "past the first obstacle"),
            ("-1d -r 62", "desperate position."),
        ],
    )
    def test_engagement_opens_a_score(self, score, typed, said):
        assert said in score("downtime start", f"engagement {typed}")
        assert score.json()["downtime"] is None

    def test_a_renamed_action_is_typed_and_told(self, score):
        score.write(f'{score.text}\n[action_names]\nprowl = "skulk"\n')
        score("pc set Ash prowl=3")
        assert pool(score, "roll Ash --action sku") == 3
        assert "Ash rolls Skulk" in score("roll Ash skulk")
