"""The history as a story: the log, and the recap of a night."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bstprep.model.events import Event
from bstprep.model.spelling import fold
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Block, Para

_NAMING_KEYS = (
    *("who", "by", "healer", "subject", "crew", "about"),
    *("group", "sides", "side", "bids", "allies"),
)
# What a recap tells. The rest is blow by blow, small change or preparation.
_MEMORABLE = {
    *("note", "character_added", "character_removed", "score_started", "downtime_started"),
    *("fight_started", "clock_filled", "fight_won", "fight_ended", "joined"),
    *("harm_taken", "harm_eased", "trauma", "retired", "named", "vice", "progress", "mend"),
    *("contest", "unopposed", "task", "drained", "wounded", "standing_lost"),
}


class Moment(NamedTuple):
    """One command that still stands."""

    night: int
    time: str
    command: str
    events: list[Event]

    @property
    def day(self) -> str:
        return self.time[:10]


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield fold(value)
    elif isinstance(value, list):
        for each in value:
            yield from _names_in(each)
    elif isinstance(value, Mapping):
        for key in _NAMING_KEYS:
            yield from _names_in(value.get(key))


def concerning(name: str, newest_first: Iterable[Moment]) -> Iterator[Moment]:
    """The moments that involve a character, under whatever name they had at the time."""
    name = fold(name)
    for moment in newest_first:
        if name in _names_in(moment.events):
            # A command for the whole crew tells only this character's part of it.
            shared = any(
                event["type"] in ("roll", "contest", "initiative") for event in moment.events
            )
            own = [e for e in moment.events if shared or "who" not in e or name in _names_in(e)]
            yield moment._replace(events=own)
        for event in moment.events:
            if event["type"] == "renamed" and fold(event["who"]) == name:
                name = fold(event["was"])


def night_title(night: int) -> str:
    return f"Night {night}" if night else "Before the first night"


def log_view(moments: Sequence[Moment]) -> list[Block]:
    blocks: list[Block] = []
    night = None
    for moment in moments:
        if moment.night != night:
            blocks += [Para()] * bool(blocks) + [
                Para(f" ({moment.day})", night_title(moment.night))
            ]
            night = moment.night
        blocks += [block._replace(indent=2) for block in narrate(moment.events, live=False)]
    return blocks


def highlights(moments: Sequence[Moment]) -> list[str]:
    """What is worth reading aloud next week: outcomes, not every roll."""
    lines = []
    for moment in moments:
        told = narrate(
            [event for event in moment.events if event["type"] in _MEMORABLE], live=False
        )
        striker = next((e["who"] for e in moment.events if e["type"] == "roll"), "")
        struck = any(event["type"] == "clock_filled" for event in moment.events)
        text = " ".join(block.text for block in told if isinstance(block, Para))
        lines.append(f"{striker} strikes home. {text}" if striker and struck else text)
    return [line for line in lines if line]


def last_night(newest_first: Iterable[Moment]) -> list[Moment]:
    """The latest night on which something happened. With no nights marked, the latest day."""
    found: list[Moment] = []
    for moment in newest_first:
        if found and (moment.night or moment.day) != (found[0].night or found[0].day):
            if highlights(found):
                break
            found = []
        found.append(moment)
    return found[::-1]
