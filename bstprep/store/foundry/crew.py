"""A crew's export."""

import re
from typing import Any

from bstprep.model import limits
from bstprep.model.campaign import MOST_TURF, REP_BOXES, Crew
from bstprep.model.fields import Name
from bstprep.model.imported_sheet import CrewArrival
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.store.foundry.effects import is_true, name_of, objects, table_in, unwrapped
from bstprep.store.foundry.export import Export

_LABELS = {
    "acquaintances": "contacts",
    "description": "notes",
    "exp_clock": "XP on the Deep Cuts clock",
}
# Tracks whose length bstprep cannot change.
_FIXED_TRACKS = {"rep": REP_BOXES, "heat": 9, "wanted": 4}
# The word in the name of a training upgrade, and the XP track that it serves.
_TRAINING = {
    "insight": "insight",
    "prowess": "prowess",
    "resolve": "resolve",
    "personal": "playbook",
    "playbook": "playbook",
}


def _value(export: Export, key: str) -> Any:
    held = export.get(key)
    held = unwrapped(held.get("value") if isinstance(held, dict) else held)
    kind = Crew.kind_of(key)
    if not kind or held in (None, "", []):
        return None
    return export.check(kind, held, export.root, key)


def _track(export: Export, title: str, most: int, *keys: str) -> int | None:
    """One that sheets keep under different keys. The first with any marks is the live one."""
    found = [export.number(most, key, "value") for key in keys]
    given = [number for number in found if number is not None]
    marked = list(dict.fromkeys(filter(None, given)))
    if len(marked) > 1:
        export.guesses.append(f"{title} {marked[0]}, where the file has {listed(map(str, marked))}")
    return next(iter(marked or given), None)


def _coin(export: Export) -> int | None:
    in_hand = _track(export, "coin", limits.COUNT // 2, "coins", "coin")
    in_vault = export.number(limits.COUNT // 2, "vault", "value")
    return None if in_hand is None and in_vault is None else (in_hand or 0) + (in_vault or 0)


def _claims_held(export: Export) -> list[str] | None:
    """None if the crew has no map of claims. Names come as translation keys, like BITD.Turf."""
    maps = [item for item in objects(export.actor, "items") if item.get("type") == "crew_type"]
    if not maps:
        return None
    claims = objects(table_in(maps[0], "system") or table_in(maps[0], "data"), "turfs")
    held = [name_of(claim) for claim in claims if is_true(claim.get("value"))]
    keys = [name.removeprefix("BITD.")[: limits.NAME] for name in held if name]
    return [re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key) for key in keys]


def _turf(export: Export, claims: list[str] | None) -> int | None:
    extra = [export.number(99, "turf", key) for key in ("bonus", "value")]
    if claims is None and extra == [None, None]:
        return None
    turf = sum(filter(None, extra)) + sum(fold(name) == "turf" for name in claims or [])
    if turf > MOST_TURF:
        export.left_out.append(f"turf past the {MOST_TURF} that shorten the rep track")
    return min(turf, MOST_TURF)


def _training(upgrades: list[str]) -> dict[str, str]:
    """The track for each upgrade with a name such as "Training: Insight"."""
    words = {name: re.findall(r"\w+", fold(name)) for name in upgrades}
    return {
        name: track
        for name in upgrades
        for word, track in _TRAINING.items()
        if set(words[name]) - {"exp", "xp"} == {"training", word}
    }


def read_crew(export: Export) -> CrewArrival:
    name = export.actor.get("name") or export.text("name")
    upgrades = export.items().get("crew_upgrade", [])
    training = _training(upgrades)
    mastery = [upgrade for upgrade in upgrades if fold(upgrade) == "mastery"]
    claims = _claims_held(export)
    given = {
        "name": export.check(Name(), name, "name") if name else None,
        **{key: _value(export, key) for key in ("tier", "hold", "heat", "wanted")},
        "rep": _track(export, "rep", limits.COUNT, "reputation", "rep"),
        "coin": _coin(export),
        "type": next(iter(export.items().get("crew_type", [])), None),
        "lair": export.text("lair") or None,
        "turf": _turf(export, claims),
        "claims": [name for name in claims or [] if fold(name) not in ("turf", "lair")] or None,
        "upgrades": [name for name in upgrades if name not in (*training, *mastery)] or None,
        # An empty track may only mean that the table keeps its XP here and not in Foundry.
        "xp": _track(export, "crew XP", limits.POOL, "experience", "xp") or None,
        "xp_size": export.number(30, "max", "exp", usual=Crew.default_of("xp_size"))
        or export.number(30, "experience", "max")
        or export.number(30, "experience_max")
        or None,
        "abilities": export.abilities("crew_ability") or None,
        "training": list(dict.fromkeys(training.values())) or None,
        "mastery": export.is_marked("scoundrel", "mastery") or bool(mastery) or None,
    }
    fields = {key: value for key, value in given.items() if value is not None}
    for track, usual in _FIXED_TRACKS.items():
        if (size := export.number(99, "max", track, usual=usual)) and size != usual:
            export.left_out.append(f"the {track} track's length of {size}")
    stress_boxes = export.number(9, "scoundrel", "add_stress")
    trauma_boxes = export.number(9, "scoundrel", "add_trauma")
    export.note_what_is_left(("crew_ability", "crew_type", "crew_upgrade"), _LABELS)
    crew = Crew.model_validate(fields)
    return CrewArrival(
        name=crew.name or "the crew",
        crew=crew,
        keys=tuple(fields),
        left_out=export.left_out,
        stress_boxes=stress_boxes or 0,
        trauma_boxes=trauma_boxes or 0,
        guesses=export.guesses,
    )
