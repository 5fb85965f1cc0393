"""The one reader for a clock, whether it is typed in a command or found in a GM's notes."""

import re
from typing import NamedTuple

from bstprep.model import limits
from bstprep.model.wording import listed
from bstprep.model.words import ClockKind
from bstprep.notes.markup import ASIDE, bare, is_ticked, plain, without_vault_marks
from bstprep.notes.naming import Named, name_and_text, sentences
from bstprep.notes.sizes import BRACKETS, DASH, USUAL_SIZES, Notation, Size, fill_beside, sizes_in
from bstprep.notes.vocabulary import A_COUNT, A_FACT, A_SENTENCE, any_case

SEGMENTS_ALLOWED = f"a clock has from 1 to {limits.SEGMENTS} segments. Write 6, or 2/6."
# Past this, a line is a paragraph, and only its start is searched for a size.
_LONGEST_HEAD = 400
_LOOSE = ("leading", "trailing")
_NO_SIZE_GIVEN = "has no size"
_BETWEEN_CLOCKS = re.compile(r"(?<=[\d)\]○●□■])(?:\s*[,;·•|]\s*(?:and )?|\.? (?:vs\.?|and|/) |\. )")
_LIST_NUMBER = re.compile(r"(?:[0-9]{1,2}[.)]|[a-z]\)|[IVX]{1,4}\.)\s+")
# As in 'Start a 6-clock called "Guards alerted"'.
_A_LEAD_IN = any_case(r"^\s*$|\b(?:start|add|create|make|draw|use|begin)s? $")
_CALLED = re.compile(r" (?:called|named|labell?ed|titled|for) |:? (?=[\"“])")
_DONE = any_case(r"(?:completed?|done|finished|filled|full)[.!]?")
_AN_AMOUNT = any_case(
    r"\d+ (?:x |(?:@count|@measure)(?:$|[^\w '’-]| \W| (?:@after_an_amount|\d+)\b))"
)
# Words that a number follows without being a size, as in "Session 4" and "They meet at 8".
_TAKES_A_NUMBER = any_case(r"\b(?:@before_a_number|@measure) $")
# What lies between the two numbers of "2 lookouts (4)", where the first is a part of the name.
_A_NAME_ALONE = re.compile(rf"(?!.*\s{DASH}\s+\w) [^\W\d][^.,:;(\[|\t]*(?:[:,(\[]|{DASH})? ?")


class Unreadable(ValueError):
    """The line is a clock, and something is wrong with it. Says what, and how to write it."""


class ClockLine(NamedTuple):
    """`filled` and `kind` are None where the line does not say, and `name` may be blank."""

    size: int
    filled: int | None
    name: str
    kind: ClockKind | None = None
    text: str = ""
    hidden: bool = False
    notation: Notation = "marked"

    @property
    def readings(self) -> tuple["ClockLine", ...]:
        return (self,)

    @property
    def as_written(self) -> str:
        """In a form that leaves no doubt."""
        tags = "".join(f", {tag}" for tag in (self.kind, "hidden" * self.hidden) if tag)
        return f"{self.name} ({self.filled or 0}/{self.size}{tags})"

    def adding(self, more: Named) -> "ClockLine":
        """With more text, and with a kind or "hidden" if it has none."""
        text = sentences(self.text, more.text)[: limits.TEXT + 1]
        hidden = self.hidden or more.hidden
        return self._replace(kind=self.kind or more.kind, text=text, hidden=hidden)


class Doubt(NamedTuple):
    """A line that only the GM can settle. With no readings it can only be named, or mended.

    `why` finishes a sentence that begins with the line.
    """

    why: str
    readings: tuple[ClockLine, ...] = ()
    is_surely_a_clock: bool = False

    @staticmethod
    def of_no_size(clock: ClockLine, sizes: tuple[int, ...] = (4, 6, 8)) -> "Doubt":
        return Doubt(_NO_SIZE_GIVEN, tuple(clock._replace(size=size) for size in sizes))

    @property
    def lacks_a_size(self) -> bool:
        return self.why == _NO_SIZE_GIVEN

    @property
    def may_be_text(self) -> bool:
        """Whether, beneath another clock, it is best read as more about that one."""
        return not self.is_surely_a_clock and not self.lacks_a_size

    def about(self, line: str) -> str:
        ways = [each.as_written for each in self.readings]
        if self.is_surely_a_clock:
            return f"{line} {self.why}. Write {listed(ways, 'or')}." if ways else self.why
        if ways and len(self.readings[0].name) < 40:
            return f"{line} {self.why}. If it is a clock, write it as in: {ways[0]}"
        return f"{line} {self.why}."


Reading = ClockLine | Doubt


def impossible(why: str) -> Doubt:
    return Doubt(why, is_surely_a_clock=True)


