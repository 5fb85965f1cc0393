"""A faction of the city, and where the crew stands with it."""

from typing import Annotated, Literal, get_args

from bstprep.model import limits
from bstprep.model.fields import Choice, Label, Name, Notes, Role, Table, Tier, Whole, up_to
from bstprep.model.past_boss import PastBoss

WAR = -3
ALLIED = 3

# Blank where the GM has not said.
Hold = Literal["weak", "strong", ""]


class Faction(Table):
    """A faction. Its clocks are under `factions`, with it as their `owner`."""

    name: Annotated[str, Name("Unique among factions.")]
    tier: Annotated[int, Tier("The tier of its encounters.")] = 0
    hold: Annotated[Hold, Choice(get_args(Hold), "On that tier. No rule uses it.")] = ""
    status: Annotated[int, Whole(WAR, ALLIED, "With the crew. -3 is war.")] = 0
    theme: Annotated[str, Label("Where its encounters are drawn from.")] = ""
    leader: Annotated[str, Label("The boss of its encounters.")] = ""
    notes: Notes = ""
    bosses: Annotated[list[PastBoss], Role.BY_NAME, Role.HEADED] = up_to(limits.LIST)
