"""Redrawing or rewording one part of a score."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bstprep.app import typed
from bstprep.app.prep.fights import Scene
from bstprep.app.prep.stock import stock_for
from bstprep.app.table import Table
from bstprep.errors import Malformed, Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.fields import Whole
from bstprep.model.matching import Named, candidates, match
from bstprep.model.score import MOST_OBSTACLES, PLANS, ScoreClock
from bstprep.model.wording import counted, quoted
from bstprep.model.words import word
from bstprep.rules.encounters.deck import luck
from bstprep.rules.prep import own_hook, redrawing
from bstprep.rules.prep.leads import faction_named_in, sheet_called
from bstprep.rules.prep.plan import Plan, give_distinct_names, is_untouched
from bstprep.rules.prep.story import set_payoff, set_place
from bstprep.views.phrases import capitalised

_OBSTACLE_SIZE = 4
_DANGER_SIZE = 6
_SEEDS = 100_000
_PAID = re.compile(r"(?is)([0-9]{1,6})(?: coins?\b[.,]?\s*(?:and |plus )?(.*))?")


class Part(NamedTuple):
    """`which` is the number or name of an obstacle or a fight, or blank for all of them."""

    kind: str
    which: str = ""


def _index(which: str, entries: Sequence[Named], what: str) -> int:
    if not which.isdecimal():
        return match(which, [entry.name for entry in entries], what)
    if len(which) > 3 or not 1 <= int(which) <= len(entries):
        raise Refused(f"There is no {what} {which}. The score has {counted(len(entries), what)}.")
    return int(which) - 1


def _redraw_fights(
    table: Table, campaign: Campaign | None, plan: Plan, which: str, seed: int, minutes: int | None
) -> None:
    """The one named, or else all that the crew has not begun."""
    score, fights = plan
    scene = Scene(table, campaign, score)
    if not which and (minutes or not fights):
        fights[:] = scene.draw_all(minutes, seed)
        return
    unfought = [index for index, each in enumerate(fights) if is_untouched(campaign, each)]
    for index in [_index(which, fights, "fight")] if which else unfought:
        fights[index] = scene.redraw(fights, index, minutes, seed + index)


def _follow(
    table: Table, campaign: Campaign | None, old: Plan, plan: Plan, seed: int, minutes: int | None
) -> Plan:
    """Bring along whatever depends on the parts that were changed."""
    was = old.score
    score = plan.score
    redrawing.refit(was, score, stock_for(table.library(campaign), score.theme), seed)
    give_distinct_names(score.clocks)
    if plan.fights and (was.place, was.villain) != (score.place, score.villain):
        _redraw_fights(table, campaign, plan, "", seed, minutes)
    if was.target != score.target:
        sheet = sheet_called(campaign, score.target)
        for fight in plan.fights:
            if not fight.was_fought:
                fight.faction = sheet.name if sheet else ""
    return plan


def redrawn(
    table: Table, campaign: Campaign | None, old: Plan, part: Part, seed: int, minutes: int | None
) -> Plan:
    plan = old.twin()
    score = plan.score
    stock = stock_for(table.library(campaign), score.theme)
    if part.kind == "obstacle" and part.which:
        clock = score.obstacles[_index(part.which, score.obstacles, "obstacle")]
        redrawing.redraw_obstacle(score, stock, seed, clock)
    elif part.kind == "obstacle":
        for clock in score.obstacles:
            if clock is not redrawing.key_obstacle(score, stock):
                redrawing.redraw_obstacle(score, stock, seed, clock)
    elif part.kind == "fight":
        _redraw_fights(table, campaign, plan, part.which, seed, minutes)
    else:
        redrawing.redraw(score, stock, part.kind, seed)
    return _follow(table, campaign, old, plan, seed, minutes)


def _typed_clock(table: Table, text: str, old: ScoreClock | None, usual_size: int) -> ScoreClock:
    """A size alone changes only that. A new name or text replaces the ways through too."""
    from bstprep.app.doubts import typed_clock
    from bstprep.notes.typed_clock import NO_SIZE

    if old and text.isdecimal():
        return old.model_copy(update={"size": typed.read(Whole(1, limits.SEGMENTS), text, "Size")})
    if not any(letter.isalpha() for letter in text):
        raise Malformed(
            f"{quoted(text)} is neither a name nor a size.",
            hint="To tick a clock, start the score and then name the clock, as in: alarm +2",
        )
    head, *rest = re.split(r":\s+", text, maxsplit=1)
    line = typed_clock(table, head.split(), in_fight=False)
    size = line.size if line.size != NO_SIZE else old.size if old else usual_size
    return ScoreClock(
        name=line.name, size=size, text=capitalised(" ".join([line.text, *rest]).strip())
    )


def reworded(table: Table, campaign: Campaign | None, old: Plan, part: Part, text: str) -> Plan:
    plan = old.twin()
    score = plan.score
    stock = stock_for(table.library(campaign), score.theme)
    seed = luck(0, f"{score.seed} {text}") % _SEEDS
    match part.kind:
        case "hook" if score.job and not own_hook.is_rewording(score.hook, text):
            if sheet := faction_named_in(text, campaign.faction_sheets if campaign else []):
                redrawing.retarget(score, sheet.name)
            redrawing.change_job(score, stock, own_hook.job_for(typed.prose(text), stock), seed)
            if place := own_hook.place_in(text, stock):
                set_place(score, stock, place)
        case "plan":
            score.plan = word(text, PLANS, "plan")
        case "name":
            score.name = typed.name_of(text)
        case "target":
            factions = [each.name for each in campaign.faction_sheets] if campaign else []
            sheet = campaign.faction(text) if campaign and candidates(text, factions) else None
            redrawing.retarget(score, sheet.name if sheet else typed.name_of(text))
            if sheet and sheet.tier != score.tier:
                table.warn(
                    f"{sheet.name} is tier {sheet.tier}, and the fights were drawn for tier "
                    f"{score.tier}. To match them: bstprep prep redraw fights"
                )
                score.tier = sheet.tier
        case "place":
            name, *rest = re.split(r"[:.]\s+", text, maxsplit=1)
            set_place(score, stock, typed.name_of(name))
            score.place_text = typed.prose("".join(rest)) if rest else score.place_text
        case "coin":
            score.coin = typed.read(Whole(0, limits.COUNT), text, "Coin")
        case "payoff" if paid := _PAID.fullmatch(text):
            score.coin = int(paid[1])
            set_payoff(score, capitalised(typed.prose(paid[2])) if paid[2] else score.payoff)
        case "payoff":
            set_payoff(score, typed.prose(text))
        case "danger":
            score.danger = _typed_clock(table, text, score.danger, _DANGER_SIZE)
        case "obstacle" if part.which:
            index = _index(part.which, score.obstacles, "obstacle")
            score.obstacles[index] = _typed_clock(table, text, score.obstacles[index], 0)
        case "obstacle":
            if len(score.obstacles) >= MOST_OBSTACLES:
                raise Refused(f"A score holds at most {MOST_OBSTACLES} obstacles. Remove one.")
            score.obstacles.append(_typed_clock(table, text, None, _OBSTACLE_SIZE))
        case "fight":
            which = part.which or str(len(plan.fights))
            plan.fights[_index(which, plan.fights, "fight")].name = typed.name_of(text)
        case _:
            setattr(score, part.kind, typed.prose(text))
    return _follow(table, campaign, old, plan, seed, None)


def without(old: Plan, part: Part) -> Plan:
    plan = old.twin()
    score = plan.score
    if part.kind in ("obstacle", "fight"):
        entries = score.obstacles if part.kind == "obstacle" else plan.fights
        if not part.which and len(entries) != 1:
            raise Malformed(f"Say which, as in: bstprep prep remove {part.kind} 1")
        del entries[_index(part.which or "1", entries, part.kind)]
    elif part.kind == "danger":
        score.danger = None
    elif part.kind == "payoff":
        score.coin = score.clears_heat = score.eases = 0
        score.payoff = score.favour = score.debt = score.stake = score.sets_back = ""
    elif part.kind in ("twist", "notes", "plan"):
        setattr(score, part.kind, "")
    else:
        raise Malformed(
            f"A score needs its {part.kind}.", hint=f"Change it with: bstprep prep {part.kind} ..."
        )
    return plan


def changed_parts(old: Plan, new: Plan) -> list[str]:
    keys = ("name", "target", "hook", "plan", "place", "obstacles", "danger", "twist", "payoff")
    also = {"place": "place_text", "payoff": "coin"}
    changed = [
        key
        for key in (*keys, "notes")
        if any(getattr(old.score, k) != getattr(new.score, k) for k in (key, also.get(key, key)))
    ]
    # Whose they are follows from the target, and is no news of its own.
    before, after = (
        [f.model_dump(exclude={"faction"}) for f in each.fights] for each in (old, new)
    )
    return [*changed, *(["fights"] if before != after else [])]
