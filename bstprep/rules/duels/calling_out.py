"""Calling out a boss or a special enemy, which starts a duel inside a clock fight."""

from zlib import crc32

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.events import CalledOut
from bstprep.model.matching import unused
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.model.words import APPROACHES, LAST_WOUND, Approach, Ground, Temperament
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.called_clock import ticks_for_a_wound
from bstprep.rules.duels.disguises import disguises, is_theirs
from bstprep.rules.duels.ending import is_over
from bstprep.rules.duels.initiative import open_duel, require_standing
from bstprep.rules.duels.pools import as_approaches, as_humours
from bstprep.rules.fights.rounds import fighter
from bstprep.rules.fights.secrecy import reveal, shown_name
from bstprep.rules.phases import close_duel

_ACTIONS_BEHIND: dict[Approach, tuple[str, ...]] = {
    "power": ("skirmish", "wreck", "command"),
    "technique": ("finesse", "prowl", "hunt", "tinker"),
    "cunning": ("study", "survey", "attune", "consort", "sway"),
}
# A special enemy's ratings, points in each humour and temperament, by the encounter's tier.
_OPPONENTS: tuple[tuple[tuple[int, int, int], int, Temperament], ...] = (
    ((2, 1, 0), 5, "reckless"),
    ((2, 1, 1), 6, "reckless"),
    ((3, 2, 1), 7, "steady"),
    ((3, 2, 1), 8, "steady"),
    ((3, 2, 1), 10, "steady"),
    ((4, 2, 1), 10, "sly"),
    ((4, 3, 2), 12, "sly"),
    ((4, 3, 2), 13, "master"),
    ((5, 3, 2), 15, "master"),
)
_TIERS_MORE_FOR_A_BOSS = 2


def approaches_from_dots(who: Character) -> tuple[int, ...]:
    """A 3, a 2 and a 1 for Power, Technique and Cunning, each ranked by its best action."""
    best = {
        approach: max(who.actions[action] for action in actions)
        for approach, actions in _ACTIONS_BEHIND.items()
    }
    strongest_first = sorted(APPROACHES, key=lambda approach: -best[approach])
    return tuple(3 - strongest_first.index(approach) for approach in APPROACHES)


def can_be_called_out(campaign: Campaign) -> list[Clock]:
    """The open bosses and special enemies of the fight under way."""
    clocks = campaign.encounter().open_clocks if campaign.fight else []
    return [clock for clock in clocks if clock.kind in ("boss", "special")]


def opponent_named(campaign: Campaign, clock: Clock) -> Character | None:
    """The GM's character who has the clock's name, with or without "The"."""
    return next((who for who in campaign.npcs if is_theirs(clock, who)), None)


def opponent_for(name: str, tier: int, is_boss: bool) -> Character:
    """Their name picks their best approach, so that the players cannot know it beforehand."""
    ratings, points, temperament = _OPPONENTS[tier + (_TIERS_MORE_FOR_A_BOSS if is_boss else 0)]
    turn = crc32(fold(name).encode()) % len(ratings)
    return Character(
        name=name,
        approaches=as_approaches(ratings[turn:] + ratings[:turn]),
        humours=as_humours([points] * 3),
        max_humours=as_humours([points] * 3),
        temperament=temperament,
    )


def _clock_called(campaign: Campaign, typed: str) -> Clock:
    encounter = campaign.encounter()
    choices = can_be_called_out(campaign)
    names = listed((clock.name for clock in choices), "or")
    advice = f"Call out {names}." if choices else "No boss or special enemy is left to call out."
    if not typed:
        likely = [clock for clock in choices if clock.kind == "boss"] or choices
        if len(likely) != 1:
            raise Refused(advice)
        return likely[0]
    clock = encounter.clock(typed)
    if not clock.is_open:
        raise Refused(f"{clock.name} {'has fled' if clock.fled else 'is already full'}. {advice}")
    if clock not in choices:
        raise Refused(f"{clock.name} is neither a boss nor a special enemy. {advice}")
    return clock


def _add_opponent(campaign: Campaign, encounter: Encounter, clock: Clock) -> Character:
    if len(campaign.npcs) >= limits.CHARACTERS:
        raise Refused(f"The limit is {limits.CHARACTERS} characters. Remove one first.")
    name = unused(shown_name(clock), (who.name for who in campaign.everyone))
    campaign.npcs.append(opponent_for(name, encounter.tier, clock.kind == "boss"))
    return campaign.npcs[-1]


@rule
def call_out(draft: Draft, who: str, clock: str = "", ground: Ground | None = None) -> None:
    """Someone who calls out the same clock again joins that duel. It is nobody's action yet."""
    campaign = draft.campaign
    challenger = fighter(draft, who)
    require_standing(challenger)
    encounter = draft.encounter()
    called = _clock_called(campaign, clock)
    if keepers := listed(each.name for each in encounter.keepers(called)):
        raise Refused(f"{called.name} cannot be called out while guarded by {keepers}.")

    known = opponent_named(campaign, called)
    if duel := campaign.duel:
        if campaign.called_clock is called and duel.opponent:
            known = campaign.who(duel.opponent)
        elif is_over(campaign):
            close_duel(draft)
        elif duel.clock or not known or known.name not in duel.cast:
            raise Refused("Another duel is under way.", hint="End it first: bstprep duel end")
    opponent = known or _add_opponent(campaign, encounter, called)
    if opponent.wounds == LAST_WOUND:
        raise Refused(
            f"{opponent.name} has three wounds already, and cannot duel.",
            hint=f'For a fresh opponent, first: bstprep npc remove "{opponent.name}"',
        )

    if called.hidden:
        reveal(draft, called)
    duel = open_duel(draft, [challenger, opponent], ground)
    duel.clock = called.name
    duel.opponent = opponent.name
    draft.tell(
        CalledOut,
        who=challenger.name,
        opponent=opponent.name,
        clock=called.name,
        ticks=ticks_for_a_wound(called),
        made=known is None,
        **disguises(campaign),
    )
