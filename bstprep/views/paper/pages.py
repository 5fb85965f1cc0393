"""What goes on each full page. A page runs on to as many sheets as it needs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.character import XP_BOXES, Character
from bstprep.model.content import Edge
from bstprep.model.words import ATTRIBUTES, BEATS, HARM_SLOTS, HOME_GROUND, OWN_HUMOUR
from bstprep.rules.duels.humours import edges_of, recoup_amount, unknown_edges
from bstprep.rules.duels.scoring import rating
from bstprep.views.crew_words import status_words, tier_words, upgrade_names
from bstprep.views.paper.handouts import as_equipped, players_campaign
from bstprep.views.paper.marks import card_clocks, harm_slots
from bstprep.views.phrases import AT_ZERO, CREDITS, RECOUP, WOUNDS, hurts
from bstprep.views.recap import last_told_night, recap_of
from bstprep.views.story import Moment

if TYPE_CHECKING:
    from bstprep.odds.balance import Balance

_PENCIL_LINES = 3


class Page(NamedTuple):
    template: str
    context: Mapping[str, Any]
    stylesheets: Sequence[str] = ("page-parts.css", "pages.css")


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


def _pencil_lines(who: Character, entries: int) -> int:
    """Fewer on a crowded sheet, so that ruled lines do not start another page."""
    entries += len(who.gear) + len(who.talents) + len(who.scars) + len(who.lost_reputation)
    entries += sum(map(bool, (who.coin or who.stash, who.load or who.items, who.friend, who.rival)))
    entries += 2 * (len(harm_slots(who)) - len(HARM_SLOTS))
    room = 7 if who.plays_blades and who.plays_duels else 14
    return max(0, min(_PENCIL_LINES, room - entries))


def sheet_page(campaign: Campaign, who: Character, edges: Sequence[Edge]) -> Page:
    abilities = campaign.abilities_of(who)
    who = as_equipped(campaign, who)
    projects = [project for project in campaign.projects if project.owner == who.name]
    keeps_xp = campaign.tracks_xp and not campaign.is_npc(who)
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
        "pencil_lines": _pencil_lines(who, len(abilities) + len(projects)),
        "abilities": [(campaign.ability_title(held), held.ability.text) for held in abilities],
        "xp": {track: who.xp_size[track] for track in XP_BOXES} if keeps_xp else {},
        "half": False,  # Campaigns' own copies of sheet.html ask.
        "notice": CREDITS,
    }
    return Page("sheet.html", context)


def crew_page(campaign: Campaign) -> Page:
    """The GM's, with hidden clocks."""
    crew = campaign.crew
    factions = sorted(campaign.faction_sheets, key=lambda each: (each.status, -each.tier))
    context = {
        "campaign": campaign,
        "tier": tier_words(campaign),
        "upgrades": [*crew.upgrades, *upgrade_names(crew)],
        "abilities": campaign.abilities_of(None),
        "factions": [(f, status_words(f.status), campaign.clocks_of(f)) for f in factions],
        "other_clocks": [clock for clock in campaign.factions if not campaign.owner_of(clock)],
    }
    return Page("crew.html", context, ["night.css"])


def recap_page(campaign: Campaign, newest_first: Iterable[Moment]) -> Page:
    night = last_told_night(campaign, newest_first)
    titles = (e["title"] for each in night for e in each.events if e["type"] == "session_started")
    seen = players_campaign(campaign)
    context = {
        "campaign": seen,
        "night": night[0].night if night else 0,
        "day": night[0].day if night else "",
        "title": next(titles, ""),
        "chapters": recap_of(campaign, night),
        "crew": [(who, hurts(who)) for who in (as_equipped(seen, each) for each in seen.active)],
        "clocks": seen.long_clocks,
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
