"""The slots for a number that is no die: a change, a new value, a size or a level."""

import re
from collections.abc import Iterator

from bstprep.lines.slots import SLOTS, Slot, find, joined, key_mask, label_of, labelled, pairs, slot
from bstprep.lines.tagging import KNOWN, NUMBER, SLIGHT, Line, Match, bits, mask_of, places
from bstprep.model import limits

# Words after a number that say what it counts, so that it is no die.
_COUNTS = ("ticks", "steps", "segments", "amount")
_UNITS = ("stress", "coin", "heat", "xp", "tick", "dot")


def is_new_value(line: Line, number: Match) -> bool:
    """Whether a number is what something becomes, as in `heat = 4` and `set heat 4`."""
    before = number.start - 1
    while line.has(before, "joining") and not line.has(before, "becomes"):
        before -= 1
    is_a_label = before > 0 and (line.tokens[before - 1].mark or line.labels >> (before - 1) & 1)
    is_set = line.mask("set") and not line.has(number.start - 1, "up", "down")
    is_more = line.key(number.end) in ("more", "less", "fewer")
    return not is_more and (bool(is_set) or (line.has(before, "becomes") and not is_a_label))


def setting_words(line: Line, number: Match) -> int:
    """Those that go with a new value, as in `is down to 2`."""
    return line.mask("set", "becomes") | line.mask("up", "down") & bits(0, number.start)


def _doubt_of_count(line: Line, number: Match) -> float:
    """`a 5` may be a die, and `8 segments` or `clock 8` a size."""
    beside = (
        line.key(number.end).startswith(("seg", "clock")) or line.key(number.start - 1) == "clock"
    )
    is_a_size = beside and number.value in (4, 6, 8, 10, 12)
    return SLIGHT * (is_a_size or line.key(number.start - 1) in ("a", "an"))


def _sign_of(line: Line, word: Match, usual: int) -> tuple[int, Match]:
    """Some words go either way, as in `pay 2 stress`, `it costs 2 coin` and `we give 2 coin`."""
    verb = line.key(word.start)
    named = line.mask("named_who", "named_a_clock", "crew", "everyone") >> word.end
    if verb.startswith(("spen", "pay", "paid", "cost")) and word.used.bit_count() == 1:
        is_a_price = bool(line.mask("stress")) or (usual > 0 and bool(line.mask("heat")))
        return (1 if is_a_price else -1), word
    is_given_away = verb in ("give", "gives", "gave") and not named
    is_taken_away = verb == "take" and not word.start and line.keyed("from") and named
    if usual > 0 and (is_given_away or is_taken_away):
        return -1, word._replace(doubt=SLIGHT)
    return usual, word


def direction(line: Line) -> tuple[int, int, float]:
    """Up or down by the line's words, or 0 if they do not say; those words; and their doubt."""
    tags = {"down": -1, "up": 1, "take": 1}
    signed = [_sign_of(line, word, tags[tag]) for tag in tags for word in find(line, tag)]
    # A dash is a minus only just before a number, and apart from the word before it.
    signed = [
        (sign, word)
        for sign, word in signed
        if line.key(word.start) != "-"
        or (
            line.key(word.end).isdigit()
            and line.tokens[word.start].word != line.tokens[word.start - 1].word
        )
    ]
    ways = [(way, [word for sign, word in signed if sign == way]) for way in (-1, 1)]
    # Of two that disagree, the one just before the number is meant.
    if any(line.has(n.start - 1 - (line.key(n.start - 1) == "by"), "up") for n in line.sure("n")):
        ways.reverse()
    for sign, found in ways:
        if words := [word for word in found if not word.doubt] or found[:1]:
            covers = mask_of(words) | line.mask("take")
            return sign, covers, words[0].doubt + line.doubt_of_using(words[0].used)
    return 0, 0, 0


