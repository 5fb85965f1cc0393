"""A faction of the city, and where the crew stands with it."""

from typing import Annotated

from bstprep.model.fields import Label, Name, Notes, Table, Tier, Whole

WAR = -3


class Faction(Table):
    """A faction. Its clocks are under `factions`, with it as their `owner`."""

    name: Annotated[str, Name("Unique among factions.")]
    tier: Annotated[int, Tier("The tier of its encounters.")] = 0
    status: Annotated[int, Whole(-3, 3, "With the crew. -3 is war.")] = 0
    theme: Annotated[str, Label("Where its encounters are drawn from.")] = ""
    leader: Annotated[str, Label("The boss of its encounters.")] = ""
    notes: Notes = ""
