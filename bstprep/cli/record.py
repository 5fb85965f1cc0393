"""Commands for the log and undo."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Annotated

from typer import Argument, Option

from bstprep.cli.context import Desk
from bstprep.views.story import Moment, concerning, log_view
from bstprep.views.terminal import Block, Para

_USUAL_LENGTH = 100

Steps = Annotated[int, Argument(metavar="[N]", min=1, max=999, help="How many commands.")]
Force = Annotated[bool, Option("--force", help="Even over a value edited by hand since.")]


def moments(desk: Desk) -> Iterator[Moment]:
    """From the newest."""
    for entry in desk.file.story():
        yield Moment(entry["night"], entry["time"], entry["command"], entry["events"])


def log(
    desk: Desk,
    who: Annotated[str | None, Option(metavar="NAME", help="Only this character's part.")] = None,
    night: Annotated[
        int | None, Option("--night", "--session", metavar="N", min=0, help="Only this night.")
    ] = None,
    last: Annotated[
        int | None, Option(metavar="N", min=1, max=10**6, help="Only the latest N commands.")
    ] = None,
    whole: Annotated[bool, Option("--all", help=f"Not just the latest {_USUAL_LENGTH}.")] = False,
) -> None:
    """Read the campaign's story. What was undone is left out.

    bstprep log
    bstprep log --who delvin --night 1
    """
    campaign, story = desk.load(), moments(desk)
    if who is not None:
        story = concerning(campaign.who(who).name, story)
    if night is not None:
        story = (m for m in takewhile(lambda m: m.night >= night, story) if m.night == night)
    cap = last or (None if whole or desk.as_json or night is not None else _USUAL_LENGTH)
    found = list(islice(story, cap))[::-1]

    def words() -> list[Block]:
        if not found:
            missing = f" There is no history file, {desk.file.history.path}."
            return [Para("Nothing to tell." + missing * (not desk.file.history.path.exists()))]
        cut = not last and next(story, None)
        return [Para("For the earlier story, add --all.", tone="dim")] * bool(cut) + log_view(found)

    desk.answer(lambda: {"entries": [moment._asdict() for moment in found]}, words)


def undo(desk: Desk, steps: Steps = 1, force: Force = False) -> None:
    """Take back the last command.

    bstprep undo
    bstprep undo 3
    """
    desk.report(desk.game.undo(steps, force))


def redo(desk: Desk, steps: Steps = 1, force: Force = False) -> None:
    """Do again what was just undone.

    bstprep redo
    """
    desk.report(desk.game.redo(steps, force))
