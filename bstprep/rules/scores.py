"""A score's flashbacks, and its aftermath: rep, coin, heat, status and the entanglement."""

from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.events import Term
from bstprep.model.events.crew import Flashback, Payoff, ScoreEnded
from bstprep.model.events.parts import sum_of
from bstprep.model.faction import Faction
from bstprep.model.score import Score
from bstprep.model.spelling import fold
from bstprep.model.wording import counted, listed
from bstprep.rules.crew import add_heat, offer_advance
from bstprep.rules.dice import Dice
from bstprep.rules.draft import Draft, rule
from bstprep.rules.entanglements import entangle
from bstprep.rules.factions import shift_status
from bstprep.rules.fights.rounds import carry_on
from bstprep.rules.phases import clear_the_field, close_duel, list_options, open_downtime
from bstprep.rules.stress import mark_stress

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


@rule
def flashback(draft: Draft, who: str, stress: int, what: str = "", trauma: str = "") -> None:
    """The GM names the price. It is nobody's turn in a fight."""
    character = draft.who(who)
    if draft.campaign.is_npc(character):
        raise Refused(f"{character.name} is the GM's and has no flashbacks.")
    if stress < 0:
        raise Refused("A flashback costs 0 stress or more.")
    draft.tell(Flashback(type="flashback", who=character.name, stress=stress, what=what))
    if stress:
        mark_stress(draft, character, stress, "the flashback", trauma)
        carry_on(draft)


def _earn_coin(draft: Draft, amount: int) -> None:
    crew = draft.campaign.crew
    if crew.coin is not None:
        crew.coin = min(crew.coin + amount, limits.COUNT)
    draft.tell(Payoff(type="payoff", what="coin", amount=amount, after=crew.coin, reasons=[]))


def _mark_rep(draft: Draft, reasons: list[Term]) -> None:
    """Rep that does not fit on the track is lost."""
    crew = draft.campaign.crew
    amount = max(0, sum_of(reasons))
    told = Payoff(type="payoff", what="rep", amount=amount, after=None, reasons=reasons)
    if crew.rep is not None:
        fits = min(amount, max(0, crew.rep_boxes - crew.rep))
        crew.rep += fits
        told["after"] = crew.rep
        told["size"] = crew.rep_boxes
        told["lost"] = amount - fits
    draft.tell(told)


def _tier_gap(campaign: Campaign, tier: int) -> int:
    return tier - campaign.tier_and_hold[0]


def rep_for(campaign: Campaign, tier: int) -> int:
    """What a score against this tier earns, if it succeeds and is known of."""
    return max(0, USUAL_REP + _tier_gap(campaign, tier))


def _earn_rep(draft: Draft, how: Aftermath, target: Faction | None) -> None:
    campaign = draft.campaign
    tier = target.tier if target and how.tier is None else how.tier
    if campaign.crew.rep is None and tier is None and how.rep is None:
        return
    if how.rep is not None:
        reasons = [Term(name="the score, on the GM's word", value=how.rep)]
    elif how.secret:
        reasons = [Term(name="a score that nobody knows of", value=0)]
    else:
        reasons = [Term(name="the score", value=USUAL_REP)]
        if tier is not None and (gap := _tier_gap(campaign, tier)):
            place = f"{counted(abs(gap), 'tier')} {'above' if gap > 0 else 'below'}"
            war = ", whose war costs it a tier" if _tier_gap(campaign, campaign.crew.tier) else ""
            reasons.append(Term(name=f"a target {place} the crew{war}", value=gap))
    _mark_rep(draft, reasons)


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


def target_sheet(campaign: Campaign) -> Faction | None:
    """The faction that the score under way is against, if it has a sheet."""
    target = fold(campaign.score.target) if campaign.score else ""
    return next((each for each in campaign.faction_sheets if fold(each.name) == target), None)


@rule
def end_score(draft: Draft, how: Aftermath) -> None:
    """A downtime that began before the GM got round to this carries on."""
    campaign = draft.campaign
    if campaign.downtime and campaign.downtime.score_settled:
        raise Refused(
            "The last score is settled, and its downtime is under way.",
            hint="Begin the next with: bstprep score start",
        )
    score = campaign.score or Score()
    target = campaign.faction(how.target) if how.target else target_sheet(campaign)
    if score.job and not target and how.tier is None:
        how = how._replace(tier=score.tier)
    clear_the_field(draft)
    close_duel(draft)
    ended = ScoreEnded(type="score_ended", faction=target.name if target else score.target)
    if score.name:
        ended["name"] = score.name
    draft.tell(ended)
    campaign.score = None
    _earn_rep(draft, how, target)
    if how.coin is not None:
        _earn_coin(draft, how.coin)
    # Heat comes before status, so a war that this score starts adds no heat to it.
    _draw_heat(draft, how)
    _change_status(draft, how, target)
    entangle(draft, how.dice)
    offer_advance(draft)
    open_downtime(draft, implied=False).score_settled = True
    list_options(draft)
