"""The ledger of a night on paper. The night's sheet prints these rows, and `tally` walks them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bstprep.model.campaign import HEAT_BOXES, MOST_TURF, MOST_WANTED, Campaign
from bstprep.model.character import MOST_STASH, XP_BOXES, Character
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.faction import ALLIED, WAR, Faction
from bstprep.model.score import ScorePlan
from bstprep.model.spelling import name_key
from bstprep.model.words import HUMOURS, LAST_WOUND
from bstprep.views.phrases import harm_words

Subject = Literal["character", "crew", "cohort", "faction", "clock", "boss", "score"]

# The sheet has room for these. `tally` takes any other by name, and `print crew` lists them all.
MOST_COHORTS = 4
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
    if any(each.coin or each.stash for each in campaign.active):
        cells += [Cell("coin", who.coin), Cell("stash", who.stash, MOST_STASH)]
    if any(each.load for each in campaign.active):
        cells.append(Cell("load", who.load))
    return Row("character", who.name, cells)


def _crew(campaign: Campaign) -> Row:
    """It has no cells at a table that keeps no count of the crew's."""
    crew = campaign.crew
    tracks = (("coin", crew.coin, None), ("rep", crew.rep, crew.rep_boxes))
    kept = [Cell(key, now, most) for key, now, most in tracks if now is not None]
    if crew.heat is not None:
        kept += [Cell("heat", crew.heat, HEAT_BOXES), Cell("wanted", crew.wanted, MOST_WANTED)]
    kept += [Cell("xp", crew.xp, crew.xp_size)] if campaign.tracks_xp else []
    kept += [Cell("turf", crew.turf, MOST_TURF)] if crew.turf or crew.claims else []
    return Row("crew", "Crew", kept)


def target_of(campaign: Campaign, score: ScorePlan | None, fights: Sequence[Encounter]) -> Faction:
    """Who the night is against. One invented for it has no sheet yet, and may have no name."""
    name, tier = next(((each.faction, each.tier) for each in fights), ("", campaign.crew.tier))
    name, tier = (score.target, score.tier) if score else (name, tier)
    sheets = (each for each in campaign.faction_sheets if name_key(each.name) == name_key(name))
    return next(sheets, Faction.model_construct(name=name, tier=tier))


def _factions(campaign: Campaign, target: Faction) -> list[Faction]:
    """The target, and then those who feel most strongly about the crew or have a plan."""
    others = (each for each in campaign.faction_sheets if each is not target)
    stirring = (each for each in others if each.status or campaign.clocks_of(each))
    first = [target] if target.name and campaign.tracks_crew else []
    return [*first, *sorted(stirring, key=lambda each: -abs(each.status))][:MOST_FACTIONS]


def _clocks(campaign: Campaign, factions: Sequence[Faction], at_stake: str) -> list[LongClock]:
    """The one `at_stake` tonight, the projects, these factions' clocks, and those of no faction."""
    theirs = [c for c in campaign.factions if campaign.owner_of(c) in (*factions, None)]
    first = [clock for clock in campaign.factions if clock.name == at_stake]
    clocks = {clock.name: clock for clock in (*first, *campaign.projects, *theirs)}
    return [clock for clock in clocks.values() if clock.filled < clock.size][:MOST_CLOCKS]


def ledger(
    campaign: Campaign, score: ScorePlan | None = None, fights: Sequence[Encounter] = ()
) -> list[Row]:
    """The rows in the sheet's order, for a night with this score, these fights, or both."""
    factions = _factions(campaign, target_of(campaign, score, fights))
    clocks = _clocks(campaign, factions, score.sets_back if score else "")
    cohorts = [each for each in campaign.crew.cohorts if each.harm != "dead"][:MOST_COHORTS]
    bosses = [clock for fight in fights for clock in fight.open_clocks if clock.kind == "boss"]
    rows = [
        *(_character(campaign, who) for who in campaign.active),
        _crew(campaign),
        *(Row("cohort", c.name, [Cell("harm", (c.harm or "unhurt",))]) for c in cohorts),
        *(Row("faction", f.name, [Cell("status", f.status, ALLIED, WAR)]) for f in factions),
        *(Row("clock", clock.name, [Cell("", clock.filled, clock.size)]) for clock in clocks),
        *(Row("boss", boss.name, [Cell("beaten", False), Cell("fled", False)]) for boss in bosses),
        *([Row("score", "Score", [Cell("won", False), Cell("failed", False)])] if score else []),
    ]
    return [row for row in rows if row.cells]
