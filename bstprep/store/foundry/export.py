"""Looking values up in one exported actor."""

import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from bstprep.errors import BrokenFile, Problem, Refused
from bstprep.model import limits
from bstprep.model.fields import Kind, Label, Switch, Whole, found
from bstprep.model.spelling import clean, fold
from bstprep.model.wording import listed
from bstprep.store.decoding import decode, read_bytes
from bstprep.store.foundry.effects import changes_of, name_of, objects, unwrapped

# Exports can carry portraits as text, so they are allowed more room than a campaign.
_MOST_BYTES = 10 * limits.FILE_BYTES
# Effects on these keys change no roll.
_COSMETIC = re.compile(
    r"label|name|clues|load|coins|vault|acquaint|visible|mastery|skills.*max|^playbook$|^$"
)
# Keys that set up Foundry's own sheet, and hold nothing that a player wrote.
_SETTINGS = re.compile(r"_(label|clues|types|max|max_load)$|^(playbook|name|load_level)$")
# An ability whose effect on one of these is switched off would give what Foundry withholds.
_ALWAYS_ON = ("stress.max", "healing_clock.min", "healing_clock.max")


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        actor = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not JSON ({error.msg}). In Foundry, right-click the actor: Export Data."
        raise BrokenFile(str(path), [Problem(error.lineno, "", cause)]) from None
    except (RecursionError, ValueError):
        raise Refused(
            f"{path} is nested too deeply or holds a huge number. Export again."
        ) from None
    if not isinstance(actor, dict) or not isinstance(actor.get("type"), str):
        raise Refused(f"{path} is not a Foundry actor. Right-click one there: Export Data.")
    return actor


def _holds_something(value: Any) -> bool:
    """A track or a clock counts only if it is marked."""
    if isinstance(value, dict):
        marks = [value[key] for key in ("value", "number") if key in value]
        return any(map(_holds_something, marks or value.values()))
    if isinstance(value, list):
        return any(map(_holds_something, value))
    return bool(value) and str(value).strip() not in ("", "0")


class Export:
    """Looks values up by path, with effects applied, and names the path when one is wrong."""

    def __init__(self, path: Path) -> None:
        text, style = decode(read_bytes(path, _MOST_BYTES), str(path))
        self.path = path
        self.actor = _parse(path, text)
        self.kind = fold(self.actor["type"])
        self.root = "system" if "system" in self.actor else "data"
        self.left_out: list[str] = []
        self.guesses = [f"that {path.name} is in {style.title}"] if style.is_guessed else []
        self._changes = changes_of(self.actor)
        self._keys_read: set[str] = set()

    def refuse(self, where: str, cause: object) -> Refused:
        return Refused(f"{self.path}: {where}: {cause} Correct it in Foundry and export again.")

    def get(self, *keys: str) -> Any:
        value = self.actor.get(self.root)
        self._keys_read.update(keys[:1])
        walked = [self.root]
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

    def changed(self, value: Any, *keys: str, usual: int = 0) -> Any:
        """The value after each effect on it. Where it is None, an effect starts from `usual`."""
        for change in (c for c in self._changes if c.is_live and c.key == ".".join(keys)):
            if (changed := change.applied_to(usual if value is None else value)) is not None:
                value = changed
                change.is_applied = True
        return value

    def number(self, most: int, *keys: str, usual: int = 0) -> int | None:
        """None if neither the file nor an effect gives it."""
        # Old files hold a track as just its value, with no keys below.
        is_bare = len(keys) == 2 and not isinstance(self.get(keys[0]), dict | None)
        where = keys[:1] if is_bare else keys
        value = None if is_bare and keys[1] != "value" else unwrapped(self.get(*where))
        blank = value in (None, [], "")
        number = None if blank else self.check(Whole(0, most), value, self.root, *where)
        number = self.changed(number, *keys, usual=usual)
        return None if number is None else max(0, min(most, int(number)))

    def text(self, *keys: str) -> str:
        value = unwrapped(self.get(*keys))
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

    def marked(self, value: Any, *keys: str) -> bool:
        value = unwrapped(value)
        if value in (None, [], "", 0, "0", 1, "1"):
            return value in (1, "1")
        return bool(self.check(Switch(), value, self.root, *keys))

    def is_marked(self, *keys: str) -> bool:
        return bool(self.changed(self.marked(self.get(*keys), *keys), *keys))

    def items(self) -> dict[str, list[str]]:
        """The names of each type."""
        held = self.actor.get("items") or []
        items = objects(self.actor, "items")
        if held != items:
            raise self.refuse("items", "expected a list of objects.")
        names: dict[str, list[str]] = {}
        for item in items:
            if name := name_of(item)[: limits.NAME]:
                names.setdefault(clean(str(item.get("type"))), []).append(name)
        return names

    def abilities(self, item_type: str) -> list[str]:
        changes = [each for each in self._changes if each.key in _ALWAYS_ON]
        off = {c.source for c in changes} - {c.source for c in changes if c.is_live}
        names = self.items().get(item_type, [])
        self.left_out += [f"{name}, whose effect is switched off" for name in names if name in off]
        return [name for name in names if name not in off][: limits.LIST]

    def note_what_is_left(
        self, taken: tuple[str, ...], labels: Mapping[str, str], used: Collection[str] = ()
    ) -> None:
        """Call this last. It lists unapplied effects, items, and every key that nothing read.

        Items are spared if their type is `taken` or their name is `used`. `labels` has the
        game's words for Foundry's keys.
        """
        self.left_out += [
            f"the effect of {change.source} on {change.key[:80]}"
            for change in self._changes
            if change.is_live and not change.is_applied and not _COSMETIC.search(change.key)
        ][: limits.LIST]
        spared = {*used, *(change.source for change in self._changes if change.is_applied)}
        items = {
            kind.replace("_", " "): left
            for kind, names in self.items().items()
            if kind not in taken and (left := [name for name in names if name not in spared])
        }
        self.left_out += [f"{kind} ({listed(names, most=6)})" for kind, names in items.items()]
        unread = [
            labels.get(key) or clean(re.sub("[-_]", " ", key))[:80]
            for key, value in self.table().items()
            if key not in self._keys_read and not _SETTINGS.search(key) and _holds_something(value)
        ]
        self.left_out += [key for key in dict.fromkeys(unread) if key not in items][: limits.LIST]
