"""The one reader for a clock, whether it is typed in a command or found in a GM's notes."""

import re
from typing import NamedTuple

from bstprep.model import limits
from bstprep.model.words import ClockKind
from bstprep.notes import not_clocks
from bstprep.notes.markup import ASIDE, plain, undressed, without_vault_marks
from bstprep.notes.naming import Named, name_and_text, sentences
from bstprep.notes.sizes import BRACKETS, DASH, USUAL_SIZES, Notation, Size, fill_beside, sizes_in
from bstprep.notes.vocabulary import any_case

SEGMENTS_ALLOWED = f"a clock has from 1 to {limits.SEGMENTS} segments. Write 6, or 2/6."
# Past this, a line is a paragraph, and only its start is searched for a size.
_LONGEST_HEAD = 400
_NO_SIZE_GIVEN = "has no size"
_BETWEEN_CLOCKS = re.compile(r"(?<=[\d)\]○●□■])(?:\s*[,;·•|]\s*(?:and )?|\.? (?:vs\.?|and|/) |\. )")
_LIST_NUMBER = re.compile(r"(?:[0-9]{1,2}[.)]|[a-z]\)|[IVX]{1,4}\.)\s+")
# As in 'Start a 6-clock called "Guards alerted"'.
_A_LEAD_IN = any_case(r"\b(?:start|add|create|make|draw|use|begin)s? $")
_TWO_CELLS = re.compile(r"(?<=\D)\t(\d\d?)\t(\d\d?)(?=\t\D|$)")
_DONE = any_case(r"(?:completed?|done|finished|filled|full)[.!]?")
_CALLED = re.compile(r" (?:called|named|labell?ed|titled|for) |:? (?=[\"“])")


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
    def as_written(self) -> str:
        """In a form that leaves no doubt."""
        tags = "".join(f", {tag}" for tag in (self.kind, "hidden" * self.hidden) if tag)
        return f"{self.name} ({self.filled or 0}/{self.size}{tags})"

    def adding(self, more: Named) -> "ClockLine":
        """With more text, and with a name, a kind or "hidden" if it has none."""
        return self._replace(
            name=self.name or more.name,
            kind=self.kind or more.kind,
            text=sentences(self.text, more.text),
            hidden=self.hidden or more.hidden,
        )


class Doubt(NamedTuple):
    """A line that only the GM can settle. With no readings it is no clock, but looks like one.

    `why` finishes a sentence that begins with the line.
    """

    why: str
    readings: tuple[ClockLine, ...] = ()
    is_surely_a_clock: bool = False

    @property
    def lacks_a_size(self) -> bool:
        return self.why == _NO_SIZE_GIVEN

    @property
    def may_be_text(self) -> bool:
        """Whether, beneath another clock, it is best read as more about that one."""
        return not self.is_surely_a_clock and not self.lacks_a_size


def of_no_size(clock: ClockLine, sizes: tuple[int, ...] = (4, 6, 8)) -> Doubt:
    return Doubt(_NO_SIZE_GIVEN, tuple(clock._replace(size=size) for size in sizes))


def _sides(line: str, size: Size) -> tuple[str, str]:
    """The words before and after a size. Whatever shared its brackets comes after."""
    for found in BRACKETS.finditer(line):
        if found.start() < size.start and size.end < found.end():
            rest = f"{line[found.start(1) : size.start]},{line[size.end : found.end(1)]}"
            return line[: found.start()], f"({rest}){line[found.end() :]}"
    return line[: size.start], line[size.end :]


def _is_beside(line: str, first: Size, second: Size) -> bool:
    return not any(map(str.isalnum, line[first.end : second.start]))


def _clock(line: str, size: Size, others: list[Size], in_fight: bool) -> ClockLine:
    """The reading in which `size` is the size. A fill may be written apart from it."""
    filled = size.filled
    spent = list[tuple[int, int]]()
    for other in others:
        is_beside = other.start > size.start and _is_beside(line, size, other)
        if other.size == size.size and other.notation not in ("leading", "trailing"):
            if is_beside or other.filled is not None:
                filled = other.filled if filled is None else filled
                spent.append((other.start, other.end))
        elif is_beside and other.notation == "set apart" and size.notation == "bracketed":
            filled = other.size
            spent.append((other.start, other.end))
    if filled is None and (apart := fill_beside(line, size)):
        filled, start, end = apart
        spent.append((start, end))
    for start, end in spent:
        line = line[:start] + "\0" * (end - start) + line[end:]
    before, after = (side.replace("\0", "") for side in _sides(line, size))
    if (called := _CALLED.match(after)) and (not before.strip() or _A_LEAD_IN.search(before)):
        before = ""
        after = after[called.end() :][:1].upper() + after[called.end() + 1 :]
    return ClockLine(size.size, filled, *name_and_text(before, after, in_fight), size.notation)


