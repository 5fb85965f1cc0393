"""Offering the players three jobs, and drawing the one that they pick."""

from typing import Annotated

from bstprep.app.prep import offers
from bstprep.app.prep.fights import Scene
from bstprep.app.prep.presenting import Then, present
from bstprep.app.prep.waiting import Found
from bstprep.app.reply import Reply
from bstprep.app.table import Call, Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import argument, command, switch
from bstprep.commands.print_options import AlsoOnPaper
from bstprep.errors import Malformed, Refused
from bstprep.rules.prep.plan import Plan
from bstprep.views.score import jobs_view

_KEYS = ("name", "target", "tier", "hook", "coin", "why")


def _pick(table: Table, number: int, seed: int | None, then: Then) -> Reply:
    if not 1 <= number <= offers.OFFERS:
        raise Malformed(f"There is no job {number}. Choose from 1 to {offers.OFFERS}.")
    campaign = table.load() if then.save or then.start else table.load_if_any()
    scores = (
        offers.on_offer(table, campaign) if seed is None else offers.draw(table, campaign, seed)
    )
    if not scores:
        raise Refused("No jobs have been offered yet.", hint="Draw three with: bstprep jobs")
    score = scores[number - 1]
    plan = Plan(score, Scene(table, campaign, score).draw_all(None, int(score.seed)))
    return present(table, campaign, Found(plan), plan, then)


@command(
    "jobs", "^job number=n? start=start? save=save? show?", does="writes", menu=menu.EVERY_NIGHT
)
def jobs(
    table: Table,
    also: AlsoOnPaper,
    number: Annotated[int | None, argument("[N]", "The job to draw in full.")] = None,
    seed: o.Seed = None,
    save: Annotated[bool, switch("Keep that job in the campaign.")] = False,
    start: Annotated[bool, switch("Save that job and begin it.")] = False,
) -> Reply:
    """Offer three short jobs to put to the players. A number draws that one in full.

    They come from the campaign's threads and troubles, and suit the crew's type.

    bstprep jobs
    bstprep jobs 2 --start
    """
    then = Then(save, start, also.printout())
    if number is not None:
        return _pick(table, number, seed, then)
    if any(then):
        raise Malformed("Say which job, as in: bstprep jobs 2. For all three on cards: print jobs")
    scores = offers.draw(table, table.load_if_any(), seed)
    table.unsaved.choices = [
        Call.of("jobs", _pick, number, None, then)._replace(said=f"Draw {score.name} in full")
        for number, score in enumerate(scores, 1)
    ]
    return Reply(
        data=lambda: {"jobs": [{key: getattr(score, key) for key in _KEYS} for score in scores]},
        blocks=lambda: jobs_view(scores),
    )
