"""Reading a trigger as a GM types it, as in `fuse="round 3, 2 ticks to all: The boiler bursts"`."""

import re
from typing import Any

import tomli
from pydantic import ValidationError

from bstprep.errors import Malformed
from bstprep.model.encounter import ClockTrigger
from bstprep.model.spelling import fold, fold_key
from bstprep.model.wording import listed, quoted
from bstprep.model.words import MOMENTS, Moment

_NUMBER = r"([0-9]{1,4})(?![0-9]|-[0-9])"
_ANOTHER = r"(?:the )?(?:fullest )?(?:an)?other(?: clock)?\b"
# The first that fits wins, and its one group is the value.
_PHRASES = (
    ("round", rf"round[ =]*{_NUMBER}"),
    ("clears", rf"(?:clear|heal)s?[ =]*{_NUMBER}(?: ticks?\b(?![ =]+[0-9]))?"),
    ("ticks", rf"deals? {_NUMBER} ?ticks?(?= (?:to|on) (?:the )?(?:all|every|crew|attacker|mark))"),
    ("deals", rf"deals?[ =]*{_NUMBER}(?: ticks?\b(?![ =]+[0-9]))?(?: (?:to|on) {_ANOTHER})?"),
    ("ticks", rf"{_NUMBER} ?ticks?\b"),
    ("ticks", rf"ticks?[ =]*{_NUMBER}"),
    ("stress", rf"{_NUMBER} ?stress\b"),
    ("stress", rf"stress[ =]*{_NUMBER}"),
    ("heat", rf"{_NUMBER} ?heat\b"),
    ("heat", rf"heat[ =]*{_NUMBER}"),
    ("on", r"([1-6]-[1-6]|crit(?:ical)?|any)\b"),
    ("number", _NUMBER),
    ("who", r"(all|everyone|everybody|crew|attacker|mark(?! [0-9]))\b"),
    ("target", r"(other|another|self|itself)\b"),
    ("", r"(to|on|from|at|in|after|end|of|the|a|and|its|this|fullest|clock|roll|who|target)\b"),
    ("", r"(takes?|marks?)\b"),
    ("", r"([\s,;.=+])"),
)
_OUTCOMES = {"ticks", "stress", "clears", "deals", "heat"}
_SAME = {
    "everyone": "all",
    "everybody": "all",
    "crew": "all",
    "another": "other",
    "itself": "self",
}
_HOW = (
    'Write the rule and then, after a colon, any text: fuse="round 3, 2 ticks to all: The roof '
    'falls". The outcomes are N ticks, N stress, clears N, deals N and N heat.'
)


def moment_called(key: str) -> Moment | None:
    return next((moment for moment in MOMENTS if moment == fold_key(key)), None)


def _rule_words(when: Moment, typed: str) -> list[tuple[str, str]] | None:
    """Keys and their values, or None when some of it is no rule."""
    rest = fold(typed)
    said = []
    while rest:
        fits = ((key, found) for key, pattern in _PHRASES if (found := re.match(pattern, rest)))
        key, found = next(fits, ("", None))
        if not found:
            return None
        # A number alone is the round of a fuse, or the result that sets off an attack's trigger.
        if key == "number" and when in ("fuse", "attacked"):
            key = "round" if when == "fuse" else "on"
        elif key == "number":
            return None
        if key:
            said.append((key, _SAME.get(found[1], found[1])))
        rest = rest[found.end() :]
    return said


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
        if not pieces[0].islower() and len(keys) > 1 and not _OUTCOMES & dict(said).keys():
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
