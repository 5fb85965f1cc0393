"""The standing rules that a clock's text states, and warnings for those that its keys lack.

Only the keys are played.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bstprep.model.encounter import ClockRules
from bstprep.model.spelling import fold
from bstprep.model.trigger_reading import NUMBERS
from bstprep.model.wording import quoted
from bstprep.model.words import ACTIONS

_SCALE = r"pos(?:ition)?|eff(?:ect)?"
_BY = r"[-+] ?[1-9]|(?:minus|plus) [1-9]"
# "-1 position and effect" shifts both, but "-1 position and effect +1" does not.
_SHIFT = re.compile(
    rf"(?<![\w-])(?P<by>{_BY}|worse|less|reduced|limited|better|improved|increased) (?:to |on )?"
    rf"(?:{_SCALE})\b(?:(?: and | & |/)(?:{_SCALE})\b(?!:? (?:{_BY})))?"
    rf"|\b(?:{_SCALE})(?::| =)? (?P<after>{_BY})(?!\w)"
    rf"|\b(?P<verb>(?:reduce|lower|worsen|improve|raise)s?) (?:the crew's |your )?"
    rf"(?:{_SCALE}) by (?P<steps>[1-9]|one|two)\b"
    rf"|\b(?:{_SCALE}) is (?:one (?:step |level )?)?(?P<state>worse|reduced|better)\b"
    r"(?: by (?P<amount>[1-9]|one|two)\b)?"
)
_UPWARD = ("+", "plus", "better", "improve", "increased", "raise")
_NOBODY = r"(?:(?:nobody|no[ -]one) (?:can|may)|(?:you|the crew) (?:cannot|can't|may not))"
# The other moves in a list, as in "nobody can assist or protect".
_MOVE = r"(?:assist|protect|set up|leave|flee)"
_MORE_MOVES = rf"(?:(?:, or|,| or) {_MOVE})*\b"
_CANNOT = rf"{_NOBODY}(?: {_MOVE}(?:, or|,| or))*"
_RULED_OUT = {
    "assist": rf"{_CANNOT} assist|no assist(?:s|ing)?",
    "protect": rf"{_CANNOT} protect|no protecting",
    "group": rf"{_CANNOT} (?:lead|join|take) a group action|no group actions?",
    "set-up": rf"{_CANNOT} set up|no set-?ups?",
    "push": rf"{_CANNOT} push (?:themselves|yourself|yourselves)|no push(?:es|ing)",
    "armor": rf"{_CANNOT} (?:use|mark) armou?r|armou?r (?:is useless|does nothing|cannot be used)",
    "leave": rf"{_CANNOT} (?:leave|flee)|no leaving",
}
_TAXED = {
    "assist": r"assist(?:s|ing)?",
    "protect": r"protect(?:s|ing)?",
    "group": r"group actions?",
    "push": r"push(?:es|ing)?(?: yourself)?",
}
_COSTS_MORE = (
    rf"(?:(?:,| and) (?:{'|'.join(_TAXED.values())}))*"
    r" costs? (?:\+1|(?:1|one) (?:more|extra)|an extra(?: 1)?) stress"
)
_AMOUNT = re.compile(
    r"\b(?P<clears>(?:clear|heal|remove|regain)s? )?\+?"
    r"(?P<number>[0-9]{1,2}|an?|one|two|three|four) (?:more |extra )?(?P<what>ticks?|stress|heat)\b"
)
# Words that deny a rule, or make it depend on something that bstprep cannot know.
HEDGE = re.compile(
    r"\b(?:no|not|never|nobody|none|neither|without|cannot|\w+n't|if|unless|except|only|may|might"
    r"|maybe|perhaps|could|would|sometimes|instead|or|either|used to|ignor\w+|immune|cancel\w*"
    r"|negat\w+|avoid\w*|prevent\w*|stops?|for (?:each|every)|per|chance|optional\w*)\b|\?"
)
_STILL_OPEN = re.compile(
    r"\b(?:while|as long as) (?:(?:it|this|the|clock|is|it's|he|she|they|are|still) )*"
    r"(?:open|unfilled|active|up|stands?|standing|alive|lasts?|lives?|remains?|burns?|not full)\b"
    r"|no longer than"
)
_ONLY_SOMETIMES = re.compile(
    r"\b(?:when(?:ever)?|while|once|after|at half|round|who(?:ever)?|anyone|first|next|removes?"
    r"|los(?:e|es)|ends?|lifts?|on a \d|ranged|melee|(?:in|out)doors|at night|by day"
    r"|was|were|had|formerly|previously|earlier|originally|later|soon|eventually)\b"
)
_A_CONDITION = re.compile(
    r"\W*(?:but )?(?:if|unless|except|only|or|maybe|perhaps|not|when|once|after|at half"
    r"|without|in|for|near|removed|ignored|optional|no longer)\b"
)
_THE_CREW = (
    r"(?:(?:all|any|every|each|the|your|of|crew's|pcs'|players') )*(?:crew|pcs?|players?|you"
    r"|scoundrels?|characters?|every(?:one|body|thing)|all|actions?|attacks?|attackers?|rolls?)\b"
)
_WHOSE = re.compile(
    r"(?P<subject>(?:[\w']+ ){1,8}?)(?:has|have|gets?|gains?|takes?|suffers?|holds?|keeps?"
    r"|(?:is|are|acts?|fights?|rolls?) (?:at|with)) (?:an? )?$"
    r"|\b(?:gives?|grants?) (?P<object>(?:[\w']+ )+)$"
)
_THE_ENEMYS = re.compile(
    r"\b(?:enem(?:y|ies)|foes?|their|his|her|its)(?:'s|')?(?: (?:attacks?|rolls?|actions?))?:? $"
)
_FOR_SOME = re.compile(
    rf" (?:for|to|on) (?!{_THE_CREW}|hit\b|harm\b|him\b|her\b|it\b|them\b)"
    r"| (?:with|using|in|near|from|inside)\b"
)
_ACTION = f"(?:{'|'.join(ACTIONS)})"
_ACTIONS = rf"{_ACTION}(?:\"?(?:,? and |,? or |, ?|/| & )\"?{_ACTION})*"
_WEAKNESS = re.compile(
    rf"\b(?:(?:weak|vulnerable|susceptible)[ _](?:to|against|vs\.?)|weakness(?:es)?(?: to| is)?)"
    rf"(?::| =)? \[?\"?{_ACTIONS}\b|\+1 effect (?:with|for|to|using|on) {_ACTIONS}\b"
    rf"|\b{_ACTIONS} (?:has|have|gets?) \+1 effect"
)


class Claim(NamedTuple):
    """A standing rule in a text. It `is_plain` if it holds for the whole crew, all the time."""

    words: str
    key: str
    value: int | str
    is_plain: bool


def _folded(text: str) -> str:
    return fold(text).replace("−", "-")


def _clause_round(found: re.Match[str]) -> tuple[str, str, list[str]]:
    """The words before and after a rule in its own clause, and the sentence's other clauses."""
    before = re.split(r"[.!?;]", found.string[max(found.start() - 300, 0) : found.start()])[-1]
    after = re.split(r"[.!;]|(?<=\?)", found.string[found.end() : found.end() + 300])[0]
    # A colon ends a description, as in "You cannot see: -1 position", but not "Enemies:".
    before = re.sub(r"^(\s*(?:\S+ ){2,}\S+): $", r"\1, ", before)
    *earlier, before = re.split(r"[,(]| - |: (?=.)| and | so ", before)
    after, *later = re.split(r"[,()]| - | and | so ", after)
    return before, after, earlier + later[:1]


