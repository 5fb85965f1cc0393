"""The moves that the open clocks forbid, or that they make cost more stress."""

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock
from bstprep.model.events import MoveForbidden, Term
from bstprep.model.words import Forbidden, Taxed
from bstprep.rules.draft import Draft
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.secrecy import about


def forbidding(campaign: Campaign, move: Forbidden) -> list[Clock]:
    clocks = campaign.encounter().clocks if campaign.fight else []
    return [clocks[n] for n in mechanics.forbidding(clocks, mechanics.fills_of(clocks), move)]


def warn_if_forbidden(draft: Draft, move: Forbidden) -> None:
    """The GM has the last word, so the move still goes ahead."""
    for clock in forbidding(draft.campaign, move):
        draft.tell(MoveForbidden, move=move, **about(clock))


def taxes_on(campaign: Campaign, move: Taxed) -> list[Term]:
    clocks = campaign.encounter().open_clocks if campaign.fight else []
    return [Term(name=clock.name, value=1) for clock in clocks if move in clock.taxes_now]
