"""The one definition of a roll in a fight, which play applies and the odds count.

Clocks come in file order and are named by their place in it. How full each one is comes
separately, as `fills`, so that the odds can ask about moments that have not happened.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bstprep.model.character import Character
from bstprep.model.encounter import Clock, ClockTrigger
from bstprep.model.spelling import fold
from bstprep.model.words import ACTIONS, Forbidden, Result
from bstprep.rules.dice import sets_off

Fills = tuple[int, ...]


class Change(NamedTuple):
    """Ticks moving on one clock. Those of an attack are `lost` if they neither fit nor spill."""

    clock: int
    before: int
    after: int
    lost: int = 0


class Firing(NamedTuple):
    """A trigger going off. `cleared` and `dealt` are None when they changed no clock."""

    clock: int
    trigger: ClockTrigger
    cleared: Change | None = None
    dealt: Change | None = None


class Fallout(NamedTuple):
    """What an attack or the end of a round does, in order, and the fills that it leaves.

    `halves` are the clocks whose `half` moment came just now.
    """

    landings: list[Change]
    halves: list[int]
    firings: list[Firing]
    fills: Fills


def fills_of(clocks: Sequence[Clock]) -> Fills:
    return tuple(clock.filled for clock in clocks)


def halved_of(clocks: Sequence[Clock]) -> frozenset[int]:
    return frozenset(number for number, clock in enumerate(clocks) if clock.halved)


def still_open(clocks: Sequence[Clock], fills: Fills) -> list[int]:
    return [n for n, clock in enumerate(clocks) if fills[n] < clock.size and not clock.fled]


def shifts(clocks: Sequence[Clock], fills: Fills) -> tuple[int, int]:
    """How far the open clocks shift position, and effect."""
    standing = [clocks[number] for number in still_open(clocks, fills)]
    return sum(clock.position for clock in standing), sum(clock.effect for clock in standing)


def weakness(clock: Clock, action: str) -> int:
    """What an attack with this action adds to its effect."""
    return 1 if action in clock.weak_to else 0


def best_action(who: Character) -> str:
    """The highest rated, with skirmish winning a tie."""
    return max(("skirmish", *ACTIONS), key=lambda action: who.actions[action])


def best_weakness(clock: Clock, who: Character) -> str:
    """An action that the clock is weak to and that costs them no dice to use, or else blank."""
    if not clock.weak_to:
        return ""
    best = max(1, *(who.actions[action] for action in ACTIONS))
    return next((action for action in clock.weak_to if who.actions[action] == best), "")


def forbidding(clocks: Sequence[Clock], fills: Fills, move: Forbidden) -> list[int]:
    return [number for number in still_open(clocks, fills) if move in clocks[number].forbids_now]


def locked_by(clocks: Sequence[Clock], fills: Fills, target: int) -> list[int]:
    """The open clocks that must fill before `target` can be attacked."""
    return [n for n in still_open(clocks, fills) if clocks[n].locks(clocks[target])]


def default_target(
    clocks: Sequence[Clock], fills: Fills, order: Sequence[int] | None = None
) -> int | None:
    """The first open clock that is not locked, in the file or else in `order`."""
    standing = still_open(clocks, fills)
    wanted = standing if order is None else [number for number in order if number in standing]
    return next((number for number in wanted if not locked_by(clocks, fills, number)), None)


def attack_order(clocks: Sequence[Clock], wanted: Sequence[int]) -> tuple[int, ...]:
    """The order in which the clocks fall to a crew that takes the first it may of `wanted`."""
    fills = list(fills_of(clocks))
    order = []
    while (target := default_target(clocks, tuple(fills), wanted)) is not None:
        order.append(target)
        fills[target] = clocks[target].size
    return tuple(order)


def _refilled(fills: Fills, number: int, filled: int) -> Fills:
    return (*fills[:number], filled, *fills[number + 1 :])


def _land(
    clocks: Sequence[Clock], fills: Fills, target: int | None, ticks: int, spill: bool
) -> tuple[list[Change], Fills]:
    landings = []
    while ticks and target is not None:
        number = target
        before = fills[target]
        after = min(before + ticks, clocks[number].size)
        fills = _refilled(fills, number, after)
        ticks = before + ticks - after
        target = None
        if spill and ticks:
            onward = [*range(number + 1, len(clocks)), *range(number)]
            target = default_target(clocks, fills, [n for n in onward if clocks[n].kind != "final"])
        landings.append(Change(number, before, after, ticks if target is None else 0))
    return landings, fills


def _clearing(
    clocks: Sequence[Clock], fills: Fills, source: int, trigger: ClockTrigger
) -> Change | None:
    standing = still_open(clocks, fills)
    if trigger.target == "self":
        choice = [number for number in standing if number == source]
    else:
        choice = [n for n in standing if n != source and clocks[n].kind != "final"]
    number = max(choice, key=lambda n: fills[n], default=None)
    if number is None or not fills[number]:
        return None
    return Change(number, fills[number], max(0, fills[number] - trigger.clears))


def dealt_to(clocks: Sequence[Clock], fills: Fills, source: int) -> int | None:
    """The clock that a trigger's `deals` lands on."""
    others = [n for n in still_open(clocks, fills) if n != source and clocks[n].kind != "final"]
    unlocked = [n for n in others if not locked_by(clocks, fills, n)]
    return max(unlocked, key=lambda n: fills[n], default=None)


