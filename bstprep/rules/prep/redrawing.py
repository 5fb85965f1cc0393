"""Drawing one part of a score again. Each function changes the score that it is given."""

from collections.abc import Iterable
from typing import TypeVar

from bstprep.errors import Malformed, Refused
from bstprep.model.prep_content import Job
from bstprep.model.score import PreparedScore, ScoreClock
from bstprep.model.spelling import fold
from bstprep.rules.prep.stock import Stock
from bstprep.rules.prep.story import as_clock, fresh_clock, in_turn, set_payoff, set_place, take_job
from bstprep.rules.prep.targets import with_placeholder, worded

T = TypeVar("T")


def _another(options: Iterable[T | None], seed: int, part: str) -> T:
    if not (turned := in_turn([each for each in options if each], seed)):
        raise Refused(
            f"There is no other {part} that suits this score.",
            hint=f"Write your own with: bstprep prep {part} TEXT",
        )
    return turned[0]


def retarget(score: PreparedScore, target: str) -> None:
    """The reason for the old target goes with it."""
    old = score.target
    score.target = target
    if fold(target) == fold(old):
        return

    def renamed(text: str) -> str:
        return worded(with_placeholder(text, old, "{target}"), score)

    for key in ("hook", "twist", "payoff", "favour", "debt", "place_text"):
        setattr(score, key, renamed(getattr(score, key)))
    for clock in score.clocks:
        clock.text = renamed(clock.text)
        clock.ways = [renamed(way) for way in clock.ways]
        clock.on_fill = renamed(clock.on_fill)
    score.why = score.stake = score.sets_back = ""


def _stage_of(clock: ScoreClock, parts: dict[str, list[ScoreClock]]) -> str:
    """Blank for the job's own obstacle, and for one that the GM wrote."""
    return next((stage for stage in parts if any(p.name == clock.name for p in parts[stage])), "")


def _replace(score: PreparedScore, clock: ScoreClock, part: ScoreClock) -> None:
    """The new one is as big as the old, since that was set by the tier or by the GM."""
    new = as_clock(part, score).model_copy(update={"size": clock.size})
    score.obstacles = [new if each is clock else each for each in score.obstacles]
    score.danger = new if score.danger is clock else score.danger


def redraw_obstacle(score: PreparedScore, stock: Stock, seed: int, clock: ScoreClock) -> None:
    """A way in is replaced by another way in, and likewise a way out, while there is one."""
    parts = stock.clocks_for(score)
    alike = parts[_stage_of(clock, parts) or "inside"]
    part = fresh_clock(score, seed, alike, stock.general.obstacles)
    _replace(score, clock, _another([part], seed, "obstacle"))


def key_obstacle(score: PreparedScore, stock: Stock) -> ScoreClock | None:
    """The one that is the job itself."""
    key = stock.job_of(score).obstacle
    return next((c for c in score.obstacles if key and c.name == worded(key.name, score)), None)


def refit(old: PreparedScore, score: PreparedScore, stock: Stock, seed: int) -> None:
    """Replace the obstacles and the danger that belonged to the old place or the old plan."""
    before = stock.clocks_for(old)
    after = stock.clocks_for(score)
    for clock in score.clocks:
        stage = _stage_of(clock, before)
        still_fits = [part.name for part in before.get(stage, ()) if part in after[stage]]
        if stage and clock.name not in still_fits:
            _replace(score, clock, fresh_clock(score, seed, after[stage], after["inside"]) or clock)


def change_job(score: PreparedScore, stock: Stock, job: Job, seed: int) -> None:
    """What came with the old job goes, unless the GM has changed it."""
    old = stock.job_of(score)
    theirs = {key: getattr(score, key) for key in ("name", "twist", "payoff")}
    theirs = {key: text for key, text in theirs.items() if text != worded(getattr(old, key), score)}
    key_clock = key_obstacle(score, stock)
    if old.where:
        score.place_text = score.place_text.removesuffix(worded(old.where, score)).strip()
    score.client = job.client
    score.villain = job.villain
    score.why = score.stake = score.settles = score.sets_back = ""
    take_job(score, stock, job, seed)
    if key_clock and job.obstacle:
        _replace(score, key_clock, job.obstacle)
    for key, text in theirs.items():
        setattr(score, key, text)
    set_payoff(score, score.payoff)


def redraw(score: PreparedScore, stock: Stock, part: str, seed: int) -> None:
    """Any part but an obstacle or a fight."""
    job = stock.job_of(score)
    if part in ("name", "twist", "payoff"):
        texts = [score.job if part == "name" else getattr(job, part)]
        texts += [text for prep in stock for text in getattr(prep, f"{part}s")]
        options = dict.fromkeys(worded(text, score) for text in texts)
        text = _another((each for each in options if each != getattr(score, part)), seed, part)
        if part == "payoff":
            set_payoff(score, text)
        setattr(score, part, text)
    elif part == "target":
        name = _another((n for n in stock.own.targets if fold(n) != fold(score.target)), seed, part)
        retarget(score, name[:1].upper() + name[1:])
    elif part == "hook":
        # One that was written for this place is best.
        jobs = [each for each in stock.own.jobs if each.name != score.job and not each.after]
        local = [each for each in jobs if each.places[:1] == [score.place]]
        change_job(score, stock, _another(local or jobs, seed, part), seed)
        if local:
            set_place(score, stock, score.place)
    elif part == "place":
        names = [place.name for place in stock.places_for(job) if place.name != score.place]
        set_place(score, stock, _another(names, seed, part))
    elif part == "danger":
        clock = fresh_clock(score, seed, stock.clocks_for(score)[part], stock.general.dangers)
        score.danger = as_clock(_another([clock], seed, part), score)
    else:
        hint = f"Write it yourself with: bstprep prep {part} ..."
        raise Malformed(f"The {part} cannot be redrawn.", hint=hint)
