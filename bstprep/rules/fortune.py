"""Rolls that are nobody's action: fortune, engagement and entanglement."""

from bstprep.errors import Refused
from bstprep.model.events import Engagement, Fortune
from bstprep.model.matching import called
from bstprep.model.words import Position, Result
from bstprep.rules.dice import Dice, throw
from bstprep.rules.draft import Draft, rule
from bstprep.rules.entanglements import entangle
from bstprep.rules.fights.targets import long_clock
from bstprep.rules.fights.tick_tables import downtime_ticks
from bstprep.rules.fights.ticking import tick
from bstprep.rules.phases import begin_score_if_due

SHEER_LUCK = 1
_OPENING: dict[Result, Position] = {
    "1-3": "desperate",
    "4-5": "risky",
    "6": "controlled",
    "critical": "controlled",
}


@rule
def roll_fortune(draft: Draft, dice: Dice, question: str = "", on: str | None = None) -> None:
    """A clock named is ticked as a project would be."""
    roll = throw(dice, SHEER_LUCK)
    draft.tell(Fortune, question=question, roll=roll)
    if on is not None:
        tick(draft, long_clock(draft.campaign, on), downtime_ticks(draft.rules, roll["result"]))


@rule
def roll_engagement(draft: Draft, dice: Dice) -> None:
    campaign = draft.campaign
    begin_score_if_due(draft, even_in_downtime=True)
    roll = throw(dice, SHEER_LUCK)
    position = _OPENING[roll["result"]]
    draft.tell(Engagement, roll=roll, position=position)
    for who in campaign.active:
        # Risky is the default anyway.
        who.engaged_at = "" if position == "risky" else position
    if roll["result"] == "critical" and campaign.score and campaign.score.obstacles:
        first = called(campaign.score.obstacles[0].name, campaign.score_clocks)
        if first and first.filled < first.size:
            tick(draft, first, first.size - first.filled)


@rule
def roll_entanglement(draft: Draft, dice: Dice) -> None:
    if draft.campaign.crew.heat is None:
        raise Refused(
            "An entanglement is read from the crew's heat, which this campaign does not keep.",
            hint="Start keeping it with: bstprep crew set heat=0",
        )
    entangle(draft, dice)
