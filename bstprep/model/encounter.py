"""Clocks, and the encounters made of them."""

from typing import Annotated, Literal, get_args

from bstprep.model import limits
from bstprep.model.fields import (
    Choice,
    Label,
    Name,
    Notes,
    Role,
    Several,
    Switch,
    Table,
    Text,
    Tier,
    Whole,
    up_to,
)
from bstprep.model.matching import pick
from bstprep.model.spelling import fold
from bstprep.model.words import (
    ACTIONS,
    CLOCK_KINDS,
    FORBIDDEN,
    MOMENTS,
    TAXED,
    TRIGGERS,
    ClockKind,
    Forbidden,
    Moment,
    Taxed,
    Trigger,
)

Size = Annotated[int, Whole(1, limits.SEGMENTS, "Segments.")]
Filled = Annotated[int, Whole(0, limits.SEGMENTS, "Segments ticked.")]
Source = Annotated[ClockKind, Choice(CLOCK_KINDS, "The final clock is locked until last.")]
OnFill = Annotated[str, Text("What happens when it fills.")]


Hidden = Annotated[bool, Switch("Kept from the players' screen and handouts.")]
ShownAs = Annotated[str, Label("The name that the players see, if it differs.")]
Victim = Literal["", "all", "attacker", "mark"]
# The odds count a ban on armor, and take it to hold for as long as its clock is open.
_LATER_BANS = tuple(move for move in FORBIDDEN if move != "armor")


class ClockTrigger(Table):
    """Something a clock does, and the moment it does it."""

    when: Annotated[Moment, Choice(MOMENTS, "The moment it fires.")]
    round: Annotated[int, Whole(1, 99, "The first round for `each_round`, or the `fuse`'s.")] = 1
    on: Annotated[Trigger, Choice(TRIGGERS, "The results that set off `attacked`.")] = "1-3"
    ticks: Annotated[int, Whole(0, 12, "Marked on the note card of `who`.")] = 0
    stress: Annotated[int, Whole(0, 12, "Marked by `who`.")] = 0
    who: Annotated[
        Victim, Choice(get_args(Victim), "Blank is the attacker if there is one, else all.")
    ] = ""
    clears: Annotated[int, Whole(0, limits.SEGMENTS, "Ticks that come off `target`.")] = 0
    target: Annotated[
        Literal["self", "other"], Choice(("self", "other"), "`other` is the fullest other clock.")
    ] = "self"
    deals: Annotated[
        int, Whole(0, limits.SEGMENTS, "Ticks that land on the fullest other clock.")
    ] = 0
    heat: Annotated[int, Whole(0, 9, "Added to the crew's heat, if it is tracked.")] = 0
    forbids: Annotated[
        list[Forbidden], Several(Choice(_LATER_BANS), "Moves ruled out from a `half` on.")
    ] = []
    taxes: Annotated[
        list[Taxed], Several(Choice(TAXED), "Moves that cost 1 more stress from a `half` on.")
    ] = []
    text: Annotated[str, Text("Read out when it fires.")] = ""
    notes: Notes = ""

    @property
    def by_the_round(self) -> bool:
        return self.when in ("each_round", "fuse")

    @property
    def has_outcome(self) -> bool:
        marks = self.ticks or self.stress or self.clears or self.deals or self.heat
        return bool(marks or self.forbids or self.taxes or self.text)

    @property
    def victim(self) -> Victim:
        return self.who or ("all" if self.by_the_round else "attacker")


class ClockRules(Table):
    """What a clock in a fight and an effect in a content file have in common."""

    text: Annotated[str, Text("What it does while it is open.")] = ""
    tell: Annotated[str, Text("What the players can see of it, with no numbers.")] = ""
    position: Annotated[int, Whole(-2, 2, "Shifts every roll's position while it is open.")] = 0
    effect: Annotated[int, Whole(-2, 2, "Shifts every attack's effect while it is open.")] = 0
    forbids: Annotated[
        list[Forbidden], Several(Choice(FORBIDDEN), "Moves ruled out while it is open.")
    ] = []
    taxes: Annotated[
        list[Taxed], Several(Choice(TAXED), "Moves that cost 1 more stress while it is open.")
    ] = []
    weak_to: Annotated[
        list[str], Several(Choice(ACTIONS), "Actions that attack it with +1 effect.")
    ] = []
    guards: Annotated[str, Label("A clock that is locked until this one is full.")] = ""
    triggers: Annotated[list[ClockTrigger], Role.ONE_TO_A_LINE] = up_to(limits.TRIGGERS)
    on_fill: OnFill = ""
    reaction: Annotated[str, Text("What it does when attacked with a `reacts_on` result.")] = ""
    reacts_on: Annotated[Trigger, Choice(TRIGGERS, "The results that set off its reaction.")] = (
        "1-5"
    )
    move: Annotated[str, Text("A boss's signature move.")] = ""

    @property
    def forbids_now(self) -> list[Forbidden]:
        return [*self.forbids, *(move for each in self._lasting() for move in each.forbids)]

    @property
    def taxes_now(self) -> list[Taxed]:
        return [*self.taxes, *(move for each in self._lasting() for move in each.taxes)]

    def _lasting(self) -> list[ClockTrigger]:
        """The triggers whose bans and taxes have begun."""
        return self.triggers if isinstance(self, Clock) and self.halved else []


