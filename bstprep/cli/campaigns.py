"""Looking at a campaign."""

from typing import Annotated

from typer import Argument, Option

from bstprep.cli.context import Desk
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.matching import pick
from bstprep.model.spelling import fold
from bstprep.store import campaign_folder
from bstprep.store.transaction import CampaignFile
from bstprep.views.character import character_view
from bstprep.views.fight import encounter_view, fight_view
from bstprep.views.overview import campaign_view, long_clocks_view
from bstprep.views.terminal import Block

Thing = Character | Encounter | LongClock


def _thing(campaign: Campaign, typed: str) -> Thing:
    things: list[Thing] = [*campaign.everyone, *campaign.encounters, *campaign.long_clocks]
    whole = [thing for thing in things if fold(thing.name) == fold(typed)]
    return whole[0] if whole else pick(typed, things, "character, encounter or clock")


def _view(desk: Desk, campaign: Campaign, thing: Thing | None, overview: bool) -> list[Block]:
    if isinstance(thing, Character):
        edges = desk.library(campaign).edges() if thing.gear or thing.talents else []
        return character_view(campaign, thing, edges)
    if isinstance(thing, Encounter):
        return encounter_view(thing)
    if isinstance(thing, LongClock):
        return long_clocks_view("Clock", [thing])[2:]
    if campaign.fight and not overview:
        return fight_view(campaign, campaign.fight, desk.screen)
    return campaign_view(campaign)


def show(
    desk: Desk,
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="A character, encounter, clock or campaign.")
    ] = None,
    overview: Annotated[bool, Option("--all", help="The whole campaign, even in a fight.")] = False,
) -> None:
    """See the fight, the whole crew, or one character or encounter.

    bstprep show
    bstprep show delvin
    """
    others = [
        path for path in campaign_folder.campaign_files() if name and fold(path.stem) == fold(name)
    ]
    campaign = desk.load_if_any() if others else desk.load()
    things: list[Thing] = [*campaign.everyone, *campaign.encounters] if campaign else []
    if campaign is None or (others and all(fold(t.name) != fold(name or "") for t in things)):
        desk.file, name = CampaignFile(others[0]), None
        campaign = desk.load()
    thing = None if name is None else _thing(campaign, name)
    desk.answer((thing or campaign).model_dump, lambda: _view(desk, campaign, thing, overview))
