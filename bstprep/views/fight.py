"""A fight under way, on the terminal."""

from bstprep.model.campaign import Campaign
from bstprep.model.fight import Fight
from bstprep.rules.fights.firing import due_this_round
from bstprep.views.duel import duel_view
from bstprep.views.encounter import clock_detail, clock_head
from bstprep.views.encounter import encounter_view as encounter_view
from bstprep.views.narrate.clocks import due_words
from bstprep.views.overview import crew_grid
from bstprep.views.terminal import Block, Para, Screen, gauge

# A 24-line terminal, less the command and the next prompt.
ONE_SCREEN = 22


def round_end_words(campaign: Campaign) -> list[str]:
    """What each clock, hidden or not, will do as this round ends."""
    return [due_words(doings) for doings in due_this_round(campaign)]


def fight_view(campaign: Campaign, fight: Fight, screen: Screen) -> list[Block]:
    """With as much of each open clock's text as fits on one screen."""
    encounter = campaign.encounter()
    crew = [who for who in campaign.everyone if who.name in fight.crew]
    below: list[Block] = [crew_grid(campaign, crew)]
    if not encounter.open_clocks:
        below.append(Para("The fight is won. Close it with: bstprep fight end"))
    elif fight.waiting:
        below.append(Para(", ".join(fight.waiting) + ".", "Yet to act: "))
    if due := round_end_words(campaign):
        below.append(Para(", ".join(due) + ".", "At this round's end: "))
    for gives, names in (("effect", fight.set_up_effect), ("position", fight.set_up_position)):
        below += [Para(f"Set up for +1 {gives}: {', '.join(names)}.")] if names else []
    if alone := [f"{each.name} {gauge(each.filled, each.size)}" for each in campaign.score_clocks]:
        below.append(Para(", ".join(alone) + ".", "This score: "))
    below += duel_view(campaign, campaign.duel) if campaign.duel else []
    for depth in (None, 1, 0):
        blocks: list[Block] = [Para(f": round {fight.round}", encounter.name)]
        for number, clock in enumerate(encounter.clocks, 1):
            blocks.append(clock_head(encounter, number, clock, campaign.action_names.renamed))
            if clock.is_open and not encounter.is_locked(clock):
                blocks += clock_detail(clock, rules_first=depth == 1)[:depth]
        if len(screen.lines(blocks + below)) <= ONE_SCREEN:
            break
    return blocks + below
