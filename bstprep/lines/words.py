"""Splitting a line once: into words as a shell would, and each word into its tokens."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bstprep.errors import Malformed
from bstprep.model.matching import plain_letters
from bstprep.model.spelling import fold

LONGEST_LINE = 20_000
# A quote opens only at the start of a word or a value, so that "Ash's" needs no care.
_WORD = re.compile(
    r"""([^\s"'=:]*[=:])?(?:"([^"]*)"|“([^”]*)”|'((?:[^']|'(?=\w))*)')([,.;?]?)(?=\s|$)|(\S+)"""
)
_LABEL = re.compile(r"(?:--)?([^\W\d][\w.-]*?)([-+]?=|:)(.+)", re.DOTALL)
_TOKEN = re.compile(
    r"""(?:[-+−]?[0-9]{1,2}d[0-9]*|(?<!\w)d[0-9]+)(?:k[hl]?1?)?(?!\w)  # dice to roll
    | (?<![^\W\d])(?:[0-9]{1,3}[bst]\+?)+(?!\w)   # a bid
    | [0-9]+/[0-9]+(?![/0-9]) | 1-3(?![0-9]) | 4-5(?![0-9])
    | (?<![0-9])[-+−]=?[0-9]+ | [0-9]+
    | \+\+ | (?<=\w)--$ | [-+]= | -> | ^w/
    | (?:(?<!\w)[@+^/!]|^--?)?[^\W\d_]+(?:['’][^\W\d_]*)?
    | @[0-9]+ | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_SAME = {
    "++": "+1",
    "--": "-1",
    "+=": "+",
    "-=": "-",
    "−": "-",
    "&": "and",
    "d6": "1d",
    "->": "to",
    "w/": "with",
    "2d6kl": "0d",
    "2d6kl1": "0d",
    "→": "to",
}


class Word(NamedTuple):
    """`quoted` is the part that stood in quotes: the whole of it, or the value after a key."""

    text: str
    quoted: str | None = None


class Token(NamedTuple):
    """`key` is what is compared, and `mark` is any @, +, ^ or dash that stood before it.

    `word` is the place of its word in the line. One that `is_text` was quoted, and one that
    `is_value` followed a key and its equals sign or colon.
    """

    text: str
    key: str
    word: int
    mark: str = ""
    is_text: bool = False
    is_value: bool = False


def split(line: str) -> list[Word]:
    if len(line) > LONGEST_LINE:
        raise Malformed(f"That line is too long; the limit is {LONGEST_LINE} letters.")
    words = []
    for found in _WORD.finditer(line):
        label, double, curly, single, stop, bare = found.groups()
        if bare and re.match(r"""([^"'=]*=)?["“]""", bare):
            raise Malformed(f"The quote in {bare} is never closed. Close it, or take it out.")
        quoted = None if bare else double or curly or single or ""
        words.append(Word(bare or f"{label or ''}{quoted}", quoted))
        words += [Word(stop)] if stop else []
    return words


def from_arguments(arguments: Sequence[str]) -> list[Word]:
    """A shell has taken the quotes off, but an argument with a space in it must have had them."""
    if len(arguments) == 1:
        return split(arguments[0])
    words = []
    for each in arguments:
        labelled = re.fullmatch(r"[a-z-][\w.-]*\+?=(.*)", each, re.DOTALL)
        was_quoted = len(each.split()) != 1
        words.append(Word(each, (labelled[1] if labelled else each) if was_quoted else None))
    return words


def key_of(text: str) -> str:
    key = plain_letters(fold(text)).replace("−", "-")
    key = re.sub(r"'s$|'|(?<=^[-+])=(?=[0-9])", "", key)
    return _SAME.get(key, key)


def _pieces(text: str, place: int, is_value: bool = False) -> Iterator[Token]:
    for piece in _TOKEN.findall(text.replace("@everyone", "everyone")):
        marked = re.fullmatch(r"([@+^/!]|--?)([^\W\d].*)|(@)([0-9]+)", piece)
        mark = marked[1] or marked[3] if marked else ""
        key = "to" if text == ">" else key_of(piece[len(mark) :])
        yield Token(piece, key, place, mark.strip("/!"), False, is_value)


def tokens_of(words: Sequence[Word]) -> list[Token]:
    """`--level 2`, `level:2`, `level=2` and `l2` all come to the same two tokens, and a sign."""
    tokens: list[Token] = []
    for place, (text, quoted) in enumerate(words):
        if quoted is not None:
            label = text[: len(text) - len(quoted)]
            mark = quoted[0] if quoted[1:] and quoted[0] in "@+^" else ""
            tokens += _pieces(label, place)
            tokens.append(
                Token(quoted, key_of(quoted[len(mark) :]), place, mark, True, bool(label))
            )
        elif labelled := _LABEL.fullmatch(text):
            tokens += _pieces(text[: labelled.start(3)], place)
            tokens += _pieces(labelled[3], place, is_value=True)
        else:
            tokens += _pieces(text, place)
    return tokens


def text_of(tokens: Sequence[Token]) -> str:
    """The tokens as they were typed."""
    pairs = zip([None, *tokens], tokens, strict=False)
    return "".join(t.text if b is None or b.word == t.word else f" {t.text}" for b, t in pairs)
