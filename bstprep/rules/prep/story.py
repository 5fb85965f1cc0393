"""Drawing a score's story: the job, its people, its place, the obstacles and the danger.

Parts cannot clash, because each is written for what it is drawn with. A job brings its villain,
its twist and its key obstacle, and names its place. A place brings the other obstacles and the
danger. Seeds that follow one another go through every job that suits before one comes round again.
"""

import re
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple, TypeVar

from bstprep.model.prep_content import Job
from bstprep.model.score import PreparedScore, ScoreClock
from bstprep.model.spelling import fold
from bstprep.rules.encounters.deck import luck
from bstprep.rules.prep.leads import Lead
from bstprep.rules.prep.stock import Stock
from bstprep.rules.prep.targets import worded

T = TypeVar("T")

_COIN_BY_TIER = (3, 4, 6, 8, 10, 12, 14)
# For each tier, the stages in the order that they are met, and the segments added to each.
_COURSES = (
    (("in", 0), ("key", -2), ("out", 0)),
    (("in", 0), ("inside", 0), ("key", 0), ("out", 0)),
    (("in", 0), ("inside", 0), ("key", 2), ("out", 0)),
    (("in", 0), ("hard", 0), ("key", 2), ("out", 0)),
    (("in", 0), ("hard", 0), ("hard", 0), ("key", 2), ("out", 0)),
    (("in", 2), ("hard", 0), ("hard", 2), ("key", 2), ("out", 0)),
    (("in", 2), ("hard", 2), ("hard", 2), ("key", 2), ("out", 2)),
)
_SIZES = range(4, 9)
_PROMISE = re.compile(r"\b(will|owes?|favour|lends?|lets?|can|may|offers?)\b")
# A crew of no stated type has no god to serve and no goods to sell.
_ANYONES_WORK = "assassins bravos shadows smugglers"
_LONGEST_QUOTE = 300
_TIE = "The job would also settle this:"
_CLOCK_TIE = "The job would also upset this scheme:"


class Brief(NamedTuple):
    """What a story must suit. `used` are the jobs to draw last, oldest first."""

    lead: Lead = Lead()
    tier: int = 1
    crew_type: str = ""
    leader: str = ""
    place: str = ""
    plan: str = ""
    used: Sequence[str] = ()


def in_turn(options: Sequence[T], seed: int) -> list[T]:
    """All of them, starting from the one that this seed falls on."""
    start = seed % len(options) if options else 0
    return [*options[start:], *options[:start]]


def as_clock(part: ScoreClock, score: PreparedScore, more: int = 0) -> ScoreClock:
    return ScoreClock(
        name=worded(part.name, score),
        size=part.size + more if part.size + more in _SIZES else part.size,
        text=worded(part.text, score),
        ways=[worded(way, score) for way in part.ways],
        on_fill=worded(part.on_fill, score),
        shown_as=part.shown_as,
    )


def fresh_clock(score: PreparedScore, seed: int, *piles: Sequence[ScoreClock]) -> ScoreClock | None:
    """One that the score does not have yet, from the first pile that has any."""
    taken = {fold(clock.name) for clock in score.clocks}
    left = ([part for part in pile if fold(part.name) not in taken] for pile in piles)
    return min(next(filter(None, left), []), key=lambda part: luck(seed, part.name), default=None)


def set_payoff(score: PreparedScore, payoff: str) -> None:
    """One that promises something for later is kept as a favour."""
    score.payoff = payoff
    owed = f"{score.client} owes the crew for" if score.client else "The crew is owed for"
    score.favour = f"{owed} {score.name}. {payoff}" if _PROMISE.search(payoff) else ""


