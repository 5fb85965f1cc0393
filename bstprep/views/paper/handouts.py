"""The players' view in the shape that templates read. Whatever is handed out is made from this."""

from collections.abc import Sequence
from typing import TypeVar

from bstprep.model.campaign import Campaign, Crew, Session
from bstprep.model.character import Character
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.fields import Table
from bstprep.views.players import long_clock_faces, players_character, players_clock
from bstprep.views.players.faces import in_sight

T = TypeVar("T", bound=Table)


def _without_notes(table: T) -> T:
    """For rules, which the whole table knows."""
    inner = {key: _without_notes(value) for key, value in table if isinstance(value, Table)}
    return table.model_copy(update={**inner, "notes": ""})


def players_encounter(encounter: Encounter) -> Encounter:
    clocks = [players_clock(encounter, clock) for clock in in_sight(encounter)]
    return Encounter.model_construct(name=encounter.name, theme=encounter.theme, clocks=clocks)


def as_equipped(campaign: Campaign, who: Character) -> Character:
    """With the boxes that their abilities give, as templates read these off the sheet."""
    boxes = {
        "max_stress": campaign.stress_boxes(who),
        "healing_size": campaign.healing_segments(who),
        "armor": campaign.armor_boxes(who),
    }
    return who.model_copy(update=boxes)


def _long_clocks(campaign: Campaign, kind: str) -> list[LongClock]:
    return [
        LongClock(name=face["name"], size=face["size"], filled=face["filled"], owner=face["owner"])
        for face in long_clock_faces(campaign)
        if face["kind"] == kind
    ]


def players_campaign(campaign: Campaign) -> Campaign:
    shared = ("coin", "rep", "heat", "wanted", "tier", "hold", "abilities")
    crew = {key: getattr(campaign.crew, key) for key in shared}
    seen = Campaign.model_construct(
        name=campaign.name,
        rules=_without_notes(campaign.rules),
        action_names=_without_notes(campaign.action_names),
        crew=Crew(**crew, at_war=campaign.at_war, track_xp="on" if campaign.tracks_xp else "off"),
        session=Session(number=campaign.session.number, open=campaign.session.open),
        characters=[players_character(who) for who in campaign.characters],
        projects=_long_clocks(campaign, "project"),
        factions=_long_clocks(campaign, "faction"),
        score_clocks=_long_clocks(campaign, "score"),
    )
    held = (
        each for who in campaign.characters for each in campaign.abilities_of(who) if each.known
    )
    seen.learn(_without_notes(each.ability) for each in held)
    return seen


def sheets_of(campaign: Campaign, people: Sequence[Character]) -> list[tuple[Campaign, Character]]:
    """Each as their player may see them, in a campaign to match. The GM's own keep their notes."""
    seen = players_campaign(campaign)
    crew = {who.name: who for who in seen.characters}
    return [(seen, crew[who.name]) if who.name in crew else (campaign, who) for who in people]
