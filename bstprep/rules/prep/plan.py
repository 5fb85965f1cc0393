"""A score together with its fights, and finding one in a campaign."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.matching import called, unused
from bstprep.model.score import PreparedScore, ScoreClock, ScorePlan
from bstprep.model.spelling import fold


class Plan(NamedTuple):
    score: PreparedScore
    fights: list[Encounter]

    def twin(self) -> "Plan":
        return Plan(self.score.twin(), [fight.twin() for fight in self.fights])


def fights_of(campaign: Campaign, score: ScorePlan) -> list[Encounter]:
    """One that has since been removed by hand is passed over."""
    return [fight for name in score.encounters if (fight := called(name, campaign.encounters))]


def is_untouched(campaign: Campaign | None, fight: Encounter) -> bool:
    is_current = campaign and campaign.fight and campaign.fight.encounter == fight.name
    return not (is_current or fight.was_fought)


def plan_under_way(campaign: Campaign) -> Plan | None:
    """None in downtime, and for a score that has no more than a name and a target."""
    score = campaign.score
    if campaign.downtime or not score or not (score.hook or score.clocks or score.encounters):
        return None
    named = PreparedScore.model_construct(**vars(score))
    named.name = score.name or "This score"
    return Plan(named, fights_of(campaign, score))


def saved_plans(campaign: Campaign) -> list[Plan]:
    """The prepared ones, and then the one under way."""
    plans = [Plan(score, fights_of(campaign, score)) for score in campaign.prepared_scores]
    return [*plans, *filter(None, [plan_under_way(campaign)])]


def _is_at_its_end(campaign: Campaign, score: ScorePlan) -> bool:
    """Whether the danger clock is full, or the crew has begun on the main obstacle."""
    ticks = {fold(clock.name): clock.filled for clock in campaign.score_clocks}
    if score.danger and ticks.get(fold(score.danger.name), 0) >= score.danger.size:
        return True
    # The biggest is the job itself, and at a tie the last of them.
    main = max(reversed(score.obstacles), key=lambda each: each.size, default=None)
    return bool(main and ticks.get(fold(main.name)))


def next_fight(campaign: Campaign) -> Encounter | None:
    """The fight that the score under way has come to. One that the crew got past is left out."""
    if not (plan := plan_under_way(campaign)):
        return None
    ahead = list[Encounter]()
    for fight in plan.fights:
        ahead = [*ahead, fight] if is_untouched(campaign, fight) else []
    if not ahead:
        return None
    return ahead[-1] if _is_at_its_end(campaign, plan.score) else ahead[0]


def give_distinct_names(clocks: Sequence[ScoreClock], taken: Collection[str] = ()) -> None:
    names = list(taken)
    for clock in clocks:
        clock.name = unused(clock.name, names)
        names.append(clock.name)
