"""The slots that take a GM's own words, and the doubts about words that were not quoted."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from bstprep.lines.slots import slot
from bstprep.lines.tagging import KNOWN, NUMBER, TYPO, UNKNOWN, Line, Match, bits, places
from bstprep.lines.vocabulary import vocabulary
from bstprep.lines.words import text_of
from bstprep.model.spelling import as_typed

# A `name` drops any "a" before it, and a `text` keeps it. A `title` is a name that is given
# capitals. The `rest` of a line is taken as it is.
KINDS = ("name", "text", "title", "rest")
_NUMBERS = ("n", "signed", "fraction", "pool", "bonus")
_LABELS = ("name", "text", "desc", "description", "title", "what", "reason")
_NEVER_NAMES = ("show", "remove", "new", "end", "help", "up", "down", "recover", "resist", "part")
_BROKEN_PHRASE = 0.8


class Room(NamedTuple):
    """What the rest of a reading has done: the tokens that its slots use, those of them that it
    could do without, the words that it merely allows, all that its command could use, and
    its flags."""

    used: int
    optional: int = 0
    allowed: int = 0
    usable: int = 0
    flags: int = 0


def _is_capital(line: Line, place: int) -> bool:
    text = line.tokens[place].text
    return text[:1].isupper() and not (text[1:] and text.isupper())


def doubt_of(line: Line, run: int, usable: int) -> float:
    """Unquoted text must hold no number, nobody's name, and no word that the command could use."""
    loose = sum(1 << n for n in places(run) if not line.tokens[n].is_text)
    if not loose:
        return 0
    first = next(places(loose))
    doubt = 1.2 * (loose & line.mask(*_NUMBERS)).bit_count()
    doubt += 1.2 * bool(loose & line.mask("named_who", "helper"))
    # In `harm 2 Mauled but resists`, the name ends before the line does.
    afterthoughts = line.mask("resist", "oops") | line.mask("armor") & 1 << loose.bit_length() - 1
    doubt += TYPO * bool(loose & (line.mask("condition", "denial") | afterthoughts & ~(1 << first)))
    doubt += TYPO * (loose & usable & ~line.free).bit_count()
    theirs = [harm.name for who in line.sure("who") for harm in line.campaign.who(who.value).harm]
    for each in [
        *line.sure("named_a_clock"),
        *(m for m in line.sure("a_harm") if m.value in theirs),
    ]:
        is_whole = text_of(line.tokens[each.start : each.end]).lower() == each.value.lower()
        # In `add Dog 4` the capital may begin a new name, even beside a Dog handler.
        is_part = each.used == loose and not (_is_capital(line, first) and line.has(0, "new"))
        doubt += KNOWN * (is_part or (is_whole and not each.used & ~loose))
    # Words of ours alone, or one that opens the line, are more likely meant as ours.
    is_ours = not loose & ~line.known and any(
        line.key(n) in vocabulary().own for n in places(loose & ~line.free)
    )
    is_ours |= not loose & ~line.mask(*_NEVER_NAMES)
    is_ours = is_ours and not _is_capital(line, first)
    doubt += 1.6 * is_ours + KNOWN * bool(first == 0 and line.known & ~line.free & 1)
    has_marks = loose & line.keyed("=", ":", ";", ",", "?", "(") or loose != run
    has_flags = any(line.tokens[n].mark[:1] == "-" for n in places(loose))
    return doubt + TYPO * bool(has_marks) + KNOWN * has_flags


def _is_bounded(line: Line, start: int, end: int, kind: str) -> bool:
    """Text does not begin or end with a word that only leads to it, or inside a typed word."""
    first = line.tokens[start]
    last = line.tokens[end - 1]
    if first.is_text or last.is_text:
        return True
    if not bits(start, end) & ~line.free and not (start and _is_capital(line, start)):
        return False
    trimmed = line.mask("trimmed") | line.free & ~line.mask("joining")
    opens = trimmed | (0 if kind == "text" else line.mask("article") & ~line.keyed("the"))
    if opens >> start & 1 and not (_is_capital(line, start) and start and end > start + 1):
        return False
    if (trimmed | line.keyed("the", "a", "an")) >> (end - 1) & 1 and last.key != ")":
        return False
    is_cut = start and line.tokens[start - 1].word == first.word and not first.is_value
    if line.key(end + 1) and line.tokens[end + 1].is_value and not last.is_value:
        return False
    is_cut_after = line.key(end) and line.tokens[end].word == last.word
    return not (is_cut and line.key(start - 1) not in "([") and not (
        is_cut_after and line.key(end) not in ",.;:!)"
    )


