"""Printing, against the least that WeasyPrint can be asked to do."""

from collections.abc import Iterator

from benchmarks.timing import Target, command, python

BLANK_PAGE = "import weasyprint; weasyprint.HTML(string='').write_pdf('blank.pdf')"


def targets() -> Iterator[Target]:
    blank = python("-c", BLANK_PAGE)
    yield "`print cards` / blank WeasyPrint page", "under 1.5", command("print cards"), blank
    command("new paper --example", "paper")()
    for line in ("crew set heat=2", "prep --tier 2 --seed 1 --save"):
        command(line, "paper")()
    yield "`print night` / blank WeasyPrint page", "under 2", command("print night", "paper"), blank
