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
