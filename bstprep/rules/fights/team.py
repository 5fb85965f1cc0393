"""Who has a part in a roll."""

from functools import partial
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model.character import Character
from bstprep.rules.draft import Draft
from bstprep.rules.fights.attempt import Attempt
from bstprep.rules.fights.rounds import fighter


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
