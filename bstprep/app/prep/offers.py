"""Three jobs to put to the players."""

from typing import NamedTuple

from bstprep.app.prep import waiting
from bstprep.app.prep.drawing import Request, Storyteller
from bstprep.app.prep.stock import stock_for
from bstprep.app.table import Table
from bstprep.model.campaign import Campaign
from bstprep.model.score import PreparedScore
from bstprep.model.spelling import fold
from bstprep.rules.encounters.deck import luck
from bstprep.rules.prep import leads
from bstprep.rules.prep.leads import Lead
from bstprep.rules.prep.targets import worded

OFFERS = 3
_SEEDS = 100_000


class JobCard(NamedTuple):
    """What the players may know of a job."""

    number: int
    name: str
    target: str
    hook: str
    coin: int


def _three_leads(teller: Storyteller, offered: dict[str, int], seed: int) -> list[Lead]:
    """One from the story so far, one from what is pressing, and the rest the crew's usual work."""
    campaign = teller.campaign
    # The newest thread that has not had its turn, or else the one that has waited longest.
    threads = sorted(leads.from_threads(campaign), key=lambda lead: offered.get(lead.thread, -1))
    grudges = [each._replace(after="grudge") for each in leads.from_grudges(campaign)]
    story = threads[0] if threads else leads.by_urgency(grudges if campaign.past_jobs else [], seed)
    wars = [lead for lead in teller.troubles if lead.after == "war"]
    # Any other trouble gives a job on one night only, until it gets worse.
    night = len(campaign.past_jobs)
    news = [lead for lead in teller.troubles if offered.get(lead.why, night) == night]
    news = [lead for lead in news if not lead.who or lead.who != story.who]
    pressing = leads.by_urgency(wars or news, seed)
    return [*(lead for lead in (story, pressing) if lead.why), *[Lead()] * OFFERS][:OFFERS]


def draw(table: Table, campaign: Campaign | None, seed: int | None) -> list[PreparedScore]:
    """No job is offered twice. With a `seed`, only those of earlier nights are left out."""
    teller = Storyteller(table, campaign)
    night = len(teller.campaign.past_jobs)
    # The night on which each job, thread and trouble was last offered.
    remembered: dict[str, int] = waiting.recall(table, campaign).get("offered", {})
    offered = {name: when for name, when in remembered.items() if seed is None or when < night}
    seed = table.luck.randrange(_SEEDS) if seed is None else seed
    scores = list[PreparedScore]()
    for number, lead in enumerate(_three_leads(teller, offered, seed)):
        used = [*offered, *(each.job for each in scores)]
        taken = {fold(each.target) for each in scores}
        own_seed = luck(seed, f"job {number}") % _SEEDS
        scores.append(teller.story(lead, Request(), own_seed, used, taken))
        remembered |= {name: night for name in (scores[-1].job, lead.thread or lead.why) if name}
    held = [each.model_dump(exclude_defaults=True) for each in scores]
    waiting.keep(table, campaign, jobs=held, jobs_night=night, offered=remembered)
    return scores


def on_offer(table: Table, campaign: Campaign | None) -> list[PreparedScore]:
    """The three that were drawn last."""
    return list(map(PreparedScore.model_validate, waiting.recall(table, campaign).get("jobs", ())))


def cards_on_offer(table: Table, campaign: Campaign | None) -> list[JobCard]:
    """Tonight's three. A card leaves out the thread that the GM's hook quotes."""
    night = len(campaign.past_jobs) if campaign else 0
    is_current = waiting.recall(table, campaign).get("jobs_night") == night
    scores = on_offer(table, campaign) if is_current else draw(table, campaign, None)
    library = table.library(campaign)
    cards = []
    for number, score in enumerate(scores, 1):
        job = stock_for(library, score.theme).job_of(score)
        # A faction's leader, or a boss who comes back, may be the GM's secret.
        villain = job.villain if job.villain == score.villain else "one of their people"
        hook = worded(job.hook, score.model_copy(update={"villain": villain}))
        cards.append(JobCard(number, score.name, score.target, hook, score.coin))
    return cards
