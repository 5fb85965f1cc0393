"""The campaign's open business."""

import re
from collections.abc import Sequence
from typing import Annotated

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands.declaring import argument, command, flag
from bstprep.errors import Malformed
from bstprep.model.matching import is_named_in
from bstprep.model.spelling import name_key
from bstprep.rules import threads as rules
from bstprep.views.overview import threads_view
from bstprep.views.terminal import Para


@command("threads", "thread show?", does="looks", menu=menu.BETWEEN)
def threads(table: Table) -> Reply:
    """List the favours, debts and loose ends that later jobs can come from.

    bstprep threads
    """
    campaign = table.load()
    nothing = Para("No thread is open. Add one with: bstprep thread TEXT")
    return Reply(
        data=lambda: campaign.model_dump(include={"threads"}),
        blocks=lambda: threads_view(campaign.threads) or [nothing],
    )


def _finish(table: Table, words: Sequence[str]) -> Reply:
    numbers = re.split(r"[\s,#]+", " ".join(words).strip(" ,#"))
    if not all(re.fullmatch("[0-9]{1,9}", number) for number in numbers):
        raise Malformed(
            "Give the number of the thread that is done, as in: bstprep thread done 2",
            hint="A new thread that begins with that word needs quotes.",
        )
    return table.play(rules.finish_threads, [int(number) for number in numbers])


@command("thread", "^thread words=rest", "new > thread words=rest", menu=menu.BETWEEN)
def thread(
    table: Table,
    words: Annotated[list[str], argument("TEXT | done N", "What is open, or the one to close.")],
    faction: Annotated[
        str, flag("NAME", "Whom it concerns; by default the faction that it names.")
    ] = "",
) -> Reply:
    """Note some open business, or close it with `thread done N`.

    bstprep thread Delvin owes the ferryman a favour
    """
    if words[0].lower() == "done":
        return _finish(table, words[1:])
    if not (text := " ".join(typed.prose(" ".join(words)).split())):
        raise Malformed("Say what is open, as in: bstprep thread Ash owes the ferryman")
    campaign = table.load()
    named = [f.name for f in campaign.faction_sheets if is_named_in(name_key(f.name), text)]
    if faction:
        named = [campaign.faction(faction).name]
    return table.play(rules.add_thread, text, named[0] if len(named) == 1 else "")
