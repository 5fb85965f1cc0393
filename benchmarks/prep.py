"""Offering jobs, drawing a score with its forecast, and asking for ideas."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.play import _Window
from benchmarks.timing import ROLL, Target, command

MANY = 100


def _crowded(name: str) -> None:
    """No faction has a theme or a telling name, so each must be weighed when the heat calls."""
    command(f"new {name} --example", name)()
    command("crew set heat=7 type=smugglers", name)()
    with Path(f"campaigns/{name}.toml").open("a", encoding="utf-8") as file:
        for number in range(MANY):
            file.write(f'\n[[faction_sheets]]\nname = "Band {number}"\nstatus = {-(number % 3)}\n')
            file.write(f'\n[[threads]]\ntext = "Somebody remembers night {number}"\n')


def _ideas(window: _Window) -> float:
    window.press("ideas")
    return window.press("\r")


def targets() -> Iterator[Target]:
    command("new prepared --example", "prepared")()
    command("faction add Eels tier=2 status=-2 theme=docks", "prepared")()
    show = command("show", "prepared")
    # Each is among the slowest of its kind: two fights, many clocks, and a time to search for.
    lines = ("prep --tier 1 --seed 3", "prep --tier 6 --seed 1", "prep --minutes 70 --seed 1")
    for line in ("jobs --seed 1", *lines):
        yield f"`{line}` / `show`", "at most 1.5", command(line, "prepared"), show
    _crowded("crowded")
    for line in ("jobs --seed 1", lines[0]):
        name = f"`{line}` / `show`, with {MANY} threads and {MANY} factions"
        yield name, "at most 2", command(line, "crowded"), command("show", "crowded")
    command("prep --start --seed 1", "prepared")()
    command("fight start", "prepared")()
    yield "`ideas` / `roll`", "at most 1", command("ideas", "prepared"), command(ROLL, "prepared")
    with closing(_Window("prepared")) as window:
        yield "`ideas` / a roll, in `play`", "at most 1", partial(_ideas, window), window.roll
