"""Which score or encounter the night's sheet is for. `tally` asks too, so it loads no renderer."""

from typing import NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.matching import match
from bstprep.model.score import PreparedScore
from bstprep.rules.prep.plan import saved_plans


class Night(NamedTuple):
    """A score and its fights, or one fight, or neither."""

    score: PreparedScore | None
    fights: list[Encounter]

    @property
    def name(self) -> str:
        return self.score.name if self.score else self.fights[0].name if self.fights else ""


def nights_ahead(campaign: Campaign) -> list[Night]:
    """What is under way, then the prepared scores, then the unfought encounters, latest first."""
    plans = saved_plans(campaign)[::-1]
    in_scores = {fight.name for plan in plans for fight in plan.fights}
    loose = [each for each in campaign.encounters[::-1] if each.name not in in_scores]
    current = campaign.fight.encounter if campaign.fight else ""
    fresh = (each for each in loose if each.clocks and not each.was_fought)
    return [
        *(Night(None, [each]) for each in loose if each.name == current),
        *(Night(*plan) for plan in plans),
        *(Night(None, [each]) for each in fresh if each.name != current),
    ]


def tonight(campaign: Campaign, name: str | None = None) -> Night:
    """The one named, or else the first that lies ahead."""
    if name is None:
        return next(iter(nights_ahead(campaign)), Night(None, []))
    nights = [Night(*plan) for plan in saved_plans(campaign)]
    nights += [Night(None, [each]) for each in campaign.encounters]
    return nights[match(name, [night.name for night in nights], "score or encounter")]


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
