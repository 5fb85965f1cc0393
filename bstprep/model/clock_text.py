"""Noticing a rule that a clock's words state and its keys do not hold. Only the keys are played."""

import re
from collections.abc import Iterator

from bstprep.model.encounter import ClockRules
from bstprep.model.spelling import fold
from bstprep.model.wording import quoted
from bstprep.model.words import Forbidden

_SCALE = r"pos(?:ition)?|eff(?:ect)?"
_BY = r"[-+] ?[1-9]|(?:minus|plus) [1-9]"
# "-1 position and effect" shifts both, but "-1 position and effect +1" does not.
_SCALES = rf"(?P<keys>(?:{_SCALE})\b(?:(?: and | & |/)(?:{_SCALE})\b(?!:? (?:{_BY})))?)"
_SHIFT = re.compile(
    rf"(?<![\w-])(?P<by>{_BY}|worse|less|reduced|limited|better|improved|increased) "
    rf"(?:to |on )?{_SCALES}"
    rf"|\b(?P<key>{_SCALE}):? (?P<after>{_BY})(?!\w)"
)
_UPWARD = ("+", "plus", "better", "improved", "increased")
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


def stated_shifts(text: str) -> Iterator[tuple[str, str, int]]:
    """The words found, "position" or "effect", and by how much. No number is one step."""
    for found in _SHIFT.finditer(_plain(text)):
        said = found["by"] or found["after"]
        steps = int(said[-1]) if said[-1].isdigit() else 1
        for key in re.findall(_SCALE, found["keys"] or found["key"]):
            scale = "effect" if key.startswith("eff") else "position"
            yield found[0], scale, steps if said.startswith(_UPWARD) else -steps


def stated_bans(text: str) -> Iterator[tuple[str, Forbidden]]:
    """The words found, and the move that they rule out."""
    for move, pattern in _RULED_OUT.items():
        if found := re.search(rf"\b(?:{pattern})\b", _plain(text)):
            yield found[0], move


def _standing_rules(clock: ClockRules) -> Iterator[tuple[str, str]]:
    """Each claim of its text that the keys do not bear out, with the setting that would."""
    for said, key, by in stated_shifts(clock.text):
        held = getattr(clock, key)
        if not (held == by if re.search("[0-9]", said) else held * by > 0):
            yield said, f"{key}={by}"
    for said, move in stated_bans(clock.text):
        if move not in clock.forbids:
            yield said, f"forbids+={move}"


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
        for said, setting in dict.fromkeys(claims)
    ]
