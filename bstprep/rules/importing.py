"""Bringing characters and their crew from another program into the campaign, or up to date."""

from collections.abc import Iterator, Sequence

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.character import STRESS_BOXES, XP_BOXES, Character
from bstprep.model.events import CrewImported, Imported
from bstprep.model.imported_sheet import Arrival, CrewArrival
from bstprep.model.spelling import fold, fold_key
from bstprep.model.wording import counted
from bstprep.model.words import ACTIONS, ARMORS, ATTRIBUTES
from bstprep.rules.abilities import describe_new, refitting
from bstprep.rules.corrections import record
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.rounds import drop_out

_TRAUMA_BOXES: int = Character.default_of("max_trauma")
_MOST_STRESS_BOXES = 30
_MOST_TRAUMA_BOXES = 9


def require_importable(campaign: Campaign, arrival: Arrival) -> None:
    if any(fold(npc.name) == fold(arrival.sheet.name) for npc in campaign.npcs):
        raise Refused(f"{arrival.sheet.name} is a GM character here. Rename one of the two first.")


def _abilities(campaign: Campaign, old: Sequence[str], arriving: Sequence[str]) -> list[str]:
    """Without repeats. Those already here stay, with any action that was chosen for them."""
    names = list(old)
    known = {fold_key(campaign.held(name).ability.name) for name in old}
    for held in map(campaign.held, arriving):
        if fold_key(held.ability.name) not in known:
            known.add(fold_key(held.ability.name))
            names.append(campaign.ability_title(held))
    return names


def _merged(campaign: Campaign, old: Character, arrival: Arrival) -> Character:
    """The old sheet with the new values. What only bstprep knows stays as it was."""
    sheet = arrival.sheet.twin()
    new = old.twin()
    known = {fold(harm.name): harm for harm in old.harm}
    for harm in sheet.harm:
        if same := known.get(fold(harm.name)):
            harm.treated = same.treated
            harm.resisted = same.resisted
            harm.notes = same.notes
    sheet.actions.notes = old.actions.notes
    sheet.xp.notes = old.xp.notes
    sheet.xp_size.notes = old.xp_size.notes
    sheet.name = old.name
    sheet.abilities = _abilities(campaign, old.abilities, sheet.abilities)
    for key in arrival.keys:
        setattr(new, key, getattr(sheet, key))
    # An export lacks the boxes that the crew adds.
    if old.max_stress > STRESS_BOXES:
        new.max_stress = max(new.max_stress, old.max_stress)
    if old.max_trauma > _TRAUMA_BOXES:
        new.max_trauma = max(new.max_trauma, old.max_trauma)
    if new.stress > campaign.stress_boxes(new):
        new.max_stress = new.stress
    new.armor += [box for box in ARMORS if box in new.armor_used and box not in new.armor]
    return new


def _take_renamed_actions(campaign: Campaign, who: Character, arrival: Arrival) -> Iterator[str]:
    """Import dots under this table's own names for actions, and yield what is left out."""
    ours = {fold_key(name): key for key, name in campaign.action_names.renamed.items()}
    for key, label, dots in arrival.skills:
        if fold(key) in ACTIONS:
            if label and fold(label) not in (fold(key), fold(campaign.action_name(fold(key)))):
                yield f"the name {label} for {fold(key)}"
        elif action := ours.get(fold_key(key)) or ours.get(fold_key(label)):
            who.actions[action] = dots
        else:
            yield f"the action {label or key} ({counted(dots, 'dot')})"


def _resistance_left_out(campaign: Campaign, who: Character, arrival: Arrival) -> Iterator[str]:
    abilities = [campaign.held(name).ability for name in who.abilities]
    left = {
        attribute: arrival.resist_dice.get(attribute, 0)
        - sum(a.resist_dice for a in abilities if a.resist_when in (attribute, "always"))
        for attribute in ATTRIBUTES
    }
    # A die on every attribute is how a player writes in the crew's ability.
    crews = sum(held.ability.resist_dice for held in campaign.abilities_of(None))
    shared = max(0, min(crews, *left.values()))
    for attribute, dice in left.items():
        if dice > shared:
            yield f"+{dice - shared}d to resist with {attribute.title()}"


