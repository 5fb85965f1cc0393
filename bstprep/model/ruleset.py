"""Every house rule, declared once. The parser, `rules show` and the manual all read this."""

from typing import Annotated, Literal

from pydantic import Field

from bstprep.model.character import Amounts
from bstprep.model.fields import Choice, Notes, Row, Switch, Table, Tier, Whole

_TICKS = Whole(0, 12)
_DEALT = "Ticks dealt at {} effect on 1-3, 4-6 and a critical."
_TAKEN = "Ticks taken when {} on 1-3 and on better."


class Ruleset(Table):
    """House rules. Write only what differs from the defaults."""

    take_ticks_on: Annotated[
        Literal["1-3", "1-5"], Choice(("1-3", "1-5"), "The results that take the full ticks.")
    ] = "1-3"
    spill_ticks: Annotated[bool, Switch("Extra ticks go to the next unlocked clock.")] = False
    dealt_great: Annotated[list[int], Row(3, _TICKS, _DEALT.format("great"))] = [1, 3, 5]
    dealt_standard: Annotated[list[int], Row(3, _TICKS, _DEALT.format("standard"))] = [0, 2, 4]
    dealt_reduced: Annotated[list[int], Row(3, _TICKS, _DEALT.format("reduced"))] = [0, 1, 3]
    taken_desperate: Annotated[list[int], Row(2, _TICKS, _TAKEN.format("desperate"))] = [3, 1]
    taken_risky: Annotated[list[int], Row(2, _TICKS, _TAKEN.format("risky"))] = [2, 0]
    taken_controlled: Annotated[list[int], Row(2, _TICKS, _TAKEN.format("controlled"))] = [1, 0]
    tier_clock: Annotated[int, Whole(1, 12, "Segments of each tier clock.")] = 6
    special_clock: Annotated[int, Whole(1, 12, "Segments of a special enemy's clock.")] = 4
    hazard_clock: Annotated[int, Whole(1, 12, "Segments of a hazard's clock.")] = 4
    boss_clocks: Annotated[list[int], Row(2, Whole(1, 12), "A small and a big boss.")] = [6, 8]
    big_boss_tier: Annotated[int, Tier("From this tier an unsized boss is big.")] = 3
    final_clock: Annotated[int, Whole(1, 12, "Segments of the final clock.")] = 4
    card_clock: Annotated[int, Whole(2, 12, "Segments of each clock on a note card.")] = 4
    push_stress: Annotated[int, Whole(0, 9, "Stress for each benefit of a push.")] = 2
    assist_stress: Annotated[int, Whole(0, 9, "Stress for giving an ally +1d.")] = 1
    downtime_clears_ticks: Annotated[bool, Switch("Downtime wipes part-filled cards.")] = False
    downtime_ticks: Annotated[
        list[int], Row(4, _TICKS, "Healing and project ticks on 1-3, 4-5, 6 and a critical.")
    ] = [1, 2, 3, 5]
    activities: Annotated[int, Whole(0, 9, "Downtime activities for each character.")] = 2
    activities_at_war: Annotated[int, Whole(0, 9, "The same while the crew is at war.")] = 1
    free_recovery: Annotated[
        Literal["roll", "automatic", "off"],
        Choice(("roll", "automatic", "off"), "How time's own healing works."),
    ] = "roll"
    free_recovery_dice: Annotated[int, Whole(0, 10, "Dice for the free recovery roll.")] = 2
    seconds_per_roll: Annotated[int, Whole(10, 600, "Your pace in a fight.")] = 120
    buy_in: Annotated[int, Whole(1, 10, "The smallest initiative bid.")] = 3
    initiative_losers_pay: Annotated[
        Literal["bid", "minimum"], Choice(("bid", "minimum"), "What losing initiative costs.")
    ] = "bid"
    contest_tie: Annotated[
        Literal["nobody", "initiative"], Choice(("nobody", "initiative"), "Who wins a tie.")
    ] = "nobody"
    wound_penalties_stack: Annotated[bool, Switch("Each wound adds its penalties again.")] = False
    recoup_bonus: Amounts = Field(
        default_factory=Amounts, description="Extra points on each recoup, by humour."
    )
    notes: Notes = ""

    def wound_steps(self, wounds: int) -> int:
        """How many times -1 Power, -1 Technique and +2 Tears apply."""
        return wounds if self.wound_penalties_stack else min(wounds, 1)
