"""What the reader makes of a line, without running it."""

from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.lines.judging import Judge
from bstprep.lines.readings import readings
from bstprep.lines.words import split


def best_call(campaign, typed):
    """The call of its least doubtful reading, and whether that has no doubt at all."""
    judge = Judge(Table(Game()), campaign, split(typed))
    best = readings(judge.typed)[0]
    return judge.trial(best).call, not best.doubt


def is_previewed(seen, error):
    """Whether a preview gave the refusal that Enter gave, with the same offers."""
    if not error.offers:
        return seen.refusal == str(error)
    if seen.reading:
        # A roll that lacks only its dice shows its stakes, and Enter offers to roll them.
        return error.choices[0].call.name == "roll" and not error.unused
    shown = [row.partition(" ")[2] for row in seen.offers]
    has_offers = all(map(str.startswith, shown, error.offers)) and len(shown) == len(error.offers)
    return has_offers and seen.refusal == error.cause.replace(", so nothing was done", "")
