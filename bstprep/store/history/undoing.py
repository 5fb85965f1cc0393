"""Working out what an undo or a redo makes of the file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bstprep.errors import Refused
from bstprep.store.decoding import Style, decode
from bstprep.store.history import lineage
from bstprep.store.history.changes import Reversal, placed_as_in, reversal
from bstprep.store.history.entries import Entry, History, fingerprint
from bstprep.store.saving import last_saved
from bstprep.store.toml.edits import Edit, reverse_edits
from bstprep.store.toml.loading import Loaded
from bstprep.store.toml.read_back import Edited, read_back

# How many letters on each side of removed lines are kept, to find their place again.
_CONTEXT = 80
_END = "\0"


def surroundings(text: str, edits: list[Edit]) -> list[list[str]]:
    """For each edit that removed lines: them, and what `text` now has before, there and after."""
    return [
        [gone, text[max(0, at - _CONTEXT) : at], left, (text + _END)[at + len(left) :][:_CONTEXT]]
        for at, left, gone in reverse_edits(edits)
        if "\n" in gone
    ]


def _place(text: str, before: str, left: str, after: str) -> int | None:
    """Where the lines go, if just one spot matches. Each try asks for less of the context."""
    line_before = before[before.rstrip().rfind("\n") + 1 :]
    lines_after = "".join(after.splitlines(keepends=True)[:3])
    sides = [(before, after), (before, ""), ("", after), (line_before, ""), ("", lines_after)]
    for lead, trail in [*sides, ("", "")]:
        if (sought := lead + left + trail).strip() and text.count(sought) == 1:
            return text.index(sought) + len(lead)
    return None


def _put_back(text: str, removed: Sequence[Sequence[str]]) -> list[Edit]:
    """Edits for as many of the `surroundings` as can still be found."""
    edits: list[Edit] = []
    for gone, before, left, after in removed:
        at = _place(text + _END, before, left, after)
        if at is not None and (not edits or at >= edits[-1].start + len(edits[-1].old)):
            edits.append(Edit(at, left, gone))
    return edits


def _removed_by(entry: Entry, path: Path) -> list[list[str]]:
    """The first release kept no surroundings, but its last save still shows them."""
    if "before" not in entry and (raw := last_saved(path)) and fingerprint(raw) == entry["after"]:
        text, _ = decode(raw, "", History(path).code_page)
        return surroundings(text, [Edit(*edit) for edit in entry["edits"]])
    return entry.get("removed", [])


def exactly(now: Loaded, entry: Entry) -> Edited | None:
    """None unless the file is still as the command left it."""
    edits = reverse_edits([Edit(*edit) for edit in entry["edits"]])
    if now.revision == entry["after"] and all(now.text.startswith(e.old, e.start) for e in edits):
        return read_back(now, edits, Style(*entry["style"]))
    return None


def by_value(path: Path, now: Loaded, entry: Entry, force: bool) -> tuple[Loaded, Reversal]:
    """For a file edited since: it with the command's removed lines back, and the old values."""
    lineage.check_belongs(path, now, entry, force)
    draft = now
    # Lines that no longer make a campaign stay out.
    with suppress(Refused):
        if edits := _put_back(now.text, _removed_by(entry, path)):
            draft = read_back(now, edits, now.style).result
    values = reversal(now.campaign, placed_as_in(draft.campaign, entry["changes"]), force)
    if not force and lineage.is_older_state(path, now.revision, entry):
        raise lineage.not_ours(path, entry, "the file has gone back to a version from before it")
    return draft, values
