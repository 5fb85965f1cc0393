"""Faults in a clock's rules, and in how the clocks of one encounter fit together."""

from collections.abc import Iterator

from bstprep.model.encounter import Clock, ClockRules, ClockTrigger, Encounter
from bstprep.model.matching import not_there
from bstprep.model.spelling import fold

Fault = tuple[tuple[str | int, ...], str]


def _misfits(trigger: ClockTrigger, has_move: bool) -> Iterator[tuple[str, str]]:
    when = trigger.when
    if trigger.by_the_round and trigger.who == "attacker":
        yield "who", 'nobody is attacking when a round ends. Make it "all" or "mark".'
    if trigger.by_the_round and trigger.on != "1-3":
        yield "on", 'no roll sets off a round\'s end. Leave it out, or make the moment "attacked".'
    if when in ("half", "full") and trigger.on != "1-3":
        yield "on", f'"{when}" fires on any result. Leave it out, or make the moment "attacked".'
    if not trigger.by_the_round and trigger.round != 1:
        yield "round", f'"{when}" fires in any round. It is for "each_round" and "fuse".'
    if when == "full" and trigger.clears and trigger.target == "self":
        yield "clears", 'a full clock never reopens. Leave it out, or make the target "other".'
    if when != "half" and (trigger.forbids or trigger.taxes):
        yield "when", 'only a "half" trigger can begin a ban or a tax. Put it on the clock instead.'
    if not (trigger.has_outcome or (when == "half" and has_move)):
        yield (
            "when",
            "this trigger does nothing. Give it ticks, stress, clears, deals, heat or text.",
        )


def trigger_faults(clock: ClockRules) -> Iterator[Fault]:
    """Outcomes that cannot apply, each with its path from the clock or effect."""
    for number, trigger in enumerate(clock.triggers):
        for key, message in _misfits(trigger, bool(clock.move)):
            yield ("triggers", number, key), message


def _guard_fault(clock: Clock, by_name: dict[str, Clock]) -> str:
    ward = by_name.get(fold(clock.guards))
    if not ward:
        others = (other.name for other in by_name.values() if other is not clock)
        return not_there(clock.guards, others, "clock in this encounter")
    if ward is clock:
        return f"{clock.name} cannot guard itself: that ring never unlocks. Name another clock."
    if clock.kind == "final":
        return (
            f"the final clock waits for {ward.name}, so guarding it makes a ring that never "
            "unlocks. Remove the guard."
        )
    chain = [clock.name]
    while ward and ward.name not in chain:
        chain.append(ward.name)
        ward = by_name.get(fold(ward.guards))
    if ward is clock:
        ring = " guards ".join([*chain, clock.name])
        return f"a ring of guards never unlocks: {ring}. Remove one of them."
    return ""


def clock_faults(encounter: Encounter) -> Iterator[Fault]:
    """Each with its path from the list of clocks."""
    for extra in [n for n, clock in enumerate(encounter.clocks) if clock.kind == "final"][1:]:
        yield (extra, "kind"), "an encounter has one final clock; pick another kind."
    by_name = {fold(clock.name): clock for clock in encounter.clocks}
    for number, clock in enumerate(encounter.clocks):
        if clock.guards and (message := _guard_fault(clock, by_name)):
            yield (number, "guards"), message
        for path, message in trigger_faults(clock):
            yield (number, *path), message
