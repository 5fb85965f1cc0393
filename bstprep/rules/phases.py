"""Moving between the score and downtime, and closing what the last phase left open."""

from bstprep.errors import Refused
from bstprep.model.campaign import Downtime
from bstprep.model.character import Character, Harm
from bstprep.model.events import (
    ArmorRestored,
    CardCleared,
    DowntimeEnded,
    DowntimeOptions,
    DowntimeStarted,
    DuelEnded,
    FightEnded,
    FreeRecoveryUnused,
    Hurt,
    ScoreStarted,
    ViceSkipped,
)
from bstprep.model.wording import listed
from bstprep.model.words import Armor
from bstprep.rules.draft import Draft, rule
from bstprep.rules.stress import mark_stress


def heals_by_itself(who: Character) -> list[Harm]:
    """The harm that a free recovery can help."""
    return [harm for harm in who.harm if harm.level == 1 or harm.treated]


def activities_allowed(draft: Draft) -> int:
    return draft.rules.activities_at_war if draft.campaign.at_war else draft.rules.activities


def close_fight(draft: Draft, fled: bool = False) -> None:
    fight, encounter = draft.fight, draft.campaign.encounter()
    if pending := [who.name for who in draft.campaign.everyone if who.pending_harm]:
        raise Refused(
            f"The fight cannot end with harm pending on {listed(pending)}. "
            f'Answer it with resist, armor or take, as in: bstprep take "{pending[0]}"'
        )
    draft.campaign.fight = None
    draft.tell(
        FightEnded(
            type="fight_ended",
            encounter=encounter.name,
            rounds=fight.round if fight.acted else fight.round - 1,
            open_clocks=[clock.name for clock in encounter.open_clocks],
            fled=fled,
        )
    )


def close_duel(draft: Draft) -> None:
    if duel := draft.campaign.duel:
        draft.campaign.duel = None
        draft.tell(DuelEnded(type="duel_ended", turns=duel.turn))


def clear_the_field(draft: Draft) -> None:
    """Close a fight that is won. One still in the balance is the GM's to end."""
    if fight := draft.campaign.fight:
        if draft.campaign.encounter().open_clocks:
            raise Refused(f"{fight.encounter} is still being fought. End it: bstprep fight end")
        close_fight(draft)


def _restore_armor(draft: Draft, boxes: tuple[Armor, ...]) -> None:
    worn = [who for who in draft.campaign.everyone if set(who.armor_used) & set(boxes)]
    for who in worn:
        who.armor_used = [box for box in who.armor_used if box not in boxes]
    if worn:
        crew = [who.name for who in worn]
        draft.tell(ArmorRestored(type="armor_restored", crew=crew, special="special" in boxes))


def open_downtime(draft: Draft, implied: bool = True) -> Downtime:
    """The downtime under way, started if there is none."""
    campaign = draft.campaign
    if campaign.downtime:
        return campaign.downtime
    clear_the_field(draft)
    close_duel(draft)
    campaign.downtime = Downtime()
    allowed = activities_allowed(draft)
    draft.tell(DowntimeStarted(type="downtime_started", implied=implied, activities=allowed))
    _restore_armor(draft, ("special",))
    for who in campaign.everyone:
        who.recouped = []
        if draft.rules.downtime_clears_ticks and who.ticks:
            draft.tell(CardCleared(type="card_cleared", who=who.name, ticks=who.ticks))
            who.ticks = 0
    return campaign.downtime


def _close_downtime(draft: Draft, downtime: Downtime, charge: bool) -> None:
    free = draft.rules.free_recovery != "off"
    for who in draft.campaign.active:
        if free and heals_by_itself(who) and "free" not in downtime.deeds(who.name):
            draft.tell(FreeRecoveryUnused(type="free_recovery_unused", who=who.name))
    for who in draft.campaign.active:
        skipped = who.plays_blades and "vice" not in downtime.deeds(who.name)
        owed = len(who.trauma)
        if skipped and not who.fresh_trauma and (owed or not charge):
            draft.tell(ViceSkipped(type="vice_skipped", who=who.name, stress=owed, charged=charge))
            if charge:
                mark_stress(draft, who, owed, "going without their vice")
    for who in draft.campaign.everyone:
        who.fresh_trauma = False
    draft.campaign.downtime = None
    draft.tell(DowntimeEnded(type="downtime_ended"))


def begin_score(draft: Draft) -> None:
    if downtime := draft.campaign.downtime:
        _close_downtime(draft, downtime, charge=False)
    draft.tell(ScoreStarted(type="score_started"))
    _restore_armor(draft, ("armor", "heavy"))


@rule
def start_score(draft: Draft) -> None:
    clear_the_field(draft)
    begin_score(draft)


@rule
def start_downtime(draft: Draft) -> None:
    if draft.campaign.downtime:
        raise Refused("Downtime is already under way. End it first: bstprep downtime end")
    open_downtime(draft, implied=False)
    for who in draft.campaign.active:
        free = heals_by_itself(who) if draft.rules.free_recovery != "off" else []
        draft.tell(
            DowntimeOptions(
                type="downtime_options",
                who=who.name,
                harm=[Hurt(name=harm.name, level=harm.level) for harm in who.harm],
                free=[harm.name for harm in free],
                stress=who.stress,
                wounds=who.wounds,
                wounds_treated=who.wounds_treated,
            )
        )


@rule
def end_downtime(draft: Draft, charge: bool = True) -> None:
    if not draft.campaign.downtime:
        raise Refused("No downtime is under way. Start one with: bstprep downtime start")
    _close_downtime(draft, draft.campaign.downtime, charge)
