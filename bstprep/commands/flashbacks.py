"""Flashbacks, which stand in for planning."""

import re
from collections.abc import Sequence
from typing import Annotated

from typer import Argument

from bstprep.app import typed
from bstprep.app.asking import Question, TryAgain
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import command
from bstprep.errors import Malformed
from bstprep.rules import scores

_PRICES_IN_WORDS = {"free": 0, "no": 0, "zero": 0, "one": 1, "two": 2, "three": 3}


_COSTING = r"(?:\b(?:for|at|costs?|costing) )"


_PRICES = (
    rf"{_COSTING}?(?<!\S)\+?([0-9]{{1,2}}|no|zero|one|two|three) stress\b",
    r"^stress \+?([0-9]{1,2})\b",
    rf"^{_COSTING}?\+?([0-9]{{1,2}})(?! (?:coin|rep)\b)(?=[\s,:]|$)",
    rf"(?:^|{_COSTING})(free|zero|one|two|three)$",
    r"\b(?:for|costs?|costing) ([0-9]{1,2})$",
    r"(?<!\S)([0-3])$",
)


def read_flashback(words: Sequence[str]) -> tuple[int | None, str]:
    """The price, if the words give one, and the deed."""
    text = " ".join(words)
    if re.match(r"-[0-9]", text):
        raise Malformed("A flashback costs 0 stress or more.")
    found = next(filter(None, (re.search(f"(?i){each}", text) for each in _PRICES)), None)
    if not found:
        return None, typed.prose(text)
    deed = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())
    price = found[1].lower()
    stress = int(price) if price.isdigit() else _PRICES_IN_WORDS[price]
    return stress, typed.prose(deed.strip(",:- "))


def _read_price(answer: str) -> int:
    if not re.fullmatch("[0-9]{1,2}", answer.strip()):
        raise TryAgain("Type a number, such as 0, 1 or 2.")
    return int(answer)


@command("flashback", menu=menu.IN_A_SCORE)
def flashback(
    table: Table,
    who: o.Who,
    what: Annotated[
        list[str] | None, Argument(metavar="[STRESS] [WHAT]", help="Its price, and what was done.")
    ] = None,
    trauma: o.TraumaWord = "",
) -> Reply:
    """Play a flashback, for 0, 1, 2 or more stress.

    bstprep flashback ash 1 bribed the cook
    """
    stress, deed = read_flashback(what or ())
    if stress is None:
        name = table.load().who(who).name
        if not table.console.can_ask:
            raise Malformed(
                "Say how much stress the flashback costs: 0, 1, 2 or more.",
                hint=f'For example: bstprep flashback "{name}" 1 {deed}'.strip(),
            )
        prompt = f"Stress for {name}'s flashback? (0 easy, 1 unlikely, 2 or more elaborate)"
        stress = table.ask(Question(prompt, _read_price, ("0", "1", "2")))
    return table.play(scores.flashback, who, stress, deed, trauma)
