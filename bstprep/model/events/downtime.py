"""Scores and downtime."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import (
    AnEvent,
    Hurt,
    Marked,
    Moved,
    NamedClock,
    OfACharacter,
    Term,
    Thrown,
    Who,
)

DowntimeEnded = AnEvent[Literal["downtime_ended"]]
FreeRecoveryUnused = OfACharacter[Literal["free_recovery_unused"]]
ExcessPending = OfACharacter[Literal["excess_pending"]]
ExcessUnanswered = OfACharacter[Literal["excess_unanswered"]]


class Effortful(TypedDict):
    """A downtime roll. `steps` are the results by which abilities bettered it, before any coin."""

    roll: Thrown
    bonus_dice: NotRequired[list[Term]]
    steps: NotRequired[list[Term]]
    coin: NotRequired[int]


class ScoreStarted(AnEvent[Literal["score_started"]]):
    name: NotRequired[str]
    target: NotRequired[str]


class DowntimeStarted(AnEvent[Literal["downtime_started"]]):
    implied: bool
    activities: int
    at_war: NotRequired[bool]
    spare: NotRequired[list[str]]


class DowntimeOptions(OfACharacter[Literal["downtime_options"]]):
    harm: list[Hurt]
    free: list[str]
    stress: int
    wounds: int
    wounds_treated: bool


class CardCleared(OfACharacter[Literal["card_cleared"]]):
    ticks: int


class Activity(OfACharacter[Literal["activity"]]):
    what: str
    used: int
    allowed: int
    ability: NotRequired[str]


class Paid(AnEvent[Literal["paid"]]):
    what: str
    amount: int
    left: int | None
    reason: str


class Recovery(OfACharacter[Literal["recovery"]], Marked):
    free: bool
    healer: Who
    roll: Thrown | None
    coin: int
    ticks: int
    bonus_dice: NotRequired[list[Term]]
    shortened_by: NotRequired[list[str]]
    ability: NotRequired[str]


class FreeRecoveryPassed(OfACharacter[Literal["free_recovery_passed"]]):
    why: str


class Vice(OfACharacter[Literal["vice"]], Effortful):
    overindulged: bool
    new_purveyor: NotRequired[bool]


class ViceSkipped(OfACharacter[Literal["vice_skipped"]]):
    stress: int
    charged: bool


class Progress(OfACharacter[Literal["progress"]], NamedClock, Effortful):
    ticks: int
    faction: NotRequired[str]


class Mend(OfACharacter[Literal["mend"]], Moved):
    roll: Thrown | None
    bonus_dice: NotRequired[list[Term]]


class Overindulged(OfACharacter[Literal["overindulged"]]):
    choice: str


class LaidLow(OfACharacter[Literal["heat_reduced"]], Effortful):
    cleared: int


class Trained(OfACharacter[Literal["trained"]]):
    track: str


class Acquired(OfACharacter[Literal["asset_acquired"]], Effortful):
    """`tier` is the crew's, after any hold lost to war."""

    what: str
    tier: int
    quality: int


class HumoursSpent(AnEvent[Literal["humours_spent"]]):
    """Those with a humour that a full recoup would raise."""

    crew: list[Who]


class Waived(AnEvent[Literal["cost_waived"]]):
    amount: int
    what: str
    reason: str


class ScoreClocksCleared(AnEvent[Literal["score_clocks_cleared"]]):
    clocks: list[str]


_Phase = ScoreStarted | ScoreClocksCleared | DowntimeStarted | DowntimeOptions | DowntimeEnded
_Activity = Activity | Paid | Waived | Progress | LaidLow | Trained | Acquired
_Rest = Recovery | FreeRecoveryPassed | FreeRecoveryUnused | Mend | CardCleared | HumoursSpent
_Vice = Vice | ViceSkipped | Overindulged | ExcessPending | ExcessUnanswered
DowntimeEvent = _Phase | _Activity | _Rest | _Vice
