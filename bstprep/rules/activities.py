"""What every downtime activity shares: its place in the count, its roll and what they cost."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.model import events as ev
from bstprep.model.campaign import Activity, Deed
from bstprep.model.character import Character
from bstprep.model.wording import listed
from bstprep.model.words import RESULTS, Result
from bstprep.rules import crew, stress
from bstprep.rules.crew import Purse
from bstprep.rules.dice import Dice, lifted, throw
from bstprep.rules.draft import Draft
from bstprep.rules.fights.costs import push_cost
from bstprep.rules.phases import open_downtime, spare_activities
from bstprep.rules.stress import GMS_WORD, StressCost

_EXTRA = "an extra activity"


class Effort(NamedTuple):
    """A downtime roll: its dice, a friend's help, coin spent on it, and how an extra is paid.

    `waive` spares its stress and the price of an extra activity, on the GM's word. `trauma`
    names one, should that stress bring one on.
    """

    dice: Dice = Dice()
    helped: bool = False
    coin: int = 0
    pay: Purse | None = None
    push: bool = False
    armor_push: bool = False
    waive: bool = False
    trauma: str = ""

    @property
    def pushed(self) -> bool:
        return self.push or self.armor_push

    @property
    def extra_dice(self) -> list[ev.Term]:
        sources = {
            "a friend": int(self.helped),
            "a push": int(self.pushed),
            GMS_WORD: self.dice.extra,
        }
        return [ev.Term(name=name, value=dice) for name, dice in sources.items() if dice]


def at_leisure(draft: Draft, typed: str) -> Character:
    """Someone who can act in this downtime, which starts if it has not."""
    who = draft.able(typed)
    who.keep_harm()
    open_downtime(draft)
    return who


def use_activity(draft: Draft, who: Character, deed: Deed, effort: Effort, what: str = "") -> None:
    downtime = open_downtime(draft)
    purses = draft.campaign.crew
    if draft.campaign.is_npc(who):
        return
    downtime.done.append(done := Activity(who=who.name, what=deed, notes=what))
    used = sum(each != "free" for each in downtime.deeds(who.name))
    allowed = draft.campaign.activities
    told = draft.tell(ev.Activity, who=who.name, what=what or deed, used=used, allowed=allowed)
    is_settled = used <= allowed or effort.pay or effort.waive
    if not is_settled and (spare := spare_activities(draft.campaign)):
        done.ability = told["ability"] = spare[0]
    if used <= allowed or done.ability:
        return
    purse = effort.pay or ("rep" if purses.coin == 0 and purses.rep else "coin")
    if effort.waive:
        draft.tell(ev.Waived, amount=1, what=purse, reason=_EXTRA)
    else:
        other = "Or pay with --pay rep." if purses.rep is None else "Or add --waive."
        crew.pay(draft, purse, 1, _EXTRA, other)


def pay_stress(draft: Draft, who: Character, effort: Effort, *costs: StressCost) -> None:
    """For any push, and these other costs."""
    push = [push_cost(draft, who, 1, effort.armor_push)] if effort.pushed else []
    due = [cost for cost in [*costs, *push] if cost.amount]
    whole = StressCost(listed(cost.reason for cost in due), sum(cost.amount for cost in due))
    stress.pay(draft, who, [whole.waived(effort.waive)], effort.trauma)


def make_effort(
    draft: Draft,
    effort: Effort,
    rating: int | None,
    bonus: Sequence[ev.Term] = (),
    steps: Sequence[ev.Term] = (),
) -> tuple[ev.Effortful, Result]:
    """The roll, and its result once abilities' `steps` and then coin have lifted it."""
    roll = throw(effort.dice, rating, ev.sum_of(bonus) + effort.helped + effort.pushed)
    made = ev.Effortful(roll=roll, bonus_dice=[*bonus, *effort.extra_dice], coin=effort.coin)
    made["steps"] = [] if roll["result"] == "critical" else list(steps)
    better = RESULTS[min(RESULTS.index(roll["result"]) + ev.sum_of(steps), len(RESULTS) - 1)]
    result = lifted(better, effort.coin)
    if effort.coin:
        crew.pay(draft, "coin", effort.coin, "a better result")
    return made, result
