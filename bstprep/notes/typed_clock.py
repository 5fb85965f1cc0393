"""A clock as it is typed in a command, where a name with no size is a clock too."""

import re
from collections.abc import Sequence

from bstprep.model.spelling import clean
from bstprep.notes.clock_line import SEGMENTS_ALLOWED, ClockLine, Doubt, Unreadable, read_clock
from bstprep.notes.clock_rules import read_rules
from bstprep.notes.markup import without_vault_marks
from bstprep.notes.naming import name_and_text
from bstprep.notes.sizes import BRACKETS, USUAL_SIZES

# Stands for a size that was not given, so that the command uses its usual one.
NO_SIZE = 0


def _named(words: str, size: int, in_fight: bool) -> ClockLine:
    """The words are all its name, unless they hold a kind or "hidden" in brackets, or a rule."""
    if re.search(r"\[\[|%%|<!--", words):
        words = clean(without_vault_marks(words))
    name, kind, text, hidden = name_and_text("", words, in_fight)
    is_tagged = BRACKETS.search(words) and (hidden or (kind and in_fight))
    if name and (is_tagged or (in_fight and read_rules(text).keys() - {"text"})):
        return ClockLine(size, None, name, kind, text, hidden)
    return ClockLine(size, None, words)


def _size_apart(words: Sequence[str]) -> tuple[str, int] | None:
    """A number that is a word of its own, or follows a last colon, is the size whatever it is."""
    numbers = [n for n, word in enumerate(words) if re.fullmatch("[0-9]{1,9}", word)]
    if words[1:] and len(words) - 1 in numbers:
        return " ".join(words[:-1]), int(words[-1])
    if len(words) == 2 and 0 in numbers:
        return words[1], int(words[0])
    found = re.fullmatch(r"(.+):\s*([1-9][0-9]{0,8})\s*", " ".join(words))
    return (found[1], int(found[2])) if found else None


def read_typed(words: Sequence[str], in_fight: bool, has_size: bool = False) -> ClockLine | Doubt:
    """`has_size` says that the command gives a size in some other way, as with `size=6`."""
    name, size = _size_apart(words) or (" ".join(words), NO_SIZE)
    has_size = has_size or size != NO_SIZE
    if size == NO_SIZE and name != " ".join(words):
        raise Unreadable(SEGMENTS_ALLOWED)
    is_written_in_full = re.search(r"\d ?/ ?\d|\d (?:out )?of$", name)
    line = " ".join(words) if is_written_in_full else name
    reading = read_clock(line, in_fight, typed=True) if is_written_in_full or not has_size else None
    if isinstance(reading, ClockLine) and (reading.name or reading.notation != "leading"):
        is_a_count = reading.notation != "marked" and reading.size not in USUAL_SIZES
        if not is_a_count or reading.notation in ("bracketed", "set apart"):
            return reading
    if isinstance(reading, Doubt) and reading.is_surely_a_clock:
        if not reading.readings:
            raise Unreadable(reading.why)
        return reading
    whole = _named(name, size, in_fight)
    if isinstance(reading, Doubt) and reading.readings and reading.may_be_text:
        usual = tuple(each for each in reading.readings if each.size in USUAL_SIZES)
        return Doubt(reading.why, (whole, *usual)) if usual else whole
    return whole