@slot
def change(line: Line) -> Iterator[Match]:
    """A number with a sign, or with a word for up or down. The word alone is a change of 1."""
    sign, words, doubt = direction(line)
    for number in line.tags.get("signed", ()):
        agrees = sign * number.value > 0
        covers = words if agrees else line.mask("take")
        more = KNOWN * (
            line.key(number.start - 1) in ("=", "to", "at") and is_new_value(line, number)
        )
        yield number._replace(covers=covers, said=f"{number.value:+}", doubt=more)
    for number in line.tags.get("n", ()) if sign else ():
        more = KNOWN * is_new_value(line, number)
        value = sign * number.value
        yield Match(number.used, value, f"{value:+}", number.doubt + doubt + more, words)
    if sign:
        # "Remove a tick" takes one, and "remove" alone takes the clock.
        others = mask_of(m for tag in ("remove", "empty", "fill") for m in find(line, tag))
        says_more = words & others and not line.keyed("a", "an")
        is_vague = words & (
            line.mask("show") & 1 | line.keyed("off", "back") | line.keyed("is") << 1
        )
        yield Match(0, sign, f"{sign:+}", doubt + KNOWN * bool(says_more or is_vague), words)


@slot
def amount(line: Line) -> Iterator[Match]:
    """A change, or a bare number."""
    yield from find(line, "change")
    sign, _, doubt_of_sign = direction(line)
    for number in () if sign and not doubt_of_sign else line.tags.get("n", ()):
        doubt = number.doubt + KNOWN * is_new_value(line, number) + _doubt_of_count(line, number)
        yield number._replace(said=f"{number.value:+}", doubt=doubt)


@slot
def loss(line: Line) -> Iterator[Match]:
    """How much is spent."""
    for each in find(line, "amount"):
        if each.used and (each.value < 0 or not (each.covers or line.key(each.start)[0] == "+")):
            yield each._replace(value=abs(each.value), said=str(-abs(each.value)))


@slot
def fewer(line: Line) -> Iterator[Match]:
    yield from (each._replace(value=-each.value) for each in line.tags.get("n", ()))


@slot
def counted(line: Line) -> Iterator[Match]:
    """A number that is plainly no die, as in `for 2` and `2 ticks`."""
    for each in line.tags.get("n", ()):
        if is_counted(line, each):
            yield each._replace(said=f"for {each.said}")


@slot
def new_value(line: Line) -> Iterator[Match]:
    for number in [*line.tags.get("n", ()), *line.sure("signed")]:
        is_new = is_new_value(line, number)
        words = setting_words(line, number) if is_new else line.mask("set", "becomes")
        doubt = number.doubt + KNOWN * (not is_new) + _doubt_of_count(line, number)
        yield Match(number.used, number.value, f"= {number.value}", doubt, words)


@slot
def fractions(line: Line) -> Iterator[Match]:
    for each in line.tags.get("fraction", ()):
        yield each._replace(value=tuple(map(int, each.value.split("/"))))
    for top, bottom in pairs(line, "n", "n", line.free | line.mask("fill")):
        if line.key(bottom.start - 1) in ("of", "/"):
            whole = top._replace(used=bits(top.start, bottom.end))
            yield joined([whole, bottom], (top.value, bottom.value), f"{top.said}/{bottom.said}")


@slot
def marked_dial(line: Line) -> Iterator[Match]:
    """A clock's ticks and its size, as settings."""
    for each in find(line, "fractions"):
        yield each._replace(value=["size={1}".format(*each.value), f"filled={each.value[0]}"])


@slot
def dial(line: Line) -> Iterator[Match]:
    """A new clock's size, and any ticks, as settings."""
    yield from find(line, "marked_dial")
    for each in [*labelled(line, "size"), *line.tags.get("n", ())]:
        is_another = line.key(each.end) in ("to", "on") or line.key(each.start - 1) == "tier"
        if 0 < each.value <= limits.SEGMENTS and not is_another:
            yield each._replace(value=[f"size={each.value}"], said=str(each.value))


