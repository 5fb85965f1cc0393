"""The state of a duel between bids."""

from typing import Annotated

from bstprep.model import limits
from bstprep.model.fields import Choice, Label, Notes, Role, Table, Text, Whole, roll_call
from bstprep.model.words import GROUNDS, Ground

MOST_LUCK = 9999


class Duel(Table):
    """The Blood, Sweat & Tears fight under way."""

    always_written = ("environment",)
    environment: Annotated[Ground, Choice(GROUNDS, "The ground they fight on.")] = "open"
    turn: Annotated[int, Whole(0, limits.COUNT, "Turns begun.")] = 0
    cast: Annotated[list[str], roll_call("Everyone who has taken part."), Role.MENTIONS] = []
    holder: Annotated[str, Label("Who won initiative, until the contest."), Role.MENTIONS] = ""
    goal: Annotated[str, Text("What the holder is trying to do.")] = ""
    victim: Annotated[str, Label("Whom that goal would wound."), Role.MENTIONS] = ""
    bought_in: Annotated[
        list[str], roll_call("Who may take part in this turn's contest."), Role.MENTIONS
    ] = []
    clock: Annotated[str, Label("The clock of the fight that was called out.")] = ""
    opponent: Annotated[str, Label("Whose wounds tick that clock."), Role.MENTIONS] = ""
    luck: Annotated[
        int, Whole(0, MOST_LUCK, "Drawn once, it fixes the habit that each `master` bids by.")
    ] = 0
    notes: Notes = ""
