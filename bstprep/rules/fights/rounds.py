"""Who is in the fight, and ending the round once they have all acted.

The end of a round can mark stress, and stress can put someone out, which can end a round. So stress
only withdraws them, and the rule that marked it ends the round from here.
"""

from bstprep.errors import Refused
from bstprep.model.character import Character
from bstprep.model.events import RoundEnded
from bstprep.rules.cards import tell_pending
from bstprep.rules.draft import Draft
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.firing import fire
from bstprep.rules.fights.standing import tell_standing
from bstprep.rules.fights.withdrawal import withdraw


def fighter(draft: Draft, typed: str) -> Character:
    who = draft.who(typed)
    if who.name not in draft.fight.crew:
        draft.able(typed)
        raise Refused(
            f"{who.name} is not in this fight.",
            hint=f'Bring them in with: bstprep fight join "{who.name}"',
        )
    return who


def close_round(draft: Draft) -> bool:
    """If everyone has acted, let the clocks act and begin the next round."""
    fight = draft.campaign.fight
    if not fight or not fight.crew or fight.waiting or not draft.encounter().open_clocks:
        return False
    clocks = draft.encounter().clocks
    fire(draft, mechanics.round_end(clocks, mechanics.fills_of(clocks), fight.round))
    draft.tell(RoundEnded, round=fight.round)
    fight.round += 1
    fight.acted = []
    return True


def carry_on(draft: Draft) -> None:
    """The last step of a rule that may have put someone out, or left harm to answer."""
    ended = close_round(draft)
    tell_pending(draft)
    if ended:
        tell_standing(draft)


def drop_out(draft: Draft, who: Character) -> None:
    """Take someone out of the clock fight, if they are in one, and end the round if it is over."""
    fight = draft.campaign.fight
    if fight and who.name in fight.crew:
        withdraw(draft, who)
        if not fight.waiting:
            carry_on(draft)
