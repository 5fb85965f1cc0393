"""A character: the Blades sheet, the Blood, Sweat & Tears sheet, or both."""

from typing import Annotated, Literal

from pydantic import Field

from bstprep.model import limits
from bstprep.model.fields import Choice, Label, Name, Notes, Several, Switch, Table, Whole, up_to
from bstprep.model.words import (
    ACTIONS,
    APPROACHES,
    ARMORS,
    ATTRIBUTES,
    HUMOURS,
    POSITIONS,
    TEMPERAMENTS,
    Armor,
    Position,
    Temperament,
)

STRESS_BOXES = 9
HEALING_SEGMENTS = 4
MOST_COIN = 4
MOST_STASH = 40
LOADS = {"light": 3, "normal": 5, "heavy": 6}
XP_BOXES = {"insight": 6, "prowess": 6, "resolve": 6, "playbook": 8}

Dots = Annotated[int, Whole(0, 6)]
Points = Annotated[int, Whole(0, limits.POOL)]
Boxes = Annotated[int, Whole(1, 30)]


class Ratings(Table):
    """A table of numbers by name."""

    # Left out of JSON when empty, so that a script can sum the table.
    notes: Notes = Field(default="", exclude_if=lambda notes: not notes)

    def __getitem__(self, key: str) -> int:
        value: int = getattr(self, key)
        return value

    def __setitem__(self, key: str, value: int) -> None:
        setattr(self, key, value)


class Actions(Ratings):
    """Dots in each action."""

    hunt: Dots = 0
    study: Dots = 0
    survey: Dots = 0
    tinker: Dots = 0
    finesse: Dots = 0
    prowl: Dots = 0
    skirmish: Dots = 0
    wreck: Dots = 0
    attune: Dots = 0
    command: Dots = 0
    consort: Dots = 0
    sway: Dots = 0


class Approaches(Ratings):
    """Unwounded ratings. A player's character has a 1, a 2 and a 3."""

    always_written = APPROACHES
    power: Points = 0
    technique: Points = 0
    cunning: Points = 0


class Humours(Ratings):
    """Points in each humour."""

    always_written = HUMOURS
    blood: Points = 10
    sweat: Points = 10
    tears: Points = 10


class Amounts(Ratings):
    """Some points of each humour."""

    blood: Points = 0
    sweat: Points = 0
    tears: Points = 0


class Experience(Ratings):
    """Marks on each track."""

    insight: Points = 0
    prowess: Points = 0
    resolve: Points = 0
    playbook: Points = 0


class TrackSizes(Ratings):
    """Boxes on each XP track."""

    insight: Boxes = XP_BOXES["insight"]
    prowess: Boxes = XP_BOXES["prowess"]
    resolve: Boxes = XP_BOXES["resolve"]
    playbook: Boxes = XP_BOXES["playbook"]


class Harm(Table):
    """One filled harm slot."""

    always_written = ("name",)
    level: Annotated[int, Whole(1, 4, "4 is fatal or a catastrophe.")]
    name: Annotated[str, Name("What hurts.")] = "Hurt"
    treated: Annotated[bool, Switch("A healer has seen it, so free recovery helps.")] = False
    resisted: Annotated[bool, Switch("It has been resisted, and cannot be again.")] = False
    just_given: Annotated[
        int, Whole(0, 4, "The level that you gave, until they roll. Resisting lowers this harm.")
    ] = 0
    passed_over: Annotated[bool, Switch("Pending harm is answered before this one.")] = False
    notes: Notes = ""


