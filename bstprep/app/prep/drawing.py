"""Drawing a whole score for a campaign, or for none."""

from functools import cache
from typing import NamedTuple

from bstprep.app import encounters
from bstprep.app.prep.fights import Scene, shape_fights
from bstprep.app.prep.stock import stock_for
from bstprep.app.story import moments
from bstprep.app.table import Table
from bstprep.model.campaign import Campaign
from bstprep.model.content import ANY
from bstprep.model.spelling import fold
from bstprep.rules.prep.leads import Lead, choose_lead
from bstprep.rules.prep.plan import Plan
from bstprep.rules.prep.story import draw_story, in_turn
from bstprep.views.recap_gm import open_entanglement

_TOP_TIER = 6


class Request(NamedTuple):
    """What the GM asked for. What is left blank comes from the campaign, or from chance."""

    faction: str = ""
    tier: int | None = None
    theme: str = ""
    minutes: int | None = None
    seed: int | None = None
    hook: str = ""
    place: str = ""
    plan: str = ""


def _used_jobs(campaign: Campaign, seed: int) -> list[str]:
    """A seed that is saved and not yet played draws the same job again."""
    waiting = [each.job for each in campaign.prepared_scores if each.seed != str(seed)]
    return [*campaign.past_jobs, *waiting]


def draw_plan(table: Table, campaign: Campaign | None, request: Request, seed: int) -> Plan:
    library = table.library(campaign)
    theme = library.theme_name(request.theme) if request.theme else ""
    faction = encounters.faction_of(campaign, request.faction)
    sheets = {fold(each.name): each for each in campaign.faction_sheets} if campaign else {}

    @cache
    def theme_of(name: str) -> tuple[str, str]:
        return encounters.faction_theme(library, sheets[fold(name)])

    lead = Lead()
    if campaign:
        trouble = open_entanglement(moments(table.game))
        lead = choose_lead(campaign, trouble, lambda f: theme_of(f.name)[0], seed, faction, theme)
    sheet = sheets.get(fold(lead.faction))
    if sheet and not theme:
        theme, guess = theme_of(sheet.name)
        if guess:
            table.warn(guess)
    stocked = [name for name in library.stocked_themes() if name != ANY] or [ANY]
    theme = theme or (lead.theme if lead.theme in stocked else in_turn(stocked, seed)[0])
    usual_tier = min(campaign.crew.tier + 1, _TOP_TIER) if campaign else 1
    tier = request.tier if request.tier is not None else sheet.tier if sheet else usual_tier
    stock = stock_for(library, theme)
    used = _used_jobs(campaign, seed) if campaign else []
    score = draw_story(stock, lead, tier, seed, used)
    score.theme = theme
    if campaign and not score.why:
        score.why = "Nothing in the campaign points to a target, so this one is new."
    wanted = shape_fights(campaign, tier, lead.boss, request.minutes, seed)
    return Plan(score, Scene(table, campaign, score).draw_all(wanted, seed))
