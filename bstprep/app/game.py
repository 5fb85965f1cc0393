"""One campaign, open for play."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from bstprep.app.recording import Move, played, record
from bstprep.errors import Refused
from bstprep.model.abilities import Ability
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.rules.draft import Outcome
from bstprep.store import campaign_folder
from bstprep.store.history.entries import Entry, Replay, Reverse
from bstprep.store.toml.read_back import checked
from bstprep.store.transaction import CampaignFile, Play
from bstprep.views.giveaways import new_giveaways

if TYPE_CHECKING:
    from bstprep.store.library import Library

CONTENT = Path("content.toml")


@dataclass
class Result:
    """What a change did, what the GM should hear about the files, and the revision it made.

    `enter` also fills in `data` and `text`, which are what --json and a terminal would show.
    """

    events: list[Event]
    warnings: list[str]
    revision: str
    data: Any = None
    text: str = ""


class Snapshot(NamedTuple):
    """The campaign, and a mark that differs whenever its file does."""

    campaign: Campaign
    revision: str


class Game:
    """`campaign` is a name or a path. Without one, it is found as the commands find it."""

    def __init__(self, campaign: str | os.PathLike[str] | None = None) -> None:
        self.asked_for = None if campaign is None else os.fspath(campaign)
        # Called after each save made through this game, so that a screen need not wait to look.
        self.watchers: list[Callable[[], None]] = []
        self._expects_abilities = False
        self._content_warnings: dict[str, bool] = {}
        self._abilities: tuple[object, list[Ability]] | None = None

    @cached_property
    def file(self) -> CampaignFile:
        return CampaignFile(campaign_folder.locate(self.asked_for))

    @property
    def is_found(self) -> bool:
        """Whether there is a file to open, be it sound or broken."""
        return "file" in vars(self)

    def open(self, path: str) -> None:
        """Turn to another campaign."""
        self.asked_for = path
        self.file = CampaignFile(Path(path))
        self.announce()

    def others(self) -> list[Path]:
        """The campaigns in this folder, and those last played elsewhere."""
        return [*campaign_folder.campaign_files(), *campaign_folder.known_elsewhere()]

    def stamp(self) -> object:
        """Differs once the file or its history does. It is cheap enough to poll."""
        return self.file.path, self.file.stamp()

    def history(self) -> Iterator[Entry]:
        """Every command, undo and redo, from the newest."""
        return self.file.history.backwards()

    def snapshot(self) -> Snapshot:
        loaded = self.file.read()
        return Snapshot(self.equip(loaded.campaign), loaded.revision)

    def load(self) -> Campaign:
        return self.snapshot().campaign

    def load_if_any(self) -> Campaign | None:
        try:
            return self.load()
        except campaign_folder.NoCampaign:
            return None

    def peek(self) -> Campaign | None:
        """Quicker than `load_if_any`, and only to be read."""
        try:
            return self.equip(self.file.peek())
        except campaign_folder.NoCampaign:
            return None

    def _content(self, campaign: Campaign | None) -> Path | None:
        if campaign and campaign.content:
            return self.file.path.parent / campaign.content.replace("\\", "/")
        return CONTENT if CONTENT.is_file() else None

    def library(self, campaign: Campaign | None, own: Path | None = None) -> "Library":
        """With the content file named here, or in the campaign, or lying in this folder."""
        from bstprep.store.library import Library

        return Library(own or self._content(campaign), self._warn_once)

    def _warn_once(self, text: str) -> None:
        """A content file is read again for many commands, and its encoding is said only once."""
        self._content_warnings.setdefault(text, False)

    def expect_abilities(self) -> None:
        """Load their rules from now on, because a campaign that has none may gain its first."""
        self._expects_abilities = True

    def equip(self, campaign: Campaign) -> Campaign:
        """The campaign with the rules of its special abilities, which live in content files."""
        if campaign.has_abilities or self._expects_abilities:
            own = self._content(campaign)
            source = own, own.stat().st_mtime_ns if own and own.exists() else 0
            if not self._abilities or self._abilities[0] != source:
                self._abilities = source, self.library(campaign).abilities()
            campaign.learn(self._abilities[1])
        return campaign

    def take_warnings(self) -> list[str]:
        """Each warning is handed out once."""
        warnings = [text for text, said in self._content_warnings.items() if not said]
        self._content_warnings = dict.fromkeys(self._content_warnings, True)
        if self.is_found:
            warnings += self.file.warnings
            self.file.warnings = []
        return list(dict.fromkeys(warnings))

    def announce(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _result(self, events: list[Event]) -> Result:
        self.announce()
        return Result(events, self.take_warnings(), self.file.revision)

    def commit(self, command: str, play: Play, revision: str | None, replay: Replay) -> Result:
        """Save what `play` makes of the campaign, as one step to undo."""
        events = self.file.change(command, lambda now: play(self.equip(now)), revision, replay)
        return self._result(events)

    def play_all(self, command: str, moves: Sequence[Move], revision: str | None = None) -> Result:
        """Commit some rules as one step, and record them so that `fix` can play them again."""
        giveaways: list[str] = []

        def play(before: Campaign) -> Outcome:
            outcome = played(before, moves)
            giveaways[:] = new_giveaways(before, outcome.campaign)
            return outcome

        result = self.commit(command, play, revision, Replay(call=record(moves)))
        result.warnings.extend(giveaways)
        return result

    def try_all(self, moves: Sequence[Move]) -> Result:
        """The same with every check made, and nothing saved."""
        campaign, events = played(self.equip(self.file.peek()), moves)
        checked(campaign.model_dump())
        return self._result(events)

    def _reverse(self, way: Reverse, steps: int, force: bool) -> Result:
        events = [self.file.reverse(way, force)]
        try:
            while len(events) < steps:
                events.append(self.file.reverse(way, force))
        except Refused as stop:
            self.file.warnings.append(f"Stopped after {len(events)}. {stop}")
        return self._result(events)

    def undo(self, steps: int = 1, force: bool = False) -> Result:
        return self._reverse("undo", steps, force)

    def redo(self, steps: int = 1, force: bool = False) -> Result:
        return self._reverse("redo", steps, force)
