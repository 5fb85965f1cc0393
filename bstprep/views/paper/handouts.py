"""The pages that the players are given. Their templates get only what the players may see."""

from collections.abc import Iterable, Sequence
from typing import Any

from bstprep.model.campaign import Campaign, Crew
from bstprep.model.character import XP_BOXES, Character
from bstprep.model.content import Edge
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import ATTRIBUTES, BEATS, HARM_SLOTS, HOME_GROUND, OWN_HUMOUR
from bstprep.rules.duels.humours import edges_of, recoup_amount, unknown_edges
from bstprep.rules.duels.scoring import rating
from bstprep.views.paper.card_sheets import Page
from bstprep.views.paper.marks import as_handed_out, card_clocks, harm_slots
from bstprep.views.phrases import AT_ZERO, CREDITS, RECOUP, WOUNDS, hurts
from bstprep.views.players import long_clock_faces
from bstprep.views.recap import last_told_night, recap_of
from bstprep.views.story import Moment

_PENCIL_LINES = 3


def _common_knowledge(campaign: Campaign) -> Campaign:
    counts = {key: getattr(campaign.crew, key) for key in ("coin", "rep", "heat", "wanted")}
    return Campaign.model_construct(
        name=campaign.name,
        rules=Ruleset(card_clock=campaign.rules.card_clock),
        action_names=campaign.action_names.model_copy(update={"notes": ""}),
        crew=Crew(**counts),
    )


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
    who = as_handed_out(campaign, who)
    own = (clock for clock in long_clock_faces(campaign) if clock["owner"] == who.name)
    projects = [clock for clock in own if clock["kind"] == "project"]
    keeps_xp = campaign.tracks_xp and not campaign.is_npc(who)
    context = {
        "campaign": _common_knowledge(campaign),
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


def recap_page(campaign: Campaign, newest_first: Iterable[Moment]) -> Page:
    night = last_told_night(campaign, newest_first)
    titles = (e["title"] for each in night for e in each.events if e["type"] == "session_started")
    context = {
        "campaign": _common_knowledge(campaign),
        "night": night[0].night if night else 0,
        "day": night[0].day if night else "",
        "title": next(titles, ""),
        "chapters": recap_of(campaign, night),
        "crew": [(as_handed_out(campaign, who), hurts(who)) for who in campaign.active],
        "clocks": long_clock_faces(campaign),
    }
    return Page("recap.html", context)
