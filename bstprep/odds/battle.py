"""The fight as the odds see it: who rolls, with what, and against which clocks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.abilities import Ability
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, ClockTrigger, Encounter
from bstprep.model.events import Term
from bstprep.model.fight import Fight
from bstprep.model.ruleset import Ruleset
from bstprep.model.wording import counted, listed
from bstprep.model.words import EFFECTS, POSITIONS, RESULTS, Effect, Position
from bstprep.rules.defences import armor_for_blows, resistance_bonus, treatment_dice
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.tick_tables import shifted, ticks_dealt, ticks_taken

TYPICAL_DICE = 2
TYPICAL_CREW = 4
# The greatest chance of trauma at which a player still rolls to resist.
USUAL_RISK = 0.1


class Defences(NamedTuple):
    """With `resist`, stress is followed, so the stress that triggers deal is counted too."""

    armor: bool = False
    resist: bool = False
    risk: float = USUAL_RISK

    def as_tables_play(self) -> "Defences":
        return Defences(armor=True, resist=True, risk=self.risk)


class Toll(NamedTuple):
    """The average armor and stress that someone spends, and their chances of trauma and harm."""

    armor: float
    stress: float
    trauma: float
    harm: float


class Fighter(NamedTuple):
    """`set_up` is what a pending set-up adds to the position and effect of their next roll.

    The boxes and healing on `sheet` already allow for their `abilities`. The two bonuses are dice,
    for resisting harm from the note card and for a visit to a healer.
    """

    sheet: Character
    dice: int
    has_acted: bool = False
    set_up: tuple[int, int] = (0, 0)
    abilities: Sequence[Ability] = ()
    resist_bonus: Sequence[Term] = ()
    treatment_bonus: Sequence[Term] = ()


def is_counted(trigger: ClockTrigger) -> bool:
    """Whether it changes how long the fight lasts, or the ticks that it puts on cards."""
    return bool(trigger.ticks or trigger.clears or trigger.deals)


class Battle(NamedTuple):
    """`clocks` are the open ones. The crew attacks the first of them that is not locked.

    `listed` names them as the file has them, where that differs: spill and triggers go by it.
    """

    rules: Ruleset
    clocks: Sequence[Clock]
    crew: Sequence[Fighter]
    position: Position = "risky"
    effect: Effect = "standard"
    typical: bool = False
    round: int = 1
    listed: Sequence[str] = ()

    @property
    def opening(self) -> list[int]:
        """Who is still to act in a round already begun."""
        waiting = [n for n, fighter in enumerate(self.crew) if not fighter.has_acted]
        return waiting if len(waiting) < len(self.crew) else []

    @property
    def is_begun(self) -> bool:
        return self.round > 1 or bool(self.opening) or any(c.is_begun for c in self.clocks)

    @property
    def order(self) -> list[Clock]:
        """The clocks as they are attacked, each guard before what it guards."""
        order = mechanics.attack_order(self.clocks, range(len(self.clocks)))
        return [self.clocks[number] for number in order]

    def acting(self, does: Callable[[ClockTrigger], object]) -> list[str]:
        """The names of the clocks with such a trigger."""
        return [clock.name for clock in self.clocks if any(map(does, clock.triggers))]

    @property
    def healers(self) -> list[str]:
        return self.acting(lambda trigger: trigger.clears)

    @property
    def armor_barred_by(self) -> list[str]:
        fills = mechanics.fills_of(self.clocks)
        return [self.clocks[n].name for n in mechanics.forbidding(self.clocks, fills, "armor")]

    def tick_rows(self, position: int, effect: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The ticks dealt and taken on each result, under these shifts."""
        footing, _ = shifted(self.position, POSITIONS, position)
        force, _ = shifted(self.effect, EFFECTS, effect)
        return (
            tuple(ticks_dealt(self.rules, force, result) for result in RESULTS),
            tuple(ticks_taken(self.rules, footing, result) for result in RESULTS),
        )


def _is_before_a_score(campaign: Campaign) -> bool:
    return bool(campaign.downtime) or campaign.between_scores


