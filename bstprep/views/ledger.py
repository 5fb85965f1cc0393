"""The ledger of a night on paper. The night's sheet prints these rows, and `tally` walks them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bstprep.model.campaign import HEAT_BOXES, MOST_WANTED, Campaign
from bstprep.model.character import XP_BOXES, Character
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.faction import ALLIED, WAR, Faction
from bstprep.model.score import ScorePlan
from bstprep.model.spelling import fold
from bstprep.model.words import HUMOURS, LAST_WOUND
from bstprep.views.phrases import harm_words

Subject = Literal["character", "crew", "faction", "clock", "boss", "score"]

# The sheet has room for these. `tally` takes any other by name, and `print crew` lists them all.
MOST_FACTIONS = 4
MOST_CLOCKS = 7


class Cell(NamedTuple):
    """`key` is the word that `tally` takes, and is blank for a clock's ticks.

    A cell that is a single box, such as armor, starts as True or False. One that holds words, such
    as harm, starts as a tuple of them. Any other holds a number from `least` to `most`.
    """

    key: str
    start: int | bool | tuple[str, ...]
    most: int | None = None
    least: int = 0


class Row(NamedTuple):
    subject: Subject
    name: str
    cells: list[Cell]


def _character(campaign: Campaign, who: Character) -> Row:
    cells = list[Cell]()
    if who.plays_blades:
        cells += [
            Cell("stress", who.stress, campaign.stress_boxes(who)),
            Cell("card", who.ticks, campaign.rules.card_clock),
            Cell("healing", who.healing, campaign.healing_segments(who)),
            *(Cell(box, box in who.armor_used) for box in campaign.armor_boxes(who)),
            Cell("harm", tuple(map(harm_words, who.harm))),
            Cell("trauma", tuple(who.trauma), who.max_trauma),
        ]
    if who.plays_blades and campaign.tracks_xp:
        cells += [Cell(f"xp {track}", who.xp[track], who.xp_size[track]) for track in XP_BOXES]
    if who.plays_duels:
        cells += [Cell(each, who.humours[each], campaign.fullest(who, each)) for each in HUMOURS]
        cells.append(Cell("wounds", who.wounds, LAST_WOUND))
    return Row("character", who.name, cells)


def _crew(campaign: Campaign) -> Row:
    """It has no cells at a table that keeps no count of the crew's."""
    crew = campaign.crew
    counts = [
        ("coin", crew.coin, None),
        ("rep", crew.rep, crew.rep_boxes),
        ("heat", crew.heat, HEAT_BOXES),
        ("wanted", None if crew.heat is None else crew.wanted, MOST_WANTED),
        ("xp", crew.xp if campaign.tracks_xp else None, crew.xp_size),
    ]
    return Row(
        "crew", "Crew", [Cell(key, now, most) for key, now, most in counts if now is not None]
    )


def factions_in_play(campaign: Campaign, enemies: Sequence[str]) -> list[Faction]:
    """Tonight's enemies, and then those who feel most strongly about the crew or have a plan."""
    tonight = set(map(fold, enemies))
    plotting = {fold(clock.owner) for clock in campaign.factions if clock.filled < clock.size}

    def weight(faction: Faction) -> tuple[bool, int, bool]:
        return fold(faction.name) in tonight, abs(faction.status), fold(faction.name) in plotting

    known = {fold(each.name) for each in campaign.faction_sheets}
    # A target that was invented for the score has no sheet until the score is settled.
    new = [
        name for name in enemies[:1] if name and campaign.tracks_crew and fold(name) not in known
    ]
    sheets = [*campaign.faction_sheets, *(Faction(name=name) for name in new)]
    found = (each for each in sheets if any(weight(each)))
    return sorted(found, key=weight, reverse=True)[:MOST_FACTIONS]


def clocks_in_play(campaign: Campaign, factions: Sequence[Faction]) -> list[LongClock]:
    """The open projects, the clocks of these factions, and those that no faction owns."""
    theirs = [clock for faction in factions for clock in campaign.clocks_of(faction)]
    unowned = [clock for clock in campaign.factions if not campaign.owner_of(clock)]
    clocks = (*campaign.projects, *theirs, *unowned)
    return [clock for clock in clocks if clock.filled < clock.size][:MOST_CLOCKS]


def ledger(
    campaign: Campaign, score: ScorePlan | None = None, fights: Sequence[Encounter] = ()
) -> list[Row]:
    """The rows in the sheet's order, for a night with this score, these fights, or both."""
    enemies = [*([score.target] if score else []), *(fight.faction for fight in fights)]
    factions = factions_in_play(campaign, enemies)
    bosses = [clock for fight in fights for clock in fight.open_clocks if clock.kind == "boss"]
    rows = [
        *(_character(campaign, who) for who in campaign.active),
        _crew(campaign),
        *(Row("faction", f.name, [Cell("status", f.status, ALLIED, WAR)]) for f in factions),
        *(
            Row("clock", clock.name, [Cell("", clock.filled, clock.size)])
            for clock in clocks_in_play(campaign, factions)
        ),
        *(Row("boss", boss.name, [Cell("beaten", False), Cell("fled", False)]) for boss in bosses),
        *([Row("score", "Score", [Cell("won", False), Cell("failed", False)])] if score else []),
    ]
    return [row for row in rows if row.cells]
