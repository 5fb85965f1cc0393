"""Which factions one page of notes is about, and how surely it says so."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.spelling import clean
from bstprep.model.wording import listed
from bstprep.notes import faction_facts, page_kinds
from bstprep.notes.clock_line import Doubt
from bstprep.notes.faction_heads import Head, heads_of, is_of_others, name_in, share_out
from bstprep.notes.finding import Found, find_clocks
from bstprep.notes.line import Line
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.page import read_page
from bstprep.notes.page_kinds import A_LIST_OF_THEM
from bstprep.notes.vocabulary import A_PROPERTY, any_case
from bstprep.rules.faction_import import name_key

# Why a page is left out.
TEMPLATE = "a template"
THE_CREW = "the players' crew"
NOT_A_FACTION = "not a faction"
DOUBTFUL = "perhaps a faction"
NO_HEADER = "Its first row must name the columns, as in: Faction,Tier,Status"

DATA_TYPES = (".yml", ".yaml", ".json")
SHEET_TYPES = (".csv", ".tsv")
A_PREFIX = re.compile(r"(.+?)(?::\s|\s[-–—]\s)(.+)")
_NOT_FACTIONS = ("crew", "log", "other")
# Most of a vault is not factions, and parsing it all would be slow. These are by the page's place.
_MISFILED = r"(?:type|tags?|category):[^#]{0,80}faction|#faction|hold\W*:"
_WORTH_READING = {
    "": r"tier|status|faction|clock|project|standing|\([iv]+\b|\d ?/ ?\d",
    "other": rf"{_MISFILED}|clock|project|\d ?/ ?\d",
    "log": _MISFILED,
}
_A_TIER_FIELD = any_case(
    r"tier(?:/hold)?\W*[:=\t]|#tier|^tier \w+(?:$| ?[(|·/]| gang\b| faction\b)"
)
_A_BLANK_FIELD = re.compile(
    r"(?im)^[^\w\n]*(?:tier|status)[*_]*:[*:\"' ]*"
    r"(?:\{\{(?![<%])|<%|\[[a-z ]{4,}\]|<[a-z ]+>$|___|xxx)"
)
# The crew, a member and a score have tiers too, and each has fields of its own.
_CREWS_FIELDS = {"heat", "wanted", "wanted level", "crew type"}
_PERSONS_FIELDS = {"playbook", "stress", "heritage", "pronouns", "role", "occupation"}
_SCORES_FIELDS = {"target", "payoff", "client", "engagement"}
_BELONGS_TO = ("faction", "member of", "affiliation", "gang", "organization", "organisation")
_NAME_OF_A_SCORE = any_case(r"\b(?:job|heist|ambush|fight|encounter|session \d+)$")


class Page(NamedTuple):
    """`file` is what messages call it, and `place` is its folders and then its name."""

    file: str
    place: Sequence[str]
    text: str
    suffix: str = ".md"


def _likely_clocks(page: Line, own: Head, heads: Mapping[Line, Head]) -> Iterator[Found]:
    """Away from a page's list of clocks, "Boats (4)" is more likely a count."""
    found = find_clocks(page, in_fight=False)[0]
    facts = {line for head in (own, *heads.values()) for line in head.stated}
    has_a_list = any(each.line.is_among_clocks for each in found)
    for each in found:
        line = each.line
        clock = each.clock
        # The number in "Status: 0" is no clock, and a faction in a list does not lack a size.
        is_certain = line.cells or getattr(each.reading, "is_surely_a_clock", True)
        if not is_certain and (line in facts or faction_facts.leader_in(line)):
            continue
        is_marked = clock and (clock.notation == "marked" or "clock" in line.source.lower())
        is_others = is_of_others(line, heads or None)
        is_a_field = not line.is_among_clocks and A_PROPERTY.fullmatch(line.bare.partition(":")[0])
        if (is_others or is_a_field) and not is_marked:
            continue
        if clock and not (line.is_among_clocks or is_marked or line.cells):
            is_a_goal = " " in clock.name and clock.notation != "leading"
            is_others = not is_a_goal or (has_a_list and not heads)
        if clock and (is_others or (is_a_field and has_a_list)):
            each.reading = Doubt("stands apart from the faction's clocks", (clock,))
        yield each


def _has_a_tier_field(head: Head) -> bool:
    """As "Tier: 2", a tag, a column or a title gives it, and a sentence does not."""
    return any(
        line.role not in ("text", "item")
        or faction_facts.is_only_facts(line.bare)
        or _A_TIER_FIELD.search(line.words)
        or line.parent.words.lower().strip(": ") == "tier"
        for line, values in head.stated.items()
        if faction_facts.tier_from(values.get("tier", "")) is not None and not line.is_set_off
    )


