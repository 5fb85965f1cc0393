"""Recovering and mending in downtime, from a phone."""

from collections.abc import Mapping
from typing import Any

from bstprep.app.recording import Move
from bstprep.errors import Refused
from bstprep.model.wording import counted
from bstprep.rules import healing
from bstprep.rules.activities import Effort
from bstprep.rules.dice import Dice
from bstprep.screen.proposals.downtime_forms import FRIEND, ActivityForm, effort_of
from bstprep.screen.proposals.form import (
    Field,
    Option,
    Picks,
    as_typed,
    pool_field,
)

_OUTSIDER = "an outsider"


class FreeRecoveryForm(ActivityForm):
    key = "free"
    title = "Free recovery"
    command = "downtime recover"
    event = "recovery"
    about = "It uses no activity."

    def is_offered(self) -> bool:
        try:
            healing.recover_free(self.campaign, self.name, Effort(Dice((1,))))
        except Refused:
            return False
        return True

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(healing.recover_free, self.name, Effort(dice))

    def line(self, picks: Picks, dice: str) -> list[str]:
        return [*self.start(), "--free", *self.flags(picks, dice)]

    def words(self, picks: Picks) -> str:
        return f"{self.name} takes the free recovery."

    def outcome(self, event: Mapping[str, Any]) -> str:
        return f"{counted(event['ticks'], 'tick')} of healing"


class RecoverForm(FreeRecoveryForm):
    key = "recover"
    title = "Recover"
    about = ""

    def is_offered(self) -> bool:
        return bool(self.who.harm)

    def fields(self, picks: Picks) -> list[Field]:
        crew = {who.name: who for who in self.campaign.active}
        healers = [
            Option(_OUTSIDER, "An outsider"),
            *(Option(name, name) for name in crew),
            Option("", "Tough it out"),
        ]
        healer = Field("healer", "Healer", healers)
        chosen = healer.read(picks, strictly=False)
        is_rated = not chosen or (chosen in crew and crew[chosen].has_actions)
        return [healer, *([] if is_rated else [pool_field("The healer’s dice")]), FRIEND]

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(healing.recover, self.name, effort_of(picks, dice), picks["healer"])

    def line(self, picks: Picks, dice: str) -> list[str]:
        healer = picks["healer"] and f"--healer {as_typed(picks['healer'])}"
        return [*self.start(), healer, *self.flags(picks, dice)]

    def words(self, picks: Picks) -> str:
        if not picks["healer"]:
            return f"{self.name} toughs it out."
        return f"{self.name} is treated by {picks['healer']}."


class MendForm(ActivityForm):
    key = "mend"
    title = "Mend a wound"
    command = "downtime mend"
    event = "mend"

    def is_offered(self) -> bool:
        mended = self.campaign.downtime.mended if self.campaign.downtime else []
        return bool(self.who.wounds and self.who.wounds_treated) and self.name not in mended

    def fields(self, picks: Picks) -> list[Field]:
        return [pool_field("The healer’s dice"), FRIEND] if self.who.wounds > 1 else []

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(healing.mend, self.name, effort_of(picks, dice))

    def line(self, picks: Picks, dice: str) -> list[str]:
        return [*self.start(), *self.flags(picks, dice)]

    def words(self, picks: Picks) -> str:
        return f"{self.name} has a wound seen to."

    def outcome(self, event: Mapping[str, Any]) -> str:
        return "A wound mends" if event["after"] < event["before"] else "Nothing mends"
