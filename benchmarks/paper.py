"""Printing, against the least that WeasyPrint can be asked to do."""

from collections.abc import Iterator

from benchmarks.timing import Target, command, python

BLANK_PAGE = "import weasyprint; weasyprint.HTML(string='').write_pdf('blank.pdf')"


def targets() -> Iterator[Target]:
    blank = python("-c", BLANK_PAGE)
    yield "`print cards` / blank WeasyPrint page", "under 1.5", command("print cards"), blank
