"""A special ability, as the numbers it changes."""

import re
from typing import Annotated, NamedTuple

from bstprep.model.fields import Choice, Name, Notes, Switch, Table, Text, Whole
from bstprep.model.words import ATTRIBUTES

RESISTING = ("always", "protecting", *ATTRIBUTES)


class Ability(Table):
    """A special ability of a character or of the crew."""

    name: Annotated[str, Name("The same name as one of ours replaces it.")]
    text: Annotated[str, Text("How it reads on a sheet.")] = ""
    stress_boxes: Annotated[int, Whole(0, 9, "More stress boxes.")] = 0
    healing_shorter: Annotated[int, Whole(0, 9, "Segments off the healing clock.")] = 0
    recovery_dice: Annotated[int, Whole(0, 6, "Dice for their own recovery rolls.")] = 0
    treatment_dice: Annotated[int, Whole(0, 6, "Dice for anyone whom a healer treats.")] = 0
    heals_self: Annotated[bool, Switch("They may be a healer, even their own.")] = False
    harm_milder: Annotated[int, Whole(0, 3, "Levels by which harm's penalties drop.")] = 0
    resist_dice: Annotated[int, Whole(0, 6, "Dice for resistance rolls.")] = 0
    resist_when: Annotated[str, Choice(RESISTING, "When `resist_dice` count.")] = "always"
    free_assists: Annotated[int, Whole(0, 9, "Assists in each score that cost no stress.")] = 0
    leading_costs: Annotated[
        int, Whole(0, 9, "The most stress for leading a group in the chosen action; 0 is no limit.")
    ] = 0
    activities: Annotated[int, Whole(0, 9, "More downtime activities, for anyone to use.")] = 0
    heat_steps: Annotated[int, Whole(0, 3, "Results by which reducing heat is better.")] = 0
    asset_steps: Annotated[int, Whole(0, 3, "The same for acquiring an asset.")] = 0
    called_dice: Annotated[int, Whole(0, 6, "Dice when the player calls on it.")] = 0
    desperate_only: Annotated[bool, Switch("`called_dice` are only for a desperate roll.")] = False
    resist_penalty: Annotated[
        int, Whole(0, 6, "Dice lost when resisting what comes of a roll that called on it.")
    ] = 0
    special_armor: Annotated[str, Text("The trouble that its special armor is for.")] = ""
    armor_push: Annotated[str, Text("The push that its special armor can pay for.")] = ""
    stops_blows: Annotated[bool, Switch("Its special armor stops an ordinary blow.")] = False
    armor_avoids: Annotated[bool, Switch("Its special armor avoids its trouble wholly.")] = False
    notes: Notes = ""

    @property
    def gives_armor(self) -> bool:
        return bool(self.special_armor or self.armor_push or self.stops_blows)


class Held(NamedTuple):
    """An ability on a sheet. `choice` is the word in brackets, as in "Expertise (prowl)"."""

    ability: Ability
    choice: str = ""
    known: bool = True


def name_and_choice(written: str) -> tuple[str, str]:
    """Reads "Expertise (prowl)", and "Expertise: prowl" too."""
    found = re.fullmatch(r"([^(:]+?)\s*(?:\((.*)\)|:(.*))", written)
    return (found[1], (found[2] or found[3] or "").strip()) if found else (written, "")
