"""Making sure that a GM never runs again a command that was saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from typer import Exit

from bstprep.errors import UserError
from bstprep.views.terminal import OutputLost

if TYPE_CHECKING:
    from bstprep.cli.context import Desk


def _saves(desk: "Desk") -> int:
    return desk.file.saves if desk.game.is_found else 0


@contextmanager
def owning_up(desk: "Desk", saved: bool = False) -> Iterator[None]:
    """Round a command. Losing only the output of a saved one is no failure.

    `saved` is for a command that has written something other than the campaign in use.
    """
    before = _saves(desk)
    try:
        yield
    except OutputLost as lost:
        if saved or _saves(desk) != before:
            desk.warn(f"That was saved, so do not run it again. {lost.cause}")
        elif lost.reader_left:
            raise Exit(1) from None
        else:
            raise
    except (UserError, OSError):
        if saved or _saves(desk) != before:
            desk.warn("The campaign was saved. What follows went wrong after that.")
        raise
