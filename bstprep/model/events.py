"""What happened, as plain dictionaries told apart by `type`.

The same events are narrated, printed as JSON and kept in the history. Old histories must stay
readable, so a key added to a released event has to be `NotRequired`.
"""

from typing import Literal, TypedDict

from bstprep.model.words import Approach, Armor, Effect, Ground, Humour, Position, Result

Points = dict[str, int]


class Term(TypedDict):
    name: str
    value: int


class Thrown(TypedDict):
    dice: list[int]
    pool: int | None
    kept: int
    result: Result


class Shift(TypedDict):
    source: str
    position: int
    effect: int


class Hurt(TypedDict):
    name: str
    level: int


class Throw(TypedDict):
    who: str
    roll: Thrown


class InitiativeBid(TypedDict):
    who: str
    bid: Points
    total: int
    paid: Points
    may_win: bool


class Help(TypedDict):
    who: str
    bid: Points


class Side(TypedDict):
    who: str
    approach: Approach
    bid: Points
    goal: str
    terms: list[Term]
    allies: list[Help]
    score: int


# The campaign's own bookkeeping.


class CampaignCreated(TypedDict):
    type: Literal["campaign_created"]
    name: str
    file: str


class CampaignChosen(TypedDict):
    type: Literal["campaign_chosen"]
    name: str
    file: str


class Restored(TypedDict):
    type: Literal["restored"]
    file: str
    kept_as: str


class Undone(TypedDict):
    type: Literal["undone"]
    command: str
    events: "list[Event]"


class Redone(TypedDict):
    type: Literal["redone"]
    command: str
    events: "list[Event]"


class Corrected(TypedDict):
    type: Literal["corrected"]
    subject: str
    key: str
    before: object
    after: object


class CharacterAdded(TypedDict):
    type: Literal["character_added"]
    who: str
    npc: bool


class CharacterRemoved(TypedDict):
    type: Literal["character_removed"]
    who: str


class Renamed(TypedDict):
    type: Literal["renamed"]
    who: str
    was: str


class Imported(TypedDict):
    type: Literal["imported"]
    who: str
    new: bool
    left_out: list[str]


class SessionStarted(TypedDict):
    type: Literal["session_started"]
    number: int
    title: str


class SessionEnded(TypedDict):
    type: Literal["session_ended"]
    number: int


class Note(TypedDict):
    type: Literal["note"]
    text: str
    about: list[str]


# Encounters and their clocks.


class EncounterSaved(TypedDict):
    type: Literal["encounter_saved"]
    encounter: str
    clocks: int


class EncounterRemoved(TypedDict):
    type: Literal["encounter_removed"]
    encounter: str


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


# Clock fights.


class FightStarted(TypedDict):
    type: Literal["fight_started"]
    encounter: str
    crew: list[str]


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
    who: str


class Left(TypedDict):
    type: Literal["left"]
    who: str


class Rolled(TypedDict):
    type: Literal["roll"]
    who: str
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
    who: str
    gives: str
    crew: list[str]


class Protected(TypedDict):
    type: Literal["protected"]
    who: str
    by: str


class CardTicked(TypedDict):
    type: Literal["card_ticked"]
    who: str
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
    who: str
    harm: list[Hurt]


class HarmPending(TypedDict):
    type: Literal["harm_pending"]
    who: str
    pending: int


# Stress and harm.


class Stress(TypedDict):
    type: Literal["stress"]
    who: str
    amount: int
    before: int
    after: int
    size: int
    reason: str


class Trauma(TypedDict):
    type: Literal["trauma"]
    who: str
    name: str
    count: int


class Retired(TypedDict):
    type: Literal["retired"]
    who: str


class Resisted(TypedDict):
    type: Literal["resisted"]
    who: str
    against: str
    attribute: str
    roll: Thrown


class ArmorUsed(TypedDict):
    type: Literal["armor_used"]
    who: str
    box: Armor
    against: str


class ArmorRestored(TypedDict):
    type: Literal["armor_restored"]
    crew: list[str]
    special: bool


class HarmTaken(TypedDict):
    type: Literal["harm_taken"]
    who: str
    name: str
    level: int
    aimed_at: int
    healing_lost: int


