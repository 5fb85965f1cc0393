"""Who has a part in a roll, and their dice: the action, what adds to it, and what takes away."""

from functools import partial
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.matching import candidates
from bstprep.model.wording import listed, quoted
from bstprep.rules.defences import felt_as, granted
from bstprep.rules.dice import throw
from bstprep.rules.draft import Draft
from bstprep.rules.fights.attempt import Attempt
from bstprep.rules.fights.mechanics import best_action
from bstprep.rules.fights.rounds import fighter
from bstprep.rules.harm import harm_called


class Team(NamedTuple):
    """`rollers` is the one who acts, and then the rest of their group."""

    rollers: list[Character]
    helper: Character | None
    protector: Character | None

    @property
    def leader(self) -> Character:
        return self.rollers[0]

    @property
    def names(self) -> list[str]:
        return [who.name for who in self.rollers]


def gather(draft: Draft, attempt: Attempt) -> Team:
    find = partial(fighter, draft) if draft.campaign.fight else draft.able
    team = Team(
        [find(name) for name in (attempt.who, *(name for name, _ in attempt.group))],
        find(attempt.assist) if attempt.assist else None,
        find(attempt.protect) if attempt.protect else None,
    )
    if len(set(team.names)) < len(team.names):
        raise Refused(
            "Someone is in this group action twice.", hint="Name each ally once, after --group."
        )
    for ally, move in ((team.helper, "assist"), (team.protector, "protect")):
        if ally is team.leader:
            raise Refused(f"{team.leader.name} cannot {move} themselves. Name an ally.")
    if team.helper and team.helper.name in team.names:
        raise Refused(
            f"{team.helper.name} cannot both roll in the group action and assist it. Choose one."
        )
    return team


class Hindrance(NamedTuple):
    """Harm as it bears on a roll. `level` is after the ability that it is `milder_by`."""

    name: str
    level: int
    milder_by: str


def hindrances(
    campaign: Campaign, who: Character, names: tuple[str, ...] | None = None
) -> list[Hindrance]:
    """The harm named, or all of it when a name is blank or none is asked for."""
    if names and not who.harm:
        raise Refused(f"{who.name} has no harm to apply.", hint="Leave out --harm.")
    harm = who.harm if names is None or "" in names else [harm_called(who, name) for name in names]
    return [Hindrance(each.name, *felt_as(campaign, who, each.level)) for each in harm]


def pushes_to_act(campaign: Campaign, team: Team, attempt: Attempt) -> bool:
    """Level 3 harm needs help, or a push of its own on top of any other."""
    who = team.leader
    if attempt.push_to_act:
        if not any(each.level >= 3 for each in hindrances(campaign, who)):
            raise Refused(
                f"{who.name} needs no push to act.", hint="For a die, leave it at --push."
            )
        return True
    grave = [each for each in hindrances(campaign, who, attempt.harm) if each.level >= 3]
    if grave and not team.helper and not attempt.pushes:
        raise Refused(
            f"With {grave[0].name}, {who.name} needs help or a push to act.",
            hint="Add --assist WHO or --push act.",
        )
    return bool(grave) and not team.helper


def _called_on(campaign: Campaign, who: Character, typed: str) -> ev.Term:
    terms = granted(campaign, who, "called_dice")
    names = [term["name"] for term in terms]
    found = candidates(typed, names) if typed else list(range(len(names)))
    if len(found) == 1:
        return terms[found[0]]
    if found:
        raise Refused(f"{who.name} could call on {listed((names[n] for n in found), 'or')}. Which?")
    called = f" called {quoted(typed)}" if typed else ""
    only = f", only {listed(names)}" if names else ""
    raise Refused(
        f"{who.name} has no ability{called} to call on for a die{only}.",
        hint="For a die on your own word, add --bonus.",
    )


def bonus_dice(
    campaign: Campaign, team: Team, attempt: Attempt, harm: list[Hindrance]
) -> list[ev.Term]:
    pushed = attempt.push in ("die", "both")
    if pushed and attempt.bargain:
        raise Refused(
            "A devil's bargain does not stack with a push for a die.",
            hint="Drop one of them, or use --push effect.",
        )
    terms = [ev.Term(name="push", value=1)] if pushed else []
    if attempt.bargain:
        terms.append(ev.Term(name="devil's bargain", value=1))
    if team.helper:
        terms.append(ev.Term(name=f"{team.helper.name}'s help", value=1))
    for typed in attempt.abilities:
        if (term := _called_on(campaign, team.leader, typed)) not in terms:
            terms.append(term)
    return terms + [ev.Term(name=each.name, value=-1) for each in harm if each.level == 2][:1]


def action_rolled(who: Character, attempt: Attempt) -> str:
    """Blank when the table gave dice and no action."""
    if attempt.action or attempt.dice.stated or not who.has_actions:
        return attempt.action
    return best_action(who)


def throws(team: Team, attempt: Attempt, action: str, bonus: list[ev.Term]) -> list[ev.Throw]:
    """Each member's roll. Only the leader has the bonus dice."""
    thrown = []
    for who, dice in zip(team.rollers, (attempt.dice, *(d for _, d in attempt.group)), strict=True):
        rating = who.actions[action] if action else None
        leads = who is team.leader
        if rating is None and not dice.stated and not leads:
            raise Refused(
                f"Say what {who.name} rolled.", hint=f'For example: --group "{who.name}=5,2"'
            )
        more = ev.sum_of(bonus) if leads else 0
        thrown.append(ev.Throw(who=who.name, roll=throw(dice, rating, more)))
    return thrown
