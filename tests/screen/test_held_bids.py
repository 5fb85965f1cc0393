"""What the server holds of each player's bid, and what their phone is told of it."""

import pytest

from bstprep.app.duels.bid_round import Answer, ContestRound, InitiativeRound
from bstprep.errors import Stale
from bstprep.model.bid import Bid
from bstprep.rules.duels.initiative import Tied

BIDDERS = ["Ash", "Bravo", "Cato", "Grull"]


@pytest.fixture
def screen(crew, start_screen):
    crew("pc set Ash power=3 technique=2 cunning=1 gear=Armour")
    crew("npc add Grull veteran", "pc add Dara")
    screen = start_screen()

    def open_round(kind, bidders=BIDDERS):
        screen.bids = kind(screen.game, screen.game.load(), bidders)
        with screen.follow() as line:
            screen.table.show_bids(screen.bids)
            screen.view_when(line, lambda view: (view["bidding"] or {}).get("id") == screen.bids.id)
        return screen.bids

    def send(who, act="lock", **body):
        return screen.post(who, f"bids/{act}", round=screen.bids.id, **body)

    screen.open_round = open_round
    screen.send = send
    return screen


@pytest.fixture
def contest(crew, screen):
    """Bravo holds the turn. Ash lost it with a goal in mind."""
    buy_ins = screen.open_round(InitiativeRound)
    screen.send("Ash", bid={"tears": 3}, goal="bar the door")
    screen.send("Bravo", bid={"tears": 4}, goal="wound Grull")
    screen.send("Cato", bid={"tears": 3})
    buy_ins.submit("Grull", Answer(Bid(tears=3)))
    buy_ins.reveal("duel turn")
    return screen.open_round(ContestRound)


def test_a_draft_is_its_own_players_secret(screen):
    screen.open_round(InitiativeRound)
    before = screen.own("Bravo")
    assert screen.send("Ash", "draft", bid={"blood": 7}, goal="xyzzy", mark="m1").json() == {}
    own = screen.own("Ash")
    assert (own["bid"]["draft"]["bid"]["blood"], own["marks"]) == (7, ["m1"])
    assert (screen.bids.ready, screen.own("Bravo")) == ([], before)
    for who, query in (("Watch", "?own"), ("Ash", "")):
        with screen.follow(who, query) as line:
            assert "xyzzy" not in str(screen.view_when(line, bool))


def test_a_contest_needs_a_goal_and_the_earlier_one_is_offered(screen, contest):
    assert "goal first" in screen.send("Ash", approach="power").text
    assert screen.own("Ash")["bid"]["earlier_goal"] == "bar the door"
    assert screen.own("Cato")["bid"]["earlier_goal"] == ""
    assert screen.send("Bravo", approach="power").is_success
    contest.state_goal("Ash", "hold the stairs")
    assert screen.own("Ash")["bid"]["draft"]["goal"] == "hold the stairs"
    assert screen.send("Ash", approach="power").is_success


def test_a_goal_goes_when_its_owner_turns_to_helping(screen, contest):
    screen.send("Ash", "goal", goal="bar the door")
    assert contest.goals == {"Bravo": "wound Grull", "Ash": "bar the door"}
    screen.send("Ash", helps="Bravo", goal="bar the door", bid={"blood": 1})
    assert contest.goals == {"Bravo": "wound Grull"}


def test_help_for_someone_who_stands_aside_is_handed_back(screen, contest):
    screen.send("Ash", helps="Cato", bid={"blood": 2})
    contest.stand_aside("Cato")
    own = screen.own("Ash")["bid"]
    assert (own["locked"], own["draft"]["helps"]) == (None, "")
    assert own["note"].startswith("Cato stays out")
    assert "stood aside" in screen.send("Cato", "unlock").text


@pytest.mark.parametrize("cato", ["stays out in secret", "is not opposed"])
def test_help_that_comes_to_nothing_is_said(crew, screen, contest, cato):
    if cato == "is not opposed":
        screen.send("Ash", helps="Bravo", bid={"blood": 2})
        contest.go_unopposed()
    else:
        screen.send("Ash", helps="Cato", bid={"blood": 2})
        screen.send("Cato", out=True)
        screen.send("Bravo", approach="power")
        contest.submit("Grull", Answer(approach="power"))
    contest.reveal("duel turn")
    (said,) = contest.lost_help().values()
    screen.table.show_bids(None)
    assert said.startswith("Ash's help") and said.endswith("It costs nothing.")
    assert (screen.own("Ash")["last_round"], crew.pools("Ash")[0]) == (said, 10)


def test_bids_are_closed_while_the_gm_settles_a_dead_heat(screen):
    bids = screen.open_round(InitiativeRound, ["Ash", "Bravo"])
    for who in bids.bidders:
        screen.send(who, bid={"blood": 3})
    with pytest.raises(Tied):
        bids.reveal("duel turn")
    for act in ("lock", "unlock", "draft"):
        assert "All the bids are in" in screen.send("Ash", act, bid={"blood": 9}).text
    bids.winner = "Bravo"
    assert bids.reveal("duel turn").events[0]["winner"] == "Bravo"


@pytest.mark.parametrize(
    ("edit", "survives"),
    [
        ("pc set Dara blood=1", True),
        ("stress Ash 1", True),
        ("note It is raining", True),
        ("spend Ash blood 1", False),
        ("wound Grull", False),
        ("rules set buy_in 2", False),
        ("pc set Ash name=Vey", False),
    ],
)
def test_a_round_survives_edits_that_do_not_bear_on_it(crew, screen, edit, survives):
    bids = screen.open_round(InitiativeRound, ["Ash", "Bravo", "Grull"])
    screen.send("Ash", bid={"blood": 4})
    screen.send("Bravo", bid={"blood": 3})
    bids.submit("Grull", Answer())
    crew(edit)
    edited = crew.text
    if survives:
        bids.reveal("duel turn")
        assert crew.pools("Ash")[0] == 6
        crew("undo")
    else:
        with pytest.raises(Stale):
            bids.reveal("duel turn")
    assert crew.text == edited
    screen.table.show_bids(None)
    assert ("Nothing was spent" in screen.own("Bravo")["last_round"]) != survives


@pytest.mark.parametrize(
    ("bid", "score", "warnings"),
    [
        # Power 3, 3 for open ground, and Armour's 2 Blood counted twice.
        ({}, 10, ["If you win, Armour costs 1 Sweat more."]),
        ({"blood": 10}, 30, ["Armour costs", "last Blood wounds you"]),
        ({"sweat": 9}, 19, ["Armour costs", "no Sweat left"]),
        ({"sweat": 10}, 16, ["Armour does not count", "no Sweat left"]),
        ({"tears": 7}, 17, ["Armour costs", "last Tears"]),
    ],
)
def test_the_form_warns_of_what_a_win_would_cost(screen, contest, bid, score, warnings):
    screen.send("Ash", "draft", approach="power", bid=bid)
    own = screen.own("Ash")["bid"]
    assert own["score"] == score
    for wanted, given in zip(warnings, own["warnings"], strict=True):
        assert wanted in given
