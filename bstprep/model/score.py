"""The score under way, and those that are prepared."""

from typing import Annotated

from bstprep.model import limits
from bstprep.model.encounter import OnFill, ShownAs, Size
from bstprep.model.fields import (
    Choice,
    Label,
    Name,
    Notes,
    Role,
    Several,
    Table,
    Text,
    Tier,
    Whole,
    up_to,
)

MOST_OBSTACLES = 20
PLANS = ("assault", "deception", "stealth", "occult", "social", "transport")


class ScoreClock(Table):
    """An obstacle, or the danger that builds while the crew works."""

    name: Annotated[str, Name("Unique in its score.")]
    size: Size
    text: Annotated[str, Text("What the crew is up against.")] = ""
    ways: Annotated[list[str], Several(Text(), "Some ways through an obstacle.")] = []
    on_fill: OnFill = ""
    shown_as: ShownAs = ""
    notes: Notes = ""


class ScorePlan(Table):
    """What a prepared score and the one under way have in common."""

    name: Annotated[str, Label("What the table calls it.")] = ""
    target: Annotated[str, Label("The faction that it is against.")] = ""
    tier: Annotated[int, Tier("The target's tier, if it has no faction sheet.")] = 0
    theme: Annotated[str, Label("Where its parts and its ideas are drawn from.")] = ""
    seed: Annotated[str, Label("The seed it was drawn with.")] = ""
    job: Annotated[str, Label("The job that it was drawn from.")] = ""
    why: Annotated[str, Text("What in the campaign led to it.")] = ""
    hook: Annotated[str, Text("Who wants what, and why.")] = ""
    client: Annotated[str, Label("Who hired the crew.")] = ""
    villain: Annotated[str, Label("The boss of its last fight.")] = ""
    plan: Annotated[str, Choice(("", *PLANS), "How the players mean to go in.")] = ""
    place: Annotated[str, Label("Where it happens.")] = ""
    place_text: Annotated[str, Text("What the place is like.")] = ""
    twist: Annotated[str, Text("What the crew does not know. Players never see it.")] = ""
    coin: Annotated[int, Whole(0, limits.COUNT, "What the job pays.")] = 0
    payoff: Annotated[str, Text("What the crew gains besides coin.")] = ""
    stake: Annotated[str, Text("What success does about the trouble that led to it.")] = ""
    favour: Annotated[str, Text("What the crew is owed after a success. It becomes a thread.")] = ""
    debt: Annotated[str, Text("What the crew owes after a success. It becomes a thread.")] = ""
    settles: Annotated[str, Text("The thread that success closes.")] = ""
    sets_back: Annotated[str, Label("The faction's clock that success sets back by 2 ticks.")] = ""
    clears_heat: Annotated[int, Whole(0, 9, "The heat that success clears.")] = 0
    eases: Annotated[int, Whole(0, 6, "What success adds to the status with the target.")] = 0
    encounters: Annotated[list[str], Several(Name(), "Its saved fights, in order.")] = []
    notes: Notes = ""
    danger: Annotated[ScoreClock | None, Role.HEADED] = None
    obstacles: Annotated[list[ScoreClock], Role.BY_NAME, Role.HEADED] = up_to(MOST_OBSTACLES)

    @property
    def clocks(self) -> list[ScoreClock]:
        return [*self.obstacles, *([self.danger] if self.danger else [])]


class Score(ScorePlan):
    """The score under way."""


class PreparedScore(ScorePlan):
    """A score that is ready to run."""

    name: Annotated[str, Name("Unique among prepared scores.")]
