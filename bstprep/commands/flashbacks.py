"""Flashbacks, which stand in for planning."""

import re
from typing import Annotated

from bstprep.app import typed
from bstprep.app.asking import Question, TryAgain
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command
from bstprep.errors import Malformed
from bstprep.rules import scores


def _read_price(answer: str) -> int:
    if not re.fullmatch("[0-9]{1,2}", answer.strip()):
        raise TryAgain("Type a number, such as 0, 1 or 2.")
    return int(answer)


@command("flashback", "who flashback stress=price? what=text? take? stress?", menu=menu.IN_A_SCORE)
def flashback(
    table: Table,
    who: o.Who,
    stress: Annotated[int | None, argument("[STRESS]", "Its price.", min=0, max=99)] = None,
    what: Annotated[Words, argument("[WHAT]", "What was done.")] = None,
    trauma: o.TraumaWord = "",
) -> Reply:
    """Play a flashback, for 0, 1, 2 or more stress.

    bstprep flashback ash 1 bribed the cook
    """
    deed = typed.prose(" ".join(what or ()))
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
