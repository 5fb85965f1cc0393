"""Printing, against the least that WeasyPrint can be asked to do."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import ROLL, Target, command, python

BLANK_PAGE = "import weasyprint; weasyprint.HTML(string='').write_pdf('blank.pdf')"
TALLY = """\
Delvin: stress 5, card 1, healing 2, healed Cracked ribs, armor
Ash: stress 4, card 3, harm 2 Stabbed, armor, xp prowess 3
Mirèle: stress 7, sweat 4, wounds 1
Oskar: stress 1, trauma haunted, xp insight 2
Nessa: stress 3, harm 1 Winded
Rook: stress 6, card 2, xp playbook 4
Crew: coin 8, rep 5, heat 4
Score: won
Note: the cook knows their faces
"""


def targets() -> Iterator[Target]:
    blank = python("-c", BLANK_PAGE)
    yield "`print cards` / blank WeasyPrint page", "under 1.5", command("print cards"), blank
    command("new paper --example", "paper")()
    for line in ("crew set heat=2", "prep --tier 2 --seed 1 --save"):
        command(line, "paper")()
    yield "`print night` / blank WeasyPrint page", "under 2", command("print night", "paper"), blank

    for line in ("pc add Nessa", "pc add Rook"):
        command(line, "paper")()
    Path("tally.txt").write_text(TALLY, encoding="utf-8")
    tally = command("tally tally.txt", "paper")
    yield "`tally` for six / `roll`", "at most 1.2", tally, command(ROLL, "paper")
