"""The options that downtime activities share."""

from dataclasses import dataclass
from typing import Annotated, get_args

from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import ranged, switch
from bstprep.rules.activities import Effort
from bstprep.rules.crew import Purse

Pay = Annotated[
    Purse | None,
    o.choice(get_args(Purse), "payment", "For an extra activity. By default coin, then rep."),
]
Waive = Annotated[bool, switch("Charge no stress, and nothing for an extra.")]


# The two groups below, in a short line.
ATTEMPTED = f"{o.THROW} friend=friend? push=push? waive=waive? pay=purse? downtime? assist?"
FUNDED = f"{ATTEMPTED} coin=lift?"


@dataclass
class Attempted(o.Throw):
    friend: Annotated[bool, switch("A friend helps, for +1d.")] = False
    pay: Pay = None
    push: Annotated[bool, switch("Mark stress for +1d.")] = False
    armor_push: Annotated[bool, switch("Push with special armor instead.")] = False
    waive: Waive = False
    trauma: o.TraumaWord = ""

    def effort(self, table: Table) -> Effort:
        dice = self.dice(table)
        return Effort(
            dice, self.friend, 0, self.pay, self.push, self.armor_push, self.waive, self.trauma
        )


@dataclass
class Funded(Attempted):
    """An attempt whose result coin can lift."""

    coin: Annotated[
        int, ranged(0, 99, "Lift the result a step for each; an asset past a critical, for each 2.")
    ] = 0

    def effort(self, table: Table) -> Effort:
        return super().effort(table)._replace(coin=self.coin)
