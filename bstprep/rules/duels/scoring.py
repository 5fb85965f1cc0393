"""The score of one side in a contest, term by term."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.model import events as ev
from bstprep.model.bid import Bid, Line
from bstprep.model.character import Character
from bstprep.model.content import ANY, Edge
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import APPROACHES, BEATS, GROUNDS, OWN_HUMOUR, Approach, Ground
from bstprep.rules.duels.humours import edges_of
from bstprep.rules.duels.mechanics import Gear, tally, wounded_ratings
from bstprep.rules.duels.pools import as_bid, pool_of, ratings_of


class Score(NamedTuple):
    """The terms of a score, and what winning with it costs."""

    terms: list[ev.Term]
    price: Bid

    @property
    def total(self) -> int:
        return ev.sum_of(self.terms)


def rating(rules: Ruleset, who: Character, approach: Approach) -> int:
    ratings: Sequence[int] = wounded_ratings(rules, ratings_of(who), who.wounds)
    return ratings[APPROACHES.index(approach)]


def _adds(edge: Edge, approach: Approach, ground: Ground | None) -> int:
    """Of the points that it gives for nothing, the approach's own humour counts twice."""
    free = as_bid(edge.free)
    suits = edge.approach in (ANY, approach) and edge.environment in (ANY, ground)
    return edge.bonus + free.total + free.of(OWN_HUMOUR[approach]) if suits else 0


def gear_of(who: Character, edges: Sequence[Edge], ground: Ground | None) -> list[Gear]:
    """Their gear and talents that can change a score on this ground."""
    held = (
        Gear(edge.name, [_adds(edge, each, ground) for each in APPROACHES], as_bid(edge.cost))
        for edge in edges_of(who, edges)
    )
    return [piece for piece in held if any(piece.adds)]


def initiative_bonus(who: Character, edges: Sequence[Edge]) -> int:
    return sum(edge.initiative for edge in edges_of(who, edges))


def score(
    rules: Ruleset,
    who: Character,
    line: Line,
    ground: Ground | None,
    against: Sequence[Approach] = (),
    edges: Sequence[Edge] = (),
) -> Score:
    gear = gear_of(who, edges, ground)
    counted = tally(
        wounded_ratings(rules, ratings_of(who), who.wounds),
        pool_of(who),
        APPROACHES.index(line.approach),
        line.bid,
        GROUNDS.index(ground) if ground else None,
        BEATS[line.approach] in against,
        gear,
    )
    terms = [ev.Term(name=name, value=value) for name, value in counted.terms.items()]
    used = zip(gear, counted.gear, strict=True)
    terms += [ev.Term(name=piece.name, value=value) for piece, value in used if value]
    return Score(terms, Bid(*counted.price))
