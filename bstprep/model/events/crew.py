"""The crew's fortunes: a score's aftermath, factions, XP and abilities."""

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.parts import Marked, Moved, OfACharacter, Term, Thrown


class ScoreEnded(TypedDict):
    """`faction` is the target, which need not have a sheet."""

    type: NotRequired[Literal["score_ended"]]
    faction: str
    name: NotRequired[str]
    failed: NotRequired[bool]


class Flashback(OfACharacter):
    type: NotRequired[Literal["flashback"]]
    stress: int
    what: str


class Payoff(TypedDict):
    """`after` is None for what the crew does not track."""

    type: NotRequired[Literal["payoff"]]
    what: str
    amount: int
    after: int | None
    reasons: list[Term]
    # For rep: the length of its track, and how much of `amount` did not fit.
    size: NotRequired[int]
    lost: NotRequired[int]


class RepFull(TypedDict):
    type: NotRequired[Literal["rep_full"]]
    after: int
    lost: int


class Heat(Moved):
    type: NotRequired[Literal["heat"]]
    amount: int
    reason: str


class Wanted(Moved):
    type: NotRequired[Literal["wanted"]]
    heat: int


class Imprisoned(OfACharacter):
    """`who` is blank, or any name: the one who takes the fall need not have a sheet."""

    type: NotRequired[Literal["imprisoned"]]
    wanted_before: int
    wanted: int
    heat_cleared: int
    away: NotRequired[bool]


class Released(OfACharacter):
    type: NotRequired[Literal["released"]]


class Withdrew(OfACharacter):
    type: NotRequired[Literal["stash_withdrawn"]]
    taken: int
    stash: int
    coin: int


class TooMuchCoin(OfACharacter):
    type: NotRequired[Literal["too_much_coin"]]


class CohortChanged(TypedDict):
    type: NotRequired[Literal["cohort"]]
    name: str
    how: Literal["added", "removed", "healed"]
    harm: str


class Entanglement(TypedDict):
    type: NotRequired[Literal["entanglement"]]
    roll: Thrown
    wanted: int
    heat: int
    options: list[str]


class AdvanceOffered(TypedDict):
    type: Literal["advance_offered"]
    tier: int
    hold: str
    coin: int
    rep: NotRequired[int]


class CrewAdvanced(TypedDict):
    type: NotRequired[Literal["crew_advanced"]]
    tier: int
    hold: str


class FactionAdded(TypedDict):
    type: NotRequired[Literal["faction_added"]]
    faction: str
    tier: int


class FactionRenamed(TypedDict):
    type: NotRequired[Literal["faction_renamed"]]
    faction: str
    was: str


class FactionRemoved(TypedDict):
    type: NotRequired[Literal["faction_removed"]]
    faction: str
    clocks: list[str]


class Status(Moved):
    type: NotRequired[Literal["status"]]
    faction: str
    reason: str


class War(TypedDict):
    type: NotRequired[Literal["war"]]
    faction: str
    begun: bool


class XpMarked(OfACharacter, Marked):
    type: NotRequired[Literal["xp"]]
    track: str
    amount: int
    reason: str
    quiet: bool


class XpKept(OfACharacter):
    """A mark for a desperate roll whose action was not named. `unplaced` counts all that wait."""

    type: NotRequired[Literal["xp_kept"]]
    unplaced: int


class XpPlaced(OfACharacter):
    type: NotRequired[Literal["xp_placed"]]
    track: str
    amount: int
    after: int
    size: int
    unplaced: int


class CrewXp(Marked):
    type: NotRequired[Literal["crew_xp"]]
    reason: str


class CrewXpSpent(TypedDict):
    type: NotRequired[Literal["crew_xp_spent"]]
    gained: str


class AdvanceReady(OfACharacter):
    type: NotRequired[Literal["advance_ready"]]
    track: str


class Advanced(OfACharacter):
    """`gained` is an ability, or an action that now has `dots`."""

    type: NotRequired[Literal["advanced"]]
    track: str
    gained: str
    dots: int | None
    needs_mastery: NotRequired[bool]


class AbilityGained(OfACharacter):
    """`who` is blank for the crew. One that is not `known` may be a slip for `close`."""

    type: NotRequired[Literal["ability_gained"]]
    ability: str
    text: str
    known: bool
    close: str
    included_in: NotRequired[list[str]]
    needs_action: bool


CrewEvent = (
    ScoreEnded
    | Flashback
    | Payoff
    | RepFull
    | Imprisoned
    | Released
    | Withdrew
    | TooMuchCoin
    | CohortChanged
    | Heat
    | Wanted
    | Entanglement
    | AdvanceOffered
    | CrewAdvanced
    | FactionAdded
    | FactionRenamed
    | FactionRemoved
    | Status
    | War
    | XpMarked
    | XpKept
    | XpPlaced
    | CrewXp
    | CrewXpSpent
    | AdvanceReady
    | Advanced
    | AbilityGained
)