def _is_sure(at: Line, head: Head) -> bool:
    """Where nothing calls it a faction, it needs a name and a labelled tier, or two facts."""
    is_named = is_a_proper_name(head.name)
    is_labelled = _has_a_tier_field(head) or (is_named and "tier" in at.words.lower())
    has_more = is_labelled or head.values("status") or head.values("hold") or head.clocks
    is_a_name = (is_named or at.role != "heading") and not at.section
    return head.is_listed or bool(head.tiers and is_a_name and has_more)


def _is_an_enemy(found: Found) -> bool:
    is_final = any(clock.kind == "final" for clock in found.reading.readings)
    return is_final or "(boss" in found.line.source.lower()


class FactionPage:
    """`why_not` is blank for a page that surely has `factions`. Its `own` may be among them.

    `is_within_a_faction` says that the page's folder is some other faction's own.
    """

    def __init__(self, page: Page, crew: str = "", is_within_a_faction: bool = False) -> None:
        self.page = page
        self.factions = list[Head]()
        self.own = Head("")
        self.remarks = list[str]()
        self._crew = crew
        self._is_within_a_faction = is_within_a_faction
        kind = page_kinds.kind_by_place(page.place)
        is_a_list = page.suffix in SHEET_TYPES or A_LIST_OF_THEM.fullmatch(page.place[-1])
        hint = "" if is_a_list and not kind else _WORTH_READING.get(kind, "")
        self.why_not = TEMPLATE if kind == "template" else NOT_A_FACTION
        try:
            if kind != "template" and re.search(hint, page.text.lower()):
                self.why_not = self._read()
        except Refused as refusal:
            self.why_not = str(refusal)

    def _read(self) -> str:
        _, place, text, suffix = self.page
        if suffix in DATA_TYPES + SHEET_TYPES:
            # Data that was copied from a chat or a web page may still be in its fence.
            text = re.sub(r"(?m)^```.*", "", text)
        page = read_page(text, is_yaml=suffix in DATA_TYPES)
        filed = self.filed = page_kinds.Filing(page, place)
        lines = filed.lines
        is_blank = page_kinds.A_PLACEHOLDER.search(filed.name) or _A_BLANK_FIELD.search(text)
        if is_blank or filed.kind == "template":
            return TEMPLATE
        own = self.own = Head(clean(filed.name)[: limits.NAME // 2], filed.kind == "faction")
        is_data = suffix in SHEET_TYPES or (suffix in DATA_TYPES and bool(lines and lines[0].cells))
        filed.is_a_list |= is_data and own.is_listed
        heads = {} if filed.kind in _NOT_FACTIONS else self._other_factions(heads_of(filed, own))
        share_out(lines, list(_likely_clocks(page, own, heads)), own, heads)
        is_only_a_list = filed.is_a_list or is_data or (heads and not own.has_facts)
        why_not = NOT_A_FACTION if is_only_a_list else self._why_not()
        self.factions = [*[own] * (why_not in ("", DOUBTFUL)), *heads.values()]
        if heads and why_not:
            return "" if own.is_listed or any(map(_is_sure, heads, heads.values())) else DOUBTFUL
        has_a_header = any(line.cells for line in lines)
        return NO_HEADER if suffix in SHEET_TYPES and not has_a_header else why_not

    def _is_ours(self, name: str) -> bool:
        return page_kinds.kind_called(name) == "crew" or name_key(name) == name_key(self._crew)

    def _other_factions(self, heads: dict[Line, Head]) -> dict[Line, Head]:
        """The heads that are factions. What stands under a mere section goes to the page."""
        own = self.own
        title = self.filed.title
        are_relations = own.is_listed and all("status" in at.parent.source.lower() for at in heads)
        is_said = own.tiers or are_relations or self.filed.own_word == "faction"
        is_ones_own = is_said and not self.filed.is_a_list
        with_facts = sum(head.has_facts for head in heads.values())
        kept = {}
        for at, head in heads.items():
            is_a_row = at.cells and (head.is_listed or ("tier" in at.cells and with_facts))
            names_itself = at in head.stated and (at.role == "heading" or at is self.filed.lines[0])
            if is_ones_own:
                # Other names on a faction's page are its people and its rivals, not its equals.
                is_a_peer = title and (at.role, at.rank) == (title.role, title.rank)
                is_apart = at.role == "heading" and (names_itself or not head.tiers <= own.tiers)
                is_kept = bool(head.tiers and (is_a_peer or (own.tiers and is_apart)))
            elif head.has_facts:
                is_kept = bool(head.is_listed or with_facts > 1 or at.cells or names_itself)
            else:
                # A table's row with nothing but a name may only head a group of factions.
                is_kept = bool(is_a_row and (not at.block or sum(map(bool, at.cells.values())) > 1))
            if self._is_ours(head.name):
                own.stated |= head.stated if is_ones_own and at.cells else {}
            elif is_kept and not at.is_set_off and len(head.tiers) < 3:
                kept[at] = head
            elif at not in head.stated and not head.is_listed:
                own.stated |= head.stated
            elif is_a_row and not is_ones_own:
                self.remarks.append(f"Passed over line {at.number}: {at.in_quotes} has no tier.")
        return kept

    def _why_not(self) -> str:
        """Blank if the page as a whole is surely a faction's."""
        own = self.own
        filed = self.filed
        keys = filed.fields.keys()
        if filed.kind == "crew" or self._is_ours(own.name):
            return THE_CREW
        employer = next((filed.fields[key] for key in _BELONGS_TO if key in keys), "")
        is_employed = employer[:1].isupper() and "hold" not in keys and not filed.own_word
        is_a_member = is_employed and name_key(page_kinds.tidy_name(employer)) != name_key(own.name)
        if is_a_member or filed.kind in _NOT_FACTIONS:
            return NOT_A_FACTION
        if page_kinds.A_STAND_IN.fullmatch(own.name):
            return TEMPLATE if own.is_listed or own.stated else NOT_A_FACTION
        # "Iron Hold" and "Old Rivals" read like the titles of sections, and may be factions.
        if page_kinds.A_SECTION.fullmatch(own.name) and not (filed.own_word and " " in own.name):
            return DOUBTFUL if " " in own.name and _has_a_tier_field(own) else NOT_A_FACTION
        if own.is_listed:
            may_be_a_member = self._is_within_a_faction or keys & _PERSONS_FIELDS
            is_odd = len(keys & _CREWS_FIELDS) > 1 or (may_be_a_member and not own.tiers)
            return DOUBTFUL if is_odd and not filed.own_word else ""
        is_a_score = _NAME_OF_A_SCORE.search(own.name) or any(map(_is_an_enemy, own.clocks))
        is_anothers = keys & (_CREWS_FIELDS | _PERSONS_FIELDS | _SCORES_FIELDS)
        # A page that goes through the tiers explains the rules.
        if is_a_score or is_anothers or len(own.tiers) > 2:
            return NOT_A_FACTION
        lines = [line for line in filed.lines if not line.is_set_off]
        is_titled = any(re.match(r"(?i)\W*faction clocks?\b", line.source) for line in lines)
        says_so = is_titled or (own.values("status") and own.stated.keys() & lines)
        has_clocks = any(each.clock for each in own.clocks)
        if (_has_a_tier_field(own) and len(own.tiers) == 1) or (says_so and has_clocks):
            return ""
        opening = (line for line in lines[:5] if own.name.removeprefix("The ") in line.words)
        is_hinted = own.has_facts or any(map(faction_facts.tier_in_passing, opening))
        return DOUBTFUL if is_hinted else NOT_A_FACTION

    def _owner_named(self, stray: Found, known: Mapping[str, str]) -> str:
        """Named before a colon or above the clock. Only a page of factions may name a new one."""
        line = stray.line
        if self.filed.kind in _NOT_FACTIONS or (line.is_set_off and not self.filed.is_a_list):
            return ""
        name, text = (stray.clock.name, stray.clock.text) if stray.clock else ("", "")
        lines = [*[line] * bool(line.cells), *line.above]
        titled = [each for each in lines if each.role != "text" and not each.is_for_clocks]
        nearest = [*(found[1] for found in A_PREFIX.finditer(name)), *map(name_in, titled[:1])]
        starts = [name[: space.start()] for space in re.finditer(" ", name)][::-1]
        names = [*nearest, *map(name_in, lines), text, *starts, *self.page.place[-2:-1]]
        titles = [self.page.place[-1], *(each.words for each in line.above)]
        is_of_factions = any("faction" in t.lower() for t in titles if A_LIST_OF_THEM.fullmatch(t))
        new = [n for n in nearest if name and is_of_factions and is_a_proper_name(n)]
        called = [known[key] for key in map(name_key, names) if key in known]
        return next(iter(called or [clean(each) for each in new if not self._is_ours(each)]), "")

    def home_strays(self, known: dict[str, str]) -> None:
        """If the page is no faction, give its clocks to those that they name, and name the rest."""
        homeless = []
        for stray in () if self.own in self.factions else self.own.clocks:
            line = stray.line
            if name := self._owner_named(stray, known):
                self.factions.append(Head(known.setdefault(name_key(name), name), clocks=[stray]))
                self.why_not = ""
            elif stray.clock and not line.is_set_off:
                is_listed = self.filed.is_a_list or line.cells or line.is_among_clocks
                if self.factions or is_listed or stray.clock.notation == "marked":
                    homeless.append(line.in_quotes)
        if homeless:
            verb = "belong" if homeless[1:] else "belongs"
            self.remarks.append(f"Left out {listed(homeless, most=6)}, which {verb} to no faction.")
