"""The stress that a roll costs: pushing, leading a group, helping and protecting.

An ability lowers the move's own cost, a clock's tax comes on top, and the GM may waive the lot.
"""

from typing import Literal

from bstprep.model.character import Character
from bstprep.model.events import Rolled, Term
from bstprep.model.words import Taxed
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.attempt import Attempt
from bstprep.rules.fights.pools import Team
from bstprep.rules.fights.restrictions import taxes_on, warn_if_forbidden
from bstprep.rules.fights.rounds import carry_on
from bstprep.rules.resisting import PUSH, mark_armor
from bstprep.rules.stress import StressCost, pay

Bill = list[tuple[Character, list[StressCost]]]


def push_cost(draft: Draft, who: Character, benefits: int, by_armor: bool) -> StressCost:
    """Special armor is marked at once, and pays for one benefit."""
    if by_armor:
        mark_armor(draft, who, "special", PUSH)
        benefits = max(0, benefits - 1)
    return StressCost("the push", benefits * draft.rules.push_stress)


def _leading_cost(draft: Draft, who: Character, rolled: Rolled) -> StressCost:
    action = rolled["action"]
    failures = sum(each["roll"]["result"] == "1-3" for each in rolled["group"])
    for held in draft.campaign.abilities_of(who):
        most = held.ability.leading_costs
        if action and held.choice == action and 0 < most < failures:
            spared = Term(name=held.ability.name, value=most - failures)
            return StressCost("leading the group", failures, [spared])
    return StressCost("leading the group", failures)


def _helping_cost(draft: Draft, who: Character, waived: bool) -> StressCost:
    """A free assist is used up only when it saves stress."""
    usual = draft.rules.assist_stress
    free = [each for each in draft.campaign.powers(who) if each.free_assists]
    if usual and not waived and who.free_assists_used < sum(each.free_assists for each in free):
        who.free_assists_used += 1
        return StressCost("helping", usual, [Term(name=free[0].name, value=-usual)])
    return StressCost("helping", usual)


def _taxed(draft: Draft, move: Taxed, cost: StressCost) -> StressCost:
    return cost._replace(changes=[*cost.changes, *taxes_on(draft.campaign, move)])


@rule
def pay_for_move(draft: Draft, who: str, move: Literal["push", "assist"]) -> None:
    """One that is entered apart from its roll costs the same."""
    character = draft.able(who)
    warn_if_forbidden(draft, move)
    if move == "push":
        cost = push_cost(draft, character, 1, by_armor=False)
    else:
        cost = _helping_cost(draft, character, waived=False)
    pay(draft, character, [_taxed(draft, move, cost)])
    carry_on(draft)


def bill(draft: Draft, team: Team, attempt: Attempt, rolled: Rolled, to_act: bool) -> Bill:
    """Who owes what. It is drawn up before the ticks land, so a clock taxes the roll that fills it.

    `team.protector` counts only if there was something to protect from.
    """
    owed: list[tuple[Character, Taxed, StressCost]] = []
    if attempt.pushes:
        benefits = {None: 0, "die": 1, "effect": 1, "both": 2}[attempt.push] + (1 if to_act else 0)
        pushing = push_cost(draft, team.leader, benefits, attempt.armor_push)
        owed.append((team.leader, "push", pushing))
    if attempt.group:
        owed.append((team.leader, "group", _leading_cost(draft, team.leader, rolled)))
    if team.helper:
        helping = _helping_cost(draft, team.helper, "assist" in attempt.waive)
        owed.append((team.helper, "assist", helping))
    if team.protector:
        owed.append((team.protector, "protect", StressCost("protecting", 0)))
    by_name: dict[str, tuple[Character, list[StressCost]]] = {}
    for who, move, cost in owed:
        _, costs = by_name.setdefault(who.name, (who, []))
        costs.append(_taxed(draft, move, cost).waived(move in attempt.waive))
    return list(by_name.values())
