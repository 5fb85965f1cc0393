"""A score's flashbacks, and its aftermath: rep, coin, heat, status and the entanglement."""

from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model import limits
from bstprep.model.campaign import Campaign, Thread, ThreadKind
from bstprep.model.faction import Faction
from bstprep.model.matching import called, candidates, fitting
from bstprep.model.score import Score
from bstprep.model.spelling import fold, name_key
from bstprep.model.wording import counted, listed
from bstprep.rules.crew import add_heat, offer_advance
from bstprep.rules.dice import Dice
from bstprep.rules.draft import Draft, rule
from bstprep.rules.entanglements import entangle
from bstprep.rules.factions import found_faction, shift_status
from bstprep.rules.fights.rounds import carry_on
from bstprep.rules.fights.ticking import tick
from bstprep.rules.phases import clear_the_field, close_duel, list_options, open_downtime
from bstprep.rules.stress import mark_stress
from bstprep.rules.threads import close_threads, open_thread

USUAL_REP = 2
USUAL_STATUS = -1
SETBACK = 2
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
    failed: bool = False


@rule
def flashback(draft: Draft, who: str, stress: int, what: str = "", trauma: str = "") -> None:
    """The GM names the price. It is nobody's turn in a fight."""
    character = draft.able(who)
    if draft.campaign.is_npc(character):
        raise Refused(f"{character.name} is the GM's and has no flashbacks.")
    if stress < 0:
        raise Refused("A flashback costs 0 stress or more.")
    draft.tell(ev.Flashback, who=character.name, stress=stress, what=what)
    if stress:
        mark_stress(draft, character, stress, "the flashback", trauma)
        carry_on(draft)


def _earn_coin(draft: Draft, amount: int) -> None:
    crew = draft.campaign.crew
    if crew.coin is not None:
        crew.coin = min(crew.coin + amount, limits.COUNT)
    draft.tell(ev.Payoff, what="coin", amount=amount, after=crew.coin, reasons=[])


def _mark_rep(draft: Draft, reasons: list[ev.Term]) -> None:
    """Rep that does not fit on the track is lost."""
    crew = draft.campaign.crew
    amount = max(0, ev.sum_of(reasons))
    told = draft.tell(ev.Payoff, what="rep", amount=amount, after=None, reasons=reasons)
    if crew.rep is not None:
        fits = min(amount, max(0, crew.rep_boxes - crew.rep))
        crew.rep += fits
        told["after"] = crew.rep
        told["size"] = crew.rep_boxes
        told["lost"] = amount - fits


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
        reasons = [ev.Term(name="the score, on the GM's word", value=how.rep)]
    elif how.failed:
        reasons = [ev.Term(name="a failed score", value=0)]
    elif how.secret:
        reasons = [ev.Term(name="a score that nobody knows of", value=0)]
    else:
        reasons = [ev.Term(name="the score", value=USUAL_REP)]
        if tier is not None and (gap := _tier_gap(campaign, tier)):
            place = f"{counted(abs(gap), 'tier')} {'above' if gap > 0 else 'below'}"
            war = ", whose war costs it a tier" if _tier_gap(campaign, campaign.crew.tier) else ""
            reasons.append(ev.Term(name=f"a target {place} the crew{war}", value=gap))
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
    reasons = [ev.Term(name=jobs.get(exposure, "exposure"), value=exposure)]
    reasons += [ev.Term(name=name, value=heat) for applies, name, heat in extras if applies]
    heat = ev.sum_of(reasons)
    if draft.campaign.crew.heat is not None:
        why = listed(f"{reason['name']} ({reason['value']})" for reason in reasons)
        add_heat(draft, heat, why if reasons[1:] else reasons[0]["name"])
    elif how.exposure is not None or how.high_profile or how.hostile_turf or how.killing:
        draft.tell(ev.Payoff, what="heat", amount=heat, after=None, reasons=reasons)


