"""The end of a score, and the crew's advance."""

import pytest

from bstprep.app.aftermath import ask_about_score
from bstprep.app.game import Game
from bstprep.errors import UserError
from bstprep.rules.dice import Dice
from bstprep.rules.scores import Aftermath


@pytest.fixture
def gang(crew):
    crew("crew set tier=1 coin=0 rep=0 heat=0", "faction add Eels tier=3")
    return crew


def fortunes(gm, *keys):
    return tuple(gm.json()["crew"][key] for key in keys)


def statuses(gm):
    return [faction["status"] for faction in gm.json()["faction_sheets"]]


def test_the_worked_example(gang):
    out = gang("crew set heat=7", "score end --target eel --coin 6 --heat 4 --rolled 5")
    assert fortunes(gang, "rep", "coin", "wanted", "heat") == (4, 6, 1, 2)
    assert "Entanglement: Rivals or Unquiet Dead" in out
    assert "a target 2 tiers above the crew (2)" in out and "a loud job" in out
    assert statuses(gang) == [-1] and gang.json()["downtime"]
    gang("undo")
    assert fortunes(gang, "rep", "coin", "wanted", "heat") == (0, 0, 0, 7)


@pytest.mark.parametrize(
    ("flags", "rep"),
    [
        ("", 2),
        ("--tier 3", 2),
        ("--tier V", 4),
        ("--tier 2", 1),
        ("--tier 0", 0),
        ("--target eel --secret", 0),
        ("--target eel --rep 5", 5),
    ],
)
def test_rep(gang, flags, rep):
    gang("crew set tier=3", f"score end {flags}")
    assert fortunes(gang, "rep") == (rep,)


@pytest.mark.parametrize(
    ("before", "flags", "wanted", "heat"),
    [
        ("heat=0", "--heat contained --high-profile --hostile-turf --killing", 0, 6),
        ("at_war=true", "--heat 2", 0, 3),
        ("heat=8", "--heat quiet", 0, 8),
        ("heat=7", "--heat 2", 1, 0),
        ("heat=8", "--heat wild --killing --hostile --high-profile", 2, 0),
        ("heat=8 wanted=4", "--heat 4", 4, 3),
    ],
)
def test_heat(gang, before, flags, wanted, heat):
    gang(f"crew set {before}", f"score end {flags}")
    assert fortunes(gang, "wanted", "heat") == (wanted, heat)


@pytest.mark.parametrize(
    ("heat", "rolled", "options"),
    [
        (3, "3", "Gang Trouble or The Usual Suspects"),
        (4, "1", "Gang Trouble or Questioning"),
        (6, "2", "Flipped or Interrogation"),
        (0, "4", "Rivals or Unquiet Dead"),
        (5, "5", "Reprisals or Unquiet Dead"),
        (8, "4", "Demonic Notice or Show of Force"),
        (3, "6", "Cooperation"),
        (5, "6,6", "Show of Force"),
        (6, "6,1", "Arrest"),
    ],
)
def test_every_entanglement(gang, heat, rolled, options):
    gang(f"crew set wanted=2 heat={heat}")
    assert f"Entanglement: {options}," in gang(f"score end --rolled {rolled}")


def test_with_no_wanted_level_the_lower_die_counts(gang):
    assert gang.event("score end --rolled 6,2", "entanglement")["roll"]["kept"] == 2


@pytest.mark.parametrize(
    ("flags", "after"),
    [
        ("--target eel --secret", [0, 2]),
        ("--target eel --status 0", [0, 2]),
        ("--target eel --status -2", [-2, 2]),
        ("--target eel --status watch=+2", [-1, 3]),
    ],
)
def test_status(gang, flags, after):
    gang("faction add Watch status=2", f"score end {flags}")
    assert statuses(gang) == after


def test_a_war_cuts_this_downtime_and_heats_the_next_score(gang):
    out = gang("faction set eel status=-2", "score end --target eel --heat 2")
    assert "It is war with Eels" in out and "1 activity each" in out
    assert fortunes(gang, "heat") == (2,)
    assert "war (1)" in gang("score start", "score end --heat 2")
    assert fortunes(gang, "heat") == (5,)


