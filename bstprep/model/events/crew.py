"""The crew's fortunes: a score's aftermath, factions, threads, XP and abilities."""

from typing import Literal, NotRequired

from bstprep.model.events.parts import (
    AnEvent,
    Marked,
    Moved,
    OfACharacter,
    OfAFaction,
    Term,
    Thrown,
)

Released = OfACharacter[Literal["released"]]
TooMuchCoin = OfACharacter[Literal["too_much_coin"]]


class ScoreEnded(OfAFaction[Literal["score_ended"]]):
    """`faction` is the target, which need not have a sheet."""

    name: NotRequired[str]
    failed: NotRequired[bool]


class Flashback(OfACharacter[Literal["flashback"]]):
    stress: int
    what: str


class Payoff(AnEvent[Literal["payoff"]]):
    """`after` is None for what the crew does not track."""

    what: str
    amount: int
    after: int | None
    reasons: list[Term]
    # For rep: the length of its track, and how much of `amount` did not fit.
    size: NotRequired[int]
    lost: NotRequired[int]


class RepFull(AnEvent[Literal["rep_full"]]):
    after: int
    lost: int


class Heat(AnEvent[Literal["heat"]], Moved):
    amount: int
    reason: str


class Wanted(AnEvent[Literal["wanted"]], Moved):
    heat: int


class Imprisoned(OfACharacter[Literal["imprisoned"]]):
    """`who` is blank, or any name: the one who takes the fall need not have a sheet."""

    wanted_before: int
    wanted: int
    heat_cleared: int
    away: NotRequired[bool]


class Withdrew(OfACharacter[Literal["stash_withdrawn"]]):
    taken: int
    stash: int
    coin: int


class CohortChanged(AnEvent[Literal["cohort"]]):
    name: str
    how: Literal["added", "removed", "healed"]
    harm: str


class Entanglement(AnEvent[Literal["entanglement"]]):
    roll: Thrown
    wanted: int
    heat: int
    options: list[str]


class AdvanceOffered(AnEvent[Literal["advance_offered"]]):
    tier: int
    hold: str
    coin: int
    rep: NotRequired[int]


class CrewAdvanced(AnEvent[Literal["crew_advanced"]]):
    tier: int
    hold: str


class FactionAdded(OfAFaction[Literal["faction_added"]]):
    tier: int


class FactionRenamed(OfAFaction[Literal["faction_renamed"]]):
    was: str


class FactionRemoved(OfAFaction[Literal["faction_removed"]]):
    clocks: list[str]


class Status(OfAFaction[Literal["status"]], Moved):
    reason: str


class War(OfAFaction[Literal["war"]]):
    begun: bool


class XpMarked(OfACharacter[Literal["xp"]], Marked):
    track: str
    amount: int
    reason: str
    quiet: bool


class XpKept(OfACharacter[Literal["xp_kept"]]):
    """A mark for a desperate roll whose action was not named. `unplaced` counts all that wait."""

    unplaced: int


class XpPlaced(OfACharacter[Literal["xp_placed"]]):
    track: str
    amount: int
    before: NotRequired[int]
    after: int
    size: int
    unplaced: int


class CrewXp(AnEvent[Literal["crew_xp"]], Marked):
    reason: str


class CrewXpSpent(AnEvent[Literal["crew_xp_spent"]]):
    gained: str


class AdvanceReady(OfACharacter[Literal["advance_ready"]]):
    track: str


class Advanced(OfACharacter[Literal["advanced"]]):
    """`gained` is an ability, or an action that now has `dots`."""

    track: str
    gained: str
    dots: int | None
    needs_mastery: NotRequired[bool]


class AbilityGained(OfACharacter[Literal["ability_gained"]]):
    """`who` is blank for the crew. One that is not `known` may be a slip for `close`."""

    ability: str
    text: str
    known: bool
    close: str
    included_in: NotRequired[list[str]]
    needs_action: bool


class ThreadOpened(OfAFaction[Literal["thread_opened"]]):
    text: str
    kind: str


class ThreadClosed(OfAFaction[Literal["thread_closed"]]):
    text: str


_Score = Flashback | ScoreEnded | Payoff | Entanglement | ThreadOpened | ThreadClosed
_Law = Heat | Wanted | Imprisoned | Released
_Holdings = RepFull | AdvanceOffered | CrewAdvanced | CohortChanged | Withdrew | TooMuchCoin
_Faction = FactionAdded | FactionRenamed | FactionRemoved | Status | War
_Xp = XpMarked | XpKept | XpPlaced | CrewXp | CrewXpSpent | AdvanceReady | Advanced | AbilityGained
CrewEvent = _Score | _Law | _Holdings | _Faction | _Xp
