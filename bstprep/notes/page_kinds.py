"""What a page says it is, by its folder, its tags and its fields, and what it is called."""

import re
from collections.abc import Iterable, Sequence

from bstprep.notes.faction_facts import facts_in
from bstprep.notes.line import SAYS_PRIVATE, YES, Line
from bstprep.notes.markup import bare
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.vocabulary import any_case, meaning

_SAYS_ITS_KIND = r"(?:\w+ ?)??(?:type|kind|categor\w+|class|layout)"
_THE_GMS_FOLDER = any_case(r"[gd]m(?:\W*s)?( notes?)?")
_A_SESSION = any_case(r"session\b|(?:session|score|episode)[ _-]*\d|\d{4}-\d\d-\d\d")
_ONLY_TAGS = re.compile(r"(?:#[\w/-]+ *|\(hidden\) *)+")
_LOOSE_END = ' "”#*+,-/:;=>)]}|~–—…·•→'
A_PLACEHOLDER = any_case(r"\{\{(?![<%])|<%|^[\[<].*[\]>]$|^_{3,}|^x{3,}$")
A_STAND_IN = any_case(
    r"(?:(?:new|blank|example|sample) )?(?:faction)? ?(?:name|title)?(?: here)?|untitled.*"
)
A_SECTION = any_case(r"(?:\w+ )?(?:@section)\W*|.*\btiers?\b.*|how to .*")
A_LIST_OF_THEM = any_case(
    r"(?!.{200})(?:.*[\W_])?(?:factions|gangs|faction[ _-](?:list|status\w*|clocks|index|tracker"
    r"|sheet))(?:[\W_].*)?|\W*clocks"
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


def could_be_a_name(name: str) -> bool:
    is_short = 0 < len(name.split()) <= 8 and len(name) < 100
    is_a_title = A_SECTION.fullmatch(name) or A_LIST_OF_THEM.fullmatch(name)
    return is_short and not (is_a_title or A_PLACEHOLDER.search(name))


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


def _fields(lines: Iterable[Line]) -> dict[str, str]:
    """The first value of each key, in front matter or in the page. A list's entries are joined."""
    found = dict[str, str]()
    for line in lines:
        if line.key and not line.is_set_off and (line.role != "field" or line.is_front_matter):
            entries = (each.words for each in line.children if each.role == "field")
            if value := line.value.strip(" \"'") or ", ".join(entries):
                found.setdefault(line.key, value)
    return found


class Filing:
    """What a page says of itself. Its `own_word` on its `kind` wins over its place.

    `title` is any line that names it. A page that `is_a_list` is no faction itself.
    """

    def __init__(self, page: Line, place: Sequence[str]) -> None:
        self.lines = lines = list(page.beneath())
        self.fields = _fields(lines)
        self._body = [line for line in lines if line.role != "field" and not line.is_set_off]
        self.own_word = self._own_word()
        kind = kind_by_place(place)
        is_misfiled = kind in ("log", "other") and "hold" in self.fields
        self.kind = self.own_word or ("" if is_misfiled else kind)
        self.is_secret = self._is_secret(place)
        is_its_folders = place[1:] and place[-1].lower().strip("_") in ("index", "readme")
        file = spelt_out(place[-2] if is_its_folders else place[-1])
        front = _fields(line for line in lines if line.is_front_matter)
        stated = front.get("name") or front.get("title") or front.get("faction name") or ""
        headed, self.title = self._title(place[-1])
        self.name = tidy_name(stated) or headed or file
        self.is_a_list = any(map(A_LIST_OF_THEM.fullmatch, [self.name, file]))
        if self.is_a_list and not A_LIST_OF_THEM.fullmatch(self.name):
            self.title = None

    def _words(self, key: str) -> list[str]:
        values = (value for each, value in self.fields.items() if re.fullmatch(key, each))
        return re.split(r"[,\s]+", " ".join(values))

    def _own_word(self) -> str:
        """From a `type` or `tags` field, a hashtag, or a heading such as "PC Crew" at the top."""
        tagged = (t.source for t in self._body[:60] if t.source[:1] == "#" or t.role == "heading")
        tags = self._words(r"(?:\w+ ?)?tags?") + re.findall(r"#([\w/-]+)", " ".join(tagged))
        # Only a tag's last part counts, as "faction/eels" is on the pages of the Eels' members too.
        named = {kind_called(word.rpartition("/")[2]) for word in tags} - {""}
        typed = {kind_called(word) for word in self._words(_SAYS_ITS_KIND)} - {""}
        # A bare "Crew" may only head a list of a faction's members.
        top = (t.bare for t in self._body[:3] if re.search(r"(?i)\w(?<!the)\W+crew", t.source[:40]))
        said = typed | named | ({"crew"} & set(map(kind_called, top)))
        kinds = said & {"template"} or said & {"crew"} or typed or named
        return kinds.pop() if len(kinds) == 1 else ""

    def _is_secret(self, place: Sequence[str]) -> bool:
        """Whether a field, a tag, its folder or its file's name keeps it all from the players."""
        words = [key for key, value in self.fields.items() if YES.fullmatch(value)]
        words += self._words("tags?|visibility|audience")
        for line in self._body[:60]:
            if _ONLY_TAGS.fullmatch(line.source) and line.parent.role != "item":
                words += line.source.split()
        # A folder called "GM notes" holds everything, secret or not, and so may the outermost.
        words += [each for each in place[1:] if not _THE_GMS_FOLDER.fullmatch(each)]
        return any(SAYS_PRIVATE.fullmatch(part) for word in words for part in word.split("/"))

    def _title(self, stem: str) -> tuple[str, Line | None]:
        """In a vault the file names a page, and its headings are sections.

        One that is filed as a faction's is not named by a stray first line, such as "TODO".
        """
        headings = [line for line in self._body if line.role == "heading"]
        first = next((line for line in self._body if bare(line.source)), None)
        starts = set(re.findall(r"\b[^\W_]{3}", stem.lower().replace("_", " "))) - {"the"}
        for line in filter(None, (*headings[:1], first)):
            subject, values = facts_in(line)
            name = tidy_name(subject if values else line.words)
            if not name or A_SECTION.fullmatch(name) or line.cells or "this.file" in line.source:
                continue
            is_alone = line.role == "heading" and all(h.rank > line.rank for h in headings[1:])
            is_like_the_file = starts & set(re.findall(r"\b\w{3}", name.lower()))
            is_a_name = is_a_proper_name(name) and line.role != "item" and not line.key
            opens = line is first and (is_alone or not (headings or self.kind == "faction"))
            if (is_alone and line.rank == 1) or (is_a_name and (is_like_the_file or opens)):
                return name, line
        return "", None
