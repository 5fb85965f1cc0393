"""Blood, Sweat & Tears."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import AnEvent, Disguises, Marked, OfACharacter, Points, Term, Who
from bstprep.model.words import Approach, Ground, Humour


class InitiativeBid(TypedDict):
    who: Who
    bid: Points
    total: int
    paid: Points
    may_win: bool


class Help(TypedDict):
    who: Who
    bid: Points


class Side(TypedDict):
    who: Who
    approach: Approach
    bid: Points
    goal: str
    terms: list[Term]
    allies: list[Help]
    score: int


class HumourChanged(OfACharacter[Literal["humour"]], Marked):
    humour: Humour
    reason: str


class Drained(OfACharacter[Literal["drained"]]):
    humour: Humour


class StandingLost(OfACharacter[Literal["standing_lost"]]):
    name: str


class Wounded(OfACharacter[Literal["wounded"]]):
    wounds: int
    scar: str
    penalty: int


class RecoupedAgain(OfACharacter[Literal["recouped_again"]]):
    humour: Humour


class Initiative(AnEvent[Literal["initiative"]], Disguises):
    turn: int
    bids: list[InitiativeBid]
    winner: str | None
    tiebreak: str
    goal: str


class TurnLapsed(OfACharacter[Literal["turn_lapsed"]]):
    fell: NotRequired[bool]


class Unopposed(OfACharacter[Literal["unopposed"]], Disguises):
    goal: str


class Contest(AnEvent[Literal["contest"]], Disguises):
    environment: Ground
    sides: list[Side]
    winner: str | None
    tied: bool
    tiebreak: NotRequired[Literal["holder", "bought_in"]]


class Task(AnEvent[Literal["task"]]):
    environment: Ground | None
    side: Side
    success: bool
    number: int | None


class DuelDecided(AnEvent[Literal["duel_decided"]]):
    why: Literal["wounds", "spent"]
    winners: list[Who]


class DuelEnded(AnEvent[Literal["duel_ended"]]):
    """`clock` is the one that was called out, when its end is what ended the duel."""

    turns: int
    clock: NotRequired[str]


class CalledOut(OfACharacter[Literal["called_out"]], Disguises):
    """Each wound is worth `ticks` on the clock. The opponent was `made` if they had no sheet."""

    opponent: Who
    clock: str
    ticks: int
    made: bool


class DuelJoined(AnEvent[Literal["duel_joined"]], Disguises):
    """`cast` are the newcomers, on any side. The ground is given if it is not as it was."""

    cast: list[Who]
    begun: bool
    environment: Ground | None


_Toll = HumourChanged | Drained | StandingLost | Wounded | RecoupedAgain
_Turn = Initiative | TurnLapsed | Unopposed | Contest | Task
DuelEvent = CalledOut | DuelJoined | _Turn | _Toll | DuelDecided | DuelEnded
