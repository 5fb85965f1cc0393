"""Checking, rescuing and importing files."""

import glob
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bstprep.app import checking
from bstprep.app.game import CONTENT, Game
from bstprep.app.recording import Move
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands.declaring import command
from bstprep.errors import BrokenFile, Problem, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.content import Content
from bstprep.model.imported_sheet import Arrival, CrewArrival
from bstprep.model.schema import json_schema
from bstprep.model.wording import counted
from bstprep.rules.importing import import_characters, require_importable
from bstprep.store import backups
from bstprep.store.foundry import read_export
from bstprep.store.restoring import NotRestored, open_copy
from bstprep.views.backups import Copy, backup_lines, holdings
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Block, Para

_CHOOSE = "Bring one back with: bstprep restore NUMBER"

IsContent = Annotated[bool, Option("--content", help="For a content file, not a campaign.")]


@command("check", does="looks", menu=menu.FILES)
def check(
    table: Table,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="By default the campaign in use.")
    ] = None,
    content: IsContent = False,
) -> Reply:
    """List every problem in a campaign or a content file.

    bstprep check
    """
    content = content or Path(file or "").name == CONTENT.name
    game = table.game
    if file and not content:
        game = Game(f"./{file}" if Path(file).name == file and Path(file).is_file() else file)
    name = str(file or CONTENT) if content else game.file.name
    problems: list[Problem] = []
    doubts: list[str] = []
    try:
        doubts = checking.content_doubts(Path(name)) if content else checking.doubts(game)
    except BrokenFile as broken:
        name = broken.file
        problems = broken.problems
    for warning in game.take_warnings():
        table.warn(warning)
    listed = [problem._asdict() for problem in problems]
    report = {"file": name, "ok": not problems, "warnings": doubts, "problems": listed}
    if problems:
        lines = [problem.describe(name) for problem in problems]
        refusal = Refused("\n".join([*lines, f"{counted(len(problems), 'problem')} to fix."]))
        return Reply(data=lambda: report, blocks=list, refusal=refusal)
    return Reply(data=lambda: report, blocks=lambda: map(Para, [f"{name} is sound.", *doubts]))


@command("schema", does="looks", menu=menu.FILES)
def schema(table: Table, content: IsContent = False) -> Reply:
    """Print the JSON Schema that lets an editor complete a campaign file.

    bstprep schema
    """
    return Reply(data=lambda: json_schema(Content if content else Campaign))


def _expanded(files: Sequence[Path]) -> Iterator[Path]:
    """Windows' shells leave `*.json` and `~` to the program. A folder means its JSON files."""
    for typed in map(os.path.expanduser, files):
        if os.path.isdir(typed):  # noqa: PTH112 (Path's raises for a name that is too long)
            found = glob.glob(f"{glob.escape(typed)}/*.json")  # noqa: PTH207
        else:
            found = [] if os.path.lexists(typed) else glob.glob(typed)  # noqa: PTH207
        yield from map(Path, sorted(found) or [typed])


@command("import foundry", does="writes")
def import_foundry(
    table: Table,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Exported actors.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would change.")] = False,
) -> Reply:
    """Add or update characters and the crew from Foundry VTT exports.

    bstprep import foundry fvtt-Actor-nessa.json --dry-run
    """
    game = table.game
    campaign = game.load()
    skipped: dict[str, str] = {}
    arrivals: list[Arrival] = []
    crew: CrewArrival | None = None
    for path in dict.fromkeys(_expanded(files)):
        try:
            if isinstance(arrival := read_export(path), Arrival):
                require_importable(campaign, arrival)
                arrivals.append(arrival)
            elif crew:
                raise Refused(f"{path} is a second crew, and a campaign has one: {crew.name}.")
            else:
                crew = arrival
        except Refused as refusal:
            skipped[str(path)] = str(refusal)
    if not arrivals and not crew:
        raise Refused("\n".join(skipped.values()))
    game.expect_abilities()
    moves = [Move.of(import_characters, arrivals, crew)]
    result = game.try_all(moves) if dry_run else game.play_all(table.command, moves)
    events = table.reply_to(result).events
    for why in skipped.values():
        table.warn(f"Not imported: {why}")
    if dry_run:
        table.warn("That was a dry run: nothing was saved.")
    return Reply(events, lambda: {"events": events, "skipped": skipped}, lambda: narrate(events))


def _opened(game: Game, backup: backups.Backup) -> Copy:
    try:
        campaign = open_copy(game.file.path, backup.path).campaign
    except Refused:
        campaign = None
    # Copying the folder can change a file's time, but not the day in its name.
    moment = time.localtime(backup.path.stat().st_mtime)
    saved = time.strftime("%Y-%m-%d %H:%M", moment)
    saved = saved if saved.startswith(backup.day) else backup.day
    return Copy(backup.number, saved, backup.night, backup.occasion, str(backup.path), campaign)


def _copies(game: Game) -> list[Copy]:
    """From the newest."""
    return [_opened(game, backup) for backup in backups.backups_of(game.file.path)]


def _as_data(copy: Copy) -> dict[str, object]:
    data = copy._asdict()
    data["holds"] = holdings(data.pop("campaign"))
    return data


def _list_backups(table: Table) -> Reply:
    found = _copies(table.game)

    def words() -> list[Block]:
        if not found:
            return [Para("There are no backups yet. One is kept from each game night.")]
        rows = [Para(text, head, indent=2, hang=3) for head, text in backup_lines(found)]
        return [Para("", f"Backups of {table.game.file.name}"), *rows, Para(_CHOOSE)]

    return Reply(data=lambda: {"backups": [_as_data(copy) for copy in found]}, blocks=words)


@command("restore", does="writes", menu=menu.FILES)
def restore(
    table: Table,
    force: Annotated[bool, Option("--force", help="Even if the file is not broken.")] = False,
    backup: Annotated[
        str | None, Argument(metavar="[BACKUP]", help="A backup's number or date, or night-3.")
    ] = None,
    listing: Annotated[bool, Option("--list", help="Show the backups and what they hold.")] = False,
) -> Reply:
    """Bring back a broken campaign's last save, or an earlier night's backup.

    What it replaces is kept.

    bstprep restore
    bstprep restore --list
    """
    if listing or backup == "list":
        return _list_backups(table)
    file = table.game.file
    chosen = None if backup is None else backups.chosen(file.path, backup)
    try:
        return Reply([file.restore(force, chosen)])
    except NotRestored as refusal:
        if rows := [f"  {head}{text}" for head, text in backup_lines(_copies(table.game))]:
            lines = [str(refusal), "These backups are kept:", *rows, _CHOOSE]
            raise Refused("\n".join(lines)) from None
        raise
