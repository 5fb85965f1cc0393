"""Clocks and clock fights."""

from typing import Any, Literal, NotRequired, TypedDict

from bstprep.model.events.parts import Hurt, Secret, Secrets, Shift, Term, Throw, Thrown, Who
from bstprep.model.words import Effect, Forbidden, Moment, Position, Taxed


class EncounterReset(TypedDict):
    type: Literal["encounter_reset"]
    encounter: str


class ClockAdded(Secret):
    type: Literal["clock_added"]
    clock: str
    size: int
    text: str
    filled: NotRequired[int]


class ClockRemoved(Secret):
    type: Literal["clock_removed"]
    clock: str


class ClockRerolled(Secret):
    type: Literal["clock_rerolled"]
    clock: str
    was: str
    text: str


class ClockTicked(Secret):
    type: Literal["clock_ticked"]
    clock: str
    before: int
    after: int
    size: int
    lost: int


class ClockFilled(Secret):
    type: Literal["clock_filled"]
    clock: str
    on_fill: str


class ClockRestarted(Secret):
    type: Literal["clock_restarted"]
    clock: str


class DealFellShort(Secret):
    """Some of a trigger's `deals` did not land, with or without a clock to land on."""

    type: Literal["deal_fell_short"]
    clock: str
    had_target: bool


class ClockReacted(Secret):
    type: Literal["clock_reacted"]
    clock: str
    reaction: str


class FinalClock(Secret):
    type: Literal["final_clock"]
    clock: str
    locked: bool


class ClockLocked(Secret):
    """A guard has begun or ceased to keep a clock from being attacked."""

    type: Literal["clock_locked"]
    clock: str
    locked: bool


class Doings(Secret):
    """One trigger's outcome. `crew` marks its ticks and stress, and may be `everyone`."""

    clock: str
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

    type: Literal["clock_fired"]


class ClockFled(Secret):
    type: Literal["clock_fled"]
    clock: str


class ClockHidden(TypedDict):
    type: Literal["clock_hidden"]
    clock: str


class ClockRevealed(Secret):
    type: Literal["clock_revealed"]
    clock: str


class ClockRulesRead(Secret):
    """Some of a clock's keys: those it has now, or those `kept` from before it was reworded."""

    type: Literal["clock_rules"]
    clock: str
    rules: dict[str, Any]
    kept: bool


class ClockWarning(Secret):
    type: Literal["clock_warning"]
    clock: str
    warning: str


class MoveForbidden(Secret):
    type: Literal["forbidden"]
    clock: str
    move: Forbidden


class CrewFled(TypedDict):
    type: Literal["crew_fled"]
    encounter: str
    crew: list[Who]


class OutOfScore(TypedDict):
    type: Literal["out_of_score"]
    crew: list[Who]


class FightStarted(TypedDict):
    type: Literal["fight_started"]
    encounter: str
    crew: list[Who]


class FightWon(TypedDict):
    type: Literal["fight_won"]
    encounter: str


class FightEnded(Secrets):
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
    type: Literal["fortune"]
    question: str
    roll: Thrown


class Engagement(TypedDict):
    type: Literal["engagement"]
    roll: Thrown
    position: Position


class SetUp(TypedDict):
    type: Literal["set_up"]
    who: Who
    gives: str
    crew: list[Who]
    by_hand: NotRequired[bool]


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


class Restriction(TypedDict):
    """An open clock's standing rules, other than its shifts."""

    source: str
    forbids: list[Forbidden]
    taxes: list[Taxed]
    guards: str
    weak_to: NotRequired[list[str]]


class Standing(Secrets):
    type: Literal["standing"]
    in_force: list[Shift]
    waiting: list[str]
    restrictions: NotRequired[list[Restriction]]
    round_end: NotRequired[list[Doings]]


class HarmReminder(TypedDict):
    type: Literal["harm_reminder"]
    who: Who
    harm: list[Hurt]
    wounds: NotRequired[int]


class HarmPending(TypedDict):
    type: Literal["harm_pending"]
    who: Who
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
