"""Saving, changing, starting and forgetting prepared scores."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.events.prep import (
    FightsDropped,
    ScoreForgotten,
    ScoreLaidOut,
    ScorePrepared,
    ScoreRevised,
)
from bstprep.model.limits import MEMBERS
from bstprep.model.matching import pick, unused
from bstprep.model.score import PreparedScore, Score, ScorePlan
from bstprep.model.spelling import fold
from bstprep.rules.draft import Draft, rule
from bstprep.rules.phases import begin_score, clear_the_field
from bstprep.rules.prep.plan import fights_of, give_distinct_names, is_untouched


def _add_fight(campaign: Campaign, fight: Encounter) -> str:
    """Returns the name that it is saved under."""
    saved = fight.twin()
    saved.name = unused(fight.name, (each.name for each in campaign.encounters))
    campaign.encounters.append(saved)
    return saved.name


def _drop_unfought(draft: Draft, score: ScorePlan) -> None:
    campaign = draft.campaign
    names = [each.name for each in fights_of(campaign, score) if is_untouched(campaign, each)]
    if names:
        campaign.encounters = [each for each in campaign.encounters if each.name not in names]
        score.encounters = [name for name in score.encounters if name not in names]
        draft.tell(FightsDropped, encounters=names)


@rule
def save_score(draft: Draft, score: PreparedScore, fights: Sequence[Encounter]) -> None:
    """A name that is taken gets a number."""
    campaign = draft.campaign
    saved = score.twin()
    saved.name = unused(score.name, (each.name for each in campaign.prepared_scores))
    saved.encounters = [_add_fight(campaign, fight) for fight in fights]
    campaign.prepared_scores.append(saved)
    draft.tell(ScorePrepared, score=saved.name)


def _lay_out(campaign: Campaign, score: ScorePlan, before: ScorePlan) -> None:
    """Put on the table the clocks that differ from those `before`, and take off those replaced."""
    gone = {fold(clock.name) for clock in before.clocks if clock not in score.clocks}
    was = {fold(clock.name): clock for clock in campaign.score_clocks}
    campaign.score_clocks = [c for c in campaign.score_clocks if fold(c.name) not in gone]
    fresh = [clock for clock in score.clocks if clock not in before.clocks]
    give_distinct_names(fresh, [clock.name for clock in campaign.long_clocks])
    for planned in fresh:
        notes = " ".join(filter(None, [planned.text, *planned.ways, planned.notes]))
        clock = LongClock(
            name=planned.name, size=planned.size, on_fill=planned.on_fill, notes=notes
        )
        old = was.get(fold(planned.name))
        clock.filled = min(old.filled, clock.size) if old else 0
        clock.shown_as = (old or planned).shown_as
        if planned is score.danger and before.danger:
            old = was.get(fold(before.danger.name))
        # The players see the danger from the start, and an obstacle once they have met it.
        clock.hidden = old.hidden if old else planned is not score.danger
        campaign.score_clocks.append(clock)


def _take_up(campaign: Campaign, prepared: PreparedScore) -> Score:
    campaign.prepared_scores.remove(prepared)
    campaign.score = Score.model_construct(**vars(prepared))
    if prepared.job:
        older = [job for job in campaign.past_jobs if job != prepared.job]
        campaign.past_jobs = [*older, prepared.job][-MEMBERS:]
    return campaign.score


@rule
def start_prepared_score(draft: Draft, name: str) -> None:
    prepared = pick(name, draft.campaign.prepared_scores, "prepared score")
    clear_the_field(draft)
    begin_score(draft, prepared.name, prepared.target)
    _lay_out(draft.campaign, _take_up(draft.campaign, prepared), Score())
    if names := [clock.name for clock in prepared.clocks]:
        draft.tell(ScoreLaidOut, clocks=names)


@rule
def take_up_score(draft: Draft, name: str) -> None:
    """One that was played on paper and tallied, so that it can be settled."""
    _take_up(draft.campaign, pick(name, draft.campaign.prepared_scores, "prepared score"))


def _swap_fights(campaign: Campaign, old: ScorePlan, fights: Sequence[Encounter]) -> list[str]:
    saved = fights_of(campaign, old)
    for fight in saved:
        if fight in fights:
            continue
        if not is_untouched(campaign, fight):
            raise Refused(
                f"The crew has already begun {fight.name}, so it cannot be changed here.",
                hint="Change one of its clocks with: bstprep clock reroll CLOCK",
            )
        campaign.encounters.remove(fight)
    return [fight.name if fight in saved else _add_fight(campaign, fight) for fight in fights]


@rule
def revise_score(
    draft: Draft,
    name: str | None,
    score: PreparedScore,
    fights: Sequence[Encounter],
    parts: Sequence[str],
) -> None:
    """Put this in place of the prepared score of that name, or with no name the one under way."""
    campaign = draft.campaign
    new = score.twin()
    if name is not None:
        old = pick(name, campaign.prepared_scores, "prepared score")
        others = (each.name for each in campaign.prepared_scores if each is not old)
        new.name = unused(new.name, others)
        new.encounters = _swap_fights(campaign, old, fights)
        campaign.prepared_scores[campaign.prepared_scores.index(old)] = new
    elif campaign.score:
        new.encounters = _swap_fights(campaign, campaign.score, fights)
        _lay_out(campaign, new, campaign.score)
        campaign.score = Score.model_construct(**vars(new))
    else:
        raise Refused("No score is under way.", hint="Begin one with: bstprep score start")
    draft.tell(ScoreRevised, score=new.name, parts=list(parts))


@rule
def forget_score(draft: Draft, name: str) -> None:
    score = pick(name, draft.campaign.prepared_scores, "prepared score")
    draft.campaign.prepared_scores.remove(score)
    draft.tell(ScoreForgotten, score=score.name)
    _drop_unfought(draft, score)


@rule
def drop_unfought_fights(draft: Draft) -> None:
    """Those of the score under way, which belong to its place and are of no use after it."""
    if draft.campaign.score:
        _drop_unfought(draft, draft.campaign.score)
