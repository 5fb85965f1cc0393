"""Clocks and clock fights."""

from typing import Any, Literal, NotRequired, TypedDict

from bstprep.model.events.parts import (
    AnEvent,
    Hurt,
    Marked,
    NamedClock,
    OfACharacter,
    OfAClock,
    OfAnEncounter,
    Secrets,
    Shift,
    Term,
    Throw,
    Thrown,
    Who,
)
from bstprep.model.words import Effect, Forbidden, Moment, Position, Taxed

EncounterReset = OfAnEncounter[Literal["encounter_reset"]]
ClockRemoved = OfAClock[Literal["clock_removed"]]
ClockRestarted = OfAClock[Literal["clock_restarted"]]
ClockFled = OfAClock[Literal["clock_fled"]]
ClockRevealed = OfAClock[Literal["clock_revealed"]]
FightWon = OfAnEncounter[Literal["fight_won"]]
Joined = OfACharacter[Literal["joined"]]
Left = OfACharacter[Literal["left"]]


class ClockAdded(OfAClock[Literal["clock_added"]]):
    size: int
    text: str
    filled: NotRequired[int]


class ClockRerolled(OfAClock[Literal["clock_rerolled"]]):
    was: str
    text: str


class ClockTicked(OfAClock[Literal["clock_ticked"]], Marked):
    lost: int


class ClockFilled(OfAClock[Literal["clock_filled"]]):
    on_fill: str


class DealFellShort(OfAClock[Literal["deal_fell_short"]]):
    """Some of a trigger's `deals` did not land, with or without a clock to land on."""

    had_target: bool


class ClockReacted(OfAClock[Literal["clock_reacted"]]):
    reaction: str


class FinalClock(OfAClock[Literal["final_clock"]]):
    locked: bool


class ClockLocked(OfAClock[Literal["clock_locked"]]):
    """A guard has begun or ceased to keep a clock from being attacked."""

    locked: bool


class Doings(NamedClock):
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


class ClockFired(AnEvent[Literal["clock_fired"]], Doings):
    """The events of its outcome follow it. `clears` and `deals` count the ticks that did move."""


class ClockHidden(OfAClock[Literal["clock_hidden"]]):
    with_all: NotRequired[bool]


class ClockRulesRead(OfAClock[Literal["clock_rules"]]):
    """Some of a clock's keys: those it has now, or those `kept` from before it was reworded."""

    rules: dict[str, Any]
    kept: bool


class ClockWarning(OfAClock[Literal["clock_warning"]]):
    warning: str


class MoveForbidden(OfAClock[Literal["forbidden"]]):
    move: Forbidden


class CrewFled(OfAnEncounter[Literal["crew_fled"]]):
    crew: list[Who]


class OutOfScore(AnEvent[Literal["out_of_score"]]):
    crew: list[Who]


class FightStarted(OfAnEncounter[Literal["fight_started"]]):
    crew: list[Who]


class FightEnded(OfAnEncounter[Literal["fight_ended"]], Secrets):
    rounds: int
    open_clocks: list[str]
    fled: bool


class Rolled(OfACharacter[Literal["roll"]], Secrets):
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


class Fortune(AnEvent[Literal["fortune"]]):
    question: str
    roll: Thrown


class Engagement(AnEvent[Literal["engagement"]]):
    roll: Thrown
    position: Position


class SetUp(OfACharacter[Literal["set_up"]]):
    gives: str
    crew: list[Who]
    by_hand: NotRequired[bool]


class Protected(OfACharacter[Literal["protected"]]):
    by: Who


class CardTicked(OfACharacter[Literal["card_ticked"]], Marked):
    ticks: int
    filled: int


class RoundEnded(AnEvent[Literal["round_ended"]]):
    round: int


class Restriction(TypedDict):
    """An open clock's standing rules, other than its shifts."""

    source: str
    forbids: list[Forbidden]
    taxes: list[Taxed]
    guards: str
    weak_to: NotRequired[list[str]]


class Standing(AnEvent[Literal["standing"]], Secrets):
    in_force: list[Shift]
    waiting: list[str]
    restrictions: NotRequired[list[Restriction]]
    round_end: NotRequired[list[Doings]]


class HarmReminder(OfACharacter[Literal["harm_reminder"]]):
    harm: list[Hurt]
    wounds: NotRequired[int]


class HarmPending(OfACharacter[Literal["harm_pending"]]):
    pending: int
    answers: NotRequired[list[str]]


_Edit = ClockAdded | ClockRemoved | ClockRerolled | ClockRulesRead | ClockWarning | EncounterReset
_Ticks = ClockTicked | ClockFilled | ClockRestarted | ClockReacted | ClockFired | DealFellShort
_ClockState = FinalClock | ClockLocked | ClockFled | ClockHidden | ClockRevealed
_Course = FightStarted | Joined | Left | OutOfScore | RoundEnded | CrewFled | FightWon | FightEnded
_Roll = Rolled | Fortune | Engagement | SetUp | Protected | CardTicked
_Reminder = Standing | MoveForbidden | HarmReminder | HarmPending
FightEvent = _Edit | _Ticks | _ClockState | _Course | _Roll | _Reminder
