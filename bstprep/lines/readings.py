"""Every way to read a line, as one clause or as several, from the least doubtful."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bstprep.commands import menu
from bstprep.lines.calls import flags_in
from bstprep.lines.frames import Fit, fit_frame, frames
from bstprep.lines.slots import find
from bstprep.lines.tagging import (
    KNOWN,
    MOST_TOKENS,
    NUMBER,
    SEPARATORS,
    SLIGHT,
    TYPO,
    Line,
    bits,
    places,
)

# The doubt past which a reading is not worth offering.
WORST = 6
_MOST_CLAUSES = 8
# A line is cut where it has no comma only if it is this short.
_LONGEST_RUN_ON = 10
# The doubt past which a clause is no reading at all.
_WORST_CLAUSE = 1.5
_OUTCOMES = ("stress", "harm", "clock tick", "clock set", "crew set", "pc set", "pc harm", "xp")
# The doubt that a question adds, by what the command does.
_OF_ASKING = {"looks": 0, "writes": SLIGHT, "plays": 3 * KNOWN}


class Reading(NamedTuple):
    """One fit for each clause."""

    fits: tuple[Fit, ...]
    doubt: float

    @property
    def only_looks(self) -> bool:
        return self.fits[0].frame.entry.does == "looks"

    @property
    def unused(self) -> int:
        return sum(fit.unused for fit in self.fits)

    def said(self, in_full: bool) -> str:
        return " then ".join(fit.said(in_full) for fit in self.fits)


def _order(fit: Fit) -> tuple[float, bool, int, int]:
    """Of two as doubtful, first comes the one made for this moment."""
    moments = sum("!" not in each and each != "%sure" for each in fit.frame.conditions)
    return (
        fit.doubt,
        fit.frame.entry.does == "looks",
        -moments,
        sum(match.rank for _, match in fit.picks),
    )


def _is_roll(fit: Fit) -> bool:
    return fit.frame.entry.name == "roll"


def _fits(
    line: Line, worst: float, does: Sequence[str] = ("plays", "looks", "writes")
) -> list[Fit]:
    found: list[Fit] = []
    tags = set(line.tags)
    named = menu.entries().get(f"{line.key(0)} {line.key(1)}")
    for frame in frames(line.is_row):
        if any(map(tags.isdisjoint, frame.words)):
            continue
        # `clock tick Kraken 1` must not make a clock called "tick Kraken".
        if named and frame.entry is not named and any(item.is_text for item in frame.items):
            continue
        if frame.entry.does in does and (fits := fit_frame(line, frame, flags_in, worst)):
            found += fits
            # The best may yet be refused by the rules, so those well behind it are still wanted.
            worst = min(worst, fits[0].doubt + 3 * KNOWN)
    return sorted(found, key=_order)


def _clause(line: Line, span: int, before: Fit | None, worst: float) -> list[Fit]:
    """Its best fits. A clause that names nobody may be about whoever the one before was."""
    part = line.part(span)
    fits = _fits(part, worst, ["plays"])
    subjects = [m for item, m in before.picks if item.parameter == "who"] if before else []
    is_open = not (part.mask("named_who") or (fits and not fits[0].doubt))
    if is_open and subjects and isinstance(subjects[0].value, str) and subjects[0].value != "all":
        part = line.part(span)
        part.tags["who"] = [subjects[0]._replace(used=0, covers=0)]
        theirs = [fit for fit in _fits(part, worst, ["plays"]) if not _is_roll(fit)]
        if theirs and (not fits or theirs[0].doubt < fits[0].doubt):
            fits = theirs
    # In `clear the harm and 2 stress`, the verb may hold for this clause too.
    says_how = part.mask("up", "down", "take", "signed", "becomes", "roll")
    is_carried = line.mask("down", "remove") & (span & -span) - 1 and part.mask("n") & span & -span
    more = SLIGHT * bool(is_carried and not says_how)
    return [fit._replace(doubt=fit.doubt + more) for fit in fits[:2] if fit.doubt == fits[0].doubt]


def _doubt_of_aftermath(reading: Reading) -> float:
    """What follows a roll may be only what came of it, which the roll has played already."""
    names = [fit.frame.entry.name for fit in reading.fits]
    rolls = [fit for fit in reading.fits if any(i.parameter == "rolled" for i in fit.frame.items)]
    if "score end" in names or ("subject", "score") in reading.fits[0].frame.constants:
        return SLIGHT
    if not rolls or not set(names) & set(_OUTCOMES):
        return 0
    return SLIGHT if all("rolled" in dict(fit.values()) for fit in rolls) else NUMBER


def _in_clauses(line: Line, cuts: list[int], worst: float) -> Iterator[Reading]:
    """From each cut on, the least doubtful way to read the rest."""
    end = line.span.bit_length()
    reached = {0: [Reading((), 0)]}
    for start in [0, *cuts] if 0 < len(cuts) < _MOST_CLAUSES else ():
        so_far = sorted(reached.get(start, ()), key=lambda each: (each.doubt, len(each.fits)))[:2]
        stops = [cut for cut in cuts if cut > start][:3] + [end] * bool(start)
        for stop in stops if so_far else ():
            before = so_far[0].fits[-1] if start else None
            fits = _clause(line, bits(start, stop) & line.span, before, min(worst, _WORST_CLAUSE))
            grown = [Reading((*r.fits, f), r.doubt + f.doubt) for f in fits for r in so_far]
            reached.setdefault(stop, []).extend(grown)
    for each in reached.get(end, ()):
        more = 0 if line.keyed("then") else _doubt_of_aftermath(each)
        yield each._replace(doubt=each.doubt + more)


def _split_up(line: Line, whole: Sequence[Reading], worst: float) -> Iterator[Reading]:
    if find(line, "bids") and line.mask("bid"):
        return
    if whole and not whole[0].doubt and not whole[0].fits[0].may_be_several(line):
        return
    inner = list(places(line.span))[1:-1]
    # An "and" between two names only lists them.
    lists = line.keyed("and") & line.mask("named_who") << 1 & line.mask("named_who") >> 1
    cuts = [n + 1 for n in inner if line.key(n) in SEPARATORS and not lists >> n & 1]
    yield from _in_clauses(line, cuts, worst)
    if len(inner) < _LONGEST_RUN_ON:
        starts = line.mask("named_who", "named_a_clock", "named_a_faction")
        starts |= line.mask("n", "signed") << 1
        for each in _in_clauses(line, [n for n in inner[1:] if starts >> n & 1], min(worst, TYPO)):
            has_numbers = all(fit.used & line.mask("n", "signed", "fraction") for fit in each.fits)
            if has_numbers and not any(_is_roll(fit) or fit.has_text for fit in each.fits):
                yield each


def _doubt_of_purpose(line: Line, reading: Reading) -> float:
    """A question changes nothing, and any other line that is in doubt most likely meant to."""
    if line.is_question:
        return _OF_ASKING[reading.fits[0].frame.entry.does]
    return KNOWN * bool(reading.doubt and reading.only_looks)


def readings(line: Line, worst: float = WORST) -> list[Reading]:
    """With a `worst` of 0, only those with no doubt, which is much quicker."""
    if line.all_tokens[MOST_TOKENS:] and not line.remark:
        fits = _fits(line, 0) if line.has(0, "note", "thread", "prep", "own_part") else []
        return [Reading((fit,), 0) for fit in fits if fit.has_text]
    found = [
        Reading((fit,), fit.doubt) for fit in _fits(line, WORST if line.is_question else worst)
    ]
    found += () if line.is_question else list(_split_up(line, found, worst))
    found = [each._replace(doubt=each.doubt + _doubt_of_purpose(line, each)) for each in found]
    return sorted(found, key=lambda each: each.doubt)
