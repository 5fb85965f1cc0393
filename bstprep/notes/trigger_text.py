"""Finding triggers in ordinary sentences, such as "2 ticks to everyone each round"."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from bstprep.model.clock_text import HEDGE, stated_shifts
from bstprep.model.encounter import ClockTrigger
from bstprep.model.spelling import fold
from bstprep.model.trigger_reading import ANOTHER, EVERYONE, NUMBERS, OUTCOMES, phrases_in
from bstprep.model.words import Moment
from bstprep.notes.naming import NOT_AFTER_A_TITLE, sentences
from bstprep.notes.vocabulary import any_case

Keys = dict[str, Any]

_N = rf"(?:\d\d?|{'|'.join(NUMBERS)})"
_WHEN = r"(?:when(?:ever)?|(?:each|every|any) ?time|if|on|after)"
_RESULT = r"(?:an? )?(?P<on>[1-6](?: ?[-–/] ?| to | or )[1-6]|6|crit(?:ical)?|miss|fail(?:ure)?)"
_HIM = r"(?:him|her|it|them|this(?: clock)?)"
_AN_ATTACK = rf"(?:an? |any |the )?attacks?(?: roll)?(?: (?:on|against) {_HIM})?"
_SOMEONE = r"(?:an? (?:pc|player|scoundrel|character|attacker)|someone|anyone|you|the crew)"
_TO_ATTACK = r"(?:to (?:attack|hit)|(?:when |while )?attacking|against|on an attack on)"
_IS = r"(?:(?:it|he|she|they|this)(?: is| are|['’]s) )?"
_ROUND = r"(?:(?:at )?(?:the )?end of |after |in |on |at )"
_HALF = r"half(?:[- ]?(?:way|full|filled))?"
_MOMENTS: tuple[tuple[Moment, str], ...] = (
    ("attacked", rf"{_WHEN} {_AN_ATTACK} (?:rolls?|is|gets|comes up|of|with) {_RESULT}"),
    ("attacked", rf"{_WHEN} {_AN_ATTACK} (?P<on>miss|fail)e?s"),
    ("attacked", rf"{_WHEN} (?:an? )?(?P<on>miss|fail)ed attack"),
    ("attacked", rf"{_WHEN} {_SOMEONE} rolls? {_RESULT} {_TO_ATTACK} {_HIM}"),
    ("attacked", rf"{_WHEN} {_SOMEONE} attacks? {_HIM} (?:and (?:rolls?|gets?)|with) {_RESULT}"),
    ("attacked", rf"(?:{_WHEN} {_IS})?attacked (?:with|on) {_RESULT}"),
    ("attacked", rf"on {_RESULT}(?: (?:attack|against {_HIM})|(?=[,:]? (?:the )?attacker))"),
    ("attacked", rf"{_WHEN} (?:{_IS}attacked|{_SOMEONE} attacks? {_HIM})"),
    ("attacked", rf"{_WHEN} {_IS}(?P<on>hit)"),
    ("each_round", rf"{_ROUND}?(?:each|every|per) round"),
    ("fuse", rf"{_ROUND}(?:round (?P<round>{_N})|(?P<rounds>{_N}) rounds)"),
    ("half", rf"(?:at|(?:when|once) {_IS}(?:at )?) ?{_HALF}(?! [a-z]+ed)"),
)
# Every moment has one of these, and compiling the patterns above is slow.
_MAY_SAY_WHEN = any_case(r"attack|hit|round|turn|half|roll|against|\bon ")
_FROM_ROUND = any_case(rf",? ?\b(?:from|starting(?: in| on| from| at)?) round ({_N})(?: on\b)?")
_RESULTS = {"miss": "1-3", "fail": "1-3", "failure": "1-3", "hit": "4-6", "crit": "critical"}
# In a sentence, "deals 2 ticks" is to the crew unless it names another clock.
_DEALS = rf"\bdeals? (?!{_N}(?:(?: ticks?)? (?:to|on) {ANOTHER}|\W*$))"
_JOINING = any_case(r"\b@joining\b|\W")
# "Everyone in the water" is not everyone, and ticks that a clock takes are not the crew's.
_NARROWED = re.compile(
    rf"{EVERYONE} (?:[io]n|near(?:by)?|who|that|within|under|still|out|caught|standing|else|but)\b"
    r"|\b(?:gains?|advances?|fills?|enem(?:y|ies)|all(?:y|ies))\b|^\W*(?:(?:it|he|she) )?takes\b"
    r"|\ball (?!pcs|scoundrels)[a-z]*[^\Wr]s\b|(?<!the )(?<!whole )\bcrew|(?:his|her) mark|ticks \d"
)
# "Everyone clears 1 stress" is the opposite of a cost.
_A_RELIEF = any_case(r"\b(?:clear|heal|recover|regain|remove|lose|reduce|shed|less|fewer)")
_SENTENCE = re.compile(rf"(?:(?!{NOT_AFTER_A_TITLE}\.)[^!?;])+[.!?;]*")
_CLAUSE_BREAK = re.compile(r"(, (?:and )?| [-–—] | and (?=\+?\d+ (?:tick|stress)|[-+−–]\d))")
_STILL_OPEN = any_case(
    r"\b(?:until|while) (?:(?:it|this|the|his|her|clock|is|it['’]s) )*"
    r"(?:open|full|fill(?:s|ed)),? ?"
)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _number(word: str) -> int:
    return NUMBERS.get(word.lower()) or int(word)


def _is_possible(keys: Keys) -> bool:
    try:
        return bool(ClockTrigger.model_validate(keys))
    except ValidationError:
        return False


def read_outcomes(when: Moment, words: str) -> tuple[Keys, bool]:
    """The amounts that the words plainly state, and whether they say nothing else."""
    words = re.sub(_DEALS, "", fold(words))
    keys: Keys = {}
    rest = ""
    for key, said in phrases_in(words):
        value = _number(said) if key in OUTCOMES else said
        if key not in (*OUTCOMES, "who", "target"):
            rest += _JOINING.sub("", said)
        elif said != "self" and keys.setdefault(key, value) != value:
            return {}, False
    hurts = "ticks" in keys or "stress" in keys
    who = keys.get("who") if hurts else keys.pop("who", None)
    is_sound = (
        all(keys.values())
        and _is_possible({"when": when} | keys)
        and not (_NARROWED.search(re.sub(ANOTHER, "", words)) or HEDGE.search(words))
        and not (re.search(r"\d", rest) or ("target" in keys and "clears" not in keys))
        and not (hurts and not who and (rest or when == "full"))
        and not (_A_RELIEF.search(words) and ("clears" not in keys or (who and not hurts)))
        and not (when in ("each_round", "fuse") and who == "attacker")
        and not (when == "full" and "clears" in keys and "target" not in keys)
    )
    return (keys, not rest) if is_sound else ({}, False)


def _moment_in(clause: str) -> tuple[Keys, str] | None:
    """The keys that say when, and the clause without those words."""
    for when, pattern in _MOMENTS if _MAY_SAY_WHEN.search(clause) else ():
        if found := re.search(rf"\b(?:{pattern})\b(?![-–/]\d):?", clause, re.IGNORECASE):
            said = {key: value.lower() for key, value in found.groupdict().items() if value}
            keys: Keys = {"when": when}
            if when == "attacked":
                on = re.sub(r" ?[-–/] ?| to | or ", "-", said.get("on", "any"))
                keys["on"] = _RESULTS.get(on, on)
            if when == "fuse":
                keys["round"] = _number(said.get("round") or said["rounds"])
            rest = f"{clause[: found.start()].strip()} {clause[found.end() :].strip()}"
            return keys, rest.strip()
    return None


def _trigger(words: str) -> tuple[Keys, bool] | None:
    """The trigger that the words state, and whether it says all that they do."""
    start = _FROM_ROUND.search(words)
    if not (moment := _moment_in(_STILL_OPEN.sub("", _FROM_ROUND.sub("", words)))):
        return None
    keys, rest = moment
    if start and keys["when"] == "each_round":
        keys["round"] = _number(start[1])
    elif start:
        return None
    if not _is_possible(keys) or _moment_in(rest) or any(stated_shifts(rest)):
        return None
    outcomes, is_all_rule = read_outcomes(keys["when"], rest)
    if outcomes:
        return keys | outcomes, is_all_rule
    rest = re.sub(r"^(?:who|which|and) ", "", rest.strip(" ,:.!;"))
    has_amount = re.search(r"\d|\b(?:ticks?|stress|heat)\b", rest)
    if not rest or has_amount or HEDGE.search(fold(rest)):
        return None
    return keys | {"text": capitalised(rest) + "."}, True


def _rules_apart(sentence: str) -> Iterator[str]:
    """A sentence in pieces that each hold one rule at most, with the commas between them."""
    parts = _CLAUSE_BREAK.split(sentence)
    piece = parts[0]
    for joint, clause in zip(parts[1::2], parts[2::2], strict=True):
        has_rule = [bool(_moment_in(each) or any(stated_shifts(each))) for each in (piece, clause)]
        moment = _moment_in(clause)
        is_whole = bool(moment and re.search(r"\w", moment[1])) or not moment
        starts_anew = all(has_rule) or any(stated_shifts(piece)) or (has_rule[1] and is_whole)
        leads_up = re.match(r"\s*(?:if|unless|maybe|from round|starting)\b", piece, re.IGNORECASE)
        if starts_anew and not leads_up:
            yield from (piece, joint)
            piece = clause
        else:
            piece += joint + clause
    yield piece


def unread_moment(text: str) -> str:
    """Words in a text that say when something happens, though they were not read as a rule."""
    patterns = [pattern for _, pattern in _MOMENTS]
    patterns += [r"(?:on|(?:attack )?rolls?(?: of)?)(?: an?)? [1-6] ?[-–/] ?[1-6]"]
    patterns += [r"(?:each|every) (?:\w+ )?(?:turn|round)s?"]
    found = (re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE) for pattern in patterns)
    return next((each[0] for each in found if each), "") if _MAY_SAY_WHEN.search(text) else ""


def take_triggers(text: str) -> tuple[str, list[Keys]]:
    """The triggers in a text, and the text without the words that they say in full."""
    triggers = []
    kept = []
    for sentence in _SENTENCE.findall(text):
        pieces = list(_rules_apart(sentence))
        for place in range(0, len(pieces), 2):
            if found := _trigger(pieces[place]):
                triggers.append(found[0])
                if found[1]:
                    pieces[place] = ""
                    pieces[max(place - 1, 0)] = ""
        kept.append(re.sub(r"^(?:, (?:and )?| [-–—] | and )", "", "".join(pieces)))
    return (sentences(*kept).rstrip(";") if triggers else text), triggers
