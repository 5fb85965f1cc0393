"""What has already happened, as the players may hear it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.events import Event, FightWon
from bstprep.model.spelling import fold
from bstprep.rules.duels.disguises import masked, masks_of
from bstprep.rules.duels.sides import cast_of
from bstprep.rules.fights.secrecy import shown_name
from bstprep.views.narrate.telling import telling_of
from bstprep.views.players.faces import looks_won

# What the players call a clock, by its folded name. A secret clock has a blank.
Masks = dict[str, str]
_CLOSINGS = ("clock_filled", "clock_fled")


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
    masks |= {fold(c.name): shown_name(c) for c in in_play if not c.hidden}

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


def _is_a_meeting(event: Any) -> bool:
    return telling_of(event).get("about") == "newcomer"


def _in_disguise(campaign: Campaign, commands: Sequence[Sequence[Any]]) -> Iterator[list[Event]]:
    """An opponent wears the mask that they have in the duel now, or else the one they had then."""
    now = {name: name for name in campaign.duel.cast} | masks_of(campaign) if campaign.duel else {}
    then: dict[str, str] = {}
    for events in commands:
        for event in filter(_is_a_meeting, events):
            then = {name: mask for name, mask in then.items() if name not in _named_in(event)}
            then |= event.get("disguises", {})
        yield masked(list(events), then | now)


def _named_in(event: Any) -> set[str]:
    parts = [event, event.get("side", {}), *event.get("bids", ()), *event.get("sides", ())]
    names = [part.get(key) for part in parts for key in ("who", "opponent")]
    return set(filter(None, [*names, *event.get("cast", ()), *event.get("winners", ())]))


def _known(campaign: Campaign, commands: Sequence[Sequence[Any]]) -> set[str]:
    """Everyone the players know of: the crew, under old names too, and whoever they have met."""
    crew = {who.name for who in campaign.characters}
    masks = masks_of(campaign)
    met = {masks.get(who.name, who.name) for who in cast_of(campaign)}
    met.update(campaign.fight.crew if campaign.fight else ())
    for events in reversed(commands):
        crew.update(e["was"] for e in events if e["type"] == "renamed" and e["who"] in crew)
        if any(map(_is_a_meeting, events)):
            met.update(*map(_named_in, events))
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


def _tell_seeming_wins(campaign: Campaign, story: Sequence[list[Event]]) -> None:
    """A fight that only hidden clocks keep going is told as won when the last in sight closed."""
    slow = {shown_name(clock) for clock in campaign.long_clocks}
    won = campaign.fight.encounter if campaign.fight and looks_won(campaign.encounter()) else ""
    for events in reversed(story):
        for place, event in reversed(list(enumerate(events))):
            if event["type"] == "fight_ended" and not event["open_clocks"]:
                won = event["encounter"]
            elif event["type"] in ("fight_won", "fight_started", "crew_fled"):
                won = ""
            elif won and event["type"] == "round_ended":
                del events[place]
            elif won and event["type"] in _CLOSINGS and event.get("clock") not in slow:
                events.insert(place + 1, FightWon(type="fight_won", encounter=won))
                won = ""


def players_story(campaign: Campaign, commands: Sequence[Sequence[Event]]) -> list[list[Event]]:
    """The events of each command, oldest first, as the players may hear them. Some come out empty.

    A clock is secret if it is hidden now or was hidden then.
    """
    commands = list(_in_disguise(campaign, commands))
    everything = [event for events in commands for event in events]
    now = _masks_now(campaign, _first_fight(campaign, everything), everything)
    known = _known(campaign, commands)
    story = []
    for events in commands:
        heard: list[Event] = []
        masks = now | _masks_then(events, now)
        for event in without_gm_pools(campaign, events):
            is_known = _named_in(event) <= known or telling_of(event).get("about") == "anyone"
            if is_known and _is_heard(event, masks, heard):
                heard.append(_as_heard(event, masks))
            if event["type"] == "fight_started" or event["type"] == "fight_ended":
                fought = event["encounter"] if event["type"] == "fight_started" else None
                now = _masks_now(campaign, fought, everything)
                masks = now | _masks_then(events, now)
        story.append(heard)
    _tell_seeming_wins(campaign, story)
    return story
