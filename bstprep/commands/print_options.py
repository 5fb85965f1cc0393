"""The options of every command that prints. Importing them loads no renderer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from bstprep.app.printing.printout import Printout
from bstprep.commands.declaring import flag, switch
from bstprep.commands.options import choice
from bstprep.model.words import PAPERS, Paper
from bstprep.views.paper.sizes import CARDS

Open = Annotated[bool, switch("Print it, and show the result.", "--open")]
Output = Annotated[Path | None, flag("FILE", "A .pdf or an .html file.", "--output", "-o")]
PaperWord = Annotated[Paper | None, choice(PAPERS, "paper", "The campaign's, or else letter.")]
CardWord = Annotated[Paper | None, choice(CARDS, "card size", "The size of cards on letter or a4.")]


@dataclass
class OnPaper:
    output: Output = None
    paper: PaperWord = None
    show: Open = False

    def printout(self) -> Printout:
        return Printout(self.output, self.paper, None, self.show)


@dataclass
class OnCards(OnPaper):
    card: CardWord = None

    def printout(self) -> Printout:
        return Printout(self.output, self.paper, self.card, self.show)


@dataclass
class AlsoOnPaper:
    """For a command that prints only if it is asked to."""

    pdf: Annotated[Path | None, flag("FILE", "Print it to this file.", "--pdf", "-o")] = None
    paper: PaperWord = None
    show: Open = False

    def printout(self) -> Printout | None:
        return Printout(self.pdf, self.paper, None, self.show) if self.pdf or self.show else None
