"""Commands for game nights and notes."""

from typing import Annotated

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.cli.experience import ask_for_awards, read_award
from bstprep.errors import Malformed
from bstprep.rules import nights


def session_start(
    desk: Desk,
    title: Annotated[list[str] | None, Argument(metavar="[TITLE]", help="For the recap.")] = None,
) -> None:
    """Begin a game night.

    bstprep session start "The eel shop job"
    """
    desk.play(nights.start_session, o.label(" ".join(title or ())))


def session_end(
    desk: Desk,
    xp: Annotated[
        list[str] | None,
        Option("--xp", metavar="WHO=N[:TRACK]", help='XP for the night. Repeat, or write "all".'),
    ] = None,
) -> None:
    """End the game night. In `play`, a table that keeps XP is asked what everyone earned.

    bstprep session end
    """
    awards = [award for typed in xp or () for award in read_award(typed)]
    if not awards and desk.in_play and desk.can_ask:
        awards = ask_for_awards(desk)
    desk.play(nights.end_session, awards)


def note(
    desk: Desk, text: Annotated[list[str], Argument(metavar="TEXT", help="What happened.")]
) -> None:
    """Write a line in the log and the recap.

    bstprep note "Delvin pocketed the Knife's ring"
    """
    if not (written := o.prose(" ".join(text))):
        raise Malformed("The note is blank. Write something after the command.")
    desk.play(nights.write_note, written)