def _add_crew_boxes(campaign: Campaign, who: Character, own: Character, crew: CrewArrival) -> None:
    """`own` is their sheet without the crew's boxes, so a second import adds none."""
    if crew.stress_boxes:
        boxes = campaign.stress_boxes(who.model_copy(update={"max_stress": own.max_stress}))
        who.max_stress = max(who.max_stress, min(_MOST_STRESS_BOXES, boxes + crew.stress_boxes))
    if crew.trauma_boxes:
        boxes = min(_MOST_TRAUMA_BOXES, own.max_trauma + crew.trauma_boxes)
        who.max_trauma = max(who.max_trauma, boxes)


def _values(who: Character) -> dict[str, object]:
    values = {key: value for key, value in who.__dict__.items() if who.kind_of(key)}
    values["harm"] = [f"{harm.name} ({harm.level})" for harm in who.harm]
    values |= {f"xp.{track}": who.xp[track] for track in XP_BOXES}
    values |= {f"xp_size.{track}": who.xp_size[track] for track in XP_BOXES}
    return values | {f"actions.{action}": who.actions[action] for action in ACTIONS}


def _tell_changes(draft: Draft, old: Character, new: Character) -> None:
    before = _values(old)
    for key, value in _values(new).items():
        if value != before[key] and key != "abilities":
            record(draft, new.name, key, before[key], value)
    describe_new(draft, new.name, new.abilities, old.abilities, by_hand=False)


def _import_character(draft: Draft, arrival: Arrival, crew: CrewArrival | None) -> None:
    campaign = draft.campaign
    name = arrival.sheet.name
    require_importable(campaign, arrival)
    characters = campaign.characters
    at = next((n for n, who in enumerate(characters) if fold(who.name) == fold(name)), None)
    old = Character(name=name) if at is None else characters[at]
    new = _merged(campaign, old, arrival)
    left_out = [
        *_take_renamed_actions(campaign, new, arrival),
        *_resistance_left_out(campaign, new, arrival),
        *arrival.left_out,
    ]
    if crew:
        _add_crew_boxes(campaign, new, arrival.sheet, crew)
    elif arrival.in_a_crew and at is None:
        left_out.append("any boxes that their crew adds (import its export too)")
    if new.healing >= campaign.healing_segments(new):
        new.healing = campaign.healing_segments(new) - 1
        left_out.append("the last tick of a full healing clock (the next recovery fills it)")
    if at is None:
        characters.append(new)
    else:
        characters[at] = new
    imported = draft.tell(Imported, who=new.name, new=at is None, left_out=left_out)
    if arrival.guesses:
        imported["guesses"] = list(arrival.guesses)
    _tell_changes(draft, old, new)
    if new.is_retired:
        drop_out(draft, new)


def _import_crew(draft: Draft, arrival: CrewArrival, arriving: set[str]) -> None:
    campaign = draft.campaign
    crew = draft.campaign.crew
    imported = draft.tell(CrewImported, name=arrival.name, left_out=arrival.left_out)
    if arrival.guesses:
        imported["guesses"] = list(arrival.guesses)
    for key in arrival.keys:
        before = getattr(crew, key)
        after = getattr(arrival.crew, key)
        if key in ("training", "claims", "upgrades"):
            after = list(dict.fromkeys([*before, *after]))
        if key != "abilities" and before != after:
            setattr(crew, key, after)
            record(draft, "Crew", key, before, after)
    had = crew.abilities
    with refitting(draft, campaign.characters):
        crew.abilities = _abilities(campaign, had, arrival.crew.abilities)
    describe_new(draft, "", crew.abilities, had, by_hand=False)
    for who in campaign.active:
        if fold(who.name) not in arriving:
            old = who.twin()
            _add_crew_boxes(campaign, who, Character(name=who.name), arrival)
            _tell_changes(draft, old, who)


@rule
def import_characters(
    draft: Draft, arrivals: Sequence[Arrival], crew: CrewArrival | None = None
) -> None:
    if crew:
        _import_crew(draft, crew, {fold(arrival.sheet.name) for arrival in arrivals})
    for arrival in arrivals:
        _import_character(draft, arrival, crew)