class Character(Table):
    """A player's character under `characters`, or the GM's under `npcs`."""

    name: Annotated[str, Name("Unique among characters and npcs.")]
    alias: Annotated[str, Label("Their street name.")] = ""
    playbook: Annotated[str, Label("Such as Lurk or Cutter.")] = ""
    vice: Annotated[str, Label("How they let off stress.")] = ""
    friend: Annotated[str, Label("Someone who would help them.")] = ""
    rival: Annotated[str, Label("Someone who would not.")] = ""
    coin: Annotated[int, Whole(0, limits.POOL, "Their own, apart from the crew's.")] = 0
    stash: Annotated[int, Whole(0, MOST_STASH, "Coin put by for their retirement.")] = 0
    load: Annotated[int, Whole(0, 12, "Or light, normal or heavy, for 3, 5 or 6.", **LOADS)] = 0
    items: Annotated[list[str], Several(Name(), "What they carry.")] = []
    lost_purveyor: Annotated[bool, Switch("Overindulged, and must find another.")] = False
    stress: Annotated[int, Whole(0, 30, "Boxes marked.")] = 0
    max_stress: Annotated[int, Whole(1, 30, "Marking this box is a trauma.")] = STRESS_BOXES
    trauma: Annotated[list[str], Several(Name(), "Any words.")] = []
    max_trauma: Annotated[int, Whole(1, 9, "This many traumas retire them.")] = 4
    fresh_trauma: Annotated[bool, Switch("Took a trauma since the last downtime.")] = False
    out_of_score: Annotated[bool, Switch("A trauma took them out of this score.")] = False
    away: Annotated[bool, Switch("In prison, or otherwise out of all play for now.")] = False
    retired: Annotated[bool, Switch("Out of fights and downtime.")] = False
    ticks: Annotated[int, Whole(0, limits.SEGMENTS, "On the note card's open clock.")] = 0
    pending_harm: Annotated[int, Whole(0, 999, "Card clocks filled and not yet answered.")] = 0
    protected_harm: Annotated[int, Whole(0, 999, "Of those, how many were taken for others.")] = 0
    healing: Annotated[int, Whole(0, limits.SEGMENTS, "Ticks on the healing clock.")] = 0
    healing_lost: Annotated[
        int, Whole(0, limits.SEGMENTS, "Ticks that come back if harm just given is avoided.")
    ] = 0
    healing_size: Annotated[int, Whole(1, 12, "Segments of the healing clock.")] = HEALING_SEGMENTS
    healing_bonus: Annotated[int, Whole(0, 6, "Standing bonus dice on recovery rolls.")] = 0
    harm: list[Harm] = up_to(limits.LIST)
    actions: Actions = Field(default_factory=Actions)
    abilities: Annotated[list[str], Several(Name(), "Names from `bstprep abilities`.")] = []
    free_assists_used: Annotated[int, Whole(0, 99, "In this score, by an ability.")] = 0
    dared: Annotated[str, Label("The ability that costs a die to resist their last roll.")] = ""
    engaged_at: Annotated[
        Position | Literal[""], Choice(("", *POSITIONS), "The position of their first roll.")
    ] = ""
    xp: Experience = Field(default_factory=Experience)
    xp_size: TrackSizes = Field(default_factory=TrackSizes)
    unplaced_xp: Annotated[
        int, Whole(0, limits.POOL, "From desperate rolls with no action named.")
    ] = 0
    armor: Annotated[list[Armor], Several(Choice(ARMORS), "The boxes they have.")] = ["armor"]
    armor_used: Annotated[list[Armor], Several(Choice(ARMORS), "The boxes marked.")] = []
    approaches: Approaches = Field(default_factory=Approaches)
    humours: Humours = Field(default_factory=Humours)
    max_humours: Humours = Field(default_factory=Humours)
    wounds: Annotated[int, Whole(0, 3, "The third ends their fight.")] = 0
    wounds_treated: Annotated[bool, Switch("Treated since the latest wound.")] = False
    scars: Annotated[list[str], Several(Name(), "One for each third wound.")] = []
    gear: Annotated[list[str], Several(Name(), "Names from `bstprep gear`.")] = []
    talents: Annotated[list[str], Several(Name(), "Names from `bstprep gear`.")] = []
    lost_reputation: Annotated[list[str], Several(Name(), "Who they lost standing with.")] = []
    recouped: Annotated[
        list[str], Several(Choice(HUMOURS), "Recouped since the last contest or rest.")
    ] = []
    side: Annotated[str, Label('In a duel. Blank is "crew", or "foes" for a GM character.')] = ""
    temperament: Annotated[
        Temperament, Choice(TEMPERAMENTS, "How bstprep bids for a GM character.")
    ] = "steady"
    notes: Notes = ""

    def attribute(self, name: str) -> int:
        return sum(self.actions[action] > 0 for action in ATTRIBUTES[name])

    @property
    def full_tracks(self) -> list[str]:
        """The XP tracks that hold an advance to spend."""
        return [track for track in XP_BOXES if self.xp[track] >= self.xp_size[track]]

    @property
    def is_retired(self) -> bool:
        return self.retired or len(self.trauma) >= self.max_trauma

    @property
    def is_active(self) -> bool:
        return not (self.is_retired or self.away)

    @property
    def usual_position(self) -> Position:
        """Where a roll stands when the table names no position."""
        return self.engaged_at or "risky"

    def keep_harm(self) -> None:
        """The moment to resist the harm just given has passed."""
        self.healing_lost = 0
        for harm in self.harm:
            harm.just_given = 0
            harm.passed_over = False

    @property
    def has_actions(self) -> bool:
        return any(self.actions[action] for action in ACTIONS)

    @property
    def armor_left(self) -> list[Armor]:
        return [box for box in ARMORS if box in self.armor and box not in self.armor_used]

    @property
    def plays_duels(self) -> bool:
        """Whether they have a Blood, Sweat & Tears sheet."""
        rated = any(self.approaches[approach] for approach in APPROACHES)
        spent = any(self.humours[humour] != self.max_humours[humour] for humour in HUMOURS)
        return bool(rated or spent or self.wounds)

    @property
    def plays_blades(self) -> bool:
        """Whether they have a Blades sheet. A bare name counts as one."""
        marked = self.stress or self.trauma or self.harm or self.ticks or self.pending_harm
        return bool(self.playbook or marked or self.has_actions or not self.plays_duels)
