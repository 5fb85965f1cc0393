"""What keeps a fight varied, brisk and easy to run: how many of its clocks may be alike."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf

from bstprep.model.encounter import Clock, ClockRules
from bstprep.model.words import ACTIONS, FORBIDDEN, MOMENTS

# A fight of more segments takes over half an hour without being slowed.
_LONG_FIGHT = 24
# What a crew of four fills in a round, when the dice are kind.
_SEGMENTS_A_ROUND = 8
# From this many clocks, two that act when attacked are still under a third.
_MANY_CLOCKS = 7
# Two of each timing, three bans and a shift of position, less one for what will not fit.
_PLACES = 2 * len(MOMENTS) + 3
# The ticks and stress that a fight's effects may add, for a crew of four.
_MOST_TOLL = 20
_TEAMWORK = {"assist", "protect", "group", "set-up"}
_STANDING = {"position", "effect", "bans", *FORBIDDEN}
# When no effect is within them all, the later ones give way first.
_LIMITS = (_STANDING, {*ACTIONS}, {*MOMENTS}, {"teamwork", "crowding"})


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


def is_long(clocks: Sequence[Clock]) -> bool:
    return sum(clock.size for clock in clocks) > _LONG_FIGHT


def rounds_to_fill(clocks: Sequence[Clock]) -> int:
    """Roughly, and without the final clock."""
    return max(1, sum(c.size for c in clocks if c.kind != "final") // _SEGMENTS_A_ROUND)


def delay(clock: ClockRules) -> float:
    """Above 0 if it lengthens a fight, and below if it shortens one. It is only for sorting."""
    # +1 effect shortens a fight so much that it is the last thing to try.
    shift = clock.effect * (2 if clock.effect < 0 else 0.25)
    return sum(t.clears - t.deals / 3 for t in clock.triggers) - shift


def toll(clock: ClockRules, rounds: int) -> int:
    """Roughly the ticks and stress that it costs a crew of four, if it stands for these rounds."""
    ticks = -4 * rounds * clock.position
    for trigger in clock.triggers:
        times = max(0, rounds - trigger.round + 1) if trigger.when == "each_round" else 1
        ticks += times * (trigger.ticks + trigger.stress) * (4 if trigger.victim == "all" else 1)
    return ticks


def danger(clock: ClockRules) -> float:
    """The higher, the more it hurts. It is only for sorting."""
    return toll(clock, 3) / 6 + delay(clock) / 2


def _traits(clock: ClockRules) -> dict[str, int]:
    """Whatever it has that a fight can have too much of."""
    triggers = clock.triggers
    timings = {trigger.when for trigger in triggers}
    timings |= {"attacked"} if clock.reaction else set()
    timings |= {"half"} if clock.move else set()
    moves = {*clock.forbids, *clock.taxes, *(m for t in triggers for m in (*t.forbids, *t.taxes))}
    blows = {f"ticks on {trigger.victim}" for trigger in triggers if trigger.ticks}
    costs = {cost for cost in ("stress", "heat", "clears") for t in triggers if getattr(t, cost)}
    # A +1 counts as a -1 does. Together they would cancel out, and tell opposite stories.
    shifts = {scale for scale in ("position", "effect") if getattr(clock, scale)}
    bans = len(clock.forbids) + len(clock.taxes)
    return dict.fromkeys({*timings, *moves, *blows, *costs, *shifts, *clock.weak_to}, 1) | {
        "bans": bans,
        "teamwork": len(moves & _TEAMWORK),
        "crowding": max(0, len(timings) + bans + len(shifts) - 1),
        "deals": deals(clock),
        "idle": not (blows or costs),
        "no ticks": not (blows or shifts),
        "only ticks": bool(blows) and not (costs or moves or shifts or deals(clock)),
    }


class Allowance:
    """What a fight of these clocks has room for. `harsh` lets the shifts and the hurt pile up."""

    def __init__(self, clocks: Sequence[Clock], harsh: bool = False) -> None:
        count = len(clocks)
        few = 2 if count >= _MANY_CLOCKS else 1
        self._left = defaultdict[str, float](lambda: 1)
        self._left |= dict.fromkeys((*MOMENTS, *ACTIONS, "teamwork", "stress"), 2)
        self._left |= dict.fromkeys(("attacked", "ticks on mark", "deals"), few)
        self._left |= dict.fromkeys(("bans", "ticks on attacker", "ticks on all"), few + 1)
        self._left |= {"idle": max(1, count // 3), "only ticks": max(2, count // 3 + 1)}
        self._left["no ticks"] = max(1, (count + 1) // 3)
        # A clock with two rules takes the place of one that is still to be dealt.
        self._left |= {"crowding": _PLACES - count, "toll": _MOST_TOLL}
        if harsh:
            piled = ("position", "effect", "idle", "ticks on all", "ticks on mark", "only ticks")
            self._left |= dict.fromkeys(piled, inf)

    def spend(self, clock: ClockRules, rounds: int) -> None:
        for trait, count in (_traits(clock) | {"toll": toll(clock, rounds)}).items():
            self._left[trait] -= count

    def excess(self, effect: ClockRules) -> list[int]:
        """How many of its traits there is no room for, by each of the limits and then in all."""
        over = {t for t, count in _traits(effect).items() if count and count > self._left[t]}
        return [*(len(over & limit) for limit in _LIMITS), len(over)]

    def overspend(self, effect: ClockRules, rounds: int) -> float:
        """How far its ticks are past what there is room for. A tick or two does not count."""
        return max(0, toll(effect, rounds) - max(0, self._left["toll"])) // 3