def _is_likely(size: Size, line: str, typed: bool) -> bool:
    is_usual = size.size in USUAL_SIZES
    if size.notation == "trailing":
        return is_usual and not not_clocks.TAKES_A_NUMBER.search(line, 0, size.start)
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
    later = [size for size in sizes[1:] if size.notation != "trailing"]
    if not later:
        return [first]
    second = later[0]
    between = line[first.end : second.start]
    if first.notation == "trailing":
        return [second] if second.notation in ("marked", "bracketed") else [first]
    if first.notation != "leading":
        is_a_fill = first.notation == "bracketed" and second.notation == "set apart"
        fills = {first.filled, second.filled} - {None}
        agrees = (first.size == second.size and len(fills) < 2) or is_a_fill
        return [first] if agrees or not _is_beside(line, first, second) else [first, second]
    is_lower_case = bool(re.match(r" [^\W\d]", between)) and between[1].islower()
    is_in_name = bool(re.fullmatch(rf" [^\W\d][^.,:;(\[|\t]*(?:[:,(\[]|{DASH})? ?", between))
    is_in_name = is_in_name and not re.search(rf"\s{DASH}\s+\w", between)
    if not (is_in_name or (is_lower_case and first.size not in USUAL_SIZES)):
        return [first]
    if first.size == second.size and not is_lower_case:
        return [first]
    if second.notation == "marked":
        return [second]
    if second.size not in USUAL_SIZES:
        return [first]
    return [second, first] if first.size in (1, *USUAL_SIZES) else [second]


def checked(clock: ClockLine) -> ClockLine:
    if not 1 <= clock.size <= limits.SEGMENTS:
        raise Unreadable(SEGMENTS_ALLOWED)
    if (clock.filled or 0) > clock.size:
        raise Unreadable(f"a clock of {clock.size} segments cannot have {clock.filled} ticked.")
    if len(clock.name) > limits.NAME - 3:
        raise Unreadable("this name is too long. Put a full stop or a colon where it ends.")
    return clock


def _weighed(line: str, size: Size, clock: ClockLine) -> ClockLine | Doubt | None:
    """Notes are full of numbers, so this tells a clock from a count, a fact or a sentence."""
    before, after = _sides(line, size)
    words = len(before.split())
    is_tagged = clock.kind or clock.hidden or re.search("clock|seg", line[size.start : size.end])
    if size.notation == "leading":
        if not_clocks.AN_AMOUNT.match(line) and not is_tagged:
            return Doubt("is an amount, not a clock")
        is_lower_case = bool(re.match(r" \w", after)) and after[1].islower()
        if size.size > limits.SEGMENTS and (is_lower_case or len(clock.name.split()) != 1):
            return Doubt("starts with too big a number") if line.startswith("12") else None
        if is_lower_case and not is_tagged:
            return Doubt("starts with a number that may be a count", (checked(clock),))
        return clock
    if not_clocks.A_FACT.fullmatch(clock.name) and not is_tagged and size.notation != "bracketed":
        is_a_fraction = "/" in line[size.start : size.end]
        return clock if is_a_fraction and not re.match("(?i)date|played|hold", line) else None
    if not_clocks.A_COUNT.fullmatch(clock.name) and not is_tagged:
        could_be = (clock,) if after.startswith("(") else ()
        return Doubt("is an amount, not a clock", could_be)
    runs_on = bool(re.match(r"(?:\(,\))? [a-z]", after)) and not is_tagged
    is_a_sentence = not_clocks.A_SENTENCE.match(before)
    is_long = words > 28 or (words > 14 and (after.strip("(,) ") or is_a_sentence))
    is_prose = is_long or (runs_on and (words > 4 or is_a_sentence))
    if size.notation in ("set apart", "trailing"):
        is_prose = is_prose or words > 9 or (words > 3 and is_a_sentence)
    if is_prose and size.notation == "trailing":
        return None
    if is_prose:
        return Doubt("has a size in the middle of a sentence", (clock,) * (words <= 20))
    if size.notation != "marked" and size.size not in USUAL_SIZES and clock.name and not is_tagged:
        return Doubt("has a number that may be a count", (clock,) * bool(size.size))
    return clock


