"""Keeping, changing and forgetting whole encounters."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.events import EncounterRemoved, EncounterSaved
from bstprep.model.matching import called
from bstprep.model.spelling import fold
from bstprep.rules.corrections import Setting, correct, path_of
from bstprep.rules.draft import Draft, require_free_name, rule
from bstprep.rules.encounters.memory import remember


def with_notes_of(old: Encounter, new: Encounter) -> Encounter:
    """A note follows its clock. One whose clock is gone joins the encounter's own notes."""
    kept = new.twin()
    notes = [old.notes, new.notes]
    for clock in old.clocks:
        if heir := called(clock.name, kept.clocks):
            heir.notes = heir.notes or clock.notes
            heir.hidden = heir.hidden or clock.hidden
            heir.shown_as = heir.shown_as or clock.shown_as
        elif clock.notes:
            notes.append(f"{clock.name}: {clock.notes}")
    kept.notes = "\n".join(dict.fromkeys(filter(None, notes)))
    return kept


def _retire(campaign: Campaign, encounter: Encounter) -> None:
    if campaign.is_being_fought(encounter):
        raise Refused(f"{encounter.name} is being fought.", hint="End it first: bstprep fight end")
    remember(campaign, encounter)


def _follow_in_scores(campaign: Campaign, was: str, now: str | None) -> None:
    """Scores list their fights by name. With no new name, the fight is gone."""
    for score in filter(None, (campaign.score, *campaign.prepared_scores)):
        names = (now if fold(name) == fold(was) else name for name in score.encounters)
        score.encounters = [name for name in names if name]


@rule
def save_encounter(draft: Draft, encounter: Encounter, replace: bool = False) -> None:
    saved = draft.campaign.encounters
    if not (old := called(encounter.name, saved)):
        saved.append(encounter.twin())
    elif replace:
        _retire(draft.campaign, old)
        saved[saved.index(old)] = with_notes_of(old, encounter)
    else:
        raise Refused(
            f"There is already an encounter called {old.name}.",
            hint="Pick another name, or add --replace.",
        )
    draft.tell(EncounterSaved, encounter=encounter.name, clocks=len(encounter.clocks))


def _spelled_out(campaign: Campaign, setting: Setting) -> Setting:
    if path_of(Encounter, setting.key) == ("faction",) and setting.value.strip():
        return setting._replace(value=campaign.faction(setting.value).name)
    return setting


@rule
def set_encounter(draft: Draft, name: str | None, settings: Sequence[Setting]) -> None:
    """Change its name, tier, theme, faction or notes. A fight against it goes on."""
    campaign = draft.campaign
    encounter = draft.encounter(name)
    was = encounter.name
    correct(draft, was, encounter, [_spelled_out(campaign, setting) for setting in settings])
    require_free_name(encounter, campaign.encounters, "an encounter")
    if campaign.fight and campaign.fight.encounter == was:
        campaign.fight.encounter = encounter.name
    _follow_in_scores(campaign, was, encounter.name)


@rule
def forget_encounter(draft: Draft, name: str) -> None:
    encounter = draft.encounter(name)
    _retire(draft.campaign, encounter)
    draft.campaign.encounters.remove(encounter)
    _follow_in_scores(draft.campaign, encounter.name, None)
    draft.tell(EncounterRemoved, encounter=encounter.name)
