"""Finding the campaign's own names among a line's tokens."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bstprep.lines.vocabulary import stem
from bstprep.lines.words import Token, key_of
from bstprep.model.campaign import Campaign
from bstprep.model.words import ACTIONS
from bstprep.rules.duels.calling_out import can_be_called_out

# How well some tokens fit a name, from the best.
WHOLE, WORDS, BEGUN, LATER = range(4)
_SMALL_WORDS = frozenset(["the", "a", "an", "of", "and", "to", "in", "on", "at", "for", "with"])


class Name(NamedTuple):
    """`spelling` may be an alias. Among names that fit equally, the lowest `rank` is meant."""

    tag: str
    value: str
    spelling: str
    rank: int = 0


class Mention(NamedTuple):
    start: int
    end: int
    name: Name
    fit: int


@lru_cache(maxsize=20_000)
def words_in(name: str) -> tuple[str, ...]:
    return tuple(
        key_of(word) for word in re.findall(r"[^\W\d_]+(?:['’]\w*)?|\d+|[^\w\s,.'-]", name)
    )


def short(name: str) -> str:
    """The word by which a GM would type it."""
    return next((word for word in words_in(name) if word not in _SMALL_WORDS), name.lower())


def _clocks(campaign: Campaign) -> Iterator[Name]:
    for clock in campaign.encounter().clocks if campaign.encounters else ():
        if campaign.fight:
            yield Name("an_enemy", clock.name, clock.name, not clock.is_open)
        yield Name("a_clock", clock.name, clock.name, (not clock.is_open) if campaign.fight else 4)
        if campaign.fight and clock.kind == "boss" and clock.is_open:
            yield from (Name(tag, clock.name, "boss", 1) for tag in ("an_enemy", "a_clock"))
    for each in campaign.long_clocks:
        yield Name("a_clock", each.name, each.name, 2 + (each.filled >= each.size))
    yield from (Name("a_project", each.name, each.name) for each in campaign.projects)
    yield from (Name("a_scheme", each.name, each.name) for each in campaign.factions)
    for clock in can_be_called_out(campaign) if campaign.fight else ():
        yield Name("a_duellist", clock.name, clock.name, 1)


def names_in(campaign: Campaign) -> Iterator[Name]:
    at_hand = campaign.fight.crew if campaign.fight else [who.name for who in campaign.active]
    bidding = campaign.duel.cast if campaign.duel else []
    for who in campaign.everyone:
        for spelling in filter(None, (who.name, who.alias)):
            yield Name("who", who.name, spelling, who.name not in at_hand)
            yield Name("a_duellist", who.name, spelling, who.name not in bidding)
        yield from (Name("a_harm", harm.name, harm.name) for harm in who.harm)
        if who.vice:
            yield Name("a_vice", who.vice, who.vice)
        for held in campaign.abilities_of(who):
            if held.ability.called_dice:
                yield Name("an_ability", held.ability.name, held.ability.name)
    yield from _clocks(campaign)
    yield from (Name("a_faction", each.name, each.name) for each in campaign.faction_sheets)
    yield from (Name("a_fight", each.name, each.name) for each in campaign.encounters)
    for action in map(campaign.action_name, ACTIONS):
        yield Name("an_action", action, action)
    if campaign.crew.name:
        yield Name("crew", "crew", campaign.crew.name)


def names_on_paper(campaign: Campaign) -> Iterator[Name]:
    """Those that a tally's row may begin with, even of a score that has not been started."""
    from bstprep.app.printing.tonight import nights_ahead

    yield from (name for name in names_in(campaign) if name.tag != "a_fight")
    yield from (Name("a_cohort", each.name, each.name) for each in campaign.crew.cohorts)
    for score, fights in nights_ahead(campaign):
        yield from (Name("a_clock", c.name, c.name, 3) for fight in fights for c in fight.clocks)
        yield from [Name("a_score", score.name, score.name)] if score else []
        yield from [Name("a_faction", score.target, score.target)] if score and score.target else []


def _fit(typed: Sequence[str], words: Sequence[str], offset: int) -> int | None:
    pairs = list(zip(typed, words[offset:], strict=False))
    if len(pairs) < len(typed) or not all(w.startswith(t) or stem(t) == stem(w) for t, w in pairs):
        return None
    is_first = all(word in _SMALL_WORDS for word in words[:offset])
    if not all(t == w or stem(t) == stem(w) for t, w in pairs):
        is_cut_short = pairs[1:] and any(t != w and (len(t) < 2 or t.isdigit()) for t, w in pairs)
        return None if is_cut_short or typed[0].isdigit() else BEGUN if is_first else LATER
    if is_first and offset + len(typed) == len(words):
        return WHOLE
    is_mere = typed[-1] in _SMALL_WORDS or all(t.isdigit() or t in _SMALL_WORDS for t in typed)
    return None if is_mere else WORDS


@lru_cache(maxsize=4)
def _by_letter(names: tuple[Name, ...]) -> dict[str, list[tuple[str, int, Name]]]:
    index: dict[str, list[tuple[str, int, Name]]] = {}
    for name in names:
        for offset, word in enumerate(words_in(name.spelling)):
            index.setdefault(word[:1], []).append((word, offset, name))
    return index


def mentions(names: tuple[Name, ...], tokens: Sequence[Token]) -> list[Mention]:
    """Each run of tokens that is a name or begins one, with the best of each sort that it fits."""
    index = _by_letter(names)
    found: dict[tuple[int, int, str], list[Mention]] = {}
    for start, first in enumerate(tokens):
        opening = words_in(first.key)[:1]
        for word, offset, name in index.get(opening[0][:1], ()) if opening else ():
            if not (word.startswith(opening[0]) or opening[0].startswith(stem(word))):
                continue
            words = words_in(name.spelling)
            typed: list[str] = []
            for end, token in enumerate(tokens[start : start + 2 * len(words)], start + 1):
                typed += words_in(token.key)
                if words_in(token.key) and (fit := _fit(typed, words, offset)) is not None:
                    found.setdefault((start, end, name.tag), []).append(
                        Mention(start, end, name, fit)
                    )
    best: list[Mention] = []
    for rivals in found.values():
        least = min(map(_order, rivals))
        best += {each.name.value: each for each in rivals if _order(each) == least}.values()
    # "Old Tom" is one mention of him, and not two.
    return [
        each
        for each in best
        if not any(
            other.name == each.name
            and other.start <= each.start
            and each.end <= other.end
            and other != each
            for other in best
        )
    ]


def _order(mention: Mention) -> tuple[bool, int, int]:
    """A saved fight that has not begun comes last, even if it has the very name."""
    is_waiting = mention.name.rank == 4
    return is_waiting, mention.fit, mention.name.rank
