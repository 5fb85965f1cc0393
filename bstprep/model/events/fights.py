"""Clocks and clock fights."""

from typing import Literal, TypedDict

from bstprep.model.events.parts import Hurt, Shift, Term, Throw, Thrown, Who
from bstprep.model.words import Effect, Position


class EncounterReset(TypedDict):
    type: Literal["encounter_reset"]
    encounter: str


class ClockAdded(TypedDict):
    type: Literal["clock_added"]
    clock: str
    size: int
    text: str


class ClockRemoved(TypedDict):
    type: Literal["clock_removed"]
    clock: str


class ClockRerolled(TypedDict):
    type: Literal["clock_rerolled"]
    clock: str
    was: str
    text: str


class ClockTicked(TypedDict):
    type: Literal["clock_ticked"]
    clock: str
    before: int
    after: int
    size: int
    lost: int


class ClockFilled(TypedDict):
    type: Literal["clock_filled"]
    clock: str
    on_fill: str


class ClockReacted(TypedDict):
    type: Literal["clock_reacted"]
    clock: str
    reaction: str


class FinalClock(TypedDict):
    type: Literal["final_clock"]
    clock: str
    locked: bool


class FightStarted(TypedDict):
    type: Literal["fight_started"]
    encounter: str
    crew: list[Who]


class FightWon(TypedDict):
    type: Literal["fight_won"]
    encounter: str


class FightEnded(TypedDict):
    type: Literal["fight_ended"]
    encounter: str
    rounds: int
    open_clocks: list[str]
    fled: bool


class Joined(TypedDict):
    type: Literal["joined"]
    who: Who


class Left(TypedDict):
    type: Literal["left"]
    who: Who


class Rolled(TypedDict):
    type: Literal["roll"]
    who: Who
    action: str
    roll: Thrown
    group: list[Throw]
    bonus_dice: list[Term]
    named_position: Position
    named_effect: Effect
    position: Position
    effect: Effect | None
    shifts: list[Shift]
    swallowed: list[str]
    target: str | None
    dealt: int
    taken: int
    stated: bool


class SetUp(TypedDict):
    type: Literal["set_up"]
    who: Who
    gives: str
    crew: list[Who]


class Protected(TypedDict):
    type: Literal["protected"]
    who: Who
    by: Who


class CardTicked(TypedDict):
    type: Literal["card_ticked"]
    who: Who
    ticks: int
    before: int
    after: int
    size: int
    filled: int


class RoundEnded(TypedDict):
    type: Literal["round_ended"]
    round: int


class Standing(TypedDict):
    type: Literal["standing"]
    in_force: list[Shift]
    waiting: list[str]


class HarmReminder(TypedDict):
    type: Literal["harm_reminder"]
    who: Who
    harm: list[Hurt]


class HarmPending(TypedDict):
    type: Literal["harm_pending"]
    who: Who
    pending: int


FightEvent = (
    EncounterReset
    | ClockAdded
    | ClockRemoved
    | ClockRerolled
    | ClockTicked
    | ClockFilled
    | ClockReacted
    | FinalClock
    | FightStarted
    | FightWon
    | FightEnded
    | Joined
    | Left
    | Rolled
    | SetUp
    | Protected
    | CardTicked
    | RoundEnded
    | Standing
    | HarmReminder
    | HarmPending
)
