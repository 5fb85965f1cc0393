"""The whole campaign file."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.character import Character
from bstprep.model.duel import Duel
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.fields import (
    Choice,
    Name,
    Notes,
    Switch,
    Table,
    Text,
    Tracked,
    Whole,
    roll_call,
)
from bstprep.model.fight import Fight
from bstprep.model.matching import pick
from bstprep.model.printing import Printing
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import Humour

FORMAT = 1

Deed = Literal["recover", "free", "vice", "project", "mend", "other"]


class Crew(Table):
    """What the crew holds in common."""

    coin: Annotated[int | None, Tracked("Leave it out and coin never blocks anything.")] = None
    rep: Annotated[int | None, Tracked("Leave it out and rep never blocks anything.")] = None
    at_war: Annotated[bool, Switch("War cuts downtime activities.")] = False
    notes: Notes = ""


class Session(Table):
    """The game night."""

    number: Annotated[int, Whole(0, limits.COUNT, "The latest night begun.")] = 0
    open: Annotated[bool, Switch("Between `session start` and `session end`.")] = False
    notes: Notes = ""


class Activity(Table):
    """One thing done in this downtime."""

    who: Annotated[str, Name("The character.")]
    what: Annotated[Deed, Choice(get_args(Deed), "All but `free` use an activity.")]
    notes: Notes = ""


class Downtime(Table):
    """The downtime under way."""

    done: list[Activity] = Field(default_factory=list, max_length=limits.MEMBERS)
    mended: Annotated[list[str], roll_call("Whose wounds have mended their one step.")] = []
    notes: Notes = ""

    def deeds(self, who: str) -> list[Deed]:
        return [activity.what for activity in self.done if activity.who == who]


class Campaign(Table):
    """A bstprep campaign, format 1."""

    always_written = ("format",)
    format: Annotated[int, Whole(1, FORMAT, "The version of this file's layout.")] = FORMAT
    name: Annotated[str, Name("The campaign's title.")]
    content: Annotated[str, Text("A file of your own effects, gear and talents.")] = ""
    notes: Notes = ""
    rules: Ruleset = Field(default_factory=Ruleset)
    printing: Printing = Field(default_factory=Printing)
    crew: Crew = Field(default_factory=Crew)
    session: Session = Field(default_factory=Session)
    fight: Fight | None = None
    duel: Duel | None = None
    downtime: Downtime | None = None
    characters: list[Character] = Field(default_factory=list, max_length=limits.CHARACTERS)
    npcs: list[Character] = Field(default_factory=list, max_length=limits.CHARACTERS)
    projects: list[LongClock] = Field(default_factory=list, max_length=limits.ENCOUNTERS)
    factions: list[LongClock] = Field(default_factory=list, max_length=limits.ENCOUNTERS)
    encounters: list[Encounter] = Field(default_factory=list, max_length=limits.ENCOUNTERS)

    @property
    def everyone(self) -> list[Character]:
        return [*self.characters, *self.npcs]

    @property
    def long_clocks(self) -> list[LongClock]:
        return [*self.projects, *self.factions]

    @property
    def active(self) -> list[Character]:
        return [character for character in self.characters if not character.is_retired]

    @property
    def scoundrels(self) -> list[Character]:
        """Who joins a clock fight unless the GM says otherwise."""
        return [character for character in self.active if character.plays_blades] or self.active

    def who(self, typed: str) -> Character:
        if not self.everyone:
            raise Refused("There are no characters yet. Add one with: bstprep pc add NAME")
        return pick(typed, self.everyone, "character")

    def is_npc(self, character: Character) -> bool:
        return any(npc.name == character.name for npc in self.npcs)

    def encounter(self, typed: str | None = None) -> Encounter:
        """The one named; otherwise the one being fought; otherwise the last in the file."""
        if not self.encounters:
            raise Refused(
                "No encounter is saved yet. Make one with: bstprep encounter --tier 2 --save NAME"
            )
        if typed is not None:
            return pick(typed, self.encounters, "encounter")
        if self.fight:
            return next(e for e in self.encounters if e.name == self.fight.encounter)
        return self.encounters[-1]

    def fullest(self, character: Character, humour: Humour) -> int:
        """A humour's maximum, which for Tears is higher while wounded."""
        pain = 2 * self.rules.wound_steps(character.wounds) if humour == "tears" else 0
        return min(limits.POOL, character.max_humours[humour] + pain)