def checked(clock: ClockLine) -> Reading:
    if not 1 <= clock.size <= limits.SEGMENTS:
        return impossible(SEGMENTS_ALLOWED)
    if (clock.filled or 0) > clock.size:
        return impossible(f"a clock of {clock.size} segments cannot have {clock.filled} ticked.")
    if len(clock.name) > limits.NAME - 3:
        return impossible("this name is too long. Put a full stop or a colon where it ends.")
    return clock


def _sides(line: str, size: Size) -> tuple[str, str]:
    """The words before and after a size. Whatever shared its brackets comes after."""
    for found in BRACKETS.finditer(line):
        if found.start() < size.start and size.end < found.end():
            rest = f"{line[found.start(1) : size.start]},{line[size.end : found.end(1)]}"
            return line[: found.start()], f"({rest}){line[found.end() :]}"
    return line[: size.start], line[size.end :]


def _is_beside(line: str, first: Size, second: Size) -> bool:
    return first < second and not any(map(str.isalnum, line[first.end : second.start]))


def _clock(line: str, size: Size, sizes: list[Size], in_fight: bool) -> ClockLine:
    """The reading in which `size` is the size. It may be said again, or its fill written apart."""
    others = [each for each in sizes if each.start != size.start and each.notation not in _LOOSE]
    filled = [each for each in others if each.size == size.size and each.filled is not None]
    filled = filled or (fill_beside(line, size) if size.filled is None else [])
    for each in (*filled, *(each for each in others if _is_beside(line, size, each))):
        line = line[: each.start] + "\0" * (each.end - each.start) + line[each.end :]
    before, after = (side.replace("\0", "") for side in _sides(line, size))
    if (called := _CALLED.match(after)) and _A_LEAD_IN.search(before):
        before = ""
        after = after[called.end() :][:1].upper() + after[called.end() + 1 :]
    ticks = filled[0].filled if filled and size.filled is None else size.filled
    return ClockLine(size.size, ticks, *name_and_text(before, after, in_fight), size.notation)


def _is_likely(size: Size, line: str, typed: bool) -> bool:
    is_usual = size.size in USUAL_SIZES
    if size.notation == "trailing":
        return is_usual and not _TAKES_A_NUMBER.search(line, 0, size.start)
    if size.notation == "leading":
        return not re.match(r"1[.)]\s", line)
    is_enclosed = line[: size.start].endswith(("(", "["))
    is_sound = size.size <= limits.SEGMENTS and (size.filled or 0) <= size.size
    is_a_slip = size.filled is not None and (is_enclosed or is_usual or not size.start)
    return is_sound or is_a_slip or typed


def _likely_sizes(line: str, typed: bool) -> list[Size]:
    return [size for size in sizes_in(line[:_LONGEST_HEAD]) if _is_likely(size, line, typed)]


def _rival_sizes(line: str, sizes: list[Size]) -> list[Size]:
    """The size, or the two that it could be. A number that begins a name may be a count."""
    first = sizes[0]
    if not (second := next((each for each in sizes[1:] if each.notation != "trailing"), None)):
        return [first]
    if first.notation == "trailing":
        return [second] if second.notation in ("marked", "bracketed") else [first]
    if first.notation != "leading":
        agrees = first.size == second.size and len({first.filled, second.filled} - {None}) < 2
        is_apart = not _is_beside(line, first, second)
        return [first] if agrees or is_apart or fill_beside(line, first) else [first, second]
    between = line[first.end : second.start]
    is_lower_case = between.startswith(" ") and between[1:2].islower()
    is_odd = first.size not in USUAL_SIZES
    is_a_count = _A_NAME_ALONE.fullmatch(between) or (is_lower_case and is_odd)
    is_a_size = second.notation == "marked" or second.size in USUAL_SIZES
    if not (is_a_count and is_a_size) or (first.size == second.size and not is_lower_case):
        return [first]
    is_in_doubt = second.notation != "marked" and first.size in (1, *USUAL_SIZES)
    return [second, first] if is_in_doubt else [second]


def _of_two_sizes(first: ClockLine, second: ClockLine, in_fight: bool) -> Reading:
    """Side by side, as in a row with no titles, the smaller may be the fill."""
    if second.notation == "leading":
        return Doubt("has two sizes", (first, second), is_surely_a_clock=True)
    ways = [first, first._replace(size=second.size, filled=second.filled)]
    filled, size = sorted(each.size for each in ways)
    if filled < size and first.filled is second.filled is None:
        ways.append(first._replace(size=size, filled=filled))
    if not filled:
        return checked(ways[-1])
    return Doubt("has two sizes", tuple(ways), in_fight or first.notation != "set apart")


