"""Letting a turn go."""

from bstprep.errors import Refused
from bstprep.model.events import TurnLapsed
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.ending import release_turn, watching_for_the_end


@rule
def pass_turn(draft: Draft) -> None:
    """The holder does nothing with it. The buy-ins stay paid."""
    duel = draft.campaign.duel
    if not (duel and duel.holder):
        raise Refused("Nobody holds the turn.")
    draft.tell(TurnLapsed(type="turn_lapsed", who=duel.holder))
    with watching_for_the_end(draft):
        release_turn(duel)
