"""The fight as the odds see it: a crew rolling in turn along one line of segments."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.model.wording import counted, listed
from bstprep.model.words import EFFECTS, POSITIONS, RESULTS, Effect, Position
from bstprep.rules.fights.roll import best_action
from bstprep.rules.fights.ticks import shifted, ticks_dealt, ticks_taken

TYPICAL_DICE = 2
TYPICAL_CREW = 4


class Fighter(NamedTuple):
    sheet: Character
    dice: int
    has_acted: bool = False


class Stretch(NamedTuple):
    """The segments from `start` up to `end` belong to one clock.

    `dealt` and `taken` give the ticks for each result, and no roll carries past `stop`.
    """

    start: int
    end: int
    stop: int
    dealt: tuple[int, ...]
    taken: tuple[int, ...]


class Battle(NamedTuple):
    """`clocks` are the open ones, in the order they are attacked."""

    rules: Ruleset
    clocks: Sequence[Clock]
    crew: Sequence[Fighter]
    position: Position = "risky"
    effect: Effect = "standard"
    typical: bool = False

    @property
    def opening(self) -> list[int]:
        """Who is still to act in a round already begun."""
        waiting = [n for n, fighter in enumerate(self.crew) if not fighter.has_acted]
        return waiting if len(waiting) < len(self.crew) else []

    def stretches(self) -> list[Stretch]:
        left = [clock.size - clock.filled for clock in self.clocks]
        before_final = sum(n for n, c in zip(left, self.clocks, strict=True) if c.kind != "final")
        stretches, start = [], 0
        for number, clock in enumerate(self.clocks):
            standing, end = self.clocks[number:], start + left[number]
            position, _ = shifted(self.position, POSITIONS, sum(c.position for c in standing))
            effect, _ = shifted(self.effect, EFFECTS, sum(c.effect for c in standing))
            spills = self.rules.spill_ticks and clock.kind != "final"
            dealt = tuple(ticks_dealt(self.rules, effect, result) for result in RESULTS)
            taken = tuple(ticks_taken(self.rules, position, result) for result in RESULTS)
            stretches.append(Stretch(start, end, before_final if spills else end, dealt, taken))
            start = end
        return stretches


def usual_dice(who: Character) -> int:
    return who.actions[best_action(who)] if who.has_actions else TYPICAL_DICE


def muster(
    campaign: Campaign | None,
    encounter: Encounter,
    dice: Sequence[int] = (),
    position: Position = "risky",
    effect: Effect = "standard",
    names: Sequence[str] = (),
) -> Battle:
    """Who fights: those named, those in the fight, the campaign's crew, or a typical one."""
    sheets: list[Character] = []
    acted: list[str] = []
    if campaign:
        fight = campaign.fight
        sheets = campaign.scoundrels
        if fight and fight.encounter == encounter.name and fight.crew:
            sheets, acted = (
                [who for who in campaign.everyone if who.name in fight.crew],
                fight.acted,
            )
        if chosen := [campaign.who(typed).name for typed in names]:
            sheets = [who for who in campaign.everyone if who.name in chosen]
        elif len(sheets) != len(dice) == len(campaign.characters) and not acted:
            sheets = campaign.characters
    typical = not sheets
    if typical:
        size = len(dice) if len(dice) > 1 else TYPICAL_CREW
        sheets = [Character(name=f"Scoundrel {number + 1}") for number in range(size)]
    if len(dice) not in (0, 1, len(sheets)):
        raise Refused(
            f"--dice gives {counted(len(dice), 'pool')} for {counted(len(sheets), 'character')} "
            f"({listed(who.name for who in sheets)}). Give one each, or one for all."
        )
    if len(sheets) > limits.FIGHTERS_IN_ODDS:
        raise Refused(
            f"Odds are worked out for {limits.FIGHTERS_IN_ODDS} characters at most, and there "
            f"are {len(sheets)}. Name who fights with --with."
        )
    pools = [*dice] * (len(sheets) if len(dice) == 1 else 1) or map(usual_dice, sheets)
    crew = [Fighter(who, pool, who.name in acted) for who, pool in zip(sheets, pools, strict=True)]
    rules = campaign.rules if campaign else Ruleset()
    return Battle(rules, encounter.open_clocks, crew, position, effect, typical)
