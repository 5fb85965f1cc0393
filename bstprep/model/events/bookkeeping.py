"""Corrections, the roster, game nights and notes."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import OfACharacter, Who


class Corrected(TypedDict):
    type: NotRequired[Literal["corrected"]]
    subject: Who
    key: str
    before: object
    after: object
    # The table's own word for the key, when it is a renamed action.
    called: NotRequired[str]


class CharacterAdded(OfACharacter):
    type: NotRequired[Literal["character_added"]]
    npc: bool


class CharacterRemoved(OfACharacter):
    type: NotRequired[Literal["character_removed"]]


class Renamed(OfACharacter):
    type: NotRequired[Literal["renamed"]]
    was: str


class SessionStarted(TypedDict):
    type: NotRequired[Literal["session_started"]]
    number: int
    title: str


class TablePace(TypedDict):
    """The night's rolls in fights, and the seconds that one usually took."""

    rolls: int
    seconds_per_roll: int


class SessionEnded(TypedDict):
    type: NotRequired[Literal["session_ended"]]
    number: int
    pace: NotRequired[TablePace]


class Note(TypedDict):
    type: NotRequired[Literal["note"]]
    text: str
    about: list[Who]


class TraumaMarked(OfACharacter):
    type: NotRequired[Literal["trauma_marked"]]
    name: str


class Tallied(TypedDict):
    """`crew` has the coin, rep and heat that a night on paper ended with."""

    type: NotRequired[Literal["tallied"]]
    crew: dict[str, int]


BookkeepingEvent = (
    Corrected
    | CharacterAdded
    | CharacterRemoved
    | Renamed
    | SessionStarted
    | SessionEnded
    | Note
    | TraumaMarked
    | Tallied
)
