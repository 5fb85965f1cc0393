"""A prepared score on the terminal, for the GM's eyes."""

import re
from collections.abc import Collection, Sequence
from itertools import zip_longest

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.score import PreparedScore, ScoreClock, ScorePlan
from bstprep.model.spelling import fold
from bstprep.model.wording import counted
from bstprep.odds.battle import muster_all
from bstprep.odds.forecast import Forecast, added_up, forecast
from bstprep.rules.prep.plan import Plan, plan_under_way
from bstprep.rules.prep.targets import in_a_sentence
from bstprep.views.forecast import crew_words, minutes_words
from bstprep.views.phrases import joined, sentence
from bstprep.views.terminal import Block, Grid, Para, beads

_DETAILS = {
    "assault": "where they attack",
    "deception": "what the lie is",
    "stealth": "where they get in",
    "occult": "what power they call on",
    "social": "whom they know there",
    "transport": "what they travel in, and by which way",
}


class ScoreOutlook:
    """The forecast of a score's fights. `words` sums it up, or says why there is none."""

    def __init__(self, campaign: Campaign | None, plan: Plan) -> None:
        self.forecasts: list[Forecast] = []
        self.minutes: float | None = 0
        self.words = ""
        if campaign and plan != plan_under_way(campaign):
            # Armor comes back when the score starts.
            campaign = campaign.model_copy(update={"between_scores": True})
        try:
            battles = muster_all(campaign, plan.fights)
            self.forecasts = [forecast(battle) for battle in battles]
        except Refused as error:
            self.minutes = None
            self.words = f"none. {error.cause}"
        if self.forecasts:
            fights = f"{counted(len(battles), 'fight')} for {crew_words(battles[0])}"
            _, _, harm, self.minutes = added_up(self.forecasts)
            self.words = f"{fights}: about {minutes_words(self.minutes)}, and {harm:.2f} harm each."


def way_words(way: str, campaign: Campaign | None) -> str:
    """With the table's own name for the action that it starts with."""
    renamed = campaign.action_names.renamed if campaign else {}
    return re.sub(r"^\w+(?=:)", lambda found: renamed.get(fold(found[0]), found[0]).title(), way)


def payoff_words(score: ScorePlan) -> str:
    """Everything that success brings."""
    loot = " in fee and loot" if score.job and score.tier > 1 else ""
    return joined(
        [
            f"{score.coin} coin{loot}." if score.coin else "",
            sentence(score.payoff),
            sentence(score.debt),
            f"Success clears {score.clears_heat} heat." if score.clears_heat else "",
            f"Success raises their status by {score.eases}." if score.eases else "",
            "Success closes the thread." if score.settles else "",
            score.stake,
        ]
    )


def plan_words(score: ScorePlan) -> str:
    return f"{score.plan.title()}. Ask the players {_DETAILS[score.plan]}." if score.plan else ""


def against_words(score: ScorePlan) -> str:
    against = f"against {in_a_sentence(score.target)}, " if score.target else ""
    return f"{against}tier {score.tier}"


def _clock(clock: ScoreClock, label: str, filled: int, campaign: Campaign | None) -> list[Para]:
    filled = min(filled, clock.size)
    head = f"{label}{beads(filled, clock.size)} {filled}/{clock.size} {clock.name}"
    lines = [Para(f". {clock.text}" if clock.text else "", head, hang=3)]
    details = [" ".join(way_words(way, campaign) for way in clock.ways), clock.notes]
    details.append(f"When it fills: {clock.on_fill}" if clock.on_fill else "")
    return [*lines, *(Para(text, indent=3, hang=0) for text in details if text)]


def _fight(number: int, fight: Encounter, expected: Forecast | None) -> list[Para]:
    named = (
        f"{c.name} ({c.size}{'' if c.kind == 'tier' else f', {c.kind}'})" for c in fight.clocks
    )
    length = f", about {minutes_words(expected.minutes)}" if expected else ""
    head = Para(length, f"Fight {number}: {fight.name}", hang=3)
    details = [fight.notes, f"{', '.join(named)}."]
    return [head, *(Para(text, indent=3, hang=0) for text in details if text)]


def score_view(
    campaign: Campaign | None, plan: Plan, outlook: ScoreOutlook, parts: Collection[str] = ()
) -> list[Block]:
    """The whole score, or its heading and some of its `parts`."""
    score = plan.score
    is_running = campaign is not None and plan == plan_under_way(campaign)
    ticks = {c.name: c.filled for c in campaign.score_clocks} if campaign and is_running else {}

    def line(label: str, text: str) -> list[Para]:
        return [Para(text, f"{label}: ")] if text else []

    sections = {
        "why": line("Why", score.why),
        "hook": line("Hook", score.hook),
        "place": line("Place", joined([sentence(score.place), score.place_text])),
        "plan": line("Plan", plan_words(score)),
        "obstacles": [
            para
            for number, each in enumerate(score.obstacles, 1)
            for para in _clock(each, f"{number:>2} ", ticks.get(each.name, 0), campaign)
        ],
        "danger": _clock(score.danger, "Danger: ", ticks.get(score.danger.name, 0), campaign)
        if score.danger
        else [],
        "twist": line("Twist (secret)", score.twist),
        "payoff": line("Payoff", payoff_words(score)),
        "notes": line("Notes", score.notes),
        "fights": [
            para
            for number, each in enumerate(zip_longest(plan.fights, outlook.forecasts), 1)
            for para in _fight(number, *each)
        ],
    }
    blocks: list[Block] = [Para(f": {against_words(score)}", score.name)]
    for part, paras in sections.items():
        if paras and (not parts or part in parts):
            has_gap = not parts and part in ("obstacles", "danger", "fights")
            blocks += [Para(), *paras] if has_gap else paras
    if not parts or "fights" in parts:
        blocks += line("Forecast", outlook.words)
    return blocks


def scores_view(campaign: Campaign, plans: Sequence[Plan]) -> list[Block]:
    if not plans:
        return [Para("No score is prepared. Draw and save one with: bstprep prep --save")]
    rows = [("Score", "Target", "Place", "Fights")]
    for plan in plans:
        name = plan.score.name + (" (under way)" if plan == plan_under_way(campaign) else "")
        rows.append((name, plan.score.target, plan.score.place, counted(len(plan.fights), "fight")))
    return [Grid(rows)]


def jobs_view(scores: Sequence[PreparedScore]) -> list[Block]:
    blocks = list[Block]()
    for number, score in enumerate(scores, 1):
        terms = f": {against_words(score)}, for {score.coin} coin"
        blocks += [
            Para(terms, f"{number}  {score.name}", hang=3),
            Para(score.hook, indent=3, hang=0),
        ]
        blocks += [Para(score.why, indent=3, hang=0, tone="dim")] if score.why else []
        blocks.append(Para())
    return [
        *blocks,
        Para("Draw one in full with: jobs 2. For the players: print jobs.", tone="dim"),
    ]
