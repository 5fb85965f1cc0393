"""Checking that a history belongs to the campaign file beside it, before an undo trusts it."""

import os
from contextlib import suppress
from itertools import dropwhile, islice
from pathlib import Path

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.wording import quoted
from bstprep.store.history.entries import RECENT, Entry, History, Source, fingerprint
from bstprep.store.saving import last_saved
from bstprep.store.toml.loading import Loaded

# How many characters' names an entry records, to recognise its campaign by.
_NAMES_RECORDED = 6


def _git_branch(path: Path) -> str:
    for folder in path.absolute().parents:
        with suppress(OSError):
            head = (folder / ".git" / "HEAD").read_text("utf-8", "replace")
            return head.partition("refs/heads/")[2].strip()
    return ""


def source_of(path: Path, campaign: Campaign, line: str) -> Source:
    cast = [who.name for who in campaign.everyone[:_NAMES_RECORDED]]
    branch = _git_branch(path)
    return Source(file=path.name, title=campaign.name, cast=cast, branch=branch, line=line)


def line_of(entry: Entry | None) -> str:
    return entry["source"]["line"] if entry and "source" in entry else ""


def current_line(path: Path, now: Loaded) -> str:
    """The id of the unbroken run of saves that the next command continues, or a new id.

    The history and the last good save are written together, so if they disagree then one of
    them came from somewhere else.
    """
    history = History(path)
    newest = next(history.backwards(), None)
    if newest and newest["after"] != now.revision and not history.damaged:
        saved = last_saved(path)
        if saved is not None and fingerprint(saved) != newest["after"]:
            return os.urandom(4).hex()
    return line_of(newest)


def is_older_state(path: Path, revision: str, entry: Entry) -> bool:
    """Whether the file is as it was at some time before this command."""
    from_it = dropwhile(lambda each: each["id"] != entry["id"], History(path).backwards())
    return revision != entry.get("before") and any(
        revision in (each["after"], each.get("before")) for each in islice(from_it, 1, RECENT)
    )


def _doubt(now: Source, entry: Entry) -> str:
    """Why the entry may belong to another file, or blank."""
    then = entry.get("source", now)
    strangers = len(then["cast"]) > 1 and not {*then["cast"]} & {*now["cast"]}
    if then["title"] != now["title"] and then["cast"] != now["cast"]:
        return f"it was in another campaign, called {quoted(then['title'])}"
    if then["branch"] and now["branch"] and then["branch"] != now["branch"]:
        return f"it was on the git branch {quoted(then['branch'])}"
    if line_of(entry) != now["line"]:
        return "the history does not lead to this file's last save"
    return "none of the characters of that time is in this file" if strangers else ""


def not_ours(path: Path, entry: Entry, why: str) -> Refused:
    return Refused(
        f"Nothing was changed. `{entry['command']}` in {History(path).path} seems to belong to "
        f"another campaign, branch or copy: {why}.",
        hint="If it does belong here, add --force.",
    )


def check_belongs(path: Path, file: Loaded, entry: Entry, force: bool) -> None:
    """For a file that is no longer as the command left it."""
    now = source_of(path, file.campaign, current_line(path, file))
    then = entry.get("source", now)
    if then["title"] != now["title"] and then["file"] != now["file"]:
        raise Refused(
            f"Nothing was changed. The history {History(path).path} is that of another campaign, "
            f"{quoted(then['title'])} in {then['file']}. Put this one's own history back, or "
            "move that file away."
        )
    if not force and (why := _doubt(now, entry)):
        raise not_ours(path, entry, why)
