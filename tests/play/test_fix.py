"""A fix leaves the campaign that the right roll would have, had it been entered at the time."""

import pytest


def story(gm):
    return [entry["events"] for entry in gm.json("log")["entries"]]


@pytest.mark.parametrize(
    ("wrong", "fix", "right", "later"),
    [
        (
            "ash 5",
            "a 5 kni",
            "ash 5 kni",
            ["roll delvin 2", "resist delvin --rolled 4", "roll mir 6"],
        ),
        ("ash 5 kni", "a 2", "ash 2 kni", ["roll oskar 3d --seed 7", "note Rain", "stress mir 1"]),
        ("ash 64", "a d g tac", "ash 64 d g tac", ["pc set oskar vice=Tea", "roll mir 6 +ash"]),
        ("ash 5 c g push +o d 2", "a kni r", "ash 5 g push +o d 2 kni", ["roll mir 6"]),
        ("ash 1 push", "a 66", "ash 66", ["roll delvin 6", "roll mir 6", "roll oskar 6"]),
        ("ash 5 d 2", "a 5 d 6 m 1", "ash 5 d 6 m 1", ["clock add Smoke size=4 effect=-1"]),
    ],
)
def test_a_fix_is_the_roll_entered_rightly(ambush, wrong, fix, right, later):
    start = ambush.files()
    ambush(f"roll {right}", *later)
    wanted, wanted_story = ambush.json(), story(ambush)
    for path, raw in start.items():
        path.write_bytes(raw)
    ambush(f"roll {wrong}", *later)
    mistaken, mistaken_story = ambush.text, story(ambush)
    ambush(f"fix {fix}")
    assert (ambush.json(), story(ambush)) == (wanted, wanted_story)
    ambush("undo")
    assert (ambush.text, story(ambush)) == (mistaken, mistaken_story)
    ambush("redo")
    assert (ambush.json(), story(ambush)) == (wanted, wanted_story)


def test_an_answer_to_harm_that_never_comes_is_taken_back(ambush):
    ambush("roll delvin 2", "resist delvin --rolled 3", "roll ash 6")
    assert "Undid resist" in ambush("fix d 6 c")
    assert (ambush.who("delvin")["stress"], ambush.who("delvin")["ticks"]) == (2, 3)


def test_a_fix_can_be_fixed(ambush):
    ambush("roll ash 6", "roll mir 6", "fix a 6 tac", "roll oskar 6", "fix m 6 kni", "fix a 6 whi")
    assert ambush.filled() == [1, 0, 1, 1, 0]
    assert len(story(ambush)) == 4


def test_a_roll_whose_clock_the_fix_fills_goes_to_the_next(ambush):
    ambush("roll ash 6 whi", "roll mir 6 whi", "fix a 66 g")
    assert ambush.filled() == [1, 0, 4, 0, 0]


def test_what_cannot_be_fixed_is_refused(ambush):
    assert "no roll" in ambush.refused("fix ash 5")
    ambush("roll ash 6 d 6")
    assert "Ash's group action" in ambush.refused("fix delvin 5")
    assert "locked" in ambush.refused("fix ash 5 final")
    ambush.edit("filled = 1", "filled = 5")
    assert "by hand" in ambush.refused("fix ash 5 kni")


def test_a_fix_says_when_it_breaks_up_a_group(ambush):
    ambush("roll ash 5 d 2 m 66", "fix a 5 kni")
    assert "leaves out Delvin and Mirèle" in ambush.err
    assert ambush.json()["fight"]["acted"] == ["Ash"]


def test_a_fix_follows_a_new_name(ambush):
    ambush("roll ash 2", 'pc set ash name="Old Tom"', "fix old tom 6")
    assert (ambush.filled()[0], ambush.who("tom")["ticks"]) == (1, 1)
