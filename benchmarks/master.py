"""Find the mixes that the `master` temperament bids from: python -m benchmarks.master

It searches from nothing for each spread of ratings on each ground, which takes some minutes, and
rewrites bstprep/data/master_mixes.json.
"""

import json
import sys
from itertools import product
from pathlib import Path

import numpy as np

from bstprep.model.campaign import Campaign
from bstprep.model.words import GROUNDS, Ground
from bstprep.odds.duels.arena import Arena
from bstprep.odds.duels.engine import match_of_equals
from bstprep.odds.duels.search import StoppingRule, search
from bstprep.rules.duels import master
from bstprep.rules.duels.habits import Habit

EFFORT = StoppingRule(worth_adding=0.04, duels=8e6)
SHARES = 1000
ABOUT = (
    "The mixes that `master` bids from, written by `python -m benchmarks.master`. Each is named "
    f"for a ground and the ratings in Power, Technique and Cunning. A share is out of {SHARES}."
)


def find_mix(ground: Ground, spread: tuple[int, ...]) -> str:
    dice = np.random.default_rng([GROUNDS.index(ground), *spread])
    arena = Arena(match_of_equals(Campaign(name="Playtest"), spread, ground), dice)
    answer = search(arena, [np.zeros((0, len(Habit._fields)), np.int16)] * 2, EFFORT)
    name = master.mix_name(spread, ground)
    habits, shares = answer.mixes[0]
    note = f"After {len(answer.gains)} rounds, its best counter gained {answer.counter.gain:.1%}."
    print(f"{name}: {note}", file=sys.stderr)
    rows = np.column_stack([np.rint(SHARES * shares).astype(int), habits]).tolist()
    return mix_text(name, note, [row for row in rows if row[0]])


def mix_text(name: str, note: str, rows: list[list[int]]) -> str:
    """JSON with one habit to a line, so that a new search makes a readable diff."""
    lines = ",\n".join(f"    {row}" for row in rows)
    return f'  "{name}": {{"note": "{note}", "rows": [\n{lines}\n  ]}}'


def write(mixes: list[str]) -> None:
    head = [f'  "about": "{ABOUT}"', f'  "columns": {json.dumps(["share", *Habit._fields])}']
    text = "{\n" + ",\n".join([*head, *mixes]) + "\n}\n"
    (Path(__file__).parent.parent / "bstprep" / master.MIXES_FILE).write_text(text, "utf-8")


if __name__ == "__main__":
    write([find_mix(*case) for case in product(GROUNDS, master.SPREADS)])
