"""A slot finds one kind of thing that is made of several tokens. These are what slots share."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_

from bstprep.lines.tagging import Line, Match, mask_of
from bstprep.model.spelling import as_typed

Slot = Callable[[Line], Iterator[Match]]
SLOTS: dict[str, Slot] = {}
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


def implied(name: str) -> Match:
    return Match(0, name, "", 0, 0, as_typed([name]))


def label_of(line: Line, value: Match) -> str:
    """The word before it, as in `dice 2`, `dice:2` and `--dice=2`."""
    return line.key(value.start - 1 - (line.key(value.start - 1) in ("=", ":")))


def key_mask(line: Line, key: str) -> int:
    return mask_of(each for each in line.sure("key") if each.value == key)
