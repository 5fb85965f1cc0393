"""Everything that the table may say about one roll."""

from typing import Literal, NamedTuple

from bstprep.model.words import Effect, Position, Taxed
from bstprep.rules.dice import Dice

Push = Literal["die", "effect", "both"]
Opening = Literal["effect", "position"]


class Attempt(NamedTuple):
    """A blank in `harm` applies all their harm. `action` is our key, whatever the table calls it.

    `push_to_act` is a push that buys nothing but acting with level 3 harm. `abilities` are called
    on for their dice, and the moves in `waive` cost no stress. With no `position`, it is the
    engagement's for their first roll, and risky after that.
    """

    who: str
    dice: Dice
    position: Position | None = None
    effect: Effect = "standard"
    action: str = ""
    on: str | None = None
    attacks: bool = True
    modifiers: bool = True
    dealt: int | None = None
    taken: int | None = None
    push: Push | None = None
    armor_push: bool = False
    bargain: bool = False
    assist: str = ""
    group: tuple[tuple[str, Dice], ...] = ()
    protect: str = ""
    set_up: Opening | None = None
    harm: tuple[str, ...] = ()
    trauma: str = ""
    push_to_act: bool = False
    abilities: tuple[str, ...] = ()
    waive: tuple[Taxed, ...] = ()

    @property
    def pushes(self) -> bool:
        return bool(self.push or self.push_to_act or self.armor_push)
