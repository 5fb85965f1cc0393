"""What the crew holds in common: coin, rep, heat, and its place among the tiers."""

from typing import Literal

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model import limits
from bstprep.model.campaign import HEAT_BOXES, MOST_WANTED, Crew
from bstprep.rules.draft import Draft, move, rule

Purse = Literal["coin", "rep"]

_TOP_TIER = 6
_COIN_FOR_EACH_TIER = 8


def pay(draft: Draft, purse: Purse, amount: int, reason: str, otherwise: str = "") -> None:
    """`otherwise` is advice for a crew that cannot."""
    crew = draft.campaign.crew
    held: int | None = getattr(crew, purse)
    if held is not None and held < amount:
        raise Refused(
            f"{reason.capitalize()} costs {amount} {purse} and the crew has {held}.",
            hint=f"Correct that with: bstprep crew set {purse}=N. {otherwise}".strip(),
        )
    left = None if held is None else held - amount
    setattr(crew, purse, left)
    draft.tell(ev.Paid, what=purse, amount=amount, left=left, reason=reason)


def add_heat(draft: Draft, amount: int, reason: str) -> None:
    """Mark heat, or clear it when `amount` is negative. A crew that keeps none is left alone."""
    crew = draft.campaign.crew
    if crew.heat is None:
        return
    draft.tell(ev.Heat, amount=amount, reason=reason, **move(crew, "heat", amount, limits.COUNT))
    if amount >= 0:
        roll_heat_over(draft)


def roll_heat_over(draft: Draft) -> None:
    crew = draft.campaign.crew
    if crew.heat is not None and crew.heat >= HEAT_BOXES:
        levels, crew.heat = divmod(crew.heat, HEAT_BOXES)
        draft.tell(ev.Wanted, heat=crew.heat, **move(crew, "wanted", levels, MOST_WANTED))


def next_step(crew: Crew) -> ev.AdvanceOffered | None:
    """What full rep would buy. None at the very top."""
    step = ev.AdvanceOffered(tier=crew.tier, hold="strong", coin=0, rep=crew.rep_boxes)
    if crew.hold == "weak":
        return step
    tier = crew.tier + 1
    price = _COIN_FOR_EACH_TIER * tier
    return step | {"tier": tier, "hold": "weak", "coin": price} if tier <= _TOP_TIER else None


def on_offer(crew: Crew) -> ev.AdvanceOffered | None:
    return next_step(crew) if (crew.rep or 0) >= crew.rep_boxes else None


def offer_advance(draft: Draft) -> None:
    if offer := on_offer(draft.campaign.crew):
        draft.tell(ev.AdvanceOffered, **offer)


@rule
def advance_crew(draft: Draft, waive: bool = False) -> None:
    crew = draft.campaign.crew
    if not (step := next_step(crew)):
        raise Refused(f"The crew has a strong hold on tier {_TOP_TIER}. There is nothing higher.")
    if crew.rep is not None and crew.rep < crew.rep_boxes:
        hint = "To move it on your own word: bstprep crew set tier=N hold=weak"
        if crew.xp >= crew.xp_size:
            hint = "To spend its full XP track: bstprep xp crew --advance ABILITY|UPGRADE"
        raise Refused(
            f"Advancing takes {crew.rep_boxes} rep and the crew has {crew.rep}.", hint=hint
        )
    if step["coin"] and not waive:
        pay(draft, "coin", step["coin"], f"tier {step['tier']}", "Or add --waive.")
    crew.tier = step["tier"]
    crew.hold = "strong" if crew.hold == "weak" else "weak"
    crew.rep = None if crew.rep is None else 0
    draft.tell(ev.CrewAdvanced, tier=crew.tier, hold=crew.hold)
