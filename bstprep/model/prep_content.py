"""The parts that scores and ideas are drawn from, as a content file holds them."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from bstprep.model.encounter import ClockRules
from bstprep.model.fields import (
    Choice,
    Label,
    Name,
    Notes,
    Several,
    Switch,
    Table,
    Text,
    Tier,
    Whole,
    up_to,
)
from bstprep.model.score import ScoreClock
from bstprep.model.words import POSITIONS

_MOST = 1000

Stage = Literal["in", "inside", "hard", "out"]
Price = Literal["", "ticks", "heat", "harm", "clock", "setback", "faction"]
Replaces = Annotated[str, Name("The same name as one of ours replaces it.")]


class Obstacle(ScoreClock):
    """An obstacle that suits any job."""

    stage: Annotated[
        Stage, Choice(get_args(Stage), "Where it is met. `hard` is inside, from tier 3.")
    ] = "inside"
    scene: Annotated[list[str], Several(Label(), "What its place's `scene` must include.")] = []


class Idea(Table):
    """A consequence or a devil's bargain. The position sets how much its `cost` comes to."""

    text: Annotated[str, Text("What happens. `{clock}` stands for the clock that it moves.")]
    in_fight: Annotated[bool, Switch("It is offered only in a clock fight.")] = False
    positions: Annotated[
        list[str], Several(Choice(POSITIONS), "The positions that it suits, if not all.")
    ] = []
    cost: Annotated[Price, Choice(get_args(Price), "What applying it marks.")] = ""
    harm: Annotated[str, Label("The kind of harm, from `harms`.")] = ""
    clock: Annotated[str, Label("The name of the new clock.")] = ""
    notes: Notes = ""


class HarmKind(Table):
    """Names for one kind of harm."""

    name: Replaces
    words: Annotated[list[str], Several(Name(), "Words in a clock's text that suggest it.")] = []
    lesser: Annotated[list[str], Several(Name(), "Names for level 1.")] = []
    moderate: Annotated[list[str], Several(Name(), "Names for level 2.")] = []
    severe: Annotated[list[str], Several(Name(), "Names for level 3.")] = []
    notes: Notes = ""


class _HazardName(Table):
    """The key that is written first."""

    name: Annotated[str, Name("What its clock is called.")]


class Hazard(ClockRules, _HazardName):
    """The hazard in a place's last fight."""

    notes: Notes = ""


class Place(Table):
    """Where a score can happen."""

    name: Replaces
    text: Annotated[str, Text("What it is like.")] = ""
    base: Annotated[bool, Switch("Jobs that name no place happen here.")] = False
    words: Annotated[list[str], Several(Name(), "Words for `--place` that mean it.")] = []
    scene: Annotated[
        list[str], Several(Label(), 'What its fights must agree with, such as "place: indoors".')
    ] = []
    avoid: Annotated[list[str], Several(Name(), "Effects and obstacles that do not belong.")] = []
    fights: Annotated[list[str], Several(Name(), "Names for its first and last fights.")] = []
    notes: Notes = ""
    hazard: Hazard | None = None
    dangers: list[ScoreClock] = up_to(_MOST)
    obstacles: list[Obstacle] = up_to(_MOST)
    consequences: list[Idea] = up_to(_MOST)


class Job(Table):
    """What a score is about. Its text may use `{target}`, `{client}` and `{villain}`."""

    name: Replaces
    places: Annotated[list[str], Several(Name(), "Where it happens, then where else it can.")] = []
    crews: Annotated[list[str], Several(Name(), "The types of crew it suits, if not all.")] = []
    themes: Annotated[list[str], Several(Name(), 'Under "any", the only themes it suits.')] = []
    least_tier: Annotated[int, Tier("The lowest tier that it suits.")] = 0
    most_tier: Annotated[int, Tier("The highest tier that it suits.")] = 6
    after: Annotated[str, Label("What it follows from.")] = ""
    words: Annotated[list[str], Several(Name(), "Words in a `--hook` that call for it.")] = []
    client: Annotated[str, Label("Who hires the crew.")] = ""
    villain: Annotated[str, Label("The boss of its last fight.")] = ""
    manner: Annotated[str, Label("As in `themes.effects`, for the villain.")] = ""
    foes: Annotated[str, Label("Who fights beside the villain, in the plural.")] = ""
    hook: Annotated[str, Text("Who wants what, and why.")]
    tie: Annotated[str, Text("The words that lead up to the thread it came from.")] = ""
    where: Annotated[str, Text("Why it happens at the first of its places.")] = ""
    twist: Annotated[str, Text("What the crew does not know.")] = ""
    payoff: Annotated[str, Text("What the crew gains besides coin.")] = ""
    debt: Annotated[str, Text("What the crew comes to owe.")] = ""
    clears_heat: Annotated[int, Whole(0, 9, "The heat that success clears.")] = 0
    eases: Annotated[int, Whole(0, 6, "What success adds to the status with the target.")] = 0
    notes: Notes = ""
    obstacle: ScoreClock | None = Field(None, description="The one at the heart of the job.")


class Prep(Table):
    """One theme's parts for scores and ideas."""

    theme: Annotated[str, Name('The word for `--theme`. Parts under "any" suit every theme.')]
    replace: Annotated[bool, Switch("Drop our parts for this theme.")] = False
    targets: Annotated[list[str], Several(Name(), "Targets for a score against no faction.")] = []
    names: Annotated[list[str], Several(Name(), "Names that suit any job.")] = []
    twists: Annotated[list[str], Several(Text(), "Twists that suit any job.")] = []
    payoffs: Annotated[list[str], Several(Text(), "Payoffs that suit any job.")] = []
    deals: Annotated[list[str], Several(Name(), "The kinds of harm that this enemy deals.")] = []
    enemy: Annotated[str, Text("Who fights for the target, if not its own people.")] = ""
    avoid: Annotated[list[str], Several(Name(), "Effects that do not belong in a score.")] = []
    notes: Notes = ""
    places: list[Place] = up_to(_MOST)
    plans: list[Place] = up_to(_MOST)
    jobs: list[Job] = up_to(_MOST)
    obstacles: list[Obstacle] = up_to(_MOST)
    dangers: list[ScoreClock] = up_to(_MOST)
    consequences: list[Idea] = up_to(_MOST)
    bargains: list[Idea] = up_to(_MOST)
    harms: list[HarmKind] = up_to(_MOST)
