"""Solutions against every legal move, scored here from the rules alone."""

import json
import random
from itertools import product

import pytest

APPROACHES = ("power", "technique", "cunning")
GROUNDS = ("open", "confined", "veiled")


def side(who, approach, bid, against, ground, stakes, drain):
    """A move's score, and what winning with it gains."""
    pool, paid, bid = list(who["humours"].values()), list(bid), list(bid)
    rating = who["approaches"][APPROACHES[approach]]
    rating = max(0, rating - (who["wounds"] > 0 and approach != 2))
    if who["gear"] and pool[1] > bid[1]:
        bid[0], paid[1] = bid[0] + 2, paid[1] + 1
    score = rating * (1 + (ground == approach) + ((approach + 1) % 3 == against))
    emptied = sum(0 < held == points for held, points in zip(pool, paid, strict=True))
    return score + sum(bid) + bid[approach], stakes - sum(paid) - drain * emptied


def check(gm, ground, stakes=12, drain=4):
    solved = gm.json(f"duel solve A B --ground {GROUNDS[ground]} --stakes {stakes} --drain {drain}")
    pair, values = (gm.who("A"), gm.who("B")), (solved["value"], -solved["value"])
    for me in (0, 1):
        strategy, mine, theirs = solved["sides"][1 - me]["strategy"], pair[me], pair[1 - me]
        assert sum(move["chance"] for move in strategy) == pytest.approx(1, abs=1e-12)
        assert all(move[h] <= held for move in strategy for h, held in theirs["humours"].items())
        best = -1e9
        for approach, *bid in product(range(3), *(range(n + 1) for n in mine["humours"].values())):
            worth = 0
            for move in strategy:
                other = APPROACHES.index(move["approach"])
                their_bid = [move[humour] for humour in theirs["humours"]]
                a, gain = side(mine, approach, bid, other, ground, stakes, drain)
                b, loss = side(theirs, other, their_bid, approach, ground, stakes, drain)
                worth += move["chance"] * (gain if a > b else -loss if a < b else 0)
            best = max(best, worth)
        assert best == pytest.approx(values[me], abs=1e-6)
    return solved


@pytest.mark.parametrize("ground", range(3))
@pytest.mark.parametrize("stakes", [4, 12, 40])
def test_full_pools(gm, ground, stakes):
    gm("new game", "pc add A approaches=3,2,1", "npc add B approaches=2,3,1")
    assert [each["name"] for each in check(gm, ground, stakes)["sides"]] == ["A", "B"]


@pytest.mark.parametrize("seed", range(25))
def test_any_state(gm, seed):
    luck = random.Random(seed)
    gm("new game")
    for name in "AB":
        ratings, pools = (",".join(str(luck.randint(0, top)) for _ in range(3)) for top in (4, 7))
        gear = luck.choice(["Armour", "none"])
        gm(f"npc add {name} approaches={ratings} humours={pools} gear={gear} wounds={seed % 2}")
    check(gm, seed % 3, luck.choice([0, 2, 7.5, 12, 30]), luck.choice([0, 4, 9]))


def test_a_walkover_is_explained(gm):
    gm("new game", "npc add A approaches=9,9,9", "npc add B approaches=1,1,1 humours=0,0,0")
    out = gm("duel solve A B")
    assert "A comes out 12.00 points ahead" in out and "One line dominates" in out


def test_perfect_bids_come_from_the_solution(demo):
    lines = {
        (move["approach"], move["blood"], move["sweat"], move["tears"])
        for move in demo.json("duel solve Bravo Ash")["sides"][0]["strategy"]
    }
    for seed in range(8):
        played = demo.event(f"duel contest --bid B=perfect --bid Ash=p:0 --seed {seed}", "contest")
        assert (played["sides"][0]["approach"], *played["sides"][0]["bid"].values()) in lines
        demo("undo")


def test_a_real_process_prints_only_json(demo):
    # The solver is a C++ library, and whatever it prints goes round Python's own streams.
    code, out, _ = demo.process("duel solve Ash Bravo --json")
    assert code == 0
    assert [side["name"] for side in json.loads(out)["sides"]] == ["Ash", "Bravo"]
