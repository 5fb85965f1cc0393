"""Starting, restoring and importing files."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import OfACharacter


class CampaignCreated(TypedDict):
    type: Literal["campaign_created"]
    name: str
    file: str


class CampaignChosen(TypedDict):
    type: Literal["campaign_chosen"]
    name: str
    file: str


class Restored(TypedDict):
    type: Literal["restored"]
    file: str
    kept_as: str
    backup: NotRequired[str]
    undoable: NotRequired[bool]


class Imported(OfACharacter):
    type: Literal["imported"]
    new: bool
    left_out: list[str]
    guesses: NotRequired[list[str]]


class CrewImported(TypedDict):
    type: Literal["crew_imported"]
    name: str
    left_out: list[str]
    guesses: NotRequired[list[str]]


FileEvent = CampaignCreated | CampaignChosen | Restored | Imported | CrewImported
