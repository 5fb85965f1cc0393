"""Lines about a score that leave out the word `prep`, such as `redraw twist` and `danger +2`."""

import re

from bstprep.app.prep import waiting
from bstprep.app.prep.words import PARTS, VERBS
from bstprep.app.table import Table
from bstprep.errors import Refused
from bstprep.lines.roll_words import targets
from bstprep.model.campaign import Campaign
from bstprep.model.matching import candidates
from bstprep.model.spelling import fold
from bstprep.rules.prep.plan import plan_under_way, saved_plans

_ON_THE_WHOLE = ("start", "begin", "save", "keep", "print", "redraw", "reroll", "again", "another")
_CHANGES = ("redraw", "reroll", "another", "reword")
# These begin other lines too, so they are the score's only before one of its own parts.
_SHARED_VERBS = ("new", "show", "change", "edit", "add", "remove", "rm", "drop")
_OWN_PARTS = ("hook", "place", "obstacle", "danger", "twist", "payoff")
_TICKS = re.compile(r"[+-]?[0-9]{1,2}")


def _ticked(campaign: Campaign | None, kind: str, rest: list[str]) -> list[str] | None:
    """`danger +2` and `obstacle 1 +2` tick a clock of the score under way."""
    plan = plan_under_way(campaign) if campaign else None
    if not plan or not rest or not all(map(_TICKS.fullmatch, rest)):
        return None
    score = plan.score
    if kind == "danger" and score.danger and len(rest) == 1:
        return ["clock", "tick", score.danger.name, rest[0]]
    if kind == "obstacle" and len(rest) == 2:
        if not 1 <= int(rest[0]) <= len(score.obstacles):
            raise Refused(f"There is no obstacle {rest[0]}.", hint="List them with: obstacles")
        return ["clock", "tick", score.obstacles[int(rest[0]) - 1].name, rest[1]]
    return None


def _is_a_name(campaign: Campaign | None, word: str) -> bool:
    """Whether a character, a faction or a clock is called just this."""
    if not campaign:
        return False
    names = [each.name for each in campaign.everyone]
    names += [each.name for each in campaign.faction_sheets]
    names += [each.name for each in targets(campaign)]
    return word in map(fold, names)


def _names_someone(campaign: Campaign | None, words: list[str]) -> bool:
    names = [who.name for who in campaign.everyone] if campaign else []
    return bool(words and words[0][1:] and candidates(words[0], names))


def as_command(table: Table, campaign: Campaign | None, words: list[str]) -> list[str] | None:
    """The command that the line stands for, or None if it is not about a score.

    A line is taken only while there is a drawn or saved score, so that no older line changes.
    """
    first = fold(words[0]).rstrip(":")
    rest = words[1:]
    is_known = first in VERBS or first in PARTS or first == "scores"
    if not is_known or _is_a_name(campaign, first):
        return None
    if first == "scores":
        return None if rest else ["prep", "list"]
    is_just_drawn = table.unsaved.score is not None
    plans = saved_plans(campaign) if campaign else []
    if not (plans or waiting.unsaved_plan(table, campaign)):
        return None
    kind = PARTS.get(first, "")
    if kind in _OWN_PARTS and (ticked := _ticked(campaign, kind, rest)):
        return ticked
    if kind in _OWN_PARTS or (kind in ("name", "target") and is_just_drawn):
        # "place" also puts a character's XP mark, and "name" also names their harm.
        is_shared = first in ("place", "name", "rename") and _names_someone(campaign, rest)
        return None if is_shared or first in ("job", "client") else ["prep", *words]
    after = [fold(word) for word in rest if fold(word) != "the"]
    part = PARTS.get(after[0], "") if after and not _is_a_name(campaign, after[0]) else ""
    if part and first in _CHANGES and not table.unsaved.encounter:
        return ["prep", *words]
    if first in _SHARED_VERBS and (part in _OWN_PARTS or (part and is_just_drawn)):
        is_another_line = part in ("coin", "notes") or (part == "fight" and first == "add")
        return None if is_another_line else ["prep", *words]
    if is_just_drawn and after == ["score"] and first in (*_ON_THE_WHOLE, "new", "show"):
        return ["prep", first]
    if is_just_drawn and first in _ON_THE_WHOLE and after in ([], ["it"]):
        return ["prep", first]
    is_ready = campaign and campaign.prepared_scores and not plan_under_way(campaign)
    if is_ready and words == ["start"] and not table.unsaved.encounter:
        return ["score", "start"]
    return None
