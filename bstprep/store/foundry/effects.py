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
    """`key` is a path below `system`. `source` is the item or effect that it comes with.

    Each `on_` method gives the changed value, or None if this change cannot apply to one.
    """

    order: tuple[bool, float]
    key: str
    type: str
    value: Any
    source: str
    is_live: bool
    is_applied: bool = False

    def on_number(self, number: float) -> float | None:
        operand = number_in(self.value)
        how = _ARITHMETIC.get(self.type)
        if not how or operand is None:
            return None
        return max(-limits.COUNT, min(limits.COUNT, how(number, operand)))

    def on_switch(self, is_on: bool) -> bool | None:
        how = _ARITHMETIC.get(self.type)
        return how(is_on, is_true(self.value)) > 0 if how else None

    def on_words(self, words: list[Any]) -> list[Any] | None:
        value = self.value
        with suppress(TypeError, ValueError, RecursionError):
            value = json.loads(value)
        given = value if isinstance(value, list) else [value]
        results = {
            "override": given,
            "add": words + given,
            "subtract": [word for word in words if word not in given],
        }
        return results.get(self.type)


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
