"""Meeting a consequence with a resistance roll or an armor box."""

from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.wording import listed
from bstprep.model.words import Armor
from bstprep.rules import defences
from bstprep.rules.dice import Dice, throw, unless_doubtful
from bstprep.rules.draft import Draft
from bstprep.rules.fights.mechanics import resistance_cost
from bstprep.rules.fights.restrictions import warn_if_forbidden
from bstprep.rules.stress import GMS_WORD, StressCost, mark_stress

PUSH = "the cost of a push"


class Resistance(NamedTuple):
    """`protecting` is for a consequence taken on for someone else. A `waived` one is free."""

    dice: Dice
    attribute: str = ""
    trauma: str = ""
    protecting: bool = False
    waived: bool = False


class Armoring(NamedTuple):
    box: Armor | None = None


Defence = Resistance | Armoring


def next_box(draft: Draft, who: Character, blow: bool) -> Armor:
    campaign = draft.campaign
    if boxes := defences.armor_for_blows(campaign, who) if blow else campaign.armor_left(who):
        return boxes[0]
    if not campaign.armor_left(who):
        raise Refused(f"{who.name} has no armor left. Resist the harm or take it.")
    uses = defences.special_armor_uses(campaign, who)
    meant = listed(f"{use} ({ability})" for ability, use in uses.items()) or "a push"
    raise Refused(
        f"{who.name} has only special armor left. It is for {meant}, not an ordinary blow.",
        hint=f'If it does apply, name the box, as in: bstprep armor "{who.name}" special',
    )


def mark_armor(draft: Draft, who: Character, box: Armor | None, against: str) -> None:
    """With no box named it is the next that stops a blow."""
    box = box or next_box(draft, who, blow=True)
    if box not in draft.campaign.armor_boxes(who):
        boxes = ",".join([*who.armor, box])
        raise Refused(
            f"{who.name} has no {box} box.",
            hint=f'Add it with: bstprep pc set "{who.name}" armor={boxes}',
        )
    if box in who.armor_used:
        back = "downtime" if box == "special" else "the next score"
        raise Refused(f"{who.name}'s {box} box is already marked. It comes back with {back}.")
    warn_if_forbidden(draft, "armor")
    who.armor_used.append(box)
    event = draft.tell(ev.ArmorUsed, who=who.name, box=box, against=against)
    if box == "special":
        event["meant_for"] = defences.special_armor_uses(draft.campaign, who, push=against == PUSH)


def avoids_wholly(campaign: Campaign, who: Character, defence: Defence) -> bool:
    """Whether this is special armor that avoids its trouble, whichever ability it comes from."""
    if not isinstance(defence, Armoring) or defence.box != "special":
        return False
    armoring = [each for each in campaign.powers(who) if each.gives_armor]
    return bool(armoring) and all(ability.armor_avoids for ability in armoring)


def note_daring(draft: Draft, who: Character, rolled: ev.Rolled) -> None:
    """Check the abilities that a roll called on, and remember one that makes resisting harder.

    The penalty lasts until the next roll, or for as long as harm is pending on them.
    """
    campaign = draft.campaign
    for each in campaign.everyone:
        if not each.pending_harm:
            each.dared = ""
    called = [term["name"] for term in rolled["bonus_dice"]]
    for ability in campaign.powers(who):
        if ability.name not in called:
            continue
        if ability.desperate_only and rolled["position"] != "desperate":
            raise Refused(
                f"{ability.name} is only for a desperate roll, and this is {rolled['position']}.",
                hint="For a die on your own word, add --bonus.",
            )
        if ability.resist_penalty:
            who.dared = ability.name


def _resist(draft: Draft, who: Character, resistance: Resistance, against: str) -> None:
    dice = resistance.dice
    attribute = resistance.attribute or defences.USUAL_ATTRIBUTE
    known = bool(resistance.attribute) or who.has_actions
    bonus = defences.resistance_bonus(draft.campaign, who, attribute, resistance.protecting)
    if who.dared and (penalty := draft.campaign.held(who.dared).ability.resist_penalty):
        bonus.append(ev.Term(name=who.dared, value=-penalty))
    rating = unless_doubtful(who.attribute(attribute), dice, sure=known)
    roll = throw(dice, rating, ev.sum_of(bonus))
    if dice.extra:
        bonus.append(ev.Term(name=GMS_WORD, value=dice.extra))
    mattered = dice.pool is None and (not dice.rolled or roll["pool"] == 0)
    shown = attribute if resistance.attribute or mattered else ""
    draft.tell(
        ev.Resisted, who=who.name, against=against, attribute=shown, roll=roll, bonus_dice=bonus
    )
    cost = StressCost("resisting", resistance_cost(roll["kept"], roll["result"] == "critical"))
    cost = cost.waived(resistance.waived)
    mark_stress(draft, who, cost.amount, cost.reason, resistance.trauma, cost.changes)


def defend(draft: Draft, who: Character, defence: Defence, against: str) -> None:
    if isinstance(defence, Armoring):
        mark_armor(draft, who, defence.box, against)
    else:
        _resist(draft, who, defence, against)
