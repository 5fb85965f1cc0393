"""FightReading a whole fight from a page of a GM's notes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bstprep.errors import Problem
from bstprep.model import limits
from bstprep.model.clock_faults import clock_faults
from bstprep.model.clock_text import stated_shifts, text_warnings
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.fields import Tier
from bstprep.model.matching import unused
from bstprep.model.ruleset import Ruleset
from bstprep.model.spelling import clean
from bstprep.model.wording import counted, listed
from bstprep.notes.clock_line import ClockLine, Unreadable
from bstprep.notes.clock_rules import read_rules, unplayed, while_open
from bstprep.notes.finding import Found, find_clocks
from bstprep.notes.line import Line
from bstprep.notes.markup import bare
from bstprep.notes.naming import is_a_proper_name, kind_called
from bstprep.notes.page import read_page
from bstprep.notes.settling import Settle, comment_remarks, settled
from bstprep.notes.sizes import USUAL_SIZES
from bstprep.notes.vocabulary import any_case

_TIER = any_case(r"[\s,(:–—-]{0,4}\btier(?:: ?|\t| )([0-9]+|[ivx]+)\b\)?")
_THE_ENEMYS = any_case(r"(?:enemy|enemies|fight|encounter|opposition|faction|target)\b.*")
_NOT_A_TITLE = any_case(r"\b(?:boss|final|position|effect)\b|[.!?] |: .|\t")
_TITLE_WORDS = 8
_A_VERB = any_case(r"\b@verb\b")
_SIZE_FIRST = re.compile(r"\d\S*\s+[^\sa-z]|\d+[^\d\s]|123")
_FOR_ENEMIES = any_case(r"\b(?:@enemies|clocks)\b")
_ONE_PERSON = any_case(r"\b(?:he|him|his|she|her)\b")
_NOT_ONE_PERSON = any_case(r"\b(?:they|them|their|its)\b")


class FightReading(NamedTuple):
    """What was understood, what was assumed on the way, and the lines that could not be read."""

    encounter: Encounter
    remarks: list[str]
    problems: list[Problem]


def _settle_counts(found: Sequence[Found]) -> None:
    """Beside clocks that put sizes first, "4 dogs" is a clock. Elsewhere it may be a count."""
    sure = [each.line for each in found if each.clock]
    if sure and not any(_SIZE_FIRST.match(line.bare) for line in sure):
        return
    titles = {line.title for line in sure or [each.line for each in found[:1]]}
    for each in (each for each in found if len(each.reading.readings) == 1):
        title = each.line.title
        words = title.words[:80].strip(": ") if title else ""
        is_placed = not title or title in titles or _FOR_ENEMIES.search(words) or kind_called(words)
        (clock,) = each.reading.readings
        longest = 7 if clock.size in USUAL_SIZES else 2
        is_a_name = len(clock.name.split()) <= longest and not _A_VERB.search(clock.name)
        if is_placed and is_a_name and clock.notation == "leading":
            each.reading = clock


def _title(lines: Sequence[Line], first_clock: int) -> tuple[str, Line | None]:
    """From the front matter, a heading above the clocks, or else a short first line."""
    body = [line for line in lines if line.role != "field" and line.number < first_clock]
    fields = [line for line in lines if line.is_front_matter and line.key in ("title", "name")]
    headings = [line for line in body if line.role == "heading"]
    opening = [line for line in body if _TIER.sub("", line.words).strip()][:1]
    with_a_tier = [line for line in opening if _TIER.search(line.words)]
    for line in (*fields, *with_a_tier, *headings[:1], *opening):
        words = line.value if line in fields else line.bare
        title = clean(_TIER.sub("", words)).strip(":,;-–— ")
        is_plain = len(title.split()) <= _TITLE_WORDS and not _NOT_A_TITLE.search(title)
        is_marked = line in fields or line.role == "heading"
        is_a_section = line.is_for_clocks or line.is_private or line.role in ("row", "code")
        if 0 < len(title) <= limits.NAME - 9 and (is_marked or is_plain) and not is_a_section:
            return title, line
    return "", None


def _tier_line(lines: Sequence[Line], title: Line | None) -> tuple[Line, str] | None:
    """A tier in passing, such as the crew's or an ally's, is not the fight's."""
    for line in lines:
        if "tier" in line.source.lower() and (stated := _TIER.search(line.words)):
            rest = bare(_TIER.sub("", line.words)).strip(" .")
            is_a_title = line is title or (line.role == "heading" and "crew" not in rest.lower())
            is_the_crews = any(re.search(r"(?i)\bcrew\W*$", above.words) for above in line.above)
            is_the_enemys = _THE_ENEMYS.match(rest) and len(rest) < 60
            if (is_a_title or is_the_enemys or not rest) and not is_the_crews:
                return line, stated[1]
    return None


