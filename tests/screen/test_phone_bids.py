import json

import pytest

from bstprep.app.duels.bid_round import Answer, InitiativeRound
from bstprep.model.bid import Bid
from tests.screen.conftest import WEB


@pytest.fixture
def table(crew, start_screen):
    """Ash, Bravo and Grull are bidding for initiative."""
    crew("npc add Grull veteran", "npc add Spy veteran", "npc add Spider veteran")
    screen = start_screen(lan=True)
    screen.bids = InitiativeRound(screen.game, screen.game.load(), ["Ash", "Bravo", "Grull"])
    screen.table.show_bids(screen.bids)
    screen.send = lambda player, act="lock", **slip: screen.post(
        player, f"bids/{act}", **{"round": screen.bids.id} | slip
    )
    return screen


def test_a_key_bids_only_for_its_own_character(table):
    assert table.send("Watch", bid={"blood": 3}).status_code == 403
    assert table.send("Cato", bid={"blood": 3}).text == "Cato has no part in this bid."
    assert table.send("Ash", bid={"blood": 3}, who="Bravo").status_code == 400
    assert table.bids.ready == []
    assert table.send("Ash", bid={"blood": 3}).is_success
    assert table.bids.ready == ["Ash"]


def test_no_bid_or_unspoken_goal_is_sent_before_the_reveal(table):
    with table.follow("Bravo") as line:
        before = table.view_when(line, lambda view: view["bidding"])
        assert table.send("Ash", bid={"blood": 7}, goal="xyzzy").json() == {}
        table.bids.submit("Grull", Answer(Bid(sweat=4), goal="plugh"))
        after = table.view_when(line, lambda view: len(view["bidding"]["ready"]) == 2)
        assert after == before | {"bidding": before["bidding"] | {"ready": ["Ash", "Grull"]}}
        table.send("Bravo", out=True)
        table.bids.reveal("duel turn")
        table.table.show_bids(None)
        told = table.view_when(line, lambda view: not view["bidding"])
    assert (told["duel"]["holder"], told["duel"]["goal"]) == ("Ash", "xyzzy")
    assert "plugh" not in json.dumps(told)
    assert table.send("Ash", bid={"blood": 3}).text == "That round of bidding is over."


@pytest.mark.parametrize(
    ("slip", "status", "cause"),
    [
        ({"bid": {"blood": 2}}, 409, "at least 3"),
        ({"bid": {"blood": 11}}, 409, "10"),
        ({"bid": {"blood": 3}, "round": "an earlier one"}, 409, "is over"),
        ({"bid": {"blood": -3}}, 400, "cannot be read"),
        ({"bid": {"blood": "3"}}, 400, "cannot be read"),
        ({"bid": {"bile": 3}}, 400, "cannot be read"),
        ({"bid": {"blood": 3}, "approach": "luck"}, 400, "cannot be read"),
        ({"bid": {"blood": 3}, "goal": "x" * 201}, 400, "cannot be read"),
    ],
)
def test_a_refusal_is_in_the_games_words(table, slip, status, cause):
    answer = table.send("Ash", **slip)
    assert (answer.status_code, cause in answer.text) == (status, True)
    assert "bstprep" not in answer.text and "--" not in answer.text
    assert table.bids.ready == []


def test_a_goal_cannot_fish_for_opponents_not_yet_met(table):
    guesses = ("wound spy", "wound sp", "wound nobody-at-all")
    (refusal,) = {table.send("Ash", "goal", goal=guess).text for guess in guesses}
    assert refusal.startswith("Say whom you mean")
    assert table.send("Ash", "goal", goal="wound gr").is_success


def test_a_key_dies_with_its_character(crew, table):
    link = table.link("Cato")
    with table.follow() as line:
        crew("pc remove Cato")
        table.view_when(line, lambda view: len(view["characters"]) == 2)
    assert WEB.get(link).status_code == 403
