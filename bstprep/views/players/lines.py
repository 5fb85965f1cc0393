"""One command as lines for the players: nothing said twice, and each line with its weight."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, TypedDict

from bstprep.model.events import CardTicked, Event
from bstprep.model.wording import counted, listed
from bstprep.views.narrate.telling import Context, Tone, telling_of, words_of
from bstprep.views.phrases import for_reason, joined
from bstprep.views.terminal import Para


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
            key = ("humour", event["who"], event["reason"])
        elif any(event is each for each in rolled):
            key = "rolled"
        elif event["type"] == "card_ticked":
            key = ("card", event["ticks"])
        elif event["type"] == "stress" and event["amount"] > 0:
            key = ("stress", event["amount"], event["reason"])
        # If the same thing happens to a character twice, the second time has its own sentence.
        mention = (key, event.get("who"), event.get("humour"))
        times[mention] += 1
        groups.setdefault((key, times[mention]), []).append(event)
    return list(groups.values())


def _sentence(alike: Sequence[Any], source: str) -> str:
    """`alike` is one event, or several of a kind that share a sentence."""
    first = alike[0]
    names = listed(event.get("who", "") for event in alike)
    if first["type"] == "card_ticked":
        verb = "take" if first["ticks"] >= 0 else "clear"
        take = f"each {verb}" if alike[1:] else f"{verb}s"
        return f"{names} {take} {counted(abs(first['ticks']), 'tick')}{source}."
    if first["type"] == "stress" and alike[1:]:
        return f"{names} each mark {first['amount']} stress{for_reason(first['reason'])}."
    if own_sentence := telling_of(first).get("for_players"):
        return own_sentence(first)
    told = [words_of(Context(alike, number, live=False)) for number in range(len(alike))]
    blocks = [block for each in told for block in ([Para(each)] if isinstance(each, str) else each)]
    return joined(block.head + block.text for block in blocks if isinstance(block, Para))


def lines_of(events: Sequence[Event]) -> list[Line]:
    """In the order that things happened. The events must be those that the players may hear."""
    rolled = _taken_by_rolling(events)
    lines = []
    for alike in _grouped(list(_without_repeats(events)), rolled):
        text = _sentence(alike, " from the roll" if rolled and alike[0] is rolled[0] else "")
        lines.append(Line(text=text, tone=telling_of(alike[0]).get("tone", "change")))
    if full := {e["who"]: e for e in events if e["type"] == "card_ticked" and e["filled"] > 0}:
        cards = "cards have" if len(full) > 1 else "card has"
        lines.append(
            Line(text=f"Harm threatens {listed(full)}, whose {cards} filled.", tone="harm")
        )
    return [line for line in lines if line["text"]]
