"""Corrections, the roster, game nights and notes, and the campaign's files."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import AnEvent, OfACharacter, Type, Who

CharacterRemoved = OfACharacter[Literal["character_removed"]]


class Corrected(AnEvent[Literal["corrected"]]):
    subject: Who
    key: str
    before: object
    after: object
    # The table's own word for the key, when it is a renamed action.
    called: NotRequired[str]


class CharacterAdded(OfACharacter[Literal["character_added"]]):
    npc: bool


class Renamed(OfACharacter[Literal["renamed"]]):
    was: str


class SessionStarted(AnEvent[Literal["session_started"]]):
    number: int
    title: str


class TablePace(TypedDict):
    """The night's rolls in fights, and the seconds that one usually took."""

    rolls: int
    seconds_per_roll: int


class SessionEnded(AnEvent[Literal["session_ended"]]):
    number: int
    pace: NotRequired[TablePace]


class Note(AnEvent[Literal["note"]]):
    text: str
    about: list[Who]


class TraumaMarked(OfACharacter[Literal["trauma_marked"]]):
    name: str


class Tallied(AnEvent[Literal["tallied"]]):
    """`crew` has the coin, rep and heat that a night on paper ended with."""

    crew: dict[str, int]


class _OfACampaign(AnEvent[Type]):
    name: str
    file: str


CampaignCreated = _OfACampaign[Literal["campaign_created"]]
CampaignChosen = _OfACampaign[Literal["campaign_chosen"]]


class Restored(AnEvent[Literal["restored"]]):
    file: str
    kept_as: str
    backup: NotRequired[str]
    undoable: NotRequired[bool]


class Imported(OfACharacter[Literal["imported"]]):
    new: bool
    left_out: list[str]
    guesses: NotRequired[list[str]]


class CrewImported(AnEvent[Literal["crew_imported"]]):
    name: str
    left_out: list[str]
    guesses: NotRequired[list[str]]


_Roster = CharacterAdded | CharacterRemoved | Renamed | Corrected | TraumaMarked
_Night = SessionStarted | SessionEnded | Note | Tallied
_File = CampaignCreated | CampaignChosen | Restored | Imported | CrewImported
BookkeepingEvent = _Roster | _Night | _File
