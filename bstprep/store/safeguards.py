"""The copies that are kept, and the warnings given, before a save replaces the last good one."""

import time
from collections.abc import Iterator
from pathlib import Path

from bstprep.errors import Refused
from bstprep.model.fields import Role, Table
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.store import backups, saving
from bstprep.store.history import lineage
from bstprep.store.history.changes import stayed
from bstprep.store.history.entries import Entry
from bstprep.store.restoring import open_copy
from bstprep.store.toml.loading import Loaded


def _lost_entries(saved: Table, now: Table) -> Iterator[str]:
    """The names that are gone from lists that have grown shorter. A renaming loses nothing."""
    for key in saved.keys_with(Role.BY_NAME):
        before = getattr(saved, key)
        after = getattr(now, key)
        kept = {fold(entry.name): entry for entry in after}
        for entry in before:
            if still := kept.get(fold(entry.name)):
                yield from _lost_entries(entry, still)
            elif len(after) < len(before):
                yield entry.name


def _last_save(path: Path, now: Loaded) -> Loaded:
    """With none that opens, the file counts as unchanged."""
    try:
        return open_copy(path, saving.last_good(path), now)
    except Refused:
        return now


def renamed_since_last_save(path: Path, now: Loaded) -> dict[str, str]:
    """A character who stands where another stood, with the same dots, has been renamed."""
    before = _last_save(path, now).campaign.everyone
    after = now.campaign.everyone
    pairs = [(before[old], after[new]) for old, new in stayed(before, after)]
    return {b.name: a.name for a, b in pairs if a.name != b.name and a.actions == b.actions}


def loss_since_last_save(path: Path, now: Loaded, newest: Entry | None) -> tuple[list[str], str]:
    """The entries gone since the last save and, unless the GM probably meant it, what happened."""
    # One step back is an undo by hand.
    is_undone = newest and newest.get("before") == now.revision
    if is_undone or (saved := _last_save(path, now)).campaign == now.campaign:
        return [], ""
    names = list(_lost_entries(saved.campaign, now.campaign))
    if saved.text.startswith(now.text.rstrip()):
        how = "been cut short"
    elif newest and lineage.is_older_state(path, now.revision, newest):
        how = "gone back to an older version"
    elif len(names) > 1 or 2 * len(now.text) < len(saved.text):
        how = "shrunk"
    else:
        return names, ""
    gone = f" {listed(names, most=6)} {'are' if names[1:] else 'is'} gone." if names else ""
    return names, f"has {how} since its last save.{gone}"


def rescue_last_save(path: Path, old: Loaded, new: Loaded, newest: Entry | None) -> Iterator[str]:
    """Keep the last save if the file has lost anything since. If that fails, so must the save."""
    names, mishap = loss_since_last_save(path, old, newest)
    if (names or mishap) and saving.last_saved(path) != new.raw:
        night = newest["night"] if newest else old.campaign.session.number
        saved = saving.last_good(path)
        backup = backups.keep(path, saved.read_bytes(), night, "rescued", saved.stat().st_mtime)
        if mishap:
            yield (
                f"{path} {mishap} That save is kept as a backup. If you did not mean this, "
                f"bring it back with: bstprep restore {backup.number}"
            )


def keep_the_night(path: Path, old: Loaded, new: Loaded, newest: Entry | None) -> Iterator[str]:
    """Copy the last save of a day or a game night, once it is known to be the last."""
    was = old.campaign.session
    session = new.campaign.session
    night = newest["night"] if newest else was.number
    now = time.time()
    try:
        if (saved := saving.last_good(path)).is_file():
            saved_at = saved.stat().st_mtime
            is_new_day = backups.day_of(saved_at) != backups.day_of(now)
            if is_new_day or session.number > night:
                # The file itself serves when it is unchanged, in case its copy has been damaged.
                raw = old.raw if newest and newest["after"] == old.revision else saved.read_bytes()
                is_between_nights = night and not was.open
                backups.keep(path, raw, night, "prep" if is_between_nights else "night", saved_at)
        if was.open and not session.open and was.number == session.number:
            backups.keep(path, new.raw, night, "night", now)
    except OSError as error:
        yield f"No backup could be made in {backups.folder_of(path)}: {error.strerror}."


def keep_as_it_is(path: Path, old: Loaded) -> backups.Backup:
    return backups.keep(path, old.raw, old.campaign.session.number, "replaced", time.time())


def keep_before_rewriting(path: Path, old: Loaded, new: Loaded, rewritten: bool) -> Iterator[str]:
    """Keep a copy if this save changes the layout or the encoding of the whole file."""
    if rewritten:
        what = "could not be edited in place, so it is laid out afresh with its comments at the top"
    elif old.style.is_guessed and not new.style.is_guessed:
        what = f"is now saved as UTF-8. It had been read as {old.style.title}, which was a guess"
    else:
        return
    yield f"{path} {what}. The file as it was is kept as {keep_as_it_is(path, old).path}."
