"""What a GM character bids and wants. Of an opponent, they know only what the table sees."""

from collections.abc import Sequence

from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.words import Ground, Temperament
from bstprep.rules.duels.goals import wounding
from bstprep.rules.duels.sides import can_buy_in, opponents_among, standing_opponents
from bstprep.rules.duels.temperament import buy_in, pick_line

# How many numbers from 0 up to 1 each bid needs as its `luck`.
LUCK = 4


def target_of(campaign: Campaign, opponents: Sequence[Character]) -> Character | None:
    """The most wounded of them; of equals, whoever holds the turn, and then the first."""
    holder = campaign.duel.holder if campaign.duel else ""
    return max(opponents, key=lambda each: (each.wounds, each.name == holder), default=None)


def rival_of(campaign: Campaign, who: Character, rivals: Sequence[Character]) -> Character | None:
    """The one opponent in a contest whom they bid against."""
    return target_of(campaign, opponents_among(campaign, who, rivals))


def gm_goal(campaign: Campaign, who: Character, rivals: Sequence[Character] = ()) -> str:
    """To wound an opponent, even one who sat this turn out. Blank if none stands."""
    target = target_of(campaign, standing_opponents(campaign, who, rivals))
    return wounding(target) if target else ""


def gm_buy_in(
    campaign: Campaign,
    who: Character,
    temperament: Temperament,
    ground: Ground,
    luck: Sequence[float],
    rivals: Sequence[Character] = (),
) -> Bid:
    """Nothing, if they cannot afford the turn. `rivals` are the others who are bidding."""
    if not can_buy_in(campaign, who):
        return Bid()
    return buy_in(campaign.rules, who, temperament, ground, luck)


def gm_line(
    campaign: Campaign,
    who: Character,
    temperament: Temperament,
    ground: Ground,
    rivals: Sequence[Character],
    luck: Sequence[float],
) -> Line:
    """`rivals` are the others in the contest, allies included."""
    rival = rival_of(campaign, who, rivals)
    return pick_line(campaign.rules, who, temperament, ground, [rival] if rival else [], luck)
