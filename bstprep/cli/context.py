"""What every command works at: the campaign, the screen, and the choice of words or JSON."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from pydantic import ValidationError

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.store import campaign_folder
from bstprep.store.transaction import CampaignFile, Play
from bstprep.views.terminal import Block, Screen

if TYPE_CHECKING:
    from bstprep.store.library import Library

P = ParamSpec("P")

CONTENT = Path("content.toml")


class Desk:
    def __init__(self, command: str, campaign: str | None, as_json: bool) -> None:
        self.command, self.asked_for, self.as_json = command, campaign, as_json
        self.screen = Screen()

    @cached_property
    def file(self) -> CampaignFile:
        return CampaignFile(campaign_folder.locate(self.asked_for))

    def load(self) -> Campaign:
        return self.file.load()

    def load_if_any(self) -> Campaign | None:
        try:
            return self.load()
        except campaign_folder.NoCampaign:
            return None

    def library(self, campaign: Campaign | None, own: Path | None = None) -> "Library":
        """With the content file named here, or in the campaign, or lying in this folder."""
        from bstprep.store.library import Library

        if not own and campaign and campaign.content:
            own = self.file.path.parent / campaign.content
        return Library(own or (CONTENT if CONTENT.is_file() else None))

    def commit(self, play: Play, dry_run: bool = False) -> list[Event]:
        try:
            return self.file.change(self.command, play, dry_run)
        except ValidationError as error:
            wrong = error.errors()[0]
            cause = wrong.get("ctx", {}).get("error", wrong["msg"])
            raise Refused(f"Nothing was changed. {wrong['loc'][-1]}: {cause}") from None

    def change(self, play: Play) -> None:
        self.tell(self.commit(play))

    def play(
        self,
        rule: Callable[Concatenate[Campaign, P], tuple[Campaign, list[Event]]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        self.change(lambda campaign: rule(campaign, *args, **kwargs))

    def tell(self, events: Sequence[Event]) -> None:
        from bstprep.views.narrate import narrate

        self.answer(lambda: {"events": events}, lambda: narrate(events))

    def answer(self, data: Callable[[], object], words: Callable[[], Iterable[Block]]) -> None:
        if self.as_json:
            # Control codes come out escaped, but for DEL.
            print(json.dumps(data(), indent=2).replace("\x7f", "\\u007f"), flush=True)
        else:
            self.screen.show(words())

    def warn(self, text: str) -> None:
        Screen(sys.stderr).say(text, "warn")

    def pass_on_warnings(self) -> None:
        for warning in dict.fromkeys(self.file.warnings if "file" in self.__dict__ else ()):
            self.warn(warning)
