"""Every way to read a line, as one clause or as several, from the least doubtful."""

from collections.abc import Iterator
from typing import NamedTuple

from bstprep.lines.calls import flags_in
from bstprep.lines.frames import Fit, fit_frame, frames
from bstprep.lines.slots import find
from bstprep.lines.tagging import KNOWN, NUMBER, SEPARATORS, SLIGHT, UNKNOWN, Line, bits, places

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


def _fits(line: Line) -> list[Fit]:
    found = [fit for frame in frames() for fit in fit_frame(line, frame, flags_in)]
    return sorted(found, key=_order)


def _clause(line: Line, span: int, before: Fit | None) -> list[Fit]:
    """Its best fits. A clause that names nobody may be about whoever the one before was."""
    part = line.part(span)
    fits = [fit for fit in _fits(part) if fit.frame.entry.does == "plays"]
    subjects = [m for item, m in before.picks if item.parameter == "who"] if before else []
    if subjects and isinstance(subjects[0].value, str) and not part.mask("named_who"):
        part = line.part(span)
        part.tags["who"] = [subjects[0]._replace(used=0, covers=0)]
        theirs = [
            fit for fit in _fits(part) if fit.frame.entry.does == "plays" and not _is_roll(fit)
        ]
        if theirs and (not fits or theirs[0].doubt < fits[0].doubt):
            fits = theirs
    return [fit for fit in fits[:2] if fit.doubt <= min(fits[0].doubt, _WORST_CLAUSE)]


def _doubt_of_aftermath(reading: Reading) -> float:
    """What follows a roll may be only what came of it, which the roll has played already."""
    names = [fit.frame.entry.name for fit in reading.fits]
    rolls = [fit for fit in reading.fits if any(i.parameter == "rolled" for i in fit.frame.items)]
    if "score end" in names:
        return SLIGHT
    if not rolls or not set(names) & set(_OUTCOMES):
        return 0
    return SLIGHT if all("rolled" in dict(fit.values()) for fit in rolls) else NUMBER


def _in_clauses(line: Line, cuts: list[int]) -> Iterator[Reading]:
    """From each cut on, the least doubtful way to read the rest."""
    end = line.span.bit_length()
    reached: dict[int, list[Reading]] = {0: [Reading((), 0)]}
    for start in [0, *cuts]:
        so_far = sorted(reached.get(start, ()), key=lambda each: (each.doubt, len(each.fits)))[:2]
        for stop in (
            [cut for cut in cuts if cut > start][:4] + [end] * bool(start) if so_far else ()
        ):
            before = so_far[0].fits[-1] if start else None
            for fit in _clause(line, bits(start, stop) & line.span, before):
                grown = [Reading((*each.fits, fit), each.doubt + fit.doubt) for each in so_far]
                reached.setdefault(stop, []).extend(
                    each for each in grown if len(each.fits) <= _MOST_CLAUSES
                )
    for each in reached.get(end, ()):
        yield each._replace(
            doubt=each.doubt + (0 if line.keyed("then") else _doubt_of_aftermath(each))
        )


def readings(line: Line) -> list[Reading]:
    found = [Reading((fit,), fit.doubt) for fit in _fits(line)]
    is_sure = bool(found) and not found[0].doubt
    if not line.is_question and not (is_sure and not found[0].fits[0].has_loose_text(line)):
        inner = list(places(line.span))[1:-1]
        cuts = [place + 1 for place in inner if line.key(place) in SEPARATORS]
        found += _in_clauses(line, cuts) if cuts else ()
        if all(each.doubt for each in found) and len(inner) < _LONGEST_RUN_ON:
            starts = (
                line.mask("named_who", "named_a_clock", "named_a_faction")
                | line.mask("n", "signed") << 1
            )
            cuts = [place for place in inner[1:] if starts >> place & 1 and not find(line, "bids")]
            run_on = _in_clauses(line, cuts) if cuts else ()
            found += (
                each for each in run_on if not any(_is_roll(f) or f.has_text for f in each.fits)
            )
    if line.is_question:
        found = [
            each._replace(doubt=each.doubt + _OF_ASKING[each.fits[0].frame.entry.does])
            for each in found
        ]
    else:
        # A line that does more than name something most likely meant to change it.
        found = [
            e._replace(doubt=e.doubt + UNKNOWN * bool(e.doubt and e.only_looks)) for e in found
        ]
    return sorted(found, key=lambda each: each.doubt)
