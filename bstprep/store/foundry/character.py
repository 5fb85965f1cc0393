"""A character's export."""

import re
from typing import Any

from bstprep.model import limits
from bstprep.model.character import (
    HEALING_SEGMENTS,
    MOST_STASH,
    STRESS_BOXES,
    XP_BOXES,
    Character,
    Harm,
)
from bstprep.model.fields import Name
from bstprep.model.imported_sheet import Arrival, Skill
from bstprep.model.spelling import clean, fold
from bstprep.model.words import ACTIONS, ARMORS, ATTRIBUTES
from bstprep.store.foundry.export import Export

_HARM_ROWS = {"light": 1, "medium": 2, "heavy": 3, "deadly": 4}
_LABELS = {
    "description": "notes",
    "acquaintances": "friends and rivals",
    "loadout": "load",
    "selected_load_level": "load",
    "exp_clock": "XP on the Deep Cuts clock",
}
# The keys of the trauma boxes, in the order of the words that a playbook may put in their places.
_TRAUMAS = ["cold", "haunted", "obsessed", "paranoid", "reckless", "soft", "unstable", "vicious"]


def _skills(export: Export) -> list[Skill]:
    places = [
        ("attributes", attribute, "skills", skill)
        for attribute in export.table("attributes")
        for skill in export.table("attributes", attribute, "skills")
    ]
    # An effect may give dots in an action that the file leaves out.
    usual = [("attributes", a, "skills", skill) for a in ATTRIBUTES for skill in ATTRIBUTES[a]]
    skills = []
    for place in dict.fromkeys([*places, *usual]):
        dots = max(export.number(6, *place, key) or 0 for key in ("value", "min"))
        label = export.text(*place, "label")
        if dots or place in places:
            skills.append(Skill(clean(place[-1]), "" if "." in label else label, dots))
    return skills


def _healing(export: Export) -> dict[str, int]:
    """Segments that are filled for good make the clock that much shorter."""
    newer, older = (export.number(12, key, "value") for key in ("healing_clock", "healing-clock"))
    size = export.number(12, "healing_clock", "max", usual=HEALING_SEGMENTS)
    size = size or export.number(12, "healing-clock", "max")
    for_good = export.number(12, "healing_clock", "min") or 0
    if newer is None and older is None and not size and not for_good:
        return {}
    marked = (newer or 0) if (newer or 0) > for_good else (older or 0)
    if newer is not None and (older or 0) > for_good and newer != older:
        export.guesses.append(
            f"a healing clock at {marked}, where the file has {newer} and {older}"
        )
    clock = {"healing": max(0, marked - for_good)}
    if size or for_good:
        clock["healing_size"] = max(1, (size or HEALING_SEGMENTS) - for_good)
    return clock


def _trauma(export: Export) -> list[str] | None:
    is_track = isinstance(export.get("trauma"), dict)
    options = export.get("trauma", "options") if is_track else None
    options = options if options and isinstance(options, list) else _TRAUMAS
    called = dict(zip(_TRAUMAS, export.changed(options, "trauma", "options"), strict=False))
    oldest = export.get("traumas")
    held = export.get("trauma", "list") if is_track else None
    if held is None and (held := oldest) is None:
        return None
    if isinstance(held, dict):
        keys = [key for key, has in sorted(held.items()) if export.marked(has, "trauma", key)]
        held = [str(called.get(key, key)) for key in keys]
    words = [word for word in (held if isinstance(held, list) else [held]) if word]
    words = [export.check(Name(), word, export.root, "trauma") for word in words if word != "0"]
    # Some versions store a translation key, such as BITD.TraumaCold.
    return [re.sub(r"^BITD\.(?:Trauma)?(.+)", lambda key: key[1].lower(), word) for word in words]


def _harm(export: Export) -> list[Harm] | None:
    if export.get("harm") is None:
        return None
    return [
        Harm(level=level, name=name)
        for row, level in _HARM_ROWS.items()
        for slot in ("one", "two")[: 2 if level < 3 else 1]
        if (name := export.text("harm", row, slot))
    ]


def _track_sizes(export: Export) -> dict[str, int]:
    places = {name: ("attributes", name, "exp_max") for name in ATTRIBUTES}
    sizes = {name: export.number(30, *at, usual=XP_BOXES[name]) for name, at in places.items()}
    usual = XP_BOXES["playbook"]
    own = export.number(30, "experience", "max", usual=usual)
    sizes["playbook"] = export.number(30, "experience_max", usual=own or usual) or own
    return {track: size for track, size in sizes.items() if size}


def read_character(export: Export) -> Arrival:
    skills = _skills(export)
    trauma = _trauma(export)
    xp = {name: export.number(99, "attributes", name, "exp") or 0 for name in ATTRIBUTES}
    xp["playbook"] = export.number(99, "experience", "value") or 0
    # A blank among these may only mean that the table does not keep it in Foundry.
    if_given: dict[str, Any] = {
        "name": export.check(Name(), export.actor.get("name"), "name"),
        "alias": export.text("alias"),
        "playbook": next(iter(export.items().get("class", [])), None),
        "vice": next(iter(export.items().get("vice", [])), export.text("vice")),
        "coin": export.number(limits.POOL, "coins", "value"),
        "stash": min(export.number(limits.COUNT, "coins_stashed", "value") or 0, MOST_STASH),
        "max_stress": export.number(30, "stress", "max", usual=STRESS_BOXES),
        "max_trauma": export.number(9, "trauma", "max", usual=Character.default_of("max_trauma")),
        "actions": {fold(key): dots for key, _, dots in skills if fold(key) in ACTIONS},
        "abilities": export.abilities("ability"),
        "xp": xp if any(xp.values()) else None,
        "xp_size": _track_sizes(export),
    }
    fields: dict[str, Any] = {key: value for key, value in if_given.items() if value}
    fields |= _healing(export)
    stress = export.number(30, "stress", "value")
    given = {"stress": stress, "trauma": trauma and trauma[: limits.LIST], "harm": _harm(export)}
    fields |= {key: value for key, value in given.items() if value is not None}
    if export.get("armor-uses") is not None:
        fields["armor_used"] = [box for box in ARMORS if export.is_marked("armor-uses", box)]
    resist_dice = {name: export.number(20, "attributes", name, "bonus") or 0 for name in ATTRIBUTES}
    in_a_crew = bool(export.get("crew"))
    used = [fields[key] for key in ("playbook", "vice") if key in fields]
    export.note_what_is_left(("ability",), _LABELS, used)
    sheet = Character.model_validate(fields)
    return Arrival(
        sheet, tuple(fields), export.left_out, skills, resist_dice, in_a_crew, export.guesses
    )
