"""The speed targets of whole duels."""

from collections.abc import Iterator

from benchmarks.timing import Target, command


def targets() -> Iterator[Target]:
    show = command("show")
    yield "`duel odds`, 10,000 duels / `show`", "at most 5", command("duel odds Ash Bravo"), show


def slow_targets() -> Iterator[Target]:
    show = command("show")
    playtest = command("duel playtest Ash Bravo --environment open")
    yield "`duel playtest`, one pair on one ground / `show`", "at most 25", playtest, show
