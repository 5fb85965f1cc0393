"""Stress and harm."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import Term, Thrown, Who
from bstprep.model.words import Armor


class Stress(TypedDict):
    type: Literal["stress"]
    who: Who
    amount: int
    before: int
    after: int
    size: int
    reason: str
    # The clocks and abilities that raised or lowered the cost, and the ability that adds a box.
    changes: NotRequired[list[Term]]
    boxes_from: NotRequired[str]


class Trauma(TypedDict):
    type: Literal["trauma"]
    who: Who
    name: str
    count: int


class Retired(TypedDict):
    type: Literal["retired"]
    who: Who


class Resisted(TypedDict):
    type: Literal["resisted"]
    who: Who
    against: str
    attribute: str
    roll: Thrown
    bonus_dice: NotRequired[list[Term]]


class ArmorUsed(TypedDict):
    type: Literal["armor_used"]
    who: Who
    box: Armor
    against: str
    # What each ability's special armor is for, by the ability's name.
    meant_for: NotRequired[dict[str, str]]


class ArmorRestored(TypedDict):
    type: Literal["armor_restored"]
    crew: list[Who]
    special: bool


class HarmTaken(TypedDict):
    type: Literal["harm_taken"]
    who: Who
    name: str
    level: int
    aimed_at: int
    healing_lost: int
    milder_by: NotRequired[str]
    felt_as: NotRequired[int]


class HarmFelt(TypedDict):
    """An ability made harm hinder a roll as if it were of a lower level."""

    type: Literal["harm_felt"]
    who: Who
    name: str
    milder_by: str
    felt_as: int


class HarmEased(TypedDict):
    type: Literal["harm_eased"]
    who: Who
    name: str
    before: int
    after: int


class HarmStayed(TypedDict):
    type: Literal["harm_stayed"]
    who: Who
    name: str
    level: int
    why: Literal["untreated", "no_room"]


class Treated(TypedDict):
    type: Literal["treated"]
    who: Who
    harm: list[str]
    wounds: int


class NameGiven(TypedDict):
    type: Literal["named"]
    who: Who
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
