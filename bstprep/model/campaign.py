"""The whole campaign file."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, PrivateAttr, model_validator

from bstprep.errors import Malformed, NoSuchName
from bstprep.model import limits
from bstprep.model.abilities import Ability, Held, name_and_choice
from bstprep.model.action_names import ActionNames, rekey_sheets
from bstprep.model.character import HEALING_SEGMENTS, STRESS_BOXES, XP_BOXES, Character
from bstprep.model.duel import Duel
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.faction import WAR, Faction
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
    Tracked,
    Whole,
    roll_call,
    up_to,
)
from bstprep.model.fight import Fight
from bstprep.model.matching import ambiguous, called, candidates, fitting, match, pick
from bstprep.model.printing import Printing
from bstprep.model.ruleset import Ruleset
from bstprep.model.score import PreparedScore, Score
from bstprep.model.spelling import fold, fold_key
from bstprep.model.words import ACTIONS, ARMORS, HUMOURS, Armor, Humour

FORMAT = 1
HEAT_BOXES = 9
REP_BOXES = 12
MOST_WANTED = 4
MOST_TURF = 6
CREW_XP_BOXES = 10

Deed = Literal["recover", "free", "vice", "project", "mend", "heat", "train", "acquire", "other"]
ThreadKind = Literal["", "favour", "debt", "boss", "entanglement"]
CohortHarm = Literal["", "weakened", "impaired", "broken", "dead"]
COHORT_HARM: tuple[CohortHarm, ...] = get_args(CohortHarm)
_LEVELS = {"none": "", **{str(level): word for level, word in enumerate(COHORT_HARM)}}


class Cohort(Table):
    """A gang or an expert who works for the crew."""

    name: Annotated[str, Name("Unique among cohorts.")]
    quality: Annotated[int, Whole(0, 9, "The dice that they roll.")] = 0
    harm: Annotated[
        CohortHarm, Choice(COHORT_HARM, "Each downtime heals one level.", **_LEVELS)
    ] = ""
    notes: Notes = ""


class Thread(Table):
    """Some open business, which later jobs may come from."""

    text: Annotated[str, Text("What is owed, promised or unfinished.")]
    faction: Annotated[str, Label("The faction that it concerns.")] = ""
    kind: Annotated[ThreadKind, Choice(get_args(ThreadKind), "Blank for one that you typed.")] = ""
    who: Annotated[str, Label("The client or the boss, or the entanglement's name.")] = ""
    notes: Notes = ""


class Crew(Table):
    """What the crew holds in common."""

    name: Annotated[str, Label("What the crew is called.")] = ""
    type: Annotated[str, Label("Such as Smugglers or Assassins. Jobs suit it.")] = ""
    lair: Annotated[str, Label("Where they hide out.")] = ""
    coin: Annotated[int | None, Tracked("Leave it out and coin never blocks anything.")] = None
    rep: Annotated[int | None, Tracked("Leave it out and rep never blocks anything.")] = None
    heat: Annotated[int | None, Tracked("Leave it out and heat is not counted.")] = None
    wanted: Annotated[int, Whole(0, MOST_WANTED, "The wanted level.")] = 0
    tier: Annotated[int, Tier("The crew's tier.")] = 0
    hold: Annotated[Literal["weak", "strong"], Choice(("weak", "strong"), "On that tier.")] = (
        "strong"
    )
    turf: Annotated[int, Whole(0, MOST_TURF, "Each takes one box off the rep track.")] = 0
    xp: Annotated[int, Whole(0, limits.POOL, "Marks on the crew's own track.")] = 0
    xp_size: Annotated[int, Whole(1, 30, "Boxes on that track.")] = CREW_XP_BOXES
    abilities: Annotated[list[str], Several(Name(), "Names from `bstprep abilities`.")] = []
    training: Annotated[
        list[str], Several(Choice(tuple(XP_BOXES)), "Tracks on which training marks 2 XP.")
    ] = []
    mastery: Annotated[bool, Switch("The upgrade that allows a fourth dot in an action.")] = False
    at_war: Annotated[bool, Switch("War cuts downtime activities.")] = False
    track_xp: Annotated[
        Literal["auto", "on", "off"],
        Choice(("auto", "on", "off"), "`auto` speaks of XP once you keep heat, factions or XP."),
    ] = "auto"
    claims: Annotated[list[str], Several(Name(), "What they have seized.")] = []
    upgrades: Annotated[list[str], Several(Name(), "Such as a boat or a vault.")] = []
    notes: Notes = ""
    cohorts: Annotated[list[Cohort], Role.BY_NAME, Role.HEADED] = up_to(limits.LIST)

    @property
    def rep_boxes(self) -> int:
        return REP_BOXES - self.turf


class Session(Table):
    """The game night."""

    number: Annotated[int, Whole(0, limits.COUNT, "The latest night begun.")] = 0
    open: Annotated[bool, Switch("Between `session start` and `session end`.")] = False
    notes: Notes = ""


class Activity(Table):
    """One thing done in this downtime."""

    who: Annotated[str, Name("The character."), Role.MENTIONS]
    what: Annotated[Deed, Choice(get_args(Deed), "All but `free` use an activity.")]
    track: Annotated[str, Choice(("", *XP_BOXES), "What they trained.")] = ""
    ability: Annotated[str, Label("The ability that spared its price.")] = ""
    notes: Notes = ""


class Downtime(Table):
    """The downtime under way."""

    done: Annotated[list[Activity], Role.HEADED] = up_to(limits.MEMBERS)
    mended: Annotated[
        list[str], roll_call("Whose wounds have mended their one step."), Role.MENTIONS
    ] = []
    overindulged: Annotated[
        list[str], roll_call("Who has yet to pick what comes of it."), Role.MENTIONS
    ] = []
    score_settled: Annotated[bool, Switch("`score end` has paid for the last score.")] = False
    notes: Notes = ""

    def deeds(self, who: str) -> list[Deed]:
        return [activity.what for activity in self.done if activity.who == who]


class Campaign(Table):
    """A bstprep campaign, format 1."""

    always_written = ("format",)
    format: Annotated[int, Whole(1, FORMAT, "The version of this file's layout.")] = FORMAT
    name: Annotated[str, Name("The campaign's title.")]
    content: Annotated[str, Text("A file of your own effects, gear and talents.")] = ""
    used_effects: Annotated[
        list[str],
        Several(Name(), "From fights no longer saved; new encounters avoid them.", limits.MEMBERS),
    ] = []
    past_jobs: Annotated[
        list[str], Several(Name(), "Jobs that were started; new scores avoid them.", limits.MEMBERS)
    ] = []
    between_scores: Annotated[
        bool, Switch("Downtime has ended, so the next fight or roll begins a score.")
    ] = False
    notes: Notes = ""
    rules: Ruleset = Field(default_factory=Ruleset)
    action_names: ActionNames = Field(default_factory=ActionNames)
    printing: Printing = Field(default_factory=Printing)
    crew: Crew = Field(default_factory=Crew)
    session: Session = Field(default_factory=Session)
    score: Score | None = None
    fight: Fight | None = None
    duel: Duel | None = None
    downtime: Downtime | None = None
    characters: Annotated[list[Character], Role.BY_NAME] = up_to(limits.CHARACTERS)
    npcs: Annotated[list[Character], Role.BY_NAME] = up_to(limits.CHARACTERS)
    projects: Annotated[list[LongClock], Role.BY_NAME] = up_to(limits.ENCOUNTERS)
    factions: Annotated[list[LongClock], Role.BY_NAME] = up_to(limits.ENCOUNTERS)
    score_clocks: Annotated[list[LongClock], Role.BY_NAME] = up_to(limits.CLOCKS)
    faction_sheets: Annotated[list[Faction], Role.BY_NAME] = up_to(limits.ENCOUNTERS)
    encounters: Annotated[list[Encounter], Role.BY_NAME] = up_to(limits.ENCOUNTERS)
    prepared_scores: Annotated[list[PreparedScore], Role.BY_NAME] = up_to(limits.LIST)
    threads: list[Thread] = up_to(limits.ENCOUNTERS)

    _ability_book: dict[str, Ability] = PrivateAttr(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _under_our_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("action_names"):
            rekey_sheets(data)
        return data

    @property
    def has_abilities(self) -> bool:
        return bool(self.crew.abilities or any(who.abilities for who in self.everyone))

    def learn(self, abilities: Iterable[Ability]) -> None:
        """Take in the rules of special abilities. The file holds only their names."""
        self._ability_book = {fold_key(ability.name): ability for ability in abilities}

    @property
    def ability_book(self) -> list[Ability]:
        return list(self._ability_book.values())

    def held(self, written: str) -> Held:
        """One line of a sheet's `abilities`. One that nobody has described changes nothing."""
        if ability := self._ability_book.get(fold_key(written)):
            return Held(ability)
        name, choice = name_and_choice(written)
        if not (ability := self._ability_book.get(fold_key(name))):
            return Held(Ability(name=written), known=False)
        actions = self.actions_called(choice) if ability.leading_costs else []
        return Held(ability, actions[0] if len(actions) == 1 else choice)

    def abilities_of(self, who: Character | None) -> list[Held]:
        """Their own and the crew's, each once."""
        own = who.abilities if who else []
        held: dict[tuple[str, str], Held] = {}
        for written in own if who and self.is_npc(who) else [*own, *self.crew.abilities]:
            each = self.held(written)
            # Only an ability that is for one action can be taken again, for another.
            choice = fold(each.choice) if each.ability.leading_costs else ""
            held.setdefault((fold_key(each.ability.name), choice), each)
        return list(held.values())

    def powers(self, who: Character) -> list[Ability]:
        """The rules of all the abilities that they hold."""
        return [held.ability for held in self.abilities_of(who)]

    def ability_title(self, held: Held) -> str:
        choice = self.action_name(held.choice) if held.choice in ACTIONS else held.choice
        return f"{held.ability.name} ({choice})" if choice else held.ability.name

    def armor_boxes(self, who: Character) -> list[Armor]:
        """Those on the sheet, and the special box that comes with an ability."""
        special = any(each.gives_armor for each in self.powers(who))
        return [box for box in ARMORS if box in who.armor or (special and box == "special")]

    def armor_left(self, who: Character) -> list[Armor]:
        return [box for box in self.armor_boxes(who) if box not in who.armor_used]

    def recovery_dice(self, who: Character) -> int:
        """A `healing_bonus` that already allows for an ability is not raised again."""
        more = sum(each.recovery_dice for each in self.powers(who))
        return max(who.healing_bonus, more)

    def stress_boxes(self, who: Character) -> int:
        """A `max_stress` that already allows for an ability is not raised again."""
        more = sum(each.stress_boxes for each in self.powers(who))
        return max(who.max_stress, min(who.max_stress, STRESS_BOXES) + more)

    def healing_segments(self, who: Character) -> int:
        """A `healing_size` that already allows for an ability is not cut again."""
        fewer = sum(each.healing_shorter for each in self.powers(who))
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
        return [character for character in self.characters if character.is_active]

    @property
    def scoundrels(self) -> list[Character]:
        """Who joins a clock fight unless the GM says otherwise."""
        return [character for character in self.active if character.plays_blades] or self.active

    def spellings_of(self, who: Character) -> list[str]:
        return [who.name, who.alias] if who.alias else [who.name]

    def whom(self, typed: str) -> list[Character]:
        """All who a typed word could mean. A whole street name beats part of a name."""
        people = self.everyone
        named = fitting(typed, people)
        if called(typed, named):
            return named
        known = [people[n] for n in candidates(typed, [who.alias for who in people])]
        return known if any(fold(who.alias) == fold(typed) for who in known) else named or known

    def who(self, typed: str) -> Character:
        if not self.everyone:
            raise NoSuchName(
                "There are no characters yet.", hint="Add one with: bstprep pc add NAME"
            )
        if len(found := self.whom(typed)) == 1:
            return found[0]
        if found:
            raise ambiguous(typed, [who.name for who in found], "character")
        return pick(typed, self.everyone, "character")

    def action_name(self, key: str) -> str:
        """What this table calls an action, in lower case unless they wrote it otherwise."""
        return getattr(self.action_names, key) or key

    def actions_called(self, typed: str) -> list[str]:
        """The keys of all the actions that a word could mean. The table's own names come first."""
        theirs = candidates(typed, [self.action_name(key) for key in ACTIONS])
        return [ACTIONS[n] for n in theirs or candidates(typed, ACTIONS)]

    def action(self, typed: str) -> str:
        if len(found := self.actions_called(typed)) == 1:
            return found[0]
        return ACTIONS[match(typed, [self.action_name(k) for k in ACTIONS], "action", Malformed)]

    def faction(self, typed: str) -> Faction:
        if not self.faction_sheets:
            raise NoSuchName(
                "There are no factions yet.", hint="Add one with: bstprep faction add NAME tier=2"
            )
        return pick(typed, self.faction_sheets, "faction")

    def clocks_of(self, faction: Faction) -> list[LongClock]:
        return [clock for clock in self.factions if fold(clock.owner) == fold(faction.name)]

    def owner_of(self, clock: LongClock) -> Faction | None:
        return called(clock.owner, self.faction_sheets)

    @property
    def at_war(self) -> bool:
        return self.crew.at_war or any(each.status == WAR for each in self.faction_sheets)

    @property
    def activities(self) -> int:
        """How many each character has in a downtime."""
        return self.rules.activities_at_war if self.at_war else self.rules.activities

    @property
    def tier_and_hold(self) -> tuple[int, str]:
        """The tier and hold that count now. War costs one hold for as long as it lasts."""
        crew = self.crew
        if not self.at_war:
            return crew.tier, crew.hold
        if crew.hold == "strong" or crew.tier == 0:
            return crew.tier, "weak"
        return crew.tier - 1, "strong"

    @property
    def tracks_crew(self) -> bool:
        """Whether bstprep keeps the crew's coin, rep, heat or factions."""
        counts = (self.crew.coin, self.crew.rep, self.crew.heat)
        return bool(self.faction_sheets) or any(count is not None for count in counts)

    @property
    def tracks_xp(self) -> bool:
        """Whether XP is announced. Attribute marks do not count, as desperate rolls add them."""
        if self.crew.track_xp != "auto":
            return self.crew.track_xp == "on"
        marked = self.crew.xp > 0 or any(who.xp.playbook for who in self.characters)
        return marked or self.crew.heat is not None or bool(self.faction_sheets)

    def is_npc(self, character: Character) -> bool:
        return any(npc.name == character.name for npc in self.npcs)

    def encounter(self, typed: str | None = None) -> Encounter:
        """The one named; otherwise the one being fought; otherwise the last in the file."""
        if not self.encounters:
            raise NoSuchName(
                "No encounter is saved yet.",
                hint="Make one with: bstprep encounter --tier 2 --save NAME",
            )
        if typed is not None:
            return pick(typed, self.encounters, "encounter")
        if self.fight:
            return next(e for e in self.encounters if e.name == self.fight.encounter)
        return self.encounters[-1]

    def is_being_fought(self, encounter: Encounter) -> bool:
        return self.fight is not None and self.fight.encounter == encounter.name

    @property
    def called_clock(self) -> Clock | None:
        """The clock of the fight that the duel under way is against, if it was called out."""
        if not (self.fight and self.duel and self.duel.clock):
            return None
        return called(self.duel.clock, self.encounter().clocks)

    def has_spent_humours(self, who: Character) -> bool:
        return any(who.humours[humour] < self.fullest(who, humour) for humour in HUMOURS)

    def fullest(self, character: Character, humour: Humour) -> int:
        """A humour's maximum, which for Tears is higher while wounded."""
        pain = 2 * self.rules.wound_steps(character.wounds) if humour == "tears" else 0
        return min(limits.POOL, character.max_humours[humour] + pain)
