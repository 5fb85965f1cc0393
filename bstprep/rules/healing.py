"""Recovery from harm, paid and free, and the mending of wounds."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.campaign import Activity, Campaign
from bstprep.model.character import Character
from bstprep.model.spelling import clean
from bstprep.model.wording import listed
from bstprep.rules.activities import Effort, at_leisure, make_effort, pay_stress, use_activity
from bstprep.rules.defences import granted, granted_by, treatment_dice
from bstprep.rules.dice import Dice, unless_doubtful
from bstprep.rules.draft import Draft, move, rule
from bstprep.rules.duels.humours import keep_within_maximums
from bstprep.rules.fights.tick_tables import downtime_ticks
from bstprep.rules.harm import ease, has_room, mark_treated
from bstprep.rules.phases import heals_by_itself, open_downtime
from bstprep.rules.stress import StressCost

ALONE_STRESS = 1
SELF_STRESS = 2


def _drop_a_level(draft: Draft, who: Character, free: bool) -> None:
    """Lowest first, so that each harm makes room for the one above it."""
    for harm in sorted(heals_by_itself(who) if free else who.harm, key=lambda harm: harm.level):
        if harm.level == 1 or has_room(who, harm.level - 1):
            ease(draft, who, harm, harm.level - 1)
        else:
            draft.tell(ev.HarmStayed, who=who.name, name=harm.name, level=harm.level, why="no_room")


def _own_dice(campaign: Campaign, who: Character) -> list[ev.Term]:
    terms = granted(campaign, who, "recovery_dice")
    standing = campaign.recovery_dice(who) - ev.sum_of(terms)
    return [*terms, ev.Term(name="their sheet", value=standing)] if standing else terms


def _roll_recovery(
    draft: Draft, who: Character, effort: Effort, rating: int | None, healer: str | None
) -> None:
    """`healer` is None for the free recovery, and blank for toughing it out."""
    campaign = draft.campaign
    before = who.healing
    able = granted_by(campaign, who, "heals_self") if healer == who.name else []
    size = campaign.healing_segments(who)
    if healer is None and draft.rules.free_recovery == "automatic":
        roll = None
        ticks = 0
        fills = 1
        bonus = []
    else:
        bonus = _own_dice(campaign, who) + (treatment_dice(campaign, who) if healer else [])
        made, result = make_effort(draft, effort, rating, bonus)
        roll = made["roll"]
        ticks = downtime_ticks(draft.rules, result)
        fills, who.healing = divmod(before + ticks, size)
    draft.tell(
        ev.Recovery,
        who=who.name,
        free=healer is None,
        healer=healer or "",
        roll=roll,
        coin=effort.coin,
        ticks=ticks,
        before=before,
        after=who.healing,
        size=size,
        bonus_dice=bonus + effort.extra_dice,
        shortened_by=granted_by(campaign, who, "healing_shorter"),
        ability=able[0] if able else "",
    )
    for _ in range(fills):
        _drop_a_level(draft, who, free=healer is None)


def _healer(draft: Draft, typed: str, effort: Effort) -> tuple[str, int | None]:
    """A healer's name and dice. Anyone outside the campaign file has no dice on record."""
    campaign = draft.campaign
    if not campaign.whom(typed):
        return clean(typed), None
    healer = draft.able(typed)
    anyone_may = effort.waive or not any(each.abilities for each in campaign.characters)
    if not (anyone_may or campaign.is_npc(healer) or granted(campaign, healer, "heals_self")):
        able = listed((each.name for each in campaign.ability_book if each.heals_self), "or")
        raise Refused(
            f"{healer.name} cannot be a healer without {able or 'an ability for it'}.",
            hint="Name another healer, leave --healer out to tough it out, or add --waive.",
        )
    return healer.name, unless_doubtful(healer.actions.tinker, effort.dice, healer.has_actions)


@rule
def recover(draft: Draft, who: str, effort: Effort, healer: str = "", trauma: str = "") -> None:
    patient = at_leisure(draft, who)
    effort = effort._replace(trauma=trauma or effort.trauma)
    if not patient.harm:
        wounds = "For wounds, use: bstprep downtime mend" if patient.wounds else ""
        raise Refused(f"{patient.name} has no harm to recover from.", hint=wounds)
    name, rating = _healer(draft, healer, effort) if healer else ("", 0)
    _roll_recovery(draft, patient, effort, rating, name)
    if name:
        mark_treated(draft, patient, patient.harm, wounds=False)
    costs = [] if name else [StressCost("toughing it out", ALONE_STRESS)]
    costs += [StressCost("healing themselves", SELF_STRESS)] if name == patient.name else []
    pay_stress(draft, patient, effort, *costs)
    use_activity(draft, patient, "recover", effort)


