"""Recovery from harm, paid and free, and the mending of wounds."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.campaign import Activity
from bstprep.model.character import Character
from bstprep.model.events import FreeRecoveryPassed, HarmStayed, Mend, Recovery, Thrown
from bstprep.model.matching import candidates
from bstprep.model.spelling import clean
from bstprep.model.wording import listed
from bstprep.rules.dice import Dice, unless_doubtful
from bstprep.rules.downtime import Effort, at_leisure, make_effort, use_activity
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.humours import keep_within_maximums
from bstprep.rules.fights.ticks import downtime_ticks
from bstprep.rules.harm import ease, has_room, mark_treated
from bstprep.rules.phases import heals_by_itself, open_downtime
from bstprep.rules.stress import mark_stress

ALONE_STRESS = 1
SELF_STRESS = 2


def _drop_a_level(draft: Draft, who: Character, free: bool) -> None:
    """Lowest first, so that each harm makes room for the one above it."""
    for harm in sorted(heals_by_itself(who) if free else who.harm, key=lambda harm: harm.level):
        if harm.level == 1 or has_room(who, harm.level - 1):
            ease(draft, who, harm, harm.level - 1)
        else:
            draft.tell(
                HarmStayed(
                    type="harm_stayed",
                    who=who.name,
                    name=harm.name,
                    level=harm.level,
                    why="no_room",
                )
            )


def _tick_healing(
    draft: Draft, who: Character, ticks: int, roll: Thrown | None, coin: int, healer: str | None
) -> None:
    """`healer` is None for the free recovery, and blank for toughing it out."""
    before = who.healing
    fills, who.healing = divmod(before + ticks, who.healing_size)
    draft.tell(
        Recovery(
            type="recovery",
            who=who.name,
            free=healer is None,
            healer=healer or "",
            roll=roll,
            coin=coin,
            ticks=ticks,
            before=before,
            after=who.healing,
            size=who.healing_size,
        )
    )
    for _ in range(fills if roll else 1):
        _drop_a_level(draft, who, free=healer is None)


def _healer(draft: Draft, typed: str, dice: Dice) -> tuple[str, int | None]:
    """A healer's name and dice. Anyone outside the campaign file has no dice on record."""
    if not candidates(typed, [who.name for who in draft.campaign.everyone]):
        return clean(typed), None
    healer = draft.who(typed)
    return healer.name, unless_doubtful(healer.actions.tinker, dice, sure=healer.has_actions)


@rule
def recover(draft: Draft, who: str, effort: Effort, healer: str = "", trauma: str = "") -> None:
    patient = at_leisure(draft, who)
    if not patient.harm:
        wounds = " For wounds, use: bstprep downtime mend" if patient.wounds else ""
        raise Refused(f"{patient.name} has no harm to recover from.{wounds}")
    name, rating = _healer(draft, healer, effort.dice) if healer else ("", 0)
    roll, result = make_effort(draft, effort, rating, patient.healing_bonus)
    _tick_healing(draft, patient, downtime_ticks(draft.rules, result), roll, effort.coin, name)
    if name:
        mark_treated(draft, patient, patient.harm, wounds=False)
    if name == patient.name:
        mark_stress(draft, patient, SELF_STRESS, "healing themselves", trauma)
    elif not name:
        mark_stress(draft, patient, ALONE_STRESS, "toughing it out", trauma)
    use_activity(draft, patient, "recover", effort.pay)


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


def _rest(draft: Draft, who: Character, effort: Effort) -> None:
    open_downtime(draft).done.append(Activity(who=who.name, what="free"))
    untreated = [harm for harm in who.harm if harm.level > 1 and not harm.treated]
    if draft.rules.free_recovery == "automatic":
        if effort.coin:
            raise Refused("Free recovery is automatic here, so there is no roll for coin to lift.")
        _tick_healing(draft, who, 0, None, 0, None)
    else:
        roll, result = make_effort(draft, effort, draft.rules.free_recovery_dice, who.healing_bonus)
        _tick_healing(draft, who, downtime_ticks(draft.rules, result), roll, effort.coin, None)
    for harm in untreated:
        draft.tell(
            HarmStayed(
                type="harm_stayed", who=who.name, name=harm.name, level=harm.level, why="untreated"
            )
        )


def _require_free_recovery(draft: Draft) -> None:
    if draft.rules.free_recovery == "off":
        raise Refused(
            "Free recovery is off in this campaign. "
            "Turn it on with: bstprep rules set free_recovery roll"
        )


@rule
def recover_free(draft: Draft, who: str, effort: Effort) -> None:
    _require_free_recovery(draft)
    patient = at_leisure(draft, who)
    if why := _no_free_recovery(draft, patient):
        raise Refused(f"{patient.name} {why}. Nothing was used up.")
    _rest(draft, patient, effort)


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
            _rest(draft, who, Effort(own))
        elif who.harm:
            draft.tell(FreeRecoveryPassed(type="free_recovery_passed", who=who.name, why=why))


@rule
def mend(draft: Draft, who: str, effort: Effort, healer: str = "") -> None:
    patient, downtime = at_leisure(draft, who), open_downtime(draft)
    if not patient.wounds:
        raise Refused(f"{patient.name} has no wounds to mend.")
    if patient.name in downtime.mended:
        raise Refused(f"{patient.name} has mended one step already. The next needs a new downtime.")
    if not patient.wounds_treated:
        raise Refused(f'Wounds mend only once treated. First: bstprep treat "{patient.name}"')
    before, roll, mends = patient.wounds, None, True
    if before > 1:
        rating = _healer(draft, healer, effort.dice)[1] if healer else None
        roll, result = make_effort(draft, effort, rating)
        mends = result != "1-3"
    if mends:
        patient.wounds -= 1
        patient.wounds_treated = patient.wounds > 0
        downtime.mended.append(patient.name)
    draft.tell(Mend(type="mend", who=patient.name, roll=roll, before=before, after=patient.wounds))
    keep_within_maximums(draft, patient)
    use_activity(draft, patient, "mend", effort.pay)
