"""Reading an actor exported from the Blades in the Dark system for Foundry VTT."""

import json
import re
from pathlib import Path
from typing import Any

from bstprep.errors import BrokenFile, Problem, Refused
from bstprep.model import limits
from bstprep.model.character import Character, Harm
from bstprep.model.fields import Kind, Label, Name, Switch, Whole, found
from bstprep.model.imported_sheet import Arrival
from bstprep.model.spelling import clean, fold
from bstprep.model.wording import listed
from bstprep.model.words import ACTIONS, ARMORS
from bstprep.store.decoding import read_text

# Exports can carry portraits as text, so they are allowed more room than a campaign.
_MOST_BYTES = 10 * limits.FILE_BYTES
_HARM_ROWS = {"light": 1, "medium": 2, "heavy": 3, "deadly": 4}
_NOT_KEPT = {
    "heritage": "heritage",
    "background": "background",
    "vice-purveyor": "vice purveyor",
    "coins": "coin",
    "coins_stashed": "stash",
    "experience": "experience",
    "description": "notes",
    "acquaintances": "friends and rivals",
}


def _parse(path: Path) -> Any:
    text = read_text(path, _MOST_BYTES)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not JSON ({error.msg}). In Foundry, right-click the actor: Export Data."
        raise BrokenFile(str(path), [Problem(error.lineno, "", cause)]) from None
    except (RecursionError, ValueError):
        raise Refused(
            f"{path} is nested too deeply or holds a huge number. Export again."
        ) from None


