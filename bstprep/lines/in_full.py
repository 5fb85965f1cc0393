"""A line that is a command in full, which needs no reading unless its text is in doubt."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bstprep.app.table import Call, Table
from bstprep.commands import long_form, menu
from bstprep.errors import Malformed, UserError
from bstprep.lines.words import Word

# A parameter that a frame fills with the GM's own words.
_TAKES_TEXT = re.compile(r"(\w+)=(?:name|text|title)\b")
# With one of these, the words are a sentence or end in a remark.
_PROSE = ("#", "/", "the", "and")
HELP = ("-h", "--help")


class Typed(NamedTuple):
    """A line's words, less the two options that every command takes."""

    words: list[Word]
    campaign: str | None = None
    as_json: bool = False

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @property
    def has_flags(self) -> bool:
        return any(re.match("--?[a-z]", word.text) and word.quoted is None for word in self.words)


def typed_as(words: Sequence[Word]) -> Typed:
    typed = Typed([])
    waiting = list(words[1:] if words[1:] and words[0].text.lower() == "bstprep" else words)
    # A chat bot's commands begin with a mark.
    if waiting and waiting[0].quoted is None and re.match("[!/$][a-zA-Z]", waiting[0].text):
        waiting[0] = Word(waiting[0].text[1:])
    while waiting:
        word = waiting.pop(0)
        if word.text == "--":
            return typed._replace(words=[*typed.words, word, *waiting])
        flag, _, name = word.text.partition("=")
        if flag in ("-c", "--campaign") and (name or waiting):
            name = name or waiting.pop(0).text
            if typed.campaign not in (None, name):
                raise Malformed(f"{flag} is given twice. Keep one.")
            typed = typed._replace(campaign=name)
        elif word.text == "--json":
            typed = typed._replace(as_json=True)
        else:
            typed.words.append(word)
    return typed


def has_doubtful_text(table: Table, typed: Typed, call: Call) -> bool:
    """Typer takes any words for a name, so the reader must see whether they are only that."""
    entry = menu.entries().get(call.name)
    names = _TAKES_TEXT.findall(" ".join(entry.says)) if entry else []
    given = [call.named.get(name) for name in names]
    texts = [each for value in given for each in (value if isinstance(value, list) else [value])]
    bare = [
        w.text for w in typed.words if w.quoted is None and w.text in texts and "=" not in w.text
    ]
    is_one_name = len(set(bare)) == 1 and (typed.has_flags or "".join(bare)[:1].isupper())
    if not entry or not bare or is_one_name:
        return False
    from bstprep.lines.frames import usable
    from bstprep.lines.names import names_in
    from bstprep.lines.tagging import Line
    from bstprep.lines.texts import doubt_of

    try:
        campaign = table.load()
    except UserError:
        return False
    line = Line(table, campaign, tuple(names_in(campaign)), typed.words)
    places = [n for n, token in enumerate(line.tokens) if token.word >= len(entry.name.split())]
    run = sum(1 << n for n in places if typed.words[line.tokens[n].word].text in bare)
    return bool(doubt_of(line, run, usable(line, entry)))


def in_full(typed: Typed) -> Call | None:
    """Raises `Malformed` if it begins as a command and does not go on as one."""
    texts = typed.texts or ["--help"]
    first = texts[0].lower()
    entry = long_form.entry_named(texts)
    if not (entry or first.startswith("--") or first in HELP or first in menu.under()):
        return None
    takes_the_rest = bool(entry and entry.says and "=rest" in entry.says[0])
    # In `note add "..."`, the quotes show where the note begins.
    if takes_the_rest and len(texts) == 3 and texts[1] in ("add", "-m") and typed.words[2].quoted:
        del texts[1]
    has_prose = any(word.quoted is None and word.text in _PROSE for word in typed.words)
    has_prose |= any(
        word == "a" and after.isalpha() and after.islower() for word, after in pairwise(texts)
    )
    if entry and entry.says and has_prose and not takes_the_rest:
        return None
    return long_form.parse(texts)
