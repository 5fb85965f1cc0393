"""The slots that are made of several tokens: amounts, dice, and people in their roles."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

from bstprep.lines.names import short
from bstprep.lines.tagging import (
    KNOWN,
    NUMBER,
    SLIGHT,
    TYPO,
    Line,
    Match,
    bits,
    mask_of,
    places,
)
from bstprep.model import limits
from bstprep.model.spelling import as_typed
from bstprep.model.words import UNNAMED
from bstprep.rules.defences import fresh_harm
from bstprep.rules.downtime_left import can_rest
from bstprep.rules.prep.plan import plan_under_way

Slot = Callable[[Line], Iterator[Match]]
SLOTS: dict[str, Slot] = {}
# Words after a number that say what it counts, so that it is no die.
_COUNTS = ("ticks", "steps", "segments", "amount")
_POOLS = ("pool", "count", "blades", "bitd")
_TIMES = ("once", "twice", "thrice", "couple")
_UNITS = ("stress", "coin", "heat", "xp", "tick", "dot")
# The tags that some slots are made of.
PARTS = {
    **dict.fromkeys(("people", "patient", "agent", "member"), ("who",)),
    **dict.fromkeys(("clock_name", "aim"), ("a_clock",)),
    **dict.fromkeys(("bids", "duellists"), ("a_duellist",)),
    "their_harm": ("a_harm",),
    "for_faction": ("a_faction",),
    "a_track": ("attribute", "playbook_track"),
    "a_part": ("part",),
    "all_of_them": ("everyone",),
    "dial": ("size",),
}


class Each(tuple[str, ...]):
    """Several values for one parameter. The command is played once for each."""


def slot(finder: Slot) -> Slot:
    SLOTS[finder.__name__] = finder
    return finder


def find(line: Line, tag: str) -> list[Match]:
    if tag not in SLOTS:
        return line.tags.get(tag, [])
    if tag not in line.found:
        line.found[tag] = list(SLOTS[tag](line))
    return line.found[tag]


def joined(parts: Sequence[Match], value: object, said: str, spelt: str = "") -> Match:
    used = mask_of(parts)
    covers = reduce(or_, (part.covers for part in parts))
    return Match(used, value, said, sum(part.doubt for part in parts), covers, spelt)


def pairs(line: Line, first: str, second: str, between: int = 0) -> Iterator[tuple[Match, Match]]:
    for one in find(line, first):
        yield from ((one, two) for two in find(line, second) if line.is_next(one, two, between))


def labelled(line: Line, label: str, tag: str = "n") -> Iterator[Match]:
    """A value with its word on either side, as in `level 2` and `6 segments`."""
    for word, value in pairs(line, label, tag, line.free):
        yield joined([word, value], value.value, f"{word.said} {value.said}")
    for value, word in pairs(line, tag, label, line.mask("down")):
        yield joined([word, value], value.value, f"{word.said} {value.said}")


def _implied(name: str, doubt: float = 0) -> Match:
    return Match(0, name, "", doubt, 0, as_typed([name]))


# Amounts.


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
    for number in () if direction(line)[0] and not direction(line)[2] else line.tags.get("n", ()):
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
        if _is_counted(line, each):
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
        if 0 < each.value <= limits.SEGMENTS and line.key(each.end) not in ("to", "on"):
            yield each._replace(value=[f"size={each.value}"], said=str(each.value))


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
    yield from (each for each in labelled(line, "tier", "roman"))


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
                if not key or line.mask(tag) & each.used & _key_mask(line, key):
                    yield each._replace(covers=line.mask("up", "take"))

    return so_much


def _key_mask(line: Line, key: str) -> int:
    return mask_of(each for each in line.sure("key") if each.value == key)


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
        yield each._replace(doubt=NUMBER * is_the_deeds + SLIGHT * _counts_things(line, each))
    yield from (each._replace(value=0, said="0") for each in line.sure("free"))


# Dice.


def _label_of(line: Line, value: Match) -> str:
    """The word before it, as in `dice 2`, `dice:2` and `--dice=2`."""
    return line.key(value.start - 1 - (line.key(value.start - 1) in ("=", ":")))


def _is_a_pool(line: Line, number: Match) -> bool:
    label = _label_of(line, number)
    is_labelled = label in _POOLS or (label, line.key(number.start - 1)) == ("dice", ":")
    return is_labelled or line.key(number.end) in ("dice", "die")


def _is_counted(line: Line, number: Match) -> bool:
    is_before_a_unit = line.has(number.end, *_UNITS) or line.key(number.end) == "rep"
    is_after = line.has(number.start - 1, "level", "tier") or _label_of(line, number) in _COUNTS
    is_a_letter = len(line.key(number.start - 1)) == 1
    return bool(
        is_before_a_unit
        or (is_after and not is_a_letter)
        or line.key(number.start - 1) in ("for", "by")
    )


def _counts_things(line: Line, number: Match) -> bool:
    """As in "2 boats"."""
    is_plural = line.unknown >> number.end & 1 and re.fullmatch(r"\w+s", line.key(number.end))
    return bool(is_plural) and line.key(number.end - 1) != "1"


def _is_no_die(line: Line, run: Sequence[Match]) -> bool:
    start = run[0].start
    end = run[-1].end
    if _is_counted(line, run[-1]) or (not run[1:] and _is_a_pool(line, run[0])):
        return True
    if line.key(start - 1) in ("on", "to", "harm", "quality") or line.key(end - 1) in _TIMES:
        return True
    # `prowl = 2` is a rating, and `2 to the knife` is ticks.
    is_a_rating = line.key(start - 1) == "=" and line.has(start - 2, "an_action")
    is_dealt = not run[1:] and line.has(end + 1, "named_a_clock") and line.tokens[end].text == "to"
    # In a sentence a die is "a three", or follows a word for rolling.
    is_spelt = line.key(start).isalpha() and bool(line.unknown)
    is_rolled = line.has(start - 1, "article", "roll") or line.has(0, "roll")
    return (is_a_rating or is_dealt or is_spelt) and not is_rolled


@slot
def faces(line: Line) -> Iterator[Match]:
    """What the table rolled: `5`, `64`, `6 4`, `[2,4,6]`, `a crit` or `a 4, a partial success`."""
    dice = [each for each in line.tags.get("n", ()) if set(str(each.value)) <= set("123456")]
    dice += [
        each._replace(value=each.value[::2], doubt=SLIGHT * (each.value not in ("4/5", "1/3")))
        for each in line.sure("fraction")
        if re.fullmatch("[1-6]/[1-6]", each.value)
    ]
    dice.sort(key=lambda each: each.start)
    between = sum(1 << n for n, t in enumerate(line.tokens) if t.key in (",", "and", "/"))
    between |= line.mask("article") & between << 1
    covers = line.mask("roll")
    for first in range(len(dice)):
        for last in range(first, min(len(dice), first + limits.DICE)):
            if last > first and not line.is_next(dice[last - 1], dice[last], between):
                break
            run = dice[first : last + 1]
            rolled = "".join(str(each.value) for each in run)
            match = joined(run, rolled, rolled, f"rolled {rolled}")
            best = (
                "66"
                if rolled.count("6") > 1
                else {"1": "2", "3": "2", "5": "4"}.get(max(rolled), max(rolled))
            )
            agreeing = sum(each.used for each in line.sure("outcome") if each.value == best)
            doubt = match.doubt + 1.5 * KNOWN * _is_no_die(line, run)
            doubt += SLIGHT * _counts_things(line, match)
            yield match._replace(
                used=bits(match.start, match.end), doubt=doubt, covers=covers | agreeing
            )
    for each in line.tags.get("outcome", ()):
        yield each._replace(said=each.value, covers=covers, spelt=f"rolled {each.value}")


@slot
def dice(line: Line) -> Iterator[Match]:
    """How many bstprep is to roll: `2d`, `3d6` or `2 dice`."""
    for each in line.tags.get("pool", ()):
        yield each._replace(said=f"{each.value}d", covers=line.mask("roll"))
    for number in (each for each in line.tags.get("n", ()) if _is_a_pool(line, each)):
        covers = line.mask("roll") | line.keyed(*_POOLS)
        yield Match(number.used, str(number.value), f"{number.value}d", number.doubt, covers)


@slot
def bare_dice(line: Line) -> Iterator[Match]:
    """A number that could as well be the dice to roll as what they showed."""
    for number in line.sure("n"):
        says_rolled = line.key(number.start - 1) in ("rolled", "result", "got", "a", ":", "=")
        if number.value <= limits.DICE and not says_rolled:
            pool = Match(number.used, str(number.value), f"{number.value}d", 0, line.mask("roll"))
            yield pool._replace(rank=-1 if number.value < 4 else 1)


@slot
def resisted_for(line: Line) -> Iterator[Match]:
    """`resists for 2 stress` says that the die was a 4."""
    for each in find(line, "so_much_stress"):
        if 0 <= each.value < 6:
            yield each._replace(value=str(6 - each.value), said=str(6 - each.value))


@slot
def lift(line: Line) -> Iterator[Match]:
    """Coin that is spent on a downtime roll."""
    covers = line.mask("down")
    for each in find(line, "so_much_coin"):
        yield each._replace(value=abs(each.value), said=f"coin {abs(each.value)}", covers=covers)
    yield from (each._replace(value=1, covers=covers) for each in line.sure("coin"))


# People.


@slot
def people(line: Line) -> Iterator[Match]:
    """One character, or a list of them, or all but some."""
    named = sorted(line.tags.get("who", ()), key=lambda each: each.start)
    yield from named
    whole = [each for each in named if each.used & line.mask("named_who")]
    whole = list({each.value: each for each in whole if not each.used & line.denied}.values())
    if whole[1:]:
        between = sum(1 << n for n, t in enumerate(line.tokens) if t.key in (",", "and"))
        is_a_list = all(line.is_next(a, b, between) and a.end < b.start for a, b in pairwise(whole))
        doubt = 0 if is_a_list else SLIGHT if line.mask("each") else 2 * KNOWN
        yield _all_of([each.value for each in whole], joined(whole, "", "").used, doubt, line)
    but = {each.value for each in named if each.used & line.denied}
    for everyone in line.sure("everyone", "crew") if but else ():
        rest = [who.name for who in line.campaign.scoundrels if who.name not in but]
        yield _all_of(rest, everyone.used, 0, line)


def _all_of(names: Sequence[str], used: int, doubt: float, line: Line) -> Match:
    said = " and ".join(map(short, names))
    spelt = " and ".join(as_typed([name]) for name in names)
    return Match(used, Each(names), said, doubt, line.mask("each"), spelt)


@slot
def all_of_them(line: Line) -> Iterator[Match]:
    """For a command that takes the word "all"."""
    for each in [*line.tags.get("everyone", ()), *line.sure("crew")]:
        is_vague = line.key(each.start) in ("they", "we", "our", "us")
        doubt = each.doubt + KNOWN * bool(is_vague or line.mask("named_who"))
        yield Match(each.used, "all", "everyone", doubt, line.mask("each"))


@slot
def each_of_them(line: Line) -> Iterator[Match]:
    names = Each(who.name for who in line.campaign.scoundrels)
    # "Crew coin 4" is the crew's own coin.
    the_crews = line.mask("crew") if find(line, "crew_topic") else 0
    everyone = (each for each in find(line, "all_of_them") if not each.used & the_crews)
    yield from (each._replace(value=names) for each in everyone if names)


@slot
def hurt(line: Line) -> Iterator[Match]:
    """Whoever has harm pending, or else has just been given some, need not be named."""
    everyone = line.campaign.everyone
    pending = [who for who in everyone if who.pending_harm]
    fresh = [who for who in everyone if fresh_harm(who, resisting=False)]
    yield from (_implied(who.name) for who in pending or fresh)


@slot
def owner(line: Line) -> Iterator[Match]:
    """Nor need the one whose project or harm it is."""
    named = {each.value for tag in ("a_project", "a_harm") for each in line.tags.get(tag, ())}
    owners = [clock.owner for clock in line.campaign.projects if clock.name in named]
    owners += [who.name for who in line.campaign.everyone if named & {h.name for h in who.harm}]
    yield from (_implied(name) for name in owners if line.campaign.whom(name))


@slot
def agent(line: Line) -> Iterator[Match]:
    """The one after "by", who does what the line says."""
    for who in line.tags.get("who", ()):
        if _label_of(line, who) in ("by", "with", "from", "helper", "healer"):
            used = who.used | 1 << (who.start - 1 - (line.key(who.start - 1) in ("=", ":")))
            yield who._replace(used=used, said=f"by {who.said}", spelt=f"by {who.spelt}")


@slot
def patient(line: Line) -> Iterator[Match]:
    """The one to whom it is done."""
    agents = mask_of(find(line, "agent"))
    yield from (who for who in line.tags.get("who", ()) if not who.used & agents)


def _ally(line: Line, word: str, sign: str) -> Iterator[Match]:
    """`vey helps`, `helped by vey` and `assist:vey`. In `ash helps vey`, Vey is not the helper."""
    for who, verb in pairs(line, "who", word):
        match = joined([who, verb], who.value, sign + who.said, as_typed([sign + who.value]))
        # In `ash helps vey 5`, the 5 could be either's.
        yield match._replace(doubt=match.doubt + SLIGHT * line.has(verb.end, "who"))
    for verb, who in pairs(line, word, "who", line.free):
        is_passive = verb.end < who.start or line.tokens[verb.start].mark
        match = joined([who, verb], who.value, sign + who.said, as_typed([sign + who.value]))
        doubt = match.doubt + (0 if is_passive else 2 * KNOWN)
        yield match._replace(doubt=doubt, covers=bits(verb.end, who.start))


@slot
def a_helper(line: Line) -> Iterator[Match]:
    yield from line.tags.get("helper", ())
    yield from _ally(line, "assist", "+")


@slot
def a_protector(line: Line) -> Iterator[Match]:
    yield from line.tags.get("protector", ())
    yield from _ally(line, "protect", "^")


@slot
def member(line: Line) -> Iterator[Match]:
    """An ally in a group action, and their dice."""
    between = line.mask("roll", "article") | sum(
        1 << n for n, t in enumerate(line.tokens) if t.key in "=:"
    )
    for tag, suffix in (("faces", ""), ("dice", "d")):
        for who, rolled in pairs(line, "who", tag, between):
            if not line.mask("who") & bits(0, who.start):
                continue
            dice = f"{rolled.value}{suffix}"
            match = joined(
                [who, rolled], f"{who.value}={dice}", f"{who.said} {dice}", f"{who.spelt} {dice}"
            )
            # In `vex sways moth 5` and `vex 5 vs moth 4`, Moth is no ally.
            is_led = line.mask("lead") or line.mask("n", "pool", "outcome") & bits(0, who.start)
            is_apart = line.key(who.start - 1) == "then" or line.has(who.start - 1, "versus")
            doubt = match.doubt + KNOWN * (is_apart or not is_led)
            yield match._replace(doubt=doubt, covers=match.covers | line.mask("lead"))


@slot
def followers(line: Line) -> Iterator[Match]:
    """`ash leads 6 2 3` does not say who rolled what, so the crew is taken in its order."""
    leaders = [each.value for each in line.sure("who")]
    others = [who.name for who in line.campaign.scoundrels if who.name not in leaders]
    numbers = [each for each in line.sure("n") if 1 <= each.value <= 6][1:]
    if line.mask("lead") and len(leaders) == 1 and 0 < len(numbers) <= len(others):
        rolls = list(zip(others, numbers, strict=False))
        said = " ".join(f"{short(name)} {each.value}" for name, each in rolls)
        match = joined(numbers, [f"{name}={each.value}" for name, each in rolls], said)
        yield match._replace(doubt=TYPO, covers=line.mask("lead"))


# Clocks.


@slot
def numbered(line: Line) -> Iterator[Match]:
    """An enemy's clock by its number, as in `on 4` and `@4`, and a score's by `obstacle 1`."""
    campaign = line.campaign
    plan = plan_under_way(campaign)
    obstacles = plan.score.obstacles if plan else []
    enemies = campaign.encounter().clocks if campaign.fight else obstacles
    for place, token in enumerate(line.tokens):
        has_word = line.key(place - 1) in ("on", "vs", "against", "clock")
        if (
            line.key(place).isdigit()
            and (has_word or token.mark == "@")
            and 0 < int(token.key[:3]) <= len(enemies)
        ):
            yield _clock(bits(place - has_word, place + 1), enemies[int(token.key) - 1].name)
    for part in line.tags.get("own_part", ()):
        if part.value == "danger" and plan and plan.score.danger:
            yield _clock(part.used, plan.score.danger.name)
        for number in line.sure("n") if part.value == "obstacle" else ():
            if line.is_next(part, number) and 0 < number.value <= len(obstacles):
                yield _clock(part.used | number.used, obstacles[number.value - 1].name)


def _clock(used: int, name: str) -> Match:
    return Match(used, name, short(name), 0, 0, as_typed([name]))


@slot
def clock_name(line: Line) -> Iterator[Match]:
    yield from line.tags.get("a_clock", ())
    yield from find(line, "numbered")


@slot
def aim(line: Line) -> Iterator[Match]:
    """The clock that a roll works on. A saved fight that has not begun has none."""
    campaign = line.campaign
    live = {clock.name for clock in campaign.long_clocks}
    for each in find(line, "clock_name"):
        if campaign.fight or each.value in live:
            # In `knife hits vex 2`, the clock is the attacker.
            roller = next(places(line.mask("named_who")), 0)
            towards = line.mask("attack", "deal") | line.keyed("on", "to", "at", "against", "for")
            is_turned = each.end < roller and bits(each.end, roller) & towards
            doubt = each.doubt + 2 * KNOWN * bool(is_turned) + SLIGHT * (not each.start)
            yield each._replace(doubt=doubt, covers=line.mask("clock"), spelt=f"on {each.spelt}")


@slot
def their_clock(line: Line) -> Iterator[Match]:
    """A faction's name stands for its clock, if it has only one."""
    for each in line.tags.get("a_faction", ()):
        clocks = line.campaign.clocks_of(line.campaign.faction(each.value))
        if len(clocks) == 1:
            yield _clock(each.used, clocks[0].name)._replace(doubt=each.doubt)


