"""Scores and downtime."""

from typing import Literal, TypedDict

from bstprep.model.events.parts import Hurt, Thrown, Who


class ScoreStarted(TypedDict):
    type: Literal["score_started"]


class DowntimeStarted(TypedDict):
    type: Literal["downtime_started"]
    implied: bool
    activities: int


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


class ViceSkipped(TypedDict):
    type: Literal["vice_skipped"]
    who: Who
    stress: int
    charged: bool


class Progress(TypedDict):
    type: Literal["progress"]
    who: Who
    clock: str
    roll: Thrown
    coin: int
    ticks: int


class Mend(TypedDict):
    type: Literal["mend"]
    who: Who
    roll: Thrown | None
    before: int
    after: int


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
    | Heat
    | Wanted
    | XpMarked
)
