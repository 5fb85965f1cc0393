"""Faults that only show when one value is compared with another."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.clock_faults import clock_faults
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.fields import Role, Table
from bstprep.model.matching import Named, called, not_there
from bstprep.model.spelling import fold, fold_key
from bstprep.model.wording import quoted
from bstprep.model.words import ACTIONS, APPROACHES, ATTRIBUTES, HARM_SLOTS, HUMOURS

KeyPath = tuple[str | int, ...]
Fault = tuple[KeyPath, str]


@cache
def _leading_to_mentions(table: type[Table]) -> tuple[str, ...]:
    return tuple(
        key
        for key in table.model_fields
        if (inner := table.table_in(key))
        and (inner.keys_with(Role.MENTIONS) or _leading_to_mentions(inner))
    )


def _mentions(table: Table, path: KeyPath) -> Iterator[tuple[KeyPath, Table, str]]:
    for key in table.keys_with(Role.MENTIONS):
        if getattr(table, key):
            yield (*path, key), table, key
    for key in _leading_to_mentions(type(table)):
        if isinstance(held := getattr(table, key), list):
            for number, entry in enumerate(held):
                yield from _mentions(entry, (*path, key, number))
        elif held:
            yield from _mentions(held, (*path, key))


def respell(campaign: Campaign, spellings: dict[str, str]) -> list[tuple[KeyPath, str]]:
    """Rewrite mentions of characters in place, and return those that `spellings` lacks.

    It is keyed by folded name.
    """
    strangers = []
    for path, table, key in _mentions(campaign, ()):
        value = getattr(table, key)
        written = [value] if isinstance(value, str) else value
        names = list(dict.fromkeys(spellings.get(fold(name), name) for name in written))
        if names != written:
            setattr(table, key, names[0] if isinstance(value, str) else names)
        strangers += [(path, name) for name in names if fold(name) not in spellings]
    return strangers


def strike_out(campaign: Campaign, name: str) -> None:
    """Clear every mention of a character in place, and what they did in this downtime."""
    if downtime := campaign.downtime:
        downtime.done = [activity for activity in downtime.done if activity.who != name]
    for _, table, key in _mentions(campaign, ()):
        if isinstance(value := getattr(table, key), list):
            setattr(table, key, [other for other in value if other != name])
        elif value == name:
            setattr(table, key, "")


def settle(campaign: Campaign, sound: Iterable[Table] = ()) -> list[Fault]:
    """Spell each mention as its owner does, in place, and return every fault.

    `sound` entries have been checked before, which spares looking into those encounters again.
    """
    faults = list(_faults(campaign, {id(entry) for entry in sound}))
    names = {fold(who.name): who.name for who in campaign.everyone}
    for path, stranger in respell(campaign, names):
        faults.append((path, not_there(stranger, names.values(), "character")))
    if (fight := campaign.fight) and (fought := called(fight.encounter, campaign.encounters)):
        fight.encounter = fought.name
    elif fight:
        known = (encounter.name for encounter in campaign.encounters)
        faults.append((("fight", "encounter"), not_there(fight.encounter, known, "encounter")))
    return faults


def _faults(campaign: Campaign, sound: set[int]) -> Iterator[Fault]:
    people = [((key,), getattr(campaign, key)) for key in ("characters", "npcs")]
    long = [((key,), getattr(campaign, key)) for key in ("projects", "factions", "score_clocks")]
    yield from duplicates(*people)
    yield from duplicates(*long)
    yield from duplicates((("faction_sheets",), campaign.faction_sheets))
    for number, faction in enumerate(campaign.faction_sheets):
        yield from duplicates((("faction_sheets", number, "bosses"), faction.bosses))
    yield from duplicates((("crew", "cohorts"), campaign.crew.cohorts))
    yield from duplicates((("encounters",), campaign.encounters))
    yield from _action_name_faults(campaign)
    for path, characters in people:
        for number, character in enumerate(characters):
            for keys, message in sheet_faults(campaign, character):
                yield (*path, number, *keys), message
    for path, clocks in long:
        yield from _overfilled(path, clocks)
    for number, encounter in enumerate(campaign.encounters):
        if id(encounter) not in sound:
            place = ("encounters", number, "clocks")
            yield from duplicates((place, encounter.clocks))
            yield from _overfilled(place, encounter.clocks)
            yield from (((*place, *keys), message) for keys, message in clock_faults(encounter))


def duplicates(*lists: tuple[KeyPath, Sequence[Named]]) -> Iterator[Fault]:
    seen = set()
    for path, entries in lists:
        for number, entry in enumerate(entries):
            if (name := fold(entry.name)) in seen:
                message = f"duplicate name: {quoted(entry.name)} is already taken. Rename one."
                yield (*path, number, "name"), message
            seen.add(name)


def _overfilled(path: KeyPath, clocks: Sequence[Clock | LongClock]) -> Iterator[Fault]:
    for number, clock in enumerate(clocks):
        if clock.filled > clock.size:
            message = f"expected 0 to {clock.size} (the clock's size), found {clock.filled}."
            yield (*path, number, "filled"), message


def sheet_faults(campaign: Campaign, who: Character) -> Iterator[Fault]:
    # A file is read before its content file, when any ability may yet prove to add boxes.
    unsure = not campaign.ability_book and bool(who.abilities or campaign.crew.abilities)
    boxes = campaign.stress_boxes(who)
    stress_limit = "their max_stress" if boxes == who.max_stress else "with their abilities"
    ceilings = [
        ("stress", who.stress if unsure else boxes, stress_limit),
        ("ticks", campaign.rules.card_clock - 1, "a full card clock is pending_harm"),
        ("healing", campaign.healing_segments(who) - 1, "a full healing clock empties"),
    ]
    for key, most, why in ceilings:
        if (value := getattr(who, key)) > most:
            yield (key,), f"expected 0 to {most} for {who.name} ({why}), found {value}."
    for humour in HUMOURS:
        if (value := who.humours[humour]) > (most := campaign.fullest(who, humour)):
            message = f"expected 0 to {most} for {who.name} (set by max_humours), found {value}."
            yield ("humours", humour), message
    for level, slots in HARM_SLOTS.items():
        for extra in [n for n, harm in enumerate(who.harm) if harm.level == level][slots:]:
            message = f"{who.name} has room for {slots} at level {level}; move this harm up."
            yield ("harm", extra, "level"), message
    for box in who.armor_used:
        if box not in campaign.armor_boxes(who) and not (unsure and box == "special"):
            yield ("armor_used",), f'{who.name} has no "{box}" box; list it under armor too.'


def _action_name_faults(campaign: Campaign) -> Iterator[Fault]:
    """An action's name is typed as a key, so it must not be one already."""
    taken = {*ACTIONS, *ATTRIBUTES, *APPROACHES, *HUMOURS}
    for action, name in campaign.action_names.renamed.items():
        if (key := fold_key(name)) in taken and key != action:
            message = f"{quoted(name)} already means something on a sheet. Pick another word."
            yield ("action_names", action), message
        taken.add(key)
