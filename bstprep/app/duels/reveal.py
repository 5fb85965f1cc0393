"""What the GM typed for one character in a round of bids, in a short line or with flags."""

from typing import NamedTuple

from bstprep.errors import Malformed
from bstprep.model.bid import Bid
from bstprep.model.spelling import as_typed
from bstprep.model.words import Approach


class Shown(NamedTuple):
    """`helps` is an ally, or blank for the only one there is. `first` wins a dead heat.

    `temperament` is one for bstprep to bid by, "auto" for their own, or "ask".
    """

    who: str
    bid: Bid | None = None
    approach: Approach | None = None
    goal: str = ""
    helps: str | None = None
    out: bool = False
    temperament: str = ""
    first: bool = False
    no_gear: bool = False

    @property
    def has_answer(self) -> bool:
        return self.bid is not None or self.out

    def require_one_answer(self) -> None:
        is_helping = self.helps is not None
        if self.out and (self.approach or is_helping or (self.bid or Bid()).total):
            raise Malformed(f"{self.who} cannot both bid and be out. Keep one.")
        if self.approach and is_helping:
            raise Malformed(f"{self.who} either picks an approach or helps an ally. Keep one.")
        if self.temperament and (self.has_answer or self.approach):
            raise Malformed(f"{self.who} has both a bid and a temperament to bid by. Keep one.")

    def __str__(self) -> str:
        """As a line would say it."""
        words = [as_typed([self.who]), "" if self.helps is None else "helps"]
        words += [as_typed([self.helps]) if self.helps else "", self.approach or ""]
        words += ["" if self.bid is None else str(self.bid), self.temperament]
        words += ["passes" * self.out, "first" * self.first, "no gear" * self.no_gear]
        return " ".join(filter(None, [*words, self.goal and f'goal "{self.goal}"']))

    def in_words(self) -> str:
        if self.out:
            return f"{self.who} is out"
        parts = [self.who]
        parts += [] if self.helps is None else [f"helps {self.helps}".strip()]
        parts += [self.approach.title()] if self.approach else []
        parts += [] if self.bid is None else [f"with {self.bid.in_words()}"]
        parts += ["and no gear"] if self.no_gear else []
        return " ".join([*parts, f"to {self.goal}"] if self.goal else parts)
