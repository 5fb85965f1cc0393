"""The stress that a roll costs: pushing, leading a group, helping and protecting.

An ability lowers the move's own cost, a clock's tax comes on top, and the GM may waive the lot.
"""

from bstprep.model.character import Character
from bstprep.model.events import Term
from bstprep.model.words import Taxed
from bstprep.rules.draft import Draft
from bstprep.rules.fights.attempt import Attempt
from bstprep.rules.fights.restrictions import taxes_on
from bstprep.rules.fights.team import Team
from bstprep.rules.resisting import PUSH, mark_armor
from bstprep.rules.stress import StressCost

Bill = list[tuple[Character, list[StressCost]]]


def push_cost(draft: Draft, who: Character, benefits: int, by_armor: bool) -> StressCost:
    """Special armor is marked at once, and pays for one benefit."""
    if by_armor:
        mark_armor(draft, who, "special", PUSH)
        benefits = max(0, benefits - 1)
    return StressCost("the push", benefits * draft.rules.push_stress)


def _leading_cost(draft: Draft, who: Character, action: str, failures: int) -> StressCost:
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


def bill(
    draft: Draft, team: Team, attempt: Attempt, action: str, to_act: bool, failures: int
) -> Bill:
    """Who owes what. It is drawn up before the ticks land, so a clock taxes the roll that fills it.

    `team.protector` counts only if there was something to protect from.
    """
    owed: list[tuple[Character, Taxed, StressCost]] = []
    if attempt.pushes:
        benefits = {None: 0, "die": 1, "effect": 1, "both": 2}[attempt.push] + (1 if to_act else 0)
        pushing = push_cost(draft, team.leader, benefits, attempt.armor_push)
        owed.append((team.leader, "push", pushing))
    if attempt.group:
        owed.append((team.leader, "group", _leading_cost(draft, team.leader, action, failures)))
    if team.helper:
        helping = _helping_cost(draft, team.helper, "assist" in attempt.waive)
        owed.append((team.helper, "assist", helping))
    if team.protector:
        owed.append((team.protector, "protect", StressCost("protecting", 0)))
    by_name: dict[str, tuple[Character, list[StressCost]]] = {}
    for who, move, cost in owed:
        taxed = cost._replace(changes=[*cost.changes, *taxes_on(draft.campaign, move)])
        _, costs = by_name.setdefault(who.name, (who, []))
        costs.append(taxed.waived(move in attempt.waive))
    return list(by_name.values())
