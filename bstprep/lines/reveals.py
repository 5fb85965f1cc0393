"""The slot for a duel's reveal: each name in the line, with what that character showed."""

from collections.abc import Iterator
from typing import Any

from bstprep.app.duels.reveal import Shown
from bstprep.lines import texts
from bstprep.lines.names import short
from bstprep.lines.slots import find, joined, slot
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
    """`3b1s`, `3 blood`, `blood 3`, `3 b`, `b3` or `0`."""
    for each in line.sure("bid"):
        letters = [letter for letter in each.value if letter in "bst"]
        if len(set(letters)) == len(letters):
            yield each._replace(value=read_bid(each.value))
    is_a_duel = line.campaign.duel or line.mask("duel")
    for each in (each for each in line.sure("n") if each.value < 1000):
        for place in (each.end, each.start - 1):
            is_joined = line.key(place) and line.tokens[place].word == line.tokens[each.start].word
            is_a_letter = line.key(place) in ("b", "s", "t") and (
                is_joined or (place == each.end and is_a_duel)
            )
            if is_a_letter or line.has(place, "humour"):
                said = f"{each.value}{line.key(place)[0]}"
                yield Match(each.used | 1 << place, read_bid(said), said)
                if is_a_letter:
                    break
        if not each.value:
            yield each._replace(value=Bid())
    yield from (Match(1 << place, Bid(), "0") for place in places(line.keyed("nothing")))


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
        # Those whose part it is. A bid that comes before its name waits under a blank one.
        self.current = [""]
        self.names_follow = False
        self.used = line.keyed("+")
        self.doubt = 0.0
        flags = (n for n in places(line.span) if line.tokens[n].mark == "--")
        self.end = next(flags, line.span.bit_length())
        place = next(places(line.span), 0)
        while place < self.end:
            place = self._step(place)

    def _take(self, match: Match) -> int:
        self.used |= match.used
        self.doubt += match.doubt
        return match.end

    def _has(self, field: str) -> bool:
        return any(field in self.parts.get(name, ()) for name in self.current)

    def _note(self, field: str, value: Any) -> None:
        for name in self.current:
            part = self.parts.setdefault(name, {})
            held = part.get(field)
            if field == "bid" and held and not any(map(min, held, value)):
                part[field] = held.plus(value)
            else:
                self.doubt += NUMBER * (field in part)
                part.setdefault(field, value)

    def _name(self, place: int) -> Match | None:
        line = self.line
        found = _at(line, place, "a_duellist")
        # After a name, a letter that could begin another is an approach.
        wants_approach = self.current != [""] and not self.parts.get(self.current[0])
        is_a_letter = len(line.key(place)) < 2
        is_ours = _at(line, place, "a_bid") or (wants_approach and _at(line, place, "approach"))
        if not found or (is_a_letter and is_ours):
            return None
        alike = [(each.used, each.doubt) for each in find(line, "a_duellist")]
        return found._replace(
            doubt=found.doubt + SLIGHT * (alike.count((found.used, found.doubt)) > 1)
        )

    def _field(self, place: int) -> tuple[str, Match] | None:
        """In "pass the key", the first word only begins a goal."""
        for tag, field in _FIELDS.items():
            if (found := _at(self.line, place, tag)) and (not found.doubt or tag == "approach"):
                return None if field != "bid" and self._is_a_verb(found.end - 1) else (field, found)
        return None

    def _is_a_verb(self, place: int) -> bool:
        return self.line.key(place + 1) == "the" and not self._name(place + 1)

    def _is_for_the_next(self, place: int) -> bool:
        """Whether a bid goes with the name after it, as in `, 4t vey` and `2s from vey`."""
        after = place
        while (found := self._field(after)) and found[0] in ("bid", "approach"):
            after = found[1].end
        is_apart = self.line.key(place - 1) in (",", ";") and self._has("bid") and self._name(after)
        return after > place and bool(
            self.names_follow or is_apart or self.line.key(after) == "from"
        )

    def _begin(self, name: Match) -> int:
        line = self.line
        before = line.key(name.start - 1)
        is_helped = before in ("for", "to") and self._has("bid") and not self._has("approach")
        if is_helped and holder_of(line.campaign):
            self._note("helps", name.value)
            return self._take(name)
        waiting = self.parts.pop("", {})
        self.names_follow |= bool(waiting) and not self.parts
        self.current = [name.value]
        self.doubt += KNOWN * (self._has("bid") and bool(_at(line, name.end, "a_bid")))
        self.parts.setdefault(name.value, {})
        for field, value in waiting.items():
            self._note(field, value)
        if line.tokens[name.start].mark == "+" or (before == "from" and holder_of(line.campaign)):
            self._note("helps", "")
            self.used |= line.keyed("from")
        return self._take(name)

    def _step(self, place: int) -> int:
        line = self.line
        if name := self._name(place):
            return self._begin(name)
        everyone = _at(line, place, "each") or _at(line, place, "everyone")
        if everyone and line.campaign.duel:
            self.current = _bidders(line)
            return self._take(everyone)
        if self._is_for_the_next(place):
            self.current = [""]
        if not (found := self._field(place)):
            return self._goal(place)
        field, match = found
        helped = self._name(match.end) if field == "helps" else None
        value = True if field in ("no_gear", "out", "first") else match.value
        self._note(field, (helped.value if helped else "") if field == "helps" else value)
        return max(self._take(match), self._take(helped) if helped else 0)

    def _end_of_goal(self, start: int) -> int:
        line = self.line
        end = start
        while end < self.end and line.key(end) not in (",", ";") and not _at(line, end, "a_bid"):
            name = self._name(end)
            # Whoever a goal is aimed at may come before the bid, as in `ash wounds vey power 3b`.
            is_its_object = end == start + 1 and not self._has("bid")
            is_next = (
                name and not is_its_object and (self._field(name.end) or line.key(name.end) == "=")
            )
            is_a_field = line.key(end)[2:] and line.has(end, "approach")
            is_ground = line.has(end, "ground") and line.key(end + 1) in ("ground", "")
            if end > start and (is_next or is_a_field or is_ground):
                break
            end = name.end if name else end + 1
        while end > start + 1 and line.key(end - 1) in ("and", "with", "on", ".", ")"):
            end -= 1
        return end

    def _goal(self, place: int) -> int:
        line = self.line
        is_announced = line.has(place, "goal")
        is_wounding = line.has(place, "wound")
        is_passed = line.has(
            place, "bidding", "ground", "duel", "n", "stage"
        ) and not self._is_a_verb(place)
        is_passed |= bool((line.free | self.used) >> place & 1)
        is_due = any(self.parts.get(name) for name in self.current) or (
            self.parts and self._name(place + 1)
        )
        start = place + is_announced * (1 + (line.key(place + 1) in (":", "=")))
        end = self._end_of_goal(start)
        if end == start or not (is_announced or is_wounding or (is_due and not is_passed)):
            return place + 1
        victim = self._name(start + 1) if is_wounding else None
        rest = text_of(line.tokens[victim.end if victim else start + is_wounding : end])
        words = ["wound" * is_wounding, victim.value if victim else "", rest]
        # A goal may name someone, but its first word may be a name or an approach mistyped.
        near = [m for tag in ("a_duellist", "wound", *_FIELDS) for m in find(line, tag) if m.doubt]
        is_a_slip = any(each.start == start for each in near)
        is_a_slip |= self._has("bid") and bool(_at(line, end, "a_bid"))
        odd = bits(start, end) & line.mask("n", "signed", "denial", "condition", "oops", "undo")
        odd |= line.mask("push", "show") & 1 << start if end == start + 1 else 0
        self.doubt += 0 if is_announced else KNOWN * is_a_slip + texts.doubt_of(line, odd, 0)
        self._note("goal", " ".join(filter(None, words)))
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
    if not (line.campaign.duel or line.mask("duel") or find(line, "a_bid")):
        return
    for each in find(line, "showing"):
        has_answer = any(shown.has_answer for shown in each.value)
        # "3 blood" alone may be a change to a sheet.
        is_plain = line.mask("bid", "approach", "duel") or line.mask("bidding") & ~line.mask("down")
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
