"""A fight as a Markov chain: where it can stand, and where each step takes it from there.

A *standing* is how full the clocks are and which have passed their half. Standings are numbered
as they are met, so only those that the fight can reach cost anything. Every move between them
comes from `mechanics`, as in play.
"""

from collections import defaultdict
from typing import NamedTuple

from bstprep.model.encounter import Clock
from bstprep.model.words import RESULTS
from bstprep.odds.battle import Battle, Fighter, is_counted
from bstprep.rules.dice import chances
from bstprep.rules.fights import mechanics
from bstprep.rules.fights.mechanics import Fallout, Fills

START = 0
# No character has a blank name, so it can stand for whoever is rolling.
_ROLLER = ""


class Roll(NamedTuple):
    """`set_up` shifts its position and effect. `weaknesses` is its extra effect on each clock."""

    dice: int
    set_up: tuple[int, int]
    weaknesses: tuple[int, ...]


class Step(NamedTuple):
    """A roll by the fighter at `turn`, or with no turn, the end of a round like number `what`."""

    turn: int | None
    what: Roll | int


class Hit(NamedTuple):
    """What one step marks on one character."""

    ticks: int = 0
    stress: int = 0
    armor_barred: bool = False

    @property
    def hurts(self) -> bool:
        return bool(self.ticks or self.stress)


class Blow(NamedTuple):
    """What one step marks on the crew.

    The last place in `ticks` and `stress` is for whoever rolled, and the rest are by fighter.
    """

    ticks: tuple[int, ...]
    stress: tuple[int, ...]
    armor_barred: bool

    def hits(self, turn: int | None) -> list[Hit]:
        """By fighter, when the one at `turn` rolled."""
        *ticks, rollers_ticks = self.ticks
        *stress, rollers_stress = self.stress
        if turn is not None:
            ticks[turn] += rollers_ticks
            stress[turn] += rollers_stress
        return [Hit(*marks, self.armor_barred) for marks in zip(ticks, stress, strict=True)]


class Move(NamedTuple):
    chance: float
    to: int
    blow: Blow


def _counted(clock: Clock) -> Clock:
    """The clock without the triggers that the odds ignore, so that there are fewer standings."""
    triggers = [trigger for trigger in clock.triggers if is_counted(trigger) or trigger.stress]
    if len(triggers) == len(clock.triggers) and not clock.move:
        return clock
    return clock.model_copy(update={"triggers": triggers, "move": ""})


def _roll(fighter: Fighter, clocks: list[Clock], set_up: tuple[int, int]) -> Roll:
    gains = (mechanics.weakness(c, mechanics.best_weakness(c, fighter.sheet)) for c in clocks)
    return Roll(fighter.dice, set_up, tuple(gains))


def _schedule(battle: Battle, clocks: list[Clock]) -> tuple[list[Step], int]:
    """Every step until the rounds are all alike, then one of those rounds, and where it starts."""
    triggers = [trigger for clock in clocks for trigger in clock.triggers]
    fuses = [trigger.round + 1 for trigger in triggers if trigger.when == "fuse"]
    starts = [trigger.round for trigger in triggers if trigger.when == "each_round"]
    alike_from = max([1, *fuses, *starts])
    crew = battle.crew
    number = battle.round
    steps = list[Step]()
    turns = [turn for turn, fighter in enumerate(crew) if not fighter.has_acted]
    set_ups = {turn: fighter.set_up for turn, fighter in enumerate(crew) if any(fighter.set_up)}
    first_to_fire: dict[tuple[bool, ...], int] = {}
    while True:
        repeats = len(turns) == len(crew) and not set_ups and number >= alike_from
        start = len(steps)
        for turn in turns:
            steps.append(Step(turn, _roll(crew[turn], clocks, set_ups.pop(turn, (0, 0)))))
        fired = tuple(mechanics.fires_in_round(trigger, number) for trigger in triggers)
        if any(fired):
            steps.append(Step(None, first_to_fire.setdefault(fired, number)))
        if repeats:
            return steps, start
        turns = list(range(len(crew)))
        number = number + 1


