"""Scores and downtime."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import Hurt, Marked, Moved, OfACharacter, Secret, Term, Thrown, Who


class ScoreStarted(TypedDict):
    type: NotRequired[Literal["score_started"]]
    name: NotRequired[str]
    target: NotRequired[str]


class DowntimeStarted(TypedDict):
    type: NotRequired[Literal["downtime_started"]]
    implied: bool
    activities: int
    at_war: NotRequired[bool]
    spare: NotRequired[list[str]]


class DowntimeOptions(OfACharacter):
    type: NotRequired[Literal["downtime_options"]]
    harm: list[Hurt]
    free: list[str]
    stress: int
    wounds: int
    wounds_treated: bool


class DowntimeEnded(TypedDict):
    type: NotRequired[Literal["downtime_ended"]]


class CardCleared(OfACharacter):
    type: NotRequired[Literal["card_cleared"]]
    ticks: int


class Activity(OfACharacter):
    type: NotRequired[Literal["activity"]]
    what: str
    used: int
    allowed: int
    ability: NotRequired[str]


class Paid(TypedDict):
    type: NotRequired[Literal["paid"]]
    what: str
    amount: int
    left: int | None
    reason: str


class Recovery(OfACharacter, Marked):
    type: NotRequired[Literal["recovery"]]
    free: bool
    healer: Who
    roll: Thrown | None
    coin: int
    ticks: int
    bonus_dice: NotRequired[list[Term]]
    shortened_by: NotRequired[list[str]]
    ability: NotRequired[str]


class FreeRecoveryPassed(OfACharacter):
    type: NotRequired[Literal["free_recovery_passed"]]
    why: str


class FreeRecoveryUnused(OfACharacter):
    type: NotRequired[Literal["free_recovery_unused"]]


class Vice(OfACharacter):
    type: NotRequired[Literal["vice"]]
    roll: Thrown
    overindulged: bool
    bonus_dice: NotRequired[list[Term]]
    new_purveyor: NotRequired[bool]


class ViceSkipped(OfACharacter):
    type: NotRequired[Literal["vice_skipped"]]
    stress: int
    charged: bool


class Progress(Secret):
    type: NotRequired[Literal["progress"]]
    who: Who
    clock: str
    roll: Thrown
    coin: int
    ticks: int
    bonus_dice: NotRequired[list[Term]]
    faction: NotRequired[str]


class Mend(OfACharacter, Moved):
    type: NotRequired[Literal["mend"]]
    roll: Thrown | None
    bonus_dice: NotRequired[list[Term]]


class Overindulged(OfACharacter):
    type: NotRequired[Literal["overindulged"]]
    choice: str


class ExcessPending(OfACharacter):
    type: NotRequired[Literal["excess_pending"]]


class ExcessUnanswered(OfACharacter):
    type: NotRequired[Literal["excess_unanswered"]]


class LaidLow(OfACharacter):
    """Reducing heat. `steps` are the results by which abilities bettered the roll."""

    type: NotRequired[Literal["heat_reduced"]]
    roll: Thrown
    bonus_dice: list[Term]
    steps: list[Term]
    coin: int
    cleared: int


class Trained(OfACharacter):
    type: NotRequired[Literal["trained"]]
    track: str


class Acquired(OfACharacter):
    """`tier` is the crew's, after any hold lost to war."""

    type: NotRequired[Literal["asset_acquired"]]
    what: str
    tier: int
    roll: Thrown
    bonus_dice: list[Term]
    coin: int
    quality: int
    steps: NotRequired[list[Term]]


class HumoursSpent(TypedDict):
    """Those with a humour that a full recoup would raise."""

    type: NotRequired[Literal["humours_spent"]]
    crew: list[Who]


class Waived(TypedDict):
    type: NotRequired[Literal["cost_waived"]]
    amount: int
    what: str
    reason: str


class ScoreClocksCleared(TypedDict):
    type: NotRequired[Literal["score_clocks_cleared"]]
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
)
