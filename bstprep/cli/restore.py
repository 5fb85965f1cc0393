"""The command that brings back a save."""

from typing import Annotated

from typer import Argument, Option

from bstprep.app.restoring import copies
from bstprep.cli.context import Desk
from bstprep.errors import Refused
from bstprep.store import backups
from bstprep.store.transaction import NotRestored
from bstprep.views.backups import Copy, backup_lines, holdings
from bstprep.views.terminal import Block, Para

_CHOOSE = "Bring one back with: bstprep restore NUMBER"


def _as_data(copy: Copy) -> dict[str, object]:
    data = copy._asdict()
    data["holds"] = holdings(data.pop("campaign"))
    return data


def _list(desk: Desk) -> None:
    found = copies(desk.game)

    def words() -> list[Block]:
        if not found:
            return [Para("There are no backups yet. One is kept from each game night.")]
        rows = [Para(text, head, indent=2, hang=3) for head, text in backup_lines(found)]
        return [Para("", f"Backups of {desk.file.name}"), *rows, Para(_CHOOSE)]

    desk.answer(lambda: {"backups": [_as_data(copy) for copy in found]}, words)


def restore(
    desk: Desk,
    force: Annotated[bool, Option("--force", help="Even if the file is not broken.")] = False,
    backup: Annotated[
        str | None, Argument(metavar="[BACKUP]", help="A backup's number or date, or night-3.")
    ] = None,
    listing: Annotated[bool, Option("--list", help="Show the backups and what they hold.")] = False,
) -> None:
    """Bring back a broken campaign's last save, or an earlier night's backup.

    What it replaces is kept.

    bstprep restore
    bstprep restore --list
    """
    if listing or backup == "list":
        return _list(desk)
    chosen = None if backup is None else backups.chosen(desk.file.path, backup)
    try:
        return desk.tell([desk.file.restore(force, chosen)])
    except NotRestored as refusal:
        if rows := [f"  {head}{text}" for head, text in backup_lines(copies(desk.game))]:
            raise Refused(
                "\n".join([str(refusal), "These backups are kept:", *rows, _CHOOSE])
            ) from None
        raise
