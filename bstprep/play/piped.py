"""`play` with no terminal: lines from standard input, and what each did on standard output."""

import sys
from collections.abc import Callable, Sequence

from bstprep.errors import complaint
from bstprep.model.events import Event
from bstprep.play.line_runner import LineRunner, Said
from bstprep.views.terminal import Block, Screen


def play_piped(
    runner: LineRunner, show: Callable[[Sequence[Block]], None]
) -> tuple[list[Event], int]:
    """Every event, and the number of lines that were refused."""
    events: list[Event] = []
    refused = 0
    for number, raw in enumerate(sys.stdin.buffer if sys.stdin else (), 1):
        said = Said(raw.decode("utf-8-sig", "replace").strip())
        try:
            runner.enter(said)
        except Exception as error:
            refused += 1
            Screen(sys.stderr).say(f"Line {number}: {complaint(error)[0]}")
        show(said.blocks)
        events += said.events
        if runner.is_over:
            break
    return events, refused
