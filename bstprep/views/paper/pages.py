"""The GM's page for the crew, and the balance report."""

from typing import TYPE_CHECKING

from bstprep.model.campaign import Campaign
from bstprep.views.crew_words import status_words, tier_words, upgrade_names
from bstprep.views.paper.card_sheets import Page

if TYPE_CHECKING:
    from bstprep.odds.balance import Balance


def crew_page(campaign: Campaign) -> Page:
    factions = sorted(campaign.faction_sheets, key=lambda each: (each.status, -each.tier))
    context = {
        "campaign": campaign,
        "tier": tier_words(campaign),
        "upgrades": upgrade_names(campaign.crew),
        "abilities": campaign.abilities_of(None),
        "factions": [(f, status_words(f.status), campaign.clocks_of(f)) for f in factions],
        "other_clocks": [clock for clock in campaign.factions if not campaign.owner_of(clock)],
    }
    return Page("crew.html", context, ["marks", "night", "crew"])


def balance_page(report: "Balance") -> Page:
    from bstprep.odds.balance import FREE_MODES
    from bstprep.views.balance import assumptions, cells, findings, variants

    own, *_ = tables = variants(report)
    names = ["Your rules", *(title.removeprefix("With ") for title, _ in tables[1:])]
    lines = dict(zip(names, (rows for _, rows in tables), strict=True))
    plots = {
        "Harm for each character": {n: [r.harm for r in rows] for n, rows in lines.items()},
        "Rounds": {n: [r.rounds for r in rows] for n, rows in lines.items()},
        "Downtimes to heal": {
            f"free recovery: {mode}": waits
            for mode in FREE_MODES
            if max(waits := [row.downtimes[mode] for row in own.rows]) < float("inf")
        },
    }
    context = {
        "findings": findings(report),
        "plots": {title: series for title, series in plots.items() if series},
        "tables": [(title, cells(rows)) for title, rows in tables],
        "assumptions": assumptions(report),
    }
    return Page("balance.html", context)
