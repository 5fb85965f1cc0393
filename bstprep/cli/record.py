"""Commands for game nights, notes, the log and undo."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Annotated, Literal

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.errors import Malformed, Refused
from bstprep.model.events import Event
from bstprep.rules import nights
from bstprep.views.story import Moment, concerning, log_view
from bstprep.views.terminal import Block, Para

_USUAL_LENGTH = 100

Steps = Annotated[int, Argument(metavar="[N]", min=1, max=999, help="How many commands.")]
Force = Annotated[bool, Option("--force", help="Even over a value edited by hand since.")]


def session_start(
    desk: Desk,
    title: Annotated[list[str] | None, Argument(metavar="[TITLE]", help="For the recap.")] = None,
) -> None:
    """Begin a game night.

    bstprep session start "The eel shop job"
    """
    desk.play(nights.start_session, o.label(" ".join(title or ())))


def session_end(desk: Desk) -> None:
    """End the game night.

    bstprep session end
    """
    desk.play(nights.end_session)


def note(
    desk: Desk, text: Annotated[list[str], Argument(metavar="TEXT", help="What happened.")]
) -> None:
    """Write a line in the log and the recap.

    bstprep note "Delvin pocketed the Knife's ring"
    """
    if not (written := o.prose(" ".join(text))):
        raise Malformed("The note is blank. Write something after the command.")
    desk.play(nights.write_note, written)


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


def _step(desk: Desk, way: Literal["undo", "redo"], steps: int, force: bool) -> None:
    events: list[Event] = [desk.file.reverse(way, force)]
    try:
        while len(events) < steps:
            events.append(desk.file.reverse(way, force))
    except Refused as stop:
        desk.file.warnings.append(f"Stopped after {len(events)}. {stop}")
    desk.tell(events)


def undo(desk: Desk, steps: Steps = 1, force: Force = False) -> None:
    """Take back the last command.

    bstprep undo
    bstprep undo 3
    """
    _step(desk, "undo", steps, force)


def redo(desk: Desk, steps: Steps = 1, force: Force = False) -> None:
    """Do again what was just undone.

    bstprep redo
    """
    _step(desk, "redo", steps, force)
