"""Measuring whether every word on a page can be read."""

from pathlib import Path

from tests.screen.patience import SETTLED

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def layout_faults(page, smallest=0, scrolls=True):
    """Text that is clipped, overlapping, off the screen, or under `smallest` pixels.

    A phone `scrolls` up and down. A television does not.
    """
    page.evaluate(SETTLED)
    return page.evaluate(SCRIPT, {"smallest": smallest, "scrolls": scrolls})
