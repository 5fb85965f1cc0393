"""Keeping and forgetting whole encounters."""

from bstprep.errors import Refused
from bstprep.model.encounter import Encounter
from bstprep.model.events import (
    EncounterRemoved,
    EncounterSaved,
)
from bstprep.model.spelling import fold
from bstprep.rules.draft import Draft, rule


@rule
def save_encounter(draft: Draft, encounter: Encounter, replace: bool = False) -> None:
    saved, fight = draft.campaign.encounters, draft.campaign.fight
    at = next((n for n, e in enumerate(saved) if fold(e.name) == fold(encounter.name)), len(saved))
    if at < len(saved) and not replace:
        raise Refused(
            f"There is already an encounter called {saved[at].name}. "
            "Pick another name, or add --replace."
        )
    if fight and fold(fight.encounter) == fold(encounter.name):
        raise Refused(f"{fight.encounter} is being fought. End it first: bstprep fight end")
    saved[at : at + 1] = [encounter]
    draft.tell(
        EncounterSaved(
            type="encounter_saved", encounter=encounter.name, clocks=len(encounter.clocks)
        )
    )


@rule
def forget_encounter(draft: Draft, name: str) -> None:
    campaign = draft.campaign
    encounter = campaign.encounter(name)
    if campaign.fight and campaign.fight.encounter == encounter.name:
        raise Refused(f"{encounter.name} is being fought. End it first: bstprep fight end")
    campaign.encounters.remove(encounter)
    draft.tell(EncounterRemoved(type="encounter_removed", encounter=encounter.name))
