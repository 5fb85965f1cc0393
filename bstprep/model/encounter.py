"""Clocks, and the encounters made of them."""

from typing import Annotated

from pydantic import Field

from bstprep.model import limits
from bstprep.model.fields import Choice, Label, Name, Notes, Table, Text, Tier, Whole
from bstprep.model.matching import pick
from bstprep.model.words import CLOCK_KINDS, TRIGGERS, ClockKind, Trigger

Size = Annotated[int, Whole(1, limits.SEGMENTS, "Segments.")]
Filled = Annotated[int, Whole(0, limits.SEGMENTS, "Segments ticked.")]
Source = Annotated[ClockKind, Choice(CLOCK_KINDS, "The final clock is locked until last.")]
WhileOpen = Annotated[str, Text("What it does while it is open.")]
PositionShift = Annotated[int, Whole(-2, 2, "Shifts every roll's position while it is open.")]
EffectShift = Annotated[int, Whole(-2, 2, "Shifts every attack's effect while it is open.")]
OnFill = Annotated[str, Text("What happens when it fills.")]
Reaction = Annotated[str, Text("What it does when attacked with a `reacts_on` result.")]
ReactsOn = Annotated[Trigger, Choice(TRIGGERS, "The results that set off its reaction.")]
Move = Annotated[str, Text("A boss's signature move.")]


class Clock(Table):
    """One of the enemy's clocks."""

    always_written = ("kind", "filled")
    name: Annotated[str, Name("Unique in its encounter.")]
    kind: Source = "tier"
    size: Size
    filled: Filled = 0
    text: WhileOpen = ""
    position: PositionShift = 0
    effect: EffectShift = 0
    on_fill: OnFill = ""
    reaction: Reaction = ""
    reacts_on: ReactsOn = "1-5"
    move: Move = ""
    notes: Notes = ""

    @property
    def is_open(self) -> bool:
        return self.filled < self.size


class LongClock(Table):
    """A long-term project or a faction's clock."""

    always_written = ("filled",)
    name: Annotated[str, Name("Unique among projects and faction clocks.")]
    size: Size
    filled: Filled = 0
    owner: Annotated[str, Label("The character or faction behind it.")] = ""
    on_fill: OnFill = ""
    notes: Notes = ""


class Encounter(Table):
    """A prepared fight."""

    always_written = ("tier",)
    name: Annotated[str, Name("Unique in the campaign.")]
    tier: Annotated[int, Tier("The enemy's tier.")] = 0
    theme: Annotated[str, Label("Where new and rerolled clocks are drawn from.")] = ""
    notes: Notes = ""
    clocks: list[Clock] = Field(default_factory=list, max_length=limits.CLOCKS)

    @property
    def open_clocks(self) -> list[Clock]:
        """In the order they are attacked: as in the file, but the final one last."""
        return sorted((c for c in self.clocks if c.is_open), key=lambda c: c.kind == "final")

    def is_locked(self, clock: Clock) -> bool:
        return clock.kind == "final" and any(c.kind != "final" for c in self.open_clocks)

    def numbered(self, typed: str) -> Clock | None:
        """The clock with this number, unless a clock has the number for its name."""
        typed = typed.strip()
        by_number = {str(number): clock for number, clock in enumerate(self.clocks, 1)}
        return None if any(c.name == typed for c in self.clocks) else by_number.get(typed)

    def clock(self, typed: str) -> Clock:
        return self.numbered(typed) or pick(typed, self.clocks, "clock")
