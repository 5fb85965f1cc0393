"""Starting and ending a clock fight, and who comes and goes."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.character import Character
from bstprep.model.encounter import Encounter
from bstprep.model.events import EncounterReset, FightStarted, Joined, Standing
from bstprep.model.fight import Fight
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.rounds import drop_out, fighter
from bstprep.rules.fights.ticks import in_force
from bstprep.rules.phases import begin_score, clear_the_field, close_fight


def tell_standing(draft: Draft) -> None:
    encounter = draft.campaign.encounter()
    if encounter.open_clocks:
        shifts = in_force(encounter.clocks)
        draft.tell(Standing(type="standing", in_force=shifts, waiting=draft.fight.waiting))


def _able(draft: Draft, typed: str) -> Character:
    who = draft.who(typed)
    if who.is_retired:
        raise Refused(
            f"{who.name} has retired. To bring them back, change retired, trauma or max_trauma "
            "with: bstprep pc set"
        )
    return who


def _empty(draft: Draft, encounter: Encounter) -> None:
    for clock in encounter.clocks:
        clock.filled = 0
    draft.tell(EncounterReset(type="encounter_reset", encounter=encounter.name))


@rule
def start_fight(
    draft: Draft, name: str | None, crew: Sequence[str] = (), reset: bool = False
) -> None:
    campaign = draft.campaign
    clear_the_field(draft)
    encounter = draft.encounter(name)
    if reset:
        _empty(draft, encounter)
    if not encounter.clocks:
        raise Refused(f"{encounter.name} has no clocks. Add one with: bstprep clock add")
    if not encounter.open_clocks:
        raise Refused(f"Every clock of {encounter.name} is full. Add --reset to run it again.")
    fighters = [_able(draft, typed) for typed in crew] or campaign.scoundrels
    if not fighters:
        raise Refused("There is nobody to fight. Add a character with: bstprep pc add NAME")
    if campaign.downtime:
        begin_score(draft)
    names = list(dict.fromkeys(who.name for who in fighters))
    campaign.fight = Fight(encounter=encounter.name, crew=names)
    draft.tell(FightStarted(type="fight_started", encounter=encounter.name, crew=list(names)))
    tell_standing(draft)


@rule
def end_fight(draft: Draft, fled: bool = False) -> None:
    close_fight(draft, fled)


@rule
def join_fight(draft: Draft, names: Sequence[str]) -> None:
    for typed in names:
        who = _able(draft, typed)
        if who.name in draft.fight.crew:
            raise Refused(f"{who.name} is already in the fight.")
        draft.fight.crew.append(who.name)
        draft.tell(Joined(type="joined", who=who.name))


@rule
def leave_fight(draft: Draft, names: Sequence[str]) -> None:
    for typed in names:
        drop_out(draft, fighter(draft, typed))


@rule
def reset_encounter(draft: Draft, name: str | None = None) -> None:
    """Empty the enemy's clocks. The crew's cards keep their ticks."""
    encounter, fight = draft.encounter(name), draft.campaign.fight
    _empty(draft, encounter)
    if fight and fight.encounter == encounter.name:
        fight.round, fight.acted, fight.set_up_effect, fight.set_up_position = 1, [], [], []
