"""The history as a story: the log, and one character's part in it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bstprep.model.events import Event
from bstprep.model.events.naming import names_in
from bstprep.model.spelling import fold
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Block, Para


class Moment(NamedTuple):
    """One command that still stands."""

    night: int
    time: str
    command: str
    events: list[Event]

    @property
    def day(self) -> str:
        return self.time[:10]


def _names(name: str, event: Event) -> bool:
    # What stands after a roll is a warning of what may come, and no part of anyone's story.
    return event["type"] != "standing" and name in map(fold, names_in(event))


def concerning(name: str, newest_first: Iterable[Moment]) -> Iterator[Moment]:
    """The moments that involve a character, under whatever name they had at the time."""
    name = fold(name)
    for moment in newest_first:
        renamings = {
            fold(e["who"]): fold(e["was"]) for e in moment.events if e["type"] == "renamed"
        }
        if name not in renamings and name in renamings.values():
            # Any further back, the name was someone else's.
            return
        if any(_names(name, event) for event in moment.events):
            # A command for the whole crew tells only this character's part of it.
            shared = name in renamings or any(
                event["type"] in ("roll", "contest", "initiative") for event in moment.events
            )
            own = [e for e in moment.events if shared or "who" not in e or _names(name, e)]
            yield moment._replace(events=own)
        name = renamings.get(name, name)


def former_names(newest_first: Iterable[Moment]) -> dict[str, str]:
    """Each name that has been changed or removed, and what its owner was called last."""
    last: dict[str, str] = {}
    for moment in newest_first:
        for event in moment.events:
            if event["type"] == "renamed":
                last.setdefault(event["was"], last.get(event["who"], event["who"]))
            elif event["type"] == "character_removed":
                last.setdefault(event["who"], event["who"])
    return last


def night_title(night: int) -> str:
    return f"Night {night}" if night else "Before the first night"


def log_blocks(moments: Iterable[Moment]) -> Iterator[Block]:
    night = None
    for moment in moments:
        if moment.night != night:
            if night is not None:
                yield Para()
            yield Para(f" ({moment.day})", night_title(moment.night))
            night = moment.night
        yield from (block._replace(indent=2) for block in narrate(moment.events, live=False))
