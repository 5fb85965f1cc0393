"""What the print commands share: the paper, the look, the output file and common pieces."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from bstprep.app.printing.printout import Printout
from bstprep.app.printing.progress import still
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
from bstprep.views.paper import cards
from bstprep.views.paper.card_sheets import GAP, Page, Piece
from bstprep.views.paper.flow import Card
from bstprep.views.paper.html import Document, Look, html
from bstprep.views.paper.proof import NoPdf
from bstprep.views.paper.render import make_pdf
from bstprep.views.paper.sizes import Layout
from bstprep.views.terminal import Para

Faces = Literal["players", "gm", "tent", "duplex"]


class Printed(NamedTuple):
    file: str
    pages: int | None
    words: Para


def look_of(table: Table, campaign: Campaign) -> Look:
    folder = table.game.file.path.parent if campaign.name else Path()
    return read_look(campaign.printing, folder, table.warn)


def _arranged(pieces: Sequence[Piece], layout: Layout) -> tuple[Sequence[Piece], str]:
    """The pieces in the order that they print, and how to print them."""
    both_sides = ", on both sides, turning on the long edge"
    deck = [piece for piece in pieces if isinstance(piece, Card)]
    if any(card.back and not card.turned for card in deck):
        # Every card needs a back, if only a blank one. Pages go last, because one that ran on
        # would put each back behind the wrong front.
        backed = (card._replace(back=card.back or GAP, audience="") for card in deck)
        return [*backed, *(piece for piece in pieces if isinstance(piece, Page))], both_sides
    how = ""
    if not layout.is_small and getattr(pieces[0], "template", "") == "night-front.html":
        how = ", with the first two pages on one sheet" if pieces[2:] else both_sides
    has_tents = any(card.turned for card in deck)
    return pieces, how + (". Cut each tent out whole, and fold it" if has_tents else "")


class Press:
    """`title` names the file, unless the GM has. `remarks` are told once it is written."""

    def __init__(
        self, table: Table, campaign: Campaign | None, title: str, printout: Printout
    ) -> None:
        self.output = printout.file_for(title)
        check_output(self.output, (".pdf", ".html", ".htm"))
        self.table = table
        self.campaign = campaign or Campaign.model_construct(name="")
        self.show = printout.show
        settings = self.campaign.printing
        self.layout = Layout(printout.paper or settings.paper, printout.card, settings.margin)
        self.remarks = list[str]()

    def night(self, night: Night) -> list[Page]:
        """The two sides of its sheet."""
        from bstprep.app.printing.night_ideas import ideas_for
        from bstprep.views.paper.night import night_sheet

        campaign = as_it_will_start(self.campaign, night)
        return night_sheet(campaign, *night, ideas_for(self.table, campaign, night))

    def clock_cards(self, fights: Sequence[Encounter], faces: Faces) -> list[Card]:
        """A hidden clock has a card only if the GM's face is on it, to hold back until it shows."""
        if faces == "tent" and len(self.layout.cuts(1)) < 3:
            raise Refused(
                f"A tent is two cards tall, and two {self.layout.card} cards do not fit on "
                f"{self.layout.paper} paper.",
                hint="Use --paper letter or --paper a4, with --card 3x5 or --card a7.",
            )

        face = partial(cards.clock_card, renamed=self.campaign.action_names.renamed)
        clocks = [(fight, clock) for fight in fights for clock in fight.clocks]
        if faces == "players":
            return [face(f, clock, for_players=True) for f, clock in clocks if not clock.hidden]
        if faces == "gm":
            return [face(*each) for each in clocks]
        pairs = ((face(*each, for_players=True), face(*each)) for each in clocks)
        return [front._replace(back=back, turned=faces == "tent") for front, back in pairs]

    def encounter(self, enemy: Encounter, faces: Faces = "gm") -> list[Piece]:
        sheet = list[Piece]([] if faces == "players" else self.night(Night(None, [enemy])))
        if sheet and self.layout.is_small:
            # The back would use up a handful of cards for each fight.
            sheet[1] = cards.clock_reference(self.campaign.rules)
        return [*sheet, *self.clock_cards([enemy], faces)]

    def score(self, plan: Plan) -> list[Piece]:
        return [*self.night(Night(*plan)), *self.clock_cards(plan.fights, "players")]

    def write(self, title: str, pieces: Sequence[Piece]) -> Printed:
        if not pieces:
            raise Refused(f"There is nothing to print for {title}. Add to the campaign first.")
        pieces, how = _arranged(pieces, self.layout)
        document = Document(title, pieces, self.layout, look_of(self.table, self.campaign))
        path = self.output
        raw = pages = None
        if path.suffix.lower() == ".pdf":
            try:
                with still(f"laying out {path}", self.table.console.progress):
                    raw, pages = make_pdf(document, self.table.warn)
            except NoPdf as why:
                path = page_beside(path)
                self.table.warn(f"{why.cause} The same pages are in {path}.\n{why.hint}")
        write_output(path, raw or html(document, {}, embed_fonts=True)[0].encode())
        if self.show:
            show_file(self.table, path)
        length = f"{counted(pages, 'page')}, " if pages else ""
        size = "at actual size" if pages else "from a browser at 100% scale"
        words = f"Wrote {path}: {length}{self.layout.paper}. Print it {size}{how}."
        return Printed(str(path), pages, Para(words))

    def reply(self, title: str, pieces: Sequence[Piece]) -> Reply:
        file, pages, words = self.write(title, pieces)
        data = {"file": file, "pages": pages}
        return Reply(data=lambda: data, blocks=lambda: [words, *map(Para, self.remarks)])
