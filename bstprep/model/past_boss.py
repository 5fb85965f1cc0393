"""A boss whom the crew has met, as the campaign remembers them."""

from typing import Annotated, Literal, get_args

from bstprep.model.encounter import ClockRules, Hidden, ShownAs, Size
from bstprep.model.fields import Choice, Label, Name, Notes, Table

Fate = Literal["at-large", "fled", "beaten"]


class _BossFace(Table):
    """The keys that are written first."""

    name: Annotated[str, Name("Unique in the faction.")]
    fate: Annotated[Fate, Choice(get_args(Fate), "One who was beaten does not return.")] = (
        "at-large"
    )
    encounter: Annotated[str, Label("Where the crew last met them.")] = ""
    size: Size


class PastBoss(ClockRules, _BossFace):
    """A boss from an encounter that is no longer saved."""

    always_written = ("fate",)

    hidden: Hidden = False
    shown_as: ShownAs = ""
    drawn_as: Annotated[str, Label("The effect they were drawn from, if its name differs.")] = ""
    notes: Notes = ""
