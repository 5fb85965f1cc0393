"""Reading many pages of notes, and joining what they say of each faction."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from bstprep.notes.faction_page import PageReading, Written, read_faction_page
from bstprep.notes.page import TooLong
from bstprep.notes.page_kinds import lists_factions
from bstprep.notes.settling import Settle
from bstprep.rules.faction_import import FactionNotes
from bstprep.rules.factions import faction_key


class Page(NamedTuple):
    """`file` is what messages call it, and `place` is its folders and then its name."""

    file: str
    place: Sequence[str]
    text: str


class VaultReading(NamedTuple):
    """`remarks` and `passed_over` are by file."""

    factions: list[FactionNotes]
    remarks: dict[str, list[str]]
    passed_over: dict[str, str]


def _join(kept: Written, other: Written) -> list[str]:
    """What is kept wins, and the other fills its gaps. Says where they disagree."""
    remarks = []
    for key in ("tier", "status"):
        held = getattr(kept, key)
        said = getattr(other, key)
        if held is None:
            setattr(kept, key, said)
        elif said not in (None, held):
            remarks.append(
                f"It gives {kept.name} {key} {said}, but {held} is read elsewhere and kept."
            )
    kept.leader = kept.leader or other.leader
    places = {faction_key(clock.name): n for n, clock in enumerate(kept.clocks)}
    for clock in other.clocks:
        if (place := places.get(faction_key(clock.name))) is None:
            kept.clocks.append(clock)
            continue
        had = kept.clocks[place]
        filled = clock.filled if had.filled is None and had.size == clock.size else had.filled
        kept.clocks[place] = had._replace(filled=filled, hidden=had.hidden or clock.hidden)
        if clock.size != had.size or clock.filled not in (None, filled):
            remarks.append(
                f"It has {clock.name} at {clock.filled or 0}/{clock.size}, but "
                f"{filled or 0}/{had.size} is read elsewhere and kept."
            )
    return remarks


def _is_read_last(page: Page) -> tuple[bool, bool]:
    """A page of clocks may name the factions of any other page."""
    return "clock" in page.place[-1].lower(), lists_factions(page.place[-1])


def read_vault(
    pages: Iterable[Page], in_campaign: Iterable[str], settle_in: Callable[[str], Settle | None]
) -> VaultReading:
    """A faction's own page wins over a list of factions. `settle_in` is given a page's file."""
    known = {faction_key(name): name for name in in_campaign}
    readings = dict[str, PageReading]()
    for page in sorted(pages, key=_is_read_last):
        try:
            reading = read_faction_page(page.text, page.place, known, settle_in(page.file))
        except TooLong as refusal:
            reading = PageReading(why_not=str(refusal))
        readings[page.file] = reading
        for faction in reading.factions:
            known.setdefault(faction_key(faction.name), faction.name)
    return _joined(readings)


def _joined(readings: Mapping[str, PageReading]) -> VaultReading:
    remarks = {file: list(reading.remarks) for file, reading in readings.items()}
    written = [(file, each) for file, reading in readings.items() for each in reading.factions]
    factions = dict[str, Written]()
    for file, each in sorted(written, key=lambda pair: not pair[1].has_own_page):
        kept = factions.setdefault(faction_key(each.name), each)
        remarks[file] += _join(kept, each) if kept is not each else []
    return VaultReading(
        [FactionNotes(f.name, f.tier, f.status, f.leader, f.clocks) for f in factions.values()],
        {file: said for file, said in remarks.items() if said},
        {file: reading.why_not for file, reading in readings.items() if not reading.factions},
    )
