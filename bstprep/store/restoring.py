"""Choosing the copy that `restore` brings back. The history says which copies are whole."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bstprep.errors import NewerFormat, Refused
from bstprep.store import saving
from bstprep.store.backups import Backup, backups_of
from bstprep.store.decoding import read_bytes
from bstprep.store.history.entries import History, fingerprint
from bstprep.store.toml.loading import Loaded, load


class NotRestored(Refused):
    """There is no last save to go back to, or no need to. A dated backup may be what is wanted."""


class Choice(NamedTuple):
    """`backup` is None when the copy is the last save."""

    copy: Loaded
    backup: Backup | None = None
    warning: str = ""


def way_back(campaign: Path) -> str:
    """How to bring back a file that is broken or gone. Blank if there is no copy of it."""
    if saving.last_good(campaign).exists():
        return "`bstprep restore` brings back the last good save."
    return "`bstprep restore --list` shows its backups." if backups_of(campaign) else ""


def open_copy(campaign: Path, copy: Path, like: Loaded | None = None) -> Loaded:
    return load(read_bytes(copy), str(copy), like, History(campaign).code_page)


def if_it_opens(campaign: Path, copy: Path) -> Loaded | None:
    try:
        return open_copy(campaign, copy)
    except NewerFormat:
        raise
    except Refused:
        return None


def _revisions(campaign: Path) -> Iterator[str]:
    """Every state that the history has seen the file in, from the latest."""
    with suppress(Refused):
        for entry in History(campaign).backwards():
            yield entry["after"]
            if "before" in entry:
                yield entry["before"]


def _is_cut_short(campaign: Path, raw: bytes) -> bool:
    if fingerprint(raw) in _revisions(campaign):
        return False
    with suppress(Refused):
        if newest := History(campaign).newest():
            # A fingerprint begins with the length.
            return len(raw) < int(newest["after"].partition("-")[0])
    # With no history to ask, a backup that starts the same and goes on gives it away.
    copies = (backup.path.read_bytes() for backup in backups_of(campaign))
    return any(copy.startswith(raw) and copy != raw for copy in copies)


def _whole_last_save(campaign: Path) -> Loaded | None:
    saved = if_it_opens(campaign, saving.last_good(campaign))
    return saved if saved and not _is_cut_short(campaign, saved.raw) else None


def named_backup(campaign: Path, backup: Backup) -> Choice:
    copy = open_copy(campaign, backup.path)
    known = set(_revisions(campaign))
    if not known or copy.revision in known or backup.occasion == "replaced":
        return Choice(copy, backup)
    doubt = (
        f"{backup.path} matches no save in the history, so it may have been cut short or "
        "edited. Look it over with: bstprep show"
    )
    return Choice(copy, backup, doubt)


def latest_copy(campaign: Path, force: bool) -> Choice:
    """The last save or, if that is damaged, the newest backup that is whole."""
    last_good = saving.last_good(campaign)
    if saved := _whole_last_save(campaign):
        revisions = _revisions(campaign)
        if next(revisions, saved.revision) != saved.revision and saved.revision in revisions:
            older = (
                f"{last_good} is older than the last command in the log, so some play is missing. "
                "For a later copy, see: bstprep restore --list"
            )
            return Choice(saved, warning=older)
        return Choice(saved)
    if not (saving.last_saved(campaign) or b"").strip():
        advice = " Mend it by hand; `bstprep check` lists what is wrong."
        can_be_mended = campaign.is_file() and campaign.stat().st_size
        raise NotRestored(
            f"bstprep has no last save of {campaign}.{advice if can_be_mended else ''}"
        )
    part = if_it_opens(campaign, last_good)
    fault = f"The last save, {last_good}, {'has been cut short' if part else 'is damaged'}"
    known = set(_revisions(campaign))
    # A copy that was replaced on purpose is passed over.
    for backup in (each for each in backups_of(campaign) if each.occasion != "replaced"):
        if (copy := if_it_opens(campaign, backup.path)) and (not known or copy.revision in known):
            warning = (
                f"{fault}, so the newest whole backup was used. Whatever was played after "
                "that backup is missing; `bstprep log` shows it."
            )
            return Choice(copy, backup, warning)
    if part and force:
        return Choice(part, warning=f"{fault}, so part of the campaign is missing.")
    way_on = " To bring back what is left of it, add --force." if part else ""
    raise NotRestored(
        f"{fault}, so nothing was changed. If you can, mend {campaign} by hand; `bstprep check` "
        f"lists what is wrong.{way_on}"
    )


def mend(campaign: Path, spare: Loaded) -> None:
    """Put the last save in a broken file's place, or `spare` if that is damaged too."""
    last_good = saving.last_good(campaign)
    like = campaign if campaign.exists() else last_good
    saved = _whole_last_save(campaign)
    saving.write_whole(campaign, (saved or spare).raw, like)
    if not saved:
        if saving.last_saved(campaign):
            saving.keep_broken(last_good)
        saving.write_whole(last_good, spare.raw, like=campaign)
