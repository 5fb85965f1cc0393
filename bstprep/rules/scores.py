"""The aftermath of a score: rep, coin, heat, status and the entanglement."""

from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.events import Term
from bstprep.model.events.crew import Payoff, ScoreEnded
from bstprep.model.events.parts import sum_of
from bstprep.model.faction import Faction
from bstprep.model.wording import counted, listed
from bstprep.rules.crew import Purse, add_heat, entangle, offer_advance
from bstprep.rules.dice import Dice
from bstprep.rules.draft import Draft, rule
from bstprep.rules.factions import shift_status
from bstprep.rules.phases import clear_the_field, close_duel, list_options, open_downtime

USUAL_REP = 2
USUAL_STATUS = -1
EXPOSURES = {"quiet": 0, "contained": 2, "loud": 4, "wild": 6}


class Aftermath(NamedTuple):
    """How the score went.

    `tier` is that of a target with no sheet, and `rep` the GM's own figure. Each of `status` is a
    faction, blank for the target, and the change. A `secret` score is one that nobody knows of.
    """

    target: str = ""
    tier: int | None = None
    secret: bool = False
    rep: int | None = None
    coin: int | None = None
    exposure: int | None = None
    high_profile: bool = False
    hostile_turf: bool = False
    killing: bool = False
    status: tuple[tuple[str, int], ...] = ()
    dice: Dice = Dice()


def _gain(draft: Draft, purse: Purse, amount: int, reasons: list[Term]) -> None:
    crew = draft.campaign.crew
    held: int | None = getattr(crew, purse)
    after = None if held is None else min(held + amount, limits.COUNT)
    setattr(crew, purse, after)
    draft.tell(Payoff(type="payoff", what=purse, amount=amount, after=after, reasons=reasons))


def _earn_rep(draft: Draft, how: Aftermath, target: Faction | None) -> None:
    crew = draft.campaign.crew
    tier = target.tier if target and how.tier is None else how.tier
    if crew.rep is None and tier is None and how.rep is None:
        return
    if how.rep is not None:
        reasons = [Term(name="the score, on the GM's word", value=how.rep)]
    elif how.secret:
        reasons = [Term(name="a score that nobody knows of", value=0)]
    else:
        reasons = [Term(name="the score", value=USUAL_REP)]
        if tier is not None and (gap := tier - crew.tier):
            place = f"{counted(abs(gap), 'tier')} {'above' if gap > 0 else 'below'}"
            reasons.append(Term(name=f"a target {place} the crew", value=gap))
    _gain(draft, "rep", max(0, sum_of(reasons)), reasons)


def _draw_heat(draft: Draft, how: Aftermath) -> None:
    exposure = how.exposure or 0
    jobs = {heat: f"a {word} job" for word, heat in EXPOSURES.items()}
    extras = (
        (how.high_profile, "a high-profile target", 1),
        (how.hostile_turf, "hostile turf", 1),
        (draft.campaign.at_war, "war", 1),
        (how.killing, "a killing", 2),
    )
    reasons = [Term(name=jobs.get(exposure, "exposure"), value=exposure)]
    reasons += [Term(name=name, value=heat) for applies, name, heat in extras if applies]
    heat = sum_of(reasons)
    if draft.campaign.crew.heat is not None:
        why = listed(f"{reason['name']} ({reason['value']})" for reason in reasons)
        add_heat(draft, heat, why if reasons[1:] else reasons[0]["name"])
    elif how.exposure is not None or how.high_profile or how.hostile_turf or how.killing:
        draft.tell(Payoff(type="payoff", what="heat", amount=heat, after=None, reasons=reasons))


def _change_status(draft: Draft, how: Aftermath, target: Faction | None) -> None:
    stated: dict[str, int] = {}
    for typed, change in how.status:
        if not (faction := draft.campaign.faction(typed) if typed else target):
            raise Refused(
                "The score has no target whose status could change.",
                hint=f"Add --target FACTION, or write --status FACTION={change}.",
            )
        stated[faction.name] = stated.get(faction.name, 0) + change
    usual = {target.name: USUAL_STATUS} if target and not how.secret else {}
    for name, change in (usual | stated).items():
        reason = "the score against them" if target and name == target.name else "the score"
        if change:
            shift_status(draft, draft.campaign.faction(name), change, reason)


@rule
def end_score(draft: Draft, how: Aftermath) -> None:
    """A downtime that began before the GM got round to this carries on."""
    campaign = draft.campaign
    if campaign.downtime and campaign.downtime.score_settled:
        raise Refused(
            "The last score is settled, and its downtime is under way.",
            hint="Begin the next with: bstprep score start",
        )
    target = campaign.faction(how.target) if how.target else None
    clear_the_field(draft)
    close_duel(draft)
    draft.tell(ScoreEnded(type="score_ended", faction=target.name if target else ""))
    _earn_rep(draft, how, target)
    if how.coin is not None:
        _gain(draft, "coin", how.coin, [])
    # Heat comes before status, so a war that this score starts adds no heat to it.
    _draw_heat(draft, how)
    _change_status(draft, how, target)
    entangle(draft, how.dice)
    offer_advance(draft)
    open_downtime(draft, implied=False).score_settled = True
    list_options(draft)
