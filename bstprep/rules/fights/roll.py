"""One action roll, in a clock fight or between fights."""

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.words import Forbidden, Result
from bstprep.rules.cards import tell_pending, tick_card
from bstprep.rules.dice import sets_off
from bstprep.rules.draft import Draft, rule
from bstprep.rules.experience import mark_desperate_xp
from bstprep.rules.fights import pools
from bstprep.rules.fights.attempt import Attempt as Attempt
from bstprep.rules.fights.attempt import Opening
from bstprep.rules.fights.costs import bill
from bstprep.rules.fights.firing import fire
from bstprep.rules.fights.mechanics import Fallout
from bstprep.rules.fights.pools import Team, gather
from bstprep.rules.fights.restrictions import warn_if_forbidden
from bstprep.rules.fights.result import Target, work_out
from bstprep.rules.fights.rounds import close_round, tell_standing
from bstprep.rules.fights.secrecy import about, meet
from bstprep.rules.fights.targets import target_of
from bstprep.rules.fights.ticking import deal, tick, watching
from bstprep.rules.phases import begin_score_if_due, close_fight
from bstprep.rules.resisting import note_daring
from bstprep.rules.stress import pay


def _remark(draft: Draft, team: Team, attempt: Attempt) -> None:
    """What the GM should hear about the roll as it was entered."""
    entered: dict[Forbidden, object] = {
        "assist": attempt.assist,
        "protect": attempt.protect,
        "group": attempt.group,
        "set-up": attempt.set_up,
        "push": attempt.pushes,
    }
    for move in (move for move, given in entered.items() if given):
        warn_if_forbidden(draft, move)
    who = team.leader
    for name, level, milder_by in pools.hindrances(draft.campaign, who, attempt.harm):
        if milder_by:
            draft.tell(ev.HarmFelt, who=who.name, name=name, milder_by=milder_by, felt_as=level)
    involved = [*team.rollers, team.helper, team.protector]
    if absent := list(dict.fromkeys(who.name for who in involved if who and who.out_of_score)):
        draft.tell(ev.OutOfScore, crew=absent)


def _land(draft: Draft, target: Target, dealt: int, result: Result) -> Fallout | None:
    if isinstance(target, LongClock) and dealt:
        tick(draft, target, dealt)
    if not isinstance(target, Clock):
        return None
    if target.reaction and sets_off(result, target.reacts_on):
        draft.tell(ev.ClockReacted, reaction=target.reaction, **about(target))
    with watching(draft, draft.encounter()):
        return deal(draft, draft.encounter(), target, dealt, result)


def _set_up(draft: Draft, team: Team, gives: Opening, success: bool) -> None:
    """Between fights nothing remembers a set-up, so the GM is told to apply it."""
    event = draft.tell(ev.SetUp, who=team.leader.name, gives=gives, crew=[])
    if success and (fight := draft.campaign.fight):
        event["crew"] = [name for name in fight.crew if name not in team.names]
        ready = fight.set_up_effect if gives == "effect" else fight.set_up_position
        ready += [name for name in event["crew"] if name not in ready]
    elif success:
        event["by_hand"] = True


def _take_ticks(draft: Draft, team: Team, taken: int) -> None:
    if team.protector:
        draft.tell(ev.Protected, who=team.leader.name, by=team.protector.name)
    if taken:
        tick_card(draft, team.protector or team.leader, taken, for_another=bool(team.protector))
        for member in team.rollers[1:]:
            tick_card(draft, member, taken)


def _remind_of_harm(draft: Draft, who: Character) -> None:
    felt = (each for each in pools.hindrances(draft.campaign, who) if each.level)
    hurts = [ev.Hurt(name=h.name, level=h.level, milder_by=h.milder_by) for h in felt]
    if hurts or who.wounds:
        draft.tell(ev.HarmReminder, who=who.name, harm=hurts, wounds=who.wounds)


def _move_on(campaign: Campaign, team: Team, attempt: Attempt) -> None:
    """A roll uses up the engagement's position, and the chance to resist earlier harm."""
    for who in campaign.everyone:
        if who.name in team.names or attempt.position not in (None, who.engaged_at):
            who.engaged_at = ""
    for who in team.rollers:
        who.keep_harm()


def _play(draft: Draft, attempt: Attempt) -> None:
    campaign = draft.campaign
    fight = draft.campaign.fight
    if attempt.taken and not fight:
        raise Refused(
            "No fight is under way, so a roll puts no ticks on cards.",
            hint="Mark them yourself with: bstprep clock tick WHO N",
        )
    # A clock added to a fight that was won, or a hand edit, can leave a finished round open.
    close_round(draft)
    team = gather(draft, attempt)
    target = target_of(campaign, attempt)
    meet(draft, target, had_ticks=bool(target and target.filled))
    to_act = pools.pushes_to_act(campaign, team, attempt)
    rolled = work_out(draft, team, attempt, target)
    note_daring(draft, team.leader, rolled)
    _move_on(campaign, team, attempt)
    result = rolled["roll"]["result"]
    _remark(draft, team, attempt)
    if not (rolled["taken"] if fight else result in ("1-3", "4-5")):
        team = team._replace(protector=None)
    owed = bill(draft, team, attempt, rolled, to_act)

    fallout = _land(draft, target, rolled["dealt"], result)
    if attempt.set_up:
        _set_up(draft, team, attempt.set_up, result != "1-3")
    _take_ticks(draft, team, rolled["taken"])
    if fight:
        fight.acted += [name for name in team.names if name not in fight.acted]
    for who, costs in owed:
        pay(draft, who, costs, attempt.trauma)
    if rolled["position"] == "desperate":
        mark_desperate_xp(draft, team.rollers, rolled["action"])
    if fallout:
        fire(draft, fallout, team.names, attempt.trauma)

    close_round(draft)
    tell_pending(draft)
    if not attempt.harm:
        _remind_of_harm(draft, team.leader)
    if fight:
        tell_standing(draft)


@rule
def roll(draft: Draft, attempt: Attempt) -> None:
    """A fight with no clock left open is over, so a roll after it is an ordinary one."""
    campaign = draft.campaign
    begin_score_if_due(draft)
    won = campaign.fight if campaign.fight and not draft.encounter().open_clocks else None
    if won and attempt.on is not None:
        # This refuses a beaten enemy's name, which must not pass to some clock that is like it.
        target_of(campaign, attempt)
    if won and any(who.pending_harm for who in campaign.everyone):
        # It cannot be closed until that harm is answered, so the roll is made beside it.
        campaign.fight = None
        _play(draft, attempt)
        campaign.fight = won
        return
    if won:
        close_fight(draft)
    _play(draft, attempt)
