"""Bringing characters from another program into the campaign, or up to date."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.character import Character
from bstprep.model.events import Imported
from bstprep.model.imported_sheet import Arrival
from bstprep.model.spelling import fold
from bstprep.model.words import ACTIONS, ARMORS
from bstprep.rules.corrections import record
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.rounds import drop_out


def _merged(old: Character, arrival: Arrival) -> tuple[Character, list[str]]:
    """The old sheet with the new values. What only bstprep knows stays as it was."""
    sheet, left_out = arrival.sheet.model_copy(deep=True), list(arrival.left_out)
    known = {fold(harm.name): harm for harm in old.harm}
    for harm in sheet.harm:
        if same := known.get(fold(harm.name)):
            harm.treated, harm.notes = same.treated, same.notes
    sheet.actions.notes = old.actions.notes
    new = old.model_copy(update={key: getattr(sheet, key) for key in arrival.keys if key != "name"})
    # An export may lack the stress boxes that abilities add.
    new.max_stress = max(new.max_stress, new.stress, old.max_stress if old.max_stress > 9 else 0)
    new.armor = old.armor + [
        box for box in ARMORS if box in new.armor_used and box not in old.armor
    ]
    if new.healing >= new.healing_size:
        new.healing = new.healing_size - 1
        left_out.append("the last tick of a full healing clock (the next recovery fills it)")
    return new, left_out


def _values(who: Character) -> dict[str, object]:
    values = {key: value for key, value in who.__dict__.items() if who.kind_of(key)}
    values["harm"] = [f"{harm.name} ({harm.level})" for harm in who.harm]
    return values | {f"actions.{action}": who.actions[action] for action in ACTIONS}


@rule
def import_characters(draft: Draft, arrivals: Sequence[Arrival]) -> None:
    characters = draft.campaign.characters
    for arrival in arrivals:
        name = arrival.sheet.name
        if any(fold(npc.name) == fold(name) for npc in draft.campaign.npcs):
            raise Refused(f"{name} is a GM character here. Rename one of the two first.")
        at = next((n for n, who in enumerate(characters) if fold(who.name) == fold(name)), None)
        old = Character(name=name) if at is None else characters[at]
        new, left_out = _merged(old, arrival)
        if at is None:
            characters.append(new)
        else:
            characters[at] = new
        draft.tell(Imported(type="imported", who=new.name, new=at is None, left_out=left_out))
        before = _values(old)
        for key, value in _values(new).items():
            if value != before[key]:
                record(draft, new.name, key, before[key], value)
        if new.is_retired:
            drop_out(draft, new)
