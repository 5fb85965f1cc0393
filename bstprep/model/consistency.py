"""Faults that only show when one value is compared with another."""

from collections.abc import Iterator, Sequence
from functools import cache

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.clock_faults import clock_faults
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.fields import Role, Table
from bstprep.model.matching import Named, called, correction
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


def mentions(campaign: Campaign) -> Iterator[tuple[KeyPath, Table, str]]:
    """Each place outside a sheet that names characters, as its path, table and key."""
    return _mentions(campaign, ())


def respell(campaign: Campaign, spellings: dict[str, str]) -> None:
    """Rewrite mentions of characters in place. `spellings` is keyed by folded name."""
    for _, table, key in mentions(campaign):
        value = getattr(table, key)
        if isinstance(value, str):
            setattr(table, key, spellings.get(fold(value), value))
        else:
            setattr(table, key, list(dict.fromkeys(spellings.get(fold(n), n) for n in value)))


def strike_out(table: Table, name: str) -> bool:
    """Clear every mention of a character, in place. True if this table is nothing without them."""
    for key in table.keys_with(Role.MENTIONS):
        if isinstance(value := getattr(table, key), list):
            setattr(table, key, [other for other in value if other != name])
        elif value == name:
            if type(table).model_fields[key].is_required():
                return True
            setattr(table, key, "")
    for key in _leading_to_mentions(type(table)):
        if isinstance(held := getattr(table, key), list):
            setattr(table, key, [entry for entry in held if not strike_out(entry, name)])
        elif held and strike_out(held, name):
            setattr(table, key, None)
    return False


def settle(campaign: Campaign) -> list[Fault]:
    """Spell each mention as its owner does, in place, and return every fault."""
    respell(campaign, {fold(character.name): character.name for character in campaign.everyone})
    if campaign.fight and (fought := called(campaign.fight.encounter, campaign.encounters)):
        campaign.fight.encounter = fought.name
    return list(_faults(campaign))


def _faults(campaign: Campaign) -> Iterator[Fault]:
    people: dict[KeyPath, Sequence[Character]] = {
        ("characters",): campaign.characters,
        ("npcs",): campaign.npcs,
    }
    long: dict[KeyPath, Sequence[LongClock]] = {
        ("projects",): campaign.projects,
        ("factions",): campaign.factions,
        ("score_clocks",): campaign.score_clocks,
    }
    yield from duplicates(*people.items())
    yield from duplicates(*long.items())
    yield from duplicates((("faction_sheets",), campaign.faction_sheets))
    for number, faction in enumerate(campaign.faction_sheets):
        yield from duplicates((("faction_sheets", number, "bosses"), faction.bosses))
    yield from duplicates((("crew", "cohorts"), campaign.crew.cohorts))
    yield from duplicates((("encounters",), campaign.encounters))
    yield from _action_name_faults(campaign)
    for path, characters in people.items():
        for number, character in enumerate(characters):
            for keys, message in sheet_faults(campaign, character):
                yield (*path, number, *keys), message
    for path, clocks in long.items():
        yield from _overfilled(path, clocks)
    for number, encounter in enumerate(campaign.encounters):
        path = ("encounters", number, "clocks")
        yield from duplicates((path, encounter.clocks))
        yield from _overfilled(path, encounter.clocks)
        for keys, message in clock_faults(encounter):
            yield (*path, *keys), message
    yield from _strangers(campaign)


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
    if not (renamed := campaign.action_names.renamed):
        return
    taken = {*ACTIONS, *ATTRIBUTES, *APPROACHES, *HUMOURS}
    for action, name in renamed.items():
        if (key := fold_key(name)) in taken and key != action:
            message = f"{quoted(name)} already means something on a sheet. Pick another word."
            yield ("action_names", action), message
        taken.add(key)


def _strangers(campaign: Campaign) -> Iterator[Fault]:
    def unknown(name: str, known: list[str], what: str) -> str:
        return f"there is no {what} called {quoted(name)}. {correction(name, known)}"

    names = [character.name for character in campaign.everyone]
    for path, table, key in mentions(campaign):
        value = getattr(table, key)
        for name in [value] if isinstance(value, str) else value:
            if name and name not in names:
                yield path, unknown(name, names, "character")
    encounters = [encounter.name for encounter in campaign.encounters]
    if campaign.fight and campaign.fight.encounter not in encounters:
        yield ("fight", "encounter"), unknown(campaign.fight.encounter, encounters, "encounter")
