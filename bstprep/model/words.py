"""The games' fixed vocabulary."""

from typing import Literal, TypeVar, get_args

from bstprep.errors import Malformed
from bstprep.model.matching import match
from bstprep.model.spelling import fold

Position = Literal["desperate", "risky", "controlled"]
Effect = Literal["reduced", "standard", "great"]
Result = Literal["1-3", "4-5", "6", "critical"]
Trigger = Literal["1-3", "4-5", "1-5", "4-6", "6", "critical", "any"]
ClockKind = Literal["tier", "special", "hazard", "boss", "final"]
Armor = Literal["armor", "heavy", "special"]
Approach = Literal["power", "technique", "cunning"]
Humour = Literal["blood", "sweat", "tears"]
Ground = Literal["open", "confined", "veiled"]
Temperament = Literal["steady", "reckless", "cautious", "sly", "perfect", "master"]
Moment = Literal["each_round", "fuse", "attacked", "half", "full"]
Forbidden = Literal["assist", "protect", "group", "set-up", "push", "armor", "leave"]
Taxed = Literal["assist", "protect", "group", "push"]
Paper = Literal["letter", "a4", "3x5", "4x6", "5x8", "a6", "a7"]

# Positions, effects and results run from worst to best.
POSITIONS: tuple[Position, ...] = get_args(Position)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
RESULTS: tuple[Result, ...] = get_args(Result)
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
CLOCK_KINDS: tuple[ClockKind, ...] = get_args(ClockKind)
ARMORS: tuple[Armor, ...] = get_args(Armor)
APPROACHES: tuple[Approach, ...] = get_args(Approach)
HUMOURS: tuple[Humour, ...] = get_args(Humour)
GROUNDS: tuple[Ground, ...] = get_args(Ground)
TEMPERAMENTS: tuple[Temperament, ...] = get_args(Temperament)
MOMENTS: tuple[Moment, ...] = get_args(Moment)
FORBIDDEN: tuple[Forbidden, ...] = get_args(Forbidden)
TAXED: tuple[Taxed, ...] = get_args(Taxed)
PAPERS: tuple[Paper, ...] = get_args(Paper)

ATTRIBUTES = {
    "insight": ("hunt", "study", "survey", "tinker"),
    "prowess": ("finesse", "prowl", "skirmish", "wreck"),
    "resolve": ("attune", "command", "consort", "sway"),
}
ACTIONS = tuple(action for actions in ATTRIBUTES.values() for action in actions)

HARM_SLOTS = {1: 2, 2: 2, 3: 1}
CATASTROPHE = 4
HARM_PENALTY = {1: "less effect", 2: "-1d", 3: "needs help or a push", 4: "fatal unless resisted"}

OWN_HUMOUR: dict[Approach, Humour] = dict(zip(APPROACHES, HUMOURS, strict=True))
HOME_GROUND: dict[Approach, Ground] = dict(zip(APPROACHES, GROUNDS, strict=True))
BEATS: dict[Approach, Approach] = {"power": "technique", "technique": "cunning", "cunning": "power"}
LAST_WOUND = 3

# What stands in a list until the table thinks of a word for it.
UNNAMED = "unnamed"

SYNONYMS = {"limited": "reduced", "armour": "armor", "crit": "critical"}

W = TypeVar("W", bound=str)


def word(typed: str, words: tuple[W, ...], what: str) -> W:
    """The choice word that was typed on the command line, whole or as a prefix."""
    want = fold(typed)
    if want and not any(option.startswith(want) for option in words):
        meant = [to for said, to in SYNONYMS.items() if said.startswith(want) and to in words]
        typed = meant[0] if meant else typed
    return words[match(typed, words, what, Malformed)]