def _sheets(campaign: Campaign, fight: Fight, pools: int, names: Sequence[str]) -> list[Character]:
    if chosen := [campaign.who(typed).name for typed in names]:
        return [who for who in campaign.everyone if who.name in chosen]
    fighting = [who for who in campaign.everyone if who.name in fight.crew]
    fit = [
        who for who in campaign.scoundrels if not who.out_of_score or _is_before_a_score(campaign)
    ]
    sheets = fighting or fit or campaign.scoundrels
    if len(sheets) != pools == len(campaign.characters) and not fight.acted:
        return campaign.characters
    return sheets


def _pools(sheets: Sequence[Character], dice: Sequence[int]) -> Sequence[int]:
    if not dice:
        return [who.actions[mechanics.best_action(who)] or TYPICAL_DICE for who in sheets]
    if len(dice) == 1:
        return [dice[0] for _ in sheets]
    if len(dice) != len(sheets):
        raise Refused(
            f"That is {counted(len(dice), 'pool')} for {counted(len(sheets), 'character')} "
            f"({listed(who.name for who in sheets)}).",
            hint="Give --dice one each, or one for all.",
        )
    return dice


def _fighter(campaign: Campaign | None, fight: Fight, who: Character, dice: int) -> Fighter:
    if not campaign:
        return Fighter(who, dice)
    if _is_before_a_score(campaign):
        # The fight will begin a score, which brings back all armor but special.
        spent = [box for box in who.armor_used if box == "special"]
        who = who.model_copy(update={"armor_used": spent})
    with_abilities = {
        "max_stress": campaign.stress_boxes(who),
        "healing_size": campaign.healing_segments(who),
        "healing_bonus": campaign.recovery_dice(who),
        "armor": armor_for_blows(campaign, who),
    }
    return Fighter(
        who.model_copy(update=with_abilities),
        dice,
        has_acted=who.name in fight.acted,
        set_up=(int(who.name in fight.set_up_position), int(who.name in fight.set_up_effect)),
        abilities=[held.ability for held in campaign.abilities_of(who)],
        resist_bonus=resistance_bonus(campaign, who),
        treatment_bonus=treatment_dice(campaign, who),
    )


def muster(
    campaign: Campaign | None,
    encounter: Encounter,
    dice: Sequence[int] = (),
    position: Position = "risky",
    effect: Effect = "standard",
    names: Sequence[str] = (),
) -> Battle:
    """Who fights: those named, those in the fight, the campaign's crew, or a typical one."""
    fight = campaign.fight if campaign else None
    if not fight or fight.encounter != encounter.name:
        fight = Fight(encounter=encounter.name)
    sheets = _sheets(campaign, fight, len(dice), names) if campaign else []
    typical = not sheets
    if typical:
        size = len(dice) if len(dice) > 1 else TYPICAL_CREW
        sheets = [Character(name=f"Scoundrel {number + 1}") for number in range(size)]
    pools = _pools(sheets, dice)
    if len(sheets) > limits.FIGHTERS_IN_ODDS:
        raise Refused(
            f"Odds are worked out for {limits.FIGHTERS_IN_ODDS} characters at most, and there "
            f"are {len(sheets)}.",
            hint="Name who fights with --with.",
        )
    crew = [_fighter(campaign, fight, *each) for each in zip(sheets, pools, strict=True)]
    rules = campaign.rules if campaign else Ruleset()
    clocks = [clock for clock in encounter.clocks if clock.is_open]
    return Battle(rules, clocks, crew, position, effect, typical, fight.round)


def muster_all(
    campaign: Campaign | None,
    encounters: Sequence[Encounter],
    dice: Sequence[int] = (),
    position: Position = "risky",
    effect: Effect = "standard",
    names: Sequence[str] = (),
) -> list[Battle]:
    """Fights that come one after another. Those who are in the first are in them all."""
    battles = []
    for encounter in encounters:
        battles.append(battle := muster(campaign, encounter, dice, position, effect, names))
        names = [] if battle.typical else [fighter.sheet.name for fighter in battle.crew]
    return battles
