"""The lists of words in `data/notes.toml`, as parts of patterns."""

import pkgutil
import re
from functools import lru_cache

import tomli

from bstprep.model.words import ACTIONS

_SIGNS = {"(": "(?:", ")": ")?", "/": "|", "*": r"\w+", " ": "[ _-]", "'": "['’]", ",": "|"}


def _any_of(listed: str) -> str:
    ways = re.sub(r",\s+", ",", listed)
    return f"(?:{''.join(_SIGNS.get(letter) or re.escape(letter) for letter in ways)})"


_FILE = tomli.loads((pkgutil.get_data("bstprep", "data/notes.toml") or b"").decode())
LISTS = {title: {key: _any_of(_FILE[title][key]) for key in _FILE[title]} for title in _FILE}


def any_case(source: str) -> re.Pattern[str]:
    """It ignores case, and "@loot" in it stands for any word of that list."""
    return re.compile(re.sub(r"@(\w+)", lambda name: LISTS["words"][name[1]], source), re.I)


@lru_cache(maxsize=512)
def meaning(table: str, words: str) -> str:
    """The key of the first entry that has the words, or blank."""
    return next((key for key, ways in LISTS[table].items() if re.fullmatch(ways, words, re.I)), "")


# A number beside one of these is something other than a clock's size.
A_COUNT = any_case(r"(?:(?:crew|total|current) )?@count")
A_FACT = any_case(rf"(?:\w+ )?(?:@fact|{'|'.join(ACTIONS)})")
A_TOTAL = any_case(r"(?:grand |sub)?totals?:?|sum")
A_SENTENCE = any_case(r"@opens_a_sentence\b|.*\b@verb\b")
# Such as "Tier", "Heat" or "Leader", which no clock is called.
A_PROPERTY = any_case(f"{A_FACT.pattern}|{A_COUNT.pattern}|@field")