class _ClockFace(Table):
    """The keys that are written first."""

    name: Annotated[str, Name("Unique in its encounter.")]
    kind: Source = "tier"
    size: Size
    filled: Filled = 0


class Clock(ClockRules, _ClockFace):
    """One of the enemy's clocks."""

    always_written = ("kind", "filled")

    head_start: Annotated[
        int, Whole(0, limits.SEGMENTS, "Segments it starts with, as an enemy caught unready does.")
    ] = 0
    mark: Annotated[str, Label("The character it singles out."), Role.MENTIONS] = ""
    hidden: Hidden = False
    shown_as: ShownAs = ""
    fled: Annotated[bool, Switch("This enemy has left the fight.")] = False
    halved: Annotated[bool, Switch("Its `half` moment has passed.")] = False
    drawn_as: Annotated[str, Label("The effect it was drawn from, if its name differs.")] = ""
    notes: Notes = ""

    @property
    def is_open(self) -> bool:
        return self.filled < self.size and not self.fled

    @property
    def is_begun(self) -> bool:
        """Whether a fight has left its mark on it."""
        return self.fled or self.filled > self.head_start

    def is_guarding(self, other: "Clock") -> bool:
        return bool(self.guards) and fold(self.guards) == fold(other.name)

    def locks(self, other: "Clock") -> bool:
        """Whether `other` cannot be attacked while this one is open."""
        if other.kind == "final":
            return self.kind != "final"
        return self.is_guarding(other)


class LongClock(Table):
    """A long-term project or a faction's clock."""

    always_written = ("filled",)
    name: Annotated[str, Name("Unique among projects and faction clocks.")]
    size: Size
    filled: Filled = 0
    owner: Annotated[str, Label("The character or faction behind it.")] = ""
    on_fill: OnFill = ""
    repeats: Annotated[bool, Switch("It starts again from empty each time it fills.")] = False
    hidden: Hidden = False
    shown_as: ShownAs = ""
    notes: Notes = ""

    @property
    def with_owner(self) -> str:
        """When two factions have one aim, the second's clock has its owner in its name already."""
        owner = f" ({self.owner})" if self.owner else ""
        return self.name.removesuffix(owner) + owner


class Encounter(Table):
    """A prepared fight."""

    always_written = ("tier",)
    name: Annotated[str, Name("Unique in the campaign.")]
    tier: Annotated[int, Tier("The enemy's tier.")] = 0
    theme: Annotated[str, Label("Where new and rerolled clocks are drawn from.")] = ""
    faction: Annotated[str, Label("The faction that the enemy belongs to.")] = ""
    seed: Annotated[str, Label("The seed it was drawn with.")] = ""
    won: Annotated[bool, Switch("Won on paper, whatever its clocks show.")] = False
    notes: Notes = ""
    clocks: Annotated[list[Clock], Role.BY_NAME, Role.HEADED] = up_to(limits.CLOCKS)

    @property
    def was_fought(self) -> bool:
        return any(clock.is_begun for clock in self.clocks)

    @property
    def open_clocks(self) -> list[Clock]:
        """In the order they are attacked: as in the file, but the final one last."""
        return sorted((c for c in self.clocks if c.is_open), key=lambda c: c.kind == "final")

    def keepers(self, clock: Clock) -> list[Clock]:
        """The open clocks that must be full before this one can be attacked."""
        return [other for other in self.clocks if other.is_open and other.locks(clock)]

    def is_locked(self, clock: Clock) -> bool:
        return bool(self.keepers(clock))

    def numbered(self, typed: str) -> Clock | None:
        """The clock with this number, unless a clock has the number for its name."""
        typed = typed.strip()
        by_number = {str(number): clock for number, clock in enumerate(self.clocks, 1)}
        return None if any(c.name == typed for c in self.clocks) else by_number.get(typed)

    def clock(self, typed: str) -> Clock:
        return self.numbered(typed) or pick(typed, self.clocks, "clock")
