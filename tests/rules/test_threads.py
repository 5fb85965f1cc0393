"""Threads, and the rest of what a campaign keeps for the GM."""

import pytest

from tests.rules.test_round_the_score import begin_job


def threads(crew):
    return [(each["text"], each["faction"]) for each in crew.json("threads")["threads"]]


class TestThreads:
    def test_they_are_typed_listed_and_closed(self, crew):
        crew("faction add 'The Eels'", "thread Ash owes the ferryman", "thread Eels want blood")
        assert threads(crew) == [("Ash owes the ferryman", ""), ("Eels want blood", "The Eels")]
        assert "2. Eels want blood" in crew("threads") and "2. Eels want blood" in crew("recap")
        crew("thread done 1")
        assert threads(crew) == [("Eels want blood", "The Eels")]
        crew("undo")
        assert len(threads(crew)) == 2

    def test_a_wrong_number_closes_nothing(self, crew):
        crew("thread A debt")
        assert "no thread 2" in crew.refused("thread done 1 2")
        assert "no thread 0" in crew.refused("thread done 0")
        assert "number" in crew.refused("thread done", code=2)

    def test_they_follow_a_factions_new_name(self, crew):
        crew("faction add Eels", "thread A debt --faction eel", "faction set Eels name=Pikes")
        assert threads(crew) == [("A debt", "Pikes")]

    def test_the_players_never_see_them(self, crew):
        crew("thread The cook is a spy", "thread done 1", "thread The maid is a spy")
        assert "spy" not in crew("show --players") + crew("show --players --json")

    def test_a_success_opens_its_favour_and_debt_and_closes_its_cause(self, crew):
        crew("thread Old grudge")
        begin_job(crew, 'favour = "A boat."\ndebt = "A tithe."\nsettles = "Old grudge"')
        crew("score end --rolled 1,1")
        assert threads(crew) == [("A boat.", "The Eels"), ("A tithe.", "The Eels")]

    def test_the_entanglement_that_was_picked_is_one(self, crew):
        begin_job(crew)("score end --rolled 5,5")
        assert (threads(crew), crew.json("recap")["entanglement"]) == (
            [],
            ["Rivals", "Unquiet Dead"],
        )
        crew("entanglement riv")
        ((text, faction),) = threads(crew)
        assert text.startswith("Rivals: ") and faction == "The Eels"
        assert crew.json("recap")["entanglement"] == []

    def test_an_entanglement_with_no_choice_needs_no_pick(self, crew):
        crew("crew set heat=6 wanted=1", "entanglement --rolled 6")
        assert threads(crew)[0][0].startswith("Arrest: ")

    @pytest.mark.parametrize("escape", [["clock flee 4", "fight end"], ["fight end --fled"]])
    @pytest.mark.parametrize("defeat", ["clock tick 4 6", "fight end won"])
    def test_a_boss_who_fled_is_one_until_beaten(self, demo, escape, defeat):
        demo("fight start", *escape)
        ((text, _),) = threads(demo)
        assert text.startswith("The Knife fled")
        demo("fight start --reset", defeat)
        assert threads(demo) == []


class TestOneRecord:
    def test_it_is_out_of_sight_until_used(self, crew):
        words = ("Stash", "Load", "Rival", "Lair", "Claims", "Cohort")
        assert not any(word in crew("show Ash") + crew("show crew") for word in words)
        crew("pc set Ash stash=7 load=heavy rival=Tam", "crew set lair=Barge claims+=Dock")
        shown = crew("crew cohort Thugs quality=1", "show crew") + crew("show Ash")
        assert all(word in shown for word in (*words, "7/40", "6 (heavy)", "Thugs, quality 1"))

    def test_a_stash_holds_40_and_gives_1_coin_for_2(self, crew):
        assert "0 to 40" in crew.refused("pc set Ash stash=41")
        crew("pc set Ash stash=5", "pc withdraw Ash 4")
        assert (crew.who("Ash")["stash"], crew.who("Ash")["coin"]) == (1, 2)
        assert "has 1" in crew.refused("pc withdraw Ash")

    def test_more_than_4_coin_is_only_a_reminder(self, crew):
        assert "only 4" not in crew("pc set Ash coin=4")
        assert "only 4" in crew("pc set Ash coin+=1") and crew.who("Ash")["coin"] == 5

    def test_each_downtime_heals_a_cohort_one_level_short_of_dead(self, crew):
        for harm in ("weakened", "impaired", "broken", "dead"):
            crew(f"crew cohort '{harm} men' harm={harm}")
        crew("downtime start", "downtime end")
        healed = [each["harm"] for each in crew.json()["crew"]["cohorts"]]
        assert healed == ["", "weakened", "impaired", "dead"]

    def test_cohorts_are_a_list_like_any_other(self, crew):
        crew("crew cohort Thugs quality=2 harm=1", "crew set cohorts+=Rooks,Adepts")
        crew("crew set cohorts-=rook", "crew cohort adepts --remove")
        (thugs,) = crew.json()["crew"]["cohorts"]
        assert (thugs["name"], thugs["quality"], thugs["harm"]) == ("Thugs", 2, "weakened")

    @pytest.mark.parametrize("fill", ["clock tick Tithe 3", "downtime faction Tithe --rolled 6"])
    def test_a_clock_that_repeats_fills_and_starts_from_empty(self, crew, fill):
        crew("faction add Eels --clock Tithe:4", "clock set Tithe repeats=true filled=2")
        assert crew.event(fill, "clock_filled")["clock"] == "Tithe"
        assert crew.json()["factions"][0]["filled"] == 0


def test_an_action_renamed_before_a_key_of_that_name_existed_still_opens(crew):
    crew.write(crew.text + '[action_names]\nwreck = "load"\n')
    crew("pc set Ash load=2")
    assert crew.who("Ash")["actions"]["wreck"] == 2
