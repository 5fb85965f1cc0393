"""Finding who or what a line is about."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from bstprep.lines import vocabulary as v
from bstprep.lines.words import Word, Words, key_of
from bstprep.model.campaign import Campaign, Crew
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.faction import Faction
from bstprep.model.matching import plain_letters

Thing = Character | Clock | LongClock | Faction | Encounter | Crew

# How well some words fit a name, from the best.
WHOLE, PART, BEGUN = range(3)
_LONGEST_NAME = 8


class Mention(NamedTuple):
    """Words that could be a name. Of two in one place, the one of lower `rank` is meant."""

    start: int
    length: int
    rank: tuple[int, int]
    thing: Thing

    def cut_from(self, words: Words) -> Words:
        return words.without(slice(self.start, self.start + self.length))


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, ...]:
    return tuple(plain_letters(key) for key in Words.of(name.split()).keys)


def _begins(parts: Sequence[str], typed: Sequence[str]) -> bool:
    """Any word but the last must be whole, or else have three letters."""
    leading = zip(typed[:-1], parts, strict=False)
    is_long_enough = (word == part or len(word) >= 3 for word, part in leading)
    return all(map(str.startswith, parts, typed)) and all(is_long_enough)


def fit(typed: Sequence[str], name: str) -> int | None:
    """How well these keys fit the name, if at all."""
    wanted = tuple(plain_letters(key) for each in typed for key in map(key_of, each.split()))
    parts = _parts(name)
    if not wanted or not parts:
        return None
    if parts in (wanted, ("the", *wanted)):
        return WHOLE
    runs = [parts[start : start + len(wanted)] for start in range(len(parts) - len(wanted) + 1)]
    if wanted in runs:
        return PART
    return BEGUN if any(_begins(run, wanted) for run in runs) else None


def _things(campaign: Campaign) -> Iterator[tuple[str, Thing, int]]:
    """Each name, what it belongs to, and how far that is from the table's mind."""
    fight = campaign.fight
    at_hand = fight.crew if fight else [who.name for who in campaign.active]
    for who in campaign.everyone:
        for name in campaign.spellings_of(who):
            yield name, who, 0 if who.name in at_hand else 1
    for clock in campaign.encounter().clocks if campaign.encounters else ():
        yield clock.name, clock, 0 if fight else 4
    for faction in campaign.faction_sheets:
        yield faction.name, faction, 1
    for lasting in (*campaign.score_clocks, *campaign.projects):
        yield lasting.name, lasting, 1
    # A faction's clocks tend to bear its name.
    for scheme in campaign.factions:
        yield scheme.name, scheme, 2 if campaign.owner_of(scheme) else 1
    for encounter in campaign.encounters[-_LONGEST_NAME:]:
        yield encounter.name, encounter, 3
    if campaign.crew.name:
        yield campaign.crew.name, campaign.crew, 1


def _may_stand_for(span: Sequence[Word], start: int, how_well: int, thing: Thing) -> bool:
    """A word of the grammar, or a number, is a name only when it is the whole name."""
    if how_well == WHOLE:
        return True
    if len(span) == 1 and len(span[0].key) == 1:
        is_letter = span[0].key.isalpha() and (start == 0 or span[0].key not in v.JOINING)
        return is_letter and isinstance(thing, Character)
    is_grammar = [word.key in v.KNOWN or word.number is not None for word in span]
    return not all(is_grammar) and span[-1].number is None


def _mentions_at(
    words: Words, start: int, things: Sequence[tuple[str, Thing, int]]
) -> Iterator[Mention]:
    for length in range(1, min(_LONGEST_NAME, len(words.left) - start) + 1):
        span = words.left[start : start + length]
        keys = [word.key for word in span]
        fits = [(entry, fit(keys, entry[0])) for entry in things]
        things = [entry for entry, how_well in fits if how_well is not None]
        for (_, thing, distance), how_well in fits:
            if how_well is not None and _may_stand_for(span, start, how_well, thing):
                # Part of a name does not reach past what is nearer to hand.
                rank = min(how_well, PART), distance
                yield Mention(start, length, rank if distance < 3 else (distance, how_well), thing)


def mentions(campaign: Campaign, words: Words) -> Iterator[list[Mention]]:
    """Those of each run of words, from the earliest run and the longest."""
    things = list(_things(campaign))
    for start, word in enumerate(words.left):
        if campaign.fight and word.key.startswith("@"):
            if clock := campaign.encounter().numbered(word.key[1:]):
                yield [Mention(start, 1, (0, 0), clock)]
            words.left[start] = word._replace(key=word.key[1:])
        found = sorted(_mentions_at(words, start, things), key=lambda each: -each.length)
        for _, run in groupby(found, key=lambda each: each.length):
            yield sorted(run, key=lambda each: each.rank)


def take_name(words: Words, names: Sequence[str]) -> list[str]:
    """Take the words that best fit one of these names, and give every name that they fit."""
    best: tuple[int, int, int] | None = None
    found: list[str] = []
    for start in range(len(words.left)):
        for end in range(start + 1, min(len(words.left), start + _LONGEST_NAME) + 1):
            span = words.left[start:end]
            is_grammar = all(word.key in v.KNOWN or word.number is not None for word in span)
            for name in names:
                how_well = fit([word.key for word in span], name)
                if how_well is None or (is_grammar and how_well != WHOLE):
                    continue
                rank = start, start - end, how_well
                if best is None or rank < best:
                    best = rank
                    found = []
                if rank == best:
                    found.append(name)
    if best:
        del words.left[best[0] : best[0] - best[1]]
    return list(dict.fromkeys(found))
