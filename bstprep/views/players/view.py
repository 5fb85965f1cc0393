"""All that the players may know of the campaign at one moment, as plain data."""

from collections.abc import Sequence
from typing import Literal, TypedDict, get_args

from bstprep.model.campaign import Campaign
from bstprep.model.duel import Duel
from bstprep.model.events import Event
from bstprep.model.words import Ground
from bstprep.rules.downtime_left import activities_left
from bstprep.rules.duels.called_clock import ticks_for_a_wound
from bstprep.rules.duels.disguises import in_disguise, masks_of
from bstprep.rules.fights.secrecy import shown_name
from bstprep.views.narrate.telling import Tone
from bstprep.views.players.events import Happening, players_story
from bstprep.views.players.faces import (
    EncounterFace,
    Gauge,
    LongClockFace,
    Sheet,
    encounter_face,
    long_clock_faces,
    looks_won,
    sheet_of,
)
from bstprep.views.players.lines import Line, lines_of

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


class CalledClock(TypedDict):
    """The clock of the fight that takes so many `ticks` for each wound to the `opponent`."""

    name: str
    opponent: str
    ticks: int


class DuelFace(TypedDict):
    turn: int
    ground: Ground
    holder: str
    goal: str
    cast: list[Duellist]
    called: CalledClock | None


class DowntimeFace(TypedDict):
    """Each one's activities, and who has yet to pick the price of overindulging."""

    done: dict[str, list[str]]
    left: dict[str, int]
    overindulged: list[str]


class ScoreFace(TypedDict):
    name: str


class CrewFace(TypedDict):
    """`xp` is None until the table keeps XP."""

    name: str
    tier: int
    hold: str
    coin: int | None
    rep: int | None
    heat: int | None
    wanted: int
    rep_boxes: int
    turf: int
    xp: Gauge | None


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


class Proposed(TypedDict):
    """A player's move that waits for the GM. `thrown` says that bstprep rolled its dice."""

    id: str
    who: str
    words: str
    dice: list[int]
    kept: int
    thrown: bool


class JoinCode(TypedDict):
    """A player's link as a QR code. In each row, "1" is a dark square and "0" a light one."""

    who: str
    rows: list[str]


class Told(TypedDict):
    """One command. `words` tell it in order, and `lines` put its consequences first."""

    id: str
    words: str
    lines: list[Line]
    events: list[Event]


class PlayersView(TypedDict):
    """`recent` runs from the oldest. Only `bstprep play` ever has `bidding` or `proposals`.

    `join_codes` hold the players' keys, so they are always empty here. The server adds them for
    the television alone, while the GM has them up.
    """

    name: str
    night: int
    crew: CrewFace
    characters: list[Sheet]
    score: ScoreFace | None
    fight: FightFace | None
    duel: DuelFace | None
    downtime: DowntimeFace | None
    bidding: Bidding | None
    proposals: list[Proposed]
    join_codes: list[JoinCode]
    clocks: list[LongClockFace]
    recent: list[Told]


def _crew(campaign: Campaign) -> CrewFace:
    crew = campaign.crew
    return CrewFace(
        name=crew.name,
        tier=crew.tier,
        hold=crew.hold,
        coin=crew.coin,
        rep=crew.rep,
        heat=crew.heat,
        wanted=crew.wanted,
        rep_boxes=crew.rep_boxes,
        turf=crew.turf,
        xp=Gauge(filled=crew.xp, size=crew.xp_size) if campaign.tracks_xp else None,
    )


def _fight(campaign: Campaign) -> FightFace | None:
    if not (fight := campaign.fight):
        return None
    encounter = campaign.encounter()
    won = looks_won(encounter)
    return FightFace(
        **encounter_face(encounter, campaign.action_names.renamed),
        # A hidden clock may have begun another round.
        round=max(1, fight.round - 1) if won and not fight.acted else fight.round,
        crew=list(fight.crew),
        waiting=[] if won else fight.waiting,
        set_up_effect=list(fight.set_up_effect),
        set_up_position=list(fight.set_up_position),
        won=won,
    )


def _called(campaign: Campaign, opponent: str) -> CalledClock | None:
    clock = campaign.called_clock
    if not clock or clock.hidden:
        return None
    return CalledClock(name=shown_name(clock), opponent=opponent, ticks=ticks_for_a_wound(clock))


def _duel(campaign: Campaign, joining: Sequence[str]) -> DuelFace | None:
    if not campaign.duel and not joining:
        return None
    # One who is bidding may have been removed or renamed since.
    joining = [who.name for who in campaign.everyone if who.name in joining]
    masks = masks_of(campaign, joining)
    campaign = in_disguise(campaign, masks)
    duel = campaign.duel or Duel()
    names = [*duel.cast, *(masks.get(name, name) for name in joining)]
    cast = [
        Duellist(
            name=who.name,
            side=campaign.side_of(who),
            wounds=who.wounds,
            bought_in=who.name in duel.bought_in,
        )
        for who in campaign.everyone
        if who.name in names
    ]
    return DuelFace(
        turn=duel.turn,
        ground=duel.environment,
        holder=duel.holder,
        goal=duel.goal,
        cast=cast,
        called=_called(campaign, duel.opponent),
    )


def _downtime(campaign: Campaign) -> DowntimeFace | None:
    if not (downtime := campaign.downtime):
        return None
    return DowntimeFace(
        done={who.name: [*downtime.deeds(who.name)] for who in campaign.active},
        left={who.name: activities_left(campaign, who) for who in campaign.active},
        overindulged=[who.name for who in campaign.active if who.name in downtime.overindulged],
    )


def _recent(campaign: Campaign, happenings: Sequence[Happening]) -> list[Told]:
    story = players_story(campaign, [happening.events for happening in happenings])
    told: list[Told] = []
    for happening, events in zip(reversed(happenings), reversed(story), strict=True):
        if lines := lines_of(events, [who.name for who in campaign.active]):
            words = " ".join(line["text"] for line in lines)
            lines.sort(key=lambda line: get_args(Tone).index(line["tone"]))
            told.append(Told(id=happening.id, words=words, lines=lines, events=events))
        if len(told) == RECENT:
            break
    return told[::-1]


def players_view(
    campaign: Campaign,
    recent: Sequence[Happening] = (),
    bidding: Bidding | None = None,
    joining: Sequence[str] = (),
) -> PlayersView:
    """`recent` is the latest commands as the history has them, oldest first.

    `joining` are the real names of the bidders, who may not be in the duel yet.
    """
    return PlayersView(
        name=campaign.name,
        night=campaign.session.number,
        crew=_crew(campaign),
        characters=[sheet_of(campaign, who) for who in campaign.active],
        score=ScoreFace(name=campaign.score.name) if campaign.score else None,
        fight=_fight(campaign),
        duel=_duel(campaign, joining),
        downtime=_downtime(campaign),
        bidding=bidding,
        proposals=[],
        join_codes=[],
        clocks=long_clock_faces(campaign),
        recent=_recent(campaign, recent),
    )
