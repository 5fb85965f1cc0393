from collections import Counter
from itertools import product

import pytest

from bstprep.errors import Refused
from bstprep.rules.dice import Dice, chances, lifted, throw


@pytest.mark.parametrize(
    ("rolled", "pool", "result"),
    [
        ((3, 1), None, "1-3"),
        ((2, 4), None, "4-5"),
        ((6, 5), 2, "6"),
        ((6, 1, 6), 3, "critical"),
        ((6, 6), None, "critical"),
        ((6, 6), 0, "6"),
        ((6, 2), 0, "1-3"),
        ((6, 4), -1, "4-5"),
        ((6,), 0, "6"),
    ],
)
def test_reading_a_roll(rolled, pool, result):
    assert throw(Dice(rolled, pool), None)["result"] == result


def test_a_pool_takes_its_dice_from_the_spare_ones():
    dice = Dice(spare=(5, 2, 6, 6))
    assert throw(dice, 1, bonus=2)["dice"] == [5, 2, 6]
    assert throw(dice, 0)["kept"] == 2


@pytest.mark.parametrize("pool", range(6))
def test_chances_match_counting_every_throw(pool):
    def result(faces):
        kept = max(faces) if pool else min(faces)
        if pool and faces.count(6) > 1:
            return "critical"
        return "1-3" if kept < 4 else "4-5" if kept < 6 else "6"

    counts = Counter(map(result, product(range(1, 7), repeat=pool or 2)))
    for name, chance in chances(pool).items():
        assert chance == pytest.approx(counts[name] / counts.total(), abs=1e-15)


def test_coin_lifts_a_step_each_and_no_further():
    assert [lifted("1-3", coin) for coin in range(4)] == ["1-3", "4-5", "6", "critical"]
    with pytest.raises(Refused, match="1 coin at most"):
        lifted("6", 2)
