"""What a GM character bids and wants. Of an opponent, they know only what the table sees."""

from collections.abc import Sequence
from zlib import crc32

from bstprep.model.bid import Bid, Line
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.words import APPROACHES, Ground, Temperament
from bstprep.rules.duels.bidder import WayToBid, view_of
from bstprep.rules.duels.goals import wounding
from bstprep.rules.duels.master import master_habits
from bstprep.rules.duels.mechanics import preferred_target
from bstprep.rules.duels.pools import ratings_of
from bstprep.rules.duels.sides import can_buy_in, holder_of, opponents_among, standing_opponents
from bstprep.rules.duels.temperament import NERVE


def target_of(campaign: Campaign, opponents: Sequence[Character]) -> Character | None:
    """The most wounded. A tie goes to whoever holds the turn, and then to the first."""
    if not opponents:
        return None
    wounds = [who.wounds for who in opponents]
    holds = [who.name == holder_of(campaign) for who in opponents]
    place: int = preferred_target(wounds, holds, [True for _ in opponents])
    return opponents[place]


def gm_goal(campaign: Campaign, who: Character, rivals: Sequence[Character] = ()) -> str:
    """To wound an opponent, even one who sat this turn out. Blank if none stands."""
    target = target_of(campaign, standing_opponents(campaign, who, rivals))
    return wounding(target) if target else ""


def _way_to_bid(
    who: Character, temperament: Temperament, ground: Ground, luck: float, duel_luck: int
) -> WayToBid:
    """A master keeps one habit for a whole duel, so it uses the number saved with the duel."""
    if temperament != "master":
        return NERVE[temperament]
    if duel_luck:
        luck = crc32(f"{duel_luck} {who.name}".encode()) / 2**32
    habits = master_habits(ratings_of(who), ground)
    return habits[int(luck * len(habits))]


def gm_buy_in(
    campaign: Campaign,
    who: Character,
    temperament: Temperament,
    ground: Ground,
    luck: Sequence[float],
    duel_luck: int = 0,
) -> Bid:
    """Nothing, if they cannot afford the turn. `duel_luck` is for a duel that has none yet."""
    if not can_buy_in(campaign, who):
        return Bid()
    duel_luck = (campaign.duel.luck if campaign.duel else 0) or duel_luck
    way = _way_to_bid(who, temperament, ground, luck[0], duel_luck)
    return Bid(*way.buy_in(view_of(campaign.rules, who, ground, None), luck))


def gm_line(
    campaign: Campaign,
    who: Character,
    temperament: Temperament,
    ground: Ground,
    rivals: Sequence[Character],
    luck: Sequence[float],
) -> Line:
    """`rivals` are the others in the contest, allies included."""
    rival = target_of(campaign, opponents_among(campaign, who, rivals))
    view = view_of(campaign.rules, who, ground, rival)
    way = _way_to_bid(who, temperament, ground, luck[0], campaign.duel.luck if campaign.duel else 0)
    approach, bid = way.line(view, luck)
    return Line(APPROACHES[approach], Bid(*bid))
