"""Sides, goals and the end of a duel."""

import pytest

from bstprep.app.game import Game
from bstprep.rules.duels import gm_bids, humours, sides


@pytest.fixture
def melee(gm):
    gm.write(
        """name = "Melee"
        characters = [
            { name = "Ana", approaches = { power = 3, technique = 2, cunning = 1 } },
            { name = "Bo", approaches = { power = 3, technique = 1, cunning = 2 } },
            { name = "The Kid", approaches = { power = 3, technique = 2, cunning = 1 } },
        ]
        npcs = [
            { name = "Ogre", approaches = { power = 4 } },
            { name = "Sal Marrow", alias = "Viper", approaches = { power = 3, technique = 1 } },
        ]
        """
    )
    return gm


def contest(gm, options):
    return gm.event(f"duel contest {options}", "contest")


def wounds(gm):
    return {who.name: who.wounds for who in Game().load().everyone if who.wounds}


def test_only_an_opponents_approach_can_be_beaten(melee):
    event = contest(melee, "--ground confined --bid Ana=p:3b --bid Ogre=p:2b --bid Sal=t:0")
    assert [side["score"] for side in event["sides"]][:2] == [12, 8]
    assert event["winner"] == "Ana"


def test_where_all_share_a_side_each_opposes_each(melee):
    event = contest(melee, "--ground veiled --bid Ana=p:0 --bid Bo=t:0")
    assert [side["score"] for side in event["sides"]] == [6, 1]
    assert contest(melee, "--bid Ana=p:1b --bid Bo=p:1b")["winner"] is None


def test_a_side_on_the_sheet_beats_the_default(melee):
    melee("npc set Sal side=Crew")
    event = contest(melee, "--ground confined --bid Ana=p:3b --bid Ogre=p:2b --bid Sal=t:0")
    assert [side["score"] for side in event["sides"]][:2] == [9, 12]


@pytest.mark.parametrize(("holder", "winner"), [("Ana", "Ana"), ("Bo", "Bo"), ("Ogre", "Bo")])
def test_a_tie_between_allies_goes_to_the_holder_or_the_first_to_buy_in(melee, holder, winner):
    bids = (f"--bid {who}={4 if who == holder else 3}t" for who in ("Ogre", "Bo", "Ana"))
    melee(f"duel initiative {' '.join(bids)}")
    event = contest(melee, "--bid Ana=p:2b --bid Bo=p:2b --bid Ogre=p:0")
    assert (event["winner"], event["tied"]) == (winner, True)
    assert [melee.pools(who)[0] == 8 for who in ("Ana", "Bo")] == [winner == "Ana", winner == "Bo"]


def test_a_tie_that_takes_in_an_opponent_is_a_stand_off(melee):
    assert contest(melee, "--bid Ana=p:1b --bid Bo=p:1b --bid Ogre=p:0")["winner"] is None


def test_allies_alone_leave_a_turn_unopposed(melee):
    melee("duel initiative --bid Ana=4t --bid Bo=3t --bid Ogre=0")
    assert [who.name for who in sides.contenders(Game().load())] == ["Ana"]
    melee("duel end", "duel initiative --bid Ana=4s --bid Bo=3s")
    assert [who.name for who in sides.contenders(Game().load())] == ["Ana", "Bo"]


@pytest.mark.parametrize(
    ("goal", "victim"),
    [
        ("wound the Viper", "Sal Marrow"),
        ("Wound Marrow, badly!", "Sal Marrow"),
        ("try to wound the big ogre", "Ogre"),
        ("wound an ogre", "Ogre"),
        ("wound the Ogre's knee", "Ogre"),
        ("wound the kid", "The Kid"),
        ("wound him", "Ogre"),
        ("bind my wound", None),
    ],
)
def test_a_goal_is_read_as_it_is_spoken(melee, goal, victim):
    melee(f'duel contest --bid Ana=p:5b --bid Ogre=p:0 --goal "{goal}"')
    assert wounds(melee) == ({victim: 1} if victim else {})


