"""The slot for a duel's reveal: each name in the line, with what that character showed."""

from collections.abc import Iterator
from typing import Any

from bstprep.app.duels.reveal import Shown
from bstprep.lines import texts
from bstprep.lines.names import short
from bstprep.lines.slots import find, joined, labelled, slot
from bstprep.lines.tagging import KNOWN, NUMBER, SLIGHT, Line, Match, bits, places
from bstprep.lines.words import text_of
from bstprep.model.bid import Bid, read_bid
from bstprep.rules.duels.sides import cast_of, holder_of, left_in, may_take_part

# Each tag that may stand in a character's part, and the field that it fills.
_FIELDS = {
    "a_bid": "bid",
    "no_gear": "no_gear",
    "approach": "approach",
    "pass": "out",
    "first": "first",
    "temperament": "temperament",
    "assist": "helps",
}


@slot
def a_bid(line: Line) -> Iterator[Match]:
    """`3b1s`, `3 blood`, `blood 3` or `0`."""
    for each in line.sure("bid"):
        letters = [letter for letter in each.value if letter in "bst"]
        if len(set(letters)) == len(letters):
            yield each._replace(value=read_bid(each.value))
    for each in labelled(line, "humour"):
        if each.value < 1000 and each.used.bit_count() == each.end - each.start:
            yield each._replace(
                value=read_bid(f"{each.value}{each.said[0]}"), said=f"{each.value}{each.said[0]}"
            )
    yield from (each._replace(value=Bid()) for each in line.sure("n") if not each.value)


@slot
def a_line(line: Line) -> Iterator[Match]:
    """An approach and a bid."""
    for approach in line.tags.get("approach", ()):
        for bid in find(line, "a_bid"):
            yield joined(
                [approach, bid], f"{approach.value}:{bid.value}", f"{approach.value} {bid.value}"
            )


def _at(line: Line, place: int, tag: str) -> Match | None:
    found = [each for each in find(line, tag) if each.used and each.start == place]
    return min(found, key=lambda each: (each.doubt, -each.end), default=None)


def _bidders(line: Line) -> list[str]:
    """The players' characters who have a bid to make."""
    campaign = line.campaign
    present = may_take_part(campaign) if holder_of(campaign) else left_in(campaign)
    return [who.name for who in present if not campaign.is_npc(who)]


