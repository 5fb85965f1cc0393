"""A command's short lines, and fitting a typed line to one of them.

A frame lists its items in the order that an offer says them. They may be typed in any order.

    who stress amount=amount    a tag or a slot; `parameter=` passes its value on, as `who` does
    rolled=faces|outcome        either of two
    settings.size=n             adds "size=6" to a list, and settings.size+=n adds "size+=6"
    fled='true'                 a constant
    x?   x*   x+   x~           optional; any number; one or more; may be left out, with a doubt
    x > y                       y should follow x
    ^x                          it must begin the line
    @fight   @!fight   %fight   only in a fight; only outside one; a doubt outside one

The tags are in `data/words.toml` and `names.py`, and each slot is in one of the modules
that are imported here only so that they add theirs.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from bstprep.commands import menu
from bstprep.lines import dice, people, reveals, rows, settings, targets, texts  # noqa: F401
from bstprep.lines.slots import PARTS, SLOTS, find
from bstprep.lines.tagging import (
    KNOWN,
    SEPARATORS,
    SLIGHT,
    TYPO,
    UNKNOWN,
    Line,
    Match,
    mask_of,
    places,
)
from bstprep.lines.vocabulary import vocabulary
from bstprep.rules.prep.plan import saved_plans

_ITEM = re.compile(r"(\^?)(?:([\w.]+\+?)=)?(?:'([^']*)'|([\w|]+))([?*+~]?)")
_OUT_OF_ORDER = 0.8
_WIDEST_SEARCH = 24
_BEST_OF_A_FRAME = 4
_CONDITIONS: dict[str, Callable[[Line], object]] = {
    "fight": lambda line: line.campaign.fight,
    "duel": lambda line: line.campaign.duel,
    "downtime": lambda line: line.campaign.downtime,
    "score": lambda line: line.campaign.score or line.campaign.score_clocks,
    "pending": lambda line: any(who.pending_harm for who in line.campaign.everyone),
    "overindulged": lambda line: line.campaign.downtime and line.campaign.downtime.overindulged,
    "drawn_fight": lambda line: line.table.unsaved.encounter,
    "drawn_score": lambda line: line.table.unsaved.score,
    "prepared": lambda line: line.campaign.prepared_scores,
    "any_score": lambda line: (
        line.table.unsaved.score or saved_plans(line.campaign) or _waits(line)
    ),
    "unstarted": lambda line: not line.table.game.is_found,
    "holder": lambda line: line.campaign.duel and line.campaign.duel.holder,
    "sure": lambda line: False,
}


def _waits(line: Line) -> object:
    from bstprep.app.prep.waiting import unsaved_plan

    return unsaved_plan(line.table, line.campaign if line.table.game.is_found else None)


class Item(NamedTuple):
    parameter: str
    tags: tuple[str, ...]
    times: str
    follows: bool
    opens: bool
    is_needed: bool = True
    is_text: bool = False


class Frame(NamedTuple):
    """`allowed` are the optional words that pass nothing on. `words` are the tags that it needs."""

    entry: menu.Entry
    items: tuple[Item, ...]
    allowed: tuple[str, ...]
    constants: tuple[tuple[str, str], ...]
    conditions: tuple[str, ...]
    words: tuple[frozenset[str], ...]


class Fit(NamedTuple):
    """A frame with a match for each item that it could fill. `unused` are the tokens left over."""

    frame: Frame
    picks: tuple[tuple[Item, Match], ...]
    doubt: float = 0
    used: int = 0
    covers: int = 0
    unused: int = 0

    def with_pick(self, item: Item, match: Match, doubt: float) -> "Fit":
        picks = (*self.picks, (item, match))
        return Fit(
            self.frame,
            picks,
            self.doubt + doubt,
            self.used | match.used,
            self.covers | match.covers,
        )

    def values(self) -> Iterator[tuple[str, Any]]:
        """Each parameter that it fills, perhaps more than once, and with what."""
        picks = sorted(self._in_order(), key=lambda pick: not pick[0].is_text)
        given = [(item.parameter, m.value) for item, m in picks if m.value is not None]
        for name, value in [*given, *self.frame.constants]:
            parameter, _, key = name.partition(".")
            if key.endswith("+") and isinstance(value, int) and value < 0:
                yield parameter, f"{key[:-1]}-={-value}"
            elif parameter.strip("_"):
                yield parameter, f"{key}={value}" if key else value

    def _in_order(self) -> list[tuple[Item, Match]]:
        order = {item: place for place, item in enumerate(self.frame.items)}
        return sorted(self.picks, key=lambda pick: order.get(pick[0], len(order)))

    @property
    def has_text(self) -> bool:
        return any(item.is_text for item, _ in self.picks)

    def may_be_several(self, line: Line) -> bool:
        """Whether a comma in its text, or before an ally's dice, could instead begin a clause."""
        kept = mask_of(m for item, m in self.picks if item.is_text and item.tags[0] != "rest")
        allies = mask_of(m for item, m in self.picks if item.parameter == "group")
        return bool(line.keyed(*SEPARATORS) & (kept | allies >> 1))

    def said(self, in_full: bool) -> str:
        """As an offer. `in_full` it has whole names, quotes, and its command's own first word."""
        # A flag that the frame gives anyway need not be said.
        picks = [
            m
            for item, m in self._in_order()
            if (item.parameter, m.value) not in self.frame.constants
        ]
        words = [(in_full and match.spelt) or match.said for match in picks]
        group = self.frame.entry.name.split()[0]
        return " ".join(
            filter(None, [group * (in_full and group == "downtime" and group not in words), *words])
        )


