"""Finding the lines that each begin a faction, on a page that has several."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from bstprep.notes import page_kinds
from bstprep.notes.faction_facts import (
    Facts,
    facts_in,
    facts_in_a_list,
    has_faction_column,
    status_from,
    tier_from,
)
from bstprep.notes.finding import Found
from bstprep.notes.line import Line
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.not_clocks import A_SENTENCE
from bstprep.notes.vocabulary import any_case

# Tiers and clocks under these titles are someone else's, or are past.
_OF_OTHERS = any_case(
    r"\W*(?:@before_others )?(?:(?P<sides>@sides)|(?P<people>@people)|@of_others)(?:\W.{0,20})?$"
)


@dataclass
class Head:
    """What a page has under one name. `is_listed` if a title or a header calls it a faction."""

    name: str
    is_listed: bool = False
    stated: dict[Line, dict[str, str]] = field(default_factory=dict)
    prose: list[Line] = field(default_factory=list)
    clocks: list[Found] = field(default_factory=list)

    @property
    def tiers(self) -> set[int]:
        read = (tier_from(each["tier"]) for each in self.stated.values() if "tier" in each)
        return {tier for tier in read if tier is not None}

    @property
    def has_status(self) -> bool:
        said = (each["status"] for each in self.stated.values() if "status" in each)
        return any(status_from(each) is not None for each in said)


def could_be_a_name(name: str) -> bool:
    is_short = 0 < len(name.split()) <= 8 and len(name) < 100
    return is_short and not page_kinds.is_a_section(name) and not page_kinds.lists_factions(name)


def name_in(line: Line, facts: Facts | None = None) -> str:
    """Whom a heading, a bullet, a row or a key is about. Blank if it is no name."""
    subject, values = facts or facts_in(line)
    words = subject if values or line.cells else line.words
    name = page_kinds.tidy_name(words)
    if re.match(r"(?i)(?!faction:)[\w ]+: .", words) or not could_be_a_name(name):
        return ""
    if line.role == "yaml" and not line.cells:
        return page_kinds.spelt_out(name)
    is_a_name = is_a_proper_name(name) or (values and not A_SENTENCE.match(name))
    return name if is_a_name or line.role not in ("item", "text") else ""


def is_of_others(line: Line, heads: Collection[Line] | None = None, but: str = "") -> bool:
    """With `heads`, the page is a list, which may group its factions as allies and enemies.

    `but` is "people" where the faction's own members are not to count as others.
    """
    for title in line.above if line.role == "heading" else (line, *line.above):
        # "Allies: the Rats" is complete in itself, whatever list comes next.
        if title is not line and title.role == "text" and re.search(r":\W*\w", title.source):
            continue
        is_the_pages = title.rank == 1 and title.number == 1
        if not is_the_pages and (found := _OF_OTHERS.match(title.source.partition(":")[0][:60])):
            is_a_group = heads is not None and not any(each in heads for each in title.above)
            if not (found["sides"] and is_a_group) and found.lastgroup != but:
                return True
    return False


def _tier_groups(lines: Sequence[Line]) -> dict[Line | None, str]:
    """Titles side by side such as "Tier I" and "Tier II", with factions listed under each."""
    titles = (line for line in lines if line.role in ("heading", "label"))
    tiers = {line: facts_in(line).values.get("tier") for line in titles if not name_in(line)}
    beside = Counter(line.parent for line, tier in tiers.items() if tier)
    return {line: tier for line, tier in tiers.items() if tier and beside[line.parent] > 1}


def heads_of(
    lines: Sequence[Line], title: Line | None, is_a_list: bool
) -> tuple[Head, dict[Line, Head]]:
    """What the page states of itself, and of each name that might be another faction's."""
    page = Head("")
    heads = dict[Line, Head]()
    titles = (line for line in lines if line.role not in ("text", "item") and not line.cells)
    lists = {t for t in titles if page_kinds.lists_factions(t.source) and not t.is_for_clocks}
    has_a_list = is_a_list or bool(lists)
    groups = _tier_groups(lines) if has_a_list else {}
    opener = None
    for line in lines:
        # With no headings, a faction's name is the first line of its paragraph.
        if not opener or opener.block != line.block or opener.role != "text":
            opener = line
        above = [opener] if line.role == "text" and opener is not line else []
        above += line.above
        is_listed = is_a_list or not lists.isdisjoint(above)
        # In "Eels +1", with "Rats -2" beneath it, the first line does not hold the second.
        is_within = any(e in heads and not (e is opener and e in heads[e].stated) for e in above)
        facts = facts_in_a_list(line) if is_listed and not is_within else facts_in(line)
        subject, values = facts
        if line.parent in groups and line.role != "text" and (name := name_in(line, facts)):
            subject = name
            values = {"tier": groups[line.parent]} | values
        is_an_entry = subject and line.cells and not (line.parent or line).is_for_clocks
        is_said = values or (is_an_entry and not is_within)
        if not is_said or line in groups or is_of_others(line, heads if has_a_list else None):
            continue
        names = ((line, name_in(line, facts)),) if subject else ((e, name_in(e)) for e in above)
        at, name = next(((at, name) for at, name in names if name), (None, ""))
        if at and at is not title:
            head = heads.setdefault(at, Head(name, is_listed or has_faction_column(at)))
            head.stated[line] = values
        elif at or not subject:
            page.stated[line] = values
    return page, heads
