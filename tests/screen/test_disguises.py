"""An opponent whose clock is hidden or shown as something else keeps that secret in a duel."""

import json
import re

import pytest

from bstprep.app.duels.bid_round import Answer, ContestRound, InitiativeRound
from bstprep.model.bid import Bid
from tests.cli.typist import typed

REAL = re.compile("judas|crake|turncoat", re.IGNORECASE)


@pytest.fixture
def masked(crew):
    crew(
        "pc set Ash approaches=3,2,1 skirmish=1",
        "npc add 'Judas Crake' approaches=1,1,1 alias=Turncoat",
    )
    crew("clock set Guard 'name=Judas Crake' shown_as=Mask size=12", "fight start Brawl")
    return crew


def cast(gm):
    return [who["name"] for who in gm.json("show --players")["duel"]["cast"]]


def test_phones_bid_against_the_mask_and_wound_the_one_behind_it(masked, start_screen):
    screen = start_screen()
    seen = []

    def open_round(kind):
        bids = kind(screen.game, screen.game.load(), ["Ash", "Judas Crake"])
        with screen.follow() as line:
            screen.table.show_bids(bids)
            seen.append(screen.view_when(line, lambda v: (v["bidding"] or {}).get("id") == bids.id))
        return bids

    buy_ins = open_round(InitiativeRound)
    assert [who["name"] for who in seen[0]["duel"]["cast"]] == ["Ash", "Mask"]
    guesses = ("wound judas", "wound turncoat", "wound nobody-at-all")
    assert (
        len({screen.post("Ash", "bids/goal", round=buy_ins.id, goal=g).text for g in guesses}) == 1
    )
    screen.post("Ash", "bids/lock", round=buy_ins.id, bid={"tears": 4}, goal="wound the mask")
    buy_ins.submit("Mask", Answer(Bid(tears=3)))
    buy_ins.reveal("duel turn")
    contest = open_round(ContestRound)
    seen.append(screen.own("Ash"))
    screen.post("Ash", "bids/lock", round=contest.id, bid={"blood": 4}, approach="power")
    contest.submit("Mask", Answer(approach="power"))
    contest.reveal("duel turn")
    assert masked.who("Judas")["wounds"] == 1
    assert "Mask takes a wound" in masked("show --players")
    assert not REAL.search(json.dumps(seen) + masked("show --players --json"))


def test_a_players_guess_is_shown_as_they_wrote_it(masked, start_screen):
    masked("duel initiative --bid Ash=4t --bid Judas=3t")
    screen = start_screen()
    bids = ContestRound(screen.game, screen.game.load(), ["Ash", "Judas Crake"])
    screen.table.show_bids(bids)
    screen.post("Ash", "bids/lock", round=bids.id, approach="power", goal="prove it is Judas")
    bids.submit("Mask", Answer(out=True))
    bids.reveal("duel turn")
    assert "prove it is Judas" in " ".join(masked("show --players").split())


def test_the_prompts_that_go_round_the_table_use_the_mask(masked):
    typist = typed("duel turn ash judas --seed 1", "9t", "wound judas", "", "power 9b", "mask t")
    assert "Does Mask oppose" in typist.prompts[2] and "wound Mask" in typist.prompts[1]
    assert not REAL.search(" ".join(typist.prompts) + "".join(masked.capsys.readouterr()))
    assert masked.who("Judas")["wounds"] == 1
    assert not REAL.search(masked("duel size-up judas"))


@pytest.mark.parametrize(
    "afterwards",
    [
        ["fight end"],
        ["fight end", "forget Brawl", "wound judas", "wound judas"],
        ["clock set Judas name=Stranger"],
        ["npc set Judas name=Iscariot", "wound iscariot"],
        ["npc remove Judas", "clock remove Judas"],
    ],
)
def test_what_was_done_in_disguise_stays_so(masked, afterwards):
    assert "The players know Judas Crake as Mask." in " ".join(masked("duel ash judas").split())
    masked("wound judas", *afterwards)
    told = masked("show --players --json")
    assert "Mask takes a wound" in told and not REAL.search(told) and "Iscariot" not in told


def test_the_name_follows_the_clock(masked):
    masked("duel ash judas")
    assert cast(masked) == ["Ash", "Mask"]
    masked("clock set Judas shown_as=")
    assert cast(masked) == ["Ash", "Judas Crake"]
    masked("hide Judas")
    assert cast(masked) == ["Ash", "A stranger"]
    assert not REAL.search(masked("show --players --json"))


def test_the_gms_goal_loses_the_real_name_and_nothing_else(masked):
    masked("npc set Judas 'alias=Smoke and Mirrors'", "duel ash judas")
    masked("duel contest ash --unopposed --goal 'trip crake and bar the door'")
    assert "trip Mask and bar the door" in " ".join(masked("show --players").split())


def test_two_behind_one_mask_can_be_told_apart(masked):
    masked("npc add Mob approaches=1,1,1", "clock set Mob shown_as=Mask")
    masked("duel initiative --bid Ash=4t --bid Mob=3t --bid Judas=3t --goal 'wound Judas'")
    assert masked.json("show --players")["duel"]["goal"] == "wound Mask 2"
    masked("duel contest --bid Ash=power:9b --bid Mob=power:0 --bid Judas=power:0")
    assert [masked.who(name)["wounds"] for name in ("Mob", "Judas")] == [0, 1]
