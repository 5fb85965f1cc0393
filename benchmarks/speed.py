"""Each speed target, as a ratio measured in one run.

The two sides of a ratio take turns, after a warm-up, and the figure is the median of the paired
ratios. Commands run as whole processes, with bytecode compiled.
"""

import argparse
import compileall
import contextlib
import os
import platform
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

import bstprep
from benchmarks import icepool_fight
from benchmarks.timing import ROLL, Target, command, python, timed
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.odds.battle import muster
from bstprep.odds.harm_odds import outlook
from bstprep.store.campaign_folder import shipped
from bstprep.store.toml.writing import block
from bstprep.store.transaction import CampaignFile

AREAS = (
    "speed",
    "store",
    "encounters",
    "odds",
    "duels",
    "paper",
    "notes",
    "prep",
    "play",
    "screen",
)
BARE = """
import typer, pydantic
class Clock(pydantic.BaseModel):
    size: int
def main(size: int = 4) -> None:
    print(Clock(size=size))
typer.run(main)
"""


def example() -> Campaign:
    return CampaignFile(shipped("campaigns", "examples", "gallows-row.toml")).load()


def set_the_table() -> None:
    for name in ("demo", "grand", "huge"):
        command(f"new {name} --example", name)()
    for line in ("pc add Nessa", "pc add Rook"):
        command(line, "grand")()
    command("encounter -t 6 --seed 1 --save Grand" + " --boss" * 3 + " --special" * 4, "grand")()

    huge = example()
    crew = huge.characters
    fight = huge.encounters[0]
    extras: list[Character] = [
        crew[n % 4].model_copy(update={"name": f"Extra {n}"}) for n in range(56)
    ]
    huge.characters += extras
    huge.encounters[:0] = [fight.model_copy(update={"name": f"Old fight {n}"}) for n in range(299)]
    Path("campaigns/huge.toml").write_text(block((), huge), encoding="utf-8")
    for name in ("demo", "huge"):
        command("fight start knife --with Delvin --with Ash --with Mir --with Oskar", name)()
        command(ROLL.replace("Ash", "Delvin"), name)()
    history = Path("campaigns/huge.history.jsonl")
    history.write_bytes(history.read_bytes().splitlines(keepends=True)[-1] * 50_000)


def targets() -> Iterator[Target]:
    battle = muster(None, example().encounters[0])
    ours = timed(lambda: outlook(battle), times=50)
    theirs = timed(lambda: icepool_fight.distributions(icepool_fight.REFERENCE))
    yield "icepool / our fight odds, in process", "at least 100", theirs, ours
    big_odds = command("odds Grand", "grand")
    yield "`odds`, tier 6 / `show`", "at most 2", big_odds, command("show", "grand")
    yield "`duel solve` / `show`", "at most 3", command("duel solve Ash Bravo"), command("show")
    for line in ("encounter --tier 2 --boss", ROLL, "show"):
        yield (
            f"`{line.split()[0]}` / bare program",
            "at most 1.5",
            command(line),
            python("bare.py"),
        )
    yield "`roll`, huge campaign / new one", "at most 2", command(ROLL, "huge"), command(ROLL)


def _row(target: Target, rounds: int) -> str:
    name, bound, top, bottom = target
    pairs = [(top(), bottom()) for _ in range(rounds + 1)][1:]
    low, middle, high = statistics.quantiles([a / b for a, b in pairs], n=4)
    times = " / ".join(f"{1000 * statistics.median(t):.1f}" for t in zip(*pairs, strict=True))
    return f"| {name} | {bound} | {middle:.3g} | {low:.3g} to {high:.3g} | {times} ms |"


def _rows(area: str, rounds: int, is_long: bool) -> Iterator[str]:
    module = import_module(f"benchmarks.{area}")
    for target in module.targets():
        yield _row(target, rounds)
    if not is_long:
        return
    for target in getattr(module, "slow_targets", list)():
        yield _row(target, rounds)
    for name, bound, top, bottom in getattr(module, "amounts", list)():
        first = top()
        second = bottom()
        sizes = f"{first:.0f} / {second:.0f} MB"
        yield f"| {name} | {bound} | {first / second:.3g} | one run | {sizes} |"


def main(rounds: int, areas: Sequence[str], is_long: bool) -> None:
    compileall.compile_dir(Path(bstprep.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["BSTPREP_STATE"] = str(Path(folder, "state"))
        Path("bare.py").write_text(BARE)
        set_the_table()
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {rounds} rounds\n")
        print("| Ratio | Target | Measured | Middle half | Times |\n|---|---|---|---|---|")
        for area in areas:
            for row in _rows(area, rounds, is_long):
                print(row, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("rounds", nargs="?", type=int, help="5, or 21 with --long")
    parser.add_argument("areas", nargs="*", help=", ".join(AREAS))
    parser.add_argument("--long", action="store_true", help="add the playtest and the memory test")
    asked = parser.parse_args()
    main(asked.rounds or (21 if asked.long else 5), asked.areas or AREAS, asked.long)
