"""How typed text is cleaned and compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Colour codes, control codes, and the marks that reverse a line. Tab and newline are spared.
CONTROL = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
)
_LOOKALIKES = str.maketrans("‘’“”–—", "''\"\"--")


def unicode_text(text: str) -> str:
    """Compose accents, and rescue UTF-8 that was typed in an ASCII locale."""
    if text.isascii():
        return text
    try:
        text = text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeEncodeError:
        text = text.encode("utf-8", "replace").decode("utf-8")
    return unicodedata.normalize("NFC", text)


def clean(name: str) -> str:
    """A name as it is kept: one line, single spaces, no control codes."""
    return " ".join(unicode_text(CONTROL.sub("", " ".join(name.split()))).split())


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Two names with the same fold are the same name."""
    if name.isascii() and name.isprintable():
        return " ".join(name.lower().split())
    return clean(name).casefold().translate(_LOOKALIKES)


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def fold_key(key: str) -> str:
    """A key in bstprep's own spelling, whatever its case, spacing or side of the Atlantic."""
    key = "_".join(key.lower().replace("-", " ").split())
    return key.replace("humor", "humour").replace("armour", "armor")


def _in_quotes(word: str) -> str:
    if word and not re.search(r"""[\s"“;#]|^'|[,.]$""", word):
        return word
    return f"“{word}”" if '"' in word else f'"{word}"'


def as_typed(words: Iterable[str]) -> str:
    """The words as a line that splits into them again."""
    return " ".join(map(_in_quotes, words))


def name_key(name: str) -> str:
    """The Eels and Eels are one name."""
    return fold(name).removeprefix("the ")
