"""Blood, Sweat and Tears going down and up, and the wounds that follow."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.bid import Bid
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.events import Drained, HumourChanged, RecoupedAgain, StandingLost, Wounded
from bstprep.model.ruleset import Ruleset
from bstprep.model.spelling import fold_key
from bstprep.model.words import APPROACHES, HUMOURS, LAST_WOUND, UNNAMED, Humour
from bstprep.rules.draft import Draft, means_all, rule
from bstprep.rules.duels.called_clock import land_wound
from bstprep.rules.duels.ending import watching_for_the_end
from bstprep.rules.duels.mechanics import runs_out
from bstprep.rules.duels.sides import duellists, holder_of, left_in
from bstprep.rules.fights.rounds import drop_out


def edges_of(who: Character, edges: Sequence[Edge]) -> list[Edge]:
    """The gear and talents on a sheet that have rules."""
    known = {fold_key(edge.name): edge for edge in edges}
    held = dict.fromkeys(fold_key(name) for name in [*who.gear, *who.talents])
    return [known[name] for name in held if name in known]


def unknown_edges(who: Character, edges: Sequence[Edge]) -> list[str]:
    known = {fold_key(edge.name) for edge in edges}
    return [name for name in [*who.gear, *who.talents] if fold_key(name) not in known]


def recoup_amount(rules: Ruleset, who: Character, humour: Humour, edges: Sequence[Edge]) -> int:
    """By the unwounded rating."""
    rating = who.approaches[APPROACHES[HUMOURS.index(humour)]]
    extra = sum(edge.recoup[humour] for edge in edges_of(who, edges))
    return rating + extra + rules.recoup_bonus[humour]


def recoups_allowed(campaign: Campaign, edges: Sequence[Edge] = ()) -> dict[str, dict[Humour, int]]:
    """Between turns, by name: what was not recouped since their last contest, emptiest first."""
    offers: dict[str, dict[Humour, int]] = {}
    for who in [] if holder_of(campaign) else left_in(campaign):
        for humour in sorted(HUMOURS, key=who.humours.__getitem__):
            room = campaign.fullest(who, humour) - who.humours[humour]
            amount = min(room, recoup_amount(campaign.rules, who, humour, edges))
            if amount > 0 and humour not in who.recouped:
                offers.setdefault(who.name, {})[humour] = amount
    return offers


def _change_humour(draft: Draft, who: Character, humour: Humour, by: int, reason: str) -> None:
    before = who.humours[humour]
    size = draft.campaign.fullest(who, humour)
    who.humours[humour] = min(max(before + by, 0), size)
    draft.tell(
        HumourChanged,
        who=who.name,
        humour=humour,
        before=before,
        after=who.humours[humour],
        size=size,
        reason=reason,
    )


def keep_within_maximums(draft: Draft, who: Character) -> None:
    for humour in HUMOURS:
        if who.humours[humour] > draft.campaign.fullest(who, humour):
            _change_humour(draft, who, humour, 0, "maximum")


def inflict_wound(draft: Draft, who: Character, scar: str = "", by: str = "") -> None:
    """One more wound, `by` whoever won the turn. There is no fourth."""
    if who.wounds == LAST_WOUND:
        return
    ceiling = draft.campaign.fullest(who, "tears")
    who.wounds = who.wounds + 1
    who.wounds_treated = False
    scar = (scar or UNNAMED) if who.wounds == LAST_WOUND else ""
    penalty = draft.rules.wound_steps(who.wounds)
    draft.tell(Wounded, who=who.name, wounds=who.wounds, scar=scar, penalty=penalty)
    if pain := draft.campaign.fullest(who, "tears") - ceiling:
        _change_humour(draft, who, "tears", pain, "wound")
    land_wound(draft, who, by)
    if scar:
        who.scars.append(scar)
        drop_out(draft, who)


def pay(draft: Draft, who: Character, bid: Bid, reason: str, dear: str = "") -> None:
    """Spend humours, then fire the consequence of each that fell to 0."""
    drained = [humour for humour in HUMOURS if runs_out(who.humours[humour], bid.of(humour))]
    for humour in HUMOURS:
        if bid.of(humour):
            _change_humour(draft, who, humour, -bid.of(humour), reason)
    for humour in drained:
        draft.tell(Drained, who=who.name, humour=humour)
        if humour == "blood":
            inflict_wound(draft, who)
        elif humour == "tears":
            who.lost_reputation.append(dear or UNNAMED)
            draft.tell(StandingLost, who=who.name, name=dear or UNNAMED)


def require_affordable(who: Character, bid: Bid) -> None:
    for humour in HUMOURS:
        if bid.of(humour) > who.humours[humour]:
            raise Refused(
                f"{who.name} has only {who.humours[humour]} {humour.title()}, not "
                f"{bid.of(humour)}. Nothing was spent; use a smaller amount."
            )


@rule
def spend(draft: Draft, who: str, humour: Humour, amount: int, dear: str = "") -> None:
    """Spend outside a contest. If all the crew spend, anyone short pays what they have."""
    bid = Bid(**{str(humour): amount})
    with watching_for_the_end(draft):
        for character in draft.some(who, duellists(draft.campaign)):
            if not means_all(draft.campaign, who):
                require_affordable(character, bid)
            pay(draft, character, bid, "spent", dear)


@rule
def recoup(
    draft: Draft, who: str, humours: Sequence[Humour], edges: Sequence[Edge], full: bool = False
) -> None:
    for character in draft.some(who, duellists(draft.campaign)):
        for humour in humours:
            if full:
                _change_humour(
                    draft, character, humour, draft.campaign.fullest(character, humour), "rest"
                )
                character.recouped = [other for other in character.recouped if other != humour]
                continue
            amount = recoup_amount(draft.rules, character, humour, edges)
            _change_humour(draft, character, humour, amount, "recoup")
            if humour in character.recouped:
                draft.tell(RecoupedAgain, who=character.name, humour=humour)
            else:
                character.recouped.append(humour)


@rule
def wound(draft: Draft, who: str, scar: str = "", by: str = "") -> None:
    attacker = draft.who(by).name if by else ""
    victims = draft.some(who, duellists(draft.campaign))
    if len(victims) == 1 and victims[0].wounds == LAST_WOUND:
        raise Refused(f"{victims[0].name} has three wounds already. What follows is the GM's call.")
    with watching_for_the_end(draft):
        for victim in victims:
            inflict_wound(draft, victim, scar, attacker)
