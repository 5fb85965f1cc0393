"""The whole campaign on the terminal."""

from collections.abc import Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import LongClock
from bstprep.model.wording import listed
from bstprep.views.duel import duel_view, humours_grid
from bstprep.views.phrases import hurts
from bstprep.views.terminal import Block, Grid, Para, beads, gauge


def crew_grid(campaign: Campaign, crew: Sequence[Character]) -> Grid:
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
        blocks += [Para(), crew_grid(campaign, scoundrels)]
    in_duel = campaign.duel.cast if campaign.duel else []
    cast = [who for who in campaign.everyone if who.plays_duels or campaign.is_npc(who)]
    if cast := [who for who in cast if who.name not in in_duel]:
        blocks += [Para(), humours_grid(campaign, cast)]
    blocks += [Para(), *duel_view(campaign, campaign.duel)] if campaign.duel else []
    blocks += _downtime_view(campaign)
    blocks += long_clocks_view("Projects", campaign.projects)
    blocks += long_clocks_view("Faction clocks", campaign.factions)
    if campaign.encounters:
        names = (
            e.name + " (won)" * (bool(e.clocks) > bool(e.open_clocks)) for e in campaign.encounters
        )
        blocks += [Para(), Para(listed(names), "Encounters: ")]
    return blocks
