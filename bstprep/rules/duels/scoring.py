"""The score of one side in a contest, term by term."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.model.bid import Bid, Line
from bstprep.model.character import Character
from bstprep.model.content import ANY, Edge
from bstprep.model.events import Term
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import BEATS, HOME_GROUND, OWN_HUMOUR, Approach, Ground
from bstprep.rules.duels.humours import as_bid, edges_of, pool_of


class Score(NamedTuple):
    """The terms of a score, and what winning with it costs."""

    terms: list[Term]
    price: Bid

    @property
    def total(self) -> int:
        return sum(term["value"] for term in self.terms)


def rating(rules: Ruleset, who: Character, approach: Approach) -> int:
    penalty = 0 if approach == "cunning" else rules.wound_steps(who.wounds)
    return max(0, who.approaches[approach] - penalty)


def worth(approach: Approach, bid: Bid) -> int:
    """The approach's own humour counts twice."""
    return bid.total + bid.of(OWN_HUMOUR[approach])


def edges_in_play(
    who: Character, edges: Sequence[Edge], approach: Approach, ground: Ground | None
) -> list[tuple[Edge, int]]:
    """Gear and talents that suit this approach and ground, with what each adds."""
    return [
        (edge, value)
        for edge in edges_of(who, edges)
        if edge.approach in (ANY, approach)
        and edge.environment in (ANY, ground)
        and (value := edge.bonus + worth(approach, as_bid(edge.free)))
    ]


def score(
    rules: Ruleset,
    who: Character,
    line: Line,
    ground: Ground | None,
    against: Sequence[Approach] = (),
    edges: Sequence[Edge] = (),
) -> Score:
    approach, price = line
    skill, own = rating(rules, who, approach), line.bid.of(OWN_HUMOUR[approach])
    terms = [
        Term(name="rating", value=skill),
        Term(name="own humour", value=2 * own),
        Term(name="other humours", value=line.bid.total - own),
        Term(name="ground", value=skill * (ground == HOME_GROUND[approach])),
        Term(name="beats", value=skill * (BEATS[approach] in against)),
    ]
    for edge, value in edges_in_play(who, edges, approach, ground):
        with_edge = price.plus(as_bid(edge.cost))
        if all(owed <= held for owed, held in zip(with_edge, pool_of(who), strict=True)):
            terms.append(Term(name=edge.name, value=value))
            price = with_edge
    return Score(terms, price)
