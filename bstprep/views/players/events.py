"""What has already happened, as the players may hear it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.events import Event
from bstprep.model.spelling import fold
from bstprep.views.narrate.telling import telling_of

UNSEEN = "something unseen"

Keys = Any


class Happening(NamedTuple):
    """The events of one command. `id` tells it from another that reads the same."""

    id: str
    events: Sequence[Event]


def _names(clocks: Iterable[Clock | LongClock]) -> set[str]:
    return {fold(clock.name) for clock in clocks}


def _secret_clocks(campaign: Campaign, fought: str | None) -> set[str]:
    """Hidden clocks, and those of encounters that are only prepared."""
    in_play: list[Clock | LongClock] = [*campaign.long_clocks]
    prepared: list[Clock] = []
    for encounter in campaign.encounters:
        (in_play if encounter.name == fought else prepared).extend(encounter.clocks)
    hidden = _names(clock for clock in in_play if clock.hidden)
    # If the fight has since been deleted, its clocks must not be taken for prepared namesakes.
    forgotten = fought and all(encounter.name != fought for encounter in campaign.encounters)
    return hidden if forgotten else hidden | (_names(prepared) - _names(in_play))


def _first_fight(campaign: Campaign, commands: Sequence[Sequence[Event]]) -> str | None:
    """The encounter that was being fought when the first of these commands was given."""
    for event in (event for events in commands for event in events):
        if event["type"] == "fight_ended":
            return event["encounter"]
        if event["type"] == "fight_started":
            return None
    return campaign.fight.encounter if campaign.fight else None


def _hidden_then(events: Sequence[Keys]) -> set[str]:
    """Clocks that were hidden at the time. They may since have been renamed or removed."""
    names = [event["clock"] for event in events if event.get("hidden") and "clock" in event]
    names += [name for event in events for name in event.get("hidden_clocks", ())]
    return set(map(fold, names))


def _known(campaign: Campaign, commands: Sequence[Sequence[Keys]]) -> set[str]:
    """Everyone the players know of: the crew, under old names too, and whoever they have met."""
    crew = {who.name for who in campaign.characters}
    met = {*(campaign.duel.cast if campaign.duel else ())}
    met.update(campaign.fight.crew if campaign.fight else ())
    for events in reversed(commands):
        crew.update(e["was"] for e in events if e["type"] == "renamed" and e["who"] in crew)
        if any(telling_of(event).get("about") == "newcomer" for event in events):
            for event in events:
                parts = [event, *event.get("bids", ()), *event.get("sides", ())]
                met.update(part["who"] for part in parts if "who" in part)
                met.update([event["opponent"]] if "opponent" in event else [])
                met.update(event.get("cast", ()))
    return crew | met


def without_gm_pools(campaign: Campaign, events: Sequence[Event]) -> list[Event]:
    """Leaves out opponents' humours. That one has no Sweat is told only if it lost them a turn."""
    crew = {who.name for who in campaign.characters}
    told: list[Event] = []
    for event in events:
        if event["type"] == "initiative":
            won = [bid["total"] for bid in event["bids"] if bid["who"] == event["winner"]]
            event = event.copy()
            event["bids"] = [bid.copy() for bid in event["bids"]]
            for bid in event["bids"]:
                bid["may_win"] |= bid["who"] not in crew and bid["total"] < max(won, default=0)
        if telling_of(event).get("about") != "crew" or event.get("who") in crew:
            told.append(event)
    return told


def _is_heard(campaign: Campaign, event: Keys, secret: set[str]) -> bool:
    if "players_hear" not in telling_of(event) or fold(event.get("clock") or "") in secret:
        return False
    if event["type"] == "clock_added":
        # Adding a clock is most often preparation, and the event does not say to what.
        here = campaign.encounter().clocks if campaign.fight else []
        return fold(event["clock"]) in _names([*here, *campaign.long_clocks])
    return True


def _as_heard(event: Keys, secret: set[str]) -> Event:
    """A copy with only the listed keys, and with no secret clock's name in any of them."""
    kind = event["type"]
    keys = telling_of(event)["players_hear"].split()
    heard = {key: event[key] for key in ("type", *keys) if key in event}
    if "shifts" in heard:
        heard["shifts"] = [s for s in heard["shifts"] if fold(s["source"]) not in secret]
        if len(heard["shifts"]) < len(event["shifts"]):
            heard["swallowed"] = []
    if "changes" in heard:
        heard["changes"] = [term for term in heard["changes"] if fold(term["name"]) not in secret]
    if "open_clocks" in heard:
        heard["open_clocks"] = [name for name in heard["open_clocks"] if fold(name) not in secret]
    cause = "target" if kind == "roll" else "reason"
    if fold(heard.get(cause) or "") in secret:
        heard[cause] = UNSEEN
    return cast(Event, heard)


def players_story(campaign: Campaign, commands: Sequence[Sequence[Event]]) -> list[list[Event]]:
    """The events of each command, oldest first, as the players may hear them. Some come out empty.

    A clock is secret if it is hidden now or was hidden then.
    """
    fought = _first_fight(campaign, commands)
    secret = _secret_clocks(campaign, fought)
    known = {None, "", *_known(campaign, commands)}
    story = []
    for events in commands:
        then = _hidden_then(events)
        heard = []
        for event in without_gm_pools(campaign, events):
            is_known = event.get("who") in known or telling_of(event).get("about") == "anyone"
            if is_known and _is_heard(campaign, event, secret | then):
                heard.append(_as_heard(event, secret | then))
            if event["type"] == "fight_started":
                secret = _secret_clocks(campaign, event["encounter"])
            elif event["type"] == "fight_ended":
                secret = _secret_clocks(campaign, None)
        story.append(heard)
    return story
