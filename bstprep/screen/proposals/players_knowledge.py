"""The campaign as the players know it, on which their phones' previews are played."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bstprep.app.game import Game
from bstprep.app.players import happenings_of
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, ClockTrigger, Encounter, LongClock
from bstprep.model.events import ClockFired
from bstprep.model.faction import WAR
from bstprep.model.matching import unused
from bstprep.model.spelling import fold
from bstprep.rules.defences import fresh_harm
from bstprep.rules.fights.secrecy import shown_name
from bstprep.store.history.entries import RECENT, Entry
from bstprep.store.transaction import CampaignFile
from bstprep.views.players import Happening
from bstprep.views.players.faces import in_sight, is_the_danger, players_clock

# For how many commands a phone goes on saying that a turn was played.
_NOTE_LASTS = 8


class Sight(NamedTuple):
    """The game at one moment. `latest` is the end of its history, from the newest.

    `real_names` has the GM's name for each clock of the `known` campaign.
    """

    stamp: object
    campaign: Campaign
    happenings: list[Happening]
    latest: list[Entry]
    known: Campaign
    real_names: dict[str, str]


def is_hurt(who: Character) -> bool:
    """Whether they have harm to answer: pending, or just given by the GM."""
    return bool(who.pending_harm or fresh_harm(who, resisting=False))


def _firings_in_the_open(story: Iterable[Entry]) -> Iterator[ClockFired]:
    for entry in story:
        for event in reversed(entry["events"]):
            if event["type"] == "fight_started":
                return
            if event["type"] == "clock_fired" and not event.get("hidden"):
                yield event


def _is_firing_of(event: ClockFired, trigger: ClockTrigger) -> bool:
    told = event["when"], event["ticks"], event["stress"], event["heat"]
    is_alike = told == (trigger.when, trigger.ticks, trigger.stress, trigger.heat)
    return is_alike and event["text"].endswith(trigger.text)


def _shown(clock: Clock | LongClock, real_names: dict[str, str]) -> str:
    name = unused(shown_name(clock), real_names)
    real_names[name] = clock.name
    return name


def _as_met(enemy: Encounter, story: Iterable[Entry], real_names: dict[str, str]) -> Encounter:
    names = {fold(clock.name): _shown(clock, real_names) for clock in in_sight(enemy)}
    firings = list(_firings_in_the_open(story)) if any(c.triggers for c in enemy.clocks) else []
    faces = []
    for clock in in_sight(enemy):
        own = [event for event in firings if event["clock"] == clock.name]
        face = players_clock(enemy, clock)
        face.name = names[fold(clock.name)]
        face.guards = names.get(fold(clock.guards), "")
        face.halved = clock.halved
        face.triggers = [t for t in clock.triggers if any(_is_firing_of(e, t) for e in own)]
        faces.append(face)
    return enemy.model_copy(update={"clocks": faces})


def _as_known(campaign: Campaign, story: Iterable[Entry], real_names: dict[str, str]) -> Campaign:
    """Without what is hidden or only prepared, or any trigger that they have not seen fire."""
    known: dict[str, object] = {"encounters": [], "prepared_scores": [], "factions": []}
    # Each preview copies it all, so the sheets that can have no part in one are left behind.
    known["faction_sheets"] = [each for each in campaign.faction_sheets if each.status == WAR]
    if fight := campaign.fight:
        known["encounters"] = [_as_met(campaign.encounter(), story, real_names)]
        known["duel"] = None
        known["npcs"] = [who for who in campaign.npcs if who.name in fight.crew]
        known["characters"] = [
            who for who in campaign.characters if who.name in fight.crew or is_hurt(who)
        ]
    for key in ("score_clocks", "projects"):
        known[key] = [
            clock.model_copy(update={"name": _shown(clock, real_names)})
            for clock in getattr(campaign, key)
            if clock.filled < clock.size and not (clock.hidden or is_the_danger(campaign, clock))
        ]
    return campaign.model_copy(update=known)


def look_at(game: Game) -> Sight:
    """A save writes the history first, so a look that a save overlaps is taken again."""
    stamp = game.stamp()
    # A reader of its own, or each look would warn the GM of a damaged history again.
    file = CampaignFile(game.file.path)
    happenings = happenings_of(file)
    campaign = game.equip(game.file.peek())
    latest = list(islice(file.history.backwards(), _NOTE_LASTS))
    real_names: dict[str, str] = {}
    known = _as_known(campaign, file.history.story(RECENT), real_names)
    sight = Sight(stamp, campaign, happenings, latest, known, real_names)
    return sight if stamp == game.stamp() else look_at(game)
