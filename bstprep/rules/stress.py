"""Stress, trauma and retirement."""

from bstprep.model.character import Character
from bstprep.model.events import Retired, Stress, Trauma
from bstprep.model.words import UNNAMED
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.rounds import drop_out


def mark_stress(draft: Draft, who: Character, amount: int, reason: str, trauma: str = "") -> None:
    """Mark stress, or clear it when `amount` is negative. `trauma` names one if it comes."""
    before = who.stress
    who.stress = min(max(before + amount, 0), who.max_stress)
    draft.tell(
        Stress(
            type="stress",
            who=who.name,
            amount=amount,
            before=before,
            after=who.stress,
            size=who.max_stress,
            reason=reason,
        )
    )
    if amount <= 0 or who.stress < who.max_stress:
        return
    was_retired = who.is_retired
    who.stress, who.fresh_trauma = 0, True
    who.trauma.append(trauma or UNNAMED)
    draft.tell(Trauma(type="trauma", who=who.name, name=who.trauma[-1], count=len(who.trauma)))
    if who.is_retired and not was_retired:
        draft.tell(Retired(type="retired", who=who.name))
    drop_out(draft, who)


@rule
def add_stress(draft: Draft, who: str, amount: int, trauma: str = "") -> None:
    for character in draft.some(who, draft.campaign.scoundrels):
        mark_stress(draft, character, amount, "", trauma)
