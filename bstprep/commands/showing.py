"""Looking at a campaign, or at one thing in it."""

from itertools import dropwhile
from typing import Annotated

from bstprep.app.game import Game
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands.declaring import argument, command, switch
from bstprep.errors import Malformed
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.faction import Faction
from bstprep.model.matching import candidates, pick
from bstprep.model.spelling import fold
from bstprep.store import campaign_folder
from bstprep.views.character import character_view, crew_sheet
from bstprep.views.fight import encounter_view, fight_view
from bstprep.views.overview import campaign_view, crew_grid, factions_view, long_clocks_view
from bstprep.views.terminal import Block, Para, Screen

Thing = Character | Encounter | LongClock | Faction

# The word for each sort of thing, and the keys of the campaign that hold it.
_SECTIONS = {
    "characters": ("characters", "npcs"),
    "clocks": ("score_clocks", "projects", "factions"),
    "factions": ("faction_sheets", "factions"),
    "projects": ("projects",),
}


def _named(campaign: Campaign) -> list[Thing]:
    return [*campaign.everyone, *campaign.faction_sheets, *campaign.encounters]


def _thing(campaign: Campaign, typed: str) -> Thing:
    factions = campaign.faction_sheets
    people = campaign.whom(typed)
    things = [*_named(campaign), *campaign.long_clocks]
    if whole := [thing for thing in things if fold(thing.name) == fold(typed)]:
        return whole[0]
    # A faction's encounters and clocks tend to bear its name, and would make it ambiguous.
    if not people and len(found := candidates(typed, [each.name for each in factions])) == 1:
        return factions[found[0]]
    by_name = candidates(typed, [thing.name for thing in things])
    if people and (not by_name or fold(people[0].alias) == fold(typed)):
        return campaign.who(typed)
    kinds = f"character, {'faction, ' if factions else ''}encounter or clock"
    return pick(typed, things, kinds)


def _enemy_view(campaign: Campaign) -> list[Block]:
    return encounter_view(campaign.encounter(), campaign.action_names.renamed)


def _section_view(campaign: Campaign, word: str) -> list[Block]:
    projects = long_clocks_view("Projects", campaign.projects)
    schemes = long_clocks_view("Faction clocks", campaign.factions)
    if word == "projects":
        return projects
    if word == "factions":
        return [*factions_view(campaign), *schemes]
    if word == "characters":
        return [crew_grid(campaign, campaign.everyone)] if campaign.everyone else []
    fight = _enemy_view(campaign) if campaign.fight else []
    return [*fight, *long_clocks_view("This score", campaign.score_clocks), *projects, *schemes]


def _view(game: Game, campaign: Campaign, thing: Thing | None, overview: bool) -> list[Block]:
    if isinstance(thing, Faction):
        from bstprep.views.faction import faction_view

        story = ((entry["night"], entry["events"]) for entry in game.file.story())
        return faction_view(campaign, thing, story)
    if isinstance(thing, Character):
        edges = game.library(campaign).edges() if thing.gear or thing.talents else []
        return character_view(campaign, thing, edges)
    if isinstance(thing, Encounter):
        return encounter_view(thing, campaign.action_names.renamed)
    if isinstance(thing, LongClock):
        return long_clocks_view("Clock", [thing])[2:]
    if campaign.fight and not overview:
        return fight_view(campaign, campaign.fight, Screen())
    return campaign_view(campaign)


def _other_campaign(table: Table, name: str) -> Game | None:
    """The campaign of that name, unless something in the one in use has the name too."""
    files = [path for path in campaign_folder.campaign_files() if fold(path.stem) == fold(name)]
    if not files:
        return None
    campaign = table.load_if_any()
    things = _named(campaign) if campaign else []
    return None if any(fold(each.name) == fold(name) for each in things) else Game(files[0])


def _section(campaign: Campaign, typed: str) -> Reply | None:
    """The crew's sheet, or all the things of one sort. Anything that has the name comes first."""
    if candidates(typed, [thing.name for thing in (*_named(campaign), *campaign.long_clocks)]):
        return None
    enemy = campaign.encounter().clocks if campaign.fight else []
    word = fold(typed)
    if word in ("crew", fold(campaign.crew.name) or "crew"):
        return Reply(data=campaign.crew.model_dump, blocks=lambda: crew_sheet(campaign))
    if found := candidates(typed, [clock.name for clock in enemy]):
        return Reply(data=enemy[found[0]].model_dump, blocks=lambda: _enemy_view(campaign))
    if word not in _SECTIONS:
        return None
    blocks = _section_view(campaign, word)
    return Reply(
        data=lambda: campaign.model_dump(include=set(_SECTIONS[word])),
        blocks=lambda: list(dropwhile(Para().__eq__, blocks)) or [Para(f"There are no {word}.")],
    )


@command(
    "show",
    "name=who|clock_name|a_faction|a_fight show? topic? key? an_action?",
    "name=section show? everyone? topic? key? crew?",
    "crew name='crew' show? topic? key?",
    "crew_topic name='crew' show? level? crew?",
    "show|score|fight|enemies|activity topic? key? downtime?",
    "downtime @downtime",
    "topic %sure",
    "show everyone overview='true'",
    "show players='true' players",
    does="looks",
    menu=menu.EVERY_NIGHT,
)
def show(
    table: Table,
    name: Annotated[
        str | None, argument("[NAME]", "A character, faction, encounter, clock or campaign.")
    ] = None,
    overview: Annotated[bool, switch("The whole campaign, even in a fight.", "--all")] = False,
    players: Annotated[bool, switch("Only what the players may see.")] = False,
) -> Reply:
    """See the fight, the whole crew, or one character, faction or encounter.

    bstprep show
    bstprep show delvin
    bstprep show --players
    """
    if players and name is not None:
        raise Malformed("--players shows the whole table. Leave the name out.")
    if players:
        return _show_players(table)
    other = _other_campaign(table, name) if name else None
    game = other or table.game
    campaign = game.load()
    for warning in game.take_warnings():
        table.warn(warning)
    if name and not other and (section := _section(campaign, name)):
        return section
    thing = None if other or name is None else _thing(campaign, name)
    return Reply(
        data=(thing or campaign).model_dump, blocks=lambda: _view(game, campaign, thing, overview)
    )


def _show_players(table: Table) -> Reply:
    from bstprep.app.players import players_view_of
    from bstprep.views.players import players_blocks

    view = players_view_of(table.game, table.bid_round)
    return Reply(data=lambda: view, blocks=lambda: players_blocks(view))