def usual_status(score: Score, how: Aftermath) -> int:
    """The change in status with the target, unless the GM gives another."""
    if score.eases and not how.failed:
        return score.eases
    return 0 if how.secret else USUAL_STATUS


def _change_status(draft: Draft, score: Score, how: Aftermath, target: Faction | None) -> None:
    stated: dict[str, int] = {}
    for typed, change in how.status:
        if not (faction := draft.campaign.faction(typed) if typed else target):
            raise Refused(
                "The score has no target whose status could change.",
                hint=f"Add --target FACTION, or write --status FACTION={change}.",
            )
        stated[faction.name] = stated.get(faction.name, 0) + change
    usual = {target.name: usual_status(score, how)} if target else {}
    for name, change in (usual | stated).items():
        reason = "the score against them" if target and name == target.name else "the score"
        if change:
            shift_status(draft, draft.campaign.faction(name), change, reason)


def target_sheet(campaign: Campaign) -> Faction | None:
    """The faction that the score under way is against, if it has a sheet."""
    target = name_key(campaign.score.target) if campaign.score else ""
    return next((f for f in campaign.faction_sheets if name_key(f.name) == target), None)


def _target(draft: Draft, score: Score, how: Aftermath) -> Faction | None:
    """A target that has no sheet gets one. A name given only now needs its tier, or is a slip."""
    campaign = draft.campaign
    if how.target:
        is_new = not fitting(how.target, campaign.faction_sheets)
        is_the_scores = bool(candidates(how.target, [score.target]))
        if not is_new or (how.tier is None and not is_the_scores):
            return campaign.faction(how.target)
        if not is_the_scores:
            score = Score(target=how.target)
    elif (sheet := target_sheet(campaign)) or not score.target:
        return sheet
    tier = score.tier if score.job or score.tier else campaign.tier_and_hold[0]
    new = Faction(name=score.target, tier=tier if how.tier is None else how.tier)
    return found_faction(draft, new)


def close_score(draft: Draft, how: Aftermath) -> Faction | None:
    """Record the score as played, and pay nothing. Returns its target."""
    score = draft.campaign.score or Score()
    clear_the_field(draft)
    close_duel(draft)
    ended = draft.tell(ev.ScoreEnded, faction="", name=score.name, failed=how.failed)
    target = _target(draft, score, how)
    if target and not target.theme and name_key(target.name) == name_key(score.target):
        target.theme = score.theme
    ended["faction"] = target.name if target else ""
    draft.campaign.score = None
    return target


def keep_promises(draft: Draft, score: Score, target: Faction | None) -> None:
    """The threads that a success opens and closes."""
    threads = draft.campaign.threads
    close_threads(draft, [each for each in threads if fold(each.text) == fold(score.settles)])
    promises: dict[ThreadKind, str] = {"favour": score.favour, "debt": score.debt}
    faction = target.name if target else ""
    for kind, text in promises.items():
        if text:
            open_thread(draft, Thread(text=text, faction=faction, kind=kind, who=score.client))


def _ease_trouble(draft: Draft, score: Score) -> None:
    campaign = draft.campaign
    if score.clears_heat and campaign.crew.heat:
        add_heat(draft, -score.clears_heat, "the job's success")
    if (clock := called(score.sets_back, campaign.factions)) and clock.filled:
        tick(draft, clock, -SETBACK)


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
    target = close_score(draft, how)
    if score.job and not target and how.tier is None:
        how = how._replace(tier=score.tier)
    _earn_rep(draft, how, target)
    if how.coin is not None:
        _earn_coin(draft, how.coin)
    elif score.coin and not how.failed:
        _earn_coin(draft, score.coin)
    if not how.failed:
        _ease_trouble(draft, score)
        keep_promises(draft, score, target)
    # Heat comes before status, so a war that this score starts adds no heat to it.
    _draw_heat(draft, how)
    _change_status(draft, score, how, target)
    entangle(draft, how.dice, target.name if target else "")
    offer_advance(draft)
    open_downtime(draft, implied=False).score_settled = True
    list_options(draft)
