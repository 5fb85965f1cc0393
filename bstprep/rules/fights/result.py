"""Working out a roll: its dice, its position and effect after shifts, and its ticks."""

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.words import EFFECTS, POSITIONS, RESULTS, Effect, Result
from bstprep.rules.draft import Draft
from bstprep.rules.fights import pools
from bstprep.rules.fights.attempt import Attempt
from bstprep.rules.fights.mechanics import best_weakness, weakness
from bstprep.rules.fights.pools import Hindrance, Team
from bstprep.rules.fights.secrecy import secrets
from bstprep.rules.fights.tick_tables import in_force, shifted, ticks_dealt, ticks_taken
from bstprep.rules.stress import GMS_WORD

Target = Clock | LongClock | None


def _progress(effect: Effect, result: Result) -> int:
    """Ticks on a clock that is no enemy's: 1, 2 or 3 by effect, and 1 more on a critical."""
    if result == "1-3":
        return 0
    return EFFECTS.index(effect) + (2 if result == "critical" else 1)


def _action(who: Character, attempt: Attempt, target: Target) -> str:
    """Left to choose among someone's best actions, bstprep takes one that the target is weak to."""
    action = pools.action_rolled(who, attempt)
    if action and not attempt.action and isinstance(target, Clock):
        return best_weakness(target, who) or action
    return action


def _shifts(
    draft: Draft,
    who: Character,
    attempt: Attempt,
    action: str,
    harm: list[Hindrance],
    target: Target,
) -> list[ev.Shift]:
    """Every shift on this roll. Uses up a set-up that applies to it."""
    fight = draft.campaign.fight
    shifts = list[ev.Shift]()
    if fight and attempt.modifiers:
        shifts = in_force(draft.encounter().clocks)
    if not isinstance(target, Clock):
        shifts = [shift | {"effect": 0} for shift in shifts if shift["position"]]
    elif attempt.modifiers and (gain := weakness(target, action)):
        called = draft.campaign.action_name(action)
        shifts.append(ev.Shift(source=target.name, position=0, effect=gain, weak_to=called))
    has_effect = target is not None or not fight
    if has_effect:
        shifts += [ev.Shift(source=h.name, position=0, effect=-1) for h in harm if h.level == 1][:1]
    if attempt.push in ("effect", "both"):
        if not has_effect:
            raise Refused("This roll attacks no clock, so a push for effect would be wasted.")
        shifts.append(ev.Shift(source="push", position=0, effect=1))
    if fight and who.name in fight.set_up_position:
        fight.set_up_position.remove(who.name)
        shifts.append(ev.Shift(source="set-up", position=1, effect=0))
    if fight and has_effect and who.name in fight.set_up_effect:
        fight.set_up_effect.remove(who.name)
        shifts.append(ev.Shift(source="set-up", position=0, effect=1))
    return shifts


def _unused_weakness(draft: Draft, who: Character, target: Target, rolled: ev.Rolled) -> str:
    """Dice typed with no action get no weakness, so the GM is told when it may have been meant."""
    if not isinstance(target, Clock) or not (action := best_weakness(target, who)):
        return ""
    steps = sum(shift["effect"] for shift in rolled["shifts"]) + weakness(target, action)
    effect, _ = shifted(rolled["named_effect"], EFFECTS, steps)
    more = ticks_dealt(draft.rules, effect, rolled["roll"]["result"]) > rolled["dealt"]
    return action if more and target.filled + rolled["dealt"] < target.size else ""


def work_out(draft: Draft, team: Team, attempt: Attempt, target: Target) -> ev.Rolled:
    """Tell the dice, where the shifts leave position and effect, and the ticks that follow."""
    campaign = draft.campaign
    who = team.leader
    harm = pools.hindrances(campaign, who, attempt.harm)
    bonus = pools.bonus_dice(campaign, team, attempt, harm)
    action = _action(who, attempt, target)
    throws = pools.throws(team, attempt, action, bonus)
    if attempt.dice.extra:
        bonus.append(ev.Term(name=GMS_WORD, value=attempt.dice.extra))
    best = max((each["roll"] for each in throws), key=lambda r: RESULTS.index(r["result"]))
    result = best["result"]

    shifts = _shifts(draft, who, attempt, action, harm, target)
    named = attempt.position or who.usual_position
    position, lost_footing = shifted(named, POSITIONS, sum(s["position"] for s in shifts))
    effect, lost_effect = shifted(attempt.effect, EFFECTS, sum(s["effect"] for s in shifts))
    if isinstance(target, Clock):
        dealt = ticks_dealt(draft.rules, effect, result)
    else:
        dealt = _progress(effect, result) if target else 0
    taken = ticks_taken(draft.rules, position, result) if campaign.fight else 0
    swallowed = {"position": lost_footing, "effect": lost_effect}
    rolled = draft.tell(
        ev.Rolled,
        who=who.name,
        action=action,
        roll=best,
        group=throws if attempt.group else [],
        bonus_dice=bonus,
        named_position=named,
        named_effect=attempt.effect,
        position=position,
        effect=effect if target or not campaign.fight else None,
        shifts=shifts,
        swallowed=[scale for scale, lost in swallowed.items() if lost],
        target=target.name if target else None,
        dealt=dealt if attempt.dealt is None else attempt.dealt,
        taken=taken if attempt.taken is None else attempt.taken,
        stated=attempt.dealt is not None or attempt.taken is not None,
        action_name=action and campaign.action_name(action),
        no_fight=not campaign.fight,
        **secrets(campaign, target),
    )
    can_be_weak = attempt.modifiers and not action and not rolled["stated"]
    if can_be_weak and (unused := _unused_weakness(draft, who, target, rolled)):
        rolled["unused_weakness"] = campaign.action_name(unused)
    return rolled