def _weighed(line: str, size: Size, clock: ClockLine) -> Reading | None:
    """Notes are full of numbers, so this tells a clock from a count, a fact or a sentence."""
    before, after = _sides(line, size)
    words = len(before.split())
    is_tagged = clock.kind or clock.hidden or re.search("clock|seg", line[size.start : size.end])
    following = re.match(r"(?:\(,\))? (\w)", after)
    runs_on = following and following[1].islower() and not is_tagged
    if size.notation == "leading":
        if _AN_AMOUNT.match(line) and not is_tagged:
            return Doubt("is an amount, not a clock")
        if size.size > limits.SEGMENTS and (runs_on or len(clock.name.split()) != 1):
            return Doubt("starts with too big a number") if line.startswith("12") else None
        is_in_doubt = runs_on and checked(clock) is clock
        return Doubt("starts with a number that may be a count", (clock,)) if is_in_doubt else clock
    if A_FACT.fullmatch(clock.name) and not is_tagged and size.notation != "bracketed":
        is_a_fraction = "/" in line[size.start : size.end]
        return clock if is_a_fraction and not re.match("(?i)date|played|hold", line) else None
    if A_COUNT.fullmatch(clock.name) and not is_tagged:
        return Doubt("is an amount, not a clock", (clock,) if after.startswith("(") else ())
    is_a_sentence = A_SENTENCE.match(before)
    is_long = words > 28 or (words > 14 and (after.strip("(,) ") or is_a_sentence))
    is_prose = is_long or (runs_on and (words > 4 or is_a_sentence))
    if size.notation in ("set apart", "trailing"):
        is_prose = is_prose or words > 9 or (words > 3 and is_a_sentence)
    if is_prose:
        doubt = Doubt("has a size in the middle of a sentence", (clock,) * (words <= 20))
        return None if size.notation == "trailing" else doubt
    if size.notation != "marked" and size.size not in USUAL_SIZES and clock.name and not is_tagged:
        return Doubt("has a number that may be a count", (clock,) * bool(size.size))
    return clock


def _sizeless(line: str, in_fight: bool) -> Doubt | None:
    """With a kind in brackets, as in "Old Nan (boss)", only the size is missing."""
    if not in_fight or not BRACKETS.search(line[:60]):
        return None
    clock = ClockLine(0, None, *name_and_text("", line, in_fight))
    if not clock.kind or not 0 < len(clock.name.split()) <= 5:
        return None
    return Doubt.of_no_size(clock, {"boss": (6, 8), "tier": (6,)}.get(clock.kind, (4,)))


def read_plain(words: str, in_fight: bool = True, typed: bool = False) -> Reading | None:
    """As `read_clock`, for a line whose Markdown has been dealt with."""
    # An aside for the GM says nothing of the clock's name, size or kind.
    asides = "".join(found[0] for found in ASIDE.finditer(words))
    line = bare(ASIDE.sub("", words))
    if (number := _LIST_NUMBER.match(line)) and _likely_sizes(line[number.end() :], typed):
        line = line[number.end() :]
    if not (sizes := _likely_sizes(line, typed)):
        return _sizeless(line, in_fight)
    rivals = _rival_sizes(line, sizes)
    clock, *others = (_clock(line, size, sizes, in_fight) for size in rivals)
    if clock.filled is None and not others and (is_ticked(words) or _DONE.fullmatch(clock.text)):
        clock = clock._replace(filled=clock.size)
    clock, *others = (each._replace(text=each.text + asides) for each in (clock, *others))
    if others:
        return _of_two_sizes(clock, others[0], in_fight)
    if clock.filled in USUAL_SIZES and clock.size < min(clock.filled, 4):
        turned = clock._replace(size=clock.filled, filled=clock.size)
        return Doubt("has more ticks than segments", (turned,), is_surely_a_clock=True)
    if line.endswith("clocks", 0, rivals[0].end):
        return Doubt("speaks of several clocks, which need a line each")
    weighed = clock if typed and clock.notation != "leading" else _weighed(line, rivals[0], clock)
    return checked(weighed) if isinstance(weighed, ClockLine) else weighed


def read_clocks(line: str, in_fight: bool, expected: bool = False) -> list[Reading]:
    """As `read_plain`, for a line that may list several, as in "Alarm (4), Patrol (1/6)".

    `expected` says that the line stands among clocks, so a bare number need not be a usual size.
    """
    pieces = _BETWEEN_CLOCKS.split(line) if len(line) < _LONGEST_HEAD else []
    if pieces[1:]:
        several = (read_plain(piece, in_fight) for piece in pieces)
        clocks = [each for each in several if isinstance(each, ClockLine) and each.name]
        styles = {(each.name[0].islower(), each.notation == "leading") for each in clocks}
        if len(clocks) == len(pieces) and len(styles) == 1:
            return [*clocks]
    reading = read_plain(line, in_fight)
    if expected and isinstance(reading, Doubt) and len(reading.readings) == 1:
        is_short = len(line.split()) <= 12 and not reading.is_surely_a_clock
        return [reading.readings[0] if is_short else reading]
    return [reading] if reading else []


def read_clock(line: str, in_fight: bool = True, typed: bool = False) -> Reading | None:
    """None for a line with no clock in it.

    `typed` says that the GM means this as a clock, so it is never taken for prose. The rules in
    its text are read by `clock_rules.read_rules`.
    """
    return read_plain(plain(without_vault_marks(line)), in_fight, typed)
