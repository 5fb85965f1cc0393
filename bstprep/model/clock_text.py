"""Noticing a rule that a clock's words state and its keys do not hold. Only the keys are played."""

import re
from collections.abc import Iterator

from bstprep.model.encounter import ClockRules
from bstprep.model.spelling import fold
from bstprep.model.wording import quoted
from bstprep.model.words import Forbidden

_SHIFTS = (
    r"(?<![\w-])(?P<by>[-+] ?[12]) (?:to |on )?(?P<key>position|effect)\b",
    r"\b(?P<key>position|effect):? (?P<by>[-+] ?[12])(?!\w)",
    r"\b(?P<by>worse|less|reduced|better|improved|increased) (?P<key>position|effect)\b",
)
_BETTER = ("better", "improved", "increased")
_NOBODY = r"(?:(?:nobody|no[ -]one) (?:can|may)|(?:you|the crew) (?:cannot|can't|may not))"
_RULED_OUT: dict[Forbidden, str] = {
    "assist": rf"{_NOBODY} assist|no assist(?:s|ing)?",
    "protect": rf"{_NOBODY} protect|no protecting",
    "group": rf"{_NOBODY} (?:lead|join|take) a group action|no group actions?",
    "set-up": rf"{_NOBODY} set up|no set-?ups?",
    "push": rf"{_NOBODY} push (?:themselves|yourself|yourselves)|no push(?:es|ing)",
    "armor": rf"{_NOBODY} (?:use|mark) armou?r|armou?r (?:is useless|does nothing|cannot be used)",
    "leave": rf"{_NOBODY} (?:leave|flee)|no leaving",
}
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_AMOUNT = re.compile(
    r"\b(?P<clears>(?:clear|heal|remove|regain)s? )?\+?(?P<number>[0-9]{1,2}|a|one|two|three|four) "
    r"(?:more |extra )?(?P<what>ticks?|stress|heat)\b"
)


def _plain(text: str) -> str:
    return fold(text).replace("−", "-")


def _standing_rules(clock: ClockRules) -> Iterator[tuple[str, str]]:
    """Each claim of its text that the keys do not bear out, with the setting that would."""
    text = _plain(clock.text)
    for found in (each for pattern in _SHIFTS for each in re.finditer(pattern, text)):
        said, held = found["by"].replace(" ", ""), getattr(clock, found["key"])
        if said.isalpha():
            by = 1 if said in _BETTER else -1
            agrees = held * by > 0
        else:
            by = int(said)
            agrees = held == by
        if not agrees:
            yield found[0], f"{found['key']}={by}"
    for move, pattern in _RULED_OUT.items():
        if move not in clock.forbids and (claim := re.search(rf"\b(?:{pattern})\b", text)):
            yield claim[0], f"forbids+={move}"


def _amounts(clock: ClockRules, text: str, moment: str) -> Iterator[tuple[str, str]]:
    for found in _AMOUNT.finditer(_plain(text)):
        number = _NUMBERS.get(found["number"]) or int(found["number"])
        key = "ticks" if found["what"] == "tick" else found["what"]
        if (found["clears"] or found["number"] == "a") and key != "ticks":
            continue
        key = "clears" if found["clears"] else key
        is_a_tax = key == "stress" and number == 1 and clock.taxes
        if not is_a_tax and all(getattr(each, key) != number for each in clock.triggers):
            words = f"clears {number}" if key == "clears" else f"{number} {found['what']}"
            yield found[0], f'{moment}="{words}"'


def text_warnings(clock: ClockRules) -> list[str]:
    """Each is a sentence that follows the clock's name and a colon, and says what to set."""
    texts = [
        (clock.text, "each_round" if "round" in _plain(clock.text) else "attacked"),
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
        for said, setting in dict(claims).items()
    ]
