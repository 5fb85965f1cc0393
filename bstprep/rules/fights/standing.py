"""How the fight stands between rolls."""

from bstprep.rules.fights.rounds import tell_standing as tell_standing
