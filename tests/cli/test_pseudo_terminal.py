import re

import pytest

from tests.terminals import Terminal


def test_no_bid_is_seen_before_the_reveal(demo):
    screen = Terminal(demo, "duel contest Ash Delvin Bravo --seed 1")
    screen.answer("Ash", "power 7z9")
    screen.answer("Ash", "power 77b")
    screen.answer("Ash", "cunning:6b4t")
    screen.answer("Delvin", "tech")
    screen.answer("Delvin", "5s3t")
    assert screen.finish() == 0
    before, after = screen.seen.split("Contest on open ground")
    assert before.index("Locked in: Bravo") < before.index("Ash (Blood 10")
    assert "not a bid" in before and "more than you have" in before
    assert not [s for s in ("7z9", "77", "6b4t", "5s3t", "cunning", "tech") if s in before]
    assert "6b4t" in after and "5s3t" in after


def test_a_quick_typist_is_hidden_and_a_dead_heat_asks_the_gm(demo):
    screen = Terminal(demo, "duel initiative Ash Delvin")
    screen.answer("Ash", "1b1t\n2b2t\n4t")
    screen.answer("choose Ash or Delvin", "del")
    assert screen.finish() == 0
    before, after = screen.seen.split("Initiative:")
    assert "at least 3" in before
    assert not [secret for secret in ("1b1t", "2b2t", "4t") if secret in before]
    assert "Delvin takes turn 1" in after


def test_helping_and_standing_aside(demo):
    demo("duel initiative --bid Ash=4t --bid Delvin=3t --bid Mir=3t --bid Bravo=3t")
    screen = Terminal(demo, "duel contest --seed 1")
    screen.answer("Ash", "power 9b")
    screen.answer("Delvin", "help ash 2s")
    screen.answer("Mirèle", "out")
    assert screen.finish() == 0
    assert (demo.pools("Delvin"), demo.pools("Mir")) == ((10, 5, 7), (10, 10, 7))


def test_a_tasks_number_is_never_seen(demo):
    screen = Terminal(demo, "duel task Ash power:1b")
    screen.answer("GM", "987")
    assert screen.finish() == 0
    assert "fails" in screen.seen and "987" not in screen.seen


def test_walking_away_from_a_prompt_changes_nothing(demo):
    screen = Terminal(demo, "duel initiative Ash Delvin")
    screen.answer("Ash", "3b")
    screen.answer("Delvin", "\x04")
    assert (screen.finish(), demo.text) == (1, demo.example)


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour(demo, env, coloured):
    screen = Terminal(demo, "show", **env)
    assert screen.finish() == 0
    assert ("\x1b[" in screen.seen) == coloured


def test_a_contest_is_stale_once_its_initiative_is_undone(demo):
    demo("duel initiative --bid Ash=4t --bid Bravo=3t")
    screen = Terminal(demo, "duel contest --seed 1")
    screen.shows("approach and bid")
    demo("undo")
    screen.answer("Ash", "power 9b")
    assert (screen.finish(), demo.text) == (1, demo.example)
    assert "stale" in screen.seen


def test_a_turn_of_three_against_two(demo):
    demo('npc add "The Viper" power=1 technique=1 cunning=1 blood=17 sweat=17 tears=17')
    line = "duel turn crew foes --bid bravo=3t --bid viper=3t --environment confined"
    screen = Terminal(demo, f"{line} --line bravo=technique:2s --line viper=cunning:1t", (40, 100))
    for name, bid in (("Delvin", "3t"), ("Ash", "5t"), ("Mirèle", "3b")):
        screen.answer(name, bid)
    screen.answer("Ash's goal", "wound the Viper")
    screen.answer("Does Bravo oppose", "")
    screen.answer("Does The Viper oppose", "slip out of the window")
    screen.answer("What does Delvin do", "")
    screen.answer("What does Mirèle do", "bar the door")
    screen.answer("Delvin (", "2s")
    screen.answer("Ash (", "power 6b")
    screen.answer("Mirèle (", "cunning 1t")
    screen.answer("Who recoups", "ash b, delvin s")
    assert screen.finish() == 0
    before, after = screen.seen.split("Contest on confined ground")
    assert not [secret for secret in ("6b", "2s", "cunning", "/17", "14") if secret in before]
    # Ash: 3 + 2 x 6, 3 for beating Bravo's Technique, and 2 from Delvin. Bravo: 3 + 4 + 3 + 3.
    assert re.search(r"Score .*20", after) and "Ash wins" in after
    assert demo.who("viper")["wounds"] == 1
    assert (demo.pools("Ash"), demo.pools("Delvin")) == ((7, 10, 5), (10, 8, 7))
    assert (demo.pools("Mir"), demo.pools("Bravo")) == ((7, 10, 10), (10, 10, 7))


def test_an_unopposed_turn_takes_no_second_bid_and_can_be_taken_up_again(demo):
    screen = Terminal(demo, "duel turn ash --bid bravo=3t")
    screen.answer("Ash", "4t")
    screen.answer("Ash's goal", "\x04")
    assert screen.finish() == 0 and "Stopped after the buy-in" in screen.seen
    screen = Terminal(demo, "duel turn")
    screen.answer("Ash's goal", "")
    screen.answer("Does Bravo oppose", "out")
    screen.answer("Who recoups", "")
    assert screen.finish() == 0
    assert (demo.who("Bravo")["wounds"], demo.pools("Ash")) == (1, (10, 10, 6))
