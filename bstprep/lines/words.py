"""The words of a line, taken out one meaning at a time until none is left."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from bstprep.errors import Malformed
from bstprep.lines import vocabulary as v
from bstprep.lines.roll_words import is_dice
from bstprep.lines.vocabulary import Phrases
from bstprep.model.spelling import fold

T = TypeVar("T")

_LONGEST_LINE = 20_000
# A quote opens only at the start of a word or a value, so that "Ash's" needs no care.
_WORD = re.compile(r"""([^\s"'=]*=)?(?:"([^"]*)"|“([^”]*)”|'((?:[^']|'(?=\w))*)')(?=\s|$)|(\S+)""")
# Words typed with no space between them, such as heat+2, 2stress, 6-clock and lvl2.
_RUN_TOGETHER = (
    re.compile(r"([^\W\d][\w']*)([-+−]=?[0-9]+|\+\+|--)"),
    re.compile(r"([\w.]+)([-+]?=)(.+)", re.DOTALL),
    re.compile(r"([-+]?[0-9]+)(-?[a-z]{2,})", re.IGNORECASE),
    re.compile(r"(l|lvl|level|t|tier|h|harm)([0-9])", re.IGNORECASE),
)
_SAME = {"++": "+1", "--": "-1", "+=": "+", "-=": "minus", "−": "-", "&": "and"}
_BEFORE_A_DIGIT = {"l": "level", "lvl": "level", "t": "tier", "h": "harm"}
_BEFORE_A_NAME = ("the", "to", "from", "on", "for", "of")
# In who=vex and roll=5, the equals sign sets nothing. The first of these words say nothing either.
_MERE_LABELS = ("who", "attr", "attribute", "action", "result")
_LABELS = (*_MERE_LABELS, "roll", "rolled", "cost", "level", "tier", "target", "faction")
_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")


def split(line: str) -> list[str]:
    if len(line) > _LONGEST_LINE:
        raise Malformed(f"That line is too long; the limit is {_LONGEST_LINE} letters.")
    words = []
    for found in _WORD.finditer(line):
        if found[5] and re.match(r"""([^"'=]*=)?["“]""", found[5]):
            raise Malformed(f"The quote in {found[5]} is never closed. Close it, or take it out.")
        words.append("".join(part for part in found.groups() if part))
    return words


class Word(NamedTuple):
    """`key` is what is compared. One that `is_joined` was typed with no space before it."""

    text: str
    key: str
    is_joined: bool = False

    @property
    def number(self) -> int | None:
        return int(self.key) if _NUMBER.fullmatch(self.key) else v.NUMBER_WORDS.get(self.key)

    @property
    def is_signed(self) -> bool:
        return self.key[:1] in ("+", "-") and self.number is not None


def key_of(text: str) -> str:
    key = fold(text).replace("−", "-")
    key = key.strip(",.;:!?()") or key.strip(",.;!")
    key = key if key in v.KNOWN else re.sub("'s?$", "", key)
    key = re.sub(r"^([-+])=(?=[0-9])|^-(?=[a-z]{2})", lambda found: found[1] or "", key)
    return _SAME.get(key, key).replace("armour", "armor").replace("humor", "humour")


def _pieces(typed: str) -> Iterator[Word]:
    core = typed.rstrip(",.;")
    matches = (pattern.fullmatch(core) for pattern in _RUN_TOGETHER)
    if not (found := next(filter(None, matches), None)):
        yield Word(typed, key_of(typed))
        return
    first, *rest = found.groups()
    rest[-1] += typed[len(core) :]
    is_a_scale = fold(first) in ("position", "effect") and rest[-1].isalpha()
    if rest[0] == "=" and (fold(first) in _LABELS or is_a_scale):
        label = [] if fold(first) in _MERE_LABELS else [first]
        yield from (Word(piece, key_of(piece)) for piece in [*label, rest[1]])
        return
    yield Word(first, _BEFORE_A_DIGIT.get(fold(first), key_of(first)))
    yield from (Word(piece, key_of(piece), is_joined=True) for piece in rest)


class Change(NamedTuple):
    """`how` is blank for a bare number, and `amount` is None if the line has none."""

    how: Literal["+", "-", "=", ""]
    amount: int | None

    @property
    def is_stated(self) -> bool:
        return bool(self.how) or self.amount is not None

    @property
    def by(self) -> int:
        """As a signed step, which is 1 unless the line says."""
        size = 1 if self.amount is None else self.amount
        return -size if self.how == "-" else size

    def setting(self, key: str) -> str:
        """As KEY=VALUE. A bare number gives the new value."""
        if self.how in ("+", "-"):
            return f"{key}{self.how}={abs(self.by)}"
        return f"{key}={self.amount}"


class Words:
    def __init__(self, words: Iterable[Word]) -> None:
        self.left = list(words)

    @staticmethod
    def of(typed: Sequence[str]) -> "Words":
        words: list[Word] = []
        for word in (piece for each in typed for piece in _pieces(each) if piece.key):
            # "alarm - 1" is "alarm -1".
            if words and words[-1].key in ("+", "-") and word.key.isdigit():
                sign = words.pop()
                word = Word(f"{sign.text} {word.text}", sign.key + word.key, sign.is_joined)
            words.append(word)
        return Words(words)

    def copy(self) -> "Words":
        return Words(self.left)

    @property
    def keys(self) -> list[str]:
        return [word.key for word in self.left]

    @property
    def is_spent(self) -> bool:
        return all(word.key in v.JOINING for word in self.left)

    def find(self, phrases: Phrases) -> slice | None:
        """The first of these phrases, and the longest that starts there."""
        keys = self.keys
        for start in range(len(keys)):
            for end in range(min(len(keys), start + phrases.longest), start, -1):
                if tuple(keys[start:end]) in phrases.phrases:
                    return slice(start, end)
        return None

    def has(self, phrases: Phrases) -> bool:
        return self.find(phrases) is not None

    def take(self, phrases: Phrases) -> bool:
        if place := self.find(phrases):
            del self.left[place]
        return place is not None

    def without(self, place: slice) -> "Words":
        """The words less a name, and less the "to" or "from the" that leads up to it."""
        start = place.start
        while start and self.left[start - 1].key in _BEFORE_A_NAME:
            start -= 1
        return Words([*self.left[:start], *self.left[place.stop :]])

    def drop(self, phrases: Phrases) -> bool:
        """Take every one of these, and say whether there was any."""
        found = False
        while self.take(phrases):
            found = True
        return found

    def which(self, table: Mapping[T, Phrases]) -> T | None:
        """Take whichever of these comes first."""
        places = {meaning: place for meaning in table if (place := self.find(table[meaning]))}
        if not places:
            return None
        first = min(places, key=lambda meaning: (places[meaning].start, -places[meaning].stop))
        del self.left[places[first]]
        return first

    def split_at(self, phrases: Phrases) -> "Words | None":
        """Take the phrase and all before it, and give what was before. Text may then follow."""
        if not (place := self.find(phrases)):
            return None
        before = Words(self.left[: place.start])
        del self.left[: place.stop]
        return before

    def begins(self, phrases: Phrases, after: Phrases = v.JOINING) -> bool:
        """Take the phrase, if only joining words and those it may come `after` stand before it."""
        rest = self.copy()
        if (before := rest.split_at(phrases)) is None:
            return False
        before.drop(after)
        if before.is_spent:
            self.left = rest.left
        return before.is_spent

    def number(self) -> int | None:
        """Take the first number."""
        for place, word in enumerate(self.left):
            if word.number is not None:
                return self.left.pop(place).number
        return None

    def number_at_an_end(self) -> int | None:
        """Take a number that is not in the middle of some text."""
        places = [n for n, word in enumerate(self.left) if word.key not in v.JOINING]
        for place in (*places[:1], *places[-1:]):
            if self.left[place].number is not None:
                return self.left.pop(place).number
        return None

    def dice(self) -> list[str]:
        """Take the last run of dice, such as 6 4, 64, crit or 2d."""
        places = [n for n, word in enumerate(self.left) if is_dice(word.key)]
        run = places[-1:]
        while run and run[0] - 1 in places:
            run.insert(0, run[0] - 1)
        return [self.left.pop(place).key for place in reversed(run)][::-1]

    def change(self, up: Phrases = v.UP, down: Phrases = v.DOWN) -> Change:
        """Take a number, and the words that say which way it goes."""
        place = next((n for n, word in enumerate(self.left) if word.number is not None), None)
        word = None if place is None else self.left[place]
        is_level = bool(place and self.left[place - 1].key in v.UP_TO)
        amount = self.number()
        is_level = self.take(v.SET) or is_level
        if amount is None and self.drop(v.EMPTY):
            self.drop(down)
            return Change("=", 0)
        # The "up" of "goes up" and the "mark" of "mark off" say nothing more.
        is_down = self.drop(down)
        is_up = self.drop(up)
        if word and amount is not None and is_level and not word.key.startswith("+"):
            return Change("=", amount)
        if is_down or (amount is not None and amount < 0):
            return Change("-", None if amount is None else abs(amount))
        return Change("+" if is_up or (word and word.is_signed) else "", amount)

    def text(self, trim: Phrases = v.JOINING) -> str:
        """Take all that is left as it was typed, less the words to `trim` from its ends."""
        words = self.left
        self.left = []
        while words and words[0].key in trim:
            words.pop(0)
        while words and words[-1].key in trim and words[-1].text.islower():
            words.pop()
        spaced = (word.text if word.is_joined else f" {word.text}" for word in words)
        return "".join(spaced).strip(" ,:;")
