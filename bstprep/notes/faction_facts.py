"""Reading a faction's tier, status and leader from one line of its page."""

import re
from functools import lru_cache
from typing import NamedTuple

from bstprep.model.faction import ALLIED, WAR
from bstprep.model.fields import Tier
from bstprep.notes.markup import bare, plain
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.not_clocks import A_SENTENCE, A_TOTAL, is_a_fact_or_count
from bstprep.notes.page import Line

_STANDINGS = {
    "war": WAR,
    "hostile": -2,
    "interfering": -1,
    "neutral": 0,
    "helpful": 1,
    "friendly": 2,
    "allied": ALLIED,
    "allies": ALLIED,
    "ally": ALLIED,
}
_KEYS = {
    "tier": r"(?:faction[ _-])?tier(?: ?(?:/|&|and) ?hold)?",
    "status": r"(?:(?:crew|faction|pc|party|current)[ _-]?)?(?:status|standing|relation(?:ship)?)"
    r"(?:[ _](?:with|to|towards?)[ _](?:the[ _])?(?:crew|pcs|party|players|us))?",
    "leader": r"leader|boss|led by",
}
_A_TIER = r"(?:[0-9]+(?:\.0)?|(?-i:[IVX]+|[ivx]+))(?=[SWsw]?\b)"
_A_STATUS = rf"[-+−–] ?[0-9]+|[0-9]+\b|(?:at )?(?:{'|'.join(_STANDINGS)})\b"
_OPENS = r"(?:^|(?<=[,;|(\[\t·•/])\s*|(?<=\s[-–—])\s|(?<=[\w.])\s(?=(?-i:[A-Z])\w+:))"
# A key with a colon takes any value. With none, the value must look like one, as in "Tier II".
_FIELD = re.compile(
    rf"{_OPENS}(?:(?P<key>{'|'.join(_KEYS.values())})\s*(?:[:=\t]|\s[-–—]\s)\s*"
    r"(?P<value>(?:(?! \w+:)[^,;|\t·•\])])*)"
    rf"|(?:(?P<tier>tier[ /-]?|(?-i:T))(?P<level>{_A_TIER})[SWsw]?\b"
    rf"|(?P<status>{_KEYS['status']}) (?P<standing>{_A_STATUS})))",
    re.IGNORECASE,
)
_ROMAN_IN_BRACKETS = re.compile(
    r"(?<= )[(\[](VI|IV|V|I{1,3})(?:[ ,/]*(?:[SWsw]|strong|weak))?[)\]]"
)
_TIER_AFTER_NAME = re.compile(
    rf"(?<=\w) (?-i:Tier) ({_A_TIER})(?=$|[,;]| [-–—] | ?\(\D)", re.IGNORECASE
)
_IN_PASSING = re.compile(rf"\b(?:an?|is|are) tier[ -]({_A_TIER})\b", re.IGNORECASE)
_TAG = re.compile(r"#?\b(tier)[/_-]?([0-6]|[ivIV]+)\b|#(status)/([-+]?[0-3])\b")
_SIGNED = r"[-+−–][0-3]"
# Once a line has given a tier, a status beside it needs no label, or no punctuation.
_STATUS_BESIDE = re.compile(
    rf"\b(?:status|standing) ({_A_STATUS})|(?:[(\[,;|/)\]\t]|\s[-–—] ) ?"
    rf"({_SIGNED}|0(?!/)|(?:at )?(?:{'|'.join(_STANDINGS)}))"
    r"(?: with (?:us|the crew))?(?= ?[)\],;|/.\t]|$)",
    re.IGNORECASE,
)
# As in "Eels: +1", "Eels II W, -1" and "eels tier 2", which only a list of factions makes plain.
_IN_A_LIST = re.compile(
    rf"(?P<subject>[^\W\d][^:,(\[\t]*?)(?::? (?i:tier) (?P<tier>{_A_TIER})[SWsw]?\b.*"
    r"|[:,]? (?P<numeral>VI|IV|V|I{1,3}) ?(?:[SW]|strong|weak)(?:[,;] .*| [(\[].*)?"
    r"|\t(?P<cell>VI|IV|V|I{1,3})(?:\t.*)?"
    rf"|(?:[:,]?[ \t]| [-–—] )[(\[]?(?i:status:? )?(?P<status>{_SIGNED}|0)[)\]]?"
    r"(?:(?:[,;:]| [-–—]) .*| \(.*)?)"
)
_MENTIONS = {
    "tier": re.compile(rf"\btier\W{{1,3}}{_A_TIER}", re.IGNORECASE),
    "status": re.compile(
        rf"\b(?:status|standing|attitude|disposition|affinity|favou?r|rep(?:utation)?)\b"
        rf"(?:[^.]{{0,40}}?{_SIGNED}\b|[*:]+ [1-3]$)"
        rf"|^\W*(?:the )?(?:crew|pcs|party|players)\b\W{{1,6}}{_SIGNED}\b"
        rf"|{_SIGNED} status|\b(?:status|standing)\b[^.]{{0,40}}?\b(?:{'|'.join(_STANDINGS)})\b",
        re.IGNORECASE,
    ),
}
_MAY_HOLD_ONE = re.compile(r"tier|status|standing|relation|leader|boss|led by|[(\[][IV]|T\d", re.I)
_WITH_THE_CREW = re.compile(r"^(?:with )?(?:the )?(?:crew|pcs|party|players|us): ", re.IGNORECASE)
_A_CHANGE = re.compile(r".*(?:-+>|=>|→) *")
_SPELLED = {"zero": "0", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
# What comes before the tier in "Rise to Tier 3".
_A_GOAL = re.compile(r"\b(?:in|to|up|their|its|reach|raise|gain|(?-i:an?))$", re.IGNORECASE)
_BLANK = re.compile(r"|[-–—?]+|n/?a|none|null|tb[dc]|unknown", re.IGNORECASE)


class Facts(NamedTuple):
    """`values` are as written. `subject` is what the line names before them, if anything."""

    subject: str
    values: dict[str, str]


def key_called(title: str) -> str:
    return next((key for key, said in _KEYS.items() if re.fullmatch(said, title, re.I)), "")


def _latest(written: str) -> str:
    """In "2 -> 3" the value has changed, and 3 is what it is now."""
    return _A_CHANGE.sub("", written).lstrip("\"'([ ")


def tier_from(written: str) -> int | None:
    written = _latest(written)
    written = _SPELLED.get(written.lower(), written)
    found = re.match(rf"(?:tier |t)?({_A_TIER})(?! ?(?:[-–/,.]|or|to) ?[0-9IV])", written, re.I)
    try:
        return int(Tier().read(found[1])) if found else None
    except ValueError:
        return None


def status_from(written: str) -> int | None:
    """A number wins over a word beside it, as in "Hostile (-1)"."""
    # A spreadsheet may write -2 as (2) or as 2-, and a GM may not mean that.
    if re.fullmatch(r"\([1-3]\)?|[1-3] ?[-−–]", written):
        return None
    written = re.sub(r"[−–] ?|- ", "-", _latest(written).lower()).strip("\"' ")
    if re.match(r"[^(]* (?:with|to|towards) (?!(?:the )?(?:crew|us|pcs|party|players)\b)", written):
        return None
    number = re.match(
        r"(?:[a-z]+ ){0,2}\(?([-+±]? ?\d+)(?:\.0)?(?![\w/]|[.,-]\d| (?:or|to) )", written
    )
    if number:
        status = int(number[1].replace("±", "").replace(" ", "")[:9])
        return status if WAR <= status <= ALLIED else None
    word = re.match(r"\W*(?:at )?([a-z]+)\b(?! (?:is|was|has|ended|over|no)\b)", written)
    return _STANDINGS.get(word[1]) if word else None


def tier_in_passing(line: Line) -> str:
    """From a sentence such as "They are a tier II gang"."""
    found = _IN_PASSING.search(line.words) if "tier" in line.source.lower() else None
    return found[1] if found else ""


def mentioned(line: Line) -> list[str]:
    """Which of "tier" and "status" the line seems to give, in any words."""
    return [key for key, pattern in _MENTIONS.items() if pattern.search(line.source[:1000])]


def is_of_the_crew(line: Line) -> bool:
    """As "Crew: -1" is, in a list of how a faction stands with others."""
    return bool(_WITH_THE_CREW.match(bare(line.words)))


def is_only_facts(words: str) -> bool:
    """As "Tier II, weak hold" is. The label "Clock" may stand among them."""
    fact = rf"tier:? {_A_TIER}|status:? (?:{_A_STATUS})|{_SIGNED}|strong|weak|hold:?|clocks?"
    return bool(re.fullmatch(rf"(?:(?:{fact})[,;]? ?)+", words[:80], re.IGNORECASE))


def _in_row(line: Line) -> Facts:
    cells = {title: plain(cell) for title, cell in line.cells.items()}
    values = {key_called(title): cell for title, cell in cells.items() if key_called(title)}
    titles = ("faction", "faction name", "factions", "gang", "owner", "name", "group")
    subject = next((cells[title] for title in titles if title in cells), "")
    is_of_clocks = cells.keys() & {"size", "segments", "progress"} and "tier" not in values
    if A_TOTAL.fullmatch(subject) or (
        is_of_clocks and not cells.keys() & {"faction", "gang", "owner"}
    ):
        return Facts("", {})
    return Facts(subject, values)


def _in_words(words: str) -> Facts:
    values = dict[str, str]()
    start = len(words)
    for found in _FIELD.finditer(words):
        key = key_called(found["key"] or found["status"] or "tier")
        values.setdefault(
            key, (found["value"] or found["level"] or found["standing"] or "").strip()
        )
        start = min(start, found.start())
    if numeral := _ROMAN_IN_BRACKETS.search(words) or _TIER_AFTER_NAME.search(words):
        values.setdefault("tier", numeral[1])
        start = min(start, numeral.start())
    if "tier" in values and (beside := _STATUS_BESIDE.search(words, start)):
        values.setdefault("status", beside[1] or beside[2])
    subject = words[:start].strip(" \t,;:|([·•-–—")
    # In "Hold: weak, Tier: II" another field comes first. In "Ally: Rats (tier 1)" a name does.
    is_a_field = re.match(r"(?!faction:)[\w ]+: .", subject, re.I) and re.match(
        r"\W*\w+:", words[start:]
    )
    is_its_hold = re.fullmatch(r"(?:hold:? )?(?:strong|weak)(?: hold)?", subject, re.IGNORECASE)
    if _A_GOAL.search(subject):
        return Facts("", {})
    is_after_prose = subject.endswith(".") and re.match(r"\W*\w+:", words[start:])
    return Facts("" if is_a_field or is_its_hold or is_after_prose else subject, values)


@lru_cache(maxsize=512)
def facts_in(line: Line) -> Facts:
    """A value may also stand under a heading of its own, such as "Tier"."""
    if line.cells:
        facts = _in_row(line)
    elif line.parent and len(line.parent.source) < 30 and line.number < line.parent.number + 3:
        key = key_called(line.parent.words.strip(": "))
        words = _WITH_THE_CREW.sub("", line.words) if key == "status" else line.words
        is_its_value = key and len(line.source) < 60 and ":" not in words
        facts = Facts("", {key: words}) if is_its_value else _in_line(line)
    else:
        facts = _in_line(line)
    written = {key: value for key, value in facts.values.items() if not _BLANK.fullmatch(value)}
    return facts._replace(values=written)


def _in_line(line: Line) -> Facts:
    if line.role == "code" or len(line.source) > 400 or not _MAY_HOLD_ONE.search(line.source):
        return Facts("", {})
    facts = _in_words(bare(line.words))
    is_tags = line.role == "front matter" or "#" in line.source
    if not facts.values and is_tags:
        tags = _TAG.findall(line.words)
        return Facts("", {tag[0] or tag[2]: tag[1] or tag[3] for tag in reversed(tags)})
    return facts


def facts_in_a_list(line: Line) -> Facts:
    """As `facts_in`, where a line may be no more than a faction's name and a number."""
    facts = facts_in(line)
    words = bare(line.words)
    if facts.values.get("tier") or line.cells or not (found := _IN_A_LIST.fullmatch(words[:200])):
        return facts
    subject = found["subject"]
    is_a_name = found["tier"] or is_a_proper_name(subject)
    if not is_a_name or A_SENTENCE.match(subject) or is_a_fact_or_count(subject):
        return facts
    if _A_GOAL.search(subject):
        return facts
    beside = _STATUS_BESIDE.search(words, found.end("subject"))
    status = found["status"] or (beside and (beside[1] or beside[2]))
    values = {"tier": found["tier"] or found["numeral"] or found["cell"], "status": status}
    written = {key: value for key, value in values.items() if value}
    return (
        facts if facts.subject and facts.values and not values["tier"] else Facts(subject, written)
    )
