"""What happened, as plain dictionaries told apart by `type`.

The same events are narrated, printed as JSON and kept in the history. Old histories must stay
readable, so a key added to a released event has to be `NotRequired`. Every event has its `type`.
That key is declared `NotRequired` only so that a rule can leave it for `Draft.tell` to fill in.
"""

# ruff: noqa: F403, F405

from typing import Literal, NotRequired, TypedDict

from bstprep.model.events.bookkeeping import *
from bstprep.model.events.crew import *
from bstprep.model.events.downtime import *
from bstprep.model.events.duels import *
from bstprep.model.events.encounters import *
from bstprep.model.events.fights import *
from bstprep.model.events.files import *
from bstprep.model.events.harm import *
from bstprep.model.events.parts import *
from bstprep.model.events.prep import *
from bstprep.model.events.threads import *


class _Reversal(TypedDict):
    """`left` names the values that a hand edit had put out of its reach."""

    command: str
    events: "list[Event]"
    left: NotRequired[list[str]]


class Undone(_Reversal):
    type: Literal["undone"]


class Redone(_Reversal):
    type: Literal["redone"]


Event = (
    FileEvent
    | BookkeepingEvent
    | EncounterEvent
    | FightEvent
    | HarmEvent
    | DowntimeEvent
    | CrewEvent
    | DuelEvent
    | PrepEvent
    | ThreadEvent
    | Undone
    | Redone
)
