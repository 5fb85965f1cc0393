"""Telling a faction's page from a template, a session's log or a person's, and finding its name."""

import re
from collections.abc import Sequence
from typing import Literal

from bstprep.notes.faction_facts import facts_in
from bstprep.notes.markup import bare
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.page import Line
from bstprep.notes.sections import says_private
from bstprep.rules.factions import faction_key

# What a page says it is, or its folder does. Blank is neither.
PageKind = Literal["faction", "crew", "template", "other", ""]

_KINDS: dict[PageKind, str] = {
    "template": r"templates?|templater|tpl",
    "faction": r"factions?|gangs?|organi[sz]ations?|orgs?|groups?|institutions?",
    "crew": r"(?:the |our )?crew(?: sheet)?",
    "other": r"npcs?|pcs?|people|persons?|characters?|players?|scoundrels?|sessions?|journals?"
    r"|recaps?|scores?|jobs?|heists?|fights?|encounters?|locations?|places?|districts?|items?"
    r"|logs?|rules|handouts?|daily|cohorts?|session[ _-](?:notes|logs?)",
}
_SAYS_ITS_KIND = re.compile(
    r"(?:(?:note|page|file)[ _-]?)?(?:type|kind|categor\w+|class|tags?):", re.I
)
_FIELDS_OF_OTHER_PAGES = (
    r"heat|wanted(?:[ _]level)?|crew[ _]type|playbook|stress|heritage|pronouns|role|occupation"
    r"|target|payoff|client|engagement"
)
_ONLY_TAGS = re.compile(r"(?:#[\w/-]+ *)+")
_PLACEHOLDER = re.compile(r"\{\{(?![<%])|<%|^[\[<].*[\]>]$|^_{3,}|^x{3,}$", re.IGNORECASE)
_STAND_IN = re.compile(
    r"(?:(?:new|blank|example|sample) )?(?:faction)? ?(?:name|title)?(?: here)?|untitled.*", re.I
)
_SECTION = re.compile(
    r"(?:\w+ )?(?:overview|stats|statistics|details|info\w*|summary|about|description|facts|basics"
    r"|profile|notes?|situation|background|history|status|tier|hold|clocks?|goals?|projects|turf"
    r"|assets|quirks|allies|enemies|npcs|members|secrets?|glance|only|leader|others?|misc\w*"
    r"|relations(?:hips)?|rivals|contacts|timeline)",
    re.IGNORECASE,
)
_A_LIST_OF_THEM = re.compile(
    r"(?:.*[\W_])?(?:factions|gangs|faction[ _-](?:list|status\w*|clocks|index|tracker|sheet))"
    r"(?:[\W_].*)?|\W*clocks",
    re.I,
)


def _kind_called(word: str) -> PageKind:
    word = re.sub(r"^[\W\d_]+|\W+$", "", word)
    return next((kind for kind, said in _KINDS.items() if re.fullmatch(said, word, re.I)), "")


def kind_by_place(place: Sequence[str]) -> PageKind:
    """`place` is the page's folders and then its name. The nearest folder that says, counts."""
    *folders, stem = place
    kinds = [kind for folder in folders if (kind := _kind_called(folder))]
    if "template" in kinds or re.search(r"(?<![a-z])template", stem, re.IGNORECASE):
        return "template"
    if re.match(r"(?:session|score|episode)[ _-]*\d|\d{4}-\d\d-\d\d", stem, re.IGNORECASE):
        return "other"
    return "crew" if _kind_called(stem) == "crew" else kinds[-1] if kinds else ""


def kind_by_its_own_word(lines: Sequence[Line]) -> PageKind:
    """From a `type` or `tags` field, or a hashtag. A `type` wins over tags."""
    types = list[str]()
    tags = list[str]()
    for line in lines[:60]:
        field = line.parent if line.role == "front matter" and line.parent else line
        if len(field.source) < 200 and (key := _SAYS_ITS_KIND.match(bare(field.words))):
            words = re.split(r"[,\s]+", bare(line.words).removeprefix(key[0]).strip())
            (tags if "tag" in key[0].lower() else types).extend(words)
        elif line.source.startswith("#"):
            tags += re.findall(r"#([\w/-]+)", line.source)
    if "template" in map(_kind_called, types + tags):
        return "template"
    for words in (types, tags):
        # Only its last part counts, as "faction/eels" is on the pages of the Eels' members too.
        kinds = {_kind_called(word.rpartition("/")[2]) for word in words} - {""}
        if kinds:
            return kinds.pop() if len(kinds) == 1 else ""
    return ""


def field(lines: Sequence[Line], keys: str) -> str:
    """The value of the first field that has one of these keys, in front matter or in the page."""
    wanted = re.compile(rf"\W*(?:{keys})\W*:", re.IGNORECASE)
    for line in lines:
        is_nested = line.role == "front matter" and line.parent
        is_wanted = wanted.match(line.source) and not is_nested and not line.cells
        if is_wanted and (value := bare(line.words).partition(":")[2].strip(" \"'")):
            return value
    return ""