def _is_plain(found: re.Match[str]) -> bool:
    """Whether a rule found in folded text holds all the time, with no "not", "if" or "maybe"."""
    before, after, others = _clause_round(found)
    clause = _STILL_OPEN.sub("", f"{before} {after}")
    is_hedged = HEDGE.search(clause) or _ONLY_SOMETIMES.search(clause)
    return not is_hedged and not any(_A_CONDITION.match(other) for other in others)


def _shifts_the_crew(found: re.Match[str]) -> bool:
    """Not the enemy, as in "they have -1 effect", and not some rolls, as in "-1 effect on Hunt"."""
    before, after, _ = _clause_round(found)
    whose = _WHOSE.search(before)
    who = (whose["subject"] or whose["object"]) if whose else ""
    is_theirs = who and not re.search(
        rf"(?<!their )(?<!his )(?<!her )(?<!enemy )\b{_THE_CREW}", who
    )
    is_for_some = _FOR_SOME.match(after) or re.search(rf"\b{_ACTION}\b", before + after)
    return not (is_theirs or is_for_some or _THE_ENEMYS.search(before))


def stated_shifts(text: str) -> Iterator[Claim]:
    """Of position or effect. No number is one step."""
    for found in _SHIFT.finditer(_folded(text)):
        said = found["by"] or found["after"] or found["verb"] or found["state"]
        amount = found["steps"] or found["amount"] or said[-1]
        steps = int(amount) if amount.isdigit() else 2 if amount == "two" else 1
        by = steps if said.startswith(_UPWARD) else -steps
        is_plain = _is_plain(found) and _shifts_the_crew(found)
        for scale in re.findall("pos|eff", found[0]):
            yield Claim(found[0], "effect" if scale == "eff" else "position", by, is_plain)


