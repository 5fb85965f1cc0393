"""The words that lines are made of, from `data/words.toml` and from the keys of the sheets."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import tomli
from Stemmer import Stemmer

from bstprep.model.campaign import Cohort, Crew
from bstprep.model.character import Character, Harm
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.faction import Faction
from bstprep.model.fields import Table
from bstprep.rules.corrections import settable
from bstprep.rules.fights.clock_keys import SHORTHANDS

SHEETS: tuple[type[Table], ...] = (
    Character,
    Crew,
    Faction,
    Clock,
    LongClock,
    Encounter,
    Harm,
    Cohort,
)
_STEMMER = Stemmer("english")
# The stemmer would make these the same as another of our words.
_WHOLE = frozenset(
    [
        "healed",
        "healing",
        "wanted",
        "us",
        "his",
        "has",
        "does",
        "its",
        "ins",
        "named",
        "called",
        "controlled",
        "training",
    ]
)


@cache
def stem(key: str) -> str:
    return key if key in _WHOLE else str(_STEMMER.stemWord(key))


class Phrase(NamedTuple):
    """One way to say something. `said` is how an offer says it. A loose way is never sure."""

    stems: tuple[str, ...]
    tag: str
    value: str
    said: str
    is_loose: bool


class Vocabulary(NamedTuple):
    """Phrases by their first stem, the stem of each word as it is spelt, and each tag's word.

    `chief` are the stems of the words that offers are made of, as against their synonyms.
    `own` are the tags' own words, less the traumas, which are names too.
    """

    phrases: Mapping[str, list[Phrase]]
    spellings: Mapping[str, str]
    said: Mapping[str, str]
    chief: frozenset[str]
    own: frozenset[str]


def _ways(listed: str) -> list[str]:
    return [way for each in listed.split(",") if (way := each.strip())]


def _entries() -> Iterator[tuple[str, str, list[str]]]:
    """Each tag and value, with the ways to say it."""
    data = tomli.loads((Path(__file__).parent.parent / "data/words.toml").read_text("utf-8"))
    for tag, listed in data["words"].items():
        yield tag, _ways(listed)[0], _ways(listed)
    for tag, choices in data["choices"].items():
        for value, listed in choices.items():
            is_a_word = value.replace("-", "").isalpha() and tag not in data["unspoken"]
            yield tag, value, [value.lower(), *_ways(listed)] if is_a_word else _ways(listed)
    for key in dict.fromkeys([*(key for sheet in SHEETS for key in settable(sheet)), *SHORTHANDS]):
        yield "key", key, [key, *_ways(data["keys"].get(key, ""))]


def _words(way: str) -> list[str]:
    if way.replace("-", "").isalpha() or "_" in way or "." in way:
        return way.replace("-", " ").replace("_", " ").replace(".", " ").split() or [way]
    return way.split()


@cache
def vocabulary() -> Vocabulary:
    phrases: dict[str, list[Phrase]] = {}
    spellings: dict[str, str] = {}
    said: dict[str, str] = {}
    for tag, value, ways in _entries():
        said.setdefault(tag, ways[0])
        for way in ways:
            words = _words(way.rstrip("~"))
            spellings |= {word: stem(word) for word in words if word not in spellings}
            stems = tuple(spellings[word] for word in words)
            phrase = Phrase(stems, tag, value, ways[0], way.endswith("~"))
            phrases.setdefault(stems[0], []).append(phrase)
    firsts = (p.said for found in phrases.values() for p in found if p.tag != "usual_trauma")
    own = frozenset(word for tag, word in said.items() if tag != "usual_trauma")
    return Vocabulary(phrases, spellings, said, frozenset(map(stem, set(firsts))), own)


def slips(typed: str, spellings: Iterable[str]) -> list[str]:
    """The words that are one slip of the fingers from this one, or two if it is long."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    # People seldom miss a word's first letter, and "lock" is no slip for "clock".
    alike = [each for each in spellings if each[0] in typed[:2] and len(each) > 2]
    for form in dict.fromkeys([typed, typed.removesuffix("s")]):
        most = 2 if len(form) > 6 else 1
        found = extract(form, alike, scorer=OSA.distance, score_cutoff=most, limit=4)
        if close := [word for word, _, _ in found if word[0] == form[0] or word[1] == form[0]]:
            return close
    return []
