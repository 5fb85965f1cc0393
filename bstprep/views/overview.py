"""The whole campaign on the terminal."""

from collections.abc import Sequence

from bstprep.model.campaign import HEAT_BOXES, Activity, Campaign, Downtime, Thread
from bstprep.model.character import Character
from bstprep.model.encounter import LongClock
from bstprep.model.faction import Faction
from bstprep.model.spelling import fold, name_key
from bstprep.model.wording import listed
from bstprep.rules.crew import on_offer
from bstprep.rules.downtime_left import activities_left, can_rest, useful_activities
from bstprep.rules.phases import spare_activities
from bstprep.views.character import ability_rows, absence
from bstprep.views.crew_words import long_clock_words, offer_words, status_words, tier_words
from bstprep.views.duel import duel_view, humours_grid
from bstprep.views.phrases import hurts
from bstprep.views.terminal import Block, Grid, Para, beads


def crew_grid(campaign: Campaign, crew: Sequence[Character]) -> Grid:
    rows = [["", "Card", "Stress", "Armor", "Harm"]]
    for who in crew:
        state = [*filter(None, [absence(who)]), *hurts(who)]
        state += [f"trauma: {', '.join(who.trauma)}"] if who.trauma and not campaign.fight else []
        card = beads(who.ticks, campaign.rules.card_clock)
        stress = f"{who.stress}/{campaign.stress_boxes(who)}"
        armor = f"{len(campaign.armor_left(who))} left" if campaign.armor_boxes(who) else "none"
        rows.append([who.name, card, stress, armor, "; ".join(state) or "-"])
    return Grid(rows)


def long_clocks_view(title: str, clocks: Sequence[LongClock]) -> list[Block]:
    rows = [[c.with_owner, long_clock_words(c)] for c in clocks]
    return [Para(), Para(head=title), Grid(rows, titled=False)] if clocks else []


def faction_tier(faction: Faction) -> str:
    return f"tier {faction.tier}" + (f" ({faction.hold} hold)" if faction.hold else "")


def factions_view(campaign: Campaign) -> list[Block]:
    rows = [
        [each.name, faction_tier(each), status_words(each.status), each.leader]
        for each in campaign.faction_sheets
    ]
    return [Para(), Para(head="Factions"), Grid(rows, titled=False)] if rows else []


def thread_words(thread: Thread) -> str:
    is_unsaid = thread.faction and name_key(thread.faction) not in fold(thread.text)
    return f"{thread.text} ({thread.faction})" if is_unsaid else thread.text


def threads_view(threads: Sequence[Thread]) -> list[Block]:
    return [Para(thread_words(each), f"{n}. ") for n, each in enumerate(threads, 1)]


def _deed(done: Activity) -> str:
    usual = {"free": "free recovery", "heat": "reduce heat", "train": f"train {done.track}".strip()}
    return done.notes or usual.get(done.what, done.what)


def _still_to_do(campaign: Campaign, downtime: Downtime, who: Character) -> str:
    if who.name in downtime.overindulged:
        return "overindulged, with the price to pick"
    rest = ["rest (free)"] if can_rest(campaign, who) else []
    rest += ["recoup (free)"] if campaign.has_spent_humours(who) else []
    if not (left := activities_left(campaign, who)):
        return "; ".join(rest) or "-"
    return "; ".join([*rest, f"{left} of {', '.join(useful_activities(campaign, who))}"])


def _downtime_view(campaign: Campaign) -> list[Block]:
    if not (downtime := campaign.downtime) or not campaign.active:
        return []
    rows = [["Downtime", "Can still do", "Done"]]
    for who in campaign.active:
        deeds = [_deed(each) for each in downtime.done if each.who == who.name]
        rows.append([who.name, _still_to_do(campaign, downtime, who), ", ".join(deeds) or "-"])
    if spare := spare_activities(campaign):
        rows.append(["Anyone", f"{len(spare)} more ({listed(dict.fromkeys(spare))})", ""])
    return [Para(), Grid(rows)]


def _crew_view(campaign: Campaign) -> list[Block]:
    crew = campaign.crew
    session = campaign.session
    night = f"{'night' if session.open else 'after night'} {session.number}"
    facts = [
        (night, session.number),
        ("downtime", campaign.downtime),
        ("at war", campaign.at_war),
        (tier_words(campaign), crew.tier or crew.hold == "weak"),
        (f"{crew.coin} coin", crew.coin is not None),
        (f"{crew.rep} rep", crew.rep is not None),
        (f"heat {crew.heat}/{HEAT_BOXES}", crew.heat is not None),
        (f"wanted level {crew.wanted}", crew.wanted),
    ]
    told = ", ".join(fact for fact, worth_telling in facts if worth_telling)
    blocks: list[Block] = [Para(f": {told}" if told else "", crew.name or campaign.name)]
    if (score := campaign.score) and (score.name or score.target) and not campaign.downtime:
        against = f"against {score.target}" if score.target else ""
        blocks.append(Para(", ".join(filter(None, [score.name, against])), "The score: "))
    if offer := on_offer(crew):
        blocks.append(Para(offer_words(offer)))
    if abilities := ability_rows(campaign, None):
        blocks.append(Grid(abilities, titled=False))
    return blocks


def people_view(campaign: Campaign, humours: bool = True) -> list[Block]:
    """Without `humours` it is shorter, for a table that has Blades sheets to show instead."""
    blocks = _crew_view(campaign)
    if not campaign.characters:
        blocks.append(Para("No characters yet. Add one with: bstprep pc add NAME"))
    if scoundrels := [who for who in campaign.characters if who.plays_blades]:
        blocks += [Para(), crew_grid(campaign, scoundrels)]
    in_duel = campaign.duel.cast if campaign.duel else []
    cast = [who for who in campaign.everyone if who.plays_duels or campaign.is_npc(who)]
    cast = [who for who in cast if who.name not in in_duel]
    if cast and (humours or not scoundrels):
        blocks += [Para(), humours_grid(campaign, cast)]
    blocks += [Para(), *duel_view(campaign, campaign.duel)] if campaign.duel else []
    return blocks + _downtime_view(campaign)


def encounter_names(campaign: Campaign) -> list[str]:
    return [
        f"{each.name} (won)" if each.won or (each.clocks and not each.open_clocks) else each.name
        for each in campaign.encounters
    ]


def campaign_view(campaign: Campaign, humours: bool = True) -> list[Block]:
    blocks = people_view(campaign, humours)
    blocks += long_clocks_view("This score", campaign.score_clocks)
    blocks += long_clocks_view("Projects", campaign.projects)
    blocks += factions_view(campaign)
    blocks += long_clocks_view("Faction clocks", campaign.factions)
    if campaign.threads:
        blocks += [Para(), Para(head="Threads"), *threads_view(campaign.threads)]
    if campaign.encounters:
        blocks += [Para(), Para(listed(encounter_names(campaign)), "Encounters: ")]
    if prepared := [score.name for score in campaign.prepared_scores]:
        blocks += [Para(), Para(listed(prepared), "Prepared scores: ")]
    return blocks