@slot
def plainly_new(line: Line) -> Iterator[Match]:
    """`nyra project abandoned` has no size, capital or word to say that it begins one."""
    is_a_name = any(
        line.tokens[n].is_text or line.tokens[n].text.istitle() for n in places(line.unknown)
    )
    yield Match(0, None, "", SLIGHT * (not (is_a_name or line.mask("n", "fraction", "new"))))


@slot
def harm_level(line: Line) -> Iterator[Match]:
    for each in [*labelled(line, "level"), *line.tags.get("n", ()), *line.tags.get("severity", ())]:
        if 1 <= int(each.value) <= 4:
            doubt = each.doubt + SLIGHT * (line.key(each.start - 1) in ("=", "to", "is", "now"))
            yield each._replace(said=str(each.value), doubt=doubt, covers=line.mask("level"))


@slot
def stated_level(line: Line) -> Iterator[Match]:
    """One that says by itself that it is harm's."""
    yield from (each for each in labelled(line, "level") if 1 <= each.value <= 4)


@slot
def a_tier(line: Line) -> Iterator[Match]:
    yield from labelled(line, "tier")
    yield from labelled(line, "tier", "roman")


@slot
def a_time(line: Line) -> Iterator[Match]:
    yield from (each._replace(said=f"{each.value} minutes") for each in labelled(line, "minutes"))
    for each in labelled(line, "hours"):
        yield each._replace(value=60 * each.value, said=f"{60 * each.value} minutes")
    for article, hour in pairs(line, "article", "hours"):
        yield joined([article, hour], 60, "60 minutes")


def _so_much(tag: str, key: str = "") -> Slot:
    def so_much(line: Line) -> Iterator[Match]:
        for kind in ("n", "signed"):
            for each in labelled(line, tag, kind):
                if not key or line.mask(tag) & each.used & key_mask(line, key):
                    yield each._replace(covers=line.mask("up", "take"))

    return so_much


SLOTS |= {f"so_much_{tag}": _so_much(tag) for tag in ("coin", "heat", "stress")}
SLOTS["so_much_rep"] = _so_much("key", "rep")


@slot
def price(line: Line) -> Iterator[Match]:
    """A flashback's stress."""
    yield from (each._replace(said=str(each.value)) for each in find(line, "so_much_stress"))
    for each in line.sure("n", "signed"):
        # "Two guards" and "room 12" are part of the deed.
        is_the_deeds = not 0 <= each.value <= 3 or line.key(each.start).isalpha()
        is_the_deeds = is_the_deeds or line.has(each.end, "coin", "heat")
        is_first = line.has(each.start - 1, "flashback", "who", "joining")
        is_inside = not is_first and line.story >> each.end & 1
        is_the_deeds = is_the_deeds or bool(is_inside)
        doubt = NUMBER * is_the_deeds + SLIGHT * counts_things(line, each)
        yield each._replace(doubt=doubt, covers=line.mask("take") & bits(0, each.start))
    yield from (each._replace(value=0, said="0") for each in line.sure("free"))


def is_counted(line: Line, number: Match) -> bool:
    is_before_a_unit = line.has(number.end, *_UNITS) or line.key(number.end) == "rep"
    is_after = line.has(number.start - 1, "level", "tier") or label_of(line, number) in _COUNTS
    is_a_letter = len(line.key(number.start - 1)) == 1
    return bool(
        is_before_a_unit
        or (is_after and not is_a_letter)
        or line.key(number.start - 1) in ("for", "by")
    )


def counts_things(line: Line, number: Match) -> bool:
    """As in "2 boats", "2 of them" and "a 4 horse coach"."""
    after = line.key(number.end)
    is_plural = re.fullmatch(r"\w+s", after) and line.key(number.end - 1) != "1"
    is_one = line.mask("article") & line.free & number.used >> 1
    is_a_noun = line.unknown >> number.end & 1 and (is_plural or is_one)
    return bool(is_a_noun) or after == "of"


@slot
def one(line: Line) -> Iterator[Match]:
    yield from (each._replace(said="") for each in find(line, "amount") if each.value == 1)
