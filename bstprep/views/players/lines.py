"""One command as lines for the players: nothing said twice, and each line with its weight."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, TypedDict

from bstprep.model.events import CardTicked, Event
from bstprep.model.wording import listed
from bstprep.views.narrate.telling import Context, Tone, telling_of, words_of
from bstprep.views.phrases import capitalised, joined
from bstprep.views.terminal import Para

_MOST_NAMED = 3


class Line(TypedDict):
    text: str
    tone: Tone


def _taken_by_rolling(events: Sequence[Event]) -> list[CardTicked]:
    """The first cards to be ticked after a roll, one for each who rolled, are its own doing."""
    cards = [event for event in events if event["type"] == "card_ticked"]
    for event in events:
        if event["type"] == "roll" and event["taken"]:
            return cards[: len(event["group"]) or 1]
    return []


def _without_repeats(events: Sequence[Event]) -> Iterator[Event]:
    """A trigger's own sentence says who takes its ticks and stress, so their events are dropped."""
    said: set[tuple[str, str, int]] = set()
    for event in events:
        if event["type"] == "clock_fired":
            said = {("card_ticked", who, event["ticks"]) for who in event["crew"]}
            said |= {("stress", who, event["stress"]) for who in event["crew"]}
        elif event["type"] == "card_ticked" or event["type"] == "stress":
            amount = event["ticks"] if event["type"] == "card_ticked" else event["amount"]
            if (cost := (event["type"], event["who"], amount)) in said:
                said.remove(cost)
                continue
        yield event


def _grouped(events: Sequence[Event], rolled: Sequence[CardTicked]) -> list[list[Event]]:
    """Events that share a sentence, each group in the place of its first."""
    groups: dict[Hashable, list[Event]] = {}
    times: Counter[Hashable] = Counter()
    for place, event in enumerate(events):
        key: Hashable = place
        if event["type"] == "humour":
            key = (event["who"], event["reason"])
        elif (for_several := telling_of(event).get("for_several")) and for_several(event):
            key = (for_several(event), any(event is each for each in rolled))
        # If the same thing happens to a character twice, the second time has its own sentence.
        mention = (key, event.get("who"), event.get("humour"))
        times[mention] += 1
        groups.setdefault((key, times[mention]), []).append(event)
    return list(groups.values())


def _named(names: Sequence[str], crew: Sequence[str]) -> str:
    """Most of a big crew is quicker told by who is left out."""
    others = [name for name in crew if name not in names]
    if len(names) <= max(_MOST_NAMED, len(others)) or not set(names) <= set(crew):
        return listed(names)
    return f"all but {listed(others)}" if others else "the crew"


def _sentence(alike: Sequence[Any], crew: Sequence[str]) -> str:
    """`alike` is one event, or several of a kind that share a sentence."""
    telling = telling_of(alike[0])
    if alike[1:] and "for_several" in telling:
        names = _named([event["who"] for event in alike], crew)
        return f"{capitalised(names)} each {telling['for_several'](alike[0])}."
    if "for_players" in telling:
        return telling["for_players"](alike[0])
    told = [words_of(Context(alike, number, live=False)) for number in range(len(alike))]
    blocks = [block for each in told for block in ([Para(each)] if isinstance(each, str) else each)]
    return joined(block.head + block.text for block in blocks if isinstance(block, Para))


def lines_of(events: Sequence[Event], crew: Sequence[str]) -> list[Line]:
    """In the order that things happened. The events must be those that the players may hear."""
    rolled = _taken_by_rolling(events)
    lines = []
    for alike in _grouped(list(_without_repeats(events)), rolled):
        text = _sentence(alike, crew)
        if any(alike[0] is each for each in rolled):
            text = f"{text.removesuffix('.')} from the roll."
        lines.append(Line(text=text, tone=telling_of(alike[0]).get("tone", "change")))
    if full := [*{e["who"]: e for e in events if e["type"] == "card_ticked" and e["filled"] > 0}]:
        whose = f"whose {'cards have' if full[1:] else 'card has'} filled"
        lines.append(Line(text=f"Harm threatens {_named(full, crew)}, {whose}.", tone="harm"))
    return [line for line in lines if line["text"]]
