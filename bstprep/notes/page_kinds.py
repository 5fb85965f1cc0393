"""What a page says it is, by its folder, its tags and its fields, and what it is called."""

import re
from collections.abc import Sequence
from itertools import islice

from bstprep.notes.faction_facts import facts_in
from bstprep.notes.line import SAYS_PRIVATE, Line
from bstprep.notes.markup import bare
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.vocabulary import any_case, meaning

_SAYS_ITS_KIND = any_case(r"(?:\w+[ _-]?)??(?:type|kind|categor\w+|class|layout|tags?):")
_A_SESSION = any_case(r"session\b|(?:session|score|episode)[ _-]*\d|\d{4}-\d\d-\d\d")
_ONLY_TAGS = re.compile(r"(?:#[\w/-]+ *|\(hidden\) *)+")
_PLACEHOLDER = any_case(r"\{\{(?![<%])|<%|^[\[<].*[\]>]$|^_{3,}|^x{3,}$")
_STAND_IN = any_case(
    r"(?:(?:new|blank|example|sample) )?(?:faction)? ?(?:name|title)?(?: here)?|untitled.*"
)
_SECTION = any_case(r"(?:\w+ )?@section|.*\btiers?\b.*|how to .*")
_A_LIST_OF_THEM = any_case(
    r"(?:.*[\W_])?(?:factions|gangs|faction[ _-](?:list|status\w*|clocks|index|tracker|sheet))"
    r"(?:[\W_].*)?|\W*clocks"
)


def _kind_called(word: str) -> str:
    """A key of the vocabulary's `pages`, or blank if the word does not say."""
    return meaning("pages", re.sub(r"^[\W\d_]+|\W+$", "", word))


def kind_by_place(place: Sequence[str]) -> str:
    """`place` is the page's folders and then its name. The nearest folder that says, counts."""
    *folders, stem = place
    kinds = [kind for folder in folders if (kind := _kind_called(folder))]
    if "template" in kinds or re.search(r"(?<![a-z])template", stem, re.IGNORECASE):
        return "template"
    if _A_SESSION.match(stem):
        return "log"
    own = _kind_called(stem)
    return own if own in ("crew", "other") else kinds[-1] if kinds else ""


def kind_by_its_own_word(lines: Sequence[Line]) -> str:
    """From a `type` or `tags` field, a hashtag, or a heading such as "PC Crew" at the top."""
    types = list[str]()
    tags = list[str]()
    for line in lines[:60]:
        field = line.parent if line.role == "yaml" and line.parent else line
        if line.is_set_off or (field.role == "yaml" and field.parent):
            continue
        if ":" in field.source[:30] and (key := _SAYS_ITS_KIND.match(field.bare)):
            words = line.words.partition(":")[2] if line is field else line.words
            (tags if "tag" in key[0].lower() else types).extend(re.split(r"[,\s]+", words))
        elif line.source.startswith("#") or line.role == "heading":
            tags += re.findall(r"#([\w/-]+)", line.source)
    # Only a tag's last part counts, as "faction/eels" is on the pages of the Eels' members too.
    kinds = [{_kind_called(word.rpartition("/")[2]) for word in each} for each in (types, tags)]
    if "template" in kinds[0] | kinds[1]:
        return "template"
    # A bare "Crew" may only head a list of a faction's members.
    body = (line for line in lines if line.role != "yaml")
    top = [line.bare for line in islice(body, 3) if "crew" in line.source[:40].lower()]
    is_headed = any(re.match(r"(?i)(?!crew|the crew)", name) and is_the_crew(name) for name in top)
    if is_headed or "crew" in kinds[0] | kinds[1]:
        return "crew"
    said = kinds[0] - {""} or kinds[1] - {""}
    return said.pop() if len(said) == 1 else ""


def fields(lines: Sequence[Line]) -> dict[str, str]:
    """The first value of each key, in front matter or in the page."""
    found = dict[str, str]()
    for line in lines:
        is_nested = line.cells or line.is_set_off or (line.role == "yaml" and line.parent)
        if ":" in line.source[:30] and not is_nested:
            key, _, value = line.bare.partition(":")
            if value := value.strip(" \"'"):
                found.setdefault(re.sub(r"[\W_]+", " ", key).strip().lower(), value)
    return found


