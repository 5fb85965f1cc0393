"""What a phone says is at stake: a call, played with each result that the dice could give."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from bstprep.model.events import Event
from bstprep.model.wording import counted
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Para

_SAMPLES = ("11", "44", "61", "66")
_COSTS = ("forbidden", "stress", "trauma", "paid", "harm_taken", "harm_eased", "retired")
# By the event that holds the dice.
_OUTCOMES: dict[str, Callable[[Mapping[str, Any]], str]] = {
    "progress": lambda event: counted(event["ticks"], "tick"),
    "recovery": lambda event: f"{counted(event['ticks'], 'tick')} of healing",
    "heat_reduced": lambda event: f"Clears {event['cleared']} heat",
    "asset_acquired": lambda event: f"Quality {event['quality']}",
    "mend": lambda event: "A wound mends" if event["after"] < event["before"] else "Nothing mends",
}
# For the rolls in which the die itself counts, and not the result.
_ABOUT = {
    "resisted": "It costs 6 stress, less the die that counts. A critical clears 1 stress.",
    "vice": "It clears as much stress as the die that counts. More than you have is overindulging.",
}


class Stakes(NamedTuple):
    """`pool` is None if nothing is rolled. `results` run from the worst."""

    pool: int | None = None
    terms: str = ""
    about: str = ""
    results: Sequence[tuple[str, str]] = ()
    costs: Sequence[str] = ()

    @property
    def dice(self) -> int:
        """How many are thrown. A pool of none throws two."""
        return 0 if self.pool is None else self.pool or 2


def roll_in(events: Sequence[Mapping[str, Any]]) -> Mapping[str, Any] | None:
    return next((event for event in events if event.get("roll")), None)


def _outcome(roll: Mapping[str, Any], events: Sequence[Event]) -> str:
    if roll["type"] != "roll":
        return _OUTCOMES[roll["type"]](roll) if roll["type"] in _OUTCOMES else ""
    fired = [event for event in events if event["type"] == "clock_fired"]
    felt = [event for event in fired if roll["who"] in event["crew"]]
    parts = [f"deals {counted(roll['dealt'], 'tick')}"] if roll["target"] else []
    if taken := roll["taken"] + sum(each["ticks"] for each in felt):
        # Always "at least", so that the words are no hint of whether anything is hidden.
        parts.append(f"you take at least {taken}")
    parts += [f"{each['stress']} stress from {each['clock']}" for each in felt if each["stress"]]
    parts += [f"{each['heat']} heat from {each['clock']}" for each in fired if each["heat"]]
    parts += [f"{each['clock']} clears {each['clears']}" for each in fired if each["clears"]]
    words = ", ".join(parts)
    return words[:1].upper() + words[1:]


def _sure_costs(runs: Sequence[Sequence[Event]]) -> list[str]:
    """Those that are the same whatever the dice say. What a trigger does is told by result."""
    own = [list(takewhile(lambda event: event["type"] != "clock_fired", run)) for run in runs]
    costs = [e for e in own[0] if e["type"] in _COSTS and all(e in run for run in own)]
    told = (block for block in narrate(costs, live=False) if isinstance(block, Para))
    return [re.sub("[●○]+ ", "", block.head + block.text) for block in told]


def _terms(roll: Mapping[str, Any]) -> str:
    """Position and effect after the shifts, and what each shift came from."""
    terms = f"{roll['position'].title()} position"
    if roll["effect"]:
        terms += f", {roll['effect']} effect"
    shifts = [
        f"{shift['source']} {shift[scale]:+} {scale}"
        for shift in roll["shifts"]
        for scale in ("position", "effect")
        if shift[scale]
    ]
    return f"{terms} ({'; '.join(shifts)})" if shifts else terms


def stakes_of(play: Callable[[str], Sequence[Event]]) -> Stakes:
    """`play` gives the events that these dice would lead to."""
    runs = [play(_SAMPLES[0])]
    if not (first := roll_in(runs[0])):
        return Stakes(costs=_sure_costs(runs))
    pool = first["roll"]["pool"]
    # It takes two dice to roll a critical.
    runs += map(play, _SAMPLES[1 : 3 if pool == 1 else 4])
    told = {roll["roll"]["result"]: _outcome(roll, run) for run in runs if (roll := roll_in(run))}
    terms = _terms(first) if first["type"] == "roll" else ""
    results = [(result, words) for result, words in told.items() if words]
    return Stakes(pool, terms, _ABOUT.get(first["type"], ""), results, _sure_costs(runs))