def _frame(entry: menu.Entry, says: str) -> Frame:
    items = list[Item]()
    allowed = list[str]()
    constants = []
    conditions = []
    follows = False
    for part in re.findall(r"(?:'[^']*'|\S)+", says):
        if part[0] in "@%":
            conditions.append(part)
        elif part != ">":
            found = _ITEM.fullmatch(part)
            assert found, f"{entry.name}: {part}"
            opens, parameter, constant, tags, count = found.groups()
            parameter = parameter or ("who" if tags == "who" else "")
            if constant is not None:
                constants.append((parameter, constant))
            elif count == "?" and not parameter and not set(tags.split("|")) & set(SLOTS):
                allowed += tags.split("|")
            elif count != "?" or not any(
                (i.parameter, i.tags) == (parameter, (tags,)) for i in items
            ):
                is_text = tags in texts.KINDS and bool(parameter)
                item = Item(parameter, tuple(tags.split("|")), count, follows, bool(opens))
                items.append(item._replace(is_needed=count in ("", "+"), is_text=is_text))
        follows = part == ">"
    needed = [frozenset(item.tags) for item in items if item.is_needed and not item.is_text]
    words = tuple(tags for tags in needed if not tags & SLOTS.keys())
    return Frame(entry, tuple(items), tuple(allowed), tuple(constants), tuple(conditions), words)


@cache
def frames(of_rows: bool = False) -> list[Frame]:
    entries = (each for each in menu.entries().values() if (each.name == menu.ROW) == of_rows)
    return [_frame(entry, says) for entry in entries for says in entry.says]


def _options(line: Line, item: Item) -> list[Match]:
    if not (item.opens or item.tags[1:]):
        return find(line, item.tags[0])
    found = [match for tag in item.tags for match in find(line, tag)]
    if item.opens:
        found = [
            match
            for match in found
            if not line.span & ~line.free & ((1 << match.start) - 1) & ~match.used
        ]
    return found


def _filled(line: Line, fit: Fit, item: Item, options: Sequence[Match]) -> Iterator[Fit]:
    """The fit with one more match for the item, in each way that it can be."""
    last = next((match for _, match in reversed(fit.picks) if match.used), None)
    is_again = bool(fit.picks) and fit.picks[-1][0] is item
    for match in options:
        if match.used & fit.used or (
            is_again and (not match.used or not last or match.start < last.start)
        ):
            continue
        is_early = (
            item.follows and not is_again and last and match.used and match.start < last.start
        )
        doubt = match.doubt + line.doubt_of_using(match.used) + _OUT_OF_ORDER * bool(is_early)
        yield fit.with_pick(item, match, doubt)
        # A later "harm" or "clock" in the line is more likely part of a name.
        if not item.parameter and not doubt and item.tags[0] not in SLOTS and not item.follows:
            return


