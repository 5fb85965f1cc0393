"""Regular expressions for the JSON Schema, which has no flag for letter case."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any


def _any_case(word: str) -> str:
    marks = {"-": " *[-–—] *", "_": "[ _-]+"}
    return "".join(
        f"[{mark}{mark.upper()}]" if mark.isalpha() else marks.get(mark, mark) for mark in word
    )


def any_of(words: Iterable[str], *patterns: str) -> str:
    """One of the words in any case, or one of the patterns, with any spaces round it."""
    return rf"^\s*({'|'.join([*map(_any_case, words), *patterns])})\s*$"


def key_pattern(key: str) -> str:
    other_side = key.replace("humour", "humor").replace("armor", "armour")
    return any_of(dict.fromkeys([key, other_side]))


def numbers(least: int, most: int) -> str:
    """Exact up to 99. Past that it counts only the digits."""
    if most > 99:
        return rf"\+?0*[{least}-9][0-9]{{0,{len(str(most)) - 1}}}"
    decades = []
    for tens, group in groupby(range(max(least, 0), most + 1), lambda number: number // 10):
        ones = [number % 10 for number in group]
        decades.append(f"{tens or ''}[{ones[0]}-{ones[-1]}]")
    below_zero = [f"[-−][1-{-least}]"] if least < 0 else []
    return "|".join([rf"\+?0*({'|'.join(decades)})", *below_zero])


def or_text(schema: dict[str, Any], pattern: str) -> dict[str, Any]:
    return {"anyOf": [*schema.get("anyOf", [schema]), {"type": "string", "pattern": pattern}]}
