"""All that the players may know of the campaign at one moment, as plain data."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.model.words import Ground
from bstprep.rules.duels.goals import held_goal
from bstprep.views.narrate import narrate
from bstprep.views.players.events import Happening, players_story
from bstprep.views.players.faces import (
    EncounterFace,
    LongClockFace,
    Sheet,
    encounter_face,
    long_clock_faces,
    sheet_of,
)
from bstprep.views.terminal import Para

RECENT = 8


class FightFace(EncounterFace):
    round: int
    crew: list[str]
    waiting: list[str]
    set_up_effect: list[str]
    set_up_position: list[str]
    won: bool


class Duellist(TypedDict):
    """The crew's pools are on their sheets. An opponent's are nowhere."""

    name: str
    side: str
    wounds: int
    bought_in: bool


class DuelFace(TypedDict):
    turn: int
    ground: Ground
    holder: str
    goal: str
    cast: list[Duellist]


class DowntimeFace(TypedDict):
    """What each of the crew has done."""

    done: dict[str, list[str]]


class CrewFace(TypedDict):
    tier: int
    hold: str
    coin: int | None
    rep: int | None
    heat: int | None
    wanted: int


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


class Told(TypedDict):
    id: str
    words: str
    events: list[Event]


class PlayersView(TypedDict):
    """`recent` runs from the oldest. `bidding` is only ever set inside `bstprep play`."""

    name: str
    night: int
    crew: CrewFace
    characters: list[Sheet]
    fight: FightFace | None
    duel: DuelFace | None
    downtime: DowntimeFace | None
    bidding: Bidding | None
    clocks: list[LongClockFace]
    recent: list[Told]


def _fight(campaign: Campaign) -> FightFace | None:
    if not (fight := campaign.fight):
        return None
    encounter = campaign.encounter()
    return FightFace(
        **encounter_face(encounter),
        round=fight.round,
        crew=list(fight.crew),
        waiting=fight.waiting,
        set_up_effect=list(fight.set_up_effect),
        set_up_position=list(fight.set_up_position),
        won=not encounter.open_clocks,
    )


def _duel(campaign: Campaign, bidders: Sequence[str]) -> DuelFace | None:
    duel = campaign.duel
    if not duel and not bidders:
        return None
    cast = [
        Duellist(
            name=who.name,
            side=campaign.side_of(who),
            wounds=who.wounds,
            bought_in=bool(duel and who.name in duel.bought_in),
        )
        for who in campaign.everyone
        if who.name in bidders or (duel and who.name in duel.cast)
    ]
    if not duel:
        return DuelFace(turn=0, ground="open", holder="", goal="", cast=cast)
    return DuelFace(
        turn=duel.turn,
        ground=duel.environment,
        holder=duel.holder,
        goal=held_goal(campaign),
        cast=cast,
    )


def _downtime(campaign: Campaign) -> DowntimeFace | None:
    if not (downtime := campaign.downtime):
        return None
    return DowntimeFace(done={who.name: [*downtime.deeds(who.name)] for who in campaign.active})


def _recent(campaign: Campaign, happenings: Sequence[Happening]) -> list[Told]:
    story = players_story(campaign, [happening.events for happening in happenings])
    told: list[Told] = []
    for happening, events in zip(reversed(happenings), reversed(story), strict=True):
        lines = [b.head + b.text for b in narrate(events, live=False) if isinstance(b, Para)]
        if lines:
            told.append(Told(id=happening.id, words=" ".join(lines), events=events))
        if len(told) == RECENT:
            break
    return told[::-1]


def players_view(
    campaign: Campaign, recent: Sequence[Happening] = (), bidding: Bidding | None = None
) -> PlayersView:
    """`recent` is the latest commands as the history has them, oldest first."""
    crew = campaign.crew
    return PlayersView(
        name=campaign.name,
        night=campaign.session.number,
        crew=CrewFace(
            tier=crew.tier,
            hold=crew.hold,
            coin=crew.coin,
            rep=crew.rep,
            heat=crew.heat,
            wanted=crew.wanted,
        ),
        characters=[sheet_of(campaign, who) for who in campaign.active],
        fight=_fight(campaign),
        duel=_duel(campaign, bidding["bidders"] if bidding else ()),
        downtime=_downtime(campaign),
        bidding=bidding,
        clocks=long_clock_faces(campaign),
        recent=_recent(campaign, recent),
    )
