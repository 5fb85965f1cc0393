"""What a page says it is, by its folder, its tags and its fields, and what it is called."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bstprep.notes.faction_facts import facts_in
from bstprep.notes.line import SAYS_PRIVATE, YES, Line
from bstprep.notes.markup import bare
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.vocabulary import any_case, meaning

_SAYS_ITS_KIND = any_case(r"(?:\w+ ?)??(?:type|kind|categor\w+|class|layout)")
_A_SESSION = any_case(r"session\b|(?:session|score|episode)[ _-]*\d|\d{4}-\d\d-\d\d")
_ONLY_TAGS = re.compile(r"(?:#[\w/-]+ *|\(hidden\) *)+")
_LOOSE_END = ' "”#*+,-/:;=>)]}|~–—…·•→'
A_PLACEHOLDER = any_case(r"\{\{(?![<%])|<%|^[\[<].*[\]>]$|^_{3,}|^x{3,}$")
A_STAND_IN = any_case(
    r"(?:(?:new|blank|example|sample) )?(?:faction)? ?(?:name|title)?(?: here)?|untitled.*"
)
A_SECTION = any_case(r"(?:\w+ )?(?:@section)\W*|.*\btiers?\b.*|how to .*")
A_LIST_OF_THEM = any_case(
    r"(?!.{200})(?:.*[\W_])?(?:factions|gangs|faction[ _-](?:list|status\w*|clocks|index|tracker|sheet))"
    r"(?:[\W_].*)?|\W*clocks"
)


def kind_called(word: str) -> str:
    """A key of the vocabulary's `pages`, or blank if the word does not say."""
    return meaning("pages", re.sub(r"^[\W\d_]+|\W+$", "", word))


def kind_by_place(place: Sequence[str]) -> str:
    """`place` is the page's folders and then its name. The nearest folder that says, counts."""
    *folders, stem = place
    kinds = [kind for folder in folders if (kind := kind_called(folder))]
    if "template" in kinds or re.search(r"(?<![a-z])template", stem, re.IGNORECASE):
        return "template"
    if _A_SESSION.match(stem):
        return "log"
    own = kind_called(stem)
    return own if own in ("crew", "other") else kinds[-1] if kinds else ""


def fields(lines: Sequence[Line]) -> dict[str, str]:
    """The first value of each key, in front matter or in the page. A list's entries are joined."""
    found = dict[str, str]()
    for line in lines:
        if line.key and not line.is_set_off and (line.role != "field" or line.is_front_matter):
            entries = (each.words for each in line.children if each.role == "field")
            if value := line.value.strip(" \"'") or ", ".join(entries):
                found.setdefault(line.key, value)
    return found


def _words_of(said: Mapping[str, str], key: re.Pattern[str] | str) -> Iterator[str]:
    return (
        word for each in said if re.fullmatch(key, each) for word in re.split(r"[,\s]+", said[each])
    )


def kind_by_its_own_word(lines: Sequence[Line], said: Mapping[str, str]) -> str:
    """From a `type` or `tags` field, a hashtag, or a heading such as "PC Crew" at the top."""
    body = [line for line in lines[:60] if line.role != "field" and not line.is_set_off]
    tagged = (line for line in body if line.source.startswith("#") or line.role == "heading")
    tags = [
        *_words_of(said, r"(?:\w+ ?)?tags?"),
        *(t for line in tagged for t in re.findall(r"#([\w/-]+)", line.source)),
    ]
    # Only a tag's last part counts, as "faction/eels" is on the pages of the Eels' members too.
    typed, named = (
        {kind_called(word.rpartition("/")[2]) for word in each} - {""}
        for each in (_words_of(said, _SAYS_ITS_KIND), tags)
    )
    # A bare "Crew" may only head a list of a faction's members.
    top = (line.bare for line in body[:3] if re.search(r"(?i)\w(?<!the)\W+crew", line.source[:40]))
    everything = typed | named | {"crew" for name in top if kind_called(name) == "crew"}
    kinds = everything & {"template"} or everything & {"crew"} or typed or named
    return kinds.pop() if len(kinds) == 1 else ""


def is_secret(lines: Sequence[Line], said: Mapping[str, str], place: Sequence[str]) -> bool:
    """Whether a field, a tag, its folder or its file's name keeps the whole page from players."""
    words = [key for key, value in said.items() if YES.fullmatch(value)]
    words += _words_of(said, "tags?|visibility|audience")
    for line in lines[:60]:
        if _ONLY_TAGS.fullmatch(line.source) and line.parent.role != "item":
            words += line.source.split()
    # A folder called "GM notes" holds everything, secret or not, and so may the outermost.
    words += [name for name in place[1:] if not re.fullmatch(r"(?i)[gd]m(?:\W*s)?( notes?)?", name)]
    return any(SAYS_PRIVATE.fullmatch(part) for word in words for part in word.split("/"))


def could_be_a_name(name: str) -> bool:
    is_short = 0 < len(name.split()) <= 8 and len(name) < 100
    return is_short and not (A_SECTION.fullmatch(name) or A_LIST_OF_THEM.fullmatch(name))


def tidy_name(words: str) -> str:
    """Without a label, a list's number, an icon in front or an aside. An emoji after it stays."""
    words = re.sub(r"(?i)^\W*(?:faction\s*[:–—-]\s*|\d+[.)]\s+)", "", bare(words))
    words = re.split(r"\s[-–—|]\s|\s[(\[]|:\s|\t", words)[0]
    return words if A_PLACEHOLDER.search(words) else re.sub(r"^\W+", "", words).rstrip(_LOOSE_END)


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


def title_of(
    lines: Sequence[Line], place: Sequence[str], is_filed: bool
) -> tuple[str, Line | None]:
    """Its name, and any line that gives it. In a vault the file does, and headings are sections.

    A page that `is_filed` as a faction's is not named by a stray first line, such as "TODO".
    """
    front = fields([line for line in lines if line.is_front_matter])
    stated = tidy_name(front.get("name") or front.get("title") or front.get("faction name") or "")
    body = [line for line in lines if line.role != "field" and not line.is_set_off]
    headings = [line for line in body if line.role == "heading"]
    first = next((line for line in body if bare(line.source)), None)
    starts = set(re.findall(r"\b[^\W_]{3}", place[-1].lower().replace("_", " "))) - {"the"}
    for line in filter(None, (*headings[:1], first)):
        subject, values = facts_in(line)
        name = tidy_name(subject if values else line.words)
        if not name or A_SECTION.fullmatch(name) or line.cells or "this.file" in line.source:
            continue
        is_alone = line.role == "heading" and all(each.rank > line.rank for each in headings[1:])
        is_like_the_file = starts & set(re.findall(r"\b\w{3}", name.lower()))
        is_a_name = is_a_proper_name(name) and line.role != "item" and ":" not in line.words
        opens = line is first and (is_alone or not (headings or is_filed))
        if (is_alone and line.rank == 1) or (is_a_name and (is_like_the_file or opens)):
            return stated or name, line
    return stated or file_title(place), None
