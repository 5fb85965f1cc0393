"""What happened, as plain dictionaries told apart by `type`.

The same events are narrated, printed as JSON and kept in the history. Old histories must stay
readable, so a key added to a released event has to be `NotRequired`.
"""

# ruff: noqa: F403, F405

from typing import Literal, NotRequired

from bstprep.model.events.bookkeeping import *
from bstprep.model.events.crew import *
from bstprep.model.events.downtime import *
from bstprep.model.events.duels import *
from bstprep.model.events.fights import *
from bstprep.model.events.harm import *
from bstprep.model.events.parts import *
from bstprep.model.events.prep import *


class _Reversal(AnEvent[Type]):
    """`left` names the values that a hand edit had put out of its reach."""

    command: str
    events: "list[Event]"
    left: NotRequired[list[str]]


Undone = _Reversal[Literal["undone"]]
Redone = _Reversal[Literal["redone"]]
_Play = FightEvent | HarmEvent | DowntimeEvent | CrewEvent | DuelEvent
Event = _Play | PrepEvent | BookkeepingEvent | Undone | Redone
