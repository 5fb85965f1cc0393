"""Choosing what to take from notes that were imported before, so that no play is undone."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import LongClock
from bstprep.model.faction import Faction
from bstprep.rules.faction_import import FactionNotes, clock_called, name_key, stated
from bstprep.rules.factions import Scheme

# A faction's `name_key`, and its clock's or else a blank.
Key = tuple[str, str]
Said = dict[Key, dict[str, Any]]

# What a faction or a clock starts with, until play or the notes change it.
_UNPLAYED = {"tier": 0, "status": 0, "filled": 0, "hidden": False, "repeats": False}


class Memory(NamedTuple):
    """What the notes `said`, the factions known to have `begun` unplayed, and today's names for
    whatever has been renamed. All are by `name_key`.
    """

    said: Said = {}
    begun: Collection[str] = ()
    factions: Mapping[str, str] = {}
    clocks: Mapping[str, str] = {}


class Clash(NamedTuple):
    """A value that has changed both in the campaign and in the notes."""

    name: str
    key: str
    campaign: object
    notes: object


def with_notes(said: Said, notes: Iterable[FactionNotes]) -> Said:
    now = dict(said)
    for faction in notes:
        values = {"": stated(faction)} | {name_key(c.name): stated(c) for c in faction.clocks}
        for clock, latest in values.items():
            key = (name_key(faction.name), clock)
            now[key] = now.get(key, {}) | latest
    return now


class Merge:
    """`news` is what to import. `notes_win` decides each clash, and those that they lose are
    `kept`. What was imported once and then `removed` stays so.
    """

    def __init__(
        self,
        campaign: Campaign,
        notes: Sequence[FactionNotes],
        memory: Memory,
        notes_win: Callable[[Clash], bool],
    ) -> None:
        self.kept = list[Clash]()
        self.removed = list[str]()
        self._memory = memory
        self._notes_win = notes_win
        self._sheets = {name_key(each.name): each for each in campaign.faction_sheets}
        self._clocks = {name_key(each.name): each for each in campaign.factions}
        self.news = [new for each in notes if (new := self._faction(each))]

    def _changes(self, key: Key, held: Faction | LongClock, now: dict[str, Any]) -> dict[str, Any]:
        said = self._memory.said.get(key, {})
        is_known = key in self._memory.said or key[0] in self._memory.begun
        start = (_UNPLAYED if is_known else {}) | said
        ticks = held.filled if isinstance(held, LongClock) else 0
        changes = {}
        for name, value in now.items():
            ours = getattr(held, name)
            if value in (ours, said.get(name)):
                continue
            loses_ticks = name == "size" and value < ticks != start.get("filled")
            is_unplayed = ours == start.get(name, "") and not loses_ticks
            if is_unplayed or self._notes_win(clash := Clash(held.name, name, ours, value)):
                changes[name] = value
            else:
                self.kept.append(clash)
        return changes

    def _is_new(self, key: Key, name: str) -> bool:
        self.removed += [name] if key in self._memory.said else []
        return key not in self._memory.said

    def _faction(self, said: FactionNotes) -> FactionNotes | None:
        key = (name_key(said.name), "")
        renamed = name_key(self._memory.factions.get(key[0], said.name))
        if not (held := self._sheets.get(renamed) or self._sheets.get(key[0])):
            return said if self._is_new(key, said.name) else None
        clocks = [new for each in said.clocks if (new := self._clock(said.name, held, each))]
        return FactionNotes(held.name, clocks=clocks, **self._changes(key, held, stated(said)))

    def _clock(self, owner: str, faction: Faction, said: Scheme) -> Scheme | None:
        key = (name_key(owner), name_key(said.name))
        # A second clock of one name carries its faction's, as that was at the time.
        first_names = (f"{said.name} ({owner})", said.name)
        names = [*(self._memory.clocks.get(name_key(n), n) for n in first_names), said.name]
        held = next(filter(None, (clock_called(n, faction, self._clocks) for n in names)), None)
        if held and (held.owner or key not in self._memory.said):
            return Scheme(held.name, **self._changes(key, held, stated(said)))
        return said if self._is_new(key, said.name) else None
