"""How the fight stands between rolls: what is in force, and what the round's end will bring."""

from bstprep.model.campaign import Campaign
from bstprep.model.events import Doings, Restriction, Standing
from bstprep.rules.draft import Draft
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.firing import doings
from bstprep.rules.fights.secrecy import secrets
from bstprep.rules.fights.tick_tables import in_force


def due_this_round(campaign: Campaign) -> list[Doings]:
    """What fires as this round ends, if the clocks now open stay so."""
    if not campaign.fight:
        return []
    clocks = campaign.encounter().clocks
    due = mechanics.round_end(clocks, mechanics.fills_of(clocks), campaign.fight.round)
    return [doings(campaign, clocks[each.clock], each.trigger) for each in due.firings]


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
