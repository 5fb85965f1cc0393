"""What hits do to the crew's sheets: the note card fills, armor is spent and stress is marked.

Each fighter has a chance for every sheet that they can come to. A sheet is the ticks on the open
card clock, the armor boxes left, the harms that have got through, and the stress.
"""

from functools import cache
from math import prod

import numpy as np

from bstprep.model.events.parts import sum_of
from bstprep.odds.battle import TYPICAL_DICE, Battle, Defences, Fighter, Toll
from bstprep.odds.chain import Hit
from bstprep.odds.roll_by_roll import Chances, trimmed
from bstprep.rules.defences import USUAL_ATTRIBUTE
from bstprep.rules.dice import face_chances
from bstprep.rules.fights.mechanics import resistance_cost

# What resisting costs for each chance in `face_chances`: a kept 1 to 6, and a critical.
_COSTS = (*(resistance_cost(kept, False) for kept in range(1, 7)), resistance_cost(6, True))
# A trauma freezes stress. Two places follow the levels of stress: the chance of a trauma, and
# that chance times the stress that it froze, which is all that an average needs.
_TRAUMA = -2
_FROZEN = -1


class Sheets:
    """Harm is answered with armor first, and then by resisting if the fighter dares.

    Harms that get through are counted up to `most_harms`.
    """

    def __init__(self, battle: Battle, defences: Defences, most_harms: int = 1) -> None:
        self._battle = battle
        self._defences = defences
        self._crew = [fighter.sheet for fighter in battle.crew]
        self._armor = [len(who.armor_left) if defences.armor else 0 for who in self._crew]
        self._stress = [who.stress if defences.resist else 0 for who in self._crew]
        highest = max(max(who.max_stress - 1, who.stress) for who in self._crew)
        self._levels = range(highest + 1 if defences.resist else 1)
        places = len(self._levels) + 2
        self._shape = battle.rules.card_clock, max(self._armor) + 1, most_harms + 1, places
        self._marking = cache(self._marking_of)
        self._resisting = np.array([self._resisting_by(*each) for each in enumerate(battle.crew)])
        self._hurt = ~self._resisting.any(axis=2).reshape(-1, 1, 1, 1, places)

    def start(self) -> Chances:
        """By fighter, their sheet once the harm now pending is answered."""
        chances = np.zeros((len(self._crew), prod(self._shape)))
        for n, who in enumerate(self._crew):
            fresh = np.zeros((1, *self._shape))
            fresh[0, 0, self._armor[n], 0, self._stress[n]] = 1
            ticks = who.ticks + who.pending_harm * self._shape[0]
            hit = Hit(ticks, 0, bool(self._battle.armor_barred_by))
            self.land(chances[n : n + 1], fresh.reshape(1, -1), hit, slice(n, n + 1))
        return chances

    def land(self, into: Chances, chances: Chances, hit: Hit, who: slice) -> None:
        """As in play, a trigger's stress is marked before the harm is answered."""
        sheets = chances.reshape(len(chances), -1, *self._shape)
        if hit.stress and self._defences.resist:
            sheets = _restressed(sheets, self._marking(hit.stress)[who])
        for done in range(0, hit.ticks, self._shape[0]):
            ticks = min(hit.ticks - done, self._shape[0])
            filled = self._answered(sheets[:, :, -ticks:], hit.armor_barred, who)
            sheets = np.concatenate([filled, sheets[:, :, :-ticks]], axis=2)
        into += sheets.reshape(chances.shape)

    def harms(self, chances: Chances) -> list[list[float]]:
        """By fighter, the chance of each number of harms."""
        sheets = chances.reshape(-1, *self._shape)[..., :_FROZEN]
        return [trimmed(own) for own in sheets.sum(axis=(1, 2, 4))]

    def tolls(self, chances: Chances) -> list[Toll]:
        tolls = []
        for n, own in enumerate(chances.reshape(-1, *self._shape)):
            armor = own[..., :_FROZEN].sum(axis=(0, 2, 3))
            stress = own.sum(axis=(0, 1, 2))
            marked = stress @ [*self._levels, 0, 1] - self._stress[n] * stress[:_FROZEN].sum()
            spent = armor @ (self._armor[n] - np.arange(len(armor)))
            harm = own[:, :, 1:, :_FROZEN].sum()
            tolls.append(Toll(*map(float, (spent, marked, min(1, stress[_TRAUMA]), min(1, harm)))))
        return tolls

    def _answered(self, sheets: Chances, armor_barred: bool, who: slice) -> Chances:
        """After one harm each. The axes are fighter, standing, ticks, armor, harms and stress."""
        then = np.zeros(sheets.shape)
        bare = slice(None) if armor_barred else slice(1)
        if not armor_barred:
            then[:, :, :, :-1] = sheets[:, :, :, 1:]
        threatened = sheets[:, :, :, bare]
        hurt = threatened * self._hurt[who, None]
        answered = _restressed(threatened, self._resisting[who])
        answered[..., 1:, :] += hurt[..., :-1, :]
        answered[..., -1, :] += hurt[..., -1, :]
        then[:, :, :, bare] += answered
        return then

    def _marking_of(self, amount: int) -> Chances:
        """By fighter, what marking this much makes of each level of stress."""
        places = self._shape[-1]
        matrices = np.zeros((len(self._crew), places, places))
        matrices[:, _TRAUMA, _TRAUMA] = matrices[:, _FROZEN, _FROZEN] = 1
        for matrix, who in zip(matrices, self._crew, strict=True):
            for level in self._levels:
                if amount > 0 and level + amount >= who.max_stress:
                    matrix[level, _TRAUMA:] = 1, level + amount
                else:
                    matrix[level, max(0, level + amount)] = 1
        return matrices

    def _resisting_by(self, number: int, fighter: Fighter) -> Chances:
        """What a resistance roll makes of each level of stress. It is all 0 where they dare not."""
        who = fighter.sheet
        dice = who.attribute(USUAL_ATTRIBUTE) if who.has_actions else TYPICAL_DICE
        matrix = np.zeros(self._shape[-1:] * 2)
        if self._defences.resist:
            for cost, chance in zip(
                _COSTS, face_chances(dice + sum_of(fighter.resist_bonus)), strict=True
            ):
                matrix += chance * self._marking(cost)[number]
            matrix[matrix[:, _TRAUMA] > self._defences.risk] = 0
            matrix[_TRAUMA:] = 0
        return matrix


def _restressed(sheets: Chances, matrices: Chances) -> Chances:
    by_stress = sheets.reshape(len(sheets), -1, sheets.shape[-1])
    restressed: Chances = (by_stress @ matrices).reshape(sheets.shape)
    return restressed
