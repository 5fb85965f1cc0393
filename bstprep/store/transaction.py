"""The one path for every change: lock, load, play a rule, check, save, record."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from bstprep.errors import BrokenFile, NewerFormat, Refused, Stale
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event, Restored
from bstprep.model.wording import counted, listed
from bstprep.store import recent, restoring, safeguards, saving
from bstprep.store.backups import Backup
from bstprep.store.decoding import read_bytes, state_guess
from bstprep.store.history import lineage, undoing
from bstprep.store.history.changes import differences
from bstprep.store.history.entries import Entry, History, Replay, Reverse
from bstprep.store.locking import locked
from bstprep.store.retry import READ_OR_REPLACE
from bstprep.store.toml.edits import edits_between
from bstprep.store.toml.loading import Loaded, load
from bstprep.store.toml.patching import patch, rewrite
from bstprep.store.toml.read_back import MAKE_ROOM, Edited, checked, proved

# It must leave the campaign that it is given as it is, as every rule does.
Play = Callable[[Campaign], tuple[Campaign, list[Event]]]
_RESTORE = "restore"


def _edits_for(old: Loaded, new: Campaign) -> Edited:
    """Edits that are proved, by reading the result back, to give the new campaign."""
    new, untouched = old.shared_with(new)
    if edited := proved(old, patch(old.text, old.campaign, new, untouched), new):
        return edited
    new = checked(new.model_dump())
    if edited := proved(old, patch(old.text, old.campaign, new), new):
        return edited
    if edited := proved(old, rewrite(old.text, new), new):
        return edited._replace(rewritten=True)
    # Its values are sound, so what is wrong is the size of the whole.
    raise Refused("That would make the campaign too big.", hint=MAKE_ROOM)


class CampaignFile:
    """`warnings` collects what the GM should hear about the files. Any thread may read."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        # Working on the target keeps a symlink a link, and gives all its links one history.
        self.path = Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114
        self.history = History(self.path)
        self.warnings: list[str] = []
        # The revision of the last save made here, and how many there have been.
        self.revision = ""
        self.saves = 0
        self._latest: Loaded | None = None

    def stamp(self) -> tuple[int, ...]:
        """Differs once the file or its history has been written to. It reads neither."""
        marks: list[int] = []
        for path in (self.path, self.history.path):
            with suppress(OSError), READ_OR_REPLACE:
                status = path.stat()
                marks += [status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        return tuple(marks)

    def _current(self) -> Loaded:
        """The file as it is now. It is kept for next time, so it must not be changed."""
        latest = self._latest
        try:
            loaded = load(read_bytes(self.path), self.name, latest, self.history.code_page)
        except NewerFormat:
            raise
        except BrokenFile as error:
            advice = f"`bstprep check` lists every problem. {restoring.way_back(self.path)}"
            raise BrokenFile(self.name, error.problems, advice) from None
        except Refused:
            if not self.path.exists() and (hint := restoring.way_back(self.path)):
                raise Refused(f"{self.name} is gone.", hint=hint) from None
            raise
        self._latest = loaded
        if loaded is not latest and loaded.style.is_guessed and not self._wrote(loaded):
            self.warnings.append(state_guess(loaded.text, loaded.style, self.name))
        return loaded

    def _wrote(self, loaded: Loaded) -> bool:
        """Whether this is the last save, whose code page the GM has been told."""
        with suppress(Refused):
            newest = self.history.newest()
            return bool(newest and "codec" in newest and newest["after"] == loaded.revision)
        return False

    def read(self) -> Loaded:
        loaded = self._current()
        return loaded._replace(campaign=loaded.campaign.twin())

    def load(self) -> Campaign:
        return self.read().campaign

    def peek(self) -> Campaign:
        """Quicker than `load`, because its parts are shared. It is only to be read."""
        return self._current().campaign.model_copy()

    @contextmanager
    def _lock(self) -> Iterator[None]:
        if not self.path.parent.is_dir():
            raise Refused(f"There is no file {self.name}. Check its name and folder.")
        with saving.explained(self.path), locked(self.path.parent):
            saving.repair(self.path)
            yield

    def _commit(
        self, old: Loaded, edited: Edited, done: Mapping[str, Any], reverses: Entry | None = None
    ) -> None:
        """`done` has the entry's `command` and `events`, and any other keys that it needs."""
        new = edited.result
        newest = self.history.newest()
        warnings = list(safeguards.rescue_last_save(self.path, old, new, newest))
        # The state that a restore rejects must not become a night's copy.
        if done["command"] != _RESTORE:
            warnings += safeguards.keep_the_night(self.path, old, new, newest)
        warnings += safeguards.keep_before_rewriting(self.path, old, new, edited.rewritten)
        line = lineage.line_of(reverses) if reverses else lineage.current_line(self.path, old)
        entry_id = os.urandom(6).hex()
        entry = Entry(
            id=entry_id,
            kind="do",
            origin=reverses["origin"] if reverses else entry_id,
            time=time.strftime("%Y-%m-%dT%H:%M:%S%z"),
            night=new.campaign.session.number,
            command=done["command"],
            events=done["events"],
            changes=list(differences(old.campaign, new.campaign)),
            edits=list(edited.edits),
            style=list(old.style),
            codec=new.style.codec,
            after=new.revision,
            before=old.revision,
            source=lineage.source_of(self.path, new.campaign, line),
        )
        if removed := undoing.surroundings(new.text, edited.edits):
            entry["removed"] = removed
        if renamed := safeguards.renamed_since_last_save(self.path, old):
            entry["renamed"] = renamed
        saving.save(self.path, old.raw, new.raw, cast(Entry, {**entry, **done}))
        self.saves += 1
        if not self.revision:
            recent.remember(self.path)
        self.revision = new.revision
        self._latest = new
        self.warnings += warnings

    def change(
        self, command: str, play: Play, revision: str | None = None, replay: Replay | None = None
    ) -> list[Event]:
        """With a `revision`, only if the file is still that one."""
        with self._lock():
            old = self._current()
            if revision not in (None, old.revision):
                raise Stale("The campaign changed in the meantime, so nothing was done. Try again.")
            new, events = play(old.campaign.model_copy())
            edited = _edits_for(old, new)
            # Reading its last entry finds any damage at the history's end.
            next(self.history.backwards(), None)
            self._report_damage()
            if not self.history.path.exists() and saving.last_good(self.path).exists():
                self.warnings.append(
                    f"The history {self.history.path} is missing, so a new one starts here. "
                    "The campaign is whole, but earlier commands cannot be undone."
                )
            self._commit(old, edited, {"command": command, "events": events, **(replay or {})})
            return events

    def reverse(self, kind: Reverse, force: bool = False) -> Event:
        """Undo the latest command not yet undone, or redo the latest undo."""
        with self._lock():
            old = self._current()
            entry = self.history.to_reverse(kind)
            self._report_damage()
            if not entry:
                lost = "" if self.history.path.exists() else f": {self.history.path} is missing"
                raise Refused(f"There is nothing to {kind}{lost}.")
            left = entry.get("left", [])
            back = list[str]()
            if not (edited := undoing.exactly(old, entry)):
                draft, (data, gone, back) = undoing.by_value(self.path, old, entry, force)
                left = left + gone
                edited = _edits_for(draft, checked(data))
                if draft is not old:
                    edited = edited._replace(edits=edits_between(old.text, edited.result.text))
            done = {"command": entry["command"], "events": entry["events"]}
            more = {"left": left + back, "as_before": self.history.as_before(entry, kind)}
            self._commit(old, edited, {"kind": kind, **done, **more}, entry)
        event = {"type": "undone" if kind == "undo" else "redone", **done}
        if left:
            self.warnings.append(f"Could not {kind} what was changed by hand: {listed(left)}.")
            event["left"] = left
            event["events"] = [] if edited.result.campaign == old.campaign else entry["events"]
        return cast(Event, event)

    def _report_damage(self) -> None:
        if lines := self.history.damaged:
            self.warnings.append(
                f"Passed over {counted(lines, 'damaged line')} in the history "
                f"{self.history.path}. The campaign itself is whole."
            )

    def renamed_by_hand(self) -> dict[str, str]:
        """Since the last save: each new name, and the old."""
        return safeguards.renamed_since_last_save(self.path, self._current())

    def _reported(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        # Taking the lock repairs a save that was cut short.
        with suppress(Refused), self._lock():
            pass
        try:
            yield from entries
        finally:
            self._report_damage()

    def story(self, within: int | None = None) -> Iterator[Entry]:
        """The commands not undone, from the newest. Reads only as far as it is asked to."""
        return self._reported(self.history.story(within))

    def check_history(self) -> None:
        """Read every line of it, to warn of those that are damaged."""
        deque(self._reported(self.history.backwards()), maxlen=0)

    def restore(self, force: bool = False, backup: Backup | None = None) -> Event:
        """Bring back the last good save, or a dated copy. What it replaces is kept."""
        event = Restored(type="restored", file=self.name, kept_as="")
        with self._lock():
            is_sound = restoring.if_it_opens(self.path, self.path)
            if is_sound and not (force or backup):
                raise restoring.NotRestored(
                    f"{self.name} is not broken. To take back a command, use: bstprep undo. "
                    "To drop your hand edits since the last save, add --force."
                )
            if backup:
                choice = restoring.named_backup(self.path, backup)
            else:
                choice = restoring.latest_copy(self.path, force)
            good = choice.copy
            if self.path.exists() and not (is_sound and backup):
                event["kept_as"] = str(saving.keep_broken(self.path))
            if not is_sound:
                restoring.mend(self.path, good)
                self.saves += 1
            if choice.backup:
                event["backup"] = choice.backup.title
            if (old := self._current()).raw != good.raw:
                event["undoable"] = True
                if not event["kept_as"]:
                    event["kept_as"] = str(safeguards.keep_as_it_is(self.path, old).path)
                edited = Edited(edits_between(old.text, good.text), good)
                self._commit(old, edited, {"command": _RESTORE, "events": [event]})
        if choice.warning:
            self.warnings.append(choice.warning)
        return event
