"""What a duel does to the clock fight in which one of the enemy's clocks was called out."""

from collections.abc import Sequence
from math import ceil

from bstprep.model.character import Character
from bstprep.model.encounter import Clock
from bstprep.model.words import LAST_WOUND
from bstprep.rules.cards import tell_pending
from bstprep.rules.draft import Draft
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.firing import fire
from bstprep.rules.fights.rounds import close_round, tell_standing
from bstprep.rules.fights.ticking import tick, watching


def ticks_for_a_wound(clock: Clock) -> int:
    return ceil(clock.size / LAST_WOUND)


def land_wound(draft: Draft, wounded: Character, by: str = "") -> None:
    """A third of the clock for each wound, and the rest of it for the third.

    `by` won the turn. If nobody in the fight did, triggers land on the first of the duellists.
    """
    duel = draft.campaign.duel
    clock = draft.campaign.called_clock
    if not (duel and clock and clock.is_open and duel.opponent == wounded.name):
        return
    room = clock.size - clock.filled
    ticks = room if wounded.wounds == LAST_WOUND else min(room, ticks_for_a_wound(clock))
    attackers = [name for name in [by, *duel.cast] if name in draft.fight.crew][:1]

    encounter = draft.encounter()
    place = encounter.clocks.index(clock)
    # Nothing was rolled, so the triggers that wait for a roll's result stay quiet.
    clocks = [*encounter.clocks]
    triggers = [trigger for trigger in clock.triggers if trigger.when != "attacked"]
    clocks[place] = clock.model_copy(update={"triggers": triggers})
    fills = mechanics.fills_of(clocks)
    halved = mechanics.halved_of(clocks)
    fallout = mechanics.attack(clocks, fills, halved, place, "6", ticks, spill=False)
    with watching(draft, encounter):
        tick(draft, clock, ticks)
    fire(draft, fallout, attackers)


def use_actions(draft: Draft, names: Sequence[str]) -> None:
    """A turn of the duel is this round's action for each of them who is in the fight."""
    if draft.campaign.called_clock:
        close_round(draft)
        fight = draft.fight
        fight.acted += [name for name in names if name in fight.waiting]


def return_to_fight(draft: Draft) -> None:
    """Between turns of the duel, end the round if it is over and say how the fight stands."""
    # A duellist who fell has already made the fight say this once, and it may have changed since.
    draft.events[:] = [e for e in draft.events if e["type"] not in ("harm_pending", "standing")]
    close_round(draft)
    tell_pending(draft)
    tell_standing(draft)