def test_a_score_is_paid_once_even_if_downtime_began_first(gang):
    gang("downtime other Ash", "score end --coin 4")
    assert "is settled" in gang.refused("score end --coin 4")
    assert len(gang.json()["downtime"]["done"]) == 1


def test_refusals(gang):
    assert "no target" in gang.refused("score end --status -1")
    assert "Eels" in gang.refused("score end --target eals")
    assert "loud" in gang.refused("score end --heat noisy", 2)
    gang("fight start")
    assert "still being fought" in gang.refused("score end")


def test_a_table_that_tracks_nothing_hears_of_nothing(crew):
    kinds = {event["type"] for event in crew.json("score end")["events"]}
    assert kinds == {"score_ended", "downtime_started", "downtime_options"}
    assert "Not tracked" in crew("score start", "score end --coin 4 --heat 2")
    assert "crew set coin=N heat=N" in crew.err
    assert fortunes(crew, "coin", "rep", "heat") == (None, None, None)


@pytest.mark.parametrize("line", ["score end", "score start", "downtime start"])
def test_what_lasts_one_score_is_cleared(crew, line):
    crew.write(crew.text + '[[score_clocks]]\nname = "Alarm"\nsize = 4\n')
    assert "Alarm" in crew("pc set Ash out_of_score=true free_assists_used=2", line)
    ash = crew.who("Ash")
    assert not (ash["out_of_score"] or ash["free_assists_used"] or crew.json()["score_clocks"])


def test_a_clock_made_in_downtime_is_for_the_next_score(crew):
    crew("downtime start")
    crew.write(crew.text + '[[score_clocks]]\nname = "Alarm"\nsize = 4\n')
    assert "Alarm" in crew("score start", "show")


class TestAdvancing:
    def test_it_is_offered_and_never_done_unasked(self, gang):
        out = gang("crew set rep=10", "score end --coin 20")
        assert "buy tier 2, at weak hold, for 16 coin" in out
        assert fortunes(gang, "tier", "rep", "coin") == (1, 12, 20)
        gang("crew advance")
        assert fortunes(gang, "tier", "hold", "rep", "coin") == (2, "weak", 0, 4)

    def test_a_weak_hold_becomes_strong_for_nothing(self, gang):
        gang("crew set rep=12 hold=weak", "crew advance")
        assert fortunes(gang, "tier", "hold", "rep", "coin") == (1, "strong", 0, 0)

    def test_refusals(self, gang):
        assert "takes 12 rep" in gang.refused("crew advance")
        gang("crew set rep=12")
        assert "costs 16 coin" in gang.refused("crew advance")
        gang("crew advance --waive", "crew set tier=6 hold=strong rep=12")
        assert "nothing higher" in gang.refused("crew advance")


def interview(answers, **given):
    """The aftermath that these answers give. A refused answer is followed by the next."""

    def ask(question):
        try:
            return question.read(answers.pop(0))
        except UserError:
            return ask(question)

    how = ask_about_score(Game().load(), Aftermath(dice=Dice(spare=(1,) * 20), **given), ask)
    assert not answers
    return how


class TestQuestions:
    def test_each_in_turn(self, gang):
        how = interview(["eal", "ee", "lots", "6", "2 4", "loud, kill high profile", "-2", "5"])
        assert (how.target, how.coin, how.exposure, how.status) == ("Eels", 6, 4, (("", -2),))
        assert (how.killing, how.high_profile, how.hostile_turf) == (True, True, False)
        assert how.dice.rolled == (5,)

    def test_a_tier_and_a_secret(self, gang):
        how = interview(["2 secret", "", "", ""])
        assert (how.target, how.tier, how.secret, how.coin) == ("", 2, True, None)

    def test_flags_are_not_asked_again(self, gang):
        assert interview([], target="eel", coin=2, exposure=0).coin == 2

    def test_only_what_is_tracked_is_asked(self, crew):
        assert interview([]).coin is None
        crew("crew set coin=1")
        assert interview(["4"]).coin == 4
