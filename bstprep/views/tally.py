"""What a tally changed, with one line for each row of the ledger."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bstprep.model.events import Corrected, Event
from bstprep.views.narrate import narrate
from bstprep.views.phrases import value_words
from bstprep.views.terminal import Block, Para

_ON_THE_SHEET = {"ticks": "card", "armor_used": "used"}
# A score that is begun and ended in one step has nothing to say of its beginning.
_UNSPOKEN = ("score_started", "score_laid_out", "score_clocks_cleared", "fights_dropped")


def _change(event: Corrected) -> str:
    key = event["key"].removeprefix("humours.").removeprefix("actions.").replace(".", " ")
    called = event.get("called") or _ON_THE_SHEET.get(key, key)
    return f"{called} {value_words(event['after'])} (was {value_words(event['before'])})"


def tally_view(events: Sequence[Event]) -> Iterator[Block]:
    told = (event for event in events if event["type"] not in _UNSPOKEN)
    for subject, run in groupby(told, lambda event: event.get("subject")):
        group = list(run)
        changed = [e for e in group if e["type"] == "corrected" and e["before"] != e["after"]]
        if changed:
            yield Para(f"{', '.join(map(_change, changed))}.", f"{subject}: ")
        elif not subject:
            yield from narrate(group)