def _no_free_recovery(draft: Draft, who: Character) -> str:
    """Why someone cannot have their free recovery now, or a blank if they can."""
    if "free" in open_downtime(draft).deeds(who.name):
        return "has already had this downtime's free recovery"
    if not who.harm:
        return "has no harm to recover from"
    if not heals_by_itself(who):
        harm = listed(f"{harm.name} (level {harm.level})" for harm in who.harm)
        return f"needs a healer first: time alone cannot touch untreated {harm}"
    return ""


def _take_free_recovery(draft: Draft, who: Character, effort: Effort) -> None:
    open_downtime(draft).done.append(Activity(who=who.name, what="free"))
    who.keep_harm()
    untreated = [harm for harm in who.harm if harm.level > 1 and not harm.treated]
    if draft.rules.free_recovery == "automatic" and (effort.coin or effort.pushed):
        raise Refused("Free recovery is automatic here, so there is no roll to push or to lift.")
    _roll_recovery(draft, who, effort, draft.rules.free_recovery_dice, None)
    pay_stress(draft, who, effort)
    for harm in untreated:
        draft.tell(ev.HarmStayed, who=who.name, name=harm.name, level=harm.level, why="untreated")


def _require_free_recovery(draft: Draft) -> None:
    if draft.rules.free_recovery == "off":
        raise Refused(
            "Free recovery is off in this campaign.",
            hint="Turn it on with: bstprep rules set free_recovery roll",
        )


@rule
def recover_free(draft: Draft, who: str, effort: Effort) -> None:
    _require_free_recovery(draft)
    patient = at_leisure(draft, who)
    if why := _no_free_recovery(draft, patient):
        raise Refused(f"{patient.name} {why}. Nothing was used up.")
    _take_free_recovery(draft, patient, effort)


@rule
def recover_crew_free(draft: Draft, dice: Sequence[Dice]) -> None:
    """Everyone's free recovery. `dice` has an entry for each active character."""
    _require_free_recovery(draft)
    crew = draft.campaign.active
    excuses = {who.name: _no_free_recovery(draft, who) for who in crew}
    hurt = [f"{who.name} {excuses[who.name]}." for who in crew if who.harm]
    if all(excuses.values()):
        raise Refused(
            " ".join(["Nobody can take a free recovery.", *(hurt or ["Nobody is hurt."])])
        )
    for who, own in zip(crew, dice, strict=True):
        if not (why := excuses[who.name]):
            _take_free_recovery(draft, who, Effort(own))
        elif who.harm:
            draft.tell(ev.FreeRecoveryPassed, who=who.name, why=why)


@rule
def mend(draft: Draft, who: str, effort: Effort, healer: str = "") -> None:
    patient = at_leisure(draft, who)
    downtime = open_downtime(draft)
    if not patient.wounds:
        raise Refused(f"{patient.name} has no wounds to mend.")
    if patient.name in downtime.mended:
        raise Refused(f"{patient.name} has mended one step already. The next needs a new downtime.")
    if not patient.wounds_treated:
        raise Refused(
            "Wounds mend only once treated.", hint=f'First: bstprep treat "{patient.name}"'
        )
    roll = None
    bonus = []
    mends = True
    if patient.wounds > 1:
        rating = _healer(draft, healer, effort)[1] if healer else None
        made, result = make_effort(draft, effort, rating, treatment_dice(draft.campaign, patient))
        roll = made["roll"]
        bonus = made["bonus_dice"]
        mends = result != "1-3"
    moved = move(patient, "wounds", -1 if mends else 0, patient.wounds)
    if mends:
        patient.wounds_treated = patient.wounds > 0
        downtime.mended.append(patient.name)
    draft.tell(ev.Mend, who=patient.name, roll=roll, bonus_dice=bonus, **moved)
    keep_within_maximums(draft, patient)
    if roll:
        pay_stress(draft, patient, effort)
    use_activity(draft, patient, "mend", effort)
