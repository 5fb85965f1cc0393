"""Taking back the ledger of a night that was played on paper."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bstprep.app import tally as rows_of
from bstprep.app.ledger_walk import walk
from bstprep.app.printing.tonight import tonight
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands.declaring import argument, command, switch
from bstprep.errors import BrokenFile, Problem, Refused, UserError
from bstprep.rules.tally import tally_end
from bstprep.store.decoding import decode, read_text
from bstprep.views.tally import tally_view
from bstprep.views.terminal import Para

_MOST_BYTES = 100_000
_MOST_LINES = 300


def _text_of(table: Table, file: Path | None) -> str:
    if file and str(file) != "-":
        text = read_text(file, _MOST_BYTES, table.warn)
    else:
        how = "one row a line, as in: Ash: stress 5, armor"
        text, _ = decode(table.console.typed_text(_MOST_BYTES + 1, how), "The tally")
    if len(text.encode()) > _MOST_BYTES or len(text.splitlines()) > _MOST_LINES:
        raise Refused(f"A tally has at most {_MOST_LINES} lines. Give only the ledger's rows.")
    return text


def _refusal(source: str, problems: list[Problem], unread: dict[int, UserError]) -> BrokenFile:
    problems = [*problems, *(Problem(line, "", str(why)) for line, why in unread.items())]
    refusal = BrokenFile(source, problems, "Nothing was saved. Mend that, and tally it all again.")
    refusal.offers = [line for why in unread.values() for line in why.offers]
    refusal.exit_code = max((why.exit_code for why in unread.values()), default=1)
    return refusal


@command("tally", does="writes", menu=menu.EVERY_NIGHT)
def tally(
    table: Table,
    file: Annotated[Path | None, argument("[FILE|-]", "Rows that you have written down.")] = None,
    dry_run: Annotated[bool, switch("Show it, and save nothing.")] = False,
    night: Annotated[
        str | None, Option(metavar="NAME", help="The score or encounter that was printed.")
    ] = None,
) -> Reply:
    """Take back what the night's sheet shows. Each number is the new value.

    At a terminal it asks for each row in turn. A file has rows such as these:

    \b
    Vex: stress 4, card 1, harm 2 Burned, healed Winded, armor, xp insight 2
    Crew: coin 6, rep 3, heat 5
    The Tallow Boys: status -1
    Score: won

    bstprep tally
    bstprep tally night.txt --dry-run
    """
    campaign, revision = table.game.snapshot()
    sheet = tonight(campaign, night)
    source = str(file) if file and str(file) != "-" else "The tally"
    if not file and table.console.can_ask:
        rows = walk(table, campaign, sheet)
    else:
        rows, unread = rows_of.read_rows(table, _text_of(table, file))
        if (twice := list(rows_of.contradictions(rows))) or unread:
            raise _refusal(source, twice + rows_of.refusals(table, campaign, sheet, rows), unread)
        if not rows:
            raise Refused(f"{source} has no rows. Write them as in: Ash: stress 5, armor")
    if not rows:
        return Reply(blocks=lambda: [Para("Every row is as it was.")])
    try:
        moves = [*rows_of.moves_of(table, campaign, sheet, rows), Move.of(tally_end)]
        if dry_run:
            events = played(campaign, moves)[1]
            unsaved = Para("That was a dry run, and nothing was saved.")
            return Reply(events, blocks=lambda: [*tally_view(events[:-1]), unsaved])
        events = table.reply_to(table.game.play_all(table.command, moves, revision)).events
        return Reply(events, blocks=lambda: tally_view(events))
    except UserError:
        # Only now is it worth trying the rows one by one, to name those at fault.
        if problems := rows_of.refusals(table, campaign, sheet, rows):
            raise _refusal(source, problems, {}) from None
        raise


@command(
    menu.ROW,
    "^name=who marks=row_sheet|a_hurt|a_box+ subject='character'",
    "crew marks=fresh_crew_sheet+ subject='crew'",
    "marks=fresh_crew_counts+ subject='crew'",
    "^name=a_cohort unharmed|healed marks='harm=none' subject='cohort'",
    "^name=a_cohort marks=fresh_cohort_sheet+ subject='cohort'",
    "^name=a_faction marks=fresh_faction_sheet+ subject='faction'",
    "^name=a_faction marks.status=n|signed|standing status? subject='faction'",
    "^name=a_clock marks.filled=n|new_value tick? clock? subject='clock'",
    "^name=a_clock marks.filled+=signed tick? clock? subject='clock'",
    "^name=a_clock marks=marked_dial tick? clock? subject='clock'",
    "^name=a_clock beaten|fill marks='full=' subject='clock'",
    "^name=a_clock marks.filled=n? marks=marked_dial? flee marks='fled=' subject='clock'",
    "score marks.outcome=how_it_ended name=a_score? subject='score'",
    "^name=a_score marks.outcome=how_it_ended subject='score'",
)
def row(
    table: Table,
    subject: Annotated[str, Argument()],
    name: Annotated[str, Argument()] = "",
    marks: Annotated[list[str] | None, Argument()] = None,
) -> Reply:
    """One row of a tally."""
    campaign = table.load()
    rows = [rows_of.row_of(subject, name, marks)]
    return table.play_all(rows_of.moves_of(table, campaign, tonight(campaign), rows))
