"""Following characters and clocks through their changes of name."""

from collections.abc import Iterable, Iterator, Sequence

from bstprep.rules.fights.attempt import Attempt
from bstprep.store.history.changes import Change

# The lists of the campaign file that hold each.
PEOPLE = ("characters", "npcs")
CLOCKS = ("clocks", "projects", "factions", "score_clocks")


def renamed_in(changes: Iterable[Change], lists: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The old and the new name of each entry in these lists that was renamed."""
    for change in changes:
        path = change["path"]
        if len(path) > 2 and path[-3] in lists and path[-1] == "name" and "at" not in change:
            yield change["before"], change["after"]


def _first_names(changes: Iterable[Change], lists: Sequence[str]) -> dict[str, str]:
    """What each renamed entry was called before these changes, by its name after them."""
    first: dict[str, str] = {}
    for old, new in renamed_in(changes, lists):
        first[new] = first.pop(old, old)
    return first


def under_earlier_names(attempt: Attempt, changes: Sequence[Change]) -> Attempt:
    """A roll that is put in today's names, as it would have been put before these changes."""
    people = _first_names(changes, PEOPLE)
    return attempt._replace(
        who=people.get(attempt.who, attempt.who),
        assist=people.get(attempt.assist, attempt.assist),
        protect=people.get(attempt.protect, attempt.protect),
        group=tuple((people.get(name, name), dice) for name, dice in attempt.group),
        on=attempt.on and _first_names(changes, CLOCKS).get(attempt.on, attempt.on),
    )
