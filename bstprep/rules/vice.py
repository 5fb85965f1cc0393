"""Indulging a vice, and overindulging it."""

from typing import Literal, NamedTuple, get_args

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.character import Character
from bstprep.model.words import ATTRIBUTES, CATASTROPHE
from bstprep.rules.activities import Effort, at_leisure, make_effort, pay_stress, use_activity
from bstprep.rules.crew import add_heat
from bstprep.rules.dice import Dice, unless_doubtful
from bstprep.rules.draft import Draft, rule
from bstprep.rules.entanglements import entangle
from bstprep.rules.harm import ease
from bstprep.rules.phases import open_downtime
from bstprep.rules.stress import mark_stress

Excess = Literal["entanglement", "heat", "away", "purveyor"]
EXCESSES: tuple[Excess, ...] = get_args(Excess)

_BRAGGING_HEAT = 2


class Price(NamedTuple):
    """What comes of overindulging. The dice are for an entanglement."""

    choice: Excess
    dice: Dice


def _pay_price(draft: Draft, who: Character, price: Price) -> None:
    choice = price.choice
    open_downtime(draft).overindulged.remove(who.name)
    draft.tell(ev.Overindulged, who=who.name, choice=choice)
    if choice == "entanglement":
        entangle(draft, price.dice)
    elif choice == "heat":
        add_heat(draft, _BRAGGING_HEAT, "loose talk")
    elif choice == "away":
        who.healing = 0
        for harm in [harm for harm in who.harm if harm.level < CATASTROPHE]:
            ease(draft, who, harm, 0)
    else:
        who.lost_purveyor = True


@rule
def indulge(draft: Draft, who: str, effort: Effort, price: Price | None = None) -> None:
    """The `price` is paid only if they overindulge. With none, it waits to be picked."""
    character = at_leisure(draft, who)
    lowest = min(map(character.attribute, ATTRIBUTES))
    rating = unless_doubtful(lowest, effort.dice, sure=character.has_actions)
    pay_stress(draft, character, effort)
    made, _ = make_effort(draft, effort, rating)
    too_much = made["roll"]["kept"] > character.stress
    is_new = character.lost_purveyor
    draft.tell(ev.Vice, who=character.name, overindulged=too_much, new_purveyor=is_new, **made)
    character.lost_purveyor = False
    mark_stress(draft, character, -made["roll"]["kept"], "")
    use_activity(draft, character, "vice", effort)
    if not too_much:
        return
    if character.name not in (waiting := open_downtime(draft).overindulged):
        waiting.append(character.name)
    if price:
        _pay_price(draft, character, price)
    else:
        draft.tell(ev.ExcessPending, who=character.name)


@rule
def overindulge(draft: Draft, who: str, price: Price) -> None:
    character = draft.who(who)
    downtime = draft.campaign.downtime
    if not downtime or character.name not in downtime.overindulged:
        raise Refused(
            f"{character.name} has no overindulgence to answer for.",
            hint=f'It follows from: bstprep downtime vice "{character.name}"',
        )
    _pay_price(draft, character, price)
