"""The night's sheet. Its front is the score and its fights, and its back the rules and ledger."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from math import ceil
from typing import Any

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, ClockTrigger, Encounter
from bstprep.model.score import PreparedScore
from bstprep.model.words import ATTRIBUTES
from bstprep.odds.battle import muster
from bstprep.odds.forecast import forecast
from bstprep.rules.crew import next_step
from bstprep.rules.defences import granted, treatment_dice
from bstprep.rules.entanglements import ENTANGLEMENT_TABLE
from bstprep.rules.prep.ideas import Suggestion
from bstprep.rules.scores import EXPOSURES, rep_for
from bstprep.views.crew_words import upgrade_names
from bstprep.views.forecast import forecast_line, minutes_words
from bstprep.views.ideas import cost_words
from bstprep.views.ledger import ledger, target_of
from bstprep.views.paper.card_sheets import Page
from bstprep.views.paper.marks import clock_state, duel_rules, tick_tables
from bstprep.views.phrases import CREDITS, badges, joined, sentence, trigger_words
from bstprep.views.score import against_words, payoff_words, plan_words, way_words

_IN_THE_ORDER_OF_PLAY = ("each_round", "fuse", "attacked", "half", "full")
# The front's height, counted in the rows that one clock of a fight takes.
_MOST_ROWS = {"airy": 10, "roomy": 12, "full": 14.3, "crowded": 15.9}
_LETTERS_IN_A_ROW = 400
_MOST_THREADS = 4


def _triggers(clock: Clock) -> list[ClockTrigger]:
    """With its reaction, its move and its ending among them, and the ending last."""
    told = [
        ClockTrigger(when="attacked", on=clock.reacts_on, text=clock.reaction),
        ClockTrigger(when="half", text=clock.move),
        ClockTrigger(when="full", text=clock.on_fill),
    ]
    triggers = (each for each in (*told, *clock.triggers) if each.has_outcome)
    return sorted(triggers, key=lambda each: (_IN_THE_ORDER_OF_PLAY.index(each.when), each.round))


def _cues(clock: Clock, first_in_the_fight: str) -> list[tuple[str, str, str]]:
    """Each moment at which it acts, the words to read out, and what to mark."""
    cues = []
    for moment, group in groupby(_triggers(clock), lambda each: trigger_words(each)[0]):
        triggers = list(group)
        silent = (each.model_copy(update={"text": ""}) for each in triggers)
        marks = (trigger_words(each, clock.mark or first_in_the_fight)[1] for each in silent)
        cues.append((moment, joined(sentence(each.text) for each in triggers), joined(marks)))
    return cues


def _fight(campaign: Campaign, fight: Encounter, is_alone: bool) -> dict[str, Any]:
    first = next((who.name for who in campaign.scoundrels), "")
    under_way = campaign.fight
    length = ""
    # A fight that is over, or can never be won, has no forecast.
    with suppress(Refused):
        expected = forecast(battle := muster(campaign, fight))
        length = forecast_line(battle, expected) if is_alone else minutes_words(expected.minutes)
    return {
        "encounter": fight,
        "badges": [badges(clock, campaign.action_names.renamed) for clock in fight.clocks],
        "cues": [_cues(clock, first) for clock in fight.clocks],
        "states": [clock_state(fight, clock) for clock in fight.clocks],
        "length": length if fight.open_clocks else "",
        "round": under_way.round if under_way and under_way.encounter == fight.name else 1,
    }


def _record(campaign: Campaign) -> dict[str, str]:
    """What the crew and each of its members has in words. Their numbers are in the ledger."""
    crew = campaign.crew
    kept = {"lair": [crew.lair], "claims": crew.claims, "upgrades": upgrade_names(crew)}
    sheets = {crew.name or "The crew": {"type": [crew.type], **kept}}
    for who in campaign.active:
        sheets[who.name] = {"items": who.items, "friend": [who.friend], "rival": [who.rival]}
    return {
        name: "; ".join(f"{key}: {', '.join(words)}" for key, words in keys.items() if any(words))
        for name, keys in sheets.items()
    }


def _fullness(score: PreparedScore | None, fights: Sequence[Encounter], foot: Sequence[str]) -> str:
    """A guess at how full the front is, which decides the size of its type."""
    rows = sum(0.5 + len(fight.clocks) for fight in fights)
    # A score adds its story and its obstacles. A fight alone shows each clock's tell instead.
    rows += 3 + 2 * ceil(len(score.clocks) / 3) if score else 0.3 * rows
    rows += sum(map(len, foot)) / _LETTERS_IN_A_ROW
    return next((word for word, most in _MOST_ROWS.items() if rows <= most), "packed")


def night_sheet(
    campaign: Campaign,
    score: PreparedScore | None,
    fights: Sequence[Encounter],
    ideas: Sequence[Suggestion],
) -> list[Page]:
    """Its two sides."""
    is_running = score and campaign.score and score.clocks == campaign.score.clocks
    clocks = [clock for fight in fights for clock in fight.clocks]
    target = target_of(campaign, score, fights)
    record = _record(campaign)
    threads = [thread.text for thread in campaign.threads[-_MOST_THREADS:]]
    danger = score.danger.name if score and score.danger else None
    ideas = [each._replace(name="the danger") if each.name == danger else each for each in ideas]
    dealt, (heading, *taken) = tick_tables(campaign.rules)
    context = {
        "campaign": campaign,
        "score": score,
        "fullness": _fullness(score, fights, [*threads, *record.values()]),
        "threads": threads,
        "record": record,
        "against": against_words(score) if score else "",
        "plan": plan_words(score) if score else "",
        "payoff": payoff_words(score) if score else "",
        "ticks": {clock.name: clock.filled for clock in campaign.score_clocks if is_running},
        "way_words": partial(way_words, campaign=campaign),
        "fights": [_fight(campaign, fight, is_alone=not score) for fight in fights],
        "clocks": clocks,
        "triggers": [trigger for clock in clocks for trigger in _triggers(clock)],
        "target": target.name,
        "rep": rep_for(campaign, target.tier) if score or fights else None,
        # Best first in both, so that a shift of -1 is always one row down.
        "tick_tables": [dealt, [heading, *reversed(taken)]],
        "ideas": [(idea, cost_words(idea, "").strip("[]")) for idea in ideas],
        "advance": next_step(campaign.crew),
        "powers": [each for who in campaign.active for each in campaign.powers(who)],
        "healers": [who.name for who in campaign.active if granted(campaign, who, "heals_self")],
        "treatment": treatment_dice(campaign, campaign.active[0]) if campaign.active else [],
        "exposures": EXPOSURES,
        "entanglements": ENTANGLEMENT_TABLE,
        "duel_rules": duel_rules(campaign.rules),
        "attributes": ATTRIBUTES,
        "ledger": ledger(campaign, score, fights),
        "notice": CREDITS,
    }
    return [Page(side, context, ["night"]) for side in ("night-front.html", "night-back.html")]
