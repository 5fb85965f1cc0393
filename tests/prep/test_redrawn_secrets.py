"""Changing a score shows the players nothing that the GM had hidden."""

import pytest


def boss_of(fight):
    (boss,) = (clock for clock in fight["clocks"] if clock["kind"] == "boss")
    return boss


@pytest.mark.parametrize("part", ["fight 2", "fights", "place", "hook"])
def test_a_hidden_boss_stays_hidden_when_the_score_is_redrawn(demo, running, part):
    fight = running["encounters"][-1]
    assert not boss_of(fight)["hidden"]
    demo(f'hide "{boss_of(fight)["name"]}" --in "{fight["name"]}"')
    before = demo.json("prep show")["encounters"][-1]
    after = demo.json(f"prep redraw {part} --seed 7")["encounters"][-1]
    assert after["clocks"] != before["clocks"]
    assert [clock for clock in after["clocks"] if clock["hidden"]] == [boss_of(after)]
    demo(f'fight start "{after["name"]}"')
    seen = demo("show --players --json")
    assert after["clocks"][0]["name"] in seen and boss_of(after)["name"] not in seen


@pytest.mark.parametrize("is_hidden", [True, False])
@pytest.mark.parametrize(
    "words", ["redraw danger --seed 7", "redraw place --seed 7", "danger The tide turns"]
)
def test_a_new_danger_clock_is_hidden_if_the_old_one_was(demo, running, words, is_hidden):
    old = running["danger"]["name"]
    if is_hidden:
        demo(f'hide "{old}"')
    new = demo.json(f"prep {words}")["danger"]["name"]
    assert new != old
    assert (new not in demo("show --players --json")) == is_hidden
