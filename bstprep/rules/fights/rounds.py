"""Who is in the fight, how it stands between rolls, and ending the round once all have acted.

The end of a round can mark stress, and stress can put someone out, which can end a round. So stress
only withdraws them, and the rule that marked it ends the round from here.
"""

from bstprep.errors import Refused
from bstprep.model.character import Character
from bstprep.model.events import Restriction, RoundEnded, Standing
from bstprep.rules.cards import tell_pending
from bstprep.rules.draft import Draft
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.firing import due_this_round, fire
from bstprep.rules.fights.secrecy import secrets
from bstprep.rules.fights.tick_tables import in_force
from bstprep.rules.stress import withdraw


def fighter(draft: Draft, typed: str) -> Character:
    who = draft.who(typed)
    if who.name not in draft.fight.crew:
        draft.able(typed)
        raise Refused(
            f"{who.name} is not in this fight.",
            hint=f'Bring them in with: bstprep fight join "{who.name}"',
        )
    return who


def close_round(draft: Draft) -> bool:
    """If everyone has acted, let the clocks act and begin the next round."""
    fight = draft.campaign.fight
    if not fight or not fight.crew or fight.waiting or not draft.encounter().open_clocks:
        return False
    clocks = draft.encounter().clocks
    fire(draft, mechanics.round_end(clocks, mechanics.fills_of(clocks), fight.round))
    draft.tell(RoundEnded, round=fight.round)
    fight.round += 1
    fight.acted = []
    return True


def carry_on(draft: Draft) -> None:
    """The last step of a rule that may have put someone out, or left harm to answer."""
    ended = close_round(draft)
    tell_pending(draft)
    if ended:
        tell_standing(draft)


def drop_out(draft: Draft, who: Character) -> None:
    """Take someone out of the clock fight, if they are in one, and end the round if it is over."""
    fight = draft.campaign.fight
    if fight and who.name in fight.crew:
        withdraw(draft, who)
        if not fight.waiting:
            carry_on(draft)


def tell_standing(draft: Draft) -> None:
    encounter = draft.encounter()
    if not (standing := encounter.open_clocks):
        return
    restrictions = []
    for clock in standing:
        ward = next((each.name for each in standing if clock.is_guarding(each)), "")
        rule = Restriction(
            source=clock.name, forbids=clock.forbids_now, taxes=clock.taxes_now, guards=ward
        )
        if clock.weak_to and not encounter.is_locked(clock):
            rule["weak_to"] = [draft.campaign.action_name(action) for action in clock.weak_to]
        if rule["forbids"] or rule["taxes"] or ward or "weak_to" in rule:
            restrictions.append(rule)
    draft.tell(
        Standing,
        in_force=in_force(encounter.clocks),
        waiting=draft.fight.waiting,
        restrictions=restrictions,
        round_end=due_this_round(draft.campaign),
        **secrets(draft.campaign),
    )
