"""The crew's fortunes: a score's aftermath, factions, XP and abilities."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import Term, Thrown, Who


class ScoreEnded(TypedDict):
    type: Literal["score_ended"]
    faction: str


class Payoff(TypedDict):
    """`after` is None for what the crew does not track."""

    type: Literal["payoff"]
    what: str
    amount: int
    after: int | None
    reasons: list[Term]


class Heat(TypedDict):
    type: Literal["heat"]
    amount: int
    before: int
    after: int
    reason: str


class Wanted(TypedDict):
    type: Literal["wanted"]
    before: int
    after: int
    heat: int


class Entanglement(TypedDict):
    type: Literal["entanglement"]
    roll: Thrown
    wanted: int
    heat: int
    options: list[str]


class AdvanceOffered(TypedDict):
    type: Literal["advance_offered"]
    tier: int
    hold: str
    coin: int


class CrewAdvanced(TypedDict):
    type: Literal["crew_advanced"]
    tier: int
    hold: str


class FactionAdded(TypedDict):
    type: Literal["faction_added"]
    faction: str
    tier: int


class FactionRenamed(TypedDict):
    type: Literal["faction_renamed"]
    faction: str
    was: str


class FactionRemoved(TypedDict):
    type: Literal["faction_removed"]
    faction: str
    clocks: list[str]


class Status(TypedDict):
    type: Literal["status"]
    faction: str
    before: int
    after: int
    reason: str


class War(TypedDict):
    type: Literal["war"]
    faction: str
    begun: bool


class XpMarked(TypedDict):
    type: Literal["xp"]
    who: Who
    track: str
    amount: int
    before: int
    after: int
    size: int
    reason: str
    quiet: bool


class AdvanceReady(TypedDict):
    type: Literal["advance_ready"]
    who: Who
    track: str


class Advanced(TypedDict):
    """`gained` is an ability, or an action that now has `dots`."""

    type: Literal["advanced"]
    who: Who
    track: str
    gained: str
    dots: int | None


class AbilityGained(TypedDict):
    """`who` is blank for the crew. One that is not `known` may be a slip for `close`."""

    type: Literal["ability_gained"]
    who: Who
    ability: str
    text: str
    known: bool
    close: str
    included_in: NotRequired[list[str]]
    needs_action: bool


CrewEvent = (
    ScoreEnded
    | Payoff
    | Heat
    | Wanted
    | Entanglement
    | AdvanceOffered
    | CrewAdvanced
    | FactionAdded
    | FactionRenamed
    | FactionRemoved
    | Status
    | War
    | XpMarked
    | AdvanceReady
    | Advanced
    | AbilityGained
)
