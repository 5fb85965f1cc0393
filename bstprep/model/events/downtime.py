"""Scores and downtime."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.crew import CrewEvent
from bstprep.model.events.parts import Hurt, Secret, Term, Thrown, Who


class ScoreStarted(TypedDict):
    type: Literal["score_started"]
    name: NotRequired[str]
    target: NotRequired[str]


class DowntimeStarted(TypedDict):
    type: Literal["downtime_started"]
    implied: bool
    activities: int
    at_war: NotRequired[bool]
    spare: NotRequired[list[str]]


class DowntimeOptions(TypedDict):
    type: Literal["downtime_options"]
    who: Who
    harm: list[Hurt]
    free: list[str]
    stress: int
    wounds: int
    wounds_treated: bool


class DowntimeEnded(TypedDict):
    type: Literal["downtime_ended"]


class CardCleared(TypedDict):
    type: Literal["card_cleared"]
    who: Who
    ticks: int


class Activity(TypedDict):
    type: Literal["activity"]
    who: Who
    what: str
    used: int
    allowed: int
    ability: NotRequired[str]


class Paid(TypedDict):
    type: Literal["paid"]
    what: str
    amount: int
    left: int | None
    reason: str


class Recovery(TypedDict):
    type: Literal["recovery"]
    who: Who
    free: bool
    healer: Who
    roll: Thrown | None
    coin: int
    ticks: int
    before: int
    after: int
    size: int
    bonus_dice: NotRequired[list[Term]]
    shortened_by: NotRequired[list[str]]
    ability: NotRequired[str]


class FreeRecoveryPassed(TypedDict):
    type: Literal["free_recovery_passed"]
    who: Who
    why: str


class FreeRecoveryUnused(TypedDict):
    type: Literal["free_recovery_unused"]
    who: Who


class Vice(TypedDict):
    type: Literal["vice"]
    who: Who
    roll: Thrown
    overindulged: bool
    bonus_dice: NotRequired[list[Term]]
    new_purveyor: NotRequired[bool]


class ViceSkipped(TypedDict):
    type: Literal["vice_skipped"]
    who: Who
    stress: int
    charged: bool


class Progress(Secret):
    type: Literal["progress"]
    who: Who
    clock: str
    roll: Thrown
    coin: int
    ticks: int
    bonus_dice: NotRequired[list[Term]]
    faction: NotRequired[str]


class Mend(TypedDict):
    type: Literal["mend"]
    who: Who
    roll: Thrown | None
    before: int
    after: int
    bonus_dice: NotRequired[list[Term]]


class Overindulged(TypedDict):
    type: Literal["overindulged"]
    who: Who
    choice: str


class ExcessPending(TypedDict):
    type: Literal["excess_pending"]
    who: Who


class ExcessUnanswered(TypedDict):
    type: Literal["excess_unanswered"]
    who: Who


class LaidLow(TypedDict):
    """Reducing heat. `steps` are the results by which abilities bettered the roll."""

    type: Literal["heat_reduced"]
    who: Who
    roll: Thrown
    bonus_dice: list[Term]
    steps: list[Term]
    coin: int
    cleared: int


class Trained(TypedDict):
    type: Literal["trained"]
    who: Who
    track: str


class Acquired(TypedDict):
    """`tier` is the crew's, after any hold lost to war."""

    type: Literal["asset_acquired"]
    who: Who
    what: str
    tier: int
    roll: Thrown
    bonus_dice: list[Term]
    coin: int
    quality: int
    steps: NotRequired[list[Term]]


class HumoursSpent(TypedDict):
    """Those with a humour that a full recoup would raise."""

    type: Literal["humours_spent"]
    crew: list[Who]


class Waived(TypedDict):
    type: Literal["cost_waived"]
    amount: int
    what: str
    reason: str


class ScoreClocksCleared(TypedDict):
    type: Literal["score_clocks_cleared"]
    clocks: list[str]


DowntimeEvent = (
    ScoreStarted
    | DowntimeStarted
    | DowntimeOptions
    | DowntimeEnded
    | CardCleared
    | Activity
    | Paid
    | Recovery
    | FreeRecoveryPassed
    | FreeRecoveryUnused
    | Vice
    | ViceSkipped
    | Progress
    | Mend
    | Overindulged
    | ExcessPending
    | ExcessUnanswered
    | LaidLow
    | Trained
    | Acquired
    | HumoursSpent
    | Waived
    | ScoreClocksCleared
    | CrewEvent
)
