"""What a character can still do in this downtime."""

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.rules.phases import heals_by_itself


def _deeds(campaign: Campaign, who: Character) -> list[str]:
    return list(campaign.downtime.deeds(who.name)) if campaign.downtime else []


def activities_left(campaign: Campaign, who: Character) -> int:
    return max(0, campaign.activities - sum(deed != "free" for deed in _deeds(campaign, who)))


def can_rest(campaign: Campaign, who: Character) -> bool:
    """Whether their free recovery is still to come, and would help."""
    is_to_come = campaign.rules.free_recovery != "off" and "free" not in _deeds(campaign, who)
    return is_to_come and bool(heals_by_itself(who))


def useful_activities(campaign: Campaign, who: Character) -> list[str]:
    """Those that would do them some good, from the most pressing."""
    is_owed_a_vice = bool(who.trauma) and "vice" not in _deeds(campaign, who)
    has_mended = bool(campaign.downtime and who.name in campaign.downtime.mended)
    useful = {
        "recover": who.harm,
        "mend": who.wounds and not has_mended,
        "vice": who.stress or is_owed_a_vice,
        "heat": campaign.crew.heat,
        "train": True,
        "project": True,
        "acquire": True,
    }
    return [activity for activity in useful if useful[activity]]
