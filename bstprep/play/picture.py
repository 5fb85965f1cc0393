"""Everything above the typed line, as rows of a given width and height."""

from collections import deque
from collections.abc import Sequence

from bstprep.app.duels.bid_round import BidRound
from bstprep.app.stakes import Preview, Stake
from bstprep.model.campaign import Campaign
from bstprep.model.wording import listed
from bstprep.play.board import board, title
from bstprep.play.line_runner import LineRunner
from bstprep.play.pane import Line, Pane
from bstprep.views.terminal import Block, Grid, Para

_KEPT = 300
_LEAST_TALK = 4
_FIRST_TIME = [
    Para(),
    Para("A few questions set up your campaign, and Enter skips any of them.", indent=1),
    Para("To try a ready crew and fight instead, type: example", indent=1),
]


def _stakes(pane: Pane, stakes: Sequence[Stake]) -> Line:
    columns = {"deals": stakes[0].dealt, "takes": stakes[0].taken}
    pieces = [
        ("class:dim", f" {'/'.join(c for c, ticks in columns.items() if ticks is not None)} ")
    ]
    for stake in stakes:
        ticks = "/".join(str(each) for each in (stake.dealt, stake.taken) if each is not None)
        marks = "[]" if stake.is_rolled else "  "
        words = f"{marks[0]}{stake.result}: {ticks}{marks[1]}"
        pieces += [("class:rolled" if stake.is_rolled else "", words), ("", " ")]
    return pane.line(*pieces)


def preview_lines(pane: Pane, preview: Preview, was_refused: bool) -> list[Line]:
    lines = pane.wrapped([Para(head=preview.reading, indent=1)]) if preview.reading else []
    lines += [_stakes(pane, preview.stakes)] if preview.stakes else []
    lines += pane.wrapped([Para(preview.warning, indent=1, tone="warn")]) if preview.warning else []
    if preview.advice:
        lines += pane.wrapped([Para(preview.advice, indent=1, tone="dim")])
    if preview.refusal:
        lines += pane.wrapped(
            [Para(preview.refusal, indent=1, tone="warn" if was_refused else "dim")]
        )
    lines += pane.wrapped([Para(offer, indent=1, hang=2) for offer in preview.offers])
    return lines


def _welcome(runner: LineRunner) -> list[Block]:
    if not runner.is_unstarted:
        wait = "Mend the file and save it, or type restore. Play carries on by itself."
        return [Para(), Para(runner.problem, indent=1, tone="warn"), Para(), Para(wait, indent=1)]
    choices = {"example": "opens a ready crew and fight to try", "new": "starts your own"}
    choices |= {f'use "{path}"': "opens that one" for path in runner.game.others()}
    return [
        Para(),
        Para("No campaign is open. Type one of these:", indent=1),
        Para(),
        Grid(list(choices.items()), titled=False, indent=3),
    ]


def _bidding(bids: BidRound) -> list[Block]:
    """All that is on the screen while the laptop goes round the table."""
    what = "The bid for the turn" if bids.stage == "initiative" else f"{bids.holder} holds the turn"
    blocks: list[Block] = [Para(), Para(f", on {bids.ground} ground.", what, indent=1)]
    blocks += [Para(goal, f"{name}: ", indent=3) for name, goal in bids.goals.items()]
    for label, names in (("Ready: ", bids.ready), ("Waiting for: ", bids.waiting)):
        blocks += [Para(f"{listed(names)}.", label, indent=1)] if names else []
    return blocks


class Picture:
    """A `page` is a long answer, which covers the board until it is put away."""

    def __init__(self, runner: LineRunner) -> None:
        self.runner = runner
        self.talk: deque[Block] = deque(maxlen=_KEPT)
        self.page: Sequence[Block] | None = None
        self.scroll = 0
        self._latest: list[Block] = []
        # The board is drawn again at every key, and a big campaign's is slow to lay out.
        self._laid_out: tuple[Campaign, int, int, list[Line]] | None = None

    def hear(self, line: str, blocks: Sequence[Block]) -> None:
        self._latest = [Para(f"> {line}", tone="dim")] if line else []
        self._latest += [block._replace(indent=block.indent + 2) for block in blocks]
        self.talk.extend(self._latest)

    def _least_talk(self, pane: Pane, campaign: Campaign, height: int) -> int:
        """Outside a fight, the board makes room for the latest answer."""
        wanted = 0 if campaign.fight else len(pane.wrapped(self._latest[:height]))
        return wanted if _LEAST_TALK < wanted <= height // 2 + 1 else _LEAST_TALK

    def _board_of(self, pane: Pane, campaign: Campaign, room: int) -> list[Line]:
        last = self._laid_out
        if not last or last[0] is not campaign or last[1:3] != (pane.width, room):
            last = campaign, pane.width, room, board(pane, campaign, room)
            self._laid_out = last
        return last[3]

    def _board(self, pane: Pane, height: int) -> list[Line]:
        runner = self.runner
        if bids := runner.table.bid_round:
            return pane.wrapped(_bidding(bids))
        if campaign := runner.campaign:
            room = height - self._least_talk(pane, campaign, height) - 2
            return self._board_of(pane, campaign, room)
        return pane.wrapped(_welcome(runner))

    def room_to_talk(self, pane: Pane, height: int) -> int:
        return height - len(self._board(pane, height)) - 2

    def _paged(self, pane: Pane, page: Sequence[Block], height: int) -> list[Line]:
        lines = pane.wrapped(page)
        room = max(1, height - 1)
        self.scroll = max(0, min(self.scroll, len(lines) - room))
        shown = lines[self.scroll : self.scroll + room]
        more = "PgDn or PgUp for more. " if len(lines) > room else ""
        foot = pane.line(("class:title", f" {more}Esc closes this.".ljust(pane.width)))
        return [*shown, *([] for _ in range(room - len(shown))), foot]

    def rows(
        self, pane: Pane, height: int, foot: list[Line], so_far: Sequence[Block] | None
    ) -> list[Line]:
        """`foot` goes last, over whatever is there. A line that is asking shows only `so_far`."""
        if self.page is not None and not foot:
            return self._paged(pane, self.page, height)
        top = [title(pane, self.runner.campaign), *self._board(pane, height), pane.rule()]
        foot = [pane.rule(), *foot][: max(1, height - 1)] if foot else []
        # A question that follows a reveal leaves the reveal up, and the GM's pools out of sight.
        top = [] if so_far and not self.runner.table.bid_round else top
        if so_far is not None and self.runner.is_unstarted:
            greeting = _FIRST_TIME[:2] if self.runner.game.is_found else _FIRST_TIME
            top = [title(pane, None), *pane.wrapped(greeting)]
        room = max(0, height - len(top) - len(foot))
        blocks = list(self.talk if so_far is None else so_far)
        talk = pane.wrapped(blocks[-room:])[-room:] if room else []
        rows = [*top, *talk, *([] for _ in range(room - len(talk)))]
        return rows[: height - len(foot)] + foot
