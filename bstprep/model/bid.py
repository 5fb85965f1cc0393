"""A bid of humours, and how one is written."""

import re
from typing import NamedTuple

from bstprep.errors import Malformed
from bstprep.model.wording import listed, quoted
from bstprep.model.words import APPROACHES, HUMOURS, Approach, Humour, word

_PART = r"([0-9]{1,3})\s*(blood|sweat|tears?|[bst])[\s,+]*"


class Bid(NamedTuple):
    blood: int = 0
    sweat: int = 0
    tears: int = 0

    @property
    def total(self) -> int:
        return sum(self)

    def of(self, humour: Humour) -> int:
        return self[HUMOURS.index(humour)]

    def plus(self, other: "Bid") -> "Bid":
        return Bid(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def in_words(self) -> str:
        return listed(f"{self.of(h)} {h.title()}" for h in HUMOURS if self.of(h)) or "nothing"

    def __str__(self) -> str:
        return "".join(f"{self.of(h)}{h[0]}" for h in HUMOURS if self.of(h)) or "0"


class Line(NamedTuple):
    """What one side of a contest picks."""

    approach: Approach
    bid: Bid


def read_bid(typed: str) -> Bid:
    text = typed.strip().lower()
    if text == "0":
        return Bid()
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART}){{1,3}}", text) else []
    amounts = {humour[0]: int(amount) for amount, humour in parts}
    if not parts or len(amounts) < len(parts):
        raise Malformed(
            f"{quoted(typed)} is not a bid. Write 3b1s for 3 Blood and 1 Sweat "
            "(t is Tears, each humour once), or 0 for nothing."
        )
    return Bid(*(amounts.get(humour[0], 0) for humour in HUMOURS))


def read_line(typed: str) -> Line:
    parts = re.fullmatch(r"([A-Za-z]+)[\s:]*([0-9].*)", typed.strip(), re.DOTALL)
    if not parts:
        raise Malformed(f"{quoted(typed)} needs an approach and a bid, such as power:3b1s.")
    return Line(word(parts[1], APPROACHES, "approach"), read_bid(parts[2]))
