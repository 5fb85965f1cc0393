"""Finding the lines that each begin a faction, and sharing a page's lines out among them."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from bstprep.model.spelling import clean
from bstprep.notes import faction_facts
from bstprep.notes.faction_facts import facts_in
from bstprep.notes.finding import Found
from bstprep.notes.line import Line
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.page_kinds import A_LIST_OF_THEM, Filing, could_be_a_name, spelt_out, tidy_name
from bstprep.notes.vocabulary import A_SENTENCE, any_case

# Tiers and clocks under these titles are someone else's, or are past.
_OF_OTHERS = any_case(
    r"\W*(?:@before_others )?(?:(?P<sides>@sides)|(?P<people>@people)|@of_others)(?:\W.{0,20})?$"
)


def _leader_from(written: str) -> str:
    name = clean(tidy_name(written))
    return name if could_be_a_name(name) else ""


READERS: dict[str, Callable[[str], object]] = {
    "tier": faction_facts.tier_from,
    "status": faction_facts.status_from,
    "hold": faction_facts.hold_from,
    "leader": _leader_from,
}


@dataclass(eq=False)
class Head:
    """What a page has under one name. `is_listed` if a title or a header calls it a faction."""

    name: str
    is_listed: bool = False
    stated: dict[Line, dict[str, str]] = field(default_factory=dict)
    prose: list[Line] = field(default_factory=list)
    clocks: list[Found] = field(default_factory=list)

    def values(self, key: str) -> set[object]:
        said = (each[key] for each in self.stated.values() if key in each)
        return set(map(READERS[key], said)) - {None}

    @property
    def tiers(self) -> set[object]:
        return self.values("tier")

    @property
    def has_facts(self) -> bool:
        return bool(self.tiers or self.values("status"))


def name_in(line: Line, in_a_list: bool = False) -> str:
    """Whom a heading, a bullet, a row or a key is about. Blank if it is no name."""
    subject, values = facts_in(line, in_a_list)
    words = subject if values or line.cells else line.words
    name = tidy_name(words)
    if re.match(r"(?i)(?!faction:)[\w ]+: .", words) or not could_be_a_name(name):
        return ""
    if line.role == "field":
        return spelt_out(name)
    is_a_name = is_a_proper_name(name) or (values and not A_SENTENCE.match(name))
    return name if is_a_name or line.role not in ("item", "text") else ""


def is_of_others(line: Line, heads: Collection[Line] | None = None, but: str = "") -> bool:
    """With `heads`, the page is a list, which may group its factions as allies and enemies.

    `but` is "people" where the faction's own members are not to count as others.
    """
    for title in line.above if line.role == "heading" else (line, *line.above):
        # "Allies: the Rats" is complete in itself, whatever list comes next.
        is_complete = title is not line and title.role == "text" and title.key and title.value
        is_the_pages = title.rank == 1 and title.number == 1
        found = _OF_OTHERS.match(title.source.partition(":")[0][:60])
        if found and not (is_complete or is_the_pages or found.lastgroup == but):
            is_a_group = heads is not None and not any(each in heads for each in title.above)
            if not (found["sides"] and is_a_group):
                return True
    return False


def _tier_groups(lines: Sequence[Line]) -> dict[Line, str]:
    """Titles side by side such as "Tier I" and "Tier II", with factions listed under each."""
    titles = (line for line in lines if line.role in ("heading", "label") and not name_in(line))
    tiers = {line: tier for line in titles if (tier := facts_in(line).values.get("tier"))}
    beside = Counter(line.parent for line in tiers)
    return {line: tier for line, tier in tiers.items() if beside[line.parent] > 1}


def heads_of(filed: Filing, own: Head) -> dict[Line, Head]:
    """What the page states of each name that might be another faction's. The rest is its `own`."""
    heads = dict[Line, Head]()
    lines = filed.lines
    titles = (line for line in lines if line.role not in ("text", "item") and not line.cells)
    lists = {t for t in titles if A_LIST_OF_THEM.fullmatch(t.source) and not t.is_for_clocks}
    has_a_list = filed.is_a_list or bool(lists)
    groups = _tier_groups(lines) if has_a_list else {}
    opener = None
    for line in lines:
        # With no headings, a faction's name is the first line of its paragraph.
        if not opener or opener.block != line.block or opener.role != "text":
            opener = line
        above = [*[opener] * (line.role == "text" and opener is not line), *line.above]
        is_listed = filed.is_a_list or not lists.isdisjoint(above)
        # In "Eels +1", with "Rats -2" beneath it, the first line does not hold the second.
        is_within = any(e in heads and not (e is opener and e in heads[e].stated) for e in above)
        is_loose = is_listed and not is_within
        subject, values = facts_in(line, is_loose)
        if line.parent in groups and line.role != "text" and name_in(line, is_loose):
            subject = name_in(line, is_loose)
            values = {"tier": groups[line.parent]} | values
        is_named = faction_facts.has_faction_column(line)
        is_an_entry = subject and line.cells and (is_named or not line.parent.is_for_clocks)
        is_said = values or (is_an_entry and not is_within)
        if not is_said or line in groups or is_of_others(line, heads if has_a_list else None):
            continue
        names = [(line, name_in(line, is_loose))] if subject else ((e, name_in(e)) for e in above)
        at, name = next(((at, name) for at, name in names if name), (None, ""))
        if at and at is not filed.title:
            heads.setdefault(at, Head(name, is_listed or is_named)).stated[line] = values
        elif at or not subject:
            own.stated[line] = values
    return heads


def share_out(lines: list[Line], found: list[Found], own: Head, heads: dict[Line, Head]) -> None:
    """Give each line to the faction that it stands under or follows, and so each clock."""
    sized = {each.line for each in found if each.clock}
    clocks = (sized | {each.title for each in found if each.clock}) - heads.keys()
    owners = dict[Line, Head]()
    for last, line in zip([None, *lines], lines, strict=False):
        owner = heads.get(line) or owners.get(line.parent, own)
        if heads and last and (last.block, last.parent) == (line.block, line.parent):
            is_anothers = line in heads or (name_in(line) and (line.cells or line not in clocks))
            follows = line.role in ("text", "item", "row") and line.block and not is_anothers
            owner = owners[last] if follows else owner
        owners[line] = owner
        owner.prose += [] if line in sized else [line]
        # Under a clock, "Status: active" is the clock's, and "Boss: ..." is no leader.
        if line.parent in clocks or (line in clocks and "tier" not in owner.stated.get(line, ())):
            owner.stated.pop(line, None)
    for each in found:
        owners[each.line].clocks.append(each)
