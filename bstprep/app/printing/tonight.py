"""Which score or encounter the night's sheet is for. `tally` asks too, so it loads no renderer."""

from typing import NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.matching import match
from bstprep.model.score import PreparedScore
from bstprep.rules.encounters.memory import was_fought
from bstprep.rules.prep.plan import Plan, plan_under_way, saved_plans


class Night(NamedTuple):
    """A score and its fights, or one fight, or neither."""

    score: PreparedScore | None
    fights: list[Encounter]

    @property
    def name(self) -> str:
        return self.score.name if self.score else self.fights[0].name if self.fights else ""


def _of(plan: Plan) -> Night:
    return Night(plan.score, plan.fights)


def tonight(campaign: Campaign, name: str | None = None) -> Night:
    """The one named. Otherwise what is under way, the latest prepared score, or the latest
    encounter that has not been fought.
    """
    plans = saved_plans(campaign)
    if name is not None:
        nights = [*map(_of, plans), *(Night(None, [each]) for each in campaign.encounters)]
        return nights[match(name, [night.name for night in nights], "score or encounter")]
    running = plan_under_way(campaign)
    if campaign.fight and not (running and campaign.encounter() in running.fights):
        return Night(None, [campaign.encounter()])
    if plans:
        return _of(plans[-1])
    fresh = [each for each in campaign.encounters if each.clocks and not was_fought(each)]
    return Night(None, fresh[-1:])


def as_it_will_start(campaign: Campaign, night: Night | None = None) -> Campaign:
    """With the armor that comes back, if the night begins a new score."""
    is_prepared = night is not None and night.score in campaign.prepared_scores
    if not (is_prepared or campaign.downtime or campaign.between_scores):
        return campaign
    # Special armor comes back only when downtime starts.
    rested = [
        who.model_copy(update={"armor_used": [box for box in who.armor_used if box == "special"]})
        for who in campaign.characters
    ]
    return campaign.model_copy(update={"characters": rested})
