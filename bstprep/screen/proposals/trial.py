"""Playing a proposal on a copy that holds no secret, to show its player what is at stake."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bstprep.app.recording import played
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.events import Event
from bstprep.rules.dice import Dice
from bstprep.screen.proposals.form import Form, Picks
from bstprep.views.narrate import narrate
from bstprep.views.players import players_clock
from bstprep.views.players.events import UNSEEN
from bstprep.views.terminal import Para

# Whatever the pool, the fronts of these give every result that it can come to.
_SAMPLES = tuple(
    (first, *[rest] * (limits.DICE - 1)) for first, rest in ((1, 1), (4, 4), (6, 1), (6, 6))
)
_COSTS = ("forbidden", "stress", "trauma", "paid", "harm_taken", "retired")


class Trial(NamedTuple):
    """`pool` is None when nothing is rolled. `stakes` are by result, from the worst."""

    pool: int | None
    stakes: dict[str, str]
    terms: str
    costs: list[str]

    @property
    def dice(self) -> int:
        """How many are thrown. A pool of none throws two."""
        return 0 if self.pool is None else self.pool or 2


def _as_seen(encounter: Encounter, clock: Clock) -> Clock:
    """A hidden clock keeps only the locks that it holds, because the screen shows those too."""
    face = players_clock(encounter, clock)
    if not clock.hidden:
        return face
    filled = 0 if clock.is_open else 1
    return Clock(
        name=UNSEEN, kind=face.kind, size=1, filled=filled, guards=face.guards, hidden=True
    )


def as_players_know(campaign: Campaign) -> Campaign:
    """Without hidden clocks' rules, any trigger, or anything that is only prepared."""
    known: dict[str, object] = {"encounters": [], "prepared_scores": []}
    for key in ("projects", "factions", "score_clocks"):
        known[key] = [clock for clock in getattr(campaign, key) if not clock.hidden]
    if campaign.fight:
        enemy = campaign.encounter()
        clocks = [_as_seen(enemy, clock) for clock in enemy.clocks]
        known["encounters"] = [enemy.model_copy(update={"clocks": clocks})]
        # Each trial copies every sheet, so those with no part in the fight are left behind.
        present = {*campaign.fight.crew, *(campaign.duel.cast if campaign.duel else ())}
        known["characters"] = [
            c for c in campaign.characters if c.name in present or c.pending_harm
        ]
    return campaign.model_copy(update=known)


def _sure_costs(runs: Sequence[Sequence[Event]]) -> list[str]:
    """Those that are the same whatever the dice say."""
    costs = [e for e in runs[0] if e["type"] in _COSTS and all(e in run for run in runs)]
    told = (block for block in narrate(costs, live=False) if isinstance(block, Para))
    return [re.sub("[●○]+ ", "", block.head + block.text) for block in told]


def _terms(event: Mapping[str, Any]) -> str:
    """Position and effect after the shifts, and what each shift came from."""
    if "position" not in event:
        return ""
    terms = f"{event['position'].title()} position"
    if event["effect"]:
        terms += f", {event['effect']} effect"
    shifts = [
        f"{shift['source']} {shift[scale]:+} {scale}"
        for shift in event["shifts"]
        for scale in ("position", "effect")
        if shift[scale]
    ]
    return f"{terms} ({'; '.join(shifts)})" if shifts else terms


def stated_pool(picks: Picks) -> int | None:
    return int(picks["pool"]) if "pool" in picks else None


def try_out(form: Form, picks: Picks) -> Trial:
    """It raises whatever the rules refuse."""
    moves = [form.move(picks, Dice(pool=stated_pool(picks), spare=each)) for each in _SAMPLES]
    runs = [played(form.campaign, [move]).events for move in moves]
    told: list[Mapping[str, Any]] = [e for run in runs for e in run if e["type"] == form.event]
    rolled = [event for event in told if event["roll"]]
    if not rolled:
        return Trial(None, {}, "", _sure_costs(runs))
    outcomes = {event["roll"]["result"]: form.outcome(event) for event in rolled}
    stakes = {result: words for result, words in outcomes.items() if words}
    return Trial(rolled[0]["roll"]["pool"], stakes, _terms(rolled[0]), _sure_costs(runs))
