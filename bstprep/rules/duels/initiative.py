"""Bidding for the turn in Blood, Sweat & Tears."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.bid import Bid
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.duel import Duel
from bstprep.model.events import DuelDecided, DuelJoined, Initiative, InitiativeBid, TurnLapsed
from bstprep.model.wording import listed
from bstprep.model.words import LAST_WOUND, Ground
from bstprep.rules.draft import Draft, require_present, rule
from bstprep.rules.duels.called_clock import use_actions
from bstprep.rules.duels.disguises import disguises
from bstprep.rules.duels.ending import is_over, release_turn, verdict, watching_for_the_end
from bstprep.rules.duels.goals import is_aimed, victim_of
from bstprep.rules.duels.humours import pay, require_affordable
from bstprep.rules.duels.mechanics import buy_in_owed, initiative_rank, leaders
from bstprep.rules.duels.pools import pool_of
from bstprep.rules.duels.scoring import initiative_bonus
from bstprep.rules.duels.sides import can_win_initiative, is_out_of_the_fight
from bstprep.rules.phases import begin_score_if_due, close_duel


def require_standing(who: Character) -> None:
    if who.wounds == LAST_WOUND:
        raise Refused(f"{who.name} has three wounds and is out of the fight until one mends.")
    require_present(who)


def _require_in_the_fight(campaign: Campaign, who: Character) -> None:
    if is_out_of_the_fight(campaign, who):
        raise Refused(
            f"{who.name} is not in the fight that this duel is part of.",
            hint=f'Bring them in with: bstprep fight join "{who.name}"',
        )


def require_once_each(cast: Sequence[Character]) -> None:
    names = [who.name for who in cast]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refused(f"{twice[0]} is named twice. Give each character one bid.")


def require_buy_in(campaign: Campaign, who: Character, bid: Bid) -> None:
    """Refuse a bid that cannot be made. A bid of nothing is staying out."""
    if not bid.total:
        return
    require_standing(who)
    _require_in_the_fight(campaign, who)
    if bid.total < campaign.rules.buy_in:
        raise Refused(
            f"A buy-in is at least {campaign.rules.buy_in} points, and {who.name} bid "
            f"{bid.total}. Nothing was spent; bid more, or 0 to stay out."
        )
    require_affordable(who, bid)


def open_duel(draft: Draft, cast: Sequence[Character], ground: Ground | None) -> Duel:
    begin_score_if_due(draft)
    duel = draft.campaign.duel = draft.campaign.duel or Duel()
    duel.environment = ground or duel.environment
    duel.cast += [who.name for who in cast if who.name not in duel.cast]
    return duel


@rule
def join_duel(draft: Draft, names: Sequence[str], ground: Ground | None = None) -> None:
    """Begin a duel, or bring newcomers or another ground to the one under way. Nobody bids yet."""
    campaign = draft.campaign
    cast = [draft.who(name) for name in names]
    if is_over(campaign) and cast[1:]:
        close_duel(draft)
    begun = not campaign.duel
    before = campaign.duel or Duel()
    newcomers = [who for who in cast if who.name not in before.cast]
    moves = ground not in (None, before.environment)
    if begun and not cast[1:]:
        raise Refused(f"Nobody is against {cast[0].name}.", hint="Name their opponent too.")
    if not (newcomers or moves):
        already = f"The ground is {ground}" if ground else "They are in the duel"
        raise Refused(f"{already} already.")
    for who in newcomers:
        require_standing(who)
        _require_in_the_fight(campaign, who)
    duel = open_duel(draft, newcomers, ground)
    draft.tell(
        DuelJoined,
        cast=[who.name for who in newcomers],
        begun=begun,
        environment=duel.environment if begun or moves else None,
        **disguises(campaign),
    )


def _leader(
    draft: Draft, entered: Sequence[tuple[Character, Bid]], edges: Sequence[Edge], choice: str
) -> tuple[Character | None, str]:
    """Who takes the turn, and what settled it if the highest bids were equal."""
    ranks = [
        initiative_rank(bid, initiative_bonus(who, edges), not draft.campaign.is_npc(who))
        for who, bid in entered
    ]
    able = [can_win_initiative(draft.campaign, who) for who, _ in entered]
    for tiebreak, leading in zip(("", "player", "sweat"), leaders(ranks, able), strict=True):
        tied = [who for (who, _), leads in zip(entered, leading, strict=True) if leads]
        if len(tied) < 2:
            return next(iter(tied), None), tiebreak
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


def _state_goal(campaign: Campaign, duel: Duel, goal: str) -> None:
    """A goal that names nobody, such as "wound him", is aimed once it is known who opposes."""
    holder = campaign.who(duel.holder)
    victim = victim_of(campaign, holder, goal) if is_aimed(campaign, goal) else None
    duel.goal = goal
    duel.victim = victim.name if victim else ""


@rule
def bid_for_initiative(
    draft: Draft,
    bids: Sequence[tuple[str, Bid]],
    edges: Sequence[Edge] = (),
    goals: Sequence[tuple[str, str]] = (),
    choice: str = "",
    ground: Ground | None = None,
    duel_luck: int = 0,
) -> None:
    """`goals` pairs a name with a goal; a blank name stands for whoever wins."""
    named = [(draft.who(typed), bid) for typed, bid in bids]
    require_once_each([who for who, _ in named])
    for who, bid in named:
        require_buy_in(draft.campaign, who, bid)
    entered = [(who, bid) for who, bid in named if bid.total]
    if not entered:
        raise Refused(
            "Nobody bought in, so there is no turn.", hint="Someone must bid, as in Ash=3b."
        )
    winner, tiebreak = _leader(draft, entered, edges, choice)

    is_first = not draft.campaign.duel
    duel = open_duel(draft, [who for who, _ in named], ground)
    duel.luck = duel.luck or duel_luck
    if duel.holder:
        draft.tell(TurnLapsed, who=duel.holder)
    wishes = {draft.who(typed).name if typed else "": goal for typed, goal in goals}
    release_turn(duel)
    if winner:
        duel.turn += 1
        duel.holder = winner.name
        duel.bought_in = [who.name for who, _ in entered]
        _state_goal(draft.campaign, duel, wishes.get(winner.name, wishes.get("", "")))

    payments = [
        Bid(*buy_in_owed(draft.rules, pool_of(who), bid, who is winner)) if winner else Bid()
        for who, bid in entered
    ]
    shown = [
        InitiativeBid(
            who=who.name,
            bid=bid._asdict(),
            total=bid.total + initiative_bonus(who, edges),
            paid=paid._asdict(),
            may_win=who.humours.sweat > 0,
        )
        for (who, bid), paid in zip(entered, payments, strict=True)
    ]
    draft.tell(
        Initiative,
        turn=duel.turn,
        bids=shown,
        winner=duel.holder or None,
        tiebreak=tiebreak,
        goal=duel.goal,
        **disguises(draft.campaign),
    )
    if winner:
        use_actions(draft, duel.bought_in)
    with watching_for_the_end(draft):
        for (who, _), paid in zip(entered, payments, strict=True):
            pay(draft, who, paid, "buy-in")
    if is_first and not winner and (ending := verdict(draft.campaign)):
        draft.tell(DuelDecided, **ending)


@rule
def end_duel(draft: Draft) -> None:
    if not draft.campaign.duel:
        raise Refused("No duel is under way.", hint="One starts with: bstprep duel turn WHO WHO")
    close_duel(draft)
