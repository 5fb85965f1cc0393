"""Reading a faction's tier, hold, status and leader from one line of its page."""

import re
from functools import lru_cache
from typing import NamedTuple

from bstprep.model.faction import ALLIED, WAR, Hold
from bstprep.model.fields import Tier
from bstprep.notes.line import Line
from bstprep.notes.naming import is_a_proper_name
from bstprep.notes.vocabulary import A_PROPERTY, A_SENTENCE, A_TOTAL, LISTS, any_case, meaning

BOOKS_STANDINGS = ("war", "hostile", "interfering", "neutral", "helpful", "friendly", "allies")
_A_STANDING = rf"(?:at )?(?:{'|'.join(LISTS['standings'].values())})\b"
_US = r"(?:the[ _])?(?:crew|pcs|party|players|us)"
_KEYS = {
    "tier": r"(?:faction[ _-])?tier(?: ?(?:/|&|and)? ?hold)?",
    "status": r"(?:(?:crew|faction|pc|party|current)[ _-]?)?(?:status|standing|relation(?:ship)?)"
    rf"(?:[ _](?:with|to|towards?)[ _]{_US})?",
    "leader": r"leader|boss|led by",
    "hold": r"hold",
}
_A_KEY = any_case("|".join(f"(?P<{key}>{said})" for key, said in _KEYS.items()))
_A_TIER = r"(?:[0-9]+(?:\.0)?|(?-i:[IVX]+|[ivx]+))(?=[SWsw]?\b)"
_A_STATUS = rf"[-+−–] ?[0-9]+|[0-9]+\b|{_A_STANDING}"
_SIGNED = r"[-+−–][0-3]"
_OPENS = r"(?:^|(?<=[,;|(\[\t·•/])\s*|(?<=\s[-–—])\s|(?<=[\w.])\s(?=(?-i:[A-Z])\w+:))"
# A key with a colon takes any value. With none, the value must look like one, as in "Tier II".
_FIELD = any_case(
    rf"{_OPENS}(?:(?P<key>{'|'.join(_KEYS.values())})\s*(?:[:=\t]|\s[-–—]\s)\s*"
    r"(?P<value>(?:(?! \w+:)[^,;|\t·•\])])*)"
    rf"|(?:(?:tier[ /-]?|(?-i:T))(?P<level>{_A_TIER})[SWsw]?\b(?! (?!status)(?-i:[a-z]+s) \w)"
    rf"|(?P<status>{_KEYS['status']}) (?P<standing>{_A_STATUS})))"
)
_ROMAN = r"(?:VI|IV|V|I{1,3})"
_A_HOLD = r"(?:[SWsw]|[Ss]trong|[Ww]eak)\b"
# As in "Eels (II)" and "Eels Tier 2". This is what to replace with a comma and a label.
_BEFORE_A_TIER = re.compile(
    rf" [(\[](?={_ROMAN}(?:[ ,/]*{_A_HOLD})?[)\]])"
    rf"|\b([A-Z]\S*) Tier (?={_A_TIER}(?:$|[,;]| [-–—] | ?\(\D))"
)
_IN_PASSING = any_case(rf"\b(?:an?|is|are) tier[ -]({_A_TIER})\b")
_TAG = re.compile(r"#?\b(tier)[/_-]?([0-6]|[ivIV]+)\b|#(status)/([-+]?[0-3])\b")
# Once a line has given a tier, a status or a hold beside it needs no label.
_STATUS_BESIDE = any_case(
    rf"\b(?:status|standing) ({_A_STATUS})|(?:[(\[,;|/)\]\t]|\s[-–—] ) ?"
    rf"({_SIGNED}|0(?!/)|{_A_STANDING})(?: with {_US})?(?= ?[)\],;|/.\t]|$)"
)
_HOLD_BESIDE = any_case(
    r"(?:(?-i:[\dIV])[ \t/,(-]*|\bhold )(strong|weak|(?-i:[SW]))\b(?! (?!hold|status)[a-z])"
    r"|\b(strong|weak) hold\b"
)
# As in "Eels: +1", "Eels II W, -1" and "eels tier 2", which only a list of factions makes plain.
_IN_A_LIST = re.compile(
    r"(?P<name>[^\W\d][^:,(\[\t]{0,99}?)"
    rf"(?:(?P<tier>:? (?i:tier) (?={_A_TIER})|[:,]? (?={_ROMAN} ?{_A_HOLD})|\t(?={_ROMAN}\b(?! )))"
    r"|(?P<status>(?:[:,]?[ \t]| [-–—] )[(\[]?(?i:status:? )?)"
    rf"(?=(?:{_SIGNED}|0)[)\]]?(?:$|[,;:] | [-–—(])))"
)
# As in "Orla Finch (leader, patient)". A former leader, or another gang's, does not fit.
_A_LEADER = any_case(
    r"(?:^|[:;)] ?[.,]? ?)(?P<name>[^:;,()\t]{2,60}?)(?: ?\(|[,:\t] ?| [-–—] )"
    r"(?:(?:the|their|gang|current) )?(?:leader|boss)(?:$|[,;.)\t])"
)
_MENTIONS = {
    "tier": any_case(rf"\btier\W{{1,3}}{_A_TIER}"),
    "status": any_case(
        rf"\b(?:status|standing|attitude|disposition|affinity|favou?r|rep(?:utation)?)\b"
        rf"(?:[^.]{{0,40}}?{_SIGNED}\b|[*:]+ [1-3]$)|^\W*{_US}\b\W{{1,6}}{_SIGNED}\b"
        rf"|{_SIGNED} status|\b(?:status|standing)\b[^.]{{0,40}}?\b{_A_STANDING}"
    ),
}
_MAY_HOLD_ONE = re.compile(r"tier|hold|status|standing|relation|leader|boss|led by|[(\[][iv]|\bt\d")
# As in "Crew: -1", in a list of how a faction stands with others.
WITH_THE_CREW = any_case(rf"^(?:with )?{_US}: ")
_SPELLED = {"zero": "0", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
# What comes before the tier in "Rise to Tier 3" and "Crews start at Tier 0".
_LEADS_ON = any_case(r"\b(?:at|in|to|up|their|its|reach|raise|gain|(?-i:an?))$")
_BLANK = any_case(r"|[-–—?~]+|n/?a|none|null|tb[dc]|unknown")
_FACTION_COLUMNS = ("faction", "faction name", "factions", "gang", "owner")
_PEOPLE_COLUMNS = {"name", "npc", "character", "person", "contact", "member"}
_CLOCK_COLUMNS = {"size", "segments", "progress", "max", "filled", "ticks"}


class Facts(NamedTuple):
    """`values` are as written. `subject` is what the line names before them, if anything."""

    subject: str = ""
    values: dict[str, str] = {}


def _key_called(title: str) -> str:
    found = _A_KEY.fullmatch(title)
    return found.lastgroup or "" if found else ""


def _latest(written: str) -> str:
    """In "2 -> 3" the value has changed, and 3 is what it is now."""
    return re.split(r"->|=>|→", written)[-1].lstrip("\"'([ ")


def tier_from(written: str) -> int | None:
    written = _latest(written)
    written = _SPELLED.get(written.lower(), written)
    found = re.match(rf"(?:tier |t)?({_A_TIER})(?! ?(?:[-–/,.]|or|to) ?[0-9IV])", written, re.I)
    try:
        return int(Tier().read(found[1])) if found else None
    except ValueError:
        return None


def hold_from(written: str) -> Hold | None:
    word = re.split(r"\W", _latest(written).lower())[0]
    return "strong" if word in ("s", "strong") else "weak" if word in ("w", "weak") else None


def status_from(written: str) -> int | None:
    """A number wins over a word beside it, as in "Hostile (-1)"."""
    # A spreadsheet may write -2 as (2) or as 2-, and a GM may not mean that.
    if re.fullmatch(r"\([1-3]\)?|[1-3] ?[-−–]", written):
        return None
    written = re.sub(r"[−–] ?|- ", "-", _latest(written).lower()).strip("\"' ")
    if re.match(rf"[^(]* (?:with|of|to|towards) (?!{_US}\b)", written):
        return None
    a_number = r"(?:[a-z]+ ){0,2}\(?([-+±]? ?\d+)(?:\.0+)?(?![\w/]|[.,-]\d| (?:or|to) )"
    if number := re.match(a_number, written):
        status = int(number[1].replace("±", "").replace(" ", "")[:9])
        return status if WAR <= status <= ALLIED else None
    word = re.match(r"\W*(?:at )?([a-z]+)\b(?! (?:is|was|has|ended|over|no)\b)", written)
    return int(meant) if word and (meant := meaning("standings", word[1])) else None


def tier_in_passing(line: Line) -> str:
    """From a sentence such as "They are a tier II gang"."""
    found = _IN_PASSING.search(line.words) if "tier" in line.source.lower() else None
    return found[1] if found else ""


def leader_in(line: Line) -> str:
    """From a list of a faction's people."""
    if not re.search("leader|boss", line.source.lower()):
        return ""
    found = _A_LEADER.search(line.bare[:400])
    return found["name"].strip() if found and is_a_proper_name(found["name"]) else ""


def is_unread(line: Line, key: str) -> bool:
    """Whether the line seems to give a "tier" or a "status" in words that were not understood."""
    return bool(_MENTIONS[key].search(line.source[:1000])) and key not in facts_in(line).values


def is_only_facts(words: str) -> bool:
    """As "Tier II, weak hold" is. The label "Clock" may stand among them."""
    fact = rf"tier:? {_A_TIER}|status:? (?:{_A_STATUS})|{_SIGNED}|strong|weak|hold:?|clocks?"
    return bool(re.fullmatch(rf"(?:(?:{fact})[,;.]? ?)+", words[:80], re.IGNORECASE))


def has_faction_column(line: Line) -> bool:
    """Beside a column of people's names, it only says whom they work for."""
    is_of_people = line.cells.keys() & _PEOPLE_COLUMNS and not line.cells.keys() & _CLOCK_COLUMNS
    return not is_of_people and any(title in line.cells for title in _FACTION_COLUMNS)


def _in_row(line: Line) -> Facts:
    cells = line.cells
    values = {_key_called(title): cell for title, cell in cells.items() if _key_called(title)}
    is_of_clocks = cells.keys() & _CLOCK_COLUMNS and "tier" not in values
    is_of_others = is_of_clocks or cells.keys() & {"faction", "role", "playbook"}
    titles = [*_FACTION_COLUMNS, "name", "group", "title"]
    # The names may stand under their sort, as in "Underworld | Tier | Hold".
    titles += [title for title in list(cells)[:1] if "tier" in values and not _key_called(title)]
    subject = next((cells[title] for title in titles if title in cells), "")
    is_nobody = A_TOTAL.fullmatch(subject) or (is_of_others and not has_faction_column(line))
    return Facts() if is_nobody else Facts(subject, values)


def _in_words(words: str) -> Facts:
    words = _BEFORE_A_TIER.sub(r"\1, tier ", words)
    fields = list(_FIELD.finditer(words))
    values = dict[str, str]()
    for found in fields:
        value = found["value"] or found["level"] or found["standing"] or ""
        values.setdefault(_key_called(found["key"] or found["status"] or "tier"), value.strip())
    start = fields[0].start() if fields else len(words)
    if "tier" in values and (beside := _STATUS_BESIDE.search(words, start)):
        values.setdefault("status", beside[1] or beside[2])
    if ("tier" in values or is_only_facts(words)) and (hold := _HOLD_BESIDE.search(words)):
        values.setdefault("hold", hold[1] or hold[2])
    subject = words[:start].strip(" \t,;:|([·•-–—")
    # In "Turf: docks, Tier: II" another field comes first. In "Ally: Rats (tier 1)" a name does.
    is_a_field = re.match(r"(?i)(?!faction:)[\w ]+: .|.*\.$", subject)
    is_nobody = is_only_facts(subject) or (is_a_field and re.match(r"\W*\w+:", words[start:]))
    return Facts() if _LEADS_ON.search(subject) else Facts("" if is_nobody else subject, values)


def _in_line(line: Line, in_a_list: bool) -> Facts:
    title = line.parent
    is_close = len(title.source) < 30 and line.number < title.number + 3 and len(line.source) < 60
    if is_close and line.role != "heading" and (key := _key_called(title.words.strip(": "))):
        words = WITH_THE_CREW.sub("", line.words) if key == "status" else line.words
        if ":" not in words:
            return Facts("", {key: words})
    if in_a_list and (found := _IN_A_LIST.match(line.bare)):
        name = found["name"]
        is_prose = A_SENTENCE.match(name) or A_PROPERTY.fullmatch(name)
        if not is_prose and (is_a_proper_name(name) or "tier" in found[0].lower()):
            return _in_words(f"{name}, {found.lastgroup} {line.bare[found.end() :]}")
    if not _MAY_HOLD_ONE.search(line.source.lower()):
        return Facts()
    facts = _in_words(line.bare)
    is_tags = "#" in line.source or "tag" in line.key + title.key
    if tags := is_tags and not facts.values and _TAG.findall(line.words):
        return Facts("", {tag[0] or tag[2]: tag[1] or tag[3] for tag in reversed(tags)})
    return facts


@lru_cache(maxsize=512)
def facts_in(line: Line, in_a_list: bool = False) -> Facts:
    """A value may also stand under a heading of its own, such as "Tier".

    `in_a_list` of factions, a line may be no more than a name and a number.
    """
    if line.role == "code" or (len(line.source) > 400 and not line.cells):
        return Facts()
    subject, values = _in_row(line) if line.cells else _in_line(line, in_a_list)
    if hold := _HOLD_BESIDE.search(values.get("tier", "")):
        values.setdefault("hold", hold[1] or hold[2])
    return Facts(subject, {key: said for key, said in values.items() if not _BLANK.fullmatch(said)})
