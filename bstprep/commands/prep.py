"""Preparing a score: drawing it, changing a part, and saving, starting or printing it."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bstprep.app.prep import revising, waiting
from bstprep.app.prep.drawing import Request, draw_plan
from bstprep.app.prep.presenting import Then, present
from bstprep.app.prep.revising import Part
from bstprep.app.prep.waiting import Found
from bstprep.app.printing.printout import Printout
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import command, flag, ranged, switch
from bstprep.commands.print_options import AlsoOnPaper
from bstprep.errors import Malformed, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.score import PLANS
from bstprep.rules.prep import keeping
from bstprep.rules.prep.plan import saved_plans
from bstprep.views.fight import encounter_view
from bstprep.views.score import scores_view
from bstprep.views.terminal import Para

_SEEDS = 100_000
# What the words after `prep` say, which only its short lines fill in.
_Said = Annotated[str, Option(hidden=True)]


def _draw(table: Table, campaign: Campaign | None, request: Request, then: Then) -> Reply:
    """Each seed follows the last, so that no job is drawn again until all have been."""
    seed = request.seed
    last = waiting.recall(table, campaign).get("seed")
    if seed is None:
        seed = last + 1 if isinstance(last, int) else table.luck.randrange(_SEEDS)
    plan = draw_plan(table, campaign, request, seed)
    reply = present(table, campaign, Found(plan), plan, then, minutes=request.minutes)
    waiting.keep(table, campaign, seed=seed, request=request._replace(seed=None))
    return reply


def _draw_again(table: Table, campaign: Campaign | None, given: Request, then: Then) -> Reply:
    """With the last request, but for what is given now."""
    last = Request(*waiting.recall(table, campaign).get("request", ()))
    changes = {key: value for key, value in given._asdict().items() if value not in (None, "")}
    return _draw(table, campaign, last._replace(**changes), then)


def _list(campaign: Campaign) -> Reply:
    plans = saved_plans(campaign)
    return Reply(
        data=lambda: {"scores": [plan.score.model_dump() for plan in plans]},
        blocks=lambda: scores_view(campaign, plans),
    )


def _forget(table: Table, campaign: Campaign | None, found: Found) -> Reply:
    name = found.plan.score.name
    if found.state == "prepared":
        return table.play(keeping.forget_score, name)
    if found.state == "under way":
        raise Refused(f"{name} is under way.", hint="End it with: bstprep score end")
    waiting.turn_to(table, campaign, "", drop_unsaved=True)
    return Reply(blocks=lambda: [Para(f"Put {name} aside. It was never saved.")])


def _on_part(
    table: Table,
    campaign: Campaign | None,
    found: Found,
    verb: str,
    named: str,
    text: str,
    request: Request,
    then: Then,
) -> Reply:
    kind, _, number = named.partition(" ")
    part = Part(kind, number or ("" if verb == "reword" else text))
    if text and verb != "reword" and (number or kind not in ("obstacle", "fight")):
        raise Malformed(
            f"That both asks to {verb} the {kind} and gives words for it.",
            hint=f"To write your own: bstprep prep {named} {text}",
        )
    plan = found.plan
    shown = {"obstacle": "obstacles", "fight": "fights", "coin": "payoff"}.get(part.kind, part.kind)
    if verb == "show":
        reply = present(table, campaign, found, plan, then, [shown])
        renamed = campaign.action_names.renamed if campaign else None
        for fight in plan.fights if part.kind == "fight" else ():
            reply.followed_by(Para(), *encounter_view(fight, renamed))
        return reply
    if verb == "redraw":
        seed = table.luck.randrange(_SEEDS) if request.seed is None else request.seed
        plan = revising.redrawn(table, campaign, plan, part, seed, request.minutes)
    elif verb == "reword":
        plan = revising.reworded(table, campaign, plan, part, text)
    else:
        plan = revising.without(plan, part)
    parts = revising.changed_parts(found.plan, plan) or [shown]
    return present(table, campaign, found, plan, then, parts, request.minutes)


@command(
    "prep",
    "^prep faction=a_faction? tier=a_tier|n? minutes=a_time? theme=a_theme? score? session?",
    "^prep redraw verb='redraw' faction=a_faction? tier=a_tier? minutes=a_time? "
    "theme=a_theme? score?",
    "^prep > verb=whole_score text=rest?",
    "^prep > verb=saved_score text=name?",
    "^prep redraw part=a_part text=name? minutes=a_time? verb='redraw'",
    "^prep remove part=a_part text=name? verb='remove'",
    "^prep part=a_part verb='show' show?",
    "^prep part=a_part text=rest verb='reword' reword?",
    "redraw part=a_part verb='redraw' @any_score @!drawn_fight",
    "new part=its_own_part verb='redraw' @any_score",
    "remove part=its_own_part verb='remove' @any_score @!score",
    "part=its_own_part verb='show' show? @any_score",
    "^part=its_own_part storied text=rest verb='reword' @any_score %!score",
    "verb=whole_score score? @drawn_score",
    "redraw verb='redraw' score? @drawn_score",
    does="writes",
    menu=menu.EVERY_NIGHT,
)
def prep(
    table: Table,
    also: AlsoOnPaper,
    faction: Annotated[str, flag("NAME", "The faction that it is against.")] = "",
    tier: Annotated[int | None, o.tier("The target's, 0 to 6.", "--tier", "-t")] = None,
    theme: Annotated[str, flag("WORD", "One from `bstprep themes`.")] = "",
    minutes: Annotated[int | None, ranged(1, 600, "The time for all of its fights.")] = None,
    hook: Annotated[str, flag("TEXT", "Your own idea for the job.")] = "",
    place: Annotated[str, flag("WORDS", "Where it happens.")] = "",
    plan_: Annotated[str, flag("WORD", f"The players' plan: {', '.join(PLANS)}.", "--plan")] = "",
    seed: o.Seed = None,
    save: Annotated[bool, switch("Keep it in the campaign.")] = False,
    start: Annotated[bool, switch("Save it and begin it.")] = False,
    score: Annotated[str, flag("NAME", "The saved score to change, if not the latest.")] = "",
    verb: _Said = "draw",
    part: _Said = "",
    text: _Said = "",
) -> Reply:
    """Draw a whole score that is ready to run. No campaign is needed.

    After prep, redraw and a part draws that part again, and a part and your own words rewords it.
    The parts are name, target, hook, place, plan, obstacle N, danger, twist, payoff and fight N.
    The words save, start, print, show, list and remove act on the whole score.

    bstprep prep
    bstprep prep --theme docks --minutes 40 --pdf score.pdf
    """
    request = Request(faction, tier, theme, minutes, seed, hook, place, plan_)
    then = Then(save or verb == "save", start or verb == "start", also.printout())
    campaign = table.load() if then.save or then.start or verb == "list" else table.load_if_any()
    if verb == "draw" and score and (hook or place or plan_):
        verb = "show"
    if verb == "draw" or (verb == "redraw" and not part):
        if score:
            raise Malformed("--score names a score to change. Say which part, or leave it out.")
        draw = _draw if verb == "draw" else _draw_again
        return draw(table, campaign, request, then)
    takes_minutes = verb == "redraw" and part.startswith(("fight", "place"))
    if request.tier is not None or request.theme or (request.minutes and not takes_minutes):
        raise Malformed("--tier, --theme and --minutes are for drawing a score. Leave them out.")
    if campaign and verb == "list":
        return _list(campaign)
    if part:
        found = waiting.find(table, campaign, score)
        return _on_part(table, campaign, found, verb, part, text, request, then)
    if verb == "print":
        is_file = Path(text).suffix.lower() in (".pdf", ".html", ".htm")
        printout = then.printout or Printout(paper=also.paper)
        then = then._replace(printout=printout._replace(file=Path(text)) if is_file else printout)
        text = "" if is_file else text
    found = waiting.find(
        table, campaign, score if verb == "save" else text or score, verb == "save"
    )
    if verb == "remove":
        return _forget(table, campaign, found)
    plan = found.plan
    for kind, idea in {"hook": hook, "place": place, "plan": plan_}.items():
        plan = revising.reworded(table, campaign, plan, Part(kind), idea) if idea else plan
    if verb == "save" and text:
        plan = revising.reworded(table, campaign, plan, Part("name"), text)
    was_just_shown = table.unsaved.score is found.plan
    is_whole = verb == "show" or (verb == "start" and not was_just_shown)
    return present(table, campaign, found, plan, then, () if is_whole else ["name"])
