"""Stress, trauma and retirement."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.model import events as ev
from bstprep.model.character import Character
from bstprep.model.wording import listed
from bstprep.model.words import UNNAMED
from bstprep.rules.draft import Draft, mark

GMS_WORD = "the GM's word"


class StressCost(NamedTuple):
    """The usual stress for a move, and the abilities and clocks that change it."""

    reason: str
    usual: int
    changes: Sequence[ev.Term] = ()

    @property
    def amount(self) -> int:
        return self.usual + ev.sum_of(self.changes)

    def waived(self, is_waived: bool) -> "StressCost":
        """Waiving a cost takes nothing from a move that clears stress."""
        if not is_waived or self.amount <= 0:
            return self
        return self._replace(changes=[*self.changes, ev.Term(name=GMS_WORD, value=-self.amount)])


def _suffer_trauma(draft: Draft, who: Character, name: str) -> None:
    was_retired = who.is_retired
    who.stress = 0
    who.fresh_trauma = True
    who.out_of_score = draft.campaign.downtime is None
    who.trauma.append(name or UNNAMED)
    draft.tell(ev.Trauma, who=who.name, name=who.trauma[-1], count=len(who.trauma))
    if who.is_retired and not was_retired:
        draft.tell(ev.Retired, who=who.name)
    withdraw(draft, who)


def mark_stress(
    draft: Draft,
    who: Character,
    amount: int,
    reason: str,
    trauma: str = "",
    changes: Sequence[ev.Term] = (),
) -> None:
    """Mark stress, or clear it when `amount` is negative. `trauma` names one if it comes.

    A trauma takes them out of the fight, so a rule played in one ends with `rounds.carry_on`.
    """
    boxes = draft.campaign.stress_boxes(who)
    marked = mark(who, "stress", amount, boxes)
    event = draft.tell(ev.Stress, who=who.name, amount=amount, reason=reason, **marked)
    if changes:
        event["changes"] = list(changes)
    if boxes != who.max_stress:
        event["boxes_from"] = listed(a.name for a in draft.campaign.powers(who) if a.stress_boxes)
    if amount > 0 and who.stress == boxes:
        _suffer_trauma(draft, who, trauma)


def pay(draft: Draft, who: Character, costs: Sequence[StressCost], trauma: str = "") -> None:
    """Marked as one, so that a trauma wipes all of it."""
    if due := [cost for cost in costs if cost.usual or cost.changes]:
        reason = listed(cost.reason for cost in due)
        changes = [change for cost in due for change in cost.changes]
        mark_stress(draft, who, sum(cost.amount for cost in due), reason, trauma, changes)


def withdraw(draft: Draft, who: Character) -> None:
    """Take someone out of the fight. The round that this may complete is ended from `rounds`."""
    fight = draft.campaign.fight
    if not fight or who.name not in fight.crew:
        return
    for names in (fight.crew, fight.acted, fight.set_up_effect, fight.set_up_position):
        if who.name in names:
            names.remove(who.name)
    draft.tell(ev.Left, who=who.name)
