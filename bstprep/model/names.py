"""How typed names are cleaned, compared and matched."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from bstprep.errors import Refused, UserError

# Colour codes, control codes, and the marks that reverse a line. Tab and newline are spared.
CONTROL = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
)
_LOOKALIKES = str.maketrans("‘’“”–—", "''\"\"--")


class Named(Protocol):
    name: str


N = TypeVar("N", bound=Named)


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


def candidates(typed: str, names: Sequence[str]) -> list[int]:
    """Where `typed` fits best: the whole name, then a prefix, then the start of any word."""
    want, folded = fold(typed), [fold(name) for name in names]
    if not want:
        return []
    if found := [i for i, name in enumerate(folded) if name == want]:
        return found
    if found := [i for i, name in enumerate(folded) if name.startswith(want)]:
        return found
    want, folded = unaccented(want), [unaccented(name) for name in folded]
    return (
        [i for i, name in enumerate(folded) if name == want]
        or [i for i, name in enumerate(folded) if name.startswith(want)]
        or [i for i, name in enumerate(folded) if f" {want}" in name]
    )


def nearest(typed: str, names: Iterable[str]) -> str | None:
    import difflib

    folded = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(typed)[:200], folded, n=1, cutoff=0.5)
    return folded[close[0]] if close else None


def listed(words: Iterable[str], joiner: str = "and", most: int = 20) -> str:
    """'A, B and C'."""
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def quoted(text: str) -> str:
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'


def match(typed: str, names: Sequence[str], what: str, error: type[UserError] = Refused) -> int:
    """The index of the one name that `typed` means."""
    found = candidates(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        choices = listed((names[i] for i in found), "or")
        raise error(f"{quoted(typed)} could be {choices}. Type more of the {what}.")
    message = f"There is no {what} called {quoted(typed)}."
    if close := nearest(typed, names):
        raise error(f"{message} Did you mean {close}?")
    raise error(f"{message} Choose {listed(names, 'or')}." if names else f"{message} Add it first.")


def pick(typed: str, entries: Sequence[N], what: str) -> N:
    return entries[match(typed, [entry.name for entry in entries], what)]


def unused(name: str, taken: Iterable[str]) -> str:
    """`name`, or 'name 2' and so on when it is taken."""
    folded = {fold(other) for other in taken}
    tries = (name if n == 1 else f"{name} {n}" for n in range(1, len(folded) + 2))
    return next(attempt for attempt in tries if fold(attempt) not in folded)
