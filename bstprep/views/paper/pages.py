"""What goes on each full page. A page runs on to as many sheets as it needs."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Edge
from bstprep.model.encounter import Encounter
from bstprep.model.words import ATTRIBUTES, BEATS, CATASTROPHE, HOME_GROUND, OWN_HUMOUR
from bstprep.rules.duels.humours import edges_of, recoup_amount, unknown_edges
from bstprep.rules.duels.scoring import rating
from bstprep.views.forecast import forecast_line
from bstprep.views.paper.cards import card_clocks, harm_slots
from bstprep.views.paper.flow import line_ends
from bstprep.views.phrases import AT_ZERO, RECOUP, WOUNDS, hurts
from bstprep.views.story import Moment, highlights

if TYPE_CHECKING:
    from bstprep.odds.balance import Balance
    from bstprep.odds.harm_odds import Outlook


class Page(NamedTuple):
    template: str
    context: Mapping[str, Any]


def gm_page(encounter: Encounter, seen: "Outlook | None", footer: str = "") -> Page:
    odds = None
    if seen and seen.battle.clocks:
        from bstprep.views.odds import assumptions, bins, harm_rows

        odds = {
            "line": forecast_line(seen.battle, seen.forecast),
            "bars": bins(seen.rounds, 8),
            "rows": harm_rows(seen),
            "assumptions": assumptions(seen)[2:],
        }
    return Page("encounter.html", {"encounter": encounter, "odds": odds, "footer": footer})


def _approaches(campaign: Campaign, who: Character, edges: Sequence[Edge]) -> list[dict[str, Any]]:
    return [
        {
            "name": approach,
            "rating": rating(campaign.rules, who, approach),
            "unwounded": who.approaches[approach],
            "ground": HOME_GROUND[approach],
            "beats": BEATS[approach],
            "humour": humour,
            "points": who.humours[humour],
            "most": campaign.fullest(who, humour),
            "recoup": recoup_amount(campaign.rules, who, humour, edges),
            "ways": RECOUP[humour],
            "at_zero": AT_ZERO[humour],
        }
        for approach, humour in OWN_HUMOUR.items()
    ]


def _pencil_lines(who: Character, extra_lines: int) -> int:
    """About as many ruled lines as reach the foot of the page."""
    written = [who.notes, ", ".join(who.scars), ", ".join(who.lost_reputation)]
    used = extra_lines + sum(len(line_ends(text, 44)) for text in written if text)
    used += 2 * sum(harm.level == CATASTROPHE for harm in who.harm)
    free = 34 - 15 * who.plays_blades - 7 * who.plays_duels
    return max(0, free - ceil(0.85 * used) - len(line_ends(who.name + who.alias, 19)))


def sheet_page(campaign: Campaign, who: Character, edges: Sequence[Edge]) -> Page:
    projects = [project for project in campaign.projects if project.owner == who.name]
    context = {
        "campaign": campaign,
        "who": who,
        "attributes": ATTRIBUTES,
        "harm": harm_slots(who),
        "card": card_clocks(who, campaign.rules.card_clock),
        "approaches": _approaches(campaign, who, edges),
        "edges": [(edge.name, edge.text) for edge in edges_of(who, edges)]
        + [(name, "") for name in unknown_edges(who, edges)],
        "wound": WOUNDS.get(who.wounds, ""),
        "projects": projects,
        "pencil_lines": _pencil_lines(who, len(projects) + len(who.gear) + len(who.talents)),
    }
    return Page("sheet.html", context)


def recap_page(campaign: Campaign, night: Sequence[Moment]) -> Page:
    titles = (e["title"] for m in night for e in m.events if e["type"] == "session_started")
    context = {
        "campaign": campaign,
        "night": night[0].night if night else 0,
        "day": night[0].day if night else "",
        "title": next(titles, ""),
        "lines": highlights(night),
        "crew": [(who, hurts(who)) for who in campaign.active],
        "clocks": campaign.long_clocks,
    }
    return Page("recap.html", context)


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
