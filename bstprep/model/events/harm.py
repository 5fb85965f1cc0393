"""Stress and harm."""

from typing import Literal, NotRequired

from bstprep.model.events.parts import AnEvent, Hurt, Marked, Moved, OfACharacter, Term, Thrown, Who
from bstprep.model.words import Armor

Retired = OfACharacter[Literal["retired"]]


class Stress(OfACharacter[Literal["stress"]], Marked):
    amount: int
    reason: str
    # The clocks and abilities that raised or lowered the cost, and the ability that adds a box.
    changes: NotRequired[list[Term]]
    boxes_from: NotRequired[str]


class Trauma(OfACharacter[Literal["trauma"]]):
    name: str
    count: int


class Resisted(OfACharacter[Literal["resisted"]]):
    against: str
    attribute: str
    roll: Thrown
    bonus_dice: NotRequired[list[Term]]


class ArmorUsed(OfACharacter[Literal["armor_used"]]):
    box: Armor
    against: str
    # What each ability's special armor is for, by the ability's name.
    meant_for: NotRequired[dict[str, str]]


class ArmorRestored(AnEvent[Literal["armor_restored"]]):
    crew: list[Who]
    special: bool


class HarmTaken(OfACharacter[Literal["harm_taken"]], Hurt):
    aimed_at: int
    healing_lost: int
    felt_as: NotRequired[int]


class HarmFelt(OfACharacter[Literal["harm_felt"]]):
    """An ability made harm hinder a roll as if it were of a lower level."""

    name: str
    milder_by: str
    felt_as: int


class HarmEased(OfACharacter[Literal["harm_eased"]], Moved):
    name: str


class HarmStayed(OfACharacter[Literal["harm_stayed"]]):
    name: str
    level: int
    why: Literal["untreated", "no_room"]


class Treated(OfACharacter[Literal["treated"]]):
    harm: list[str]
    wounds: int


class NameGiven(OfACharacter[Literal["named"]]):
    what: str
    name: str


_Harm = HarmTaken | HarmFelt | HarmEased | HarmStayed | Treated | NameGiven
HarmEvent = Stress | Trauma | Retired | Resisted | ArmorUsed | ArmorRestored | _Harm
