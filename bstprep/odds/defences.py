"""How the crew answers harm in the odds, and what that costs them."""

from typing import NamedTuple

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
