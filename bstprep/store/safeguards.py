"""The copies that are kept, and the warnings given, before a save replaces the last good one."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.fields import Role, Table
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.store import backups, saving
from bstprep.store.decoding import read_bytes
from bstprep.store.history import lineage
from bstprep.store.history.changes import pair_up
from bstprep.store.history.entries import Entry, History
from bstprep.store.toml.loading import Loaded, load


class Loss(NamedTuple):
    """The entries gone since the last save. `how` is blank if the GM probably meant it."""

    names: list[str]
    how: str

    @property
    def sentence(self) -> str:
        """It follows the file's name."""
        verb = "are" if len(self.names) > 1 else "is"
        gone = f" {listed(self.names, most=6)} {verb} gone." if self.names else ""
        return f"has {self.how} since its last save.{gone}"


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


def _last_save(path: Path, now: Loaded) -> Loaded | None:
    try:
        raw = read_bytes(saving.last_good(path))
        return now if now.raw == raw else load(raw, "", now, History(path).code_page)
    except Refused:
        return None


def renamed_since_last_save(path: Path, now: Loaded) -> dict[str, str]:
    """A character who stands where another stood, with the same dots, has been renamed."""
    if not (saved := _last_save(path, now)):
        return {}
    before = saved.campaign.everyone
    after = now.campaign.everyone
    pairs = (
        (before[a], after[b]) for a, b in pair_up(before, after) if a is not None and b is not None
    )
    return {
        new.name: old.name
        for old, new in pairs
        if old.name != new.name and old.actions == new.actions
    }


def _loss(path: Path, now: Loaded, newest: Entry | None) -> Loss:
    # One step back is an undo by hand.
    if newest and newest.get("before") == now.revision:
        return Loss([], "")
    if not (saved := _last_save(path, now)) or saved.campaign == now.campaign:
        return Loss([], "")
    names = list(_lost_entries(saved.campaign, now.campaign))
    if saved.text.startswith(now.text.rstrip()):
        return Loss(names, "been cut short")
    if newest and lineage.is_older_state(now.revision, History(path), newest):
        return Loss(names, "gone back to an older version")
    if len(names) > 1 or 2 * len(now.text) < len(saved.text):
        return Loss(names, "shrunk")
    return Loss(names, "")


def loss_since_last_save(path: Path, now: Loaded, newest: Entry | None) -> str | None:
    """What a bad sync or a slip in an editor seems to have done to the file, if anything."""
    loss = _loss(path, now, newest)
    return loss.sentence if loss.how else None


def rescue_last_save(path: Path, old: Loaded, new: Loaded, newest: Entry | None) -> Iterator[str]:
    """Keep the last save if the file has lost anything since. If that fails, so must the save."""
    loss = _loss(path, old, newest)
    if (loss.names or loss.how) and saving.last_saved(path) != new.raw:
        night = newest["night"] if newest else old.campaign.session.number
        saved = saving.last_good(path)
        backup = backups.keep(path, saved.read_bytes(), night, "rescued", saved.stat().st_mtime)
        if loss.how:
            yield (
                f"{path} {loss.sentence} That save is kept as a backup. If you did not mean this, "
                f"bring it back with: bstprep restore {backup.number}"
            )


def keep_the_night(path: Path, old: Loaded, new: Loaded, newest: Entry | None) -> Iterator[str]:
    """Copy the last save of a day or a game night, once it is known to be the last."""
    night = newest["night"] if newest else old.campaign.session.number
    now = time.time()
    try:
        if (saved := saving.last_good(path)).is_file():
            saved_at = saved.stat().st_mtime
            is_new_day = backups.day_of(saved_at) != backups.day_of(now)
            if is_new_day or new.campaign.session.number > night:
                # The file itself serves when it is unchanged, in case its copy has been damaged.
                raw = old.raw if newest and newest["after"] == old.revision else saved.read_bytes()
                is_between_nights = night and not old.campaign.session.open
                backups.keep(path, raw, night, "prep" if is_between_nights else "night", saved_at)
        if _ends_the_night(old.campaign, new.campaign):
            backups.keep(path, new.raw, night, "night", now)
    except OSError as error:
        yield f"No backup could be made in {backups.folder_of(path)}: {error.strerror}."


def _ends_the_night(old: Campaign, new: Campaign) -> bool:
    return old.session.open and not new.session.open and old.session.number == new.session.number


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
