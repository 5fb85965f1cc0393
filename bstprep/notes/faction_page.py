"""Reading the factions on one page of notes: a faction's own page, or a list of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bstprep.model import limits
from bstprep.model.spelling import clean
from bstprep.model.wording import quoted
from bstprep.notes import page_kinds
from bstprep.notes.clock_line import ClockLine, Doubt
from bstprep.notes.clock_rules import as_scheme
from bstprep.notes.faction_facts import (
    facts_in,
    is_of_the_crew,
    is_only_facts,
    mentioned,
    status_from,
    tier_from,
    tier_in_passing,
)
from bstprep.notes.faction_heads import (
    Stated,
    could_be_a_name,
    facts_by_head,
    is_of_others,
    name_in,
)
from bstprep.notes.finding import Found, find_clocks
from bstprep.notes.markup import bare
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.not_clocks import is_a_fact_or_count
from bstprep.notes.page import Line, read_page
from bstprep.notes.page_kinds import PageKind, is_a_placeholder, lists_factions, tidy_name
from bstprep.notes.sections import is_for_clocks, is_private
from bstprep.notes.settling import Settle, comment_remarks, settled
from bstprep.rules.factions import Scheme, faction_key

TEMPLATE = "a template"
NOT_A_FACTION = "not a faction"
NOTHING_TO_READ = "no tier, status or clock"

_WORTH_READING = re.compile(r"tier|status|faction|clock|standing|\([IV]+\b", re.IGNORECASE)
_MAY_BE_MISFILED = re.compile(r"(?:type|tags?|category):[^#]{0,80}faction|#faction|hold\W*:", re.I)
_A_PREFIX = re.compile(r"(.+?)(?::\s|\s[-–—]\s)(.+)")
_SCALES = {"tier": (tier_from, "0 to 6"), "status": (status_from, "-3 to +3")}
_EXAMPLES = {"tier": '"Tier: 2"', "status": '"Status: -1"'}


@dataclass(eq=False)
class Written:
    """What the notes say of one faction. What they leave out is None."""

    name: str
    tier: int | None = None
    status: int | None = None
    leader: str = ""
    clocks: list[Scheme] = field(default_factory=list)
    has_own_page: bool = False


class PageReading(NamedTuple):
    """A page with no factions says `why_not`."""

    factions: Sequence[Written] = ()
    remarks: Sequence[str] = ()
    why_not: str = ""


def _is_certain(found: Found) -> bool:
    reading = found.reading
    if isinstance(reading, Doubt):
        return bool(found.line.cells) or reading.is_surely_a_clock
    return bool(found.line.cells or found.clock or "/" in found.line.source)


def _without_clocks_fields(
    stated: Sequence[Stated], found: Sequence[Found], heads: Mapping[Line, str]
) -> list[Stated]:
    """Under a clock, "Status: active" is the clock's, and in one, "Boss: ..." names no leader."""
    clocks = [each.line for each in found if each.clock and not each.line.cells]
    # A clock whose size is on a line of its own is named by the title above that.
    titles = [each.title for each in found if each.title]
    theirs = {*clocks, *titles} - heads.keys()
    return [
        each
        for each in stated
        if each.line.parent not in theirs and not (each.line in theirs and "leader" in each.values)
    ]


def _without_stray_numbers(found: Sequence[Found], heads: Mapping[Line, str]) -> list[Found]:
    """Away from a page's list of clocks, "Boats (4)" is more likely a count."""
    in_a_list = [each for each in found if any(map(is_for_clocks, each.line.above))]
    kept = []
    for each in found:
        clock = each.clock
        is_marked = clock and (clock.notation == "marked" or "clock" in each.line.source.lower())
        is_others = is_of_others(each.line, heads or None)
        is_listed = bool(in_a_list) and any(map(is_for_clocks, each.line.above))
        is_a_field = is_a_fact_or_count(bare(each.line.words).partition(":")[0])
        if (is_others or (is_a_field and not is_listed)) and not is_marked:
            continue
        if clock and not is_listed and not is_marked and not each.line.cells:
            is_a_goal = " " in clock.name and clock.notation != "leading"
            is_others = not is_a_goal or bool(in_a_list and not heads)
        if clock and (is_others or (is_a_field and in_a_list and not is_listed)):
            each.reading = Doubt("stands apart from the faction's clocks", (clock,))
        kept.append(each)
    return kept


