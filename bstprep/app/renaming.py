"""Following characters and clocks through their changes of name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.consistency import respell
from bstprep.model.spelling import fold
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


def _latest(names: Iterable[str], renamings: Iterable[tuple[str, str]]) -> dict[str, str]:
    now = {name: name for name in names}
    for old, new in renamings:
        now = {first: new if name == old else name for first, name in now.items()}
    return now


def _translated(attempt: Attempt, people: Mapping[str, str], clocks: Mapping[str, str]) -> Attempt:
    return attempt._replace(
        who=people.get(attempt.who, attempt.who),
        assist=people.get(attempt.assist, attempt.assist),
        protect=people.get(attempt.protect, attempt.protect),
        group=tuple((people.get(name, name), dice) for name, dice in attempt.group),
        on=attempt.on and clocks.get(attempt.on, attempt.on),
    )


class Renaming:
    """`campaign` is an earlier state under the names that it has after the `changes`."""

    def __init__(self, earlier: Campaign, changes: Sequence[Change]) -> None:
        self._earlier = earlier
        self.campaign = copy = earlier.twin()
        clocks = [*(copy.encounter().clocks if copy.fight else ()), *copy.long_clocks]
        self._people = _latest((who.name for who in copy.everyone), renamed_in(changes, PEOPLE))
        self._clocks = _latest((clock.name for clock in clocks), renamed_in(changes, CLOCKS))
        for who in copy.everyone:
            who.name = self._people[who.name]
        for clock in clocks:
            clock.name = self._clocks[clock.name]
        respell(copy, {fold(old): new for old, new in self._people.items()})

    def to_new(self, attempt: Attempt) -> Attempt:
        """Its names may be only the first letters of the old ones."""
        typed = [attempt.assist, attempt.protect, *(name for name, _ in attempt.group)]
        people = {name: self._people[self._earlier.who(name).name] for name in typed if name}
        return _translated(attempt, people, self._clocks)

    def to_old(self, attempt: Attempt) -> Attempt:
        people = {new: old for old, new in self._people.items()}
        return _translated(attempt, people, {new: old for old, new in self._clocks.items()})
