"""Blood, Sweat & Tears."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import Marked, OfACharacter, Points, Term, Who
from bstprep.model.words import Approach, Ground, Humour


class InitiativeBid(OfACharacter):
    bid: Points
    total: int
    paid: Points
    may_win: bool


class Help(OfACharacter):
    bid: Points


class Side(OfACharacter):
    approach: Approach
    bid: Points
    goal: str
    terms: list[Term]
    allies: list[Help]
    score: int


class HumourChanged(OfACharacter, Marked):
    type: NotRequired[Literal["humour"]]
    humour: Humour
    reason: str


class Drained(OfACharacter):
    type: NotRequired[Literal["drained"]]
    humour: Humour


class StandingLost(OfACharacter):
    type: NotRequired[Literal["standing_lost"]]
    name: str


class Wounded(OfACharacter):
    type: NotRequired[Literal["wounded"]]
    wounds: int
    scar: str
    penalty: int


class RecoupedAgain(OfACharacter):
    type: NotRequired[Literal["recouped_again"]]
    humour: Humour


class Initiative(TypedDict):
    type: NotRequired[Literal["initiative"]]
    turn: int
    bids: list[InitiativeBid]
    winner: str | None
    tiebreak: str
    goal: str


class TurnLapsed(OfACharacter):
    type: NotRequired[Literal["turn_lapsed"]]
    fell: NotRequired[bool]


class Unopposed(OfACharacter):
    type: NotRequired[Literal["unopposed"]]
    goal: str


class Contest(TypedDict):
    type: NotRequired[Literal["contest"]]
    environment: Ground
    sides: list[Side]
    winner: str | None
    tied: bool
    tiebreak: NotRequired[Literal["holder", "bought_in"]]


class Task(TypedDict):
    type: NotRequired[Literal["task"]]
    environment: Ground | None
    side: Side
    success: bool
    number: int | None


class DuelDecided(TypedDict):
    type: Literal["duel_decided"]
    why: Literal["wounds", "spent"]
    winners: list[Who]


class DuelEnded(TypedDict):
    """`clock` is the one that was called out, when its end is what ended the duel."""

    type: NotRequired[Literal["duel_ended"]]
    turns: int
    clock: NotRequired[str]


class CalledOut(OfACharacter):
    """Each wound is worth `ticks` on the clock. The opponent was `made` if they had no sheet."""

    type: NotRequired[Literal["called_out"]]
    opponent: Who
    clock: str
    ticks: int
    made: bool


class DuelJoined(TypedDict):
    """`cast` are the newcomers, on any side. The ground is given if it is not as it was."""

    type: NotRequired[Literal["duel_joined"]]
    cast: list[Who]
    begun: bool
    environment: Ground | None


DuelEvent = (
    HumourChanged
    | Drained
    | StandingLost
    | Wounded
    | RecoupedAgain
    | Initiative
    | TurnLapsed
    | Unopposed
    | Contest
    | Task
    | DuelDecided
    | DuelEnded
    | CalledOut
    | DuelJoined
)
