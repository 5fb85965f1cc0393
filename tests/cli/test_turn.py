"""A whole turn of a duel as one command, and the bid round under it."""

import pytest

from bstprep.app.duels.bid_round import Answer, ContestRound, InitiativeRound
from bstprep.app.game import Game
from bstprep.errors import Refused, Stale
from bstprep.model.bid import Bid

BUY_INS = "duel turn --bid Ash=4t --bid Bravo=3t --bid Delvin=3b"


def test_a_turn_is_the_two_steps_and_one_undo(demo):
    goals = '--goal "Ash=wound Bravo" --goal "Bravo=get away" --ally Delvin=Ash:1s'
    demo(f"{BUY_INS} --line Ash=power:3b1s --line Bravo=technique:5s {goals}")
    whole = demo.json()
    assert (demo.pools("Ash"), demo.who("Bravo")["wounds"]) == ((7, 9, 6), 1)
    demo("undo")
    assert demo.text == demo.example
    demo(BUY_INS.replace("turn", "initiative"))
    demo(f"duel contest --bid Ash=power:3b1s --bid Bravo=technique:5s {goals}")
    assert demo.json() == whole


@pytest.mark.parametrize(
    ("rest", "code", "says"),
    [
        ("--line Ash=power:11b", 1, "has only 10 Blood"),
        ("", 2, "--line"),
        ("--line Ash=power:1b --line Mir=cunning:1t", 1, "not bidding"),
        ("--line Ash=power:1b --goal 'Ash=wound Nobody'", 1, "names nobody"),
        ("--line Ash=power:1b --goal Ash=run --goal Ash=hide", 2, "two goals"),
    ],
)
def test_a_refused_contest_spends_no_buy_in(demo, rest, code, says):
    assert says in demo.refused(f"{BUY_INS} {rest}", code)


def test_anyone_can_sit_out(demo):
    told = demo(f"{BUY_INS} --line Bravo=out --line Delvin=out --goal 'wound Bravo'")
    assert "Ash is unopposed" in told and "recoup" in told
    assert demo.pools("Delvin") == (7, 7, 10)
    demo("duel turn --bid Ash=3b --bid Bravo=out --line Ash=out")
    assert (demo.who("Bravo")["wounds"], demo.json()["duel"]["holder"]) == (1, "")


def test_a_holder_who_is_out_passes_the_turn_whatever_the_others_meant(demo):
    for others in ("", "--bid Bravo=power:1b --goal 'Bravo=wound him'"):
        demo(BUY_INS.replace("turn", "initiative"))
        assert "Ash's turn passes" in demo(f"duel contest --bid Ash=out {others}")


def test_the_gms_characters_state_goals_and_bid(demo):
    contest = demo.event("duel turn bravo --bid Ash=9t --line Ash=cunning:0 --seed 1", "contest")
    assert [(s["who"], s["goal"]) for s in contest["sides"]] == [
        ("Ash", ""),
        ("Bravo", "wound Ash"),
    ]


def test_a_round_takes_bids_in_any_order_and_reveals_once(demo):
    game = Game()
    bids = InitiativeRound(game, game.load(), ["Ash", "Bravo"])
    bids.submit("Bravo", Answer(Bid(tears=3), goal="wound Ash"))
    assert (bids.ready, bids.waiting, bids.goals) == (["Bravo"], ["Ash"], {})
    for name, bid in (("Delvin", Bid(3)), ("Ash", Bid(2)), ("Ash", Bid(11))):
        with pytest.raises(Refused):
            bids.submit(name, Answer(bid))
    with pytest.raises(Refused, match="Ash has not bid"):
        bids.reveal("duel turn")
    bids.submit("Ash", Answer(Bid(3)))
    bids.submit("Ash", Answer(Bid(sweat=4)))
    assert bids.reveal("duel turn").events[0]["winner"] == "Ash"
    with pytest.raises(Refused, match="revealed"):
        bids.submit("Ash", Answer(Bid(5)))

    contest = ContestRound(game, game.load(), ["Ash", "Bravo"])
    contest.submit("Ash", Answer(Bid(3), "power"))
    contest.submit("Bravo", Answer(Bid(), "power"))
    demo("spend ash blood 1")
    with pytest.raises(Stale):
        contest.reveal("duel turn")


def test_one_written_bid_does_not_leave_the_rest_of_the_duel_out(demo):
    demo("duel turn --bid Ash=4t --bid Bravo=3t --bid Delvin=3t --line Bravo=out")
    bids = demo.event("duel turn --bid Ash=9s --line Ash=power:0", "initiative")["bids"]
    assert [each["who"] for each in bids] == ["Ash", "Bravo"]


def test_an_ally_may_oppose_the_holder(demo):
    demo("duel turn --bid Ash=4t --bid Bravo=3t --line Bravo=out")
    turn = "duel turn --bid Ash=4s --bid Delvin=3t --bid Bravo=out --line Ash=power:0"
    contest = demo.event(f"{turn} --line Delvin=technique:5s", "contest")
    # Ash: Power 3, 3 for the ground, 3 for beating Technique. Delvin: 3, and twice 5.
    assert ([side["score"] for side in contest["sides"]], contest["winner"]) == ([9, 13], "Delvin")


def test_help_for_a_helper_reaches_their_side(demo):
    turn = f"{BUY_INS} --bid Mir=3t --line Ash=power:1b --line Bravo=power:3b --ally Delvin=Mir:5s"
    assert "not a side" in demo.refused(f"{turn} --line Mir=out")
    demo(f"{turn} --ally Mir=Delvin:0")
    assert "reaches no side" in demo.err
    demo("undo")
    assert demo.event(f"{turn} --ally Mir=Ash:0", "contest")["winner"] == "Ash"
    assert demo.pools("Delvin") == (7, 2, 10)


def test_a_duel_that_nobody_can_begin_is_a_draw(demo):
    demo("spend ash sweat 10", "spend bravo sweat 10")
    assert demo.event("duel turn --bid Ash=3b --bid Bravo=3t", "duel_decided")["winners"] == []
