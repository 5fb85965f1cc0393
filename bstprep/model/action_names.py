"""What a table calls the twelve actions, for other games on the same rules."""

from typing import Annotated

from bstprep.model.fields import Label, Notes, Table
from bstprep.model.words import ACTIONS

Called = Annotated[str, Label("Your game's word for it.")]


class ActionNames(Table):
    """Actions under other names. One left blank keeps its own."""

    hunt: Called = ""
    study: Called = ""
    survey: Called = ""
    tinker: Called = ""
    finesse: Called = ""
    prowl: Called = ""
    skirmish: Called = ""
    wreck: Called = ""
    attune: Called = ""
    command: Called = ""
    consort: Called = ""
    sway: Called = ""
    notes: Notes = ""

    @property
    def renamed(self) -> dict[str, str]:
        return {action: name for action in ACTIONS if (name := getattr(self, action))}