def _without_its_owner(clock: ClockLine, owner: str) -> ClockLine:
    """A clock may share its line with its faction, as in "Eels - Tier 1 - Raid (1/4)"."""

    def is_of_the_owner(words: str) -> bool:
        return faction_key(words) == faction_key(owner) or is_only_facts(words)

    name = clock.name
    while (prefix := _A_PREFIX.fullmatch(name)) and is_of_the_owner(prefix[1]):
        name = prefix[2]
    return clock._replace(name=name, text="" if is_of_the_owner(clock.text) else clock.text)


class _Page:
    """`own` is the faction that the whole page is about, and `listed` are those it lists."""

    def __init__(self, lines: Sequence[Line], place: Sequence[str], kind: PageKind) -> None:
        self.lines = lines
        self.place = place
        self.kind = kind
        self.remarks = list[str]()
        title = page_kinds.title_line(lines, place)
        self.name = clean(page_kinds.page_name(lines, title, place))[: limits.NAME // 2]
        self.is_a_list = lists_factions(self.name) or lists_factions(place[-1])
        if self.is_a_list and not lists_factions(self.name):
            title = None
        has_a_tier = not kind and page_kinds.field(lines, "tier")
        is_a_factions = kind == "faction" or bool(
            has_a_tier and not page_kinds.is_something_else(lines, self.name, in_factions=False)
        )
        self.stated, heads = facts_by_head(lines, title, self.is_a_list, is_a_factions)
        found = find_clocks(lines, in_fight=False)[0]
        self.stated = _without_clocks_fields(self.stated, found, heads)
        # The number in "Status: 0" is no clock, and a faction in a list does not lack a size.
        with_facts = {each.line for each in self.stated}
        found = [each for each in found if each.line not in with_facts or _is_certain(each)]
        self.found = _without_stray_numbers(found, heads)
        self.listed = {head: Written(clean(name)) for head, name in heads.items()}
        self.why_not = self._why_not()
        self.own = None if self.why_not else Written(self.name, has_own_page=True)

    def _why_not(self) -> str:
        """Blank if the page as a whole is a faction's."""
        written = [pair for each in self.stated if not each.head for pair in each.values.items()]
        has_tier = any(key == "tier" for key, _ in written)
        has_status = any(key == "status" and status_from(said) is not None for key, said in written)
        has_clocks = any(each.clock for each in self.found)
        if any(
            map(is_a_placeholder, [self.name, *(said for key, said in written if key != "leader")])
        ):
            return TEMPLATE
        if page_kinds.is_a_stand_in(self.name) and not self.listed:
            return TEMPLATE if self.kind == "faction" or written else NOT_A_FACTION
        if self.is_a_list or self.kind == "crew" or (self.listed and not (has_tier or has_status)):
            return NOT_A_FACTION
        if page_kinds.kind_by_its_own_word(self.lines) == "faction":
            return ""
        if page_kinds.is_something_else(self.lines, self.name, in_factions=self.kind == "faction"):
            return NOT_A_FACTION
        if self.kind == "faction":
            is_written_up = has_tier or has_status or has_clocks or self._tier_in_passing()
            return "" if is_written_up else NOTHING_TO_READ
        # A page that goes through the tiers explains the rules.
        if len({said for key, said in written if key == "tier"}) > 2:
            return NOT_A_FACTION
        is_a_fight = any(each.clock and each.clock.kind == "final" for each in self.found)
        is_a_fight = is_a_fight or any("(boss" in each.line.source.lower() for each in self.found)
        says_so = any(re.match(r"(?i)\W*faction clocks?\b", line.source) for line in self.lines)
        is_a_faction = has_tier or (has_clocks and (has_status or says_so))
        name = re.escape(self.name.removeprefix("The "))
        opening = re.compile(rf"(?:The )?{name} (?:is|are) an? tier \w+ (?:faction|gang)\b", re.I)
        is_a_faction = is_a_faction or any(opening.match(line.words) for line in self.lines[:5])
        return "" if is_a_faction and not is_a_fight else NOT_A_FACTION

    def _tier_in_passing(self) -> str:
        said = (tier_in_passing(line) for line in self.lines[:30] if not is_of_others(line))
        return next(filter(None, said), "")

    def _pass_over(self, line: Line, why: str) -> None:
        self.remarks.append(f"Passed over line {line.number}: {why}.")

    def _learn(self, faction: Written, stated: Stated) -> None:
        for key, (read, scale) in _SCALES.items():
            if written := stated.values.get(key):
                value = read(written)
                held = getattr(faction, key)
                if value is None:
                    self._pass_over(stated.line, f"{key} {quoted(written)} is not from {scale}")
                elif held is None:
                    setattr(faction, key, value)
                elif held != value:
                    self._pass_over(stated.line, f"{key} {value} differs from the {held} above")
        leader = clean(tidy_name(stated.values.get("leader", "")))
        is_sound = could_be_a_name(leader) and not is_a_placeholder(leader)
        if is_sound and not faction.leader and not is_private(stated.line):
            faction.leader = leader

    def _listed_above(self, line: Line, last_head: Line | None) -> Written | None:
        # A row that names no faction goes on from the row above.
        is_anothers = line.role == "row" and (facts_in(line).subject or "faction" not in line.cells)
        is_anothers = is_anothers or any(
            each.role == "heading" or (each.role == "item" and name_in(each))
            for each in line.above
            if last_head and each.number > last_head.number
        )
        is_in_its_paragraph = last_head and last_head.block == line.block and not is_anothers
        nearest = [line, *line.above, *([last_head] if last_head and is_in_its_paragraph else [])]
        return next((self.listed[each] for each in nearest if each in self.listed), None)

    def _named_owner(self, found: Found, known: Mapping[str, str]) -> str:
        """Named before a colon, in a column or above the clock. Only a list may name a new one."""
        prefix = _A_PREFIX.fullmatch(found.clock.name) if found.clock else None
        lines = [found.line] * bool(found.line.cells) + [*found.line.above]
        names = [prefix[1]] if prefix else []
        titled = [line for line in lines if line.role != "text" and not is_for_clocks(line)]
        nearest = names + [name_in(line) for line in titled[:1]]
        names += filter(None, map(name_in, lines))
        if clock := found.clock:
            words = clock.name.split()
            names += [clock.text, *(" ".join(words[:n]) for n in range(len(words) - 1, 0, -1))]
        names += self.place[-2:-1]
        if called := next((known[key] for key in map(faction_key, names) if key in known), ""):
            return called
        titles = [self.name, *(line.words for line in found.line.above)]
        is_of_factions = any(
            "faction" in title.lower() and lists_factions(title) for title in titles
        )
        may_be_new = found.clock and (is_of_factions or "faction" in found.line.cells)
        new = (name for name in nearest if is_a_proper_name(name) and name != self.name)
        return (
            next((name for name in new if not page_kinds.is_the_crew(name)), "")
            if may_be_new
            else ""
        )

    def _clocks_by_owner(self, known: Mapping[str, str]) -> dict[Written, list[Found]]:
        owners = [*filter(None, [self.own]), *self.listed.values()]
        owned: dict[Written, list[Found]] = {owner: [] for owner in owners}
        by_key = {faction_key(owner.name): owner for owner in owners}
        known = (
            {**known, **{key: owner.name for key, owner in by_key.items()}} if not self.own else {}
        )
        heads = sorted(self.listed, key=lambda head: -head.number)
        last_head = None
        for each in self.found:
            while heads and heads[-1].number <= each.line.number:
                last_head = heads.pop()
            owner = self._listed_above(each.line, last_head) or self.own
            if not owner and (called := self._named_owner(each, known)):
                owner = by_key.setdefault(faction_key(called), Written(clean(called)))
            if owner:
                owned.setdefault(owner, []).append(each)
            elif (each.clock or each.line.cells) and (owners or self.is_a_list):
                self._pass_over(each.line, f"{each.line.in_quotes} belongs to no faction")
        return owned

    def _add_clocks(self, faction: Written, found: Sequence[Found], settle: Settle | None) -> None:
        clocks, remarks, problems = settled(found, settle)
        is_secret = bool(clocks) and page_kinds.is_secret(self.lines, self.place)
        had = {faction_key(faction.name)}
        for line, clock in clocks:
            clock = _without_its_owner(clock, faction.name)
            if is_a_placeholder(clock.name):
                self._pass_over(line, f"{line.in_quotes} is a placeholder")
            elif faction_key(clock.name) in had:
                self._pass_over(line, f"{line.in_quotes} repeats a name from above")
            else:
                had.add(faction_key(clock.name))
                faction.clocks.append(as_scheme(clock._replace(hidden=clock.hidden or is_secret)))
        self.remarks += remarks
        self.remarks += [f"Passed over line {each.line}: {each.message}" for each in problems]

    def _name_unread_facts(self) -> None:
        """A tier or status in words that were not understood must not pass for none."""
        read = {(each.line, key) for each in self.stated for key in each.values}
        clocks = {each.line for each in self.found if each.clock}
        for line in self.lines if self.own or self.is_a_list or self.listed else ():
            for key in mentioned(line):
                faction = self._listed_above(line, None) or self.own
                is_known = getattr(faction, key) is not None if faction else not self.is_a_list
                is_read = (line, key) in read or line in clocks or facts_in(line).values.get(key)
                is_anothers = is_of_others(line) and not is_of_the_crew(line)
                if not (is_known or is_read or is_anothers):
                    example = _EXAMPLES[key]
                    self._pass_over(line, f"{line.in_quotes} may give a {key}. Write {example}")

    def _name_unread_rows(self, read: set[str]) -> None:
        """Those that stand in a table of factions, and give nothing but a name."""
        tables = {head.block for head in self.listed if head.cells}
        for line in self.lines:
            name = name_in(line) if line.cells and line.block in tables else ""
            if name and faction_key(name) not in read:
                self._pass_over(line, f"{quoted(name)} has {NOTHING_TO_READ}")

    def factions(self, known: Mapping[str, str], settle: Settle | None) -> list[Written]:
        for stated in self.stated:
            if faction := self.listed[stated.head] if stated.head else self.own:
                self._learn(faction, stated)
        if self.own and self.own.tier is None:
            self.own.tier = tier_from(self._tier_in_passing())
        owned = self._clocks_by_owner(known)
        for faction, found in owned.items():
            self._add_clocks(faction, found, settle)
        self._name_unread_facts()
        self._name_unread_rows({faction_key(faction.name) for faction in owned})
        return list(owned)


def read_faction_page(
    text: str, place: Sequence[str], known: Mapping[str, str], settle: Settle | None = None
) -> PageReading:
    """`place` is the page's folders and its name. `known` has other factions by `faction_key`."""
    kind = page_kinds.kind_by_place(place)
    if kind == "template":
        return PageReading(why_not=TEMPLATE)
    # Most of a vault is not factions, and parsing it all would be slow.
    needed = _MAY_BE_MISFILED if kind == "other" else _WORTH_READING
    if kind != "faction" and not needed.search(text) and not lists_factions(place[-1]):
        return PageReading(why_not=NOT_A_FACTION)
    lines = read_page(text)
    if kind == "other" and page_kinds.field(lines, "hold"):
        kind = ""
    kind = page_kinds.kind_by_its_own_word(lines) or kind
    if kind in ("template", "other"):
        return PageReading(why_not=TEMPLATE if kind == "template" else NOT_A_FACTION)
    page = _Page(lines, place, kind)
    factions = [] if page.why_not == TEMPLATE else page.factions(known, settle)
    if not factions:
        return PageReading(remarks=page.remarks, why_not=page.why_not)
    return PageReading(factions, page.remarks + comment_remarks(text, counting=False))