class Chain:
    """`clocks` are in file order, and `wanted` is the crew's order of attack.

    After its last step the fight goes back to step `loop`.
    """

    def __init__(self, battle: Battle) -> None:
        place = {name: number for number, name in enumerate(battle.listed)}
        in_file = sorted(
            range(len(battle.clocks)), key=lambda n: place.get(battle.clocks[n].name, 0)
        )
        self.battle = battle
        self.clocks = [_counted(battle.clocks[number]) for number in in_file]
        self.wanted = tuple(in_file.index(number) for number in range(len(in_file)))
        self.steps, self.loop = _schedule(battle, self.clocks)

        # By standing.
        self.fills: list[Fills] = []
        self.halved: list[frozenset[int]] = []
        self.open: list[frozenset[int]] = []
        # The moves that have been asked for, by kind of step and then by standing.
        self.met: defaultdict[Roll | int, dict[int, list[Move]]] = defaultdict(dict)

        self._names = [fighter.sheet.name for fighter in battle.crew]
        self._unhurt = tuple(0 for _ in battle.crew)
        self._armor_bans = {n for n, clock in enumerate(self.clocks) if "armor" in clock.forbids}
        self._answering = {
            n for n, c in enumerate(self.clocks) if any(t.when == "attacked" for t in c.triggers)
        }
        self._chances = {fighter.dice: chances(fighter.dice).values() for fighter in battle.crew}
        self._numbers: dict[tuple[Fills, frozenset[int]], int] = {}
        self._rows: dict[tuple[frozenset[int], tuple[int, int]], tuple[tuple[int, ...], ...]] = {}
        self._outcomes: dict[tuple[int, int, tuple[int, int]], list[tuple[int, Blow]]] = {}
        self._number(mechanics.fills_of(self.clocks), mechanics.halved_of(self.clocks))

    def after(self, step: int) -> int:
        return step + 1 if step + 1 < len(self.steps) else self.loop

    def target(self, standing: int, wanted: tuple[int, ...]) -> int | None:
        return mechanics.default_target(self.clocks, self.fills[standing], wanted)

    def moves(self, standing: int, target: int, what: Roll | int) -> list[Move]:
        """Where a step can lead. Results that come to the same thing are one move."""
        merged: dict[tuple[int, Blow], float] = {}
        if isinstance(what, Roll):
            position, effect = what.set_up
            outcomes = self._attacks(standing, target, (position, effect + what.weaknesses[target]))
            for outcome, chance in zip(outcomes, self._chances[what.dice], strict=True):
                merged[outcome] = merged.get(outcome, 0.0) + chance
        else:
            fallout = mechanics.round_end(self.clocks, self.fills[standing], what)
            merged[self._outcome(standing, fallout, 0, ())] = 1.0
        moves = [Move(chance, *outcome) for outcome, chance in merged.items() if chance]
        self.met[what][standing] = moves
        return moves

    def _attacks(
        self, standing: int, target: int, bonus: tuple[int, int]
    ) -> list[tuple[int, Blow]]:
        """Each result's standing and blow. `bonus` is the roller's own shifts."""
        if (standing, target, bonus) not in self._outcomes:
            fills = self.fills[standing]
            halved = self.halved[standing]
            spill = self.battle.rules.spill_ticks
            outcomes = list[tuple[int, Blow]]()
            before = None
            for result, dealt, taken in zip(RESULTS, *self._ticks(standing, bonus), strict=True):
                # Unless the clock answers an attack, results with the same ticks end the same way.
                if (dealt, taken) != before or target in self._answering:
                    then = mechanics.attack(
                        self.clocks, fills, halved, target, result, dealt, spill
                    )
                    outcome = self._outcome(standing, then, taken, (_ROLLER,))
                outcomes.append(outcome)
                before = dealt, taken
            self._outcomes[standing, target, bonus] = outcomes
        return self._outcomes[standing, target, bonus]

    def _ticks(self, standing: int, bonus: tuple[int, int]) -> tuple[tuple[int, ...], ...]:
        key = self.open[standing], bonus
        if key not in self._rows:
            position, effect = mechanics.shifts(self.clocks, self.fills[standing])
            self._rows[key] = self.battle.tick_rows(position + bonus[0], effect + bonus[1])
        return self._rows[key]

    def _outcome(
        self, standing: int, fallout: Fallout, taken: int, attackers: tuple[str, ...]
    ) -> tuple[int, Blow]:
        to = self._number(fallout.fills, self.halved[standing].union(fallout.halves))
        # Harm is answered after the roll's own ticks land, so a ban that they end does not count.
        barred = not self._armor_bans.isdisjoint(self.open[to])
        if not fallout.firings:
            return to, Blow((*self._unhurt, taken), (*self._unhurt, 0), barred)
        stress = dict.fromkeys([*self._names, _ROLLER], 0)
        ticks = stress | {_ROLLER: taken}
        for clock, trigger, *_ in fallout.firings:
            for name in mechanics.victims(self.clocks[clock], trigger, self._names, attackers):
                ticks[name] += trigger.ticks
                stress[name] += trigger.stress
        return to, Blow(tuple(ticks.values()), tuple(stress.values()), barred)

    def _number(self, fills: Fills, halved: frozenset[int]) -> int:
        if (known := self._numbers.get((fills, halved))) is not None:
            return known
        still_open = frozenset(mechanics.still_open(self.clocks, fills))
        # Once a clock is full, it no longer matters whether it stopped at its half on the way.
        number = self._numbers.setdefault((fills, halved & still_open), len(self.fills))
        if number == len(self.fills):
            self.fills.append(fills)
            self.halved.append(halved & still_open)
            self.open.append(still_open)
        self._numbers[fills, halved] = number
        return number
