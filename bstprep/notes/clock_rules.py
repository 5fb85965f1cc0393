"""Turning the rules that a clock's text plainly states into the keys that bstprep plays."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from bstprep.model import limits
from bstprep.model.clock_text import stated_rules, text_warnings
from bstprep.model.encounter import ClockRules
from bstprep.model.spelling import clean
from bstprep.model.wording import quoted
from bstprep.notes.clock_line import ClockLine, Unreadable
from bstprep.notes.markup import ASIDE, FOR_THE_GM
from bstprep.notes.naming import NOT_AFTER_A_TITLE, sentences
from bstprep.notes.trigger_text import capitalised, read_outcomes, take_triggers, unread_moment
from bstprep.notes.vocabulary import any_case

if TYPE_CHECKING:
    from bstprep.rules.factions import Scheme

_IT = r"(?:it|this|(?:the|this|its|his|her|their) clock)"
_FILLS = (
    rf"\b(?:(?:when|once|if|after|as soon as) (?:{_IT}(?:['’]s| is| gets| has)? )?"
    r"(?:fills|filled|full|completes|completed?)(?: up| in)?|(?:up)?on (?:fill(?:ing)?|completion))"
    r"\b(?! with| of)"
)
# The rest of a sentence, and of the next if it carries on from there.
_REST = rf"(?:(?!{NOT_AFTER_A_TITLE}\.)[^!?])*[.!?]*"
_THEN = rf"{_REST}(?: (?:after that|afterwards|from then on|then)\b{_REST})?"
_WHEN_IT_FILLS = any_case(rf"\(?{_FILLS}[\s,:–—-]*(?P<then>{_THEN})")
_MEANWHILE = any_case(
    r"[,;] (?=[^,;]*\b(?:(?:un)?till? then|meanwhile|while (?:it is |it['’]s )?open)\b)"
)
_FILLING_IT = any_case(rf"\bfilling {_IT}\b[^.!?]*[.!?]*")
_CLAUSE_END = re.compile(r"[.!?,;(]|\s[-–—]\s")
_LABELLED = {
    "tell": re.compile(rf"(?<![a-z] )\b[Tt]ell ?[:=] ?(?P<words>{_REST})"),
    "move": re.compile(rf"(?<![a-z] )\b(?:[Ss]ignature )?[Mm]ove ?[:=] ?(?P<words>{_REST})"),
}
_PRIVATE = any_case(rf"{ASIDE.pattern}\.?|(?<![a-z] )\b{FOR_THE_GM}(?P<sentence>{_REST})")
_DICE = any_case(r"[-+−–][1-9] ?(?:d|die|dice)\b")
_A_SECOND_CLOCK = re.compile(r"[(\[](?:\d\d? ?/ ?\d\d?|[468])[)\]]|\b\d\d?-clock|^[x×] ?[2-9]\b")
_A_FIXED_POSITION = any_case(
    r"\b(?:(?:rolls?|actions?|attacks?|position) (?:is|are|becomes?) (?:always )?desperate"
    r"|desperate position)\b"
)
_WEAK = any_case(r"\b(?:not )?(?:weak|vulnerable) to \w+")
_REPEATS = any_case(r"(?:^|[(,.] ?)repeat(?:s|ing)(?:$|[),.])")


def _private_apart(text: str) -> tuple[str, str]:
    """The text, and the asides in it that are for the GM alone. Other text may be read out."""
    asides = [found["aside"] or found["sentence"] or "" for found in _PRIVATE.finditer(text)]
    return _PRIVATE.sub("", text).strip(), sentences(*asides)


def _when_full(text: str) -> tuple[str, str]:
    """The text without what happens when the clock fills, and that."""
    if found := _WHEN_IT_FILLS.search(text):
        start = found.start()
        then = found["then"]
        if not any(map(str.isalnum, then)):
            # It came first, as in "-1 position, two enemies die when it fills".
            start = max((end.end() for end in _CLAUSE_END.finditer(text, 0, start)), default=0)
            then = text[start : found.start()].rstrip() + then
    elif found := _FILLING_IT.search(text):
        start = found.start()
        then = found[0]
    else:
        return text, ""
    after = text[found.end() :].lstrip(") ")
    if meanwhile := _MEANWHILE.search(then):
        after = f"{then[meanwhile.end() :]} {after}"
        then = then[: meanwhile.start()]
    before = re.sub(r"(?:[\s,;(–—-]|\b(?:and|but)\b){1,20}$", "", text[:start])
    then = then.strip() if "(" in then else then.replace(")", "").strip()
    return sentences(before, after), capitalised(then)


def _standing_rules(text: str, others: Sequence[str]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for said, key, value, _ in (claim for claim in stated_rules(text, others) if claim.is_plain):
        if key == "guards":
            keys.setdefault(key, value)
        elif isinstance(value, str):
            keys[key] = list(dict.fromkeys([*keys.get(key, ()), value]))
        elif abs(value) > 2:
            raise Unreadable(f"{quoted(said)} is too much. A clock shifts {key} by 2 at most.")
        elif keys.setdefault(key, value) != value:
            raise Unreadable(f"this shifts {key} by both {keys[key]:+} and {value:+}. Keep one.")
    return keys


def read_rules(text: str, others: Sequence[str] = ()) -> dict[str, Any]:
    """The keys that the words state, with what is left of them under "text".

    `others` are the names of the fight's other clocks. A rule that is negated, hedged or meant for
    the enemy stays in the text, where `clock_text.text_warnings` points it out.
    """
    if len(text) > limits.TEXT:
        raise Unreadable(f"this text is too long; the limit is {limits.TEXT} letters.")
    keys: dict[str, Any] = {}
    text, keys["notes"] = _private_apart(clean(text))
    for key, pattern in _LABELLED.items():
        if found := pattern.search(text):
            keys[key] = capitalised(found["words"].strip('"“” '))
            text = sentences(text[: found.start()].rstrip(",; "), text[found.end() :])
    text, on_fill = _when_full(text)
    text, triggers = take_triggers(text)
    outcomes, is_all_rule = read_outcomes("full", on_fill)
    if outcomes:
        triggers.append({"when": "full", **outcomes})
    keys |= _standing_rules(text, others) | {"text": text, "triggers": triggers[: limits.TRIGGERS]}
    keys["on_fill"] = "" if outcomes and is_all_rule else on_fill
    return {key: value for key, value in keys.items() if value}


def unplayed(clock: ClockRules) -> Iterator[str]:
    """What a text seems to promise that `text_warnings` does not already point out."""
    if dice := _DICE.search(clock.text):
        yield f"no clock changes a dice pool, so {quoted(dice[0])} is left to you."
    if second := _A_SECOND_CLOCK.search(f"{clock.text} {clock.on_fill}"):
        yield f"{quoted(second[0])} stays in its text. For a second clock, give it its own line."
    if not clock.triggers and not text_warnings(clock) and (moment := unread_moment(clock.text)):
        yield f"the rule with {quoted(moment)} was not understood, so it is only text."
    if fixed := _A_FIXED_POSITION.search(clock.text):
        yield f"{quoted(fixed[0])} is left to you. To shift every roll, write: -1 position"
    if not clock.weak_to and (weak := _WEAK.search(clock.text)):
        yield f"{quoted(weak[0])} was not understood as one of the actions, so it is not played."


def while_open(text: str) -> str:
    """The text without what happens when the clock fills."""
    return _when_full(clean(text[: limits.TEXT]))[0]


def as_scheme(clock: ClockLine) -> "Scheme":
    """A clock outside a fight has no rules, so its text is kept as notes."""
    # It brings in the rules of downtime, which reading a fight need not wait for.
    from bstprep.rules.factions import Scheme

    text, private = _private_apart(clean(clock.text[: limits.TEXT - 100]))
    notes, on_fill = _when_full(text)
    scheme = Scheme(clock.name, clock.size or None, clock.filled, clock.hidden, on_fill)
    return scheme._replace(notes=sentences(notes, private), repeats=bool(_REPEATS.search(notes)))
