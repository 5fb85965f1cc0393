"""Finding the one name that a few typed letters mean."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from bstprep.errors import NoSuchName, Refused, UserError
from bstprep.model.spelling import fold, unaccented
from bstprep.model.wording import listed, quoted


class Named(Protocol):
    name: str


N = TypeVar("N", bound=Named)

# Letters that Unicode does not split into a plain letter and a mark.
_STROKED = str.maketrans(
    dict(zip("łøđðħŧıƀƶɨʉ", "loddhtibziu", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def plain_letters(folded: str) -> str:
    return folded if folded.isascii() else unaccented(folded).translate(_STROKED)


def _words(plain: str) -> str:
    """With a space before each word, and no punctuation."""
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+", plain))


def candidates(typed: str, names: Sequence[str]) -> list[int]:
    """Where `typed` fits best: the whole name, then a prefix, then the start of any word."""
    for spell in (fold, lambda name: plain_letters(fold(name))):
        want = spell(typed)
        spelt = list(enumerate(map(spell, names))) if want else []
        found = [i for i, name in spelt if name == want]
        if found := found or [i for i, name in spelt if name.startswith(want)]:
            return found
    found = [i for i, name in spelt if f" {want}" in name]
    return found or [i for i, name in spelt if want[0].isalnum() and _words(want) in _words(name)]


def _is_one_slip(typed: str, word: str) -> bool:
    """Whether one wrong letter, or two that changed places, is all that differs."""
    if len(typed) != len(word) or len(word) < 3:
        return False
    wrong = sum(mine != theirs for mine, theirs in zip(typed, word, strict=True))
    return wrong == 1 or (wrong == 2 and sorted(typed) == sorted(word))


def nearest(typed: str, names: Iterable[str], likeness: float = 0.75) -> str | None:
    """The name that was most likely meant, if it or one of its words is close."""
    import difflib

    want = fold(typed)[:200]
    whole = {fold(name): name for name in names}
    parts = {word: name for folded, name in whole.items() for word in folded.split() if word[3:]}
    for spellings in (whole, parts):
        close = difflib.get_close_matches(want, spellings, n=1, cutoff=likeness)
        if close := close or [each for each in spellings if _is_one_slip(want, each)]:
            return spellings[close[0]]
    return None


def not_there(typed: str, names: Iterable[str], what: str) -> str:
    """The fault of a name in the file that nothing has."""
    close = nearest(typed, names)
    advice = f"Did you mean {close}?" if close else "Correct or remove it."
    return f"there is no {what} called {quoted(typed)}. {advice}"


def ambiguous(
    typed: str, names: Iterable[str], what: str, error: type[UserError] = Refused
) -> UserError:
    return error(f"{quoted(typed)} could be {listed(names, 'or')}. Type more of the {what}.")


def match(typed: str, names: Sequence[str], what: str, error: type[UserError] = Refused) -> int:
    """The index of the one name that `typed` means."""
    found = candidates(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(typed, [names[i] for i in found], what, error)
    message = f"There is no {what} called {quoted(typed)}."
    error = NoSuchName if error is Refused else error
    if close := nearest(typed, names):
        raise error(f"{message} Did you mean {close}?")
    raise error(f"{message} Choose {listed(names, 'or')}." if names else f"{message} Add it first.")


def called(name: str, entries: Iterable[N]) -> N | None:
    """The one with this whole name."""
    want = fold(name)
    return next((entry for entry in entries if fold(entry.name) == want), None)


def pick(typed: str, entries: Sequence[N], what: str) -> N:
    return entries[match(typed, [entry.name for entry in entries], what)]


def fitting(typed: str, entries: Sequence[N]) -> list[N]:
    """All that a few letters could mean."""
    return [entries[n] for n in candidates(typed, [entry.name for entry in entries])]


def unused(name: str, taken: Iterable[str]) -> str:
    """`name`, or 'name 2' and so on when it is taken."""
    folded = {fold(other) for other in taken}
    tries = (name if n == 1 else f"{name} {n}" for n in range(1, len(folded) + 2))
    return next(attempt for attempt in tries if fold(attempt) not in folded)


def is_named_in(name: str, text: str) -> bool:
    """Whether the whole name is there, and not as a part of some longer word."""
    return bool(re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(text)))
