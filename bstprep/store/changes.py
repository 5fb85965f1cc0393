"""What a command changed, keyed by names, so that it can be reversed after other edits."""

from collections.abc import Iterator, Sequence
from typing import Any, NotRequired, TypedDict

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
    """Which old entry became which new one, in order. A lone swap counts as a renaming."""
    was, now = ([getattr(each, "name", None) or repr(each) for each in s] for s in (old, new))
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


def _plain(value: object) -> Any:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return value.model_dump() if isinstance(value, Table) else value


def differences(old: Table, new: Table, path: tuple[str, ...] = ()) -> Iterator[Change]:
    # The name goes last, because the other changes find their entry by the old one.
    for key in sorted(old.__dict__, key=lambda key: key == "name"):
        before, after = getattr(old, key), getattr(new, key)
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


def _same(held: Any, expected: Any) -> bool:
    """Keys that a later release adds are not in old histories, and do not count as edits."""
    if isinstance(held, dict) and isinstance(expected, dict):
        noted = held.get("notes", "") != expected.get("notes", "")
        return not noted and all(_same(held.get(key), value) for key, value in expected.items())
    if isinstance(held, list) and isinstance(expected, list):
        return len(held) == len(expected) and all(map(_same, held, expected))
    return bool(held == expected)


def _named(entries: list[dict[str, Any]], name: str) -> dict[str, Any] | None:
    return next((entry for entry in entries if fold(entry["name"]) == fold(name)), None)


def _reverse(data: dict[str, Any], change: Change, force: bool) -> bool:
    """Returns False, changing nothing, if the value is no longer what the command left."""
    *outer, key = change["path"]
    if key == "name" and outer and "at" not in change:
        outer[-1] = change["after"]
    holder: Any = data
    for step in outer:
        holder = _named(holder, step) if isinstance(holder, list) else holder[step]
        if holder is None:
            return force
    held = _named(holder, key) if isinstance(holder, list) else holder.get(key, "")
    if not (force or _same(held, change["after"]) or _same(held, change["before"])):
        return False
    if isinstance(holder, list):
        holder[:] = [entry for entry in holder if entry is not held]
        if change["before"] is not None:
            holder.insert(change["at"], change["before"])
    else:
        holder[key] = change["before"]
    return True


def reversed_data(campaign: Campaign, changes: Sequence[Change], force: bool) -> dict[str, Any]:
    data = campaign.model_dump()
    for change in reversed(changes):
        if not _reverse(data, change, force):
            raise Refused(
                f"{' > '.join(change['path'])} has been edited by hand since then, so nothing "
                "was changed. Put that edit back first, or add --force to overwrite it."
            )
    return data
