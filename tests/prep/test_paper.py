"""A score on paper, and what the players may see of it."""

from pathlib import Path

import pytest

from tests.views.printouts import pages_of, words_on

DRAW = "prep --theme gang --tier 1 --minutes 45 --seed 1"


def flat(page):
    return "".join(char["text"] for char in page.chars).replace(" ", "")


def test_a_score_prints_as_the_nights_sheet_and_its_fights_cards(gm):
    score = gm.json("prep --seed 3 --pdf score.pdf")
    front, _, *cards = map(flat, pages_of("score.pdf"))
    twist = score["twist"].replace(" ", "")
    assert twist in front and twist not in "".join(cards) and "CreativeCommons" in front
    for clock in (clock for fight in score["encounters"] for clock in fight["clocks"]):
        assert all(clock["name"].replace(" ", "") in side for side in (front, "".join(cards)))


def test_on_cards_the_gms_page_runs_on_and_loses_nothing(gm):
    score = gm.json(f"{DRAW} --paper a7 --pdf score.pdf")
    printed = "".join(map(flat, pages_of("score.pdf")))
    ways = [way for each in score["obstacles"] for way in each["ways"]]
    assert all(text.replace(" ", "") in printed for text in (score["twist"], *ways))


@pytest.mark.parametrize("state", ["--save", "--start"])
def test_a_pack_has_the_score(demo, state):
    score = demo.json(f"{DRAW} {state}")
    pack = words_on(demo, "print pack")
    assert score["hook"] in pack and score["twist"] in pack
    assert all(c["tell"] in pack for fight in score["encounters"] for c in fight["clocks"])


def test_the_gms_words_stay_text(demo):
    demo(DRAW, ["prep", "twist", "<b>bold</b> & {{ 7 * 7 }}"], "prep print out.html")
    assert "&lt;b&gt;bold&lt;/b&gt; &amp; {{ 7 * 7 }}" in Path("out.html").read_text("utf-8")


def seen_by_players(gm):
    shown = [gm("show --players"), gm("show --players --json")]
    printed = ("print pack --players", "print pack --players --all", "print recap", "print cards")
    return " ".join([*shown, *(words_on(gm, line) for line in printed)])


def test_players_see_nothing_of_a_score_but_what_has_started(demo):
    demo("roll ash 6", "harm ash 1 Cut", "fight start", "fight end")
    score = demo.json(f"{DRAW} --save")
    first, last = score["encounters"]
    clocks = [each["name"] for each in (*score["obstacles"], score["danger"])]
    secrets = [score["twist"], score["hook"], score["danger"]["on_fill"], last["name"]]
    secrets += [way for each in score["obstacles"] for way in each["ways"]]
    secrets += [clock["name"] for clock in last["clocks"]]

    def leaked(*more):
        seen = seen_by_players(demo)
        return [text for text in (*secrets, *more) if text in seen]

    assert leaked(score["name"], score["target"], first["name"], *clocks) == []
    demo("score start", "prep twist The cook is a spy")
    assert leaked("cook is a spy", first["name"], *clocks) == [score["danger"]["name"]]
    demo("fight start")
    assert leaked("cook is a spy", first["name"]) == [first["name"]]
    demo("fight end", "score end")
    assert leaked("cook is a spy") == []