def _dealing(clocks: Sequence[Clock], fills: Fills, source: int, ticks: int) -> Change | None:
    """Only an attack fills a clock, so these ticks stop one short."""
    if (number := dealt_to(clocks, fills, source)) is None:
        return None
    after = min(fills[number] + ticks, clocks[number].size - 1)
    return Change(number, fills[number], after) if after > fills[number] else None


def _fire(
    clocks: Sequence[Clock], fills: Fills, due: list[tuple[int, ClockTrigger]]
) -> tuple[list[Firing], Fills]:
    firings = []
    for number, trigger in due:
        cleared = _clearing(clocks, fills, number, trigger) if trigger.clears else None
        if cleared:
            fills = _refilled(fills, cleared.clock, cleared.after)
        dealt = _dealing(clocks, fills, number, trigger.deals) if trigger.deals else None
        if dealt:
            fills = _refilled(fills, dealt.clock, dealt.after)
        firings.append(Firing(number, trigger, cleared, dealt))
    return firings, fills


def has_half_moment(clock: Clock) -> bool:
    return bool(clock.move) or any(trigger.when == "half" for trigger in clock.triggers)


def attack(
    clocks: Sequence[Clock],
    fills: Fills,
    halved: Collection[int],
    target: int,
    result: Result,
    dealt: int,
    spill: bool,
) -> Fallout:
    """Land the ticks, then fire `attacked`, then `half` or `full` as the ticks landed.

    Spilled ticks can halve or fill a clock, but only the target counts as attacked.
    """
    landings, fills = _land(clocks, fills, target, dealt, spill)
    due = [
        (target, trigger)
        for trigger in clocks[target].triggers
        if trigger.when == "attacked" and sets_off(result, trigger.on)
    ]
    halves = []
    for number in [landing.clock for landing in landings] or [target]:
        clock = clocks[number]
        if fills[number] == clock.size:
            due += [(number, trigger) for trigger in clock.triggers if trigger.when == "full"]
        elif 2 * fills[number] >= clock.size and number not in halved and has_half_moment(clock):
            halves.append(number)
            due += [(number, trigger) for trigger in clock.triggers if trigger.when == "half"]
    return Fallout(landings, halves, *_fire(clocks, fills, due))


def fires_in_round(trigger: ClockTrigger, round_number: int) -> bool:
    if trigger.when == "fuse":
        return round_number == trigger.round
    return trigger.when == "each_round" and round_number >= trigger.round


def round_end(clocks: Sequence[Clock], fills: Fills, round_number: int) -> Fallout:
    """What the open clocks do as this round ends, clock by clock."""
    due = [
        (number, trigger)
        for number in still_open(clocks, fills)
        for trigger in clocks[number].triggers
        if fires_in_round(trigger, round_number)
    ]
    return Fallout([], [], *_fire(clocks, fills, due))


def victims(
    clock: Clock, trigger: ClockTrigger, crew: Sequence[str], attackers: Sequence[str] = ()
) -> list[str]:
    """Who marks a trigger's ticks and stress. `crew` is those in the fight, in file order."""
    if trigger.who == "mark":
        return [name for name in crew if fold(name) == fold(clock.mark)] or list(crew[:1])
    return list(attackers if attackers and trigger.who != "all" else crew)


def resistance_cost(kept: int, critical: bool) -> int:
    """The stress that a resistance roll marks. A critical clears 1."""
    return -1 if critical else 6 - kept