def is_secret(lines: Sequence[Line], place: Sequence[str]) -> bool:
    """Whether a field, a tag, its folder or its file's name keeps the whole page from players."""
    if field(lines, "hidden|secret|private|[gd]m[ _-]only").lower() in ("true", "yes"):
        return True
    front = [line for line in lines if line.role == "front matter"]
    words = [line.source for line in front if line.parent and line.parent.source == "tags: "]
    words += re.split(r"[, ]+", field(front, "tags?|visibility|audience"))
    words += [
        tag
        for line in lines[:60]
        if _ONLY_TAGS.fullmatch(line.source)
        for tag in line.source.split()
    ]
    # A folder called "GM notes" holds everything, secret or not, and so may the outermost.
    words += [name for name in place[1:] if not re.fullmatch(r"(?i)[gd]m(?:\W*s)?( notes?)?", name)]
    return any(map(says_private, words))


def is_the_crew(name: str) -> bool:
    return _kind_called(name) == "crew"


def is_something_else(lines: Sequence[Line], name: str, in_factions: bool) -> bool:
    """A member, the crew and a score have tiers too, and each has fields of its own."""
    belongs_to = tidy_name(field(lines, "faction|member of|affiliation|gang|organi[sz]ation"))
    is_a_member = belongs_to[:1].isupper() and faction_key(belongs_to) != faction_key(name)
    if (is_a_member and not field(lines, "hold")) or is_a_section(name):
        return True
    is_a_score = re.search(r"(?i)\b(?:job|heist|ambush|fight|encounter|session \d+)$", name)
    return not in_factions and bool(is_a_score or field(lines, _FIELDS_OF_OTHER_PAGES))


def is_a_placeholder(words: str) -> bool:
    return bool(_PLACEHOLDER.search(words))


def is_a_stand_in(name: str) -> bool:
    return is_a_placeholder(name) or bool(_STAND_IN.fullmatch(name))


def is_a_section(words: str) -> bool:
    return bool(_SECTION.fullmatch(tidy_name(words)))


def lists_factions(name: str) -> bool:
    return bool(_A_LIST_OF_THEM.fullmatch(name))


def tidy_name(words: str) -> str:
    """Without a label, a list's number, ornaments or an aside."""
    words = re.sub(r"(?i)^\W*(?:faction\s*[:–—-]\s*|\d+[.)]\s+)", "", bare(words))
    words = re.split(r"\s[-–—|]\s|\s[(\[]|:\s|\t", words)[0]
    return words if is_a_placeholder(words) else re.sub(r"^\W+|[^\w.!?'’]+$", "", words)


def _file_title(place: Sequence[str]) -> str:
    *folders, stem = place
    if folders and stem.lower().strip("_") in ("index", "readme"):
        stem = folders[-1]
    # Notion ends a file's name with an id, and many vaults begin it with a number.
    stem = re.sub(r"^\d+ ?[._-] ?|^0\d+ | [0-9a-f]{32}$", "", stem)
    if " " not in stem:
        stem = (
            re.sub(r"_|-(?=[a-z])|-(?=.*-)", " ", stem)
            if stem[:1].islower()
            else stem.replace("_", " ")
        )
    return tidy_name(stem.title() if stem.islower() else stem)


def title_line(lines: Sequence[Line], place: Sequence[str]) -> Line | None:
    """The line that names the page. In a vault the file's name does, and headings are sections."""
    body = [line for line in lines if line.role != "front matter" and bare(line.source)]
    headings = [line for line in body if line.role == "heading"]
    in_file_name = set(re.findall(r"\w{3,}", place[-1].lower().replace("_", " "))) - {"the"}
    for line in (*headings[:1], *body[:1]):
        facts = facts_in(line)
        name = tidy_name(facts.subject if facts.values else line.words)
        if not name or is_a_section(name) or line.cells or "this.file" in line.source:
            continue
        is_alone = line.role == "heading" and all(each.rank > line.rank for each in headings[1:])
        shares_a_word = in_file_name & set(re.findall(r"\w+", name.lower()))
        is_a_name = is_a_proper_name(name) and line.role != "item" and ":" not in line.words
        if (is_alone and line.rank == 1) or (
            is_a_name and (shares_a_word or (line is body[0] and (is_alone or not headings)))
        ):
            return line
    return None


def page_name(lines: Sequence[Line], title: Line | None, place: Sequence[str]) -> str:
    front = [line for line in lines if line.role == "front matter"]
    if stated := field(front, "name|title|faction[ _]name"):
        return tidy_name(stated)
    if title:
        facts = facts_in(title)
        return tidy_name(facts.subject if facts.values else title.words)
    return _file_title(place)