def is_secret(lines: Sequence[Line], said: dict[str, str], place: Sequence[str]) -> bool:
    """Whether a field, a tag, its folder or its file's name keeps the whole page from players."""
    words = [key for key, value in said.items() if value.lower() in ("true", "yes")]
    for key in ("tag", "tags", "visibility", "audience"):
        words += re.split(r"[, /]+", said.get(key, ""))
    for line in lines[:60]:
        is_a_tag = line.parent and line.parent.source == "tags: "
        is_a_sub_bullet = line.parent and line.parent.role == "item"
        if is_a_tag or (_ONLY_TAGS.fullmatch(line.source) and not is_a_sub_bullet):
            words += re.split(r"[ /]", line.source)
    # A folder called "GM notes" holds everything, secret or not, and so may the outermost.
    words += [name for name in place[1:] if not re.fullmatch(r"(?i)[gd]m(?:\W*s)?( notes?)?", name)]
    return any(map(SAYS_PRIVATE.fullmatch, words))


def is_the_crew(name: str) -> bool:
    return _kind_called(name) == "crew"


def is_a_placeholder(words: str) -> bool:
    return bool(_PLACEHOLDER.search(words))


def is_a_stand_in(name: str) -> bool:
    return is_a_placeholder(name) or bool(_STAND_IN.fullmatch(name))


def is_a_section(words: str) -> bool:
    return bool(_SECTION.fullmatch(tidy_name(words)))


def lists_factions(name: str) -> bool:
    return len(name) < 200 and bool(_A_LIST_OF_THEM.fullmatch(name))


def tidy_name(words: str) -> str:
    """Without a label, a list's number, ornaments or an aside."""
    words = re.sub(r"(?i)^\W*(?:faction\s*[:–—-]\s*|\d+[.)]\s+)", "", bare(words))
    words = re.split(r"\s[-–—|]\s|\s[(\[]|:\s|\t", words)[0]
    return words if is_a_placeholder(words) else re.sub(r"^\W+|[^\w.!?'’]+$", "", words)


def spelt_out(slug: str) -> str:
    """A name from a file's or a key's, such as "03 the-eel-wives" or "Miller_s Row"."""
    # Notion ends a file's name with an id, and a zip file puts _ for an apostrophe.
    slug = re.sub(r"^\d+ ?[._-] ?|^0\d+ | [0-9a-f]{32}$", "", slug)
    slug = re.sub(r"(?<=\w)_s(?=[ _]|$)", "'s", slug).replace(" _ ", " & ")
    if " " not in slug:
        slug = re.sub(r"_|-(?=[a-z])|-(?=.*-)" if slug[:1].islower() else "_", " ", slug)
    return tidy_name(slug.title().replace("'S", "'s") if slug.islower() else slug)


def file_title(place: Sequence[str]) -> str:
    is_its_folders = place[1:] and place[-1].lower().strip("_") in ("index", "readme")
    return spelt_out(place[-2] if is_its_folders else place[-1])


def _subject(line: Line) -> str:
    facts = facts_in(line)
    return tidy_name(facts.subject if facts.values else line.words)


def title_line(lines: Sequence[Line], stem: str, is_filed: bool) -> Line | None:
    """The line that names the page. In a vault the file's name does, and headings are sections.

    A page that `is_filed` as a faction's is not named by a stray first line, such as "TODO".
    """
    body = [line for line in lines if line.role != "yaml" and not line.is_set_off]
    headings = [line for line in body if line.role == "heading"]
    first = next((line for line in body if bare(line.source)), None)
    starts = set(re.findall(r"\b[^\W_]{3}", stem.lower().replace("_", " "))) - {"the"}
    for line in filter(None, (*headings[:1], first)):
        name = _subject(line)
        if not name or is_a_section(name) or line.cells or "this.file" in line.source:
            continue
        is_alone = line.role == "heading" and all(each.rank > line.rank for each in headings[1:])
        is_like_the_file = starts & set(re.findall(r"\b\w{3}", name.lower()))
        is_a_name = is_a_proper_name(name) and line.role != "item" and ":" not in line.words
        opens = line is first and (is_alone or not (headings or is_filed))
        if (is_alone and line.rank == 1) or (is_a_name and (is_like_the_file or opens)):
            return line
    return None


def page_name(lines: Sequence[Line], title: Line | None, place: Sequence[str]) -> str:
    front = fields([line for line in lines if line.role == "yaml"])
    if stated := front.get("name") or front.get("title") or front.get("faction name"):
        return tidy_name(stated)
    return _subject(title) if title else file_title(place)
