"""All that the players may know of the campaign at one moment, as plain data."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict, get_args

from bstprep.model.campaign import Campaign, Downtime
from bstprep.model.duel import Duel
from bstprep.model.fight import Fight
from bstprep.model.words import Ground
from bstprep.rules.downtime_left import activities_left
from bstprep.rules.duels.called_clock import ticks_for_a_wound
from bstprep.rules.duels.disguises import in_disguise, masks_of
from bstprep.rules.fights.secrecy import shown_name
from bstprep.views.narrate.telling import Tone
from bstprep.views.players.events import Happening, players_story
from bstprep.views.players.faces import encounter_face, long_clock_faces, looks_won, sheet_of
from bstprep.views.players.lines import lines_of

PlayersView = dict[str, Any]
RECENT = 8
_OF_THE_CREW = ("name", "tier", "hold", "coin", "rep", "heat", "wanted", "rep_boxes", "turf")


class Bidding(TypedDict):
    """A round of secret bids: who is ready, and never with what."""

    id: str
    stage: Literal["initiative", "contest"]
    ground: Ground
    holder: str
    least: int
    bidders: list[str]
    ready: list[str]
    goals: dict[str, str]


def _fight(campaign: Campaign, fight: Fight) -> PlayersView:
    encounter = campaign.encounter()
    won = looks_won(encounter)
    return {
        **encounter_face(encounter, campaign.action_names.renamed),
        # A hidden clock may have begun another round.
        "round": max(1, fight.round - 1) if won and not fight.acted else fight.round,
        "crew": list(fight.crew),
        "waiting": [] if won else fight.waiting,
        "set_up_effect": list(fight.set_up_effect),
        "set_up_position": list(fight.set_up_position),
        "won": won,
    }


def _duel(campaign: Campaign, joining: Sequence[str]) -> PlayersView:
    """The crew's pools are on their sheets. An opponent's are nowhere."""
    # One who is bidding may have been removed or renamed since.
    joining = [who.name for who in campaign.everyone if who.name in joining]
    masks = masks_of(campaign, joining)
    campaign = in_disguise(campaign, masks)
    duel = campaign.duel or Duel()
    cast = [
        {
            "name": who.name,
            "side": campaign.side_of(who),
            "wounds": who.wounds,
            "bought_in": who.name in duel.bought_in,
        }
        for who in campaign.everyone
        if who.name in [*duel.cast, *(masks.get(name, name) for name in joining)]
    ]
    called = None
    if (clock := campaign.called_clock) and not clock.hidden:
        ticks = ticks_for_a_wound(clock)
        called = {"name": shown_name(clock), "opponent": duel.opponent, "ticks": ticks}
    return {
        "turn": duel.turn,
        "ground": duel.environment,
        "holder": duel.holder,
        "goal": duel.goal,
        "cast": cast,
        "called": called,
    }


def _downtime(campaign: Campaign, downtime: Downtime) -> PlayersView:
    """Each one's activities, and who has yet to pick the price of overindulging."""
    crew = campaign.active
    return {
        "done": {who.name: [*downtime.deeds(who.name)] for who in crew},
        "left": {who.name: activities_left(campaign, who) for who in crew},
        "overindulged": [who.name for who in crew if who.name in downtime.overindulged],
    }


def _recent(campaign: Campaign, happenings: Sequence[Happening]) -> list[PlayersView]:
    """From the oldest. A command's `words` tell it in order, and its `lines` put harm first."""
    story = players_story(campaign, [happening.events for happening in happenings])
    told: list[PlayersView] = []
    for happening, events in zip(reversed(happenings), reversed(story), strict=True):
        if lines := lines_of(events, [who.name for who in campaign.active]):
            words = " ".join(line["text"] for line in lines)
            lines.sort(key=lambda line: get_args(Tone).index(line["tone"]))
            told.append({"id": happening.id, "words": words, "lines": lines, "events": events})
        if len(told) == RECENT:
            break
    return told[::-1]


def players_view(
    campaign: Campaign,
    recent: Sequence[Happening] = (),
    bidding: Bidding | None = None,
    joining: Sequence[str] = (),
) -> PlayersView:
    """`recent` is the latest commands, oldest first. `joining` are the bidders' real names."""
    crew = campaign.crew
    xp = {"filled": crew.xp, "size": crew.xp_size} if campaign.tracks_xp else None
    return {
        "name": campaign.name,
        "night": campaign.session.number,
        "crew": {key: getattr(crew, key) for key in _OF_THE_CREW} | {"xp": xp},
        "characters": [sheet_of(campaign, who) for who in campaign.active],
        "score": campaign.score and {"name": campaign.score.name},
        "fight": campaign.fight and _fight(campaign, campaign.fight),
        "duel": _duel(campaign, joining) if campaign.duel or joining else None,
        "downtime": campaign.downtime and _downtime(campaign, campaign.downtime),
        "bidding": bidding,
        # The server adds these two, and the codes only for a television.
        "proposals": [],
        "join_codes": [],
        "clocks": long_clock_faces(campaign),
        "recent": _recent(campaign, recent),
    }
