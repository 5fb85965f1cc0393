"""The campaign on the terminal: encounters, the fight, the crew and one character."""

from collections.abc import Sequence

from bstprep.model.campaign import Campaign, Duel, Fight
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.names import counted, listed
from bstprep.model.words import APPROACHES, ATTRIBUTES, HARM_PENALTY, HUMOURS
from bstprep.rules.humours import edges_of, unknown_edges
from bstprep.rules.scoring import rating
from bstprep.views.phrases import badges, clock_lines, harm_words, hurts
from bstprep.views.screen import Block, Grid, Para, Screen, beads, gauge

# A 24-line terminal, less the command and the next prompt.
ONE_SCREEN = 22


def _clock_head(encounter: Encounter, number: int, clock: Clock) -> Para:
    tags: list[str] = [clock.kind] if clock.kind != "tier" else []
    if not clock.is_open:
        tags.append("full")
    elif encounter.is_locked(clock):
        tags.append("locked")
    widest = max(each.size for each in encounter.clocks)
    pips = f"{beads(clock.filled, clock.size):<{widest}} {clock.filled}/{clock.size}"
    shifts = "".join(f" [{badge}]" for badge in badges(clock) if clock.is_open)
    tail = (f" ({', '.join(tags)})" if tags else "") + shifts
    return Para(tail, f"{number:>2} {pips} {clock.name}", hang=3)


def _clock_detail(clock: Clock) -> list[Para]:
    lines = [*clock_lines(clock), *([("Notes", clock.notes)] if clock.notes else [])]
    return [Para(f"{label}: {text}" if label else text, indent=3, hang=0) for label, text in lines]


def encounter_view(encounter: Encounter) -> list[Block]:
    segments = counted(sum(clock.size for clock in encounter.clocks), "segment")
    blocks: list[Block] = [Para(f": tier {encounter.tier}, {segments}", encounter.name)]
    blocks += [Para(encounter.notes, hang=0)] if encounter.notes else []
    for number, clock in enumerate(encounter.clocks, 1):
        blocks += [Para(), _clock_head(encounter, number, clock), *_clock_detail(clock)]
    return blocks


def _crew_grid(campaign: Campaign, crew: Sequence[Character]) -> Grid:
    rows = [["", "Card", "Stress", "Armor", "Harm"]]
    for who in crew:
        state = [*(["retired"] if who.is_retired else []), *hurts(who)]
        state += [f"trauma: {', '.join(who.trauma)}"] if who.trauma and not campaign.fight else []
        rows.append(
            [
                who.name,
                beads(who.ticks, campaign.rules.card_clock),
                f"{who.stress}/{who.max_stress}",
                f"{len(who.armor_left)} left" if who.armor else "none",
                "; ".join(state) or "-",
            ]
        )
    return Grid(rows)


def _humours_grid(campaign: Campaign, cast: Sequence[Character]) -> Grid:
    rows = [["", "P/T/C", "Blood", "Sweat", "Tears", "Wounds"]]
    for who in cast:
        pools = (f"{who.humours[h]}/{campaign.fullest(who, h)}" for h in HUMOURS)
        ratings = "/".join(str(rating(campaign.rules, who, each)) for each in APPROACHES)
        rows.append([who.name + " (GM)" * campaign.is_npc(who), ratings, *pools, str(who.wounds)])
    return Grid(rows, right=(2, 3, 4, 5))


def _duel_view(campaign: Campaign, duel: Duel) -> list[Block]:
    cast = [who for who in campaign.everyone if who.name in duel.cast]
    blocks: list[Block] = [Para(f": turn {duel.turn}, on {duel.environment} ground", "Duel")]
    blocks.append(_humours_grid(campaign, cast))
    if duel.holder:
        goal = f" ({duel.goal})" if duel.goal else ""
        blocks.append(Para(f"{duel.holder} holds the turn{goal}. In: {listed(duel.bought_in)}."))
    return blocks


def fight_view(campaign: Campaign, fight: Fight, screen: Screen) -> list[Block]:
    """With as much of each open clock's text as fits on one screen."""
    encounter = campaign.encounter()
    crew = [who for who in campaign.everyone if who.name in fight.crew]
    below: list[Block] = [_crew_grid(campaign, crew)]
    if not encounter.open_clocks:
        below.append(Para("The fight is won. Close it with: bstprep fight end"))
    elif fight.waiting:
        below.append(Para(", ".join(fight.waiting) + ".", "Yet to act: "))
    for gives, names in (("effect", fight.set_up_effect), ("position", fight.set_up_position)):
        below += [Para(f"Set up for +1 {gives}: {', '.join(names)}.")] if names else []
    below += _duel_view(campaign, campaign.duel) if campaign.duel else []
    for depth in (4, 1, 0):
        blocks: list[Block] = [Para(f": round {fight.round}", encounter.name)]
        for number, clock in enumerate(encounter.clocks, 1):
            blocks.append(_clock_head(encounter, number, clock))
            if clock.is_open and not encounter.is_locked(clock):
                blocks += _clock_detail(clock)[:depth]
        if len(screen.lines(blocks + below)) <= ONE_SCREEN:
            break
    return blocks + below


def long_clocks_view(title: str, clocks: Sequence[LongClock]) -> list[Block]:
    rows = [[c.name + f" ({c.owner})" * bool(c.owner), gauge(c.filled, c.size)] for c in clocks]
    return [Para(), Para(head=title), Grid(rows, titled=False)] if clocks else []


def _downtime_view(campaign: Campaign) -> list[Block]:
    if not (downtime := campaign.downtime):
        return []
    rows = []
    for who in campaign.active:
        done = [each.notes or each.what for each in downtime.done if each.who == who.name]
        deeds = ", ".join("free recovery" if deed == "free" else deed for deed in done)
        rows.append([who.name, deeds or "nothing yet"])
    return [Para(), Para(head="Downtime so far"), Grid(rows, titled=False)] if rows else []


def campaign_view(campaign: Campaign) -> list[Block]:
    crew, session = campaign.crew, campaign.session
    night = f"{'night' if session.open else 'after night'} {session.number}"
    facts = [night] if session.number else []
    facts += ["downtime"] * bool(campaign.downtime) + ["at war"] * crew.at_war
    facts += [
        f"{n} {what}" for what, n in (("coin", crew.coin), ("rep", crew.rep)) if n is not None
    ]
    blocks: list[Block] = [Para(f": {', '.join(facts)}" if facts else "", campaign.name)]
    if not campaign.characters:
        blocks.append(Para("No characters yet. Add one with: bstprep pc add NAME"))
    if scoundrels := [who for who in campaign.characters if who.plays_blades]:
        blocks += [Para(), _crew_grid(campaign, scoundrels)]
    in_duel = campaign.duel.cast if campaign.duel else []
    cast = [who for who in campaign.everyone if who.plays_duels or campaign.is_npc(who)]
    if cast := [who for who in cast if who.name not in in_duel]:
        blocks += [Para(), _humours_grid(campaign, cast)]
    blocks += [Para(), *_duel_view(campaign, campaign.duel)] if campaign.duel else []
    blocks += _downtime_view(campaign)
    blocks += long_clocks_view("Projects", campaign.projects)
    blocks += long_clocks_view("Faction clocks", campaign.factions)
    if campaign.encounters:
        names = (
            e.name + " (won)" * (bool(e.clocks) > bool(e.open_clocks)) for e in campaign.encounters
        )
        blocks += [Para(), Para(listed(names), "Encounters: ")]
    return blocks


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