def choose_job(stock: Stock, brief: Brief, seed: int) -> Job:
    lead = brief.lead
    recency = {fold(name): number for number, name in enumerate(brief.used, 1)}
    # What was written for this lead is best, then what was written for any thread, then the rest.
    afters = [*filter(None, [fold(lead.after), lead.thread and "thread"]), ""]
    own = {job.name for job in stock.own.jobs}
    place = stock.place_called(brief.place).name

    def misfit(job: Job) -> tuple[int, ...]:
        """What matters most comes first."""
        trade = fold(brief.crew_type) or _ANYONES_WORK
        suits = [fold(crew).removesuffix("s") in trade for crew in job.crews]
        suits = suits if suits and (brief.crew_type or job.name not in own) else [True]
        return (
            lead.after == "boss" and "{villain}" not in job.hook,
            recency.get(fold(job.name), 0),
            afters.index(fold(job.after)),
            not any(suits),
            bool(brief.place and job.places) and job.places[0] != place,
            not job.least_tier <= brief.tier <= job.most_tier,
            not suits[0],
            job.name not in own and not (brief.crew_type and any(suits)),
        )

    ranked = [(misfit(job), job) for job in stock.jobs if fold(job.after) in afters]
    ranked = ranked or [((), job) for job in stock.jobs]
    least = min(rank for rank, _ in ranked)
    return in_turn([job for rank, job in ranked if rank == least], seed)[0]


def tie_to(lead: Lead, job: Job) -> str:
    """The sentence that names the thread or the clock. It quotes, so that any words will do."""
    matter = shorten(lead.thread or lead.clock, _LONGEST_QUOTE, placeholder="...")
    stop = "" if matter.endswith((".", "!", "?", '"')) else "."
    opening = job.tie or (_CLOCK_TIE if lead.clock else _TIE)
    return f' {opening} "{matter}{stop}"' if matter else ""


def take_job(score: PreparedScore, stock: Stock, job: Job, seed: int) -> None:
    """Give the score the words and the pay of a job. Its people must be named already."""
    twist = job.twist or "".join(in_turn([*stock.own.twists, *stock.general.twists], seed)[:1])
    score.name = score.job = job.name
    score.hook = worded(job.hook, score)
    score.twist = worded(twist, score)
    score.debt = worded(job.debt, score)
    score.clears_heat = job.clears_heat
    score.eases = job.eases
    set_payoff(score, worded(job.payoff, score))


def set_place(score: PreparedScore, stock: Stock, typed: str) -> None:
    """A name of the GM's own is kept, and gets no description of ours."""
    place = stock.place_called(typed)
    job = stock.job_of(score)
    is_ours = fold(place.name).removeprefix("the ") == fold(typed) or place.name == typed
    where = job.where if job.places[:1] == [place.name] else ""
    score.place = place.name if is_ours else typed[:1].upper() + typed[1:]
    score.place_text = worded(f"{place.text} {where}".strip(), score) if is_ours else ""


def draw_story(stock: Stock, job: Job, brief: Brief, seed: int) -> PreparedScore:
    lead = brief.lead
    invented = stock.own.targets[luck(seed, "target") % len(stock.own.targets)]
    # A job that leaves its villain's name open goes to whoever the campaign already has.
    known = lead.who if lead.after == "boss" else brief.leader
    score = PreparedScore(
        name=job.name,
        target=lead.faction or invented[:1].upper() + invented[1:],
        tier=brief.tier,
        theme=stock.own.theme,
        seed=str(seed)[:40],
        why=lead.why,
        client=lead.who if job.after in ("favour", "debt") else job.client,
        villain=known if known and "{villain}" in job.hook else job.villain,
        plan=brief.plan,
        coin=_COIN_BY_TIER[brief.tier],
        # A friend who brings more work still owes what they owed.
        settles="" if lead.after == "favour" else lead.thread,
        sets_back=lead.clock,
    )
    take_job(score, stock, job, seed)
    score.hook += tie_to(lead, job)
    if lead.clock:
        score.stake = f'Success also sets "{lead.clock}" back by 2 ticks.'
    places = stock.places_for(job)
    usual = places[0] if job.places else places[luck(seed, "place") % len(places)]
    set_place(score, stock, brief.place or usual.name)
    parts = stock.clocks_for(score) | {"key": [job.obstacle] if job.obstacle else []}
    for stage, more in _COURSES[brief.tier]:
        if part := fresh_clock(score, seed, parts[stage], parts["inside"], stock.general.obstacles):
            score.obstacles.append(as_clock(part, score, more))
    if part := fresh_clock(score, seed, parts["danger"]):
        score.danger = as_clock(part, score)
    return score
