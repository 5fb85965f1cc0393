"""One character on the terminal."""

from collections.abc import Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.words import APPROACHES, ATTRIBUTES, HARM_PENALTY, HUMOURS
from bstprep.rules.duels.humours import edges_of, unknown_edges
from bstprep.rules.duels.scoring import rating
from bstprep.views.phrases import harm_words
from bstprep.views.terminal import Block, Grid, Para, gauge


def _blades_rows(campaign: Campaign, who: Character) -> list[tuple[str, str]]:
    rows = [("Stress", gauge(who.stress, who.max_stress)), ("Trauma", ", ".join(who.trauma))]
    pending = f", {who.pending_harm} harm pending" if who.pending_harm else ""
    rows.append(("Card", gauge(who.ticks, campaign.rules.card_clock) + pending))
    worst_first = sorted(who.harm, key=lambda harm: -harm.level)
    rows += [("Harm", f"{harm_words(harm)}: {HARM_PENALTY[harm.level]}") for harm in worst_first]
    rows.append(("Healing", gauge(who.healing, who.healing_size)))
    rows.append(("Armor", ", ".join(b + " (marked)" * (b in who.armor_used) for b in who.armor)))
    for attribute, actions in ATTRIBUTES.items():
        dots = ", ".join(f"{each} {who.actions[each]}" for each in actions if who.actions[each])
        rows.append((f"{attribute.title()} {who.attribute(attribute)}", dots))
    return [*rows, ("Vice", who.vice)]


def _duel_rows(campaign: Campaign, who: Character, edges: Sequence[Edge]) -> list[tuple[str, str]]:
    ratings = []
    for approach in APPROACHES:
        now, whole = rating(campaign.rules, who, approach), who.approaches[approach]
        ratings.append(f"{approach.title()} {now}" + f" ({whole} unwounded)" * (now != whole))
    rows = [("Approaches", ", ".join(ratings))]
    rows += [(h.title(), gauge(who.humours[h], campaign.fullest(who, h))) for h in HUMOURS]
    rows.append(("Wounds", gauge(who.wounds, 3) + ", treated" * who.wounds_treated))
    rows += [("Scars", ", ".join(who.scars)), ("Lost standing", ", ".join(who.lost_reputation))]
    rows += [(edge.name, edge.text or "-") for edge in edges_of(who, edges)]
    rows += [(name, "no rules; see bstprep gear") for name in unknown_edges(who, edges)]
    return rows + [("Temperament", who.temperament)] * campaign.is_npc(who)


def character_view(campaign: Campaign, who: Character, edges: Sequence[Edge]) -> list[Block]:
    about = [f'"{who.alias}"' * bool(who.alias), who.playbook, "retired" * who.is_retired]
    duels = who.plays_duels or who.gear or who.talents or campaign.is_npc(who)
    rows = _blades_rows(campaign, who) if who.plays_blades else []
    rows += _duel_rows(campaign, who, edges) if duels else []
    rows += [
        ("Project", f"{p.name} {gauge(p.filled, p.size)}")
        for p in campaign.projects
        if p.owner == who.name
    ]
    rows.append(("Notes", who.notes))
    return [
        Para("".join(f", {each}" for each in about if each), who.name),
        Grid([row for row in rows if row[1]], titled=False),
    ]
