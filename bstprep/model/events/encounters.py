"""Whole encounters."""

from typing import Literal, TypedDict


class EncounterSaved(TypedDict):
    type: Literal["encounter_saved"]
    encounter: str
    clocks: int


class EncounterRemoved(TypedDict):
    type: Literal["encounter_removed"]
    encounter: str


EncounterEvent = EncounterSaved | EncounterRemoved