class HarmEased(TypedDict):
    type: Literal["harm_eased"]
    who: str
    name: str
    before: int
    after: int


class HarmStayed(TypedDict):
    type: Literal["harm_stayed"]
    who: str
    name: str
    level: int
    why: Literal["untreated", "no_room"]


class Treated(TypedDict):
    type: Literal["treated"]
    who: str
    harm: list[str]
    wounds: int


class NameGiven(TypedDict):
    type: Literal["named"]
    who: str
    what: str
    name: str


# Downtime.


class ScoreStarted(TypedDict):
    type: Literal["score_started"]


class DowntimeStarted(TypedDict):
    type: Literal["downtime_started"]
    implied: bool
    activities: int


class DowntimeOptions(TypedDict):
    type: Literal["downtime_options"]
    who: str
    harm: list[Hurt]
    free: list[str]
    stress: int
    wounds: int
    wounds_treated: bool


class DowntimeEnded(TypedDict):
    type: Literal["downtime_ended"]


class CardCleared(TypedDict):
    type: Literal["card_cleared"]
    who: str
    ticks: int


class Activity(TypedDict):
    type: Literal["activity"]
    who: str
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
    who: str
    free: bool
    healer: str
    roll: Thrown | None
    coin: int
    ticks: int
    before: int
    after: int
    size: int


class FreeRecoveryPassed(TypedDict):
    type: Literal["free_recovery_passed"]
    who: str
    why: str


class FreeRecoveryUnused(TypedDict):
    type: Literal["free_recovery_unused"]
    who: str


class Vice(TypedDict):
    type: Literal["vice"]
    who: str
    roll: Thrown
    overindulged: bool


class ViceSkipped(TypedDict):
    type: Literal["vice_skipped"]
    who: str
    stress: int
    charged: bool


class Progress(TypedDict):
    type: Literal["progress"]
    who: str
    clock: str
    roll: Thrown
    coin: int
    ticks: int


class Mend(TypedDict):
    type: Literal["mend"]
    who: str
    roll: Thrown | None
    before: int
    after: int


# Blood, Sweat & Tears.


class HumourChanged(TypedDict):
    type: Literal["humour"]
    who: str
    humour: Humour
    before: int
    after: int
    size: int
    reason: str


class Drained(TypedDict):
    type: Literal["drained"]
    who: str
    humour: Humour


class StandingLost(TypedDict):
    type: Literal["standing_lost"]
    who: str
    name: str


class Wounded(TypedDict):
    type: Literal["wounded"]
    who: str
    wounds: int
    scar: str
    penalty: int


class RecoupedAgain(TypedDict):
    type: Literal["recouped_again"]
    who: str
    humour: Humour


class Initiative(TypedDict):
    type: Literal["initiative"]
    turn: int
    bids: list[InitiativeBid]
    winner: str | None
    tiebreak: str
    goal: str


class TurnLapsed(TypedDict):
    type: Literal["turn_lapsed"]
    who: str


class Unopposed(TypedDict):
    type: Literal["unopposed"]
    who: str
    goal: str


class Contest(TypedDict):
    type: Literal["contest"]
    environment: Ground
    sides: list[Side]
    winner: str | None
    tied: bool


class Task(TypedDict):
    type: Literal["task"]
    environment: Ground | None
    side: Side
    success: bool
    number: int | None


class DuelEnded(TypedDict):
    type: Literal["duel_ended"]
    turns: int


Event = (
    CampaignCreated
    | CampaignChosen
    | Restored
    | Undone
    | Redone
    | Corrected
    | CharacterAdded
    | CharacterRemoved
    | Renamed
    | Imported
    | SessionStarted
    | SessionEnded
    | Note
    | EncounterSaved
    | EncounterRemoved
    | EncounterReset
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
    | Stress
    | Trauma
    | Retired
    | Resisted
    | ArmorUsed
    | ArmorRestored
    | HarmTaken
    | HarmEased
    | HarmStayed
    | Treated
    | NameGiven
    | ScoreStarted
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
    | HumourChanged
    | Drained
    | StandingLost
    | Wounded
    | RecoupedAgain
    | Initiative
    | TurnLapsed
    | Unopposed
    | Contest
    | Task
    | DuelEnded
)
