"""What the players may see of a clock or a character. That part is called its face."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, TypeVar

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character, Harm, Ratings, TrackSizes
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.fields import Table
from bstprep.model.matching import candidates
from bstprep.model.spelling import fold
from bstprep.model.words import ACTIONS, APPROACHES, HUMOURS, ClockKind
from bstprep.rules.duels.scoring import rating
from bstprep.rules.fights.secrecy import shown_name
from bstprep.views.phrases import badges

T = TypeVar("T", bound=Table)
LongKind = Literal["project", "faction", "score"]
State = Literal["open", "locked", "full", "fled"]

_SHOWN: dict[type[Table], tuple[str, ...]] = {
    Clock: (
        *("name", "kind", "size", "filled", "fled", "tell"),
        *("position", "effect", "weak_to"),
    ),
    Harm: ("level", "name", "treated", "resisted"),
    Character: (
        *("name", "alias", "playbook", "vice", "stress", "max_stress", "trauma", "max_trauma"),
        *("retired", "ticks", "pending_harm", "healing", "healing_size", "healing_bonus", "harm"),
        *("actions", "abilities", "xp", "armor", "armor_used", "approaches", "humours"),
        *("max_humours", "wounds", "wounds_treated", "scars", "gear", "talents"),
        *("lost_reputation", "side", "xp_size", "unplaced_xp"),
        *("coin", "stash", "load", "items", "friend", "rival", "away"),
    ),
}
# The keys of a sheet that the screen shows as they are.
_AS_WRITTEN = (
    *("name", "alias", "playbook", "plays_blades", "plays_duels", "pending_harm", "trauma"),
    *("abilities", "unplaced_xp", "wounds", "scars"),
)


class Gauge(TypedDict):
    filled: int
    size: int


class ClockFace(Gauge):
    """`badges` are its standing rules and weaknesses. They and `tell` last while it is open."""

    name: str
    kind: ClockKind
    state: State
    badges: list[str]
    tell: str


class EncounterFace(TypedDict):
    name: str
    clocks: list[ClockFace]


class LongClockFace(Gauge):
    """`danger` marks the one clock of a score that the crew does not want to fill."""

    name: str
    kind: LongKind
    owner: str
    danger: bool


def _numbers(ratings: Ratings | TrackSizes) -> dict[str, int]:
    return {key: value for key, value in ratings if isinstance(value, int)}


def _shown(value: Any) -> Any:
    if isinstance(value, list):
        return [_shown(each) for each in value]
    if isinstance(value, Ratings | TrackSizes):
        return type(value).model_validate(_numbers(value))
    return _rebuilt(value) if isinstance(value, Table) else value


def _rebuilt(table: T) -> T:
    keys = _SHOWN[type(table)]
    return type(table).model_construct(**{key: _shown(getattr(table, key)) for key in keys})


def players_character(who: Character) -> Character:
    """A copy that holds only what their player may read."""
    return _rebuilt(who)


def in_sight(encounter: Encounter) -> list[Clock]:
    return [clock for clock in encounter.clocks if not clock.hidden]


def looks_won(encounter: Encounter) -> bool:
    """Clocks that are hidden may still keep it going, and the players must not guess so."""
    return not any(clock.is_open for clock in in_sight(encounter) or encounter.clocks)


def players_clock(encounter: Encounter, clock: Clock) -> Clock:
    """A copy that holds its shown name, fill, tell and standing rules. It names no hidden clock."""
    face = _rebuilt(clock)
    face.name = shown_name(clock)
    face.forbids = clock.forbids_now
    face.taxes = clock.taxes_now
    face.guards = next((shown_name(c) for c in in_sight(encounter) if clock.is_guarding(c)), "")
    return face


def _clock_face(encounter: Encounter, clock: Clock, renamed: Mapping[str, str] | None) -> ClockFace:
    """Only what is in sight locks it, as a lock with no keeper would betray a hidden one."""
    is_locked = any(not keeper.hidden for keeper in encounter.keepers(clock))
    while_open: State = "locked" if is_locked else "open"
    return ClockFace(
        name=shown_name(clock),
        kind=clock.kind,
        size=clock.size,
        filled=clock.filled,
        state=while_open if clock.is_open else "fled" if clock.fled else "full",
        badges=badges(players_clock(encounter, clock), renamed) if clock.is_open else [],
        tell=clock.tell if clock.is_open else "",
    )


def encounter_face(encounter: Encounter, renamed: Mapping[str, str] | None = None) -> EncounterFace:
    """`renamed` has the table's own words for actions."""
    clocks = [_clock_face(encounter, clock, renamed) for clock in in_sight(encounter)]
    return EncounterFace(name=encounter.name, clocks=clocks)


def is_the_danger(campaign: Campaign, clock: LongClock) -> bool:
    danger = campaign.score and campaign.score.danger
    return bool(danger and fold(danger.name) == fold(clock.name))


def _owner(typed: str, crew: Sequence[str], factions: Mapping[str, str]) -> str:
    """As their sheet spells it. A few letters are enough for one of the crew."""
    found = candidates(typed, crew)
    return factions.get(fold(typed)) or (crew[found[0]] if len(found) == 1 else typed)


def long_clock_faces(campaign: Campaign) -> list[LongClockFace]:
    by_kind: dict[LongKind, Sequence[LongClock]] = {
        "score": campaign.score_clocks,
        "project": campaign.projects,
        "faction": campaign.factions,
    }
    crew = [who.name for who in campaign.characters]
    factions = {fold(faction.name): faction.name for faction in campaign.faction_sheets}
    return [
        LongClockFace(
            name=shown_name(clock),
            kind=kind,
            owner=_owner(clock.owner, [] if kind == "faction" else crew, factions),
            filled=clock.filled,
            size=clock.size,
            danger=kind == "score" and is_the_danger(campaign, clock),
        )
        for kind, clocks in by_kind.items()
        for clock in clocks
        if not clock.hidden
    ]


def sheet_of(campaign: Campaign, who: Character) -> dict[str, Any]:
    """One of the crew. `actions` go by the table's own names, and `approaches` allow for wounds."""
    worst_first = sorted(who.harm, key=lambda harm: -harm.level)
    pools = {h: Gauge(filled=who.humours[h], size=campaign.fullest(who, h)) for h in HUMOURS}
    return {key: getattr(who, key) for key in _AS_WRITTEN} | {
        "card": Gauge(filled=who.ticks, size=campaign.rules.card_clock),
        "stress": Gauge(filled=who.stress, size=campaign.stress_boxes(who)),
        "harm": [{"name": h.name, "level": h.level, "treated": h.treated} for h in worst_first],
        "healing": Gauge(filled=who.healing, size=campaign.healing_segments(who)),
        "armor": list(campaign.armor_boxes(who)),
        "armor_left": list(campaign.armor_left(who)),
        "actions": {campaign.action_name(action): who.actions[action] for action in ACTIONS},
        "xp": _numbers(who.xp),
        "xp_size": _numbers(who.xp_size),
        "approaches": {each: rating(campaign.rules, who, each) for each in APPROACHES},
        "humours": pools,
        "gear": [*who.gear, *who.talents],
    }
