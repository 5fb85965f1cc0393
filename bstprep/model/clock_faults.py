"""Faults in how the clocks of one encounter fit together."""

from collections.abc import Iterator

from bstprep.model.encounter import Encounter


def clock_faults(encounter: Encounter) -> Iterator[tuple[tuple[str | int, ...], str]]:
    """Each with its path from the list of clocks."""
    for extra in [n for n, clock in enumerate(encounter.clocks) if clock.kind == "final"][1:]:
        yield (extra, "kind"), "an encounter has one final clock; pick another kind."