@slot
def their_project(line: Line) -> Iterator[Match]:
    for who in line.tags.get("who", ()):
        theirs = [clock for clock in line.campaign.projects if clock.owner == who.value]
        yield from (_clock(who.used, clock.name)._replace(doubt=who.doubt) for clock in theirs)


@slot
def their_harm(line: Line) -> Iterator[Match]:
    """Harm on the sheet of someone in the line: by its name, its level, or being their only one."""
    sheets = [line.campaign.who(each.value) for each in line.sure("who")]
    yield from (each._replace(covers=line.mask("harm")) for each in line.tags.get("a_harm", ()))
    for harm in [
        harm
        for who in sheets
        if not who.pending_harm and not fresh_harm(who, False)
        for harm in who.harm
    ]:
        levels = [each for each in find(line, "harm_level") if int(each.value) == harm.level]
        for word in line.sure("harm"):
            for parts in [[word], *([word, each] for each in levels)]:
                yield joined(parts, harm.name, short(harm.name), as_typed([harm.name]))


@slot
def a_theme(line: Line) -> Iterator[Match]:
    themes = line.table.library(line.campaign).theme_names()
    for place, token in enumerate(line.tokens):
        for theme in themes if line.key(place) else ():
            if (
                theme.lower() == token.key.removesuffix("s")
                or (token.key[2:] and theme.lower() == token.key)
                or (token.key[3:] and theme.lower().startswith(token.key))
            ):
                covers = _key_mask(line, "theme")
                yield Match(1 << place, theme, theme, 0, covers, f"theme {as_typed([theme])}")


