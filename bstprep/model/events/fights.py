"""Clocks and clock fights."""

from typing import Any, Literal, NotRequired, TypedDict

from bstprep.model.events.parts import (
    Hurt,
    Marked,
    OfACharacter,
    OfAClock,
    Secrets,
    Shift,
    Term,
    Throw,
    Thrown,
    Who,
)
from bstprep.model.words import Effect, Forbidden, Moment, Position, Taxed


class OfAnEncounter(TypedDict):
    encounter: str


class EncounterReset(OfAnEncounter):
    type: NotRequired[Literal["encounter_reset"]]


class ClockAdded(OfAClock):
    type: NotRequired[Literal["clock_added"]]
    size: int
    text: str
    filled: NotRequired[int]


class ClockRemoved(OfAClock):
    type: NotRequired[Literal["clock_removed"]]


class ClockRerolled(OfAClock):
    type: NotRequired[Literal["clock_rerolled"]]
    was: str
    text: str


class ClockTicked(OfAClock, Marked):
    type: NotRequired[Literal["clock_ticked"]]
    lost: int


class ClockFilled(OfAClock):
    type: NotRequired[Literal["clock_filled"]]
    on_fill: str


class ClockRestarted(OfAClock):
    type: NotRequired[Literal["clock_restarted"]]


class DealFellShort(OfAClock):
    """Some of a trigger's `deals` did not land, with or without a clock to land on."""

    type: NotRequired[Literal["deal_fell_short"]]
    had_target: bool


class ClockReacted(OfAClock):
    type: NotRequired[Literal["clock_reacted"]]
    reaction: str


class FinalClock(OfAClock):
    type: NotRequired[Literal["final_clock"]]
    locked: bool


class ClockLocked(OfAClock):
    """A guard has begun or ceased to keep a clock from being attacked."""

    type: NotRequired[Literal["clock_locked"]]
    locked: bool


class Doings(OfAClock):
    """One trigger's outcome. `crew` marks its ticks and stress, and may be `everyone`."""

    when: Moment
    text: str
    crew: list[Who]
    everyone: bool
    ticks: int
    stress: int
    clears: int
    target: Literal["self", "other"]
    heat: int
    deals: NotRequired[int]


class ClockFired(Doings):
    """The events of its outcome follow it. `clears` and `deals` count the ticks that did move."""

    type: NotRequired[Literal["clock_fired"]]


class ClockFled(OfAClock):
    type: NotRequired[Literal["clock_fled"]]


class ClockHidden(TypedDict):
    type: NotRequired[Literal["clock_hidden"]]
    clock: str


class ClockRevealed(OfAClock):
    type: NotRequired[Literal["clock_revealed"]]


class ClockRulesRead(OfAClock):
    """Some of a clock's keys: those it has now, or those `kept` from before it was reworded."""

    type: NotRequired[Literal["clock_rules"]]
    rules: dict[str, Any]
    kept: bool


class ClockWarning(OfAClock):
    type: NotRequired[Literal["clock_warning"]]
    warning: str


class MoveForbidden(OfAClock):
    type: NotRequired[Literal["forbidden"]]
    move: Forbidden


class CrewFled(OfAnEncounter):
    type: NotRequired[Literal["crew_fled"]]
    crew: list[Who]


class OutOfScore(TypedDict):
    type: NotRequired[Literal["out_of_score"]]
    crew: list[Who]


class FightStarted(OfAnEncounter):
    type: NotRequired[Literal["fight_started"]]
    crew: list[Who]


class FightWon(OfAnEncounter):
    type: NotRequired[Literal["fight_won"]]


class FightEnded(Secrets, OfAnEncounter):
    type: NotRequired[Literal["fight_ended"]]
    rounds: int
    open_clocks: list[str]
    fled: bool


class Joined(OfACharacter):
    type: NotRequired[Literal["joined"]]


class Left(OfACharacter):
    type: NotRequired[Literal["left"]]


class Rolled(Secrets):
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
    action_name: NotRequired[str]
    no_fight: NotRequired[bool]
    # The roll named no action, and naming this one would have dealt more.
    unused_weakness: NotRequired[str]


class Fortune(TypedDict):
    type: NotRequired[Literal["fortune"]]
    question: str
    roll: Thrown


class Engagement(TypedDict):
    type: NotRequired[Literal["engagement"]]
    roll: Thrown
    position: Position


class SetUp(OfACharacter):
    type: NotRequired[Literal["set_up"]]
    gives: str
    crew: list[Who]
    by_hand: NotRequired[bool]


class Protected(OfACharacter):
    type: NotRequired[Literal["protected"]]
    by: Who


class CardTicked(OfACharacter, Marked):
    type: NotRequired[Literal["card_ticked"]]
    ticks: int
    filled: int


class RoundEnded(TypedDict):
    type: NotRequired[Literal["round_ended"]]
    round: int


class Restriction(TypedDict):
    """An open clock's standing rules, other than its shifts."""

    source: str
    forbids: list[Forbidden]
    taxes: list[Taxed]
    guards: str
    weak_to: NotRequired[list[str]]


class Standing(Secrets):
    type: NotRequired[Literal["standing"]]
    in_force: list[Shift]
    waiting: list[str]
    restrictions: NotRequired[list[Restriction]]
    round_end: NotRequired[list[Doings]]


class HarmReminder(OfACharacter):
    type: NotRequired[Literal["harm_reminder"]]
    harm: list[Hurt]
    wounds: NotRequired[int]


class HarmPending(OfACharacter):
    type: NotRequired[Literal["harm_pending"]]
    pending: int
    answers: NotRequired[list[str]]


FightEvent = (
    EncounterReset
    | ClockAdded
    | ClockRemoved
    | ClockRerolled
    | ClockTicked
    | ClockFilled
    | ClockRestarted
    | DealFellShort
    | ClockReacted
    | FinalClock
    | ClockLocked
    | ClockFired
    | ClockFled
    | ClockHidden
    | ClockRevealed
    | ClockRulesRead
    | ClockWarning
    | MoveForbidden
    | CrewFled
    | OutOfScore
    | Fortune
    | Engagement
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
