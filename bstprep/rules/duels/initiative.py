"""Bidding for the turn in Blood, Sweat & Tears."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.bid import Bid
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.duel import Duel
from bstprep.model.events import GoalStated, Initiative, InitiativeBid, TurnLapsed
from bstprep.model.wording import listed
from bstprep.model.words import LAST_WOUND, Ground
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.ending import release_turn, watching_for_the_end
from bstprep.rules.duels.goals import is_aimed, victim_of
from bstprep.rules.duels.humours import edges_of, pay, require_affordable
from bstprep.rules.duels.pools import pool_of
from bstprep.rules.phases import close_duel


def require_standing(who: Character) -> None:
    if who.wounds == LAST_WOUND:
        raise Refused(f"{who.name} has three wounds and is out of the fight until one mends.")


def require_once_each(cast: Sequence[Character]) -> None:
    names = [who.name for who in cast]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refused(f"{twice[0]} is named twice. Give each character one bid.")


def require_buy_in(campaign: Campaign, who: Character, bid: Bid) -> None:
    """Refuse a bid that cannot be made. A bid of nothing is staying out."""
    if not bid.total:
        return
    require_standing(who)
    if bid.total < campaign.rules.buy_in:
        raise Refused(
            f"A buy-in is at least {campaign.rules.buy_in} points, and {who.name} bid "
            f"{bid.total}. Nothing was spent; bid more, or 0 to stay out."
        )
    require_affordable(who, bid)


def open_duel(draft: Draft, cast: Sequence[Character], ground: Ground | None) -> Duel:
    duel = draft.campaign.duel = draft.campaign.duel or Duel()
    duel.environment = ground or duel.environment
    duel.cast += [who.name for who in cast if who.name not in duel.cast]
    return duel


def _least(who: Character, bid: Bid, points: int) -> Bid:
    """The part of a losing bid that is paid: each point from the fullest humour in it."""
    paid, pool = [0, 0, 0], pool_of(who)
    for _ in range(points):
        paid[max((n for n in range(3) if paid[n] < bid[n]), key=lambda n: pool[n] - paid[n])] += 1
    return Bid(*paid)


def _leader(
    draft: Draft, able: list[tuple[Character, Bid, int]], choice: str
) -> tuple[Character, str]:
    """Who takes the turn, and what settled it if the highest bids were equal."""
    ranks = {
        who.name: (total, not draft.campaign.is_npc(who), bid.sweat) for who, bid, total in able
    }
    tied = [who for who, _, _ in able]
    for step, tiebreak in enumerate(("", "player", "sweat")):
        top = max(ranks[who.name][step] for who in tied)
        tied = [who for who in tied if ranks[who.name][step] == top]
        if len(tied) == 1:
            return tied[0], tiebreak
    chosen = draft.who(choice) if choice else None
    if not chosen or all(chosen is not who for who in tied):
        raise Tied([who.name for who in tied])
    return chosen, "gm"


class Tied(Refused):
    """Initiative that only the GM can settle."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        super().__init__(
            f"{listed(names)} are tied on points and on Sweat, so the GM chooses. "
            "Nothing was spent.",
            hint=f'Repeat the bids with --winner "{names[0]}".',
        )


def _state(campaign: Campaign, duel: Duel, goal: str) -> None:
    """A goal that names nobody, such as "wound him", is aimed once it is known who opposes."""
    holder = campaign.who(duel.holder)
    victim = victim_of(campaign, holder, goal) if is_aimed(campaign, goal) else None
    duel.goal, duel.victim = goal, victim.name if victim else ""


@rule
def bid_for_initiative(
    draft: Draft,
    bids: Sequence[tuple[str, Bid]],
    edges: Sequence[Edge] = (),
    goals: Sequence[tuple[str, str]] = (),
    choice: str = "",
    ground: Ground | None = None,
) -> None:
    """`goals` pairs a name with a goal; a blank name stands for whoever wins."""
    named = [(draft.who(typed), bid) for typed, bid in bids]
    require_once_each([who for who, _ in named])
    for who, bid in named:
        require_buy_in(draft.campaign, who, bid)
    entered = [
        (who, bid, bid.total + sum(edge.initiative for edge in edges_of(who, edges)))
        for who, bid in named
        if bid.total
    ]
    if not entered:
        raise Refused(
            "Nobody bought in, so there is no turn.", hint="Someone must bid, as in Ash=3b."
        )
    able = [entry for entry in entered if entry[0].humours.sweat]
    winner, tiebreak = _leader(draft, able, choice) if able else (None, "")

    duel = open_duel(draft, [who for who, _ in named], ground)
    if duel.holder:
        draft.tell(TurnLapsed(type="turn_lapsed", who=duel.holder))
    wishes = {draft.who(typed).name if typed else "": goal for typed, goal in goals}
    release_turn(duel)
    if winner:
        duel.turn += 1
        duel.holder, duel.bought_in = winner.name, [who.name for who, _, _ in entered]
        _state(draft.campaign, duel, wishes.get(winner.name, wishes.get("", "")))

    def owed(who: Character, bid: Bid) -> Bid:
        if who is winner or (winner and draft.rules.initiative_losers_pay == "bid"):
            return bid
        return _least(who, bid, draft.rules.buy_in if winner else 0)

    payments = [owed(who, bid) for who, bid, _ in entered]
    shown = [
        InitiativeBid(
            who=who.name,
            bid=bid._asdict(),
            total=total,
            paid=paid._asdict(),
            may_win=who.humours.sweat > 0,
        )
        for (who, bid, total), paid in zip(entered, payments, strict=True)
    ]
    draft.tell(
        Initiative(
            type="initiative",
            turn=duel.turn,
            bids=shown,
            winner=duel.holder or None,
            tiebreak=tiebreak,
            goal=duel.goal,
        )
    )
    with watching_for_the_end(draft):
        for (who, _, _), paid in zip(entered, payments, strict=True):
            pay(draft, who, paid, "buy-in")


@rule
def state_goal(draft: Draft, goal: str) -> None:
    """The holder says what they want, once they know that the turn is theirs."""
    duel = draft.campaign.duel
    if not (duel and duel.holder):
        raise Refused("Nobody holds the turn.", hint="Bid for it with: bstprep duel initiative")
    _state(draft.campaign, duel, goal)
    draft.tell(GoalStated(type="goal_stated", who=duel.holder, goal=goal))


@rule
def end_duel(draft: Draft) -> None:
    if not draft.campaign.duel:
        raise Refused("No duel is under way.", hint="One starts with: bstprep duel turn WHO WHO")
    close_duel(draft)
