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
from bstprep.notes.faction_heads import Head, heads_of, is_of_others, name_in
from bstprep.notes.finding import Found, find_clocks
from bstprep.notes.line import Line
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.not_clocks import is_a_fact_or_count
from bstprep.notes.page import read_page
from bstprep.notes.page_kinds import is_a_placeholder, is_the_crew, lists_factions
from bstprep.notes.vocabulary import any_case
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
_NOT_FACTIONS = ("log", "other", "crew")
# Most of a vault is not factions, and parsing it all would be slow.
_WORTH_READING = re.compile(r"tier|status|faction|clock|project|standing|\([iv]+\b|\d ?/ ?\d")
_MAY_BE_MISFILED = re.compile(r"(?:type|tags?|category):[^#]{0,80}faction|#faction|hold\W*:")
_MAY_HAVE_A_CLOCK = re.compile(r"clock|project|\d ?/ ?\d")
_A_TIER_FIELD = any_case(
    r"tier(?:/hold)?\W*[:=\t]|#tier|^tier \w+(?:$| ?[(|·/]| gang\b| faction\b)"
)
_A_BLANK_FIELD = re.compile(
    r"^\W*(?:tier|status)[*_]*:[*:\"' ]*(?:\{\{(?![<%])|<%|\[[a-z ]{4,}\]|<[a-z ]+>$|___|xxx)",
    re.IGNORECASE | re.MULTILINE,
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


def _likely_clocks(found: Sequence[Found], heads: Mapping[Line, Head]) -> Iterator[Found]:
    """Away from a page's list of clocks, "Boats (4)" is more likely a count."""
    has_a_list = any(each.line.is_among_clocks for each in found)
    for each in found:
        line = each.line
        clock = each.clock
        is_marked = clock and (clock.notation == "marked" or "clock" in line.source.lower())
        is_others = is_of_others(line, heads or None)
        is_a_field = not line.is_among_clocks and is_a_fact_or_count(line.bare.partition(":")[0])
        if (is_others or is_a_field) and not is_marked:
            continue
        if clock and not (line.is_among_clocks or is_marked or line.cells):
            is_a_goal = " " in clock.name and clock.notation != "leading"
            is_others = not is_a_goal or (has_a_list and not heads)
        if clock and (is_others or (is_a_field and has_a_list)):
            each.reading = Doubt("stands apart from the faction's clocks", (clock,))
        yield each


def _is_certain(found: Found) -> bool:
    """The number in "Status: 0" is no clock, and a faction in a list does not lack a size."""
    if isinstance(found.reading, Doubt):
        return bool(found.line.cells) or found.reading.is_surely_a_clock
    return bool(found.line.cells or found.clock or "/" in found.line.source)


def _has_a_tier_field(head: Head) -> bool:
    """As "Tier: 2", a tag, a column or a title gives it, and a sentence does not."""
    return any(
        line.role not in ("text", "item")
        or faction_facts.is_only_facts(line.bare)
        or _A_TIER_FIELD.search(line.words)
        or (line.parent and line.parent.words.lower().strip(": ") == "tier")
        for line, values in head.stated.items()
        if faction_facts.tier_from(values.get("tier", "")) is not None and not line.is_set_off
    )


class FactionPage:
    """`why_not` is blank for a page that surely has `factions`. `strays` are nobody's clocks.

    `is_within_a_faction` says that the page's folder is some other faction's own.
    """

    def __init__(self, page: Page, crew: str = "", is_within_a_faction: bool = False) -> None:
        self.page = page
        self.factions = list[Head]()
        self.own: Head | None = None
        self.strays = list[Found]()
        self.remarks = list[str]()
        self.lines = list[Line]()
        self.fields = dict[str, str]()
        self.is_a_list = False
        self._crew = crew
        self._is_within_a_faction = is_within_a_faction
        self._kind = page_kinds.kind_by_place(page.place)
        try:
            self.why_not = self._read()
        except Refused as refusal:
            self.why_not = str(refusal)

    def _is_worth_reading(self) -> bool:
        text = self.page.text.lower()
        if self._kind in ("log", "other") and not _MAY_BE_MISFILED.search(text):
            return self._kind == "other" and bool(_MAY_HAVE_A_CLOCK.search(text))
        says_so = self._kind in ("faction", "crew") or lists_factions(self.page.place[-1])
        return says_so or self.page.suffix in SHEET_TYPES or bool(_WORTH_READING.search(text))

    def _read(self) -> str:
        _, place, text, suffix = self.page
        if self._kind == "template" or not self._is_worth_reading():
            return TEMPLATE if self._kind == "template" else NOT_A_FACTION
        if suffix in DATA_TYPES + SHEET_TYPES:
            # Data that was copied from a chat or a web page may still be in its fence.
            text = re.sub(r"(?m)^```.*", "", text)
        self.lines = lines = read_page(text, is_yaml=suffix in DATA_TYPES)
        self.fields = page_kinds.fields(lines)
        self._own_word = page_kinds.kind_by_its_own_word(lines)
        is_misfiled = self._kind in ("log", "other") and "hold" in self.fields
        self._kind = self._own_word or ("" if is_misfiled else self._kind)
        title = page_kinds.title_line(lines, place[-1], is_filed=self._kind == "faction")
        name = clean(page_kinds.page_name(lines, title, place))[: limits.NAME // 2]
        is_data = suffix in SHEET_TYPES or (suffix in DATA_TYPES and bool(lines and lines[0].cells))
        is_named_a_list = lists_factions(name) or lists_factions(page_kinds.file_title(place))
        self.is_a_list = is_named_a_list or (is_data and self._kind == "faction")
        title = None if is_named_a_list and not lists_factions(name) else title
        own, heads = heads_of(lines, title, self.is_a_list)
        own.name = name
        if self._kind == "template" or is_a_placeholder(name) or _A_BLANK_FIELD.search(text):
            return TEMPLATE
        facts = {line for head in (own, *heads.values()) for line in head.stated}
        facts |= set(filter(faction_facts.leader_in, lines))
        found = find_clocks(lines, in_fight=False)[0]
        found = [each for each in found if each.line not in facts or _is_certain(each)]
        heads = self._other_factions(own, heads, title)
        found = list(_likely_clocks(found, heads))
        why_not = NOT_A_FACTION if self.is_a_list or is_data else self._why_not(own, heads, found)
        self.own = own if why_not in ("", DOUBTFUL) else None
        self.factions = [*filter(None, [self.own]), *heads.values()]
        self._share_out(heads, found)
        if heads and why_not:
            return "" if any(self._is_sure(*each) for each in heads.items()) else DOUBTFUL
        has_a_header = any(line.cells for line in lines)
        return NO_HEADER if suffix in SHEET_TYPES and not has_a_header else why_not

    def _is_ours(self, name: str) -> bool:
        return is_the_crew(name) or name_key(name) == name_key(self._crew)

    def _other_factions(
        self, own: Head, heads: Mapping[Line, Head], title: Line | None
    ) -> dict[Line, Head]:
        """The heads that are factions. What stands under a mere section goes to the page."""
        if self._kind in _NOT_FACTIONS:
            return {}
        are_relations = all(at.parent and "status" in at.parent.source.lower() for at in heads)
        is_said = self._own_word == "faction" or (self._kind == "faction" and are_relations)
        is_ones_own = not self.is_a_list and (own.tiers or is_said)
        is_several = sum(bool(head.tiers or head.has_status) for head in heads.values()) > 1
        tables = {(at.parent, at.block) for at, head in heads.items() if at.cells and head.tiers}
        kept = {}
        for at, head in heads.items():
            # A row with nothing but a name may only head a group of factions.
            is_a_row = at.cells and (head.is_listed or (at.parent, at.block) in tables)
            is_filled = at.role == "yaml" or sum(map(bool, at.cells.values())) > 1
            has_facts = head.tiers or head.has_status or (is_a_row and is_filled)
            names_itself = at in head.stated and (at.role == "heading" or at is self.lines[0])
            if is_ones_own:
                # Other names on a faction's page are its people and its rivals, not its equals.
                is_a_peer = title and (at.role, at.rank) == (title.role, title.rank)
                is_apart = at.role == "heading" and (names_itself or not head.tiers <= own.tiers)
                is_kept = bool(head.tiers and (is_a_peer or (own.tiers and is_apart)))
            else:
                is_a_list = head.is_listed or is_several or at.cells
                is_kept = bool(has_facts and (is_a_list or names_itself))
            if self._is_ours(head.name):
                own.stated |= head.stated if is_ones_own and at.cells else {}
            elif is_kept and not at.is_set_off and len(head.tiers) < 3:
                kept[at] = head
            elif at not in head.stated and not head.is_listed:
                own.stated |= head.stated
            elif is_a_row and not is_ones_own:
                self.remarks.append(f"Passed over line {at.number}: {at.in_quotes} has no tier.")
        return kept

    def _is_sure(self, at: Line, head: Head) -> bool:
        """Where nothing calls it a faction, it needs a name and a labelled tier, or two facts."""
        if head.is_listed or self._kind == "faction":
            return True
        has_more = head.has_status or head.clocks or any("hold" in v for v in head.stated.values())
        is_named = is_a_proper_name(head.name)
        is_labelled = _has_a_tier_field(head) or (is_named and "tier" in at.words.lower())
        is_a_name = (is_named or at.role != "heading") and not at.section
        return bool(head.tiers and is_a_name and (has_more or is_labelled))

    def _why_not(self, own: Head, heads: Mapping[Line, Head], found: Sequence[Found]) -> str:
        """Blank if the page as a whole is surely a faction's."""
        keys = self.fields.keys()
        if self._kind == "crew" or self._is_ours(own.name):
            return THE_CREW
        if self._kind in ("log", "other") or (heads and not own.tiers and not own.has_status):
            return NOT_A_FACTION
        if page_kinds.is_a_stand_in(own.name):
            return TEMPLATE if self._kind or own.stated else NOT_A_FACTION
        employer = next((self.fields[key] for key in _BELONGS_TO if key in keys), "")
        is_a_member = employer[:1].isupper() and "hold" not in keys and not self._own_word
        if is_a_member and name_key(page_kinds.tidy_name(employer)) != name_key(own.name):
            return NOT_A_FACTION
        # "Iron Hold" and "Old Rivals" read like the titles of sections, and may be factions.
        if page_kinds.is_a_section(own.name) and not (self._own_word and " " in own.name):
            return DOUBTFUL if " " in own.name and _has_a_tier_field(own) else NOT_A_FACTION
        if self._kind == "faction":
            may_be_a_member = self._is_within_a_faction or keys & _PERSONS_FIELDS
            is_odd = len(keys & _CREWS_FIELDS) > 1 or (may_be_a_member and not own.tiers)
            return DOUBTFUL if is_odd and not self._own_word else ""
        clocks = [each.clock for each in found if each.clock]
        has_a_boss = any("(boss" in each.line.source.lower() for each in found)
        is_a_fight = has_a_boss or any(clock.kind == "final" for clock in clocks)
        is_a_score = is_a_fight or keys & _SCORES_FIELDS or _NAME_OF_A_SCORE.search(own.name)
        # A page that goes through the tiers explains the rules.
        if is_a_score or keys & (_CREWS_FIELDS | _PERSONS_FIELDS) or len(own.tiers) > 2:
            return NOT_A_FACTION
        says_so = any(
            re.match(r"(?i)\W*faction clocks?\b", line.source)
            or (own.has_status and line in own.stated)
            for line in self.lines
            if not line.is_set_off
        )
        if (_has_a_tier_field(own) and len(own.tiers) == 1) or (clocks and says_so):
            return ""
        opening = rf"(?i)(?:The )?{re.escape(own.name.removeprefix('The '))} (?:is|are) an? tier"
        opens = any(re.match(opening, line.words) for line in self.lines[:5])
        return DOUBTFUL if own.tiers or own.has_status or opens else NOT_A_FACTION

    def _share_out(self, heads: Mapping[Line, Head], found: Sequence[Found]) -> None:
        """Give each line to the faction that it stands under or follows, and so each clock."""
        sized = {each.line for each in found if each.clock}
        titles = {each.title for each in found if each.clock and each.title}
        clocks = (sized | titles) - heads.keys()
        owners: dict[Line | None, Head | None] = {None: self.own}
        last = None
        for line in self.lines:
            owner = heads.get(line) or owners.get(line.parent, self.own)
            follows = heads and last and (last.block, last.parent) == (line.block, line.parent)
            if follows and line not in heads and line.role in ("text", "item", "row"):
                has_a_name = name_in(line) and (line.cells or line not in clocks)
                owner = owner if has_a_name else owners[last]
            owners[last := line] = owner
            if owner:
                owner.prose += [] if line in sized else [line]
                # Under a clock, "Status: active" is the clock's, and "Boss: ..." is no leader.
                has_tier = "tier" in owner.stated.get(line, ())
                if line.parent in clocks or (line in clocks and not has_tier):
                    owner.stated.pop(line, None)
        for each in found:
            owner = owners.get(each.line)
            (owner.clocks if owner else self.strays).append(each)

    def _owner_named(self, stray: Found, known: Mapping[str, str]) -> str:
        """Named before a colon or above the clock. Only a page of factions may name a new one."""
        if self._kind in _NOT_FACTIONS or (stray.line.is_set_off and not self.is_a_list):
            return ""
        clock = stray.clock
        prefix = A_PREFIX.fullmatch(clock.name) if clock else None
        lines = [stray.line] * bool(stray.line.cells) + [*stray.line.above]
        titled = [line for line in lines if line.role != "text" and not line.is_for_clocks]
        nearest = ([prefix[1]] if prefix else []) + [name_in(line) for line in titled[:1]]
        names = [*nearest, *map(name_in, lines)]
        if clock:
            words = clock.name.split()
            names += [clock.text, *(" ".join(words[:n]) for n in range(len(words) - 1, 0, -1))]
        keys = map(name_key, [*names, *self.page.place[-2:-1]])
        if called := next((known[key] for key in keys if key in known), ""):
            return called
        titles = [self.page.place[-1], *(line.words for line in stray.line.above)]
        if clock and any("faction" in each.lower() and lists_factions(each) for each in titles):
            new = (name for name in nearest if is_a_proper_name(name) and not self._is_ours(name))
            return clean(next(new, ""))
        return ""

    def home_strays(self, known: dict[str, str]) -> None:
        """Give its loose clocks to the factions that they name, and name the rest."""
        homeless = []
        for stray in self.strays:
            line = stray.line
            if name := self._owner_named(stray, known):
                self.factions.append(Head(known.setdefault(name_key(name), name), clocks=[stray]))
                self.why_not = ""
            elif stray.clock and not line.is_set_off:
                is_listed = self.is_a_list or line.cells or line.is_among_clocks
                if self.factions or is_listed or stray.clock.notation == "marked":
                    homeless.append(line.in_quotes)
        if homeless:
            verb = "belong" if homeless[1:] else "belongs"
            self.remarks.append(f"Left out {listed(homeless, most=6)}, which {verb} to no faction.")
