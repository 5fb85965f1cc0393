"""How a GM character bids when left to bstprep. `luck` is a few numbers from 0 up to 1."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.model.bid import Bid, Line
from bstprep.model.character import Character
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, BEATS, HOME_GROUND, Approach, Ground, Temperament
from bstprep.rules.duels.humours import pool_of
from bstprep.rules.duels.scoring import rating


class Nerve(NamedTuple):
    """Points over the buy-in for initiative, points in a contest, and points never touched."""

    hurry: tuple[int, int]
    stake: tuple[int, int]
    reserve: int


NERVE: dict[Temperament, Nerve] = {
    "steady": Nerve((0, 1), (2, 4), 1),
    "reckless": Nerve((1, 3), (4, 8), 0),
    "cautious": Nerve((0, 0), (0, 2), 3),
    "sly": Nerve((0, 1), (1, 5), 1),
    "perfect": Nerve((0, 0), (2, 4), 1),
    "master": Nerve((0, 0), (2, 4), 1),
}


def _between(span: tuple[int, int], luck: float) -> int:
    return span[0] + int(luck * (span[1] - span[0] + 1))


def _strength(rules: Ruleset, who: Character, approach: Approach, ground: Ground) -> float:
    """The score before bidding, and a little for having the humour to back it."""
    fuel = min(4, pool_of(who)[APPROACHES.index(approach)])
    return rating(rules, who, approach) * (1 + (HOME_GROUND[approach] == ground)) + fuel / 2


def favourite(rules: Ruleset, who: Character, ground: Ground) -> Approach:
    return max(APPROACHES, key=lambda approach: _strength(rules, who, approach, ground))


def as_seen_by(who: Character, rival: Character) -> Character:
    """A rival's pools are hidden, so they are taken to be the same as one's own."""
    return rival.model_copy(update={"humours": who.humours, "max_humours": who.max_humours})


def buy_in(
    rules: Ruleset, who: Character, temperament: Temperament, ground: Ground, luck: Sequence[float]
) -> Bid:
    """Paid from the humours they least need. Nothing, if they cannot afford the turn."""
    pool, bid = pool_of(who), [0, 0, 0]
    if pool.total < rules.buy_in:
        return Bid()
    nerve = NERVE[temperament]
    spare = sum(max(0, points - nerve.reserve) for points in pool)
    points = max(rules.buy_in, min(spare, rules.buy_in + _between(nerve.hurry, luck[0])))
    own = APPROACHES.index(favourite(rules, who, ground))

    def keenness(n: int) -> tuple[bool, bool, int]:
        left = pool[n] - bid[n]
        return left > 0, left > nerve.reserve, left - 4 * (n == own)

    for _ in range(points):
        bid[max(range(3), key=keenness)] += 1
    return Bid(*bid)


def pick_line(
    rules: Ruleset,
    who: Character,
    temperament: Temperament,
    ground: Ground,
    rivals: Sequence[Character],
    luck: Sequence[float],
) -> Line:
    """An approach and a bid, from nothing but what the whole table can see."""
    approach = favourite(rules, who, ground)
    if temperament == "sly" and rivals and luck[1] < 2 / 3:
        expected = favourite(rules, as_seen_by(who, rivals[0]), ground)
        approach = next(each for each in APPROACHES if BEATS[each] == expected)
    elif temperament != "reckless" and luck[1] >= 3 / 4:
        others = [each for each in APPROACHES if each != approach]
        approach = max(others, key=lambda each: _strength(rules, who, each, ground))
    nerve, pool, bid = NERVE[temperament], pool_of(who), [0, 0, 0]
    wanted, own = _between(nerve.stake, luck[0]), APPROACHES.index(approach)
    for n in sorted(range(3), key=lambda n: (n != own, -pool[n])):
        bid[n] = min(wanted - sum(bid), max(0, pool[n] - nerve.reserve))
    return Line(approach, Bid(*bid))