def test_a_goal_that_names_nobody_is_refused_before_anything_is_paid(melee):
    assert "names nobody" in melee.refused("duel initiative --bid Ana=3b --goal 'wound the guard'")
    three = "--bid Ana=p:5b --bid Ogre=p:0 --bid Sal=p:0"
    assert "Ogre or Sal Marrow" in melee.refused(f"duel contest {three} --goal 'wound him'")


def test_a_goal_follows_a_rename(melee):
    melee("duel initiative --bid Ana=4t --bid Ogre=3t --goal 'wound the ogre'")
    melee("npc set Ogre name=Grull")
    assert "wound Grull" in melee("show")
    melee("duel contest --bid Ana=p:5b --bid Grull=p:0")
    assert wounds(melee) == {"Grull": 1}


def test_a_goal_survives_a_removal_and_wounds_no_namesake(melee):
    melee("npc add 'Ogre 2' mook")
    melee("duel initiative --bid Ana=4t --bid Sal=3t --bid Ogre=3t --goal 'wound Ogre'")
    melee("npc remove Ogre")
    assert contest(melee, "--bid Ana=p:5b --bid Sal=p:0")["winner"] == "Ana"
    assert wounds(melee) == {}


def test_the_end_is_announced_once_the_last_opponent_falls(melee):
    melee("npc set Ogre wounds=2", "npc set Sal wounds=2")
    melee("duel initiative --bid Ana=4t --bid Ogre=3t --bid Sal=3t")
    assert "the duel" not in melee("wound Sal")
    assert "Ana wins the duel" in melee("duel contest --unopposed --goal 'wound Ogre'")
    assert "the duel" not in melee("spend Ana blood 1")
    melee("duel end")


def test_with_nobody_able_to_take_a_turn_fewer_wounds_a_head_wins(melee):
    melee("wound Ana", "wound Ogre")
    melee("duel initiative --bid Ana=10s1b --bid Bo=10s --bid Ogre=10s")
    event = melee.event("duel contest --unopposed", "duel_decided")
    assert (event["why"], event["winners"]) == ("spent", ["Ana", "Bo"])


def test_a_holder_who_bleeds_out_on_the_buy_in_loses_the_turn(melee):
    melee("pc set Ana wounds=2")
    assert "falls before" in melee("duel initiative --bid Ana=10b --bid Bo=3t --bid Ogre=3t")
    assert not melee.json()["duel"]["holder"]


def test_the_gms_characters_go_for_the_most_wounded_and_then_the_holder(melee):
    def goal():
        campaign = Game().load()
        return gm_bids.gm_goal(campaign, campaign.who("Ogre"))

    melee("wound Sal", "duel initiative --bid Sal=3t --bid Ana=3t --bid Bo=4t --bid Ogre=3t")
    assert goal() == "wound Bo"
    melee("wound Ana")
    assert goal() == "wound Ana"
    melee("wound Ana", "wound Ana")
    assert goal() == "wound Bo"


def test_recoups_are_offered_between_turns_and_not_twice(melee):
    def offered():
        offers = humours.recoups_allowed(Game().load())
        return [(who, *offer) for who, own in offers.items() for offer in own.items()]

    melee("duel initiative --bid Ana=4t --bid Ogre=3t")
    assert offered() == []
    melee("duel contest --bid Ana=p:2b --bid Ogre=p:0")
    # The Ogre has no Cunning, so a joke does nothing for him.
    assert offered() == [("Ana", "tears", 1), ("Ana", "blood", 2)]
    melee("recoup Ana tears")
    assert offered() == [("Ana", "blood", 2)]


def test_five_scores_stand_side_by_side_in_100_columns(melee, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    bids = " ".join(f"--bid {who}=t:1b1s1t" for who in ("Ana", "Bo", "Kid", "Ogre", "Sal"))
    (row,) = (line for line in melee(f"duel contest {bids}").splitlines() if "Score" in line)
    assert row.split() == ["Score", "6", "5", "6", "4", "5"]
