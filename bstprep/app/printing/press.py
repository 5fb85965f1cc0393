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
from bstprep.views.paper.card_sheets import TwoFaces
from bstprep.views.paper.flow import Card
from bstprep.views.paper.html import Document, Look, Piece
from bstprep.views.paper.pages import Page
from bstprep.views.paper.sizes import layout_for
from bstprep.views.terminal import Para

Faces = Literal["players", "gm", "tent", "duplex"]


class Printed(NamedTuple):
    file: str
    pages: int | None
    words: Para


def look_of(table: Table, campaign: Campaign) -> Look:
    folder = table.game.file.path.parent if campaign.name else Path()
    return Look(*read_look(campaign.printing, folder, table.warn))


def _is_duplex(pieces: Sequence[Piece]) -> bool:
    return any(isinstance(piece, TwoFaces) and not piece.folded for piece in pieces)


def _in_order(pieces: Sequence[Piece]) -> Sequence[Piece]:
    """For both sides of the paper, every card needs a back, if only a blank one. Pages then go
    last, because one that ran on would put each back behind the wrong front.
    """
    if not _is_duplex(pieces):
        return pieces
    backed = (TwoFaces(piece) if isinstance(piece, Card) else piece for piece in pieces)
    return sorted(backed, key=lambda piece: isinstance(piece, Page))


def _how_to_print(pieces: Sequence[Piece]) -> str:
    has_a_night = any(getattr(piece, "template", "") == "night-back.html" for piece in pieces)
    if _is_duplex(pieces) or (has_a_night and len(pieces) == 2):
        return ", on both sides, turning on the long edge"
    sides = ", with the first two pages on one sheet" if has_a_night else ""
    has_tents = any(isinstance(piece, TwoFaces) for piece in pieces)
    return sides + (". Cut each tent out whole, and fold it on the dashes" if has_tents else "")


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
        from bstprep.views.paper.night import back, front

        campaign = as_it_will_start(self.campaign, night)
        return [
            front(campaign, *night),
            back(campaign, *night, ideas_for(self.table, campaign, night)),
        ]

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

    def encounter(self, enemy: Encounter, faces: Faces = "gm", footer: str = "") -> list[Piece]:
        sheet = [] if faces == "players" else self.night(Night(None, [enemy]))
        return [*sheet, *self.clock_cards([enemy], faces)]

    def score(self, plan: Plan) -> list[Piece]:
        return [*self.night(Night(*plan)), *self.clock_cards(plan.fights, "players")]

    def _page(self, document: Document, path: Path) -> Printed:
        write_output(path, render.as_html(document))
        advice = f"{self.layout.paper}. Print it from a browser at 100% scale"
        advice += _how_to_print(document.pieces)
        return Printed(str(path), None, Para(f"Wrote {path}: {advice}."))

    def _pdf(self, document: Document) -> Printed:
        try:
            with self.progress.step(f"laying out {self.output}"):
                raw, pages, missing = render.make_pdf(document, self.table.warn)
        except render.NoPdf as why:
            printed = self._page(document, page_beside(self.output))
            self.table.warn(f"{why.cause} The same pages are in {printed.file}.\n{why.hint}")
            return printed
        write_output(self.output, raw)
        if missing:
            self.table.warn(font_advice(missing))
        advice = f"{counted(pages, 'page')}, {self.layout.paper}. Print it at actual size"
        advice += _how_to_print(document.pieces)
        return Printed(str(self.output), pages, Para(f"Wrote {self.output}: {advice}."))

    def write(self, title: str, pieces: Sequence[Piece]) -> Printed:
        if not pieces:
            raise Refused(f"There is nothing to print for {title}. Add to the campaign first.")
        document = Document(
            title, _in_order(pieces), self.layout, look_of(self.table, self.campaign)
        )
        wants_pdf = self.output.suffix.lower() == ".pdf"
        printed = self._pdf(document) if wants_pdf else self._page(document, self.output)
        if self.show:
            show_file(self.table, Path(printed.file))
        return printed

    def reply(self, title: str, pieces: Sequence[Piece], remarks: Sequence[str] = ()) -> Reply:
        file, pages, words = self.write(title, pieces)
        data = {"file": file, "pages": pages}
        return Reply(data=lambda: data, blocks=lambda: [words, *map(Para, remarks)])


press_for = Press
