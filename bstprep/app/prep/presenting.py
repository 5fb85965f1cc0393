"""Showing a score that was drawn or changed, and saving, starting or printing it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bstprep.app.prep import waiting
from bstprep.app.prep.revising import changed_parts
from bstprep.app.prep.waiting import Found
from bstprep.app.printing.printout import Printout
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.rules.prep import keeping
from bstprep.rules.prep.plan import Plan, saved_plans
from bstprep.views.forecast import forecast_json, minutes_words
from bstprep.views.score import ScoreOutlook, score_view
from bstprep.views.terminal import Block, Para

# A time that is missed by more than this share is pointed out.
_NEAR_ENOUGH = 0.15


class Then(NamedTuple):
    """What to do with the score once it is drawn or changed."""

    save: bool = False
    start: bool = False
    printout: Printout | None = None


def _number(seed: str) -> int | None:
    return int(seed) if seed.removeprefix("-").isdecimal() else None


def _as_json(plan: Plan, outlook: ScoreOutlook) -> dict[str, Any]:
    forecasts = map(forecast_json, outlook.forecasts)
    fights: list[dict[str, Any]] = [
        fight.model_dump()
        | {"seed": _number(fight.seed), "remarks": [], "forecast": next(forecasts, None)}
        for fight in plan.fights
    ]
    return plan.score.model_dump() | {
        "seed": _number(plan.score.seed),
        "encounters": fights,
        "forecast": {"minutes": outlook.minutes},
    }


def _tried(
    campaign: Campaign, old: Found, plan: Plan, then: Then
) -> tuple[list[Move], Campaign, Plan]:
    """The moves to play, and the campaign and the score as they would then be."""
    if old.state == "under way" and then.start:
        raise Refused(f"{plan.score.name} is already under way.")
    moves = []
    name = plan.score.name
    if old.state == "unsaved" and (then.save or then.start):
        moves.append(Move.of(keeping.save_score, plan.score, plan.fights))
    elif old.state != "unsaved" and (parts := changed_parts(old.plan, plan)):
        was = old.plan.score.name if old.state == "prepared" else None
        moves.append(Move.of(keeping.revise_score, was, plan.score, plan.fights, parts))
    if moves:
        campaign, events = played(campaign, moves)
        # A score whose name was taken has been given a number.
        name = str(events[-1].get("score"))
    if then.start:
        moves.append(Move.of(keeping.start_prepared_score, name))
        campaign = played(campaign, moves[-1:]).campaign
    if moves:
        plans = saved_plans(campaign)
        is_running = then.start or old.state == "under way"
        plan = plans[-1] if is_running else next(p for p in plans if p.score.name == name)
    return moves, campaign, plan


def _time_words(outlook: ScoreOutlook, minutes: int | None) -> list[Para]:
    if not minutes or not outlook.minutes or abs(outlook.minutes / minutes - 1) <= _NEAR_ENOUGH:
        return []
    advice = (
        "A lower --tier is shorter" if outlook.minutes > minutes else "A higher --tier is longer"
    )
    return [Para(f"This is the nearest that was found to {minutes_words(minutes)}. {advice}.")]


def _how_to_go_on(campaign: Campaign | None, plan: Plan, is_whole: bool) -> Para:
    keep = "prep save, prep start or prep print" if campaign else "prep print"
    if not is_whole:
        return Para(f"It is not saved yet. Next: {keep}.", tone="dim")
    change = "To change a part: prep redraw twist, or prep twist YOUR WORDS."
    change += " To read the fights: prep fights."
    return Para(f"Seed {plan.score.seed}. {change} Next: {keep}.", tone="dim")


def present(
    table: Table,
    campaign: Campaign | None,
    old: Found,
    plan: Plan,
    then: Then,
    parts: Sequence[str] = (),
    minutes: int | None = None,
) -> Reply:
    """Show the `parts` of the score, or all of it. `minutes` is the time that the GM asked for."""
    moves = list[Move]()
    if campaign:
        # A trial, so that a refusal comes before any printing, and the saved names are shown.
        moves, campaign, plan = _tried(campaign, old, plan, then)
    outlook = ScoreOutlook(campaign, plan)
    extra: dict[str, Any] = {}
    after: list[Block] = [*_time_words(outlook, minutes)]
    if then.printout:
        from bstprep.app.printing.press import Press

        if moves:
            table.game.try_all(moves)
        press = Press(table, campaign, plan.score.name, then.printout)
        printed = press.write(plan.score.name, press.score(plan))
        extra["file"] = printed.file
        after.append(printed.words)
    saved = Reply()
    if moves:
        saved = table.play_all(moves)
        extra["events"] = saved.events
        waiting.turn_to(table, campaign, plan.score.name, drop_unsaved=old.state == "unsaved")
        after += saved.blocks()
    elif old.state == "unsaved":
        waiting.hold(table, campaign, plan)
        after.append(_how_to_go_on(campaign, plan, is_whole=not parts))
    if then.start and plan.fights:
        ticking = "Tick its clocks with lines such as: obstacle 1 +2, or danger +1."
        seen = "The players see an obstacle once it is ticked, rolled against or revealed."
        after.append(Para(f"{seen} {ticking} Start its next fight with: fight"))
    elif then.save and not then.start and old.state != "under way":
        after.append(Para("Begin it with: bstprep score start"))
    return Reply(
        saved.events,
        lambda: _as_json(plan, outlook) | extra,
        lambda: [*score_view(campaign, plan, outlook, parts), *after],
    )
