"""The state of a clock fight between rolls."""

from typing import Annotated

from bstprep.model import limits
from bstprep.model.fields import Name, Notes, Role, Table, Whole, roll_call


class Fight(Table):
    """The clock fight under way."""

    always_written = ("round", "crew", "acted")
    encounter: Annotated[str, Name("The encounter being fought.")]
    round: Annotated[int, Whole(1, limits.COUNT, "Counted from 1.")] = 1
    crew: Annotated[list[str], roll_call("Who is in the fight."), Role.MENTIONS] = []
    acted: Annotated[list[str], roll_call("Who has acted this round."), Role.MENTIONS] = []
    set_up_effect: Annotated[
        list[str], roll_call("Whose next attack has +1 effect."), Role.MENTIONS
    ] = []
    set_up_position: Annotated[
        list[str], roll_call("Whose next roll has +1 position."), Role.MENTIONS
    ] = []
    notes: Notes = ""

    @property
    def waiting(self) -> list[str]:
        return [name for name in self.crew if name not in self.acted]
