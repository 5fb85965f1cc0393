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
    return {
        (name_key(faction.name), "" if each is faction else name_key(each.name)): stated(each)
        for faction in notes
        for each in (faction, *faction.clocks)
    }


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

    def _older_name(self, key: Key, now: Said, gone: set[Key]) -> Key | None:
        """A faction is known by its tier and its clocks, and a clock by a part of its name."""
        owner, name = key
        if name:
            owner = self.said.get((owner, ""), {}).get("was", key)[0]
            alike = (
                old
                for old in gone
                if old[0] == owner and old[1] and (old[1] in name or name in old[1])
            )
        else:
            clocks = {each[1] for each in now if each[0] == owner} - {""}
            factions = (old for old in gone if clocks and not old[1])
            alike = (
                old for old in factions if clocks | {""} == {c for f, c in gone if f == old[0]}
            )
        same = "size" if name else "tier"
        return min(
            (old for old in alike if self.said[old].get(same) == now[key].get(same)), default=None
        )

    def recognise(self, notes: Sequence[FactionNotes]) -> None:
        """Find what an older release imported from these notes under other names."""
        now = _said_in(notes)
        gone = self._older.intersection(self.said) - now.keys()
        for key in now if gone else ():
            if key not in self.said and (old := self._older_name(key, now, gone)):
                self.said = self.said | {key: self.said[old] | {"was": old}}
                self._older.discard(old)

    def learn(self, notes: Sequence[FactionNotes], is_older: bool = False) -> bool:
        """Whether they say anything new."""
        now = _said_in(notes)
        self._older = self._older | now.keys() if is_older else self._older - now.keys()
        before = self.said
        self.said = before | {key: before.get(key, {}) | now[key] for key in now}
        return self.said != before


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
            if (
                isinstance(held, LongClock)
                and name == "size"
                and held.filled != start.get("filled")
            ):
                is_played = is_played or held.filled > value or held.filled == held.size
            if not is_played or self._notes_win(clash := Clash(held.name, name, ours, value)):
                changes[name] = value
            else:
                self.kept.append(clash)
        return changes

    def _first_name(self, key: Key) -> Key:
        first: Key = self._memory.said.get(key, {}).get("was", key)
        return first

    def _is_new(self, key: Key, name: str) -> bool:
        self.removed += [name] if key in self._memory.said else []
        return key not in self._memory.said

    def _faction(self, said: FactionNotes) -> FactionNotes | None:
        key = (name_key(said.name), "")
        first, _ = self._first_name(key)
        renamed = name_key(self._memory.renamed["faction_sheets"].get(first, first))
        if not (held := self._sheets.get(renamed) or self._sheets.get(key[0])):
            return said if self._is_new(key, said.name) else None
        clocks = [new for each in said.clocks if (new := self._clock(said.name, held, each))]
        return FactionNotes(held.name, clocks=clocks, **self._changes(key, held, stated(said)))

    def _clock(self, owner: str, faction: Faction, said: Scheme) -> Scheme | None:
        key = (name_key(owner), name_key(said.name))
        _, first = self._first_name(key)
        # A second clock of one name carries its faction's, as that was at the time.
        renamed = self._memory.renamed["factions"]
        names = [*(renamed.get(name_key(n), n) for n in (f"{first} ({owner})", first)), said.name]
        held = next(filter(None, (clock_called(n, faction, self._clocks) for n in names)), None)
        if held and (held.owner or key not in self._memory.said):
            return Scheme(held.name, **self._changes(key, held, stated(said)))
        return said if self._is_new(key, said.name) else None