class _Reading:
    """Goes through the line once. What it cannot place is left over, or else is a goal."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.parts: dict[str, dict[str, Any]] = {}
        # Those whose part it is. A bid that comes before any name waits under a blank one.
        self.current = [""]
        self.used = 0
        self.doubt = 0.0
        place = next(places(line.span), 0)
        while line.span >> place & 1:
            place = self._step(place)

    def _take(self, match: Match) -> int:
        self.used |= match.used
        self.doubt += match.doubt
        return match.end

    def _note(self, field: str, value: Any) -> None:
        for name in self.current:
            part = self.parts.setdefault(name, {})
            held = part.get(field)
            if (
                field == "bid"
                and held
                and not any(a and b for a, b in zip(held, value, strict=True))
            ):
                part[field] = held.plus(value)
            else:
                self.doubt += NUMBER * (field in part)
                part.setdefault(field, value)

    def _name(self, place: int) -> Match | None:
        line = self.line
        found = _at(line, place, "a_duellist")
        rivals = [
            m
            for m in find(line, "a_duellist")
            if found and m.used == found.used and m.doubt == found.doubt
        ]
        # After a name, a letter that could begin another is an approach.
        wants_approach = self.current != [""] and not self.parts.get(self.current[0])
        if not found or (
            wants_approach and _at(line, place, "approach") and len(line.key(place)) < 2
        ):
            return None
        return found._replace(doubt=found.doubt + SLIGHT * (len(rivals) > 1))

    def _step(self, place: int) -> int:
        line = self.line
        if name := self._name(place):
            waiting = self.parts.pop("", {})
            self.current = [name.value]
            self.parts.setdefault(name.value, {}).update(waiting)
            if waiting:
                self.current = [""]
            if line.tokens[place].mark == "+":
                self._note("helps", "")
            return self._take(name)
        if everyone := line.campaign.duel and (
            _at(line, place, "each") or _at(line, place, "everyone")
        ):
            self.current = _bidders(line)
            return self._take(everyone)
        for tag, field in _FIELDS.items():
            if (found := _at(line, place, tag)) and (not found.doubt or tag == "approach"):
                helped = self._name(found.end) if field == "helps" else None
                is_flag = field in ("no_gear", "out", "first")
                self._note(
                    field,
                    True
                    if is_flag
                    else (helped.value if helped else "")
                    if field == "helps"
                    else found.value,
                )
                return max(self._take(found), self._take(helped) if helped else 0)
        return self._goal(place)

    def _goal(self, place: int) -> int:
        line = self.line
        passed = line.free | line.mask("bidding", "ground", "duel", "n")
        is_announced = bool(line.mask("goal") >> place & 1)
        is_wounding = bool(line.mask("wound") >> place & 1)
        has_shown = any(self.parts.get(name) for name in self.current)
        if not (is_announced or is_wounding) and (passed >> place & 1 or not has_shown):
            return place + 1
        start = end = place + is_announced
        while (
            line.span >> end & 1 and line.key(end) not in (",", ";") and not _at(line, end, "a_bid")
        ):
            name = self._name(end)
            if _at(line, end, "approach") and line.key(end)[2:] and end > start:
                break
            if name and end > start and any(_at(line, name.end, tag) for tag in _FIELDS):
                break
            end = name.end if name else end + 1
        while end > start + 1 and line.key(end - 1) in ("and", "with", "."):
            end -= 1
        if end == start:
            return place + 1
        run = bits(start, end)
        victim = self._name(start + 1) if is_wounding else None
        goal = text_of(line.tokens[start:end])
        if is_wounding:
            goal = (
                f"wound {victim.value}"
                if victim and victim.end == end
                else " ".join(["wound", *goal.split()[1:]])
            )
        # A goal may name someone, and its first word may still be a name or an approach mistyped.
        near = [
            m
            for tag in ("a_duellist", *_FIELDS)
            for m in find(line, tag)
            if m.start == start and m.doubt
        ]
        self.doubt += (
            0
            if is_announced
            else KNOWN * bool(near)
            + texts.doubt_of(line, run & line.mask("n", "signed", "denial", "condition"), 0)
        )
        self._note("goal", goal)
        self.used |= bits(place, end)
        return end


@slot
def showing(line: Line) -> Iterator[Match]:
    reading = _Reading(line)
    parts = reading.parts
    # With one player in the duel, their name may be left out.
    if (
        "" in parts
        and len(bidders := _bidders(line) if line.campaign.duel else []) == 1
        and bidders[0] not in parts
    ):
        parts[bidders[0]] = parts.pop("")
    if parts and "" not in parts:
        shown = tuple(Shown(name, **part) for name, part in parts.items())
        spelt = " ".join(map(str, shown))
        said = " ".join(str(each._replace(who=short(each.who))) for each in shown)
        yield Match(reading.used, list(shown), said, reading.doubt, 0, spelt)


@slot
def bids(line: Line) -> Iterator[Match]:
    """A reveal that could be nothing else, because it has a bid or someone passes."""
    for each in find(line, "showing"):
        has_answer = any(shown.has_answer for shown in each.value)
        # "3 blood" alone may be a change to a sheet.
        is_plain = line.mask("bid", "approach", "pass") or line.mask("bidding") & ~line.mask("down")
        if has_answer or (
            holder_of(line.campaign) and any(shown.approach or shown.goal for shown in each.value)
        ):
            yield each._replace(
                doubt=each.doubt
                + (0 if is_plain or (line.campaign.duel and not line.mask("down")) else KNOWN)
            )


@slot
def duellists(line: Line) -> Iterator[Match]:
    """Names alone, which begin a duel or join one."""
    yield from (
        m for m in find(line, "showing") if all(each == Shown(each.who) for each in m.value)
    )


@slot
def anyone(line: Line) -> Iterator[Match]:
    """A reveal must name someone, and for a change of ground any duellist will do."""
    yield from (Match(0, [Shown(who.name)], "") for who in cast_of(line.campaign)[:1])
