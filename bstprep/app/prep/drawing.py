"""Drawing a whole score for a campaign, or for none."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bstprep.app import encounters, typed
from bstprep.app.asking import Question
from bstprep.app.prep.fights import Scene
from bstprep.app.prep.stock import stock_for
from bstprep.app.story import moments
from bstprep.app.table import Table
from bstprep.model.campaign import Campaign
from bstprep.model.content import ANY
from bstprep.model.faction import Faction
from bstprep.model.score import PLANS, PreparedScore
from bstprep.model.spelling import fold
from bstprep.model.words import word
from bstprep.rules.encounters.deck import luck
from bstprep.rules.encounters.faction_theme import suggested_theme
from bstprep.rules.prep import leads, own_hook
from bstprep.rules.prep.leads import Lead
from bstprep.rules.prep.plan import Plan
from bstprep.rules.prep.story import Brief, choose_job, draw_story, in_turn
from bstprep.rules.prep.targets import in_a_sentence
from bstprep.views.recap_gm import open_entanglement

_TOP_TIER = 6
_NEWEST_THREADS = 3
# Their people keep to themselves, so none are invented to meddle in the crew's affairs.
_REMOTE = ("wastes", "undercity")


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


class Storyteller:
    """Turns a lead into a score's story, with the campaign's own factions as its targets."""

    def __init__(self, table: Table, campaign: Campaign | None) -> None:
        self.table = table
        self.library = table.library(campaign)
        self.has_campaign = campaign is not None
        self.campaign = campaign or Campaign(name="?")
        self.themes = [name for name in self.library.stocked_themes() if name != ANY] or [ANY]
        entanglement = open_entanglement(moments(table.game)) if campaign else []
        self.troubles = list(leads.from_trouble(self.campaign, entanglement))

    def theme_of(self, faction: Faction) -> str:
        """Blank if neither its sheet nor its name says."""
        if faction.theme:
            return self.library.theme_name(faction.theme)
        return suggested_theme(faction.name, self.themes)

    def _ask_theme(self, faction: Faction) -> None:
        """The answer is saved, so that it is asked only once."""
        from bstprep.rules.corrections import Setting
        from bstprep.rules.factions import set_faction

        prompt = f"Which theme suits {in_a_sentence(faction.name)}? ({', '.join(self.themes)})"
        faction.theme = self.table.ask(Question(prompt, self.library.theme_name, self.themes))
        self.table.play(set_faction, faction.name, [Setting("theme", faction.theme)])

    def _target(self, lead: Lead, theme: str, seed: int, taken: Collection[str]) -> Faction | None:
        """The lead's own, or else one that is no friend of the crew. None means a new one."""
        named = leads.sheet_called(self.campaign, lead.faction)
        named = named or leads.faction_named_in(lead.thread, self.campaign.faction_sheets)
        if named and not (lead.thread and named.status > 0):
            return named
        if lead.faction and not named:
            return None
        foes = [each for each in self.campaign.faction_sheets if each.status <= 0]
        busy = {*taken, *(fold(score.target) for score in self.campaign.prepared_scores)}
        foes.sort(key=lambda each: (fold(each.name) in busy, luck(seed, each.name)))
        if not theme:
            return next((each for each in foes if fold(each.name) not in taken), None)
        suited = next((each for each in foes if self.theme_of(each) == theme), None)
        return suited or next((each for each in foes if not self.theme_of(each)), None)

    def _theme(self, lead: Lead, sheet: Faction | None, wanted: str, seed: int) -> str:
        if not sheet:
            is_city_work = lead.after or lead.thread or self.campaign.crew.type
            themes = [each for each in self.themes if not (is_city_work and each in _REMOTE)]
            return wanted or in_turn(themes or self.themes, seed)[0]
        if not self.theme_of(sheet) and wanted:
            sheet = sheet.model_copy(update={"theme": wanted})
            self.table.warn(f"{sheet.name} has no theme, so it is taken for {wanted} here.")
        theme, guess = encounters.faction_theme(self.library, sheet)
        if guess:
            self.table.warn(guess)
        return theme

    def story(
        self,
        lead: Lead,
        request: Request,
        seed: int,
        used: Sequence[str] = (),
        taken: Collection[str] = (),
    ) -> PreparedScore:
        """`used` are jobs to avoid besides those played, and `taken` are targets to avoid."""
        campaign = self.campaign
        wanted = request.theme or (lead.theme if lead.theme in self.themes else "")
        sheet = self._target(lead, wanted, seed, taken)
        if sheet and not self.theme_of(sheet) and self.table.console.can_ask:
            self._ask_theme(sheet)
            sheet = self._target(lead, wanted, seed, taken)
        # The GM's own hook says nothing of any theme's people, so theirs are the plain sort.
        plain = ANY if request.hook and not sheet else ""
        theme = request.theme or self._theme(lead, sheet, wanted or plain, seed)
        if self.has_campaign and not lead.why and not request.hook:
            why = "They are no friend of the crew." if sheet else "The target is a new one."
            lead = lead._replace(why=why)
        usual_tier = sheet.tier if sheet else min(campaign.crew.tier + 1, _TOP_TIER)
        # A seed that is saved and not yet played draws the same job again.
        saved = [each.job for each in campaign.prepared_scores if each.seed != str(seed)]
        stock = stock_for(self.library, theme)
        brief = Brief(
            lead._replace(faction=sheet.name) if sheet else lead,
            usual_tier if request.tier is None else request.tier,
            campaign.crew.type,
            leads.leader_of(campaign, sheet) if sheet else "",
            typed.label(request.place),
            request.plan and word(request.plan, PLANS, "plan"),
            [*used, *campaign.past_jobs, *saved],
        )
        if not request.hook:
            return draw_story(stock, choose_job(stock, brief, seed), brief, seed)
        place = brief.place or own_hook.place_in(request.hook, stock) or "The target's ground"
        job = own_hook.job_for(typed.prose(request.hook), stock)
        return draw_story(stock, job, brief._replace(place=place), seed)


def _lead(teller: Storyteller, request: Request, faction: Faction | None, seed: int) -> Lead:
    """One of the campaign's reasons for a score that suits what the GM asked for."""
    campaign = teller.campaign
    if request.hook:
        faction = faction or leads.faction_named_in(request.hook, campaign.faction_sheets)
        theme = suggested_theme(request.hook, teller.themes)
        return Lead(faction=faction.name if faction else "", theme=theme)

    def suits(lead: Lead) -> bool:
        if faction:
            return fold(lead.faction) == fold(faction.name)
        sheet = leads.sheet_called(campaign, lead.faction)
        return request.theme in ("", teller.theme_of(sheet) if sheet else lead.theme)

    found = [*teller.troubles, *leads.from_grudges(campaign)]
    found += leads.from_threads(campaign)[:_NEWEST_THREADS]
    found = list(filter(suits, found))
    if faction and not found:
        return Lead(f"You asked for {in_a_sentence(faction.name)}.", faction.name)
    planned = {fold(score.target) for score in campaign.prepared_scores}
    return leads.by_urgency([x for x in found if fold(x.faction) not in planned] or found, seed)


def draw_plan(table: Table, campaign: Campaign | None, request: Request, seed: int) -> Plan:
    teller = Storyteller(table, campaign)
    request = request._replace(theme=request.theme and teller.library.theme_name(request.theme))
    lead = _lead(teller, request, encounters.faction_of(campaign, request.faction), seed)
    score = teller.story(lead, request, seed)
    return Plan(score, Scene(table, campaign, score).draw_all(request.minutes, int(score.seed)))