class _Leftovers:
    """What it costs to leave tokens unused, given the words that a frame allows."""

    def __init__(self, line: Line, frame: Frame) -> None:
        self.line = line
        self.costs = list(line.costs)
        self.allowed = 0
        own = [
            tag
            for item in frame.items
            if not item.parameter
            for tag in item.tags
            if tag in vocabulary().said
        ]
        for tag in (*frame.allowed, *own):
            for match in line.tags.get(tag, ()):
                self.allowed |= match.used * (not match.doubt)
                for place in places(match.used & ~line.denied):
                    self.costs[place] = min(self.costs[place], match.doubt)
        self.prose = sum(1 << n for n in places(line.span) if self.costs[n] == UNKNOWN)
        # A long word that is nearly one of ours is a slip, even in a story.
        self.prose &= ~sum(1 << n for n in places(line.unknown & ~line.story) if line.key(n)[5:])
        self.costly = sum(1 << n for n in places(line.span) if self.costs[n])

    def unused(self, fit: Fit) -> int:
        return self.costly & ~fit.used & ~(fit.covers & ~self.line.denied)

    def skipped(self, fit: Fit) -> tuple[float, float]:
        """The doubt so far, counting only the tokens before its last match, and then in all."""
        ahead = self.line.span >> (end := fit.picks[-1][1].end) << end
        return round(self.total(fit._replace(used=fit.used | ahead)), 3), self.total(fit)

    def total(self, fit: Fit) -> float:
        unused = self.unused(fit)
        # A long story is little more doubtful than a short one.
        told = unused & self.prose if self.line.story else 0
        story = max(0, told.bit_count() - 1) * (UNKNOWN - SLIGHT)
        return fit.doubt + sum(self.costs[place] for place in places(unused)) - story * 0.8


def doubt_of_moment(line: Line, frame: Frame) -> float | None:
    """None if the frame has no place at this moment of the night."""
    doubt = 0.0
    for condition in frame.conditions:
        if bool(_CONDITIONS[condition.lstrip("@%!")](line)) == ("!" in condition):
            if condition[0] == "@":
                return None
            doubt += SLIGHT if condition == "%sure" else KNOWN
    return doubt


@cache
def _tags_of(name: str) -> set[str]:
    own = [
        f for f in frames(name == menu.ROW) if f.entry.name == name and "%sure" not in f.conditions
    ]
    tags = {tag for frame in own for item in frame.items if not item.is_text for tag in item.tags}
    tags |= {tag for frame in own for tag in frame.allowed}
    # A word that every frame needs can only be said again.
    texted = [frame for frame in own if any(item.is_text for item in frame.items)]
    tags -= {tag for tag in tags if all(any(tag in each for each in f.words) for f in texted)}
    tags |= {part for tag in tags for part in PARTS.get(tag, ())}
    return tags | ({"outcome", "roll"} if "faces" in tags else set())


def usable(line: Line, entry: menu.Entry) -> int:
    """The tokens that are, or are nearly, a word of any of a command's frames."""
    if (key := ("usable by", entry.name)) not in line.masks:
        line.masks[key] = _usable(line, _tags_of(entry.name))
    return line.masks[key]


def _usable(line: Line, tags: set[str]) -> int:
    words = (each for tag in tags & vocabulary().said.keys() - {"key"} for each in find(line, tag))
    found = [each for each in words if not each.doubt or len(line.key(each.start)) > 4]
    sheets = [settings.keys_for(tag.removeprefix("fresh_")) for tag in tags]
    keys = [each for each in line.sure("key") if any(each.value in keys for keys in sheets)]
    found += [
        each for each in keys if line.has(each.end, "n", "signed", "becomes", "roman", each.value)
    ]
    factions = line.sure("named_a_faction") if tags & {"a_faction"} else []
    found += factions if len({each.end for each in factions}) == 1 else []
    # In `clock remove foo`, the second word is more likely a command's than a name's.
    is_a_verb = line.key(0) in menu.GROUPS and line.tokens[1:] and line.tokens[1].text.islower()
    return mask_of(found) | (line.known & 0b10 if is_a_verb else 0)


