"""Active Effects, through which playbooks and abilities change the values that an export holds."""

import json
import math
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bstprep.model import limits
from bstprep.model.spelling import clean

# Before Foundry 14 a change had a `mode`, which is its place in this list. Now it has a `type`.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_PRIORITIES = {name: 10 * mode for mode, name in enumerate(_MODES)} | {"subtract": 20}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, value: value,
}


@dataclass
class Change:
    """`key` is a path below `system`. `source` is the item or effect that it comes with."""

    order: tuple[bool, float]
    key: str
    type: str
    value: Any
    source: str
    is_live: bool
    is_applied: bool = False

    def applied_to(self, held: float | bool | list[Any]) -> Any:
        """None if this change cannot apply to such a value."""
        if isinstance(held, list):
            value = self.value
            with suppress(TypeError, ValueError, RecursionError):
                value = json.loads(value)
            given = value if isinstance(value, list) else [value]
            rest = [word for word in held if word not in given]
            return {"override": given, "add": held + given, "subtract": rest}.get(self.type)
        operand = is_true(self.value) if isinstance(held, bool) else number_in(self.value)
        if operand is None or self.type not in _ARITHMETIC:
            return None
        result = max(-limits.COUNT, min(limits.COUNT, _ARITHMETIC[self.type](held, operand)))
        return result > 0 if isinstance(held, bool) else result


def unwrapped(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def number_in(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(number := float(unwrapped(value))):
            return number
    return None


def is_true(value: Any) -> bool:
    return str(unwrapped(value)).strip().lower() in ("true", "1")


def table_in(holder: dict[str, Any], key: str) -> dict[str, Any]:
    held = holder.get(key)
    return held if isinstance(held, dict) else {}


def objects(holder: dict[str, Any], key: str) -> list[dict[str, Any]]:
    """Foundry's forms can save a list as an object with numbers for keys."""
    held = holder.get(key)
    entries = held if isinstance(held, list) else table_in(holder, key).values()
    return [each for each in entries if isinstance(each, dict)]


def name_of(thing: dict[str, Any]) -> str:
    """Without the playbook's letter that some names start with."""
    name = clean(str(thing.get("name") or thing.get("label") or ""))
    return re.sub(r"^\(\w{1,3}\) *(?=.)", "", name)


def _type_of(change: dict[str, Any]) -> str:
    given = change.get("type") or change.get("mode", "add")
    if (mode := number_in(given)) is None:
        return str(unwrapped(given)).strip().lower()
    return _MODES[int(mode)] if 0 <= mode < len(_MODES) else "custom"


def _changes(effect: dict[str, Any], source: str, passed_on: bool) -> Iterator[Change]:
    is_over = is_true(table_in(effect, "duration").get("expired"))
    is_live = passed_on and not is_true(effect.get("disabled")) and not is_over
    # Foundry 14 moved the list under `system`.
    for change in objects(table_in(effect, "system"), "changes") or objects(effect, "changes"):
        key = re.sub(r"^(system|data)\.", "", clean(str(change.get("key") or "")))
        kind = _type_of(change)
        if (priority := number_in(change.get("priority"))) is None:
            priority = _PRIORITIES.get(kind, 0)
        order = (change.get("phase") == "final", priority)
        yield Change(order, key, kind, change.get("value"), source or "an effect", is_live)


def changes_of(actor: dict[str, Any]) -> list[Change]:
    """In the order that Foundry applies them."""
    items = objects(actor, "items")
    names = {str(item["_id"]): name_of(item) for item in items if item.get("_id")}
    changes = list[Change]()
    copied = set[str]()
    for effect in objects(actor, "effects"):
        # Older versions copy an item's effects to its owner, and export both.
        copied.add(origin := str(effect.get("origin")).rpartition("Item.")[2])
        changes += _changes(effect, names.get(origin) or name_of(effect), True)
    for item in items:
        if not item.get("_id") or str(item["_id"]) not in copied:
            for effect in objects(item, "effects"):
                changes += _changes(effect, name_of(item), is_true(effect.get("transfer", True)))
    return sorted(changes, key=lambda change: change.order)
