"""An encounter's clocks on the terminal."""

from collections.abc import Mapping

from bstprep.model.encounter import Clock, Encounter
from bstprep.model.wording import counted
from bstprep.views.phrases import TELL, badges, clock_lines
from bstprep.views.terminal import Block, Para, beads


def clock_head(
    encounter: Encounter, number: int, clock: Clock, renamed: Mapping[str, str] | None
) -> Para:
    tags: list[str] = [clock.kind] if clock.kind != "tier" else []
    if clock.hidden:
        tags.append("hidden")
    elif clock.shown_as:
        tags.append(f'shown as "{clock.shown_as}"')
    if clock.fled:
        tags.append("fled")
    elif not clock.is_open:
        tags.append("full")
    elif encounter.is_locked(clock):
        tags.append("locked")
    widest = max(each.size for each in encounter.clocks)
    pips = f"{beads(clock.filled, clock.size):<{widest}} {clock.filled}/{clock.size}"
    shifts = "".join(f" [{badge}]" for badge in badges(clock, renamed) if clock.is_open)
    tail = (f" ({', '.join(tags)})" if tags else "") + shifts
    return Para(tail, f"{number:>2} {pips} {clock.name}", hang=3)


def clock_detail(clock: Clock, rules_first: bool = False) -> list[Para]:
    lines = clock_lines(clock)
    if rules_first and clock.triggers:
        lines = [line for line in lines if line[0] not in ("", TELL)]
    lines += [("Notes", clock.notes)] if clock.notes else []
    return [Para(f"{label}: {text}" if label else text, indent=3, hang=0) for label, text in lines]


def encounter_view(encounter: Encounter, renamed: Mapping[str, str] | None = None) -> list[Block]:
    """`renamed` has the table's own words for actions."""
    segments = counted(sum(clock.size for clock in encounter.clocks), "segment")
    blocks: list[Block] = [Para(f": tier {encounter.tier}, {segments}", encounter.name)]
    blocks += [Para(encounter.notes, hang=0)] if encounter.notes else []
    for number, clock in enumerate(encounter.clocks, 1):
        blocks += [Para(), clock_head(encounter, number, clock, renamed), *clock_detail(clock)]
    return blocks