Flags = Callable[[Line, Frame], Iterator[tuple[Item, Match]]]


def _grown(line: Line, fits: list[Fit], item: Item, leftovers: _Leftovers) -> list[Fit]:
    """The likeliest fits, once each has had its chance to fill the item."""
    options = _options(line, item)
    grown = latest = [each for fit in fits for each in _filled(line, fit, item, options)]
    while latest and item.times in ("*", "+"):
        # They are taken from the left, so whatever one has skipped it cannot come back to.
        latest = sorted(latest, key=leftovers.skipped)[: _WIDEST_SEARCH // 4]
        latest = [each for fit in latest for each in _filled(line, fit, item, options)]
        grown = grown + latest
    if item.times == "~":
        missing = Match(0, None, vocabulary().said.get(item.tags[0], "") * (not item.parameter))
        grown += [fit.with_pick(item, missing, KNOWN) for fit in fits]
    elif not item.is_needed:
        grown += fits
    return sorted(grown, key=leftovers.total)[:_WIDEST_SEARCH] if grown[_WIDEST_SEARCH:] else grown


def fit_frame(line: Line, frame: Frame, flags_in: Flags, worst: float) -> list[Fit]:
    """The best few ways to read the line by one frame, with no more doubt than the `worst`."""
    flags = tuple(flags_in(line, frame)) if line.has_flags else ()
    flagged = {item.parameter for item, _ in flags}
    items = [i for i in frame.items if i.parameter not in flagged or i.times in ("*", "+")]
    slots = [item for item in items if not item.is_text]
    if not all(_options(line, item) for item in slots if item.is_needed):
        return []
    if (doubt := doubt_of_moment(line, frame)) is None or doubt > worst:
        return []
    leftovers = _Leftovers(line, frame)
    start = Fit(frame, (), doubt)
    for item, match in flags:
        start = start.with_pick(item, match, 0)
    slots = [item for item in slots if item.times == "~" or _options(line, item)]
    # Most frames could not account for the line even if they used all that they can.
    reach = line.span if any(item.is_text for item in items) else start.used | start.covers
    for match in (each for item in slots for each in _options(line, item)):
        reach |= match.used | match.covers
    if leftovers.total(start._replace(used=reach)) > worst:
        return []
    fits = [start]
    for item in slots:
        fits = [fit for fit in _grown(line, fits, item, leftovers) if fit.doubt <= worst]
    for item in [item for item in items if item.is_text]:
        fits = sorted(fits, key=leftovers.total)[: _WIDEST_SEARCH // 3]
        fits = [
            each for fit in fits for each in _with_text(line, fit, item, leftovers.allowed, worst)
        ]
    best: dict[str, Fit] = {}
    for total, fit in sorted(((leftovers.total(f), f) for f in fits), key=lambda each: each[0]):
        if len(best) < _BEST_OF_A_FRAME and total <= worst:
            done = fit._replace(doubt=round(total, 3), unused=leftovers.unused(fit))
            best.setdefault(repr(list(fit.values())), done)
    return list(best.values())


def _with_text(line: Line, fit: Fit, item: Item, allowed: int, worst: float) -> Iterator[Fit]:
    optional = sum(match.used for each, match in fit.picks if not each.is_needed and each.parameter)
    flags = mask_of(match for each, match in fit.picks if each.tags == ("flag",))
    room = texts.Room(
        fit.used, optional, allowed | fit.covers, usable(line, fit.frame.entry), flags
    )
    keyword = next((match for each, match in fit.picks if not each.parameter and match.used), None)
    for match in texts.texts(line, item.tags[0], room, min(3, worst - fit.doubt)):
        is_early = item.follows and keyword and match.start < keyword.start
        # In a reading that is a guess already, text must not be a cheap place for strange words.
        hidden = (SLIGHT * match.used.bit_count() + match.doubt) * (fit.doubt >= KNOWN)
        yield fit.with_pick(item, match, match.doubt + hidden + bool(is_early) * TYPO)
    if item.times in ("?", "~"):
        yield fit._replace(doubt=fit.doubt + KNOWN * (item.times == "~"))
