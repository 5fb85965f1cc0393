"""Choosing what to take from notes that were imported before, so that no play is undone."""

from collections.abc import Callable, Iterable, Sequence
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


class Clash(NamedTuple):
    """A value that has changed both in the campaign and in the notes."""

    name: str
    key: str
    campaign: object
    notes: object


def _said_in(notes: Iterable[FactionNotes]) -> Said:
    said: Said = {}
    for faction in notes:
        owner = name_key(faction.name)
        said[owner, ""] = stated(faction)
        said |= {(owner, name_key(clock.name)): stated(clock) for clock in faction.clocks}
    return said


def _clocks_of(owner: str, keys: Iterable[Key]) -> set[str]:
    return {clock for faction, clock in keys if faction == owner and clock}


class Memory:
    """What the history knows of factions and their clocks. All names are by `name_key`."""

    def __init__(self) -> None:
        self.said: Said = {}
        # What only an older release has read, and so may have given another name.
        self._older = set[Key]()
        # The factions that began unplayed, and each name and key that play has changed since.
        self.begun = set[str]()
        self.played = set[tuple[str, str]]()
        # Today's names for whatever has been renamed, by the campaign's two lists.
        self.renamed = {"faction_sheets": dict[str, str](), "factions": dict[str, str]()}

    def first_name(self, key: Key) -> Key:
        first: Key = self.said.get(key, {}).get("was", key)
        return first

    def recognise(self, notes: Sequence[FactionNotes]) -> None:
        """Find what an older release imported from these notes under other names.

        A clock is known by its size and a part of its name, and a faction by its tier and clocks.
        """
        now = _said_in(notes)
        gone = self._older.intersection(self.said) - now.keys()
        for owner, name in [key for key in now if gone and key not in self.said]:
            if name:
                was, _ = self.first_name((owner, ""))
                alike = [(was, old) for old in _clocks_of(was, gone) if old in name or name in old]
            else:
                clocks = _clocks_of(owner, now) or None
                alike = [(old, "") for old, c in gone if not c and _clocks_of(old, gone) == clocks]
            same = "size" if name else "tier"
            if olds := [k for k in alike if self.said[k].get(same) == now[owner, name].get(same)]:
                self.said = self.said | {(owner, name): self.said[min(olds)] | {"was": min(olds)}}
                self._older.remove(min(olds))
                gone.remove(min(olds))

    def learn(self, notes: Sequence[FactionNotes], is_older: bool = False) -> Said:
        now = _said_in(notes)
        self._older = self._older | now.keys() if is_older else self._older - now.keys()
        self.said = self.said | {key: self.said.get(key, {}) | now[key] for key in now}
        return self.said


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
        memory.recognise(notes)
        self.news = [new for each in notes if (new := self._faction(each))]

    def _changes(self, key: Key, held: Faction | LongClock, now: dict[str, Any]) -> dict[str, Any]:
        said = self._memory.said.get(key, {})
        is_known = key in self._memory.said or key[0] in self._memory.begun
        start = (_UNPLAYED if is_known else {}) | said
        changes = {}
        for name, value in now.items():
            ours = getattr(held, name)
            if value in (ours, said.get(name)):
                continue
            # A value that play has brought back to nothing is still one that play gave.
            is_set = name not in said and (name_key(held.name), name) in self._memory.played
            is_played = is_set or ours != start.get(name, "")
            # A new size must not cut off ticks, or reopen a clock that play has finished.
            if name == "size" and (ticks := getattr(held, "filled", 0)) != start.get("filled"):
                is_played = is_played or ticks > value or ticks == ours
            if not is_played or self._notes_win(clash := Clash(held.name, name, ours, value)):
                changes[name] = value
            else:
                self.kept.append(clash)
        return changes

    def _is_new(self, key: Key, name: str) -> bool:
        self.removed += [name] if key in self._memory.said else []
        return key not in self._memory.said

    def _faction(self, said: FactionNotes) -> FactionNotes | None:
        key = (name_key(said.name), "")
        first, _ = self._memory.first_name(key)
        renamed = name_key(self._memory.renamed["faction_sheets"].get(first, first))
        if not (held := self._sheets.get(renamed) or self._sheets.get(key[0])):
            return said if self._is_new(key, said.name) else None
        clocks = [new for each in said.clocks if (new := self._clock(said.name, held, each))]
        return FactionNotes(held.name, clocks=clocks, **self._changes(key, held, stated(said)))

    def _clock(self, owner: str, faction: Faction, said: Scheme) -> Scheme | None:
        key = (name_key(owner), name_key(said.name))
        _, first = self._memory.first_name(key)
        # A second clock of one name carries its faction's, as that was at the time.
        renamed = self._memory.renamed["factions"]
        names = [*(renamed.get(name_key(n), n) for n in (f"{first} ({owner})", first)), said.name]
        held = next(filter(None, (clock_called(n, faction, self._clocks) for n in names)), None)
        if held and (held.owner or key not in self._memory.said):
            return Scheme(held.name, **self._changes(key, held, stated(said)))
        return said if self._is_new(key, said.name) else None