def _unwrapped(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


class _Export:
    """Looks values up by path, and names the path when one is wrong."""

    def __init__(self, path: Path, actor: dict[str, Any]) -> None:
        self.path, self.actor = path, actor
        self.root = "system" if "system" in actor else "data"
        self.left_out: list[str] = []

    def refuse(self, where: str, cause: object) -> Refused:
        return Refused(f"{self.path}: {where}: {cause} Correct it in Foundry and export again.")

    def get(self, *keys: str) -> Any:
        value, walked = self.actor.get(self.root), [self.root]
        for key in keys:
            if value in (None, [], ""):
                return None
            if not isinstance(value, dict):
                raise self.refuse(".".join(walked), f"expected an object, found {found(value)}.")
            value = value.get(key)
            walked.append(key)
        return value

    def check(self, kind: Kind, value: Any, *keys: str) -> Any:
        try:
            return kind.read(value)
        except ValueError as error:
            raise self.refuse(".".join(keys), error) from None

    def number(self, most: int, *keys: str) -> int | None:
        value = _unwrapped(self.get(*keys))
        if value in (None, [], ""):
            return None
        number: int = self.check(Whole(0, most), value, self.root, *keys)
        return number

    def text(self, *keys: str) -> str:
        value = _unwrapped(self.get(*keys))
        if value is None or value == []:
            return ""
        if isinstance(value, str) and len(value := clean(value)) > limits.NAME:
            self.left_out.append(f"the end of a long {keys[0]} text")
            value = value[: limits.NAME]
        text: str = self.check(Label(), value, self.root, *keys)
        return text

    def table(self, *keys: str) -> dict[str, Any]:
        # Looking inside it refuses anything but an object.
        self.get(*keys, "")
        return self.get(*keys) or {}

    def items(self) -> list[tuple[str, str]]:
        items = self.actor.get("items") or []
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise self.refuse("items", "expected a list of objects.")
        return [(str(item.get("type")), clean(str(item.get("name") or ""))) for item in items]


def _actions(export: _Export) -> dict[str, int]:
    ratings = {}
    for attribute in export.table("attributes"):
        for skill in export.table("attributes", attribute, "skills"):
            place = ("attributes", attribute, "skills", skill)
            if fold(skill) in ACTIONS:
                values = (export.number(6, *place, key) or 0 for key in ("value", "min"))
                ratings[fold(skill)] = max(values)
            else:
                export.left_out.append(f"the action {clean(skill)}")
    return ratings


def _track(export: _Export, key: str, most: int, ours: tuple[str, str]) -> dict[str, int]:
    """Boxes marked and boxes in all, under our two keys. Old files have only the first."""
    if isinstance(export.get(key), dict):
        marked, size = export.number(most, key, "value"), export.number(most, key, "max")
    else:
        marked, size = export.number(most, key), None
    return ({} if marked is None else {ours[0]: marked}) | ({ours[1]: size} if size else {})


def _trauma(export: _Export) -> list[str] | None:
    held = export.get("trauma", "list") if isinstance(export.get("trauma"), dict) else None
    if held is None and (held := export.get("traumas")) is None:
        return None
    if isinstance(held, dict):
        held = [word for word, has in sorted(held.items()) if _marked(export, has, "trauma", word)]
    words = [word for word in (held if isinstance(held, list) else [held]) if word]
    words = [export.check(Name(), word, export.root, "trauma") for word in words if word != "0"]
    # Some versions store a translation key, such as BITD.TraumaCold.
    return [re.sub(r"^BITD\.Trauma(.+)", lambda key: key[1].lower(), word) for word in words]


def _marked(export: _Export, value: Any, *keys: str) -> bool:
    value = _unwrapped(value)
    if value in (None, [], "", 0, "0", 1, "1"):
        return value in (1, "1")
    return bool(export.check(Switch(), value, export.root, *keys))


def _harm(export: _Export) -> list[Harm] | None:
    if export.get("harm") is None:
        return None
    return [
        Harm(level=level, name=name)
        for row, level in _HARM_ROWS.items()
        for slot in ("one", "two")[: 2 if level < 3 else 1]
        if (name := export.text("harm", row, slot))
    ]


def _note_what_is_left(export: _Export) -> None:
    kinds: dict[str, list[str]] = {}
    for kind, name in export.items():
        if kind != "class":
            kinds.setdefault(clean(kind).replace("_", " "), []).append(name)
    export.left_out += [f"{kind} ({listed(names, most=6)})" for kind, names in kinds.items()]
    export.left_out += [
        label
        for key, label in _NOT_KEPT.items()
        if _unwrapped(export.get(key)) not in (None, "", 0, "0", [], {}) and label not in kinds
    ]


def read_actor(path: Path) -> Arrival:
    actor = _parse(path)
    if not isinstance(actor, dict) or not isinstance(actor.get("type"), str):
        raise Refused(f"{path} is not a Foundry actor. Right-click one there: Export Data.")
    if fold(actor["type"]) != "character":
        raise Refused(
            f"{path} holds a Foundry {found(actor['type'])}, not a character. Leave it out."
        )
    export = _Export(path, actor)
    if not isinstance(actor.get(export.root), dict):
        raise export.refuse("system", "the character's sheet is missing.")
    fields: dict[str, Any] = {"name": export.check(Name(), actor.get("name"), "name")}
    if alias := export.text("alias"):
        fields["alias"] = alias
    if playbook := next((name for kind, name in export.items() if kind == "class"), ""):
        fields["playbook"] = export.check(Label(), playbook, "items")
    fields |= _track(export, "stress", 30, ("stress", "max_stress"))
    healing = "healing-clock" if export.get("healing_clock") is None else "healing_clock"
    fields |= _track(export, healing, 12, ("healing", "healing_size"))
    if actions := _actions(export):
        fields["actions"] = actions
    if (trauma := _trauma(export)) is not None:
        fields["trauma"] = trauma[: limits.LIST]
    if (harm := _harm(export)) is not None:
        fields["harm"] = harm
    if export.get("armor-uses") is not None:
        fields["armor_used"] = [
            box
            for box in ARMORS
            if _marked(export, export.get("armor-uses", box), "armor-uses", box)
        ]
    _note_what_is_left(export)
    return Arrival(Character.model_validate(fields), tuple(fields), export.left_out)
