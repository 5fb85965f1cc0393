"""The options of every command that prints. Importing them loads no renderer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from bstprep.app.printing.printout import Printout
from bstprep.commands import options as o
from bstprep.model.words import PAPERS, Paper
from bstprep.views.paper.sizes import CARDS

Open = Annotated[bool, Option("--open", help="Print it, and show the result.")]
PaperWord = Annotated[
    Paper | None, o.choice(PAPERS, help="By default the campaign's, or letter.", what="paper")
]


@dataclass
class OnPaper:
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A .pdf or an .html file.")
    ] = None
    paper: PaperWord = None
    show: Open = False

    def printout(self) -> Printout:
        return Printout(self.output, self.paper, None, self.show)


@dataclass
class OnCards(OnPaper):
    card: Annotated[
        Paper | None, o.choice(CARDS, help="The size of cards on letter or a4.", what="card size")
    ] = None

    def printout(self) -> Printout:
        return Printout(self.output, self.paper, self.card, self.show)


@dataclass
class AlsoOnPaper:
    """For a command that prints only if it is asked to."""

    pdf: Annotated[
        Path | None, Option("--pdf", "-o", metavar="FILE", help="Print it to this file.")
    ] = None
    paper: PaperWord = None
    show: Open = False

    def printout(self) -> Printout | None:
        return Printout(self.pdf, self.paper, None, self.show) if self.pdf or self.show else None
