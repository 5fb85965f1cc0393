"""What a solved contest is played for. Kept apart from the solver, which is slow to import."""

from typing import NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.words import Ground
from bstprep.rules.duels.sides import ground_of, holder_of

STAKES = 12
DRAIN = 4


class Terms(NamedTuple):
    """The goal's worth in points, the further cost of emptying a humour, and who wins a tie."""

    ground: Ground = "open"
    stakes: float = STAKES
    drain: float = DRAIN
    wins_ties: str = ""


def terms_now(campaign: Campaign, ground: Ground | None) -> Terms:
    holder = holder_of(campaign) if campaign.rules.contest_tie == "initiative" else ""
    return Terms(ground_of(campaign, ground), wins_ties=holder)
