"""Who is against whom in a duel, and who takes part in a turn."""

from collections.abc import Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.matching import called
from bstprep.model.spelling import fold
from bstprep.model.words import LAST_WOUND, Ground
from bstprep.rules.duels.pools import pool_of


def sides_among(campaign: Campaign, people: Sequence[Character]) -> dict[str, list[Character]]:
    """Each side's members. Where all share one side, each is a side of their own."""
    sides: dict[str, list[Character]] = {}
    for who in people:
        sides.setdefault(campaign.side_of(who), []).append(who)
    return sides if len(sides) > 1 else {who.name: [who] for who in people}


def opponents_among(
    campaign: Campaign, who: Character, people: Sequence[Character]
) -> list[Character]:
    """Those on another side; or all the others, if there is only one side."""
    others = [other for other in people if other.name != who.name]
    return [each for each in others if campaign.side_of(each) != campaign.side_of(who)] or others


def is_standing(who: Character) -> bool:
    return who.wounds < LAST_WOUND and not who.away


def cast_of(campaign: Campaign) -> list[Character]:
    """Everyone who has taken part in the duel under way, fallen or not."""
    return [campaign.who(name) for name in campaign.duel.cast] if campaign.duel else []


def is_out_of_the_fight(campaign: Campaign, who: Character) -> bool:
    """A clock that was called out is duelled only by those of the crew who are in its fight."""
    if not (campaign.fight and campaign.called_clock) or campaign.is_npc(who):
        return False
    return who.name not in campaign.fight.crew


def _can_duel(campaign: Campaign, who: Character) -> bool:
    return is_standing(who) and not is_out_of_the_fight(campaign, who)


def left_in(campaign: Campaign) -> list[Character]:
    return [who for who in cast_of(campaign) if _can_duel(campaign, who)]


def holder_of(campaign: Campaign) -> str:
    """Blank between turns, and with no duel."""
    return campaign.duel.holder if campaign.duel else ""


def ground_of(campaign: Campaign, named: Ground | None) -> Ground:
    return named or (campaign.duel.environment if campaign.duel else "open")


def duellists(campaign: Campaign) -> list[Character]:
    return [who for who in campaign.active if who.plays_duels] or campaign.active


def is_a_whole_name(campaign: Campaign, typed: str) -> bool:
    return bool(called(typed, campaign.everyone))


def side_called(campaign: Campaign, typed: str, first: Sequence[Character] = ()) -> list[Character]:
    """Its members among `first`, or else all who are fit to duel. Nobody, if it names a person."""
    fit = [who for who in [*duellists(campaign), *campaign.npcs] if is_standing(who)]
    for people in () if is_a_whole_name(campaign, typed) else (first, fit):
        if members := [who for who in people if campaign.side_of(who) == fold(typed)]:
            return members
    return []


def standing_opponents(
    campaign: Campaign, who: Character, present: Sequence[Character] = ()
) -> list[Character]:
    """Those left to fight, of the duel's cast and whoever else is `present`."""
    people = {each.name: each for each in [*cast_of(campaign), *present]}
    opponents = opponents_among(campaign, who, list(people.values()))
    return [each for each in opponents if _can_duel(campaign, each)]


def can_buy_in(campaign: Campaign, who: Character) -> bool:
    return is_standing(who) and pool_of(who).total >= campaign.rules.buy_in


def can_win_initiative(campaign: Campaign, who: Character) -> bool:
    return can_buy_in(campaign, who) and who.humours.sweat > 0


def may_take_part(campaign: Campaign) -> list[Character]:
    """Who bought in for the turn being held and still stands, in the order that they did."""
    bought_in = campaign.duel.bought_in if campaign.duel else []
    return [who for who in map(campaign.who, bought_in) if is_standing(who)]


def is_unopposed(campaign: Campaign, holder: Character, taking_part: Sequence[Character]) -> bool:
    """Whether none of these is against the holder. An ally's bid is no opposition."""
    against = {each.name for each in standing_opponents(campaign, holder, taking_part)}
    return all(who.name not in against for who in taking_part)


def contenders(campaign: Campaign) -> list[Character]:
    """Who contests the turn unless they sit out. The holder alone, if no opponent bought in."""
    if not (campaign.duel and campaign.duel.holder):
        return []
    holder = campaign.who(campaign.duel.holder)
    taking_part = may_take_part(campaign)
    return [holder] if is_unopposed(campaign, holder, taking_part) else taking_part
