"""What a table calls the twelve actions, for other games on the same rules."""

from typing import Annotated, Any

from bstprep.model.fields import Label, Notes, Table
from bstprep.model.spelling import fold_key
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


def rekey_sheets(data: dict[str, Any]) -> None:
    """Let a file's sheets use the table's names. Whatever is amiss is left for the checks."""
    if not isinstance(names := data["action_names"], dict):
        return
    ours = {fold_key(str(names[action])): action for action in ACTIONS if names.get(action)}
    lists = [data.get("characters"), data.get("npcs")]
    for sheet in (sheet for sheets in lists if isinstance(sheets, list) for sheet in sheets):
        if isinstance(sheet, dict) and isinstance(dots := sheet.get("actions"), dict):
            for written in [key for key in dots if key not in ACTIONS]:
                if (action := ours.get(fold_key(written))) and action not in dots:
                    dots[action] = dots.pop(written)
