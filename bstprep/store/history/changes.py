"""What a command changed, keyed by names, so that it can be reversed after other edits."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, NotRequired, TypedDict

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.fields import Role, Table
from bstprep.model.spelling import fold


class Change(TypedDict):
    """`at` is the place in its list of an entry that was added or removed."""

    path: list[str]
    before: Any
    after: Any
    at: NotRequired[int]


def pair_up(old: Sequence[Any], new: Sequence[Any]) -> list[tuple[int | None, int | None]]:
    """Which old entry became which new one, in order. One replaced by one is a renaming."""
    was = [getattr(each, "name", None) or repr(each) for each in old]
    now = [getattr(each, "name", None) or repr(each) for each in new]
    if was == now:
        return [(number, number) for number in range(len(was))]
    from difflib import SequenceMatcher

    pairs: list[tuple[int | None, int | None]] = []
    for tag, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if tag == "equal" or b - a == d - c == 1:
            pairs += zip(range(a, b), range(c, d), strict=True)
        else:
            pairs += [(gone, None) for gone in range(a, b)]
            pairs += [(None, come) for come in range(c, d)]
    return pairs


def stayed(old: Sequence[Any], new: Sequence[Any]) -> list[tuple[int, int]]:
    """The pairs of those that were neither removed nor added."""
    return [(was, now) for was, now in pair_up(old, new) if was is not None and now is not None]


def _plain(value: object) -> Any:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return value.model_dump() if isinstance(value, Table) else value


def differences(old: Table, new: Table, path: tuple[str, ...] = ()) -> Iterator[Change]:
    # The name goes last, because the other changes find their entry by the old one.
    for key in sorted(old.__dict__, key=lambda key: key == "name"):
        before = getattr(old, key)
        after = getattr(new, key)
        if before == after:
            continue
        if isinstance(before, Table) and isinstance(after, Table):
            yield from differences(before, after, (*path, key))
        elif key in old.keys_with(Role.BY_NAME):
            yield from _entry_differences(before, after, (*path, key))
        else:
            yield Change(path=[*path, key], before=_plain(before), after=_plain(after))


def _entry_differences(old: list[Any], new: list[Any], path: tuple[str, ...]) -> Iterator[Change]:
    pairs = pair_up(old, new)
    for was, now in reversed(pairs):
        if was is not None and now is None:
            yield Change(path=[*path, old[was].name], before=_plain(old[was]), after=None, at=was)
    for was, now in pairs:
        if was is not None and now is not None and old[was] != new[now]:
            yield from differences(old[was], new[now], (*path, old[was].name))
    for was, now in pairs:
        if was is None and now is not None:
            yield Change(path=[*path, new[now].name], before=None, after=_plain(new[now]), at=now)


class Reversal(NamedTuple):
    """`lost` values had gone from the file, and those in `back` were already as before."""

    data: dict[str, Any]
    lost: list[str]
    back: list[str]


def _same(held: Any, expected: Any, table: type[Table]) -> bool:
    """A key that one side lacks, such as one newer than the history, counts as its default."""
    if isinstance(held, dict) and isinstance(expected, dict):
        usual = {key: _plain(table.default_of(key)) for key in table.model_fields}
        return all(
            _same(held.get(key, value), expected.get(key, value), table.table_in(key) or table)
            for key, value in usual.items()
        )
    if isinstance(held, list) and isinstance(expected, list):
        same = (_same(mine, theirs, table) for mine, theirs in zip(held, expected, strict=True))
        return len(held) == len(expected) and all(same)
    return bool(held == expected)


def _follow(data: dict[str, Any], path: Sequence[str]) -> tuple[Any, type[Table]]:
    """What a path of keys and names leads to, or None, and the sort of table that it is in."""
    held: Any = data
    table: type[Table] = Campaign
    for step in path:
        if isinstance(held, list):
            held = next((entry for entry in held if fold(entry["name"]) == fold(step)), None)
        elif held is not None and step in table.model_fields:
            held = held.get(step, "")
            table = table.table_in(step) or table
        else:
            held = None
    return held, table


def _reverse(so_far: Reversal, change: Change, force: bool) -> None:
    data = so_far.data
    place = " > ".join(change["path"])
    *outer, key = change["path"]
    # An entry of a list is found by its name, which the command has changed.
    if key == "name" and "at" not in change and isinstance(_follow(data, outer[:-1])[0], list):
        outer[-1] = change["after"]
    holder, _ = _follow(data, outer)
    held, table = _follow(data, [*outer, key])
    is_lost = holder is None or (held is None and "at" in change and change["after"] is not None)
    is_edited = not _same(held, change["after"], table)
    if is_lost and not force:
        raise Refused(
            f"{place} has been renamed or removed by hand since then, so nothing was changed.",
            hint="Put that edit back first, or add --force to leave it as it is.",
        )
    if is_lost:
        so_far.lost.append(place)
    elif is_edited and _same(held, change["before"], table):
        so_far.back.append(place)
    elif is_edited and not force:
        raise Refused(
            f"{place} has been edited by hand since then, so nothing was changed.",
            hint="Put that edit back first, or add --force to overwrite it.",
        )
    elif isinstance(holder, list):
        holder[:] = [entry for entry in holder if entry is not held]
        if change["before"] is not None:
            holder.insert(change["at"], change["before"])
    else:
        holder[key] = change["before"]


def reversal(campaign: Campaign, changes: Sequence[Change], force: bool) -> Reversal:
    result = Reversal(campaign.model_dump(), [], [])
    # Copies, because earlier changes are reversed inside what later ones bring back.
    for change in reversed(deepcopy(changes)):
        _reverse(result, change, force)
    return result


def placed_as_in(layout: Campaign, changes: Sequence[Change]) -> list[Change]:
    """The changes, with each removed entry set to return to the place it has in `layout`."""
    data = layout.model_dump()
    placed = []
    added = [change["path"] for change in changes if change["before"] is None]
    for change in changes:
        # An entry that was both removed and added has only moved, and is in `layout` anyway.
        if "at" in change and change["path"] not in added:
            entries = _follow(data, change["path"][:-1])[0]
            entry = _follow(data, change["path"])[0]
            if entry is not None:
                change = change | {"at": entries.index(entry)}
        placed.append(change)
    return placed
