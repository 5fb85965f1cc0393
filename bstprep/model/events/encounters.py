"""Whole encounters."""

from typing import Literal, NotRequired, TypedDict


class EncounterSaved(TypedDict):
    type: NotRequired[Literal["encounter_saved"]]
    encounter: str
    clocks: int


class EncounterRemoved(TypedDict):
    type: NotRequired[Literal["encounter_removed"]]
    encounter: str


EncounterEvent = EncounterSaved | EncounterRemoved
