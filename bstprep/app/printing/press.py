"""What the print commands share: the paper, the look, the output file and common pieces."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from bstprep.app.printing.printout import Printout
from bstprep.app.printing.progress import Progress
from bstprep.app.printing.tonight import Night, as_it_will_start
from bstprep.app.printing.viewer import show_file
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.wording import counted
from bstprep.rules.prep.plan import Plan
from bstprep.store.output import check_output, page_beside, write_output
from bstprep.store.templates import read_look
from bstprep.views.paper import cards, render
from bstprep.views.paper.advice import font_advice
from bstprep.views.paper.card_sheets import Piece, TwoFaces
from bstprep.views.paper.flow import Card
from bstprep.views.paper.html import Document, Look
from bstprep.views.paper.pages import Page
from bstprep.views.paper.sizes import Layout, layout_for
from bstprep.views.terminal import Para

Faces = Literal["players", "gm", "tent", "duplex"]


class Printed(NamedTuple):
    file: str
    pages: int | None
    words: Para


def look_of(table: Table, campaign: Campaign) -> Look:
    folder = table.game.file.path.parent if campaign.name else Path()
    return Look(*read_look(campaign.printing, folder, table.warn))


def _arranged(pieces: Sequence[Piece], layout: Layout) -> tuple[Sequence[Piece], str]:
    """The pieces in the order that they print, and how to print them."""
    both_sides = ", on both sides, turning on the long edge"
    two_faced = [piece for piece in pieces if isinstance(piece, TwoFaces)]
    if two_faced and not two_faced[0].folded:
        # Every card needs a back, if only a blank one. Pages go last, because one that ran on
        # would put each back behind the wrong front.
        backed = (TwoFaces(piece) if isinstance(piece, Card) else piece for piece in pieces)
        return sorted(backed, key=lambda piece: isinstance(piece, Page)), both_sides
    how = ""
    if not layout.is_small and getattr(pieces[0], "template", "") == "night-front.html":
        how = ", with the first two pages on one sheet" if pieces[2:] else both_sides
    return pieces, how + (". Cut each tent out whole, and fold it" if two_faced else "")


class Press:
    """`title` names the file, unless the GM has."""

    def __init__(
        self, table: Table, campaign: Campaign | None, title: str, printout: Printout
    ) -> None:
        self.output = printout.file_for(title)
        check_output(self.output, (".pdf", ".html", ".htm"))
        self.table = table
        self.campaign = campaign or Campaign.model_construct(name="")
        self.show = printout.show
        settings = self.campaign.printing
        self.layout = layout_for(printout.paper or settings.paper, printout.card, settings.margin)
        self.progress = Progress(table.console.progress)

    def night(self, night: Night) -> list[Page]:
        """The two sides of its sheet."""
        from bstprep.app.printing.night_ideas import ideas_for
        from bstprep.views.paper.night import night_sheet

        campaign = as_it_will_start(self.campaign, night)
        return night_sheet(campaign, *night, ideas_for(self.table, campaign, night))

    def clock_cards(self, fights: Sequence[Encounter], faces: Faces) -> list[Piece]:
        if faces == "tent" and len(self.layout.cuts(1)) < 3:
            raise Refused(
                f"A tent is two cards tall, and two {self.layout.card} cards do not fit on "
                f"{self.layout.paper} paper.",
                hint="Use --paper letter or --paper a4, with --card 3x5 or --card a7.",
            )
        shown = [cards.as_the_table_says(fight, self.campaign) for fight in fights]
        if faces in ("tent", "duplex"):
            return [card for fight in shown for card in cards.two_faced(fight, faces == "tent")]
        deal = cards.players_cards if faces == "players" else cards.gm_cards
        return [card for fight in shown for card in deal(fight)]

    def encounter(self, enemy: Encounter, faces: Faces = "gm") -> list[Piece]:
        sheet = list[Piece]([] if faces == "players" else self.night(Night(None, [enemy])))
        if sheet and self.layout.is_small:
            # The back would use up a handful of cards for each fight.
            sheet[1] = cards.clock_reference(self.campaign.rules)
        return [*sheet, *self.clock_cards([enemy], faces)]

    def score(self, plan: Plan) -> list[Piece]:
        return [*self.night(Night(*plan)), *self.clock_cards(plan.fights, "players")]

    def _save(self, document: Document) -> tuple[Path, int | None]:
        """The file that was written, and its number of pages if it is a PDF."""
        path = self.output
        if path.suffix.lower() == ".pdf":
            try:
                with self.progress.step(f"laying out {path}"):
                    raw, pages, missing = render.make_pdf(document, self.table.warn)
                write_output(path, raw)
                if missing:
                    self.table.warn(font_advice(missing))
                return path, pages
            except render.NoPdf as why:
                path = page_beside(path)
                self.table.warn(f"{why.cause} The same pages are in {path}.\n{why.hint}")
        write_output(path, render.as_html(document))
        return path, None

    def write(self, title: str, pieces: Sequence[Piece]) -> Printed:
        if not pieces:
            raise Refused(f"There is nothing to print for {title}. Add to the campaign first.")
        pieces, how = _arranged(pieces, self.layout)
        look = look_of(self.table, self.campaign)
        path, pages = self._save(Document(title, pieces, self.layout, look))
        if self.show:
            show_file(self.table, path)
        length = f"{counted(pages, 'page')}, " if pages else ""
        size = "at actual size" if pages else "from a browser at 100% scale"
        words = f"Wrote {path}: {length}{self.layout.paper}. Print it {size}{how}."
        return Printed(str(path), pages, Para(words))

    def reply(self, title: str, pieces: Sequence[Piece], remarks: Sequence[str] = ()) -> Reply:
        file, pages, words = self.write(title, pieces)
        data = {"file": file, "pages": pages}
        return Reply(data=lambda: data, blocks=lambda: [words, *map(Para, remarks)])
