"""The one path for every change: lock, load, play a rule, check, save, record."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from bstprep.errors import BrokenFile, NewerFormat, Refused, Stale
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.consistency import settle
from bstprep.model.events import Event, Redone, Restored, Undone
from bstprep.store import saving
from bstprep.store.changes import differences, reversed_data
from bstprep.store.decoding import Style, decode, encode, read_bytes
from bstprep.store.history import Entry, History, Replay, fingerprint
from bstprep.store.locking import locked
from bstprep.store.parsing import explain, key_name, read_campaign
from bstprep.store.patching import Edit, apply_edits, patch, reverse_edits, rewrite

Play = Callable[[Campaign], tuple[Campaign, list[Event]]]


class Loaded(NamedTuple):
    raw: bytes
    text: str
    style: Style
    campaign: Campaign

    @property
    def revision(self) -> str:
        return fingerprint(self.raw)


def _checked(data: dict[str, Any]) -> Campaign:
    """The campaign as a file would give it back, or a refusal if no file may hold it."""
    try:
        campaign = Campaign.model_validate(data)
        faults = settle(campaign)
    except ValidationError as error:
        faults = [(each["loc"], explain(Campaign, each)) for each in error.errors()]
    if faults:
        raise Refused(f"Nothing was changed. {key_name(faults[0][0])}: {faults[0][1]}")
    return campaign


def _reads_as(text: str, campaign: Campaign) -> bool:
    try:
        return read_campaign(text, "") == campaign
    except BrokenFile:
        return False


def _edits_for(old: Loaded, new: Campaign) -> tuple[list[Edit], Campaign]:
    """Edits that are proved, by reading the result back, to give the new campaign."""
    edits = patch(old.text, old.campaign, new)
    if not edits or _reads_as(apply_edits(old.text, edits), new):
        return edits, new
    new = _checked(new.model_dump())
    for edits in (patch(old.text, old.campaign, new), rewrite(old.text, new)):
        if _reads_as(apply_edits(old.text, edits), new):
            return edits, new
    # Its values are sound, so what is wrong is the size of the whole.
    raise Refused("That would make the campaign too big. Make room with: bstprep forget ENCOUNTER")


class CampaignFile:
    """`warnings` collects what the GM should hear about the history."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        # Working on the target keeps a symlink a link, and gives all its links one history.
        self.path = Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114
        self.history = History(self.path)
        self.warnings: list[str] = []
        # Of the last save made here.
        self.revision = ""

    def read(self) -> Loaded:
        advice = "`bstprep check` lists every problem."
        if saving.last_good(self.path).exists():
            advice += " `bstprep restore` brings back the last good save."
            if not self.path.exists():
                raise Refused(f"{self.name} is gone. Bring back its last save: bstprep restore")
        raw = read_bytes(self.path)
        try:
            text, style = decode(raw, self.name)
            return Loaded(raw, text, style, read_campaign(text, self.name))
        except NewerFormat:
            raise
        except BrokenFile as error:
            raise BrokenFile(self.name, error.problems, advice) from None

    def load(self) -> Campaign:
        return self.read().campaign

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self.path.parent.is_dir():
            raise Refused(f"There is no file {self.name}. Check its name and folder.")
        with saving.explained(self.path), locked(self.path.parent):
            saving.repair(self.path)
            yield

    def _commit(
        self,
        old: Loaded,
        new: Campaign,
        edits: list[Edit],
        style: Style,
        what: tuple[Literal["do", "undo", "redo"], str, str, list[Event]],
        replay: Replay | None = None,
    ) -> None:
        raw = encode(apply_edits(old.text, edits), style)
        if len(raw) > limits.FILE_BYTES:
            raise Refused(
                f"That would take {self.name} past its limit of {limits.FILE_BYTES / 1e6:g} MB. "
                "Make room with: bstprep forget ENCOUNTER"
            )
        kind, origin, command, events = what
        entry_id = os.urandom(6).hex()
        entry = Entry(
            id=entry_id,
            kind=kind,
            origin=origin or entry_id,
            time=time.strftime("%Y-%m-%dT%H:%M:%S%z"),
            night=new.session.number,
            command=command,
            events=events,
            changes=list(differences(old.campaign, new)),
            edits=list(edits),
            style=list(old.style),
            after=fingerprint(raw),
        )
        entry.update(replay or {})  # type: ignore[typeddict-item]
        saving.save(self.path, old.raw, raw, entry)
        self.revision = entry["after"]

    def change(
        self,
        command: str,
        play: Play,
        dry_run: bool = False,
        revision: str | None = None,
        replay: Replay | None = None,
    ) -> list[Event]:
        """With a `revision`, only if the file is still that one. `play` may fill in `replay`."""
        if dry_run:
            new, events = play(self.load())
            _checked(new.model_dump())
            return events
        with self._turn():
            old = self.read()
            if revision not in (None, old.revision):
                raise Stale("The campaign changed in the meantime, so nothing was done. Try again.")
            new, events = play(old.campaign)
            edits, new = _edits_for(old, new)
            if self.history.ends_damaged():
                self.warnings.append(
                    f"The last line of {self.history.path} is damaged. The campaign is whole, "
                    "and the history carries on below that line."
                )
            elif not self.history.path.exists() and saving.last_good(self.path).exists():
                self.warnings.append(
                    f"The history {self.history.path} is missing, so a new one starts here. "
                    "The campaign is whole, but earlier commands cannot be undone."
                )
            self._commit(old, new, edits, old.style, ("do", "", command, events), replay)
            return events

    def reverse(self, kind: Literal["undo", "redo"], force: bool = False) -> Event:
        """Undo the latest command that stands, or redo the latest undo."""
        with self._turn():
            old = self.read()
            entry = self.history.to_undo() if kind == "undo" else self.history.to_redo()
            self._report_damage()
            if not entry:
                lost = "" if self.history.path.exists() else f": {self.history.path} is missing"
                raise Refused(f"There is nothing to {kind}{lost}.")
            if fingerprint(old.raw) == entry["after"]:
                edits = reverse_edits([Edit(*edit) for edit in entry["edits"]])
                new = read_campaign(apply_edits(old.text, edits), self.name)
                style = Style(*entry["style"])
            else:
                wanted = _checked(reversed_data(old.campaign, entry["changes"], force))
                (edits, new), style = _edits_for(old, wanted), old.style
            command, events = entry["command"], entry["events"]
            self._commit(old, new, edits, style, (kind, entry["origin"], command, events))
        if kind == "undo":
            return Undone(type="undone", command=command, events=events)
        return Redone(type="redone", command=command, events=events)

    def _report_damage(self) -> None:
        if lines := self.history.damaged:
            self.warnings.append(
                f"Passed over {lines} damaged line{'s' * (lines > 1)} in the history "
                f"{self.history.path}. The campaign itself is whole."
            )

    def story(self) -> Iterator[Entry]:
        """The commands that stand, from the newest. Reads only as far as it is asked to."""
        with suppress(Refused), self._turn():
            pass
        try:
            yield from self.history.story()
        finally:
            self._report_damage()

    def restore(self, force: bool = False) -> Event:
        """Bring back the last good save. What it replaces is kept beside it."""
        backup, kept = saving.last_good(self.path), None
        with self._turn():
            if not backup.exists():
                raise Refused(
                    f"bstprep has no earlier save of {self.name}. "
                    "Mend it by hand; `bstprep check` lists what is wrong."
                )
            good = CampaignFile(backup).read().raw
            if self.path.exists():
                if self._opens() and not force:
                    raise Refused(
                        f"{self.name} is not broken. To take back a command, use: bstprep undo. "
                        "To drop your hand edits since the last save, add --force."
                    )
                kept = spare_name(self.path, "broken")
                saving.write_whole(kept, self.path.read_bytes(), like=self.path)
            saving.write_whole(self.path, good, like=self.path if kept else backup)
        return Restored(type="restored", file=self.name, kept_as=str(kept or ""))

    def _opens(self) -> bool:
        try:
            self.read()
        except NewerFormat:
            raise
        except Refused:
            return False
        return True


def spare_name(path: Path, label: str) -> Path:
    """A free name beside `path` that is not itself taken for a campaign."""
    number = 1
    while (spare := path.with_name(f"{path.name}.{label}-{number}")).exists():
        number += 1
    return spare
