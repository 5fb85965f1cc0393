"""One roll in a clock fight, with pushes, bargains, harm and teamwork."""

from typing import Literal, NamedTuple

from bstprep.errors import Refused
from bstprep.model.character import Character, Harm
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.events import (
    ClockReacted,
    HarmReminder,
    Hurt,
    Protected,
    Rolled,
    SetUp,
    Shift,
    Term,
    Throw,
)
from bstprep.model.wording import listed
from bstprep.model.words import ACTIONS, EFFECTS, POSITIONS, RESULTS, Effect, Position
from bstprep.rules.dice import Dice, sets_off, throw
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.fight import tell_standing
from bstprep.rules.fights.rounds import close_round, fighter
from bstprep.rules.fights.ticking import deal, watching
from bstprep.rules.fights.ticks import in_force, shifted, ticks_dealt, ticks_taken
from bstprep.rules.harm import harm_called, mark_armor, tick_card
from bstprep.rules.stress import mark_stress

Push = Literal["die", "effect", "both"]
Opening = Literal["effect", "position"]


class Attempt(NamedTuple):
    """Everything the table may say about one roll. A blank in `harm` applies all their harm."""

    who: str
    dice: Dice
    position: Position = "risky"
    effect: Effect = "standard"
    action: str = ""
    on: str | None = None
    attacks: bool = True
    modifiers: bool = True
    dealt: int | None = None
    taken: int | None = None
    push: Push | None = None
    armor_push: bool = False
    bargain: bool = False
    assist: str = ""
    group: tuple[tuple[str, Dice], ...] = ()
    protect: str = ""
    set_up: Opening | None = None
    harm: tuple[str, ...] = ()
    trauma: str = ""


def best_action(who: Character) -> str:
    """The highest rated, with skirmish winning a tie."""
    return max(("skirmish", *ACTIONS), key=lambda action: who.actions[action])


def _target(encounter: Encounter, attempt: Attempt) -> Clock | None:
    if not attempt.attacks or attempt.set_up:
        if attempt.on is not None or attempt.dealt:
            raise Refused("This roll attacks no clock, so leave out --on and --dealt.")
        return None
    if not encounter.open_clocks:
        raise Refused("Every clock is full: the fight is won. Close it with: bstprep fight end")
    clock = encounter.open_clocks[0] if attempt.on is None else encounter.clock(attempt.on)
    others = listed(each.name for each in encounter.open_clocks if not encounter.is_locked(each))
    if not clock.is_open:
        raise Refused(f"{clock.name} is already full. Still open: {others}.")
    if encounter.is_locked(clock):
        raise Refused(f"{clock.name} is locked until the rest are full. Still open: {others}.")
    return clock


def _ally(draft: Draft, who: Character, typed: str, move: str) -> Character | None:
    ally = fighter(draft, typed) if typed else None
    if ally is who:
        raise Refused(f"{who.name} cannot {move} themselves. Name an ally.")
    return ally


def _hindering(who: Character, attempt: Attempt) -> list[Harm]:
    if attempt.harm and not who.harm:
        raise Refused(f"{who.name} has no harm to apply. Leave out --harm.")
    harm = who.harm if "" in attempt.harm else [harm_called(who, name) for name in attempt.harm]
    for each in harm:
        if each.level >= 3 and not (attempt.assist or attempt.push):
            raise Refused(
                f"With {each.name} (level {each.level}), {who.name} needs help or a push to act. "
                "Add --assist WHO or --push."
            )
    return harm


def _bonus_dice(attempt: Attempt, helper: Character | None, harm: list[Harm]) -> list[Term]:
    pushed = attempt.push in ("die", "both")
    if pushed and attempt.bargain:
        raise Refused(
            "A devil's bargain does not stack with a push for a die. "
            "Drop one of them, or use --push effect."
        )
    terms = [Term(name="push", value=1)] * pushed
    terms += [Term(name="devil's bargain", value=1)] * attempt.bargain
    terms += [Term(name=f"{helper.name}'s help", value=1)] if helper else []
    return terms + [Term(name=each.name, value=-1) for each in harm if each.level == 2][:1]


def _shifts(
    draft: Draft, who: Character, attempt: Attempt, harm: list[Harm], attacks: bool
) -> list[Shift]:
    """Every shift on this roll. Uses up a set-up that applies to it."""
    fight = draft.fight
    shifts = in_force(draft.campaign.encounter().clocks) if attempt.modifiers else []
    shifts += [Shift(source=h.name, position=0, effect=-1) for h in harm if h.level == 1][:1]
    if attempt.push in ("effect", "both"):
        if not attacks:
            raise Refused("This roll attacks no clock, so a push for effect would be wasted.")
        shifts.append(Shift(source="push", position=0, effect=1))
    if who.name in fight.set_up_position:
        fight.set_up_position.remove(who.name)
        shifts.append(Shift(source="set-up", position=1, effect=0))
    if attacks and who.name in fight.set_up_effect:
        fight.set_up_effect.remove(who.name)
        shifts.append(Shift(source="set-up", position=0, effect=1))
    if attacks:
        return shifts
    return [
        Shift(source=s["source"], position=s["position"], effect=0) for s in shifts if s["position"]
    ]