def _sizeless(line: str, in_fight: bool) -> Doubt | None:
    """With a kind in brackets, as in "Old Nan (boss)", only the size is missing."""
    if not in_fight or not BRACKETS.search(line[:60]):
        return None
    clock = ClockLine(0, None, *name_and_text("", line, in_fight))
    if not (clock.name and clock.kind) or len(clock.name.split()) > 5:
        return None
    return of_no_size(clock, {"boss": (6, 8), "tier": (6,)}.get(clock.kind, (4,)))


def _two_cells(line: str, asides: str, in_fight: bool) -> ClockLine | Doubt | None:
    """Of two numbers side by side in a row with no titles, the smaller may be the fill."""
    if not (found := _TWO_CELLS.search(line)):
        return None
    filled, size = sorted(map(int, found.groups()))
    named = name_and_text(line[: found.start()], line[found.end() :], in_fight)
    if size not in USUAL_SIZES or not named.name:
        return None
    clock = checked(ClockLine(size, filled, *named, "set apart"))
    clock = clock._replace(text=clock.text + asides)
    readings = (clock, clock._replace(filled=None))
    return Doubt("has two numbers with no titles", readings, in_fight) if filled else clock


def read_plain(line: str, in_fight: bool = True, typed: bool = False) -> ClockLine | Doubt | None:
    """As `read_clock`, for a line whose Markdown has been dealt with."""
    # An aside for the GM says nothing of the clock's name, size or kind.
    asides = "".join(found[0] for found in ASIDE.finditer(line))
    line, is_done = undressed(ASIDE.sub("", line))
    if (number := _LIST_NUMBER.match(line)) and _likely_sizes(line[number.end() :], typed):
        line = line[number.end() :]
    if in_a_row := _two_cells(line, asides, in_fight):
        return in_a_row
    if not (sizes := _likely_sizes(line, typed)):
        return _sizeless(line, in_fight)
    rivals = _rival_sizes(line, sizes)
    readings = [_clock(line, size, [s for s in sizes if s != size], in_fight) for size in rivals]
    clock = readings[0]
    if readings[1:]:
        if rivals[1].notation != "leading":
            clock = clock._replace(text=readings[1].text)
            readings = [clock, clock._replace(size=readings[1].size, filled=rivals[1].filled)]
            filled, size = sorted(each.size for each in rivals)
            if filled < size and all(each.filled is None for each in rivals):
                readings.append(clock._replace(size=size, filled=filled))
        return Doubt("has two sizes", tuple(map(checked, readings)), is_surely_a_clock=True)
    if clock.filled in USUAL_SIZES and clock.size < min(clock.filled, 4):
        turned = clock._replace(size=clock.filled, filled=clock.size)
        return Doubt("has more ticks than segments", (turned,), is_surely_a_clock=True)
    if (is_done or _DONE.fullmatch(clock.text)) and clock.filled is None:
        clock = clock._replace(filled=clock.size)
    if line.endswith("clocks", 0, rivals[0].end):
        return Doubt("speaks of several clocks, which need a line each")
    clock = clock._replace(text=clock.text + asides)
    is_plain = typed and rivals[0].notation != "leading"
    weighed = clock if is_plain else _weighed(line, rivals[0], clock)
    return checked(weighed) if isinstance(weighed, ClockLine) else weighed


def read_clocks(line: str, in_fight: bool, expected: bool = False) -> list[ClockLine | Doubt]:
    """As `read_plain`, for a line that may list several, as in "Alarm (4), Patrol (1/6)".

    `expected` says that the line stands among clocks, so a bare number need not be a usual size.
    """
    pieces = _BETWEEN_CLOCKS.split(line) if len(line) < _LONGEST_HEAD else []
    several = [read_plain(piece, in_fight) for piece in pieces] if pieces[1:] else []
    clocks = [each for each in several if isinstance(each, ClockLine) and each.name]
    is_alike = len({(each.name[0].islower(), each.notation == "leading") for each in clocks}) == 1
    if len(clocks) == len(pieces) and is_alike:
        return [*clocks]
    reading = read_plain(line, in_fight)
    if expected and isinstance(reading, Doubt) and len(reading.readings) == 1:
        is_short = len(line.split()) <= 12 and not reading.is_surely_a_clock
        return [reading.readings[0] if is_short else reading]
    return [reading] if reading else []


def read_clock(line: str, in_fight: bool = True, typed: bool = False) -> ClockLine | Doubt | None:
    """None for a line with no clock in it. Raises `Unreadable` for a clock that cannot exist.

    `typed` says that the GM means this as a clock, so it is never taken for prose. The rules in
    its text are read by `clock_rules.read_rules`.
    """
    return read_plain(plain(without_vault_marks(line)), in_fight, typed)