def _doubt_beside(line: Line, start: int, end: int, kind: str, room: Room) -> float:
    """A word next to the text may belong to it, as in `clock secret door 4`."""
    if line.tokens[start].is_text:
        return 0
    spare = line.span & ~(room.used & ~room.optional) & ~line.mask(*_NUMBERS, "trimmed")
    spare &= ~(line.free & ~line.mask("joining"))
    doubt = TYPO * bool((room.allowed & ~line.free) >> start & 1 and not _is_capital(line, start))
    # In `clock add Open the vault 8`, the capital shows where the name begins.
    if start > 1 and _is_capital(line, start - 1) and not _is_capital(line, 0):
        doubt += _BROKEN_PHRASE * line.has(start - 1, "new", "end", "remove", "up", "down", "take")
    for place in [n for n in (start - 1, end) if n >= 0 and spare >> n & 1]:
        is_before = place < start
        is_lower = not _is_capital(line, place) or not place
        if (
            line.tokens[place].mark
            or line.key(place + 1) in ("=", ":")
            or (line.tokens[start].is_value and is_before)
        ):
            continue
        if room.optional >> place & 1:
            is_a_label = not is_before and room.optional >> (place + 1) & 1
            is_fine = is_a_label or (is_lower and _is_capital(line, start)) or not place
        elif line.has(place, "article"):
            is_fine = not is_before or (kind != "text" and is_lower and line.key(place) != "the")
        else:
            is_fine = is_before and is_lower and bool((room.allowed | line.free) >> place & 1)
            is_fine = is_fine and (not line.free >> place & 1 or _is_capital(line, start))
        doubt += 0 if is_fine else _BROKEN_PHRASE
    return doubt


def _match(line: Line, start: int, end: int, kind: str, doubt: float) -> Match:
    text = text_of(line.all_tokens[start:end])
    text = text.title() if kind == "title" and text.islower() else text
    spelt = as_typed([text]) if " " in text or kind == "rest" else f"name={text}"
    used = bits(start, min(end, len(line.tokens)))
    return Match(used, text, as_typed([text]) if doubt else text, doubt, 0, spelt)


def texts(line: Line, kind: str, room: Room, worst: float = 3) -> Iterator[Match]:
    if kind == "rest":
        # It runs from the command's last word up to any of its flags.
        last = (room.used & ~room.flags).bit_length()
        end = next((n for n in places(room.flags) if n > last), len(line.all_tokens))
        start = (room.used & bits(0, end)).bit_length()
        start += line.key(start) in (":", "=", "-", ",")
        if start < end and (line.span | line.remark) >> (len(line.tokens) - 1):
            yield _match(line, start, end, kind, 0)
        return
    free = line.span & ~room.used
    for start in places(free):
        is_labelled = line.key(start - 2) in _LABELS and line.key(start - 1) in ("=", ":")
        for last in takewhile(lambda n: free >> n & 1, range(start, len(line.tokens))):
            if (key := (start, last, room.usable, kind)) not in line.runs:
                line.runs[key] = None
                if _is_bounded(line, start, last + 1, kind):
                    line.runs[key] = doubt_of(line, bits(start, last + 1), room.usable)
            if (doubt := line.runs[key]) is None:
                continue
            doubt *= not (is_labelled and line.tokens[start].word == line.tokens[last].word)
            doubt += _doubt_beside(line, start, last + 1, kind, room)
            # Many words ahead of the command's own are more likely a story than a name.
            if not room.used & line.known & bits(0, start) and not line.tokens[start].is_text:
                doubt += NUMBER * bool(line.unknown & ~line.story & 1 << start and start == last)
                doubt += UNKNOWN * max(0, last - start - 1 + bool(line.story >> (last + 1)))
            if doubt <= worst:
                yield _match(line, start, last + 1, kind, doubt)


@slot
def storied(line: Line) -> Iterator[Match]:
    """`danger +2` and `obstacle 2 done` have no word of the GM's own, and so reword nothing."""
    has_a_capital = any(_is_capital(line, place) for place in places(line.span & ~1))
    is_theirs = line.unknown or has_a_capital or line.mask("named_a_faction", "payoff")
    yield Match(0, None, "", KNOWN * (not is_theirs))


@slot
def written(line: Line) -> Iterator[Match]:
    """A clock as a GM's notes would have it, with brackets or a rule, for the notes' reader."""
    start = next(places(line.span & ~line.mask("clock", "new")), len(line.tokens))
    words = [word.text for word in line.words[line.tokens[start].word :]] if line.key(start) else []
    words = list(takewhile(lambda word: not word.startswith("--"), words))
    if (
        start
        and re.search(r"[(\[●○◉■□█░☐☒]|[0-9]: |\w:[0-9]+$", " ".join(words))
        and not line.mask("name")
    ):
        last = line.tokens[start].word + len(words)
        used = sum(1 << n for n in places(line.span) if n >= start and line.tokens[n].word < last)
        yield Match(used, words, as_typed(words))
