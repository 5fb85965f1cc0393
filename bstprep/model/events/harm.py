"""Stress and harm."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import Marked, Moved, OfACharacter, Term, Thrown, Who
from bstprep.model.words import Armor


class Stress(OfACharacter, Marked):
    type: NotRequired[Literal["stress"]]
    amount: int
    reason: str
    # The clocks and abilities that raised or lowered the cost, and the ability that adds a box.
    changes: NotRequired[list[Term]]
    boxes_from: NotRequired[str]


class Trauma(OfACharacter):
    type: NotRequired[Literal["trauma"]]
    name: str
    count: int


class Retired(OfACharacter):
    type: NotRequired[Literal["retired"]]


class Resisted(OfACharacter):
    type: NotRequired[Literal["resisted"]]
    against: str
    attribute: str
    roll: Thrown
    bonus_dice: NotRequired[list[Term]]


class ArmorUsed(OfACharacter):
    type: NotRequired[Literal["armor_used"]]
    box: Armor
    against: str
    # What each ability's special armor is for, by the ability's name.
    meant_for: NotRequired[dict[str, str]]


class ArmorRestored(TypedDict):
    type: NotRequired[Literal["armor_restored"]]
    crew: list[Who]
    special: bool


class HarmTaken(OfACharacter):
    type: NotRequired[Literal["harm_taken"]]
    name: str
    level: int
    aimed_at: int
    healing_lost: int
    milder_by: NotRequired[str]
    felt_as: NotRequired[int]


class HarmFelt(OfACharacter):
    """An ability made harm hinder a roll as if it were of a lower level."""

    type: NotRequired[Literal["harm_felt"]]
    name: str
    milder_by: str
    felt_as: int


class HarmEased(OfACharacter, Moved):
    type: NotRequired[Literal["harm_eased"]]
    name: str


class HarmStayed(OfACharacter):
    type: NotRequired[Literal["harm_stayed"]]
    name: str
    level: int
    why: Literal["untreated", "no_room"]


class Treated(OfACharacter):
    type: NotRequired[Literal["treated"]]
    harm: list[str]
    wounds: int


class NameGiven(OfACharacter):
    type: NotRequired[Literal["named"]]
    what: str
    name: str


HarmEvent = (
    Stress
    | Trauma
    | Retired
    | Resisted
    | ArmorUsed
    | ArmorRestored
    | HarmTaken
    | HarmFelt
    | HarmEased
    | HarmStayed
    | Treated
    | NameGiven
)
