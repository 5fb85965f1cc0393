"""Finding a clock's size and fill in a line, in any of the ways that GMs write them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bstprep.model import limits
from bstprep.notes.vocabulary import any_case

USUAL_SIZES = (4, 6, 8, 10, 12)
DASH = "[-–—−]"
BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")

# "marked" cannot be mistaken for a count: 2/6, 6-clock, 123456 or drawn segments. The others are
# a bare number in brackets, before the name, after punctuation, or straight after the name.
Notation = Literal["marked", "bracketed", "leading", "set apart", "trailing"]

_SPELLED = {"three": 3, "four": 4, "five": 5, "six": 6, "eight": 8, "ten": 10, "twelve": 12}
_NUMBER = rf"(?:\d{{1,3}}|{'|'.join(_SPELLED)})"
_STARTS = r"(?<![\w/+#$£€])(?<!\d[.,:-])"
_ENDS = r"(?![\w/%]|[.,:-]\d)"
_SEGMENTS = r"(?:segments?|segs?|sections?|slices?|wedges?)"
_TICKS = r"(?:ticks?|steps?|parts?|pieces?|boxes)"
_CLOCK = r"(?:(?:progress |countdown )?clock)"
_FRACTION = any_case(
    rf"(?:(?:\bclock |\bclock:|(?<!\w )\bclock: )(?=\d)"
    rf"|\b(?:progress|ticks|filled|currently|now|at):? (?=\d))?{_STARTS}"
    rf"(?:\d\d? ?(?:/ ?\d\d? ?)?(?:-+>|=>|→) ?)*"
    rf"(?P<filled>\d\d?)"
    rf"(?: ticks?| filled)?(?: ?[/⁄∕\\] ?| (?:out )?of |-of-|\|(?=\d\d?[)\]]))"
    rf"(?P<size>\d\d?){_ENDS}"
    rf"(?:[- ](?:{_SEGMENTS}|{_TICKS})\b)?(?: (?:filled|ticked|marked|clock)\b(?! [a-z]))?"
)
# A result of the dice or a share of something, as in "on a 4/5" and "3/4 of the gang".
_A_ROLL = any_case(r"\b(?:on|an?|rolls?|rolled|rolling|or|about|than) $")
_A_SHARE = re.compile(r" (?:of|the|an?|chance)\b")
_WORDED = any_case(
    rf"(?:\ban? )?{_STARTS}(?P<size>{_NUMBER})[- ]?"
    rf"(?:(?:{_SEGMENTS}|{_TICKS})[- ]{_CLOCK}\b|{_SEGMENTS}\b(?! (?:filled|ticked|marked))"
    rf"|(?<=-){_CLOCK}s?\b"
    rf"|{_CLOCK}\b(?! [a-z])|(?P<loose>{_TICKS})\b(?! (?-i:[a-z])))"
    rf"|\b(?:(?P<loose_word>clock)|size|segments|slices|max)"
    rf"(?: of|:| ?=)? ?(?P<after>\d\d?){_ENDS}"
)
_COUNTED_OUT = re.compile(rf"{_STARTS}(?:123(?:4\d*)?|1 2 3(?: \d\d?\b)*){_ENDS}")
_RUNS = {"".join(map(str, range(1, size + 1))): size for size in range(3, limits.SEGMENTS + 1)}
_FULL = "●⬤◉■◼◾▪▰▮█▓⬛⚫🔴🟥🟢🟩🔵🟦🟠🟧☒☑✅◆♦★"
_EMPTY = "○◯〇□◻◽▫▢▱▯░▒⬜⚪⭕☐◇♢☆"
DRAWN_SEGMENTS = _FULL + _EMPTY
_DRAWN = re.compile(
    rf"[{DRAWN_SEGMENTS}](?: ?[{DRAWN_SEGMENTS}])+"
    r"|\[[ xX✓]?\](?: ?\[[ xX✓]?\])+|\([ xX]?\)(?: ?\([ xX]?\))+"
    r"|(?<=\[)(?=[^\]]{4})[xX#=]*[-._oO]*(?=\])|\b(?=[XO]{4})X*O*\b"
)
_TICKED = re.compile(rf"[{_FULL}xX✓#=]")
_BARE = re.compile(rf"{_STARTS}(?<! [-−])(?P<size>\d{{1,9}})(?:\.0)?{_ENDS}")
_BESIDE_A_KIND = r"boss|special|hazard|environment|final|hidden|secret"
_OPENS_A_PIECE = any_case(rf"(?:[(\[{{,;|]|\s{DASH}|\b(?:{_BESIDE_A_KIND}):?) ?$")
_ENDS_A_PIECE = any_case(
    rf"\s*(?:$|[()\[\]{{}},;:|\"]|\.(?!\d)|{DASH}(?!\d )|(?:{_BESIDE_A_KIND})\b)|\t| [-+−]\d"
)
_SET_APART = re.compile(rf"(?:[:=,;|\t…]|\.\.|\s{DASH}|[–—]|-+>|→) ?\"?$")
# In a fight, "3 left" may count the enemy.
_FILL = any_case(
    r"[\s,;:()\[\]–—-]{0,6}(?P<words>(?:with )?(?P<before>\d\d?) (?!left)(?:(?:ticks?|segments?) )?"
    r"(?:filled|ticked|marked|done|so far|ticks?(?=[)\]]|$)|(?P<left>left|remaining|to go)(?=\W*$))"
    r"(?: in| so far)?"
    r"|(?:fill(?:ed)?|ticked|ticks|marked|progress|value|current|(?:currently |now |starts )?at)"
    rf":? ?=? ?(?P<after>\d\d?){_ENDS}(?! [a-z])"
    r"|(?:(?<=[)\]][:,] )|(?<=[)\]] [-–—] ))(?P<alone>\d\d?)(?=$|[,;:.]\s| [-–—(]))"
)
_A_HINT = re.compile(
    rf"^.{{0,40}}\d|[(\[{DRAWN_SEGMENTS}]|\d(?! [a-z]{{3}}|[a-z])"
    r"|\d (?:out|tick|step|part|piece|box)|XX|OO|[Cc]lock|[Ss]e[gc]|slice|wedge"
)


class Size(NamedTuple):
    """A size, and where it stands in its line. `filled` is None where no fill is written."""

    start: int
    end: int
    size: int
    filled: int | None
    notation: Notation


def _fractions(line: str) -> Iterator[Size]:
    for found in _FRACTION.finditer(line):
        is_a_roll = _A_ROLL.search(line, max(found.start() - 9, 0), found.start())
        if not is_a_roll and not (found.start() and _A_SHARE.match(line, found.end())):
            yield Size(*found.span(), int(found["size"]), int(found["filled"]), "marked")


def _worded(line: str) -> Iterator[Size]:
    """ "2 ticks" and "Clock 1" are seldom sizes, so those forms need a usual number."""
    for found in _WORDED.finditer(line):
        written = (found["size"] or found["after"]).lower()
        size = _SPELLED.get(written) or int(written)
        if size in USUAL_SIZES or not (found["loose"] or found["loose_word"]):
            yield Size(*found.span(), size, None, "marked")
    for found in BRACKETS.finditer(line):
        if spelled := _SPELLED.get(found[1].lower()):
            yield Size(*found.span(1), spelled, None, "bracketed")


def _drawn(line: str) -> Iterator[Size]:
    for found in _COUNTED_OUT.finditer(line):
        if size := _RUNS.get(found[0].replace(" ", "")):
            yield Size(*found.span(), size, None, "marked")
    for found in _DRAWN.finditer(line):
        boxes = len(re.findall(r"[\[(]", found[0])) or len(found[0].replace(" ", ""))
        if boxes:
            yield Size(*found.span(), boxes, len(_TICKED.findall(found[0])), "marked")


def _notation(found: re.Match[str], is_in_brackets: bool) -> Notation | None:
    """That of a bare number, or None if it is a part of the words round it."""
    before = found.string[max(found.start() - 20, 0) : found.start()]
    if not before:
        return "leading"
    if not _ENDS_A_PIECE.match(found.string, found.end()):
        return None
    if is_in_brackets:
        return "bracketed" if _OPENS_A_PIECE.search(before) else None
    return "set apart" if _SET_APART.search(before) else "trailing" if before[-1] == " " else None


def _bare(line: str) -> Iterator[Size]:
    brackets = [found.span() for found in BRACKETS.finditer(line)]
    for found in _BARE.finditer(line):
        if notation := _notation(found, any(a < found.start() < z for a, z in brackets)):
            yield Size(*found.span(), int(found["size"]), None, notation)


def may_hold_a_size(source: str) -> bool:
    """A quick look, because most of a page is prose and reading its Markdown is slow."""
    return bool(_A_HINT.search(source) or (len(source) <= 120 and re.search(r"\d", source)))


def sizes_in(line: str) -> list[Size]:
    """All that could be a size, from left to right. Of two that overlap, the plainer is kept."""
    found = list[Size]()
    for size in (*_fractions(line), *_worded(line), *_drawn(line), *_bare(line)):
        if all(size.end <= other.start or other.end <= size.start for other in found):
            found.append(size)
    return sorted(found)


def only_a_size(words: str) -> Size | None:
    """As "6", "[2/6]" and "6 segments" are."""
    sizes = sizes_in(words) if len(words) < 80 and may_hold_a_size(words) else []
    rest = (letter for n, letter in enumerate(words) if not any(a <= n < z for a, z, *_ in sizes))
    is_all = len({each.size for each in sizes}) == 1 and not any(map(str.isalpha, rest))
    return max(sizes, key=lambda each: each.filled is not None) if is_all else None


def fill_beside(line: str, size: Size) -> list[Size]:
    """The size with its fill, where that is written apart, as in "8 segments, 3 filled"."""
    brackets = (found.span() for found in BRACKETS.finditer(line))
    for start in (size.end, *(start for start, end in brackets if not start < size.start < end)):
        if found := _FILL.match(line, start):
            number = int(found["before"] or found["after"] or found["alone"])
            filled = max(size.size - number, 0) if found["left"] else number
            return [Size(*found.span("words"), size.size, filled, "marked")]
    return []
