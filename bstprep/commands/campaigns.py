"""Starting and choosing a campaign."""

import re
from pathlib import Path
from typing import Annotated

from bstprep.app.game import Game
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands.declaring import argument, command, switch
from bstprep.errors import Malformed, Refused
from bstprep.model.events import CampaignChosen, CampaignCreated, Event
from bstprep.model.matching import unused
from bstprep.model.spelling import fold
from bstprep.store import campaign_folder
from bstprep.store.transaction import CampaignFile
from bstprep.views.terminal import Para

_LONGEST_NAME = 40


def _is_in_use(path: Path) -> bool:
    try:
        return Game().file.name == str(path)
    except Refused:
        return False


def _named_after(crew: str) -> str:
    """A name that can be a file's, and that no campaign has."""
    plain = " ".join(re.sub(r"[^\w' -]", " ", crew).split())[:_LONGEST_NAME].strip()
    return unused(plain or "My crew", (path.stem for path in campaign_folder.campaign_files()))


def _set_up(table: Table, created: Event, crew_name: str | None) -> Reply:
    from bstprep.app.first_campaign import ask_about_crew
    from bstprep.views.narrate import narrate
    from bstprep.views.overview import campaign_view

    moves = ask_about_crew(table, crew_name)
    events = table.play_all(moves).events if moves else []
    campaign = table.load()
    return Reply([created, *events], blocks=lambda: [*narrate([created]), *campaign_view(campaign)])


@command(
    "new",
    "^anew name=name example=example? @unstarted",
    "anew campaign name=name example=example?",
    "example name='example' example='true' @unstarted",
    does="writes",
    menu=menu.FILES,
)
def new(
    table: Table,
    name: Annotated[str, argument("[NAME]", "The campaign's name.")] = "",
    example: Annotated[bool, switch("Fill it with a crew and a fight.")] = False,
) -> Reply:
    """Start a campaign. At a terminal, it asks about the crew.

    bstprep new "Tallow Lane"
    bstprep new demo --example
    """
    asks = table.console.follows_up and not example
    crew_name = None
    if not name and asks:
        from bstprep.app.first_campaign import ask_name

        crew_name = ask_name(table)
        if fold(crew_name) == "example":
            return new(table, "example", example=True)
        name = _named_after(crew_name)
    if not name:
        raise Malformed("Give the campaign a name.", hint='As in: bstprep new "Tallow Lane"')
    path = campaign_folder.create(name, example)
    title = CampaignFile(path).load().name
    for namesake in campaign_folder.namesakes(path.stem)[:1]:
        table.warn(f"You also have a campaign of that name in another folder: {namesake}")
    table.open(path)
    created = CampaignCreated(type="campaign_created", name=title, file=str(path))
    reply = _set_up(table, created, crew_name) if asks else Reply([created])
    if not _is_in_use(path):
        return reply.followed_by(Para(f'To play it, choose it with: bstprep use "{title}"'))
    if asks:
        return reply.followed_by(Para("Change any of it later, as in: vex prowl = 2", tone="dim"))
    return reply.followed_by(Para("Next: bstprep " + ("show" if example else "pc add NAME")))


@command("use", does="writes", menu=menu.FILES)
def use(table: Table, name: Annotated[str, argument("NAME", "Or its path.")]) -> Reply:
    """Choose the campaign that commands in this folder work on.

    bstprep use demo
    """
    path = campaign_folder.named(name)
    title = CampaignFile(path).load().name
    campaign_folder.choose(path)
    table.open(path)
    return Reply([CampaignChosen(type="campaign_chosen", name=title, file=str(path))])
