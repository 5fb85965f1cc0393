"""Moving between the score and downtime, and closing what the last phase left open."""

from collections import Counter

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.campaign import Campaign, Downtime
from bstprep.model.character import Character, Harm
from bstprep.model.matching import fitting
from bstprep.model.score import Score
from bstprep.model.wording import listed
from bstprep.model.words import Armor
from bstprep.rules.cohorts import heal_cohorts
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.secrecy import secrets
from bstprep.rules.stress import mark_stress
from bstprep.rules.threads import note_escape


def heals_by_itself(who: Character) -> list[Harm]:
    """The harm that a free recovery can help."""
    return [harm for harm in who.harm if harm.level == 1 or harm.treated]


def spare_activities(campaign: Campaign) -> list[str]:
    """One ability's name for each activity that anyone may still take for nothing."""
    shared = campaign.abilities_of(None)
    own = [e for who in campaign.active for e in campaign.abilities_of(who) if e not in shared]
    spare = Counter[str]()
    for each in [*shared, *own]:
        spare[each.ability.name] += each.ability.activities
    spare.subtract(done.ability for done in (campaign.downtime.done if campaign.downtime else []))
    return list(spare.elements())


def close_fight(draft: Draft, fled: bool = False) -> None:
    fight = draft.fight
    encounter = draft.campaign.encounter()
    if pending := [who.name for who in draft.campaign.everyone if who.pending_harm]:
        raise Refused(
            f"The fight cannot end with harm pending on {listed(pending)}.",
            hint=f'Answer it with resist, armor or take, as in: bstprep take "{pending[0]}"',
        )
    if draft.campaign.duel and draft.campaign.duel.clock:
        close_duel(draft)
    unseen = secrets(draft.campaign)
    draft.campaign.fight = None
    draft.tell(
        ev.FightEnded,
        encounter=encounter.name,
        rounds=fight.round if fight.acted else fight.round - 1,
        open_clocks=[] if encounter.won else [clock.name for clock in encounter.open_clocks],
        fled=fled,
        **unseen,
    )
    for clock in encounter.open_clocks if fled else []:
        note_escape(draft, encounter, clock)


def close_duel(draft: Draft, clock: str = "") -> None:
    if duel := draft.campaign.duel:
        draft.campaign.duel = None
        draft.tell(ev.DuelEnded, turns=duel.turn, clock=clock)


def close_called_duel(draft: Draft) -> None:
    """A duel against one of the fight's clocks is over once that clock is no longer open."""
    duel = draft.campaign.duel
    clock = draft.campaign.called_clock
    if duel and duel.clock and not (clock and clock.is_open):
        close_duel(draft, duel.clock)


def clear_the_field(draft: Draft) -> None:
    """Close the fight if it is won, and refuse if it is still being fought."""
    if fight := draft.campaign.fight:
        if draft.campaign.encounter().open_clocks:
            raise Refused(
                f"{fight.encounter} is still being fought.", hint="End it: bstprep fight end"
            )
        close_fight(draft)


def _restore_armor(draft: Draft, boxes: tuple[Armor, ...]) -> None:
    worn = [who for who in draft.campaign.everyone if set(who.armor_used) & set(boxes)]
    for who in worn:
        who.armor_used = [box for box in who.armor_used if box not in boxes]
    if worn:
        crew = [who.name for who in worn]
        draft.tell(ev.ArmorRestored, crew=crew, special="special" in boxes)


def leave_score(draft: Draft, keeps_engagement: bool = False) -> None:
    """Clear away all that lasts for one score."""
    campaign = draft.campaign
    if clocks := [clock.name for clock in campaign.score_clocks]:
        campaign.score_clocks = []
        draft.tell(ev.ScoreClocksCleared, clocks=clocks)
    for who in campaign.everyone:
        who.out_of_score = False
        who.free_assists_used = 0
        who.dared = ""
        who.engaged_at = who.engaged_at if keeps_engagement else ""


def _offer_recoups(draft: Draft) -> None:
    campaign = draft.campaign
    if crew := [who.name for who in campaign.active if campaign.has_spent_humours(who)]:
        draft.tell(ev.HumoursSpent, crew=crew)