def _unmarked_boss(written: Sequence[ClockLine], tier: int | None) -> ClockLine | None:
    """The one big clock that is a single person, such as "The Knife: an attack on him"."""
    unmarked = [each for each in written if not each.kind and each.size >= 6]
    sixes = sum(each.size == 6 and each.kind in (None, "tier") for each in written)
    if any(each.kind == "boss" for each in written) or (tier is not None and sixes <= tier):
        return None
    people = []
    for each in unmarked:
        text = while_open(each.text)
        is_one = _ONE_PERSON.search(text) and not _NOT_ONE_PERSON.search(text)
        is_named = is_a_proper_name(each.name) and (" " in each.name or tier is not None)
        acts_alone = each.name.startswith("The ") and re.match(r"(?:who )?[A-Za-z]+s when", text)
        if is_named and (is_one or acts_alone) and not re.search(r"[^s]s$", each.name):
            people.append(each)
    return people[0] if len(people) == 1 else None


def _clock(line: ClockLine, clocks: Sequence[Clock], names: Sequence[str], rules: Ruleset) -> Clock:
    """`clocks` are those before it, and `names` are those of all the rest."""
    finals = sum(each.kind == "final" for each in clocks)
    if line.kind == "final" and finals:
        raise Unreadable("a fight has one final clock, and this is a second. Reword one.")
    if line.kind != "final" and len(clocks) - finals >= limits.CLOCKS - 1:
        raise Unreadable(f"a fight holds {limits.CLOCKS} clocks at most. Split it in two.")
    is_small = line.size <= max(4, rules.special_clock) and line.size not in (6, rules.tier_clock)
    face = {"name": unused(line.name, (each.name for each in clocks)), "size": line.size}
    face |= {"kind": line.kind or ("special" if is_small else "tier"), "filled": line.filled or 0}
    return Clock.model_validate(face | {"hidden": line.hidden} | read_rules(line.text, names))


def _passed_over(lines: Sequence[Line]) -> Iterator[str]:
    prose = [line for line in lines if line.role not in ("heading", "label", "field")]
    for line in [line for line in prose if any(stated_shifts(line.source[:500]))][:5]:
        yield f"Line {line.number}: {line.in_quotes} belongs to no clock, so it is not played."
    if prose:
        numbers = listed((str(line.number) for line in prose), most=8)
        yield f"Passed over {counted(len(prose), 'line')} of prose, at line {numbers}."


def _without_impossible_guards(encounter: Encounter) -> Iterator[str]:
    for path, fault in list(clock_faults(encounter)):
        if path[-1] == "guards":
            clock = encounter.clocks[int(path[0])]
            clock.guards = ""
            yield f"{clock.name}: its guard is not played, because {fault}"


def read_notes(text: str, rules: Ruleset, name: str, settle: Settle | None = None) -> FightReading:
    """`name` is for a fight whose notes give it no title. With no `settle`, doubts are named."""
    found, others = find_clocks(read_page(text), in_fight=True)
    _settle_counts(found)
    sure, remarks, problems = settled(found, settle)
    title, title_line = _title(others, min((each.line.number for each in found), default=0))
    if title_line and title_line.role in ("text", "item"):
        remarks.insert(0, f"Line {title_line.number} has no size, so it is the fight's name.")
    tier = None
    if stated := _tier_line(others, title_line):
        try:
            tier = Tier().read(stated[1])
        except ValueError as error:
            problems.append(Problem(stated[0].number, "", str(error)))
    written = [clock for _, clock in sure[: 2 * limits.CLOCKS]]
    # Where no line is called final outright, "Final showdown" will do.
    hints = [each for each in written if not each.kind and "final" in each.name.lower().split()]
    if hints and all(each.kind != "final" for each in written):
        written[written.index(hints[-1])] = hints[-1]._replace(kind="final")
    if boss := _unmarked_boss(written, tier):
        written[written.index(boss)] = boss._replace(kind="boss")
        remarks.append(
            f"{boss.name} reads as one person, and so is taken for the boss. "
            "If that is wrong, write (tier) after the name."
        )
    clocks = list[Clock]()
    for (line, _), each in zip(sure, written, strict=False):
        names = [other.name for other in written[: limits.CLOCKS] if other.name != each.name]
        try:
            clocks.append(_clock(each, clocks, names, rules))
        except Unreadable as error:
            problems.append(Problem(line.number, "", str(error)))
    if not clocks and not problems:
        problems.append(Problem(0, "", "there are no clocks. Write one a line, as in: 6 Lamp oil"))
    if clocks and all(clock.kind != "final" for clock in clocks):
        clocks.append(_clock(ClockLine(rules.final_clock, 0, "Final", "final"), clocks, (), rules))
        remarks.append("The notes have no final clock, so one is added.")
    clocks.sort(key=lambda clock: clock.kind == "final")
    sixes = sum(c.kind == "tier" and c.size in (6, rules.tier_clock) for c in clocks)
    encounter = Encounter(name=title or name, clocks=clocks)
    encounter.tier = min(sixes, Tier().most) if tier is None else tier
    remarks += _without_impossible_guards(encounter)
    for clock in clocks:
        remarks += [f"{clock.name}: {said}" for said in (*text_warnings(clock), *unplayed(clock))]
    used = (title_line, stated[0] if stated else None)
    remarks += _passed_over([line for line in others if line not in used])
    remarks += comment_remarks(text, counting=True)
    return FightReading(encounter, remarks, problems)