def _throws(team: list[tuple[Character, Dice]], action: str, bonus: int) -> tuple[list[Throw], str]:
    """Each member's roll, and the action it came from. Only the leader has the bonus dice."""
    leader, dice = team[0]
    if not action and not dice.stated and leader.has_actions:
        action = best_action(leader)
    throws = []
    for who, dice in team:
        rating = who.actions[action] if action else None
        if rating is None and not dice.stated and who is not leader:
            raise Refused(f'Say what {who.name} rolled, as in --group "{who.name}=5,2".')
        throws.append(Throw(who=who.name, roll=throw(dice, rating, bonus * (who is leader))))
    return throws, action


def _open_up(draft: Draft, team: list[Character], gives: Opening, success: bool) -> None:
    fight = draft.fight
    acting = [who.name for who in team]
    followers = [name for name in fight.crew if name not in acting] if success else []
    ready = fight.set_up_effect if gives == "effect" else fight.set_up_position
    ready += [name for name in followers if name not in ready]
    draft.tell(SetUp(type="set_up", who=acting[0], gives=gives, crew=followers))


def _pay_stress(
    draft: Draft, who: Character, attempt: Attempt, helper: Character | None, failures: int
) -> None:
    pushes = {None: 0, "die": 1, "effect": 1, "both": 2}[attempt.push]
    if attempt.armor_push:
        mark_armor(draft, who, "special", "the cost of a push")
        pushes = max(0, pushes - 1)
    costs = {"the push": pushes * draft.rules.push_stress, "leading the group": failures}
    # Marked as one, so that a trauma wipes all of this roll's stress.
    if owed := sum(costs.values()):
        reason = listed(why for why, cost in costs.items() if cost)
        mark_stress(draft, who, owed, reason, attempt.trauma)
    if helper and draft.rules.assist_stress:
        mark_stress(draft, helper, draft.rules.assist_stress, "helping", attempt.trauma)


@rule
def roll(draft: Draft, attempt: Attempt) -> None:
    fight, encounter = draft.fight, draft.encounter()
    who = fighter(draft, attempt.who)
    members = [(who, attempt.dice), *((fighter(draft, name), d) for name, d in attempt.group)]
    team = [member for member, _ in members]
    if len({member.name for member in team}) < len(team):
        raise Refused("Someone is in this group action twice. Name each ally once, after --group.")
    helper = _ally(draft, who, attempt.assist, "assist")
    protector = _ally(draft, who, attempt.protect, "protect")
    target, harm = _target(encounter, attempt), _hindering(who, attempt)

    bonus = _bonus_dice(attempt, helper, harm)
    throws, action = _throws(members, attempt.action, sum(term["value"] for term in bonus))
    best = max((each["roll"] for each in throws), key=lambda r: RESULTS.index(r["result"]))
    result = best["result"]

    shifts = _shifts(draft, who, attempt, harm, target is not None)
    position, lost_footing = shifted(
        attempt.position, POSITIONS, sum(shift["position"] for shift in shifts)
    )
    effect, lost_effect = shifted(attempt.effect, EFFECTS, sum(shift["effect"] for shift in shifts))
    dealt = ticks_dealt(draft.rules, effect, result) if attempt.dealt is None else attempt.dealt
    taken = ticks_taken(draft.rules, position, result) if attempt.taken is None else attempt.taken
    draft.tell(
        Rolled(
            type="roll",
            who=who.name,
            action=action,
            roll=best,
            group=throws if attempt.group else [],
            bonus_dice=bonus,
            named_position=attempt.position,
            named_effect=attempt.effect,
            position=position,
            effect=effect if target else None,
            shifts=shifts,
            swallowed=["position"] * lost_footing + ["effect"] * lost_effect,
            target=target.name if target else None,
            dealt=dealt if target else 0,
            taken=taken,
            stated=attempt.dealt is not None or attempt.taken is not None,
        )
    )

    if target:
        if target.reaction and sets_off(result, target.reacts_on):
            draft.tell(
                ClockReacted(type="clock_reacted", clock=target.name, reaction=target.reaction)
            )
        with watching(draft, encounter):
            deal(draft, encounter, target, dealt)
    if attempt.set_up:
        _open_up(draft, team, attempt.set_up, result != "1-3")
    if taken:
        if protector:
            draft.tell(Protected(type="protected", who=who.name, by=protector.name))
        for member in [protector or who, *team[1:]]:
            tick_card(draft, member, taken)

    fight.acted += [member.name for member in team if member.name not in fight.acted]
    close_round(draft)
    failures = sum(each["roll"]["result"] == "1-3" for each in throws) if attempt.group else 0
    _pay_stress(draft, who, attempt, helper, failures)
    if who.harm and not attempt.harm:
        hurts = [Hurt(name=each.name, level=each.level) for each in who.harm]
        draft.tell(HarmReminder(type="harm_reminder", who=who.name, harm=hurts))
    tell_standing(draft)
