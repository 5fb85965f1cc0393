"""Who is in the fight, and whose turn is still to come."""

from bstprep.errors import Refused
from bstprep.model.character import Character
from bstprep.model.events import Left, RoundEnded
from bstprep.rules.draft import Draft


def fighter(draft: Draft, typed: str) -> Character:
    who = draft.who(typed)
    if who.name not in draft.fight.crew:
        raise Refused(
            f'{who.name} is not in this fight. Bring them in with: bstprep fight join "{who.name}"'
        )
    return who


def close_round(draft: Draft) -> None:
    """Begin the next round if everyone has acted."""
    fight = draft.fight
    if fight.crew and not fight.waiting and draft.campaign.encounter().open_clocks:
        draft.tell(RoundEnded(type="round_ended", round=fight.round))
        fight.round += 1
        fight.acted = []


def drop_out(draft: Draft, who: Character) -> None:
    """Take someone out of the clock fight, if they are in one."""
    fight = draft.campaign.fight
    if not fight or who.name not in fight.crew:
        return
    for names in (fight.crew, fight.acted, fight.set_up_effect, fight.set_up_position):
        if who.name in names:
            names.remove(who.name)
    draft.tell(Left(type="left", who=who.name))
    close_round(draft)
