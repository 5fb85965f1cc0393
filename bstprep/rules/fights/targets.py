"""Finding the clock that a roll works on, or that the GM names."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.matching import N, called, fitting, pick
from bstprep.model.spelling import fold
from bstprep.model.wording import listed, quoted
from bstprep.rules.draft import Draft
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.attempt import Attempt


def _obstacles_in_hand(campaign: Campaign) -> list[str]:
    """Between its fights, a prepared score's clocks are the ones that answer to numbers."""
    score = None if campaign.fight or campaign.downtime else campaign.score
    return [clock.name for clock in score.clocks] if score else []


def _by_name(campaign: Campaign, typed: str) -> str:
    """The name of the score's clock that has this number. Anything else is left as typed."""
    names = _obstacles_in_hand(campaign)
    is_a_name = any(clock.name == typed.strip() for clock in campaign.long_clocks)
    if not names or is_a_name or not typed.strip().isdecimal():
        return typed
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if typed.strip() not in numbered:
        raise Refused(
            f"This score's clocks are numbered from 1 to {len(names)}.",
            hint="For a clock of a fight, add --in and the fight's name.",
        )
    return numbered[typed.strip()]


def long_clock(campaign: Campaign, typed: str) -> LongClock:
    """A score's clock, a project or a faction's clock that still has room."""
    typed = _by_name(campaign, typed)
    if not fitting(typed, campaign.long_clocks):
        for encounter in campaign.encounters:
            if fitting(typed, encounter.clocks):
                raise Refused(
                    f"{quoted(typed)} is a clock of {encounter.name}, which is not being fought.",
                    hint=f'Begin with: bstprep fight start "{encounter.name}"',
                )
        if not campaign.long_clocks:
            raise Refused(
                f"There is no clock called {quoted(typed)}.",
                hint=f"Add it with: bstprep clock add {quoted(typed)} --score",
            )
    clock = pick(typed, campaign.long_clocks, "clock")
    if clock.filled == clock.size:
        raise Refused(f"{clock.name} is already full.")
    return clock


def _enemy_clock(encounter: Encounter, typed: str | None) -> Clock:
    clocks = encounter.clocks
    first = mechanics.default_target(clocks, mechanics.fills_of(clocks))
    if first is None:
        raise Refused(
            "No clock is left open: the fight is won.", hint="Close it with: bstprep fight end"
        )
    clock = clocks[first] if typed is None else encounter.clock(typed)
    keepers = listed(each.name for each in encounter.keepers(clock))
    if clock.fled:
        trouble = "has fled"
    elif not clock.is_open:
        trouble = "is already full"
    elif keepers and clock.kind == "final":
        trouble = "is locked until the rest are full"
    elif keepers:
        trouble = f"is locked while guarded by {keepers}"
    else:
        return clock
    others = listed(each.name for each in encounter.open_clocks if not encounter.is_locked(each))
    raise Refused(f"{clock.name} {trouble}. Still open: {others}.")


def _means_long_clock(campaign: Campaign, typed: str) -> bool:
    """In a fight an enemy's clock comes first, even if it is full, unless another's whole name
    was typed.
    """
    encounter = campaign.encounter()
    if encounter.numbered(typed) or called(typed, encounter.clocks):
        return False
    others = fitting(typed, campaign.long_clocks)
    return bool(called(typed, others) or (others and not fitting(typed, encounter.clocks)))


def target_of(campaign: Campaign, attempt: Attempt) -> Clock | LongClock | None:
    named = attempt.on
    if not attempt.attacks or attempt.set_up:
        if named is not None or attempt.dealt:
            raise Refused("This roll attacks no clock.", hint="Leave out --on and --dealt.")
        return None
    if campaign.fight and (named is None or not _means_long_clock(campaign, named)):
        return _enemy_clock(campaign.encounter(), named)
    if named is None and attempt.dealt:
        raise Refused("No fight is under way, so name the clock to tick.", hint="Add --on CLOCK.")
    return None if named is None else long_clock(campaign, named)


def find_clock(
    draft: Draft, typed: str, within: str | None, also: Sequence[N] = ()
) -> tuple[Clock | LongClock | N, Encounter | None]:
    """A clock of the encounter in hand, a long-term clock, or one of the things in `also`."""
    campaign = draft.campaign
    encounter = draft.encounter(within) if campaign.encounters or within is not None else None
    if within is None and not campaign.fight:
        typed = _by_name(campaign, typed)
        in_play = campaign.long_clocks if _obstacles_in_hand(campaign) else campaign.score_clocks
        if called(typed, campaign.long_clocks) or fitting(typed, in_play):
            # The fight in hand has not begun, so its clocks come second.
            encounter = None
    if encounter and (within is not None or encounter.numbered(typed)):
        return encounter.clock(typed), encounter
    own = encounter.clocks if encounter else []
    # In a fight, a few letters that fit one of the enemy's clocks are not meant for a project.
    is_enemys = campaign.fight and fitting(typed, own)
    others = [c for c in campaign.long_clocks if not is_enemys or fold(c.name) == fold(typed)]
    things: list[Clock | LongClock | N] = [*own, *others, *also]
    # An enemy's clock wins when it shares its whole name with something else.
    try:
        found = called(typed, things) or pick(typed, things, "clock")
    except Refused as error:
        hint = "For another encounter, add --in NAME." if len(campaign.encounters) > 1 else ""
        raise type(error)(error.cause, hint=hint) from None
    return found, encounter if isinstance(found, Clock) else None
