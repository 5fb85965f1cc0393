"""What keeps a fight varied, brisk and easy to run: how many of its clocks may be alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf

from bstprep.model.encounter import Clock, ClockRules
from bstprep.model.spelling import fold
from bstprep.model.words import ACTIONS, FORBIDDEN, MOMENTS

# A fight of more segments takes over half an hour without being slowed.
_LONG_FIGHT = 24
# What a crew of four fills in a round, when the dice are kind.
_SEGMENTS_A_ROUND = 8
# From this many clocks, two that act when attacked are still under a third.
_MANY_CLOCKS = 7
_TEAMWORK = {"assist", "protect", "group", "set-up"}
_STANDING = {"position", "effect", "bans", *FORBIDDEN}
_TWICE = {*MOMENTS, *ACTIONS}


def deals(clock: ClockRules) -> bool:
    return any(trigger.deals for trigger in clock.triggers)


def mends(clock: ClockRules) -> bool:
    return any(trigger.clears for trigger in clock.triggers)


def needs_company(clock: ClockRules) -> bool:
    """Whether it has a rule that does nothing unless another clock comes before the final one."""
    return deals(clock) or any(t.clears and t.target == "other" for t in clock.triggers)


def is_pressing(clock: ClockRules) -> bool:
    """Whether leaving it until later costs ticks, which gives the crew an order to choose."""
    hurting = (t for t in clock.triggers if t.ticks and t.by_the_round)
    hurts_soon = any(t.round <= (2 if t.victim == "all" else 1) for t in hurting)
    return clock.position < 0 or clock.effect < 0 or (hurts_soon and not clock.effect)


def delay(clock: ClockRules) -> float:
    """Above 0 if it lengthens a fight, and below if it shortens one. It is only for sorting."""
    return sum(t.clears - t.deals / 3 for t in clock.triggers) - 2 * clock.effect


def danger(clock: ClockRules) -> float:
    """The higher, the more it hurts. It is only for sorting."""
    ticks = sum(
        t.ticks * (4 if t.victim == "all" else 1) * (2 if t.when == "each_round" else 1)
        for t in clock.triggers
    )
    return ticks / 4 + delay(clock) / 2 - 2 * clock.position


def _traits(clock: ClockRules) -> Counter[str]:
    """Whatever it has that a fight can have too much of."""
    # A +1 counts as a -1 does. Together they would cancel out, and tell opposite stories.
    held = {"position": clock.position, "effect": clock.effect, "mending": mends(clock)}
    held |= {"attacked": bool(clock.reaction), "half": bool(clock.move)}
    held["idle"] = not any(t.ticks or t.stress for t in clock.triggers)
    traits = {trait for trait, value in held.items() if value}
    traits |= {*clock.weak_to, *clock.forbids, *clock.taxes}
    for trigger in clock.triggers:
        traits |= {trigger.when, *trigger.forbids, *trigger.taxes}
        if trigger.by_the_round and (trigger.ticks or trigger.stress):
            traits.add(f"{trigger.when} on {trigger.victim}")
        if trigger.heat:
            traits.add("heat")
    bans = len(clock.forbids) + len(clock.taxes)
    return Counter(traits) + Counter(bans=bans, teamwork=len(traits & _TEAMWORK))


class Allowance:
    """What a fight of these clocks has room for. `harsh` lets the shifts and the hurt pile up."""

    def __init__(self, clocks: Sequence[Clock], harsh: bool = False) -> None:
        is_big = len(clocks) >= _MANY_CLOCKS
        self._most = defaultdict[str, float](lambda: 1)
        self._most |= dict.fromkeys((*_TWICE, "teamwork"), 2)
        self._most |= {"attacked": 2 if is_big else 1, "bans": 3 if is_big else 2}
        self._most["idle"] = max(2, len(clocks) // 2 - 1)
        if harsh:
            piled = ("position", "effect", "each_round on all", "each_round on mark", "fuse on all")
            self._most |= dict.fromkeys(piled, inf)
        self._held = Counter[str]()
        self.is_long = sum(clock.size for clock in clocks) > _LONG_FIGHT
        before_final = sum(clock.size for clock in clocks if clock.kind != "final")
        self._rounds = max(1, before_final // _SEGMENTS_A_ROUND)

    def spend(self, clock: ClockRules) -> None:
        self._held += _traits(clock)

    def excess(self, effect: ClockRules) -> tuple[int, int, int]:
        """How many of its traits there is no room for: standing rules, then timings, then all."""
        traits = _traits(effect).items()
        over = {trait for trait, count in traits if self._held[trait] + count > self._most[trait]}
        return len(over & _STANDING), len(over & _TWICE), len(over)

    def is_too_late(self, effect: ClockRules) -> bool:
        """Whether it waits for a round that the fight is unlikely to reach."""
        return any(t.by_the_round and t.round > self._rounds for t in effect.triggers)


@lru_cache(maxsize=2048)
def _claim(text: str) -> tuple[str, frozenset[str]]:
    topic, _, answer = text.partition(":")
    return fold(topic), frozenset(fold(answer).split(" or "))


def contradicts(scene: Iterable[str], others: Sequence[str]) -> bool:
    """Whether two scenes give one topic different answers. "a or b" agrees with either."""
    return any(
        topic == same and answers.isdisjoint(other)
        for topic, answers in map(_claim, scene)
        for same, other in map(_claim, others)
    )
