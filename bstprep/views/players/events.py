"""What has already happened, as the players may hear it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.events import Event
from bstprep.model.spelling import fold
from bstprep.views.narrate.telling import telling_of

# What the players call a clock, by its folded name. A secret clock has a blank.
Masks = dict[str, str]


class Happening(NamedTuple):
    """The events of one command. `id` tells it from another that reads the same."""

    id: str
    events: Sequence[Event]


def _masks_now(campaign: Campaign, fought: str | None, events: Sequence[Any]) -> Masks:
    """Hidden clocks are secret, and so are those of encounters that are only prepared."""
    in_play: list[Clock | LongClock] = [*campaign.long_clocks]
    prepared: list[Clock] = []
    for encounter in campaign.encounters:
        (in_play if encounter.name == fought else prepared).extend(encounter.clocks)
    # If the fight has since been deleted, its clocks must not be taken for prepared namesakes.
    if fought and all(encounter.name != fought for encounter in campaign.encounters):
        prepared = []
    masks = {fold(clock.name): "" for clock in (*prepared, *in_play)}
    masks |= {fold(c.name): c.shown_as or c.name for c in in_play if not c.hidden}

    def inherit(was: str, name: str) -> None:
        if fold(name) in masks:
            masks.setdefault(fold(was), masks[fold(name)])

    # A clock keeps its mask under the names that it had before, and after it is removed.
    for event in reversed(events):
        if event["type"] == "clock_removed" and event.get("hidden"):
            masks.setdefault(fold(event["clock"]), "")
        elif event["type"] == "clock_rerolled":
            inherit(event["was"], event["clock"])
        elif event["type"] == "corrected" and event["key"] == "name":
            inherit(event["before"], event["after"])
    return masks


def _masks_then(events: Sequence[Any], now: Masks) -> Masks:
    shown = {fold(name): mask for e in events for name, mask in e.get("shown_as", {}).items()}
    hidden = [event["clock"] for event in events if event.get("hidden") and "clock" in event]
    hidden += [name for event in events for name in event.get("hidden_clocks", ())]
    return {k: mask for k, mask in shown.items() if now.get(k) != ""} | {
        fold(n): "" for n in hidden
    }


def _first_fight(campaign: Campaign, events: Sequence[Event]) -> str | None:
    """The encounter that was being fought before the first of these events."""
    for event in events:
        if event["type"] == "fight_ended" or event["type"] == "fight_started":
            return event["encounter"] if event["type"] == "fight_ended" else None
    return campaign.fight.encounter if campaign.fight else None


def _known(campaign: Campaign, commands: Sequence[Sequence[Any]]) -> set[str]:
    """Everyone the players know of: the crew, under old names too, and whoever they have met."""
    crew = {who.name for who in campaign.characters}
    met = {*(campaign.duel.cast if campaign.duel else ())}
    met.update(campaign.fight.crew if campaign.fight else ())
    for events in reversed(commands):
        crew.update(e["was"] for e in events if e["type"] == "renamed" and e["who"] in crew)
        if any(telling_of(event).get("about") == "newcomer" for event in events):
            for event in events:
                parts = [event, *event.get("bids", ()), *event.get("sides", ())]
                met.update(p[key] for p in parts for key in ("who", "opponent") if key in p)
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


def _as_heard(event: Any, masks: Masks) -> Any:
    """A copy with only the declared keys, in which every clock wears its mask."""

    def shown(name: str) -> str:
        return masks.get(fold(name), name)

    keys = ("type", *telling_of(event)["players_hear"].split())
    heard = {key: event[key] for key in keys if key in event}
    for key in heard.keys() & {"clock", "reason"}:
        heard[key] = shown(heard[key])
    for key, label in (("shifts", "source"), ("changes", "name")):
        if key in heard:
            heard[key] = [e | {label: shown(e[label])} for e in heard[key] if shown(e[label])]
    if "open_clocks" in heard:
        heard["open_clocks"] = [*filter(None, map(shown, heard["open_clocks"]))]
    if event["type"] == "progress" and not event["who"]:
        # The number of dice would give away a faction's tier.
        heard |= {"roll": None, "bonus_dice": []}
    if event["type"] == "roll":
        if event["target"] and not shown(event["target"]):
            # It reads as a roll on no clock, which in a fight has no effect to shift.
            heard |= {"target": None, "dealt": 0, "stated": False}
            if not event.get("no_fight"):
                shifts = [each | {"effect": 0} for each in heard["shifts"] if each["position"]]
                heard |= {"effect": None, "shifts": shifts}
        elif event["target"]:
            heard["target"] = shown(event["target"])
        if len(heard["shifts"]) < len(event["shifts"]):
            heard |= {"swallowed": [], "named_position": heard["position"]}
            heard["named_effect"] = heard["effect"] or heard["named_effect"]
    return heard | telling_of(event).get("blanks", {})


def _is_heard(event: Any, masks: Masks, earlier: Sequence[Event]) -> bool:
    if "players_hear" not in telling_of(event) or masks.get(fold(event.get("clock", ""))) == "":
        return False
    if event["type"] == "clock_added":
        # Adding a clock is most often preparation, and the event does not say to what.
        return fold(event["clock"]) in masks
    # A lock that turns while nothing in sight has moved would betray a hidden guard.
    return "locked" not in event or any("clock" in each for each in earlier)


def players_story(campaign: Campaign, commands: Sequence[Sequence[Event]]) -> list[list[Event]]:
    """The events of each command, oldest first, as the players may hear them. Some come out empty.

    A clock is secret if it is hidden now or was hidden then.
    """
    everything = [event for events in commands for event in events]
    now = _masks_now(campaign, _first_fight(campaign, everything), everything)
    known = {None, "", *_known(campaign, commands)}
    story = []
    for events in commands:
        heard: list[Event] = []
        masks = now | _masks_then(events, now)
        for event in without_gm_pools(campaign, events):
            is_known = event.get("who") in known or telling_of(event).get("about") == "anyone"
            if is_known and _is_heard(event, masks, heard):
                heard.append(_as_heard(event, masks))
            if event["type"] == "fight_started" or event["type"] == "fight_ended":
                fought = event["encounter"] if event["type"] == "fight_started" else None
                now = _masks_now(campaign, fought, everything)
                masks = now | _masks_then(events, now)
        story.append(heard)
    return story
