"""Going to prison for the crew, and coming back."""

from bstprep.errors import Refused
from bstprep.model.events.crew import Imprisoned, Released
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.ending import leave_duel
from bstprep.rules.fights.rounds import drop_out


@rule
def go_to_prison(draft: Draft, who: str = "") -> None:
    """Someone takes the fall for the crew. They need not have a sheet."""
    campaign = draft.campaign
    crew = campaign.crew
    prisoner = campaign.who(who) if campaign.whom(who) else None
    if prisoner and prisoner.away:
        raise Refused(f"{prisoner.name} is away already.")
    if not (prisoner or crew.wanted or crew.heat):
        raise Refused("The crew has no wanted level and no heat, so prison would clear nothing.")
    wanted = max(0, crew.wanted - 1)
    draft.tell(
        Imprisoned,
        who=prisoner.name if prisoner else who,
        wanted_before=crew.wanted,
        wanted=wanted,
        heat_cleared=crew.heat or 0,
        away=bool(prisoner),
    )
    crew.wanted = wanted
    if crew.heat:
        crew.heat = 0
    if prisoner:
        prisoner.away = True
        drop_out(draft, prisoner)
        leave_duel(campaign, prisoner.name)


@rule
def release(draft: Draft, who: str) -> None:
    character = draft.who(who)
    if not character.away:
        raise Refused(f"{character.name} is not away.")
    character.away = False
    draft.tell(Released, who=character.name)
