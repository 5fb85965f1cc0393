"""What a character can do about harm, with their abilities counted. Play and the odds both ask."""

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character, Harm
from bstprep.model.events import Term, sum_of
from bstprep.model.wording import listed
from bstprep.model.words import Armor
from bstprep.rules.fights.restrictions import forbidding

USUAL_ATTRIBUTE = "prowess"


def granted(campaign: Campaign, who: Character, key: str) -> list[Term]:
    """What each of their abilities adds under this key, such as `recovery_dice`."""
    return [Term(name=a.name, value=by) for a in campaign.powers(who) if (by := getattr(a, key))]


def granted_by(campaign: Campaign, who: Character, key: str) -> list[str]:
    return [term["name"] for term in granted(campaign, who, key)]


def resistance_bonus(
    campaign: Campaign, who: Character, attribute: str = USUAL_ATTRIBUTE, protecting: bool = False
) -> list[Term]:
    applies = ("always", attribute, "protecting") if protecting else ("always", attribute)
    helpful = (a for a in campaign.powers(who) if a.resist_dice and a.resist_when in applies)
    return [Term(name=each.name, value=each.resist_dice) for each in helpful]


def special_armor_uses(campaign: Campaign, who: Character, push: bool = False) -> dict[str, str]:
    """The trouble, or else the push, that each of their abilities' special armor is for."""
    uses = {a.name: a.armor_push if push else a.special_armor for a in campaign.powers(who)}
    return {name: use for name, use in uses.items() if use}


def armor_for_blows(campaign: Campaign, who: Character) -> list[Armor]:
    """The unmarked boxes that can stop an ordinary blow.

    A special box counts when no ability on the sheet says what it is for.
    """
    armoring = [each for each in campaign.powers(who) if each.gives_armor]
    special = not armoring or any(ability.stops_blows for ability in armoring)
    return [box for box in campaign.armor_left(who) if box != "special" or special]


def treatment_dice(campaign: Campaign, who: Character) -> list[Term]:
    """Bonus dice when a healer treats them. Two crewmates with one ability give it once."""
    crew = [who] if campaign.is_npc(who) else campaign.active
    terms = (term for member in crew for term in granted(campaign, member, "treatment_dice"))
    return list({term["name"]: term for term in terms}.values())


def felt_as(campaign: Campaign, who: Character, level: int) -> tuple[int, str]:
    """The level whose penalty harm brings, and the abilities that made it milder."""
    milder = granted(campaign, who, "harm_milder")
    return max(0, level - sum_of(milder)), listed(term["name"] for term in milder)


def answers(campaign: Campaign, who: Character) -> list[str]:
    """Which of resist, armor, take and protect may be offered for their pending harm now."""
    present = campaign.fight.crew if campaign.fight else [each.name for each in campaign.active]
    allowed = {
        "resist": True,
        "armor": bool(armor_for_blows(campaign, who)) and not forbidding(campaign, "armor"),
        "take": True,
        "protect": bool(set(present) - {who.name}) and not forbidding(campaign, "protect"),
    }
    return [answer for answer, is_allowed in allowed.items() if is_allowed]


def put_pending_first(who: Character) -> None:
    """The next answer is for any pending harm. Harm just given can still be lowered after it."""
    for harm in who.harm:
        harm.passed_over = bool(harm.just_given and who.pending_harm)


def fresh_harm(who: Character, resisting: bool) -> Harm | None:
    """The harm just given that a resistance roll, or else armor, would now lower."""
    fresh = [harm for harm in who.harm if harm.just_given and not (resisting and harm.resisted)]
    due = [harm for harm in fresh if not (harm.passed_over and who.pending_harm)]
    return due[-1] if due else None
