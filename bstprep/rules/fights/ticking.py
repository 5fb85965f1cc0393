"""Ticks landing on a clock."""

from collections.abc import Iterator
from contextlib import contextmanager

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.matching import called, fitting, pick
from bstprep.model.spelling import fold
from bstprep.model.words import Result
from bstprep.rules.cards import tell_pending, tick_card
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.secrecy import keep_preparation_secret, meet, secret
from bstprep.rules.fights.targets import by_name, obstacles_in_hand
from bstprep.rules.phases import close_called_duel
from bstprep.rules.threads import note_defeat


def restart_if_due(draft: Draft, clock: LongClock) -> None:
    if clock.repeats and clock.filled == clock.size:
        clock.filled = 0
        draft.tell(ev.ClockRestarted, clock=clock.name, **secret(clock))


def tick(draft: Draft, clock: Clock | LongClock, ticks: int) -> None:
    before = clock.filled
    if ticks > 0:
        meet(draft, clock, had_ticks=before > 0)
    clock.filled = min(max(before + ticks, 0), clock.size)
    draft.tell(
        ev.ClockTicked,
        clock=clock.name,
        before=before,
        after=clock.filled,
        size=clock.size,
        lost=max(0, before + ticks - clock.size),
        **secret(clock),
    )
    if before < clock.filled == clock.size:
        draft.tell(ev.ClockFilled, clock=clock.name, on_fill=clock.on_fill, **secret(clock))
        if isinstance(clock, Clock):
            note_defeat(draft, clock)
    if isinstance(clock, LongClock):
        restart_if_due(draft, clock)


def deal(
    draft: Draft, encounter: Encounter, clock: Clock, ticks: int, result: Result = "1-3"
) -> mechanics.Fallout:
    """Land an attack's ticks. The triggers that it sets off are returned, not yet played."""
    clocks = encounter.clocks
    fills = mechanics.fills_of(clocks)
    halved = mechanics.halved_of(clocks)
    fallout = mechanics.attack(
        clocks, fills, halved, clocks.index(clock), result, ticks, draft.rules.spill_ticks
    )
    for landing in fallout.landings:
        tick(draft, clocks[landing.clock], landing.after - landing.before + landing.lost)
    return fallout


def _locked(encounter: Encounter) -> list[Clock]:
    return [clock for clock in encounter.open_clocks if encounter.is_locked(clock)]


@contextmanager
def watching(draft: Draft, encounter: Encounter | None) -> Iterator[None]:
    """Tell of it if the change made inside locks or unlocks a clock, or wins the fight.

    The players hear of none of it unless this is the fight under way.
    """
    if not encounter:
        yield
        return
    were_locked = _locked(encounter)
    was_going = bool(encounter.open_clocks)
    told = len(draft.events)
    yield
    for clock in encounter.open_clocks:
        locked = encounter.is_locked(clock)
        if locked == any(clock is each for each in were_locked):
            continue
        if clock.kind == "final":
            draft.tell(ev.FinalClock, clock=clock.name, locked=locked, **secret(clock))
        else:
            draft.tell(ev.ClockLocked, clock=clock.name, locked=locked, **secret(clock))
    keep_preparation_secret(draft, encounter, told)
    if draft.campaign.is_being_fought(encounter) and was_going and not encounter.open_clocks:
        draft.tell(ev.FightWon, encounter=encounter.name)
    close_called_duel(draft)


def find_clock(
    draft: Draft, typed: str, within: str | None, cards: bool = False
) -> tuple[Clock | LongClock | Character, Encounter | None]:
    """A clock of the encounter in hand, a long-term clock, or someone's note card."""
    campaign = draft.campaign
    encounter = draft.encounter(within) if campaign.encounters or within is not None else None
    if within is None and not campaign.fight:
        typed = by_name(campaign, typed)
        in_play = campaign.long_clocks if obstacles_in_hand(campaign) else campaign.score_clocks
        if called(typed, campaign.long_clocks) or fitting(typed, in_play):
            # The fight in hand has not begun, so its clocks come second.
            encounter = None
    if encounter and (within is not None or encounter.numbered(typed)):
        return encounter.clock(typed), encounter
    own = encounter.clocks if encounter else []
    # In a fight, a few letters that fit one of the enemy's clocks are not meant for a project.
    is_enemys = campaign.fight and fitting(typed, own)
    others = [c for c in campaign.long_clocks if not is_enemys or fold(c.name) == fold(typed)]
    things: list[Clock | LongClock | Character] = [*own, *others]
    things += campaign.characters if cards else []
    # An enemy's clock wins when it shares its whole name with something else.
    try:
        found = called(typed, things) or pick(typed, things, "clock")
    except Refused as error:
        hint = "For another encounter, add --in NAME." if len(campaign.encounters) > 1 else ""
        raise type(error)(error.cause, hint=hint) from None
    return found, encounter if isinstance(found, Clock) else None


@rule
def tick_clock(draft: Draft, name: str, ticks: int, within: str | None = None) -> None:
    """The GM's own ticks. They never spill or fire a trigger, and a lock does not stop them."""
    found, encounter = find_clock(draft, name, within, cards=True)
    if isinstance(found, Character):
        tick_card(draft, found, ticks)
        tell_pending(draft)
    else:
        with watching(draft, encounter):
            tick(draft, found, ticks)


@rule
def tick_note_card(draft: Draft, who: str, ticks: int) -> None:
    tick_card(draft, draft.who(who), ticks)
    tell_pending(draft)
