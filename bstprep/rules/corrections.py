"""Setting any value by its key, as in `pc set Ash stress=3`."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from bstprep.errors import Malformed, Refused
from bstprep.model.character import XP_BOXES, Ratings
from bstprep.model.events import Corrected
from bstprep.model.fields import Kind, Several, Table, Whole
from bstprep.model.matching import Named, candidates, match
from bstprep.model.spelling import fold, fold_key
from bstprep.rules.draft import Draft

_ALSO = {
    "war": "at_war",
    "note": "notes",
    "talent": "talents",
    "scar": "scars",
    "ability": "abilities",
    "boss": "leader",
    "loadout": "load",
    "xp": "xp.playbook",
    **{f"{track}_xp": f"xp.{track}" for track in XP_BOXES},
}
_IN_BRACKETS = r"\[((?:[^][]|\[[^][]*\])*)\]"
_ITEM = r"""\s*(?:"([^"]*)"|'([^']*)')\s*(?=,|$)|((?:\([^()]*\)|\[[^][]*\]|[^,])+)"""

# Given a list as typed and as it was, returns it under proper names.
Speller = Callable[[Sequence[str], Sequence[str]], list[str]]


class Setting(NamedTuple):
    """`how` is "=", or "+=" and "-=" to add to and take from a number or a list."""

    key: str
    value: str
    how: str = "="


def _paths(table: type[Table]) -> dict[str, tuple[str, ...]]:
    """Each key a GM may type, and where it leads."""
    paths: dict[str, tuple[str, ...]] = {}
    for key in table.model_fields:
        if table.kind_of(key):
            paths[key] = (key,)
        elif isinstance(inner := table.default_of(key), Ratings):
            for name in [name for name in type(inner).model_fields if name != "notes"]:
                short = f"max_{name}" if key == "max_humours" else name
                paths[f"{key}.{name}"] = (key, name)
                if key not in ("recoup_bonus", "xp", "xp_size"):
                    paths[short] = (key, name)
    return paths


@cache
def settable(table: type[Table]) -> dict[str, Kind]:
    """Each key that a GM may set on such a table, by its shortest name, and what it holds."""
    paths = _paths(table)
    shortest = {path: key for key, path in sorted(paths.items(), key=lambda each: -len(each[0]))}
    kinds = {key: table.table_at(path[:-1]).kind_of(path[-1]) for path, key in shortest.items()}
    return {key: kind for key in paths if (kind := kinds.get(key))}


def path_of(
    table: type[Table], typed: str, renamed: Mapping[str, str] | None = None
) -> tuple[str, ...]:
    """`renamed` has the table's own names for actions."""
    paths = _paths(table)
    key = fold_key(typed)
    for action, name in (renamed or {}).items():
        if path := paths.get(f"actions.{action}"):
            paths[fold_key(name)] = paths[f"actions.{fold_key(name)}"] = path
    key = _ALSO[key] if key not in paths and _ALSO.get(key) in paths else key
    if key in paths:
        return paths[key]
    if found := [p for name, p in paths.items() if name.replace(".", "_") == key]:
        return found[0]
    keys = [name for name in paths if "." not in name or name.startswith("recoup_bonus")]
    # An action that has two names is still one key.
    if len(meant := {paths[keys[n]] for n in candidates(key, keys)}) == 1:
        return meant.pop()
    return paths[keys[match(key, keys, "key", Malformed)]]


def _pieces(text: str) -> list[str]:
    """The items of a list. Only brackets round the whole and quotes round an item are dropped."""
    if whole := re.fullmatch(_IN_BRACKETS, text := text.strip()):
        text = whole[1]
    pieces = (double or single or bare for double, single, bare in re.findall(_ITEM, text))
    return [piece.strip() for piece in pieces if piece.strip()]


def _read_word(kind: Kind, text: str) -> Any:
    """A choice may be typed as a prefix, which a file may not."""
    words: tuple[str, ...] = getattr(kind, "words", ())
    begun = [word for word in words if text.strip() and word.startswith(fold(text))]
    return kind.read(begun[0] if len(begun) == 1 else text)


def _value(kind: Kind, old: Any, setting: Setting) -> Any:
    if isinstance(kind, Several):
        pieces = [] if fold(setting.value) == "none" else _pieces(setting.value)
        items = [_read_word(kind.each, piece) for piece in pieces]
        if setting.how == "-=":
            gone = {old[match(str(item), list(map(str, old)), setting.key)] for item in items}
            return kind.read([item for item in old if item not in gone])
        return kind.read(old + items if setting.how == "+=" else items)
    if setting.how == "=":
        return _read_word(kind, setting.value)
    if not isinstance(kind, Whole) or not re.fullmatch(r"[0-9]{1,9}", setting.value.strip()):
        raise ValueError(f"{setting.how} needs a number or a list. Use = instead.")
    return kind.read((old or 0) + int(setting.how[0] + setting.value.strip()))


def new_value(kind: Kind, old: Any, setting: Setting) -> Any:
    try:
        return _value(kind, old, setting)
    except ValueError as error:
        raise Refused(f"{setting.key}: {error}") from None


def record(draft: Draft, subject: str, key: str, before: object, after: object) -> None:
    told = draft.tell(Corrected, subject=subject, key=key, before=before, after=after)
    table, _, action = key.partition(".")
    if table == "actions" and (called := draft.campaign.action_names.renamed.get(action)):
        told["called"] = called


def amend(draft: Draft, entry: Named, key: str, to: object) -> None:
    """A correction that follows from some other change."""
    record(draft, entry.name, key, getattr(entry, key), to)
    setattr(entry, key, to)


def correct(
    draft: Draft,
    subject: str,
    table: Table,
    settings: Sequence[Setting],
    spell: Mapping[str, Speller] | None = None,
) -> set[str]:
    """Apply settings in place and return their keys. A blank subject tells no events."""
    keys = set()
    renamed = draft.campaign.action_names.renamed
    for setting in settings:
        *outer, key = path = path_of(type(table), setting.key, renamed)
        holder: Any = getattr(table, outer[0]) if outer else table
        old = getattr(holder, key)
        new = new_value(holder.kind_of(key), old, setting._replace(key=key))
        if spell and key in spell:
            new = spell[key](new, old)
        setattr(holder, key, new)
        keys.add(".".join(path))
        if subject:
            record(draft, subject, ".".join(path), old, new)
    return keys
