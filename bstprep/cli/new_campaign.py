"""Starting and choosing a campaign."""

from typing import Annotated

from typer import Argument, Option

from bstprep.cli.context import Desk
from bstprep.cli.lost_output import owning_up
from bstprep.errors import Refused
from bstprep.model.events import CampaignChosen, CampaignCreated
from bstprep.store import campaign_folder
from bstprep.store.transaction import CampaignFile


def new(
    desk: Desk,
    name: Annotated[str, Argument(metavar="NAME", help="The campaign's name.")],
    example: Annotated[bool, Option("--example", help="Fill it with a crew and a fight.")] = False,
) -> None:
    """Start a campaign in the campaigns folder.

    bstprep new "Tallow Lane"
    bstprep new demo --example
    """
    path = campaign_folder.create(name, example)
    title = CampaignFile(path).load().name
    for namesake in campaign_folder.namesakes(path.stem)[:1]:
        desk.warn(f"You also have a campaign of that name in another folder: {namesake}")
    try:
        in_use = campaign_folder.locate(None) == path
    except Refused:
        in_use = False
    with owning_up(desk, saved=True):
        desk.tell([CampaignCreated(type="campaign_created", name=title, file=str(path))])
        if not desk.as_json and not in_use:
            desk.screen.say(f'To play it, choose it with: bstprep use "{title}"')
        elif not desk.as_json:
            desk.screen.say("Next: bstprep " + ("show" if example else "pc add NAME"))


def use(desk: Desk, name: Annotated[str, Argument(metavar="NAME", help="Or its path.")]) -> None:
    """Choose the campaign that commands in this folder work on.

    bstprep use demo
    """
    path = campaign_folder.named(name)
    title = CampaignFile(path).load().name
    campaign_folder.choose(path)
    with owning_up(desk, saved=True):
        desk.tell([CampaignChosen(type="campaign_chosen", name=title, file=str(path))])
