"""Stress and harm."""

from typing import Literal, TypedDict

from bstprep.model.events.parts import Thrown, Who
from bstprep.model.words import Armor


class Stress(TypedDict):
    type: Literal["stress"]
    who: Who
    amount: int
    before: int
    after: int
    size: int
    reason: str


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


class ArmorUsed(TypedDict):
    type: Literal["armor_used"]
    who: Who
    box: Armor
    against: str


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
    | HarmEased
    | HarmStayed
    | Treated
    | NameGiven
)
