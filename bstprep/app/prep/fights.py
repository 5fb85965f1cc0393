"""A score's fights: how many, how big, and drawn for its place."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bstprep.app import encounters
from bstprep.app.prep.stock import stock_for
from bstprep.app.table import Table
from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.content import ClockEffect
from bstprep.model.encounter import Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.model.score import PreparedScore
from bstprep.odds.battle import muster
from bstprep.odds.forecast import forecast
from bstprep.rules.encounters.deck import Slot, effect_name, luck, rules_of
from bstprep.rules.encounters.generate import Recipe, blank_clocks
from bstprep.rules.prep.leads import sheet_called
from bstprep.rules.prep.targets import worded

# Unless the GM names a time, the fights together stay near this, so that the rest fits a night.
_USUAL_MINUTES = 50
# A fight's effects can stretch or shrink it by about this share.
_GIVE = 0.15
_FIRST_CUE = "Start it if the crew is caught on the way in, or chooses to fight."
_LAST_CUE = "Start it when the danger clock fills, or if {villain} catches the crew at the job."
_ONLY_CUE = "Start it when the danger clock fills, or if the crew is caught or takes on {villain}."

_SPECIAL = Slot("special")
_HAZARD = Slot("hazard")
_BOSS = Slot("boss")
# The clocks of each fight beyond its tier's.
Shape = tuple[tuple[Slot, ...], ...]
_USUAL: tuple[Shape, ...] = (
    ((_SPECIAL,), (_SPECIAL, _HAZARD, _BOSS)),
    ((_SPECIAL,), (_HAZARD, _BOSS)),
    ((_SPECIAL, _HAZARD, _BOSS),),
    ((_HAZARD, _BOSS),),
)
# These are drawn only to fit a time.
_OTHERS: tuple[Shape, ...] = (
    ((_SPECIAL, _SPECIAL), (_SPECIAL, _SPECIAL, _HAZARD, _BOSS)),
    ((_BOSS,),),
)


class Wanted(NamedTuple):
    """One fight to draw."""

    extras: tuple[Slot, ...]
    minutes: int | None = None


def _plain_minutes(campaign: Campaign | None, tier: int, extras: tuple[Slot, ...]) -> float:
    clocks = blank_clocks(Recipe(tier, extras), campaign.rules if campaign else Ruleset())
    try:
        return forecast(muster(campaign, Encounter(name="?", clocks=clocks))).minutes
    except Refused:
        # With house rules or a crew that have no odds, size is still a guide.
        return 1.5 * sum(clock.size for clock in clocks)


def _shape_fights(
    campaign: Campaign | None, tier: int, minutes: int | None, seed: int
) -> list[Wanted]:
    """With `minutes`, each fight gets its share of them."""
    shapes = (*_USUAL, *_OTHERS) if minutes else _USUAL
    kinds = {extras for shape in shapes for extras in shape}
    plain = {extras: _plain_minutes(campaign, tier, extras) for extras in kinds}
    length = {shape: sum(plain[extras] for extras in shape) for shape in shapes}
    if minutes:
        near = [shape for shape in shapes if abs(minutes / length[shape] - 1) <= _GIVE]
        options = near or [min(shapes, key=lambda shape: abs(minutes / length[shape] - 1))]
        options = [shape for shape in options if shape in _USUAL] or options
    else:
        options = [shape for shape in shapes if length[shape] <= _USUAL_MINUTES] or [shapes[-1]]
    chosen = options[luck(seed, "fights") % len(options)]
    share = minutes / length[chosen] if minutes else 0
    return [Wanted(extras, math.ceil(share * plain[extras]) or None) for extras in chosen]


class Scene:
    """Draws fights with one score's own people, in its own place."""

    def __init__(self, table: Table, campaign: Campaign | None, score: PreparedScore) -> None:
        self.game = table.game
        self.campaign = campaign
        self.score = score
        sheet = sheet_called(campaign, score.target)
        self.faction = sheet.name if sheet else ""
        stock = stock_for(table.library(campaign), score.theme)
        self.prep = stock.own
        self.job = stock.job_of(score)
        self.place = stock.place_called(score.place)

    def _cast(self, slot: Slot) -> Slot:
        """The hazard is the place's own, and the boss is the villain of the hook."""
        if slot == _HAZARD and self.place.hazard:
            face = {"name": self.place.hazard.name, "kind": "hazard"}
            effect = ClockEffect.model_validate(rules_of(self.place.hazard) | face)
            return slot._replace(effect=effect)
        if slot == _BOSS and self.score.villain:
            text = worded("Fights for {target}.", self.score)
            return slot._replace(name=self.score.villain, text=text, manner=self.job.manner)
        return slot

    def _draw(
        self, wanted: Wanted, index: int, fights: Sequence[Encounter], count: int, seed: int
    ) -> Encounter:
        """The one at `index` of `count`. It shares no effect with these `fights`."""
        score = self.score
        is_last = index == count - 1
        taken = [effect_name(clock) for fight in fights for clock in fight.clocks]
        taken += [clock.name for clock in score.clocks]
        request = encounters.Request(
            tier=score.tier,
            extras=tuple(map(self._cast, wanted.extras)),
            theme=score.theme,
            faction=self.faction,
            seed=seed,
            minutes=wanted.minutes,
            scene=[*self.place.scene, "story: score"],
            avoid=[*self.prep.avoid, *self.place.avoid, *taken],
            people=worded(self.job.foes, score),
        )
        fight = encounters.draw(self.game, self.campaign, request).encounter
        names = self.place.fights or ["The first fight", "The last fight"]
        fight.name = names[-1 if is_last else 0]
        cue = _ONLY_CUE if count == 1 else _LAST_CUE if is_last else _FIRST_CUE
        fight.notes = f"{worded(cue, score)} {self.prep.enemy}".strip()
        return fight

    def redraw(
        self, fights: Sequence[Encounter], index: int, minutes: int | None, seed: int
    ) -> Encounter:
        """Another of the same shape, in which whatever was hidden stays hidden."""
        clocks = fights[index].clocks
        extras = tuple(Slot(c.kind) for c in clocks if c.kind not in ("tier", "final"))
        fight = self._draw(Wanted(extras, minutes), index, fights, len(fights), seed)
        was = {c.kind if c.kind == "boss" else c.name: c for c in clocks}
        for clock in fight.clocks:
            if old := was.get(clock.name) or was.get(clock.kind):
                clock.hidden = old.hidden
                clock.shown_as = old.shown_as
        return fight

    def draw_all(self, minutes: int | None, seed: int) -> list[Encounter]:
        """The last is drawn first, because it matters most."""
        wanted = _shape_fights(self.campaign, self.score.tier, minutes, seed)
        fights = list[Encounter]()
        for index in reversed(range(len(wanted))):
            own_seed = luck(seed, f"fight {len(fights)}") % 100_000
            fights.insert(0, self._draw(wanted[index], index, fights, len(wanted), own_seed))
        return fights
