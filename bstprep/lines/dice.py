"""The slots for what was rolled, and for what bstprep is to roll."""

import re
from collections.abc import Iterator, Sequence

from bstprep.lines.amounts import counts_things, is_counted
from bstprep.lines.slots import find, joined, label_of, slot
from bstprep.lines.tagging import KNOWN, SLIGHT, Line, Match, bits
from bstprep.model import limits

_POOLS = ("pool", "count", "blades", "bitd")
_TIMES = ("once", "twice", "thrice", "couple")


def _is_a_pool(line: Line, number: Match) -> bool:
    label = label_of(line, number)
    is_labelled = label in _POOLS or (label, line.key(number.start - 1)) == ("dice", ":")
    return is_labelled or line.key(number.end) in ("dice", "die")


def _is_no_die(line: Line, run: Sequence[Match]) -> bool:
    start = run[0].start
    end = run[-1].end
    if is_counted(line, run[-1]) or (not run[1:] and _is_a_pool(line, run[0])):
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
    between = line.keyed(",", "and", "/")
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
            doubt += SLIGHT * counts_things(line, match)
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