@slot
def whose(line: Line) -> Iterator[Match]:
    """The owner of a clock that the line names, who adds nothing to it."""
    named = {each.value for each in line.tags.get("a_clock", ())}
    owners = {clock.owner for clock in line.campaign.long_clocks if clock.name in named}
    for each in [*line.tags.get("who", ()), *line.tags.get("a_faction", ())]:
        if each.value in owners:
            yield each._replace(said="", spelt="")


@slot
def for_faction(line: Line) -> Iterator[Match]:
    for each in line.tags.get("a_faction", ()):
        before = each.start - 1 - (line.key(each.start - 1) in ("the", "=", ":"))
        if line.key(before) in (
            "vs",
            "v",
            "against",
            "for",
            "target",
            "faction",
            "owner",
            "at",
            "on",
        ):
            used = bits(before, each.end)
            yield each._replace(used=used, said=f"for {each.said}", spelt=f"for {each.spelt}")


@slot
def a_part(line: Line) -> Iterator[Match]:
    """A part of a score, with its number if it has one."""
    for part in line.tags.get("part", ()):
        is_numbered = part.value in ("obstacle", "fight") and line.key(part.end).isdigit()
        named = f"{part.value} {line.key(part.end)}" if is_numbered else part.value
        yield Match(part.used | is_numbered << part.end, named, named, part.doubt)


