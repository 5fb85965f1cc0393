"""Prepared scores and fights. No event holds a score's text, so no twist is ever in a log."""

from typing import Literal

from bstprep.model.events.parts import AnEvent, OfAnEncounter, OfAScore

ScorePrepared = OfAScore[Literal["score_prepared"]]
ScoreForgotten = OfAScore[Literal["score_forgotten"]]
EncounterRemoved = OfAnEncounter[Literal["encounter_removed"]]


class ScoreRevised(OfAScore[Literal["score_revised"]]):
    parts: list[str]


class ScoreLaidOut(AnEvent[Literal["score_laid_out"]]):
    clocks: list[str]


class FightsDropped(AnEvent[Literal["fights_dropped"]]):
    encounters: list[str]


class EncounterSaved(OfAnEncounter[Literal["encounter_saved"]]):
    clocks: int


_Score = ScorePrepared | ScoreRevised | ScoreForgotten | ScoreLaidOut
PrepEvent = _Score | FightsDropped | EncounterSaved | EncounterRemoved