def stated_rules(text: str, others: Sequence[str] = ()) -> Iterator[Claim]:
    """`others` are the names of the clocks that it may guard."""
    yield from stated_shifts(text)
    text = _folded(text)
    ways = [("forbids", move, f"(?:{way}){_MORE_MOVES}") for move, way in _RULED_OUT.items()]
    ways += [("taxes", move, way + _COSTS_MORE) for move, way in _TAXED.items() if "cost" in text]
    may_guard = re.search("guards|protects|shields|before", text)
    for name in sorted(others, key=len, reverse=True) if may_guard else ():
        called = rf"(?:the )?{re.escape(fold(name).removeprefix('the '))}(?![\w'])"
        guards = rf"(?<!the )(?:guards|protects|shields)(?::| =)? \"?{called}"
        first = rf"must be (?:beaten|filled|defeated) before {called} can be (?:attacked|hurt|hit)"
        ways.append(("guards", name, f"(?:{guards}|{first})"))
    for key, value, way in ways if text else ():
        if found := re.search(rf"\b{way}", text):
            yield Claim(found[0], key, value, _is_plain(found))
    for found in _WEAKNESS.finditer(text):
        for action in re.findall(rf"\b{_ACTION}\b", found[0]):
            yield Claim(found[0], "weak_to", action, _is_plain(found))


def _standing_rules(clock: ClockRules) -> Iterator[tuple[str, str, bool]]:
    """Each claim of its text that the keys do not bear out, with the setting that would."""
    text = _WEAKNESS.sub("", _folded(clock.text)) if clock.weak_to else clock.text
    for said, key, value, is_plain in stated_rules(text):
        held = getattr(clock, key)
        is_exact = re.search("[0-9]", said)
        if isinstance(value, int) and (held != value if is_exact else held * value <= 0):
            yield said, f"{key}={value}", is_plain
        elif key == "forbids" and value not in held:
            yield said, f"forbids+={value}", is_plain


def _amounts(clock: ClockRules, text: str, moment: str) -> Iterator[tuple[str, str, bool]]:
    for found in _AMOUNT.finditer(_folded(text)):
        number = NUMBERS.get(found["number"]) or int(found["number"])
        key = "ticks" if found["what"] == "tick" else found["what"]
        if (found["clears"] or found["number"] in ("a", "an")) and key != "ticks":
            continue
        key = "clears" if found["clears"] else key
        is_a_tax = key == "stress" and number == 1 and clock.taxes
        held = [getattr(each, key) for each in clock.triggers]
        held += [each.deals for each in clock.triggers if key == "ticks"]
        if not is_a_tax and number not in held:
            words = f"clears {number}" if key == "clears" else f"{number} {found['what']}"
            yield found[0], f'{moment}="{words}"', True


def text_warnings(clock: ClockRules) -> list[str]:
    """Each is a sentence that follows the clock's name and a colon, and says what to set."""
    texts = [
        (clock.text, "each_round" if "round" in fold(clock.text) else "attacked"),
        (clock.reaction, "attacked"),
        (clock.move, "half"),
        (clock.on_fill, "full"),
        *((trigger.text, trigger.when) for trigger in clock.triggers),
    ]
    claims = [*_standing_rules(clock)]
    claims += [claim for text, moment in texts for claim in _amounts(clock, text, moment)]
    return [
        f"its text says {quoted(said)}, but its keys do not, so that is not played. "
        f"To play it, set {setting}"
        if is_plain
        else f"its text says {quoted(said)} in a way that was not understood, so that is not "
        f"played. If it holds for the whole crew while the clock is open, set {setting}"
        for said, setting, is_plain in dict.fromkeys(claims)
    ]
