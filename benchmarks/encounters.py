"""Drawing an encounter, and fitting one to a difficulty or a time."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Target, command, python

GRAND = "encounter --tier 6 --seed 1" + " --boss" * 3 + " --special" * 4
NOTES = "6 Lamp oil. -1 position.\n4 Rat catcher\n8 Old Nan (boss): -1 effect\n4 Final\n"


def targets() -> Iterator[Target]:
    Path("notes.txt").write_text(NOTES, encoding="utf-8")
    bare = python("bare.py")
    show = command("show", "grand")
    usual = command("encounter --tier 3 --boss --special --seed 1")
    yield "`encounter`, tier 3, a boss and a special / bare", "at most 1.5", usual, bare
    big = command("encounter --tier 6 --boss --special --seed 1")
    yield "`encounter`, tier 6, a boss and a special / bare", "at most 1.5", big, bare
    timed = command("encounter --tier 3 --boss --special --minutes 25 --seed 1")
    yield "`encounter --minutes`, tier 3 / `show`", "at most 2.5", timed, show
    yield "`encounter --from` / bare", "at most 1.75", command("encounter --from notes.txt"), bare
    # Easy is out of this fight's reach, which makes the search go on longest.
    for wanted in ("easy", "hard"):
        fitted = command(f"{GRAND} --difficulty {wanted}", "grand")
        yield f"`encounter --difficulty {wanted}`, tier 6 / `show`", "at most 6", fitted, show
