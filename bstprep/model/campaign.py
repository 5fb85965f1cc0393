"""The whole campaign file."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import Field, PrivateAttr

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.abilities import Ability, Held
from bstprep.model.character import HEALING_SEGMENTS, STRESS_BOXES, Character
from bstprep.model.duel import Duel
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.faction import Faction
from bstprep.model.fields import (
    Choice,
    Name,
    Notes,
    Role,
    Several,
    Switch,
    Table,
    Text,
    Tier,
    Tracked,
    Whole,
    roll_call,
)
from bstprep.model.fight import Fight
from bstprep.model.matching import pick
from bstprep.model.printing import Printing
from bstprep.model.ruleset import Ruleset
from bstprep.model.spelling import fold, fold_key
from bstprep.model.words import Humour

FORMAT = 1

Deed = Literal["recover", "free", "vice", "project", "mend", "other"]


class Crew(Table):
    """What the crew holds in common."""

    coin: Annotated[int | None, Tracked("Leave it out and coin never blocks anything.")] = None
    rep: Annotated[int | None, Tracked("Leave it out and rep never blocks anything.")] = None
    heat: Annotated[int | None, Tracked("Leave it out and heat is not counted.")] = None
    wanted: Annotated[int, Whole(0, 4, "The wanted level.")] = 0
    tier: Annotated[int, Tier("The crew's tier.")] = 0
    hold: Annotated[Literal["weak", "strong"], Choice(("weak", "strong"), "On that tier.")] = (
        "strong"
    )
    abilities: Annotated[list[str], Several(Name(), "Names from `bstprep abilities`.")] = []
    at_war: Annotated[bool, Switch("War cuts downtime activities.")] = False
    notes: Notes = ""


class Session(Table):
    """The game night."""

    number: Annotated[int, Whole(0, limits.COUNT, "The latest night begun.")] = 0
    open: Annotated[bool, Switch("Between `session start` and `session end`.")] = False
    notes: Notes = ""


class Activity(Table):
    """One thing done in this downtime."""

    who: Annotated[str, Name("The character."), Role.MENTIONS]
    what: Annotated[Deed, Choice(get_args(Deed), "All but `free` use an activity.")]
    notes: Notes = ""


class Downtime(Table):
    """The downtime under way."""

    done: Annotated[list[Activity], Role.HEADED] = Field(
        default_factory=list, max_length=limits.MEMBERS
    )
    mended: Annotated[
        list[str], roll_call("Whose wounds have mended their one step."), Role.MENTIONS
    ] = []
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
    characters: Annotated[list[Character], Role.BY_NAME] = Field(
        default_factory=list, max_length=limits.CHARACTERS
    )
    npcs: Annotated[list[Character], Role.BY_NAME] = Field(
        default_factory=list, max_length=limits.CHARACTERS
    )
    projects: Annotated[list[LongClock], Role.BY_NAME] = Field(
        default_factory=list, max_length=limits.ENCOUNTERS
    )
    factions: Annotated[list[LongClock], Role.BY_NAME] = Field(
        default_factory=list, max_length=limits.ENCOUNTERS
    )
    score_clocks: Annotated[list[LongClock], Role.BY_NAME] = Field(
        default_factory=list, max_length=limits.CLOCKS
    )
    faction_sheets: Annotated[list[Faction], Role.BY_NAME] = Field(
        default_factory=list, max_length=limits.ENCOUNTERS
    )
    encounters: Annotated[list[Encounter], Role.BY_NAME] = Field(
        default_factory=list, max_length=limits.ENCOUNTERS
    )

    _ability_book: dict[str, Ability] = PrivateAttr(default_factory=dict)

    @property
    def has_abilities(self) -> bool:
        return bool(self.crew.abilities or any(who.abilities for who in self.everyone))

    def learn(self, abilities: Iterable[Ability]) -> None:
        """Take in the rules of special abilities. The file holds only their names."""
        self._ability_book = {fold_key(ability.name): ability for ability in abilities}

    def abilities_of(self, who: Character | None) -> list[Held]:
        """Their own and the crew's, each once. One that nobody has described changes nothing."""
        own = who.abilities if who else []
        held: dict[tuple[str, str], Held] = {}
        for written in own if who and self.is_npc(who) else [*own, *self.crew.abilities]:
            name, _, choice = (part.strip() for part in written.rstrip(") ").partition("("))
            ability = self._ability_book.get(fold_key(name)) or Ability(name=written)
            held.setdefault((fold_key(ability.name), fold(choice)), Held(ability, choice))
        return list(held.values())

    def stress_boxes(self, who: Character) -> int:
        """A `max_stress` that already allows for an ability is not raised again."""
        more = sum(each.ability.stress_boxes for each in self.abilities_of(who))
        return max(who.max_stress, min(who.max_stress, STRESS_BOXES) + more)

    def healing_segments(self, who: Character) -> int:
        """A `healing_size` that already allows for an ability is not cut again."""
        fewer = sum(each.ability.healing_shorter for each in self.abilities_of(who))
        return max(1, min(who.healing_size, max(who.healing_size, HEALING_SEGMENTS) - fewer))

    def side_of(self, who: Character) -> str:
        return fold(who.side) or ("foes" if self.is_npc(who) else "crew")

    @property
    def everyone(self) -> list[Character]:
        return [*self.characters, *self.npcs]

    @property
    def long_clocks(self) -> list[LongClock]:
        return [*self.projects, *self.factions, *self.score_clocks]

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
