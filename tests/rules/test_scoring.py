from itertools import product

import pytest

from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Approaches, Character, Humours
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, GROUNDS, TEMPERAMENTS
from bstprep.rules.duels.gm_bids import gm_buy_in, gm_line
from bstprep.rules.duels.scoring import score

FIGHTER = Character(name="A", approaches=Approaches(power=1, technique=2, cunning=3))
RIVAL = FIGHTER.model_copy(update={"name": "Rival"})
GAME = Campaign(name="Game")


@pytest.mark.parametrize(
    ("wounds", "stack", "ratings"),
    [(1, False, [0, 1, 3]), (2, False, [0, 1, 3]), (2, True, [0, 0, 3])],
)
def test_wounds_lower_the_rating_in_every_term_and_never_below_zero(wounds, stack, ratings):
    who, rules = FIGHTER.model_copy(update={"wounds": wounds}), Ruleset(wound_penalties_stack=stack)
    for approach, ground, rating in zip(APPROACHES, GROUNDS, ratings, strict=True):
        assert score(rules, who, Line(approach, Bid()), ground, APPROACHES).total == 3 * rating


@pytest.mark.parametrize("nerve", TEMPERAMENTS)
def test_a_temperament_only_makes_legal_bids(nerve):
    for pool, luck in product(product((0, 1, 4, 10), repeat=3), (0, 0.5, 0.999)):
        humours = Humours(blood=pool[0], sweat=pool[1], tears=pool[2])
        who = FIGHTER.model_copy(update={"humours": humours})
        buy_in = gm_buy_in(GAME, who, nerve, "open", [luck])
        line = gm_line(GAME, who, nerve, "open", [RIVAL], [luck, luck])
        assert buy_in.total >= 3 if sum(pool) >= 3 else buy_in.total == 0
        for bid in (buy_in, line.bid):
            assert all(0 <= points <= held for points, held in zip(bid, pool, strict=True))


def test_temperaments_differ_as_their_names_say():
    def line(nerve):
        return gm_line(GAME, FIGHTER, nerve, "veiled", [RIVAL], [0.5, 0.5])

    assert line("cautious").bid.total < line("steady").bid.total < line("reckless").bid.total
    assert (line("steady").approach, line("sly").approach) == ("cunning", "technique")
