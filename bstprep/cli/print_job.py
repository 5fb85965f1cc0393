"""What the print commands share: the paper, the look, the output file and common pieces."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bstprep.cli.context import Desk
from bstprep.cli.viewer import open_in_viewer
from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.printing import Printing
from bstprep.model.wording import counted
from bstprep.model.words import Paper
from bstprep.store.output import check_output, write_output
from bstprep.store.templates import read_look
from bstprep.views.paper import render
from bstprep.views.paper.cards import clock_card
from bstprep.views.paper.html import Document, Look, Piece
from bstprep.views.paper.pages import gm_page
from bstprep.views.paper.sizes import layout_for
from bstprep.views.terminal import Para


class Printed(NamedTuple):
    file: str
    pages: int | None
    words: Para


def look_of(desk: Desk, campaign: Campaign | None) -> Look:
    if not campaign:
        return Look(*read_look(Printing(), Path()))
    return Look(*read_look(campaign.printing, desk.file.path.parent))


class Press:
    def __init__(
        self,
        desk: Desk,
        campaign: Campaign | None,
        output: Path,
        paper: Paper | None = None,
        card: Paper | None = None,
        show: bool = False,
    ) -> None:
        check_output(output, (".pdf", ".html", ".htm"))
        self.desk, self.campaign, self.output, self.show = desk, campaign, output, show
        self.layout = layout_for(
            paper or (campaign.printing if campaign else Printing()).paper, card
        )

    def encounter(self, enemy: Encounter, players: bool = False, footer: str = "") -> list[Piece]:
        cards: list[Piece] = [clock_card(enemy, clock, players) for clock in enemy.clocks]
        if players:
            return cards
        from bstprep.odds.battle import muster
        from bstprep.odds.harm_odds import outlook

        try:
            seen = outlook(muster(self.campaign, enemy))
        except Refused as error:
            seen, footer = None, f"No forecast. {error} {footer}"
        return [gm_page(enemy, seen, footer), *cards]

    def write(self, title: str, pieces: Sequence[Piece]) -> Printed:
        if not pieces:
            raise Refused(f"There is nothing to print for {title}. Add to the campaign first.")
        document = Document(title, pieces, self.layout, look_of(self.desk, self.campaign))
        if self.output.suffix.lower() == ".pdf":
            raw, pages = render.as_pdf(document)
            size = f"{counted(pages, 'page')}, {self.layout.paper}. Print it at actual size"
        else:
            raw, pages = render.as_html(document), None
            size = f"{self.layout.paper}. Print it from a browser at 100% scale"
        write_output(self.output, raw)
        if self.show and not open_in_viewer(self.output):
            self.desk.warn(f"Nothing here could open {self.output}. Open it yourself.")
        return Printed(str(self.output), pages, Para(f"Wrote {self.output}: {size}."))

    def deliver(self, title: str, pieces: Sequence[Piece]) -> None:
        file, pages, words = self.write(title, pieces)
        self.desk.answer(lambda: {"file": file, "pages": pages}, lambda: [words])
