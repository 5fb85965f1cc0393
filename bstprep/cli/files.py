"""Commands that check, rescue and import files."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bstprep.cli.context import CONTENT, Desk
from bstprep.cli.restore import restore as restore
from bstprep.errors import BrokenFile, Problem, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.content import Content
from bstprep.model.schema import json_schema
from bstprep.model.wording import counted, listed
from bstprep.rules.duels.humours import unknown_edges
from bstprep.rules.importing import import_characters
from bstprep.rules.roster import has_usual_spread
from bstprep.store.foundry import read_actor
from bstprep.store.library import read_content
from bstprep.views.terminal import Para

IsContent = Annotated[bool, Option("--content", help="For a content file, not a campaign.")]


def _doubts(desk: Desk) -> list[str]:
    """What is allowed, but probably not meant."""
    campaign = desk.load()
    edges, doubts = desk.library(campaign).edges(), []
    for who in campaign.everyone:
        if unknown := unknown_edges(who, edges):
            doubts.append(f"{who.name} has {listed(unknown)}, with no rules. See: bstprep gear")
        if not campaign.is_npc(who) and not has_usual_spread(who):
            doubts.append(f"{who.name}'s approaches are not a 1, a 2 and a 3.")
    for _ in desk.file.story():
        pass
    return doubts


def check(
    desk: Desk,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="By default the campaign in use.")
    ] = None,
    content: IsContent = False,
) -> None:
    """List every problem in a campaign or a content file.

    bstprep check
    """
    content = content or Path(file or "").name == CONTENT.name
    if file and not content:
        desk.asked_for = f"./{file}" if "/" not in file and Path(file).is_file() else file
    name = str(file or CONTENT) if content else desk.file.name
    problems, doubts = list[Problem](), list[str]()
    try:
        if content:
            read_content(Path(name))
        else:
            doubts = _doubts(desk)
    except BrokenFile as broken:
        name, problems = broken.file, broken.problems
    report = {"file": name, "ok": not problems, "warnings": doubts}
    desk.answer(
        lambda: report | {"problems": [problem._asdict() for problem in problems]},
        lambda: [] if problems else [Para(f"{name} is sound."), *map(Para, doubts)],
    )
    if problems:
        lines = [problem.describe(name) for problem in problems]
        raise Refused("\n".join([*lines, f"{counted(len(problems), 'problem')} to fix."]))


def schema(desk: Desk, content: IsContent = False) -> None:
    """Print the JSON Schema that lets an editor complete a campaign file.

    bstprep schema
    """
    desk.screen.write(json.dumps(json_schema(Content if content else Campaign), indent=2) + "\n")


def import_foundry(
    desk: Desk,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Exported actors.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would change.")] = False,
) -> None:
    """Add or update characters from Foundry VTT actor exports.

    bstprep import foundry fvtt-Actor-nessa.json --dry-run
    """
    arrivals = [read_actor(path) for path in files]
    events = desk.commit(lambda now: import_characters(now, arrivals), dry_run)
    desk.tell(events)
    if dry_run:
        desk.warn("That was a dry run: nothing was saved.")
