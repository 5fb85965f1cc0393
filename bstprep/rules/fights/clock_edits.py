"""Adding, changing and removing one clock."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.content import Theme
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.events import (
    ClockAdded,
    ClockRemoved,
    ClockRerolled,
)
from bstprep.model.spelling import fold
from bstprep.model.words import ClockKind
from bstprep.rules.corrections import Setting, correct
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights import generate
from bstprep.rules.fights.ticking import find_clock, watching


def _announce_added(draft: Draft, clock: Clock | LongClock) -> None:
    text = clock.text if isinstance(clock, Clock) else ""
    draft.tell(ClockAdded(type="clock_added", clock=clock.name, size=clock.size, text=text))


@rule
def add_clock(
    draft: Draft,
    within: str | None,
    name: str,
    kind: ClockKind,
    settings: Sequence[Setting],
    themes: Sequence[Theme],
    seed: int,
) -> None:
    """Add an enemy clock. Its effect is drawn unless the GM wrote one."""
    encounter = draft.encounter(within)
    if len(encounter.clocks) >= limits.CLOCKS:
        raise Refused(f"An encounter holds {limits.CLOCKS} clocks at most. Remove one first.")
    if name and any(fold(name) == fold(clock.name) for clock in encounter.clocks):
        raise Refused(f"{encounter.name} already has a clock called {name}. Pick another name.")
    # `kind=` among the settings counts too, and the usual name and size follow from it.
    asked = Clock(name="Any", kind=kind, size=1)
    given, kind = correct(draft, "", asked, settings), asked.kind
    size = generate.size_for(draft.rules, kind, encounter.tier)
    usual = {"name": name or kind.title(), "size": size}
    clock = asked.model_copy(update={key: usual[key] for key in usual.keys() - given})
    if not given - {"size", "filled", "kind", "notes"}:
        drawn = generate.draw_clock(encounter, generate.Slot(kind, name, clock.size), themes, seed)
        clock = drawn.model_copy(update={"filled": clock.filled, "notes": clock.notes})
    ends_in_final = bool(encounter.clocks) and encounter.clocks[-1].kind == "final"
    with watching(draft, encounter):
        encounter.clocks.insert(len(encounter.clocks) - ends_in_final, clock)
        _announce_added(draft, clock)


def start_long_clock(draft: Draft, clock: LongClock, faction: bool) -> None:
    if any(fold(clock.name) == fold(other.name) for other in draft.campaign.long_clocks):
        raise Refused(f"There is already a clock called {clock.name}. Pick another name.")
    (draft.campaign.factions if faction else draft.campaign.projects).append(clock)
    _announce_added(draft, clock)


@rule
def add_long_clock(draft: Draft, name: str, faction: bool, settings: Sequence[Setting]) -> None:
    clock = LongClock(name=name, size=8)
    correct(draft, "", clock, settings)
    start_long_clock(draft, clock, faction)


@rule
def set_clock(draft: Draft, name: str, settings: Sequence[Setting], within: str | None) -> None:
    clock, encounter = find_clock(draft, name, within)
    with watching(draft, encounter):
        correct(draft, clock.name, clock, settings)


@rule
def remove_clock(draft: Draft, name: str, within: str | None = None) -> None:
    clock, encounter = find_clock(draft, name, within)
    draft.tell(ClockRemoved(type="clock_removed", clock=clock.name))
    if encounter:
        with watching(draft, encounter):
            encounter.clocks = [other for other in encounter.clocks if other is not clock]
    else:
        campaign = draft.campaign
        campaign.projects = [other for other in campaign.projects if other is not clock]
        campaign.factions = [other for other in campaign.factions if other is not clock]


@rule
def reroll_clock(
    draft: Draft,
    name: str,
    within: str | None,
    themes: Sequence[Theme],
    seed: int,
    keep_name: bool = False,
) -> None:
    """Draw a new effect for a clock, keeping its size and ticks."""
    encounter = draft.encounter(within)
    old = encounter.clock(name)
    slot = generate.Slot(old.kind, old.name if keep_name else "", old.size)
    new = generate.draw_clock(encounter, slot, themes, seed, replacing=old)
    new.filled, new.notes = old.filled, old.notes
    encounter.clocks[encounter.clocks.index(old)] = new
    draft.tell(ClockRerolled(type="clock_rerolled", clock=new.name, was=old.name, text=new.text))
