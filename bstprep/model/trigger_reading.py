"""The reader for a trigger's rule, as in `fuse="round 3, 2 ticks to all: The boiler bursts"`."""

import re
from collections.abc import Iterator
from typing import Any

import tomli
from pydantic import ValidationError

from bstprep.errors import Malformed
from bstprep.model.encounter import ClockTrigger
from bstprep.model.spelling import fold, fold_key
from bstprep.model.wording import listed, quoted
from bstprep.model.words import MOMENTS, Moment

NUMBERS = {"an": 1, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
OUTCOMES = ("ticks", "stress", "clears", "deals", "heat")
EVERYONE = (
    r"(?:every(?:one|body)|(?:each|every) (?:pc|player|scoundrel|character)|(?:the whole )?crew"
    r"|(?:all |the )+(?:pcs|players|scoundrels|characters)|all|pcs)"
)
ANOTHER = r"(?:(?:the )?fullest(?: other)?|(?:the |an ?|one )?other)(?: clock| enemy)?\b"
_DIGITS = r"([0-9]{1,4})(?![0-9]|-[0-9])"
_NUMBER = rf"([0-9]{{1,4}}(?![0-9]|-[0-9])|(?:{'|'.join(NUMBERS)})\b)"
_MORE = r" ?(?:extra |more )?"
# In "clears 2 ticks=1" the word begins the next phrase, and "clears 2 stress" is not ticks.
_OF_THEM = r"(?! (?:stress|harm|heat)\b(?![ =]+[0-9]))(?: (?:ticks?|segments?)\b(?![ =]+[0-9]))?"
_MENDS = r"(?:clear|heal|remove|regain|recover|repair|regenerate)s?"
# The first that fits wins. Its one group is the value, unless that follows the key.
_PHRASES = (
    ("round", rf"round[ =]*{_DIGITS}"),
    ("clears", rf"{_MENDS}[ =]*{_NUMBER}{_OF_THEM}"),
    ("ticks", rf"deals? {_NUMBER} ?ticks?(?= (?:to|on) (?:the )?(?:{EVERYONE}|attacker|mark))"),
    ("deals", rf"deals?[ =]*{_NUMBER}{_OF_THEM}(?: (?:to|on) {ANOTHER})?"),
    *((key, rf"{_NUMBER}{_MORE}{key}?\b") for key in ("ticks", "stress", "heat")),
    *((key, rf"{key}?[ =]*{_DIGITS}") for key in ("ticks", "stress", "heat")),
    ("on", r"([1-6]-[1-6]|crit(?:ical)?|any)\b"),
    ("number", _DIGITS),
    ("who all", rf"({EVERYONE})\b"),
    ("who attacker", r"((?:that )?attackers?)\b"),
    ("who mark", rf"(mark)\b(?! [0-9]| (?:{'|'.join(NUMBERS)})\b)"),
    ("target other", f"({ANOTHER})"),
    ("target self", r"(self|itself)\b"),
    ("", r"((?:to|on|from|at|in|after|end|of|the|a|and|its|this|clock|roll|who|target)\b)"),
    ("", r"((?:takes?|marks?)\b|[\s,;.=+])"),
    ("text", r"(\w[\w-]*|.)"),
)
_ANY_PHRASE = "|".join(pattern for _, pattern in _PHRASES)
_HOW = (
    'Write the rule and then, after a colon, any text: fuse="round 3, 2 ticks to all: The roof '
    'falls". The outcomes are N ticks, N stress, clears N, deals N and N heat.'
)


def phrases_in(words: str) -> Iterator[tuple[str, str]]:
    """Keys and their values. A lone "number" has that key, and any other word has "text"."""
    for found in re.finditer(_ANY_PHRASE, fold(words)):
        place = found.lastindex or 1
        key, _, value = _PHRASES[place - 1][0].partition(" ")
        if key:
            yield key, value or found[place]


def moment_called(key: str) -> Moment | None:
    return next((moment for moment in MOMENTS if moment == fold_key(key)), None)


def _rule_words(when: Moment, typed: str) -> list[tuple[str, str]] | None:
    """Keys and their values, or None when some of it is no rule. A rule's amounts are digits."""
    # A number alone is the round of a fuse, or the result that sets off an attack's trigger.
    alone = {"fuse": "round", "attacked": "on"}.get(when, "text")
    said = [(alone if key == "number" else key, value) for key, value in phrases_in(typed)]
    return None if any(key == "text" or value in NUMBERS for key, value in said) else said


def _checked(keys: Any) -> ClockTrigger:
    try:
        return ClockTrigger.model_validate(keys)
    except ValidationError as error:
        wrong = error.errors()[0]
        known = f"a trigger needs `when`, and its keys are {listed(ClockTrigger.model_fields)}."
        cause = wrong.get("ctx", {}).get("error", known)
        raise Malformed(f"{(*wrong['loc'], 'trigger')[0]}: {cause}") from None


def read_trigger(when: Moment, typed: str) -> ClockTrigger:
    """Rule words come first. What follows them after a colon is text, as is a line with none."""
    pieces = typed.split(":")
    keys = {"when": str(when)}
    while pieces and (said := _rule_words(when, pieces[0])) is not None:
        # Text such as "The end" or "At 12" is made of rule words too.
        is_text = not pieces[0].islower() and (len(keys) > 1 or not said)
        if is_text and pieces[0].strip() and dict(said).keys().isdisjoint(OUTCOMES):
            break
        pieces.pop(0)
        for key, value in said:
            if keys.setdefault(key, value) != value:
                raise Malformed(f"{quoted(typed)} gives {key} twice.", hint=_HOW)
    keys["text"] = ":".join(pieces).strip()
    if keys["text"] == typed.strip() and re.search("[0-9]", typed):
        raise Malformed(f"{quoted(typed)} is not a rule that bstprep can play.", hint=_HOW)
    if when == "fuse" and "round" not in keys:
        raise Malformed("A fuse needs the round at whose end it goes off.", hint=_HOW)
    return _checked(keys)


def read_triggers(typed: str) -> list[ClockTrigger]:
    """Tables as the file has them, or one trigger that begins with its moment."""
    if typed.lstrip().startswith(("{", "[")):
        try:
            tables = tomli.loads(f"triggers = {typed}")["triggers"]
        except (tomli.TOMLDecodeError, RecursionError):
            hint = 'Write it as in the file: { when = "each_round", clears = 1 }.'
            raise Malformed(f"{quoted(typed)} is not a trigger.", hint=hint) from None
        return [_checked(table) for table in (tables if isinstance(tables, list) else [tables])]
    start = re.match(r"\s*(?:when[ =]+)?(each[ _-]round|[a-z]+)\b(.*)", typed, re.I | re.DOTALL)
    if not start or not (when := moment_called(start[1])):
        raise Malformed(f"A trigger begins with its moment: {listed(MOMENTS, 'or')}.", hint=_HOW)
    return [read_trigger(when, start[2])]