def open_downtime(draft: Draft, implied: bool = True) -> Downtime:
    """The downtime under way, started if there is none."""
    campaign = draft.campaign
    if campaign.downtime:
        return campaign.downtime
    clear_the_field(draft)
    close_duel(draft)
    leave_score(draft)
    campaign.downtime = Downtime()
    campaign.between_scores = False
    draft.tell(
        ev.DowntimeStarted,
        implied=implied,
        activities=campaign.activities,
        at_war=campaign.at_war,
        spare=spare_activities(campaign),
    )
    _restore_armor(draft, ("special",))
    for who in campaign.everyone:
        who.recouped = []
        if draft.rules.downtime_clears_ticks and who.ticks:
            draft.tell(ev.CardCleared, who=who.name, ticks=who.ticks)
            who.ticks = 0
    heal_cohorts(draft)
    _offer_recoups(draft)
    return campaign.downtime


def _close_downtime(draft: Draft, downtime: Downtime, charge: bool) -> None:
    free = draft.rules.free_recovery != "off"
    for who in draft.campaign.active:
        if free and heals_by_itself(who) and "free" not in downtime.deeds(who.name):
            draft.tell(ev.FreeRecoveryUnused, who=who.name)
    for name in downtime.overindulged:
        draft.tell(ev.ExcessUnanswered, who=name)
    excused = [who.name for who in draft.campaign.everyone if who.fresh_trauma]
    # Cleared before the charge, so that a trauma from going without counts for the next downtime.
    for who in draft.campaign.everyone:
        who.fresh_trauma = False
    for who in draft.campaign.active:
        skipped = who.plays_blades and "vice" not in downtime.deeds(who.name)
        owed = len(who.trauma)
        if skipped and who.name not in excused and (owed or not charge):
            draft.tell(ev.ViceSkipped, who=who.name, stress=owed, charged=charge)
            if charge:
                mark_stress(draft, who, owed, "going without their vice")
    draft.campaign.downtime = None
    draft.campaign.score = None
    draft.tell(ev.DowntimeEnded)
    _offer_recoups(draft)


def begin_score(draft: Draft, name: str = "", target: str = "") -> None:
    """Score clocks made during or since downtime are meant for this score, and stay."""
    campaign = draft.campaign
    if campaign.downtime:
        _close_downtime(draft, campaign.downtime, charge=True)
    elif not campaign.between_scores:
        # An engagement that nobody has acted on yet was rolled for this score.
        leave_score(draft, keeps_engagement=all(who.engaged_at for who in campaign.active))
    campaign.between_scores = False
    for who in campaign.everyone:
        who.keep_harm()
    campaign.score = Score(name=name, target=target)
    draft.tell(ev.ScoreStarted, name=name, target=target)
    _restore_armor(draft, ("armor", "heavy"))


def begin_score_if_due(draft: Draft, even_in_downtime: bool = False) -> None:
    """The first fight or roll after a downtime has ended begins a score."""
    if draft.campaign.between_scores or (even_in_downtime and draft.campaign.downtime):
        begin_score(draft)


@rule
def start_score(draft: Draft, name: str = "", target: str = "") -> None:
    """A target that has no sheet is kept as it was typed."""
    clear_the_field(draft)
    is_known = fitting(target, draft.campaign.faction_sheets)
    begin_score(draft, name, draft.campaign.faction(target).name if is_known else target)


@rule
def start_downtime(draft: Draft) -> None:
    if draft.campaign.downtime:
        raise Refused("Downtime is already under way.", hint="End it first: bstprep downtime end")
    open_downtime(draft, implied=False)
    list_options(draft)


def list_options(draft: Draft) -> None:
    for who in draft.campaign.active:
        free = heals_by_itself(who) if draft.rules.free_recovery != "off" else []
        draft.tell(
            ev.DowntimeOptions,
            who=who.name,
            harm=[ev.Hurt(name=harm.name, level=harm.level) for harm in who.harm],
            free=[harm.name for harm in free],
            stress=who.stress,
            wounds=who.wounds,
            wounds_treated=who.wounds_treated,
        )


@rule
def end_downtime(draft: Draft, charge: bool = True) -> None:
    if not draft.campaign.downtime:
        raise Refused("No downtime is under way.", hint="Start one with: bstprep downtime start")
    _close_downtime(draft, draft.campaign.downtime, charge)
    draft.campaign.between_scores = True
