"""Each speed target, as a ratio measured in one run: python -m benchmarks.speed [ROUNDS [AREA]...]

The two sides of a ratio take turns, after a warm-up, and the figure is the median of the paired
ratios. Commands run as whole processes, with bytecode compiled.
"""

import compileall
import contextlib
from importlib import import_module
from collections.abc import Sequence
import os
import platform
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import bstprep
from benchmarks import icepool_fight
from benchmarks.timing import ROLL, Target, command, python, timed
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.odds.battle import muster
from bstprep.odds.harm_odds import outlook
from bstprep.store.campaign_folder import shipped
from bstprep.store.transaction import CampaignFile
from bstprep.store.writing import block

AREAS = ("speed", "encounters", "odds", "duels", "paper", "play", "screen")
BARE = """
import typer, pydantic
class Clock(pydantic.BaseModel):
    size: int
def _row(target: Target, rounds: int) -> str:
    name, bound, top, bottom = target
    pairs = [(top(), bottom()) for _ in range(rounds + 1)][1:]
    low, middle, high = statistics.quantiles([a / b for a, b in pairs], n=4)
    times = " / ".join(f"{1000 * statistics.median(t):.1f}" for t in zip(*pairs, strict=True))
    return f"| {name} | {bound} | {middle:.3g} | {low:.3g} to {high:.3g} | {times} ms |"


def _rows(area: str, rounds: int) -> Iterator[str]:
    module = import_module(f"benchmarks.{area}")
    for target in module.targets():
        yield _row(target, rounds)
    for name, bound, top, bottom in getattr(module, "amounts", list)():
        first, second = top(), bottom()
        yield f"| {name} | {bound} | {first / second:.3g} | one run | {first:.0f} / {second:.0f} MB |"


def main(rounds: int, areas: Sequence[str]) -> None:
    compileall.compile_dir(Path(bstprep.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["BSTPREP_STATE"] = str(Path(folder, "state"))
        Path("bare.py").write_text(BARE)
        set_the_table()
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {rounds} rounds\n")
        print("| Ratio | Target | Measured | Middle half | Times |\n|---|---|---|---|---|")
        for area in areas:
            for row in _rows(area, rounds):
                print(row, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 21, sys.argv[2:] or AREAS)
