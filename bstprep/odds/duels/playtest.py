"""Is there a best way to bid? The search, run for one duel and for duels that differ from it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from bstprep.model.words import GROUNDS, TEMPERAMENTS, Temperament
from bstprep.odds.duels.arena import Arena, Habits, Mix
from bstprep.odds.duels.engine import Duels, Match, scores_of
from bstprep.odds.duels.forecast import bidder_for
from bstprep.odds.duels.search import SearchResult, StoppingRule, search
from bstprep.rules.duels.habits import Habit
from bstprep.rules.duels.master import SPREADS, master_habits
from bstprep.rules.duels.numbers import total
from bstprep.rules.duels.pools import as_approaches, ratings_of

Change = Literal["none", "ground", "ratings", "house rule"]

WORTH_ADDING = 0.05
# The most pairs of habits for the search asked for, and for each that it is compared with.
_MAIN_SEARCH = 4.5e6
_COMPARISON = 2e6
_BORROWED = 50
_WATCHED = 20_000
_AGAINST_EACH = 2_500


class Case(NamedTuple):
    """A duel to search, and how it differs from the one asked for."""

    change: Change
    title: str
    match: Match


class Style(NamedTuple):
    """How one side was seen to bid, in points. `openings` has the share of each first bid."""

    approaches: list[float]
    buy_in: float
    bid: float
    bid_by_turn: list[float]
    openings: dict[int, float]


class Finding(NamedTuple):
    case: Case
    answer: SearchResult
    styles: list[Style]
    turns: float


class Playtest(NamedTuple):
    """The first finding is for the duel asked for, and `against` is what its first side scores."""

    findings: list[Finding]
    against: dict[Temperament, float]
    mirrored: bool
    afresh: bool


def _other_spreads(match: Match) -> Iterator[Case]:
    for spread in SPREADS:
        rated = as_approaches(spread)
        if any(who.approaches != rated for who in match.cast):
            first, second = ([who.model_copy(update={"approaches": rated})] for who in match.cast)
            title = f"both {'/'.join(map(str, spread))}"
            yield Case("ratings", title, match._replace(sides=(first, second)))


def _other_rules(match: Match) -> Iterator[Case]:
    """One variant of the rules for each house rule that affects a whole duel."""
    rules = match.campaign.rules
    changes = {
        "buy_in": 2 if rules.buy_in == 3 else 3,
        "initiative_losers_pay": "minimum" if rules.initiative_losers_pay == "bid" else "bid",
        "contest_tie": "initiative" if rules.contest_tie == "nobody" else "nobody",
        "wound_penalties_stack": not rules.wound_penalties_stack,
    }
    for key, value in changes.items():
        campaign = match.campaign.model_copy(
            update={"rules": rules.model_copy(update={key: value})}
        )
        yield Case("house rule", f"{key} = {str(value).lower()}", match._replace(campaign=campaign))


def cases(match: Match, compare: bool) -> list[Case]:
    asked = Case("none", f"{match.ground} ground", match)
    if not compare:
        return [asked]
    others = (ground for ground in GROUNDS if ground != match.ground)
    grounds = [Case("ground", f"{each} ground", match._replace(ground=each)) for each in others]
    return [asked, *grounds, *_other_spreads(match), *_other_rules(match)]


def _mean(points: np.ndarray) -> float:
    return float(points.mean()) if len(points) else 0.0


def observe_styles(arena: Arena, mixes: Sequence[Mix]) -> tuple[list[Style], float]:
    """How each side bids when both play their mixes, and how many turns a duel takes."""
    duels = arena.duels(*(mix.drawn(arena.dice, _WATCHED) for mix in mixes))
    turns = list(iter(duels.turn, None))
    styles = []
    for side in (0, 1):
        none = np.zeros(0, np.int16)
        picks = np.concatenate([none, *(t.lines[side][0][t.contesting[side]] for t in turns)])
        bids = [total(t.lines[side][1])[t.contesting[side]] for t in turns] or [none]
        buy_ins = np.concatenate([none, *(total(t.buy_ins[side]) for t in turns)])
        points, times = np.unique(bids[0], return_counts=True)
        styles.append(
            Style(
                [_mean(picks == approach) for approach in range(3)],
                _mean(buy_ins[buy_ins > 0]),
                _mean(np.concatenate(bids)),
                # A turn that one duel in fifty reaches says little.
                [_mean(each) for each in bids if 50 * len(each) > _WATCHED],
                dict(zip(points.tolist(), (times / max(1, len(bids[0]))).tolist(), strict=True)),
            )
        )
    return styles, float(duels.turns.mean())


def _against(match: Match, mix: Mix, temperament: Temperament, dice: np.random.Generator) -> float:
    ours = Habit(*np.ascontiguousarray(mix.drawn(dice, _AGAINST_EACH).T))
    theirs = bidder_for(match, match.cast[1], temperament, _AGAINST_EACH, dice)
    duels = Duels(match, [ours, theirs], _AGAINST_EACH, dice).play_out()
    return float(scores_of(duels.lead()).mean())


def _head_start(match: Match, earlier: Sequence[Finding], afresh: bool) -> list[Habits]:
    """For each side, habits that masters use on this ground, and any found for the duel asked for.

    Those of other spreads matter most between unequal ratings, which no master's mix was made for.
    """
    known = []
    for side, who in enumerate(match.cast):
        habits = earlier[0].answer.mixes[side].habits.tolist() if earlier else []
        if not afresh:
            habits += list(dict.fromkeys(master_habits(ratings_of(who), match.ground)))
            for spread in SPREADS:
                habits += list(dict.fromkeys(master_habits(spread, match.ground)))[:_BORROWED]
        known.append(np.array(habits, np.int16).reshape(-1, len(Habit._fields)))
    return known


def playtest(
    to_search: Sequence[Case],
    seed: int,
    progress: Callable[[Case, int, float], None],
    afresh: bool = False,
    limit_factor: float = 1,
) -> Playtest:
    """`limit_factor` multiplies the duels that each search may take before it gives up."""
    dice = np.random.default_rng(abs(seed))
    findings = list[Finding]()
    for case in to_search:
        arena = Arena(case.match, dice)
        stopping = StoppingRule(
            WORTH_ADDING, limit_factor * (_COMPARISON if findings else _MAIN_SEARCH)
        )
        answer = search(
            arena, _head_start(case.match, findings, afresh), stopping, partial(progress, case)
        )
        findings.append(Finding(case, answer, *observe_styles(arena, answer.mixes)))
    match = to_search[0].match
    mix = findings[0].answer.mixes[0]
    against: dict[Temperament, float] = {
        each: _against(match, mix, each, dice) for each in TEMPERAMENTS if each != "master"
    }
    return Playtest(findings, against, Arena(match, dice).mirrored, afresh)
