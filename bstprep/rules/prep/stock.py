"""The parts that one score has to draw on, and which of them suit its place and its plan."""

import re
from collections.abc import Iterable
from typing import NamedTuple, get_args

from bstprep.model.prep_content import Job, Obstacle, Place, Prep, Stage
from bstprep.model.score import ScoreClock, ScorePlan
from bstprep.model.spelling import fold

_HIGH_TIER = 3
# A place that we have nothing for. Its fights may take nothing about it for granted.
_UNKNOWN = Place(name="?", scene=["place: unknown", "site: unknown", "onlookers: unknown"])


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text))


def _called(name: str, places: Iterable[Place]) -> Place | None:
    bare = fold(name).removeprefix("the ")
    return next((each for each in places if fold(each.name).removeprefix("the ") == bare), None)


class Stock(NamedTuple):
    """The parts of a score's own theme, and those that suit any theme."""

    own: Prep
    general: Prep

    @property
    def places(self) -> list[Place]:
        return [*self.own.places, *self.general.places]

    @property
    def jobs(self) -> list[Job]:
        shared = [] if self.own.replace else self.general.jobs
        jobs = {fold(job.name): job for job in [*shared, *self.own.jobs]}.values()
        return [job for job in jobs if not job.themes or self.own.theme in map(fold, job.themes)]

    def job_of(self, score: ScorePlan) -> Job:
        """A blank one, for a score that the GM wrote."""
        jobs = (job for job in [*self.own.jobs, *self.general.jobs] if job.name == score.job)
        return next(jobs, Job(name="?", hook="", obstacle=None))

    def places_for(self, job: Job) -> list[Place]:
        """With the one that it was written for first."""
        named = (_called(name, self.places) for name in job.places)
        bases = [place for place in self.own.places if place.base]
        return [place for place in named if place] or bases or self.own.places

    def place_called(self, name: str) -> Place:
        """The one of that name, or else of that kind: "the temple of the bridge" is a temple."""
        head = re.split(r" (?:of|in|on|at|by|under|near|behind) ", fold(name))[0]
        noun = "".join(words_of(head)[-1:])
        kinds = (each for each in self.places if {noun, noun.removesuffix("s")} & {*each.words})
        return _called(name, self.places) or next(kinds, _UNKNOWN)

    def clocks_for(self, score: ScorePlan) -> dict[str, list[ScoreClock]]:
        """The obstacles for each stage, and under "danger" the dangers. A plan's come first."""
        place = self.place_called(score.place)
        plan = _called(score.plan, [*self.own.plans, *self.general.plans]) or _UNKNOWN

        # A theme's obstacles take its people's own ground for granted.
        themed = self.own.obstacles if place in self.own.places else []
        themed = [each for each in themed if each.name not in place.avoid]
        scene = {*place.scene, "stakes: low" if score.tier < _HIGH_TIER else "stakes: high"}

        def at(stage: Stage, parts: Iterable[Obstacle]) -> list[ScoreClock]:
            return [each for each in parts if each.stage == stage and {*each.scene} <= scene]

        found = {
            "danger": plan.dangers or place.dangers or self.own.dangers or self.general.dangers
        }
        # A GM's own place may have obstacles and say nothing of stages.
        unstaged = place.obstacles if len({each.stage for each in place.obstacles}) == 1 else []
        for stage in get_args(Stage):
            local = at(stage, [*place.obstacles, *themed])
            found[stage] = at(stage, plan.obstacles) or local or at("inside", unstaged)
            found[stage] = found[stage] or at(stage, self.general.obstacles)
        return found
