"""Playing the triggers that `mechanics` says have gone off."""

from collections.abc import Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, ClockTrigger
from bstprep.model.events import ClockFired, DealFellShort, Doings
from bstprep.rules.cards import tick_card
from bstprep.rules.crew import add_heat
from bstprep.rules.draft import Draft
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.mechanics import Fallout, Firing, fills_of
from bstprep.rules.fights.secrecy import about
from bstprep.rules.fights.ticking import tick
from bstprep.rules.stress import mark_stress


def doings(
    campaign: Campaign, clock: Clock, trigger: ClockTrigger, attackers: Sequence[str] = ()
) -> Doings:
    """What a trigger would do to those now in the fight."""
    fighting = campaign.fight.crew if campaign.fight else []
    crew = [who.name for who in campaign.everyone if who.name in fighting]
    struck = mechanics.victims(clock, trigger, crew, attackers)
    return Doings(
        when=trigger.when,
        text=trigger.text,
        crew=struck if trigger.ticks or trigger.stress else [],
        everyone=trigger.victim == "all",
        ticks=trigger.ticks,
        stress=trigger.stress,
        clears=trigger.clears,
        target=trigger.target,
        heat=trigger.heat,
        deals=trigger.deals,
        **about(clock),
    )


def due_this_round(campaign: Campaign) -> list[Doings]:
    """What fires as this round ends, if the clocks now open stay so."""
    if not campaign.fight:
        return []
    clocks = campaign.encounter().clocks
    due = mechanics.round_end(clocks, fills_of(clocks), campaign.fight.round)
    return [doings(campaign, clocks[each.clock], each.trigger) for each in due.firings]


def _play(draft: Draft, firing: Firing, attackers: Sequence[str], move: str, trauma: str) -> None:
    clocks = draft.encounter().clocks
    number, trigger, cleared, dealt = firing
    clock = clocks[number]
    done = doings(draft.campaign, clock, trigger, attackers)
    done["text"] = " ".join(filter(None, [move, trigger.text]))
    done["clears"] = cleared.before - cleared.after if cleared else 0
    if trigger.deals:
        done["deals"] = dealt.after - dealt.before if dealt else 0
    else:
        del done["deals"]
    draft.tell(ClockFired, **done)
    struck = [who for who in draft.campaign.everyone if who.name in done["crew"]]
    for who in struck:
        if trigger.ticks:
            tick_card(draft, who, trigger.ticks)
        # An attacker whom this roll has already put out marks no more stress.
        if trigger.stress and who.name in draft.fight.crew:
            mark_stress(draft, who, trigger.stress, clock.name, trauma)
    for change in filter(None, (cleared, dealt)):
        tick(draft, clocks[change.clock], change.after - change.before)
    if done.get("deals", 0) < trigger.deals:
        had_target = mechanics.dealt_to(clocks, fills_of(clocks), number) is not None
        draft.tell(DealFellShort, had_target=had_target, **about(clock))
    if trigger.heat:
        add_heat(draft, trigger.heat, clock.name)


def fire(draft: Draft, fallout: Fallout, attackers: Sequence[str] = (), trauma: str = "") -> None:
    """A boss's move is read with its first `half` trigger, or alone if it has none."""
    clocks = draft.encounter().clocks
    moves = {number: clocks[number].move for number in fallout.halves}
    for number in fallout.halves:
        clocks[number].halved = True
    for firing in fallout.firings:
        move = moves.pop(firing.clock, "") if firing.trigger.when == "half" else ""
        _play(draft, firing, attackers, move, trauma)
    for number, move in moves.items():
        _play(draft, Firing(number, ClockTrigger(when="half")), attackers, move, trauma)