@slot
def its_own_part(line: Line) -> Iterator[Match]:
    """One that only a score has, so that the word "prep" can be left out."""
    yield from (each for each in find(line, "a_part") if each.used & line.mask("own_part"))


# Characters' own words.


@slot
def a_track(line: Line) -> Iterator[Match]:
    for tag in ("attribute", "playbook_track", "an_action"):
        yield from line.tags.get(tag, ())


@slot
def a_trauma(line: Line) -> Iterator[Match]:
    """One of the usual ones, as it was typed."""
    for each in line.tags.get("usual_trauma", ()):
        yield each._replace(value=each.value if each.doubt else line.tokens[each.start].text)


@slot
def unnamed(line: Line) -> Iterator[Match]:
    """A trauma or a scar that a rule has given, and that nobody has named yet."""
    for who in (line.campaign.who(each.value) for each in line.sure("who")):
        waiting = {"trauma": who.trauma, "scars": who.scars}
        for key in line.sure("key"):
            if UNNAMED in waiting.get(key.value, ()):
                yield key._replace(value=key.value.removesuffix("s"))


@slot
def free_if_able(line: Line) -> Iterator[Match]:
    """A recovery with no healer is the free one, if that can still help."""
    people = [line.campaign.who(each.value) for each in line.tags.get("who", ())]
    is_free = bool(people) and can_rest(line.campaign, people[0]) and not line.mask("alone")
    yield Match(0, "true" if is_free else None, "" if is_free else "alone")


@slot
def one(line: Line) -> Iterator[Match]:
    yield from (each._replace(said="") for each in find(line, "amount") if each.value == 1)


@slot
def same_aim(line: Line) -> Iterator[Match]:
    """`ash 5` attacks the clock that was attacked last, and the command `roll` the first."""
    yield Match(0, None if line.key(0) == "roll" else "true", "")
