"""How a turn ends, and how a duel does."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from bstprep.model.campaign import Campaign
from bstprep.model.duel import Duel
from bstprep.model.events import DuelDecided, TurnLapsed
from bstprep.rules.draft import Draft
from bstprep.rules.duels.called_clock import return_to_fight
from bstprep.rules.duels.sides import (
    can_win_initiative,
    cast_of,
    holder_of,
    is_standing,
    sides_among,
)


def release_turn(duel: Duel) -> None:
    duel.holder = ""
    duel.goal = ""
    duel.victim = ""
    duel.bought_in = []


def leave_duel(campaign: Campaign, name: str) -> None:
    """Someone who is removed takes with them their turn, their clock and a goal to wound them."""
    if not (duel := campaign.duel):
        return
    if duel.opponent == name:
        duel.clock = ""
    if duel.victim == name:
        duel.goal = ""
        duel.victim = ""
    if duel.holder == name:
        release_turn(duel)


def verdict(campaign: Campaign) -> DuelDecided | None:
    """None while the duel can go on. It is over when one side stands, or nobody can take a turn."""
    cast = cast_of(campaign)
    sides = list(sides_among(campaign, cast).values())
    if not campaign.duel or len(sides) < 2:
        return None
    beaten = sum(any(map(is_standing, side)) for side in sides) < 2
    if not beaten and (campaign.duel.holder or any(can_win_initiative(campaign, w) for w in cast)):
        return None
    wounds_each = [Fraction(sum(who.wounds for who in side), len(side)) for side in sides]
    least = min(wounds_each)
    best = [side for side, wounds in zip(sides, wounds_each, strict=True) if wounds == least]
    return DuelDecided(
        type="duel_decided",
        why="wounds" if beaten else "spent",
        winners=[who.name for who in best[0]] if len(best) == 1 else [],
    )


def is_over(campaign: Campaign) -> bool:
    return verdict(campaign) is not None


@contextmanager
def watching_for_the_end(draft: Draft) -> Iterator[None]:
    """Afterwards a fallen holder loses the turn, and a duel newly decided is announced.

    If the duel is part of a clock fight and the turn is over, that fight carries on.
    """
    before = verdict(draft.campaign)
    is_in_a_fight = draft.campaign.called_clock is not None
    yield
    duel = draft.campaign.duel
    if duel and duel.holder and not is_standing(draft.who(duel.holder)):
        draft.tell(TurnLapsed, who=duel.holder, fell=True)
        release_turn(duel)
    if (after := verdict(draft.campaign)) and after != before:
        draft.tell(DuelDecided, **after)
    if is_in_a_fight and not holder_of(draft.campaign):
        return_to_fight(draft)
