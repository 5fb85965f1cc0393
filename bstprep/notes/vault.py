"""Reading many pages of notes, and joining what they say of each faction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bstprep.model.spelling import clean
from bstprep.model.wording import quoted
from bstprep.notes import faction_facts, page_kinds
from bstprep.notes.clock_line import ClockLine
from bstprep.notes.clock_rules import as_scheme
from bstprep.notes.faction_heads import READERS, Head, is_of_others
from bstprep.notes.faction_page import A_PREFIX, DOUBTFUL, FactionPage, Page
from bstprep.notes.line import Line
from bstprep.notes.settling import Settle, comment_remarks, settled
from bstprep.rules.faction_import import FactionNotes, name_key
from bstprep.rules.factions import Scheme

# Given the names on each doubtful page, by its file: the files that are about factions.
Tick = Callable[[Mapping[str, Sequence[str]]], Sequence[str]]

_SCALES = {"tier": "from 0 to 6", "status": "from -3 to +3", "hold": "weak or strong"}
_EXAMPLES = {"tier": "Tier: 2", "status": "Status: -1"}


class VaultReading(NamedTuple):
    """`remarks` and `passed_over` are by file."""

    factions: list[FactionNotes]
    remarks: dict[str, list[str]]
    passed_over: dict[str, str]


def _without_its_owner(clock: ClockLine, owner: str) -> ClockLine:
    """A clock may share its line with its faction, as in "Eels - Tier 1 - Raid (1/4)"."""

    def is_of_the_owner(words: str) -> bool:
        return name_key(words) == name_key(owner) or faction_facts.is_only_facts(words)

    name = clock.name
    while (prefix := A_PREFIX.fullmatch(name)) and is_of_the_owner(prefix[1]):
        name = prefix[2]
    return clock._replace(name=name, text="" if is_of_the_owner(clock.text) else clock.text)


class _Faction:
    """What is read first is kept, and the rest fills its gaps. Each method yields its remarks."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.facts = dict[str, Any]()
        self.clocks = dict[str, Scheme]()

    def _learn(self, line: Line, key: str, written: str) -> Iterator[str]:
        value = READERS[key](written)
        is_a_loose_word = written.isalpha() and written.lower() not in faction_facts.BOOKS_STANDINGS
        if value is None:
            yield f"Passed over line {line.number}: {key} {quoted(written)} is not {_SCALES[key]}."
        elif value == "" or (key == "leader" and (line.parent if line.cells else line).is_private):
            return
        elif (held := self.facts.setdefault(key, value)) != value and key in _SCALES:
            said = f"{self.name} {key} {value}, but {held}"
            yield f"Line {line.number} gives {said} is read elsewhere and kept."
        elif key == "status" and is_a_loose_word:
            yield f"Line {line.number}: {quoted(written)} is taken as status {value:+}."

    def take_facts(self, head: Head, has_own_page: bool) -> Iterator[str]:
        for line, values in head.stated.items():
            for key, written in values.items():
                yield from self._learn(line, key, written)
        for line in head.prose:
            if (leader := faction_facts.leader_in(line)) and not is_of_others(line, but="people"):
                yield from self._learn(line, "leader", leader)
        for line in head.prose[:30] if has_own_page else ():
            tier = "tier" not in self.facts and faction_facts.tier_in_passing(line)
            if tier and not is_of_others(line):
                yield from self._learn(line, "tier", tier)

    def unread_facts(self, head: Head) -> Iterator[str]:
        """A tier or status in words that were not understood must not pass for none."""
        for key in (key for key in _EXAMPLES if key not in self.facts):
            for line in (line for line in head.prose if faction_facts.is_unread(line, key)):
                if faction_facts.WITH_THE_CREW.match(line.bare) or not is_of_others(line):
                    said = f'{line.in_quotes} may give a {key}. Write "{_EXAMPLES[key]}".'
                    yield f"Passed over line {line.number}: {said}"

    def take_clocks(self, page: FactionPage, head: Head, settle: Settle | None) -> Iterator[str]:
        clocks, remarks, problems = settled(head.clocks, settle)
        yield from remarks
        yield from (f"Passed over line {each.line}: {each.message}" for each in problems)
        for line, clock in clocks:
            new = as_scheme(_without_its_owner(clock, self.name))
            key = name_key(new.name)
            if page_kinds.A_PLACEHOLDER.search(new.name) or key == name_key(self.name):
                yield f"Passed over line {line.number}: {line.in_quotes} has no name of its own."
                continue
            had = self.clocks.get(key, new)
            filled = new.filled if had.filled is None and had.size == new.size else had.filled
            hidden = bool(had.hidden or new.hidden or page.filed.is_secret)
            self.clocks[key] = had._replace(filled=filled, hidden=hidden)
            if new.size != had.size or new.filled not in (None, filled):
                yield (
                    f"Line {line.number} has {new.name} at {new.filled or 0}/{new.size}, but "
                    f"{filled or 0}/{had.size} is read elsewhere and kept."
                )


def _read_each(pages: Sequence[Page], crew: str) -> Iterator[FactionPage]:
    """A folder with a page of its own name is one faction's, and may hold its people's pages."""
    stems = (page.place[-1] for page in pages)
    named = {name_key(stem) for stem in stems if not page_kinds.A_LIST_OF_THEM.fullmatch(stem)}
    for page in pages:
        *_, folder, stem = ["", *map(name_key, page.place)]
        yield FactionPage(page, crew, folder in named and folder != stem)


def read_vault(
    pages: Sequence[Page],
    crew: str,
    names: Sequence[str],
    tick: Tick,
    settle_in: Callable[[str], Settle | None],
) -> VaultReading:
    """`names` are those of the campaign's factions, and `settle_in` is given a page's file."""
    read = {each.page.file: each for each in _read_each(pages, crew)}
    sure = [head.name for page in read.values() if not page.why_not for head in page.factions]
    known = {name_key(name): name for name in (*names, *sure)}
    doubtful = {
        file: [head.name for head in page.factions]
        for file, page in read.items()
        if page.why_not == DOUBTFUL
        and not all(name_key(head.name) in known for head in page.factions)
    }
    left_out = doubtful.keys() - (tick(doubtful) if doubtful else ())
    for file, page in read.items():
        if file in left_out:
            page.factions.clear()
            page.own.clocks.clear()
        elif page.factions:
            page.why_not = ""
            known |= {name_key(head.name): head.name for head in page.factions}
    for page in read.values():
        page.home_strays(known)
    heads = [(page, head) for page in read.values() for head in page.factions]
    # A faction's own page wins over a list.
    heads.sort(key=lambda pair: pair[1] is not pair[0].own)
    factions = dict[str, _Faction]()
    for page, head in heads:
        faction = factions.setdefault(name_key(head.name), _Faction(clean(head.name)))
        page.remarks += faction.take_facts(head, head is page.own)
        page.remarks += faction.take_clocks(page, head, settle_in(page.page.file))
    for page, head in heads:
        page.remarks += factions[name_key(head.name)].unread_facts(head)
    for page in read.values():
        page.remarks += comment_remarks(page.page.text) if page.factions else ()
    return VaultReading(
        [FactionNotes(f.name, clocks=[*f.clocks.values()], **f.facts) for f in factions.values()],
        {file: page.remarks for file, page in read.items() if page.remarks},
        {file: page.why_not for file, page in read.items() if page.why_not},
    )
