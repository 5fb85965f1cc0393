"""Reading a campaign one entry at a time, so that an entry is parsed only when its text changes.

The text is cut at each top-level `[[header]]`. That is safe when each piece is valid TOML by itself
and no table is spread over several pieces. Any other text is parsed whole.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import tomli

from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.consistency import settle
from bstprep.model.fields import Role, Table
from bstprep.store.decoding import Style, decode
from bstprep.store.history.changes import stayed
from bstprep.store.history.entries import fingerprint
from bstprep.store.toml.parsing import forgiving_loads, has_too_many_values, read_campaign

_LISTS = Campaign.keys_with(Role.BY_NAME)
_ANY_LIST = "|".join(_LISTS)
# A header, and every line up to the next header that is not one of its own sub-tables.
_ENTRY = re.compile(
    rf"\n[ \t]*+(\[\[({_ANY_LIST})\]\][^\n]*+(?:\n(?![ \t]*+\[(?!\[?\2\.))[^\n]*+)*+)",
    re.IGNORECASE,
)


class Piece(NamedTuple):
    """`key` is the list that this is an entry of, or "" for what lies between entries."""

    key: str
    start: int
    text: str

    @property
    def end_of_keys(self) -> int:
        """Just past the last line that is neither blank nor a comment."""
        text = self.text.rstrip()
        while text[(cut := text.rfind("\n")) + 1 :].lstrip().startswith("#"):
            text = text[:cut].rstrip()
        return self.start + (self.text.find("\n", len(text)) + 1 or len(self.text))


Pieces = dict[str, list[Piece]]


class Loaded(NamedTuple):
    """`pieces` has the text behind each entry, if the file could be read in pieces."""

    raw: bytes
    text: str
    style: Style
    campaign: Campaign
    pieces: Pieces
    revision: str

    def entries_by_text(self) -> dict[str, Table]:
        return {
            piece.text: entry
            for key, pieces in self.pieces.items()
            for piece, entry in zip(pieces, getattr(self.campaign, key), strict=True)
        }

    def shared_with(self, new: Campaign) -> tuple[Campaign, dict[int, int]]:
        """`new` holding our own entries where it has their equals, which makes every later
        comparison instant; and where each of those starts and its keys end.
        """
        lists = {}
        spans = {}
        same_names = new.action_names == self.campaign.action_names
        for key, pieces in self.pieces.items() if same_names else ():
            before = getattr(self.campaign, key)
            after = list(getattr(new, key))
            for was, now in stayed(before, after):
                if before[was] == after[now]:
                    after[now] = before[was]
                    spans[pieces[was].start] = pieces[was].end_of_keys
            lists[key] = after
        return new.model_copy(update=lists), spans


def _cut(text: str) -> Iterator[Piece]:
    done = 0
    for found in _ENTRY.finditer(text):
        if found.start(1) > done:
            yield Piece("", done, text[done : found.start(1)])
        done = found.end() + 1
        yield Piece(found[2].lower(), found.start(1), text[found.start(1) : done])
    yield Piece("", done, text[done:])


def _assembled(
    text: str, known: dict[str, Table], loads: Callable[[str], dict[str, Any]]
) -> tuple[Campaign, Pieces]:
    tables: dict[str, Any] = {}
    entries: dict[str, list[Any]] = {}
    pieces: Pieces = {}
    for piece in _cut(text):
        if not piece.key:
            if (read := loads(piece.text)).keys() & tables.keys():
                raise ValueError("a table is spread over several pieces")
            tables |= read
            continue
        if (entry := known.get(piece.text)) is None:
            ((key, (entry,)),) = loads(piece.text).items()
            if key != piece.key:
                raise ValueError("a header is spelt another way")
        entries.setdefault(piece.key, []).append(entry)
        pieces.setdefault(piece.key, []).append(piece)
        if len(pieces[piece.key]) > limits.MEMBERS:
            raise ValueError("too many entries to be worth reading")
    if tables.keys() & entries.keys():
        raise ValueError("an entry is spread over several pieces")
    campaign = Campaign.model_validate(tables | entries)
    if settle(campaign, known.values()):
        raise ValueError("parsing it whole will give each fault its line")
    return campaign, pieces


def _read(text: str, file: str, known: dict[str, Table]) -> tuple[Campaign, Pieces]:
    if not has_too_many_values(text):
        for loads in (tomli.loads, forgiving_loads):
            with suppress(ValueError, RecursionError):
                return _assembled(text, known, loads)
    return read_campaign(text, file), {}


def load(
    raw: bytes, file: str, earlier: Loaded | None = None, code_page: Callable[[], str] = str
) -> Loaded:
    """Entries whose text is as in `earlier` are shared with it, so neither may be changed."""
    if earlier and earlier.raw == raw:
        return earlier
    text, style = decode(raw, file, code_page)
    campaign, pieces = _read(text, file, earlier.entries_by_text() if earlier else {})
    # A sheet may give its dots under the table's own names for the actions.
    if earlier and campaign.action_names != earlier.campaign.action_names:
        campaign, pieces = _read(text, file, {})
    return Loaded(raw, text, style, campaign, pieces, fingerprint(raw))
