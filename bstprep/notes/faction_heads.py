"""Working out whose each tier and status on a page is: the page's, or a faction's in a list."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bstprep.notes.faction_facts import Facts, facts_in, facts_in_a_list, tier_from
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.page import Line
from bstprep.notes.page_kinds import is_a_section, is_the_crew, lists_factions, tidy_name
from bstprep.notes.sections import is_for_clocks

# Tiers and clocks under these titles are someone else's, or are past.
_OF_OTHERS = re.compile(
    r"\W*(?:(?:notable|key|known|recent|session|major|faction|past) )?"
    r"(?:(?P<sides>allies|enemies|rivals|friends)"
    r"|npcs?|members|people|contacts|cohorts?|assets|relations(?:hips)?|history|log|timeline"
    r"|sessions?|completed?|finished|resolved|archived?)(?:\W.{0,20})?",
    re.IGNORECASE,
)
_MOST_WORDS = 8


class Stated(NamedTuple):
    """A line's facts as written. `head` names their owner, and is None for the page."""

    line: Line
    head: Line | None
    values: dict[str, str]


def could_be_a_name(name: str) -> bool:
    is_short = 0 < len(name.split()) <= _MOST_WORDS and len(name) < 100
    return is_short and not is_a_section(name) and not lists_factions(name)


def name_in(line: Line, facts: Facts | None = None) -> str:
    """Whom a heading, a bullet or a row is about. Blank if it is no name."""
    subject, values = facts or facts_in(line)
    is_a_field = re.match(r"(?!faction:)[\w ]+: .", subject if values else line.words, re.I)
    name = tidy_name(subject if values or line.cells else line.words)
    is_prose = line.role in ("item", "text") and not is_a_proper_name(
        name.title() if values else name
    )
    return name if could_be_a_name(name) and not is_a_field and not is_prose else ""


def is_of_others(line: Line, heads: Mapping[Line, str] | None = None) -> bool:
    """With `heads`, the page is a list, which may group its factions as allies and enemies."""
    titles = line.above if line.role == "heading" else (line, *line.above)
    for title in titles:
        # "Allies: the Rats" is complete in itself, whatever list comes next.
        if title is not line and title.role == "text" and re.search(r":\W*\w", title.source):
            continue
        found = title.rank > 1 and _OF_OTHERS.fullmatch(title.source.partition(":")[0][:60])
        is_a_group = heads is not None and not any(each in heads for each in title.above)
        if found and not (found["sides"] and is_a_group):
            return True
    return False


def _tier_groups(lines: Sequence[Line]) -> dict[Line | None, str]:
    """Titles side by side such as "Tier I" and "Tier II", with factions listed under each."""
    titles = (line for line in lines if line.role in ("heading", "label"))
    tiers = {line: facts_in(line).values.get("tier") for line in titles if not name_in(line)}
    beside = Counter(line.parent for line, tier in tiers.items() if tier)
    return {line: tier for line, tier in tiers.items() if tier and beside[line.parent] > 1}


def _stated(
    lines: Sequence[Line], title: Line | None, is_a_list: bool, sections: set[Line]
) -> tuple[list[Stated], dict[Line, str]]:
    """`sections` are the parts that list factions, on a page that as a whole does not."""
    stated = []
    heads = dict[Line, str]()
    has_a_list = is_a_list or bool(sections)
    groups = _tier_groups(lines) if has_a_list else {}
    opener = None
    for line in lines:
        if not opener or opener.block != line.block or opener.role != "text":
            opener = line
        is_listed = has_a_list and (is_a_list or not sections.isdisjoint(line.above))
        # With no headings, a faction's name is the first line of its paragraph.
        in_plain_text = [opener] if line.role == "text" and opener is not line else []
        owners = [
            *line.above,
            *(each for each in in_plain_text if not re.search(r"[\d\t]", each.words)),
        ]
        is_listed = is_listed and not any(each in heads for each in owners)
        facts = facts_in_a_list(line) if is_listed else facts_in(line)
        subject, values = facts
        if line.parent in groups and line.role != "text" and name_in(line, facts):
            subject = name_in(line, facts)
            values = {"tier": groups[line.parent]} | values
        if not values or line in groups or is_of_others(line, heads if has_a_list else None):
            continue
        nearest = [line] if subject else [*in_plain_text, *line.above]
        names = {each: heads.get(each) or name_in(each) for each in nearest}
        names[line] = name_in(line, facts)
        head = next((each for each in nearest if line.role != "front matter" and names[each]), None)
        if head and head is not title:
            heads[head] = names[head]
            stated.append(Stated(line, head, values))
        elif head or not subject:
            stated.append(Stated(line, None, values))
    return stated, heads


def facts_by_head(
    lines: Sequence[Line], title: Line | None, is_a_list: bool, is_a_factions: bool
) -> tuple[list[Stated], dict[Line, str]]:
    """All that the page states, and the lines that each begin a faction, with its name.

    On one faction's page, a list of others says how they stand with it, and not with the crew.
    """
    titles = [line for line in lines if line.role in ("heading", "label")]
    relations = {line for line in titles if is_a_factions and re.search("(?i)status", line.words)}
    sections = {line for line in titles if lists_factions(line.words) and not is_for_clocks(line)}
    sections -= relations
    stated, heads = _stated(lines, title, is_a_list, sections)
    if not is_a_list:
        rows = {head for head in heads if head.cells and head.parent in relations}
        ours = [each for each in stated if each.head in rows and is_the_crew(heads[each.line])]
        stated = [each for each in stated if each.head not in rows]
        stated += [each._replace(head=None) for each in ours]
    with_tier = {each.head for each in stated if "tier" in each.values}
    with_status = {each.head for each in stated if "status" in each.values}
    heads = {head: name for head, name in heads.items() if head in with_tier | with_status}
    listed = [head for head in heads if "faction" in head.cells or sections & {*head.above}]
    if is_a_list or listed:
        kept = list(heads) if is_a_list else listed
    elif None in with_tier:
        kept = _beside_the_first(stated, title)
    else:
        # A lone heading with a tier beneath it is only a section of one faction's page.
        is_several = len(with_tier) > 1 or len(with_status - {None}) > 1
        kept = [head for head in heads if is_several or _stands_alone(head, lines)]
    factions = {head: heads[head] for head in kept if not is_the_crew(heads[head])}
    theirs = [each for each in stated if each.head in factions]
    # What is said of some other name, as in "Thugs (tier 1)", is not said of the page.
    own = (each for each in stated if not each.head or not (factions or each.head is each.line))
    return theirs + [each._replace(head=None) for each in own], factions


def _beside_the_first(stated: Sequence[Stated], title: Line | None) -> list[Line]:
    """More factions on one faction's page. A section that repeats the page's tier is not one."""
    tiers = [
        (each.head, tier_from(each.values["tier"])) for each in stated if "tier" in each.values
    ]
    own = {tier for head, tier in tiers if not head}
    return [
        head
        for head, tier in tiers
        if head
        and (
            (title and (head.role, head.rank) == (title.role, title.rank))
            or (head.role == "heading" and (facts_in(head).subject or tier not in own))
        )
    ]


def _stands_alone(head: Line, lines: Sequence[Line]) -> bool:
    """A name and a tier in a page's first line or in a heading, as in "## The Eels (Tier II)"."""
    return bool(facts_in(head).subject) and (head.role in ("heading", "row") or head is lines[0])
