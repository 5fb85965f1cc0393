"""A character's sheet, and the crew's, on the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bstprep.model.campaign import HEAT_BOXES, Campaign
from bstprep.model.character import LOADS, MOST_STASH, XP_BOXES, Character
from bstprep.model.wording import counted, listed
from bstprep.model.words import APPROACHES, ATTRIBUTES, CATASTROPHE, HARM_PENALTY, HUMOURS, Approach
from bstprep.rules.defences import felt_as, granted_by
from bstprep.rules.duels.humours import edges_of, unknown_edges
from bstprep.rules.duels.scoring import rating
from bstprep.views.crew_words import UNKNOWN_ABILITY, long_clock_words, tier_words, upgrade_names
from bstprep.views.phrases import harm_words
from bstprep.views.terminal import Block, Grid, Para, beads, gauge

if TYPE_CHECKING:
    from bstprep.model.content import Edge


def _aside(text: str, aside: str) -> str:
    return f"{text} ({aside})" if aside else text


def sheet(name: str, about: Sequence[str], rows: Sequence[tuple[str, str]]) -> list[Block]:
    """Whatever is blank is left out."""
    head = Para("".join(f", {each}" for each in about if each), name)
    return [head, Grid([row for row in rows if row[1]], titled=False)]


def ability_rows(campaign: Campaign, who: Character | None) -> list[tuple[str, str]]:
    rows = []
    for held in campaign.abilities_of(who):
        # The crew's rows are always on screen, where a notice would never go away.
        text = UNKNOWN_ABILITY if who and not held.known else held.ability.text
        if who and held.ability.free_assists:
            text += f" {who.free_assists_used} used."
        rows.append((campaign.ability_title(held), text or "-"))
    return rows


def track_words(marks: int, size: int) -> str:
    full = f", {counted(marks // size, 'advance')} to spend" if marks >= size else ""
    return f"{beads(min(marks, size), size)} {marks}/{size}{full}"


def xp_rows(who: Character, empty_too: bool = False) -> list[tuple[str, str]]:
    rows = [
        (f"{track.title()} XP", track_words(who.xp[track], who.xp_size[track]))
        for track in XP_BOXES
        if who.xp[track] or empty_too
    ]
    if who.unplaced_xp:
        rows.append(("XP to place", f"{who.unplaced_xp}, from desperate rolls"))
    return rows


def crew_sheet(campaign: Campaign) -> list[Block]:
    """What the crew holds in common. A count that the table does not keep is left out."""
    crew = campaign.crew
    rows = [
        ("Type", crew.type),
        ("Lair", crew.lair),
        ("Tier", tier_words(campaign).removeprefix("tier ")),
        ("Rep", "" if crew.rep is None else f"{crew.rep}/{crew.rep_boxes}"),
        ("Turf", str(crew.turf or "")),
        ("Coin", "" if crew.coin is None else str(crew.coin)),
        ("Heat", "" if crew.heat is None else gauge(crew.heat, HEAT_BOXES)),
        ("Wanted level", str(crew.wanted or "")),
        ("XP", track_words(crew.xp, crew.xp_size) if campaign.tracks_xp else ""),
        ("Claims", ", ".join(crew.claims)),
        ("Upgrades", ", ".join(upgrade_names(crew))),
        *(("Cohort", _aside(f"{c.name}, quality {c.quality}", c.harm)) for c in crew.cohorts),
        *ability_rows(campaign, None),
        ("Notes", crew.notes),
    ]
    return sheet(crew.name or "The crew", [], rows)


def _harm_rows(campaign: Campaign, who: Character) -> list[tuple[str, str]]:
    rows = []
    for harm in sorted(who.harm, key=lambda harm: -harm.level):
        level = harm.level
        milder_by = ""
        if level != CATASTROPHE:
            level, milder_by = felt_as(campaign, who, level)
        penalty = _aside(HARM_PENALTY.get(level, "no penalty"), milder_by)
        rows.append(("Harm", f"{harm_words(harm)}: {penalty}"))
    return rows


def _blades_rows(campaign: Campaign, who: Character) -> list[tuple[str, str]]:
    stress = gauge(who.stress, campaign.stress_boxes(who))
    healing = gauge(who.healing, campaign.healing_segments(who))
    pending = f", {who.pending_harm} harm pending" if who.pending_harm else ""
    boxes = [f"{b} (marked)" if b in who.armor_used else b for b in campaign.armor_boxes(who)]
    rows = [
        ("Stress", _aside(stress, listed(granted_by(campaign, who, "stress_boxes")))),
        ("Trauma", ", ".join(who.trauma)),
        ("Card", gauge(who.ticks, campaign.rules.card_clock) + pending),
        *_harm_rows(campaign, who),
        ("Healing", _aside(healing, listed(granted_by(campaign, who, "healing_shorter")))),
        ("Armor", ", ".join(boxes)),
    ]
    for attribute, actions in ATTRIBUTES.items():
        dots = (f"{campaign.action_name(a)} {who.actions[a]}" for a in actions if who.actions[a])
        rows.append((f"{attribute.title()} {who.attribute(attribute)}", ", ".join(dots)))
    purveyor = "needs a new purveyor" if who.lost_purveyor else ""
    return [*rows, ("Vice", _aside(who.vice, purveyor) if who.vice else purveyor)]


def _rating_words(campaign: Campaign, who: Character, approach: Approach) -> str:
    now = rating(campaign.rules, who, approach)
    whole = who.approaches[approach]
    return _aside(f"{approach.title()} {now}", f"{whole} unwounded" if now != whole else "")


def _duel_rows(
    campaign: Campaign, who: Character, edges: "Sequence[Edge]"
) -> list[tuple[str, str]]:
    rows = [("Approaches", ", ".join(_rating_words(campaign, who, each) for each in APPROACHES))]
    rows += [(h.title(), gauge(who.humours[h], campaign.fullest(who, h))) for h in HUMOURS]
    rows.append(("Wounds", gauge(who.wounds, 3) + (", treated" if who.wounds_treated else "")))
    rows += [("Scars", ", ".join(who.scars)), ("Lost standing", ", ".join(who.lost_reputation))]
    rows += [(edge.name, edge.text or "-") for edge in edges_of(who, edges)]
    rows += [(name, "no rules; see bstprep gear") for name in unknown_edges(who, edges)]
    temperament = who.temperament if campaign.is_npc(who) else ""
    return [*rows, ("Side", who.side), ("Temperament", temperament)]


def _belongings(who: Character) -> list[tuple[str, str]]:
    weight = next((word for word, load in LOADS.items() if load == who.load), "")
    return [
        ("Coin", str(who.coin or "")),
        ("Stash", f"{who.stash}/{MOST_STASH}" if who.stash else ""),
        ("Load", _aside(str(who.load or ""), weight)),
        ("Items", ", ".join(who.items)),
        ("Friend", who.friend),
        ("Rival", who.rival),
    ]


def absence(who: Character) -> str:
    reasons = {"retired": who.is_retired, "away": who.away, "out of this score": who.out_of_score}
    return next((reason for reason, holds in reasons.items() if holds), "")


def character_view(campaign: Campaign, who: Character, edges: "Sequence[Edge]") -> list[Block]:
    about = [f'"{who.alias}"' if who.alias else "", who.playbook, absence(who)]
    duels = who.plays_duels or who.gear or who.talents or campaign.is_npc(who)
    rows = _blades_rows(campaign, who) if who.plays_blades else []
    rows += _belongings(who)
    rows += xp_rows(who) if campaign.tracks_xp or who.unplaced_xp else []
    rows += _duel_rows(campaign, who, edges) if duels else []
    projects = (each for each in campaign.projects if each.owner == who.name)
    rows += [("Project", f"{each.name} {long_clock_words(each)}") for each in projects]
    blocks = sheet(who.name, about, [*rows, ("Notes", who.notes)])
    abilities = ability_rows(campaign, who)
    return [*blocks, Para(), Grid(abilities, titled=False)] if abilities else blocks
