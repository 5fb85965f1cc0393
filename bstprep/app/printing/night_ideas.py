"""Consequences and bargains for the back of the night's sheet."""

from zlib import crc32

from bstprep.app.prep.stock import stock_in_play
from bstprep.app.printing.tonight import Night
from bstprep.app.table import Table
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import LongClock
from bstprep.model.fight import Fight
from bstprep.model.score import Score
from bstprep.rules.prep.ideas import Suggestion, suggest


def ideas_for(table: Table, campaign: Campaign, night: Night) -> list[Suggestion]:
    """What `ideas` would offer once the night is under way, and one more bargain."""
    score, fights = night
    begun = campaign.model_copy(update={"score": None, "fight": None, "encounters": fights})
    if score:
        begun.score = Score.model_construct(**vars(score))
        begun.score_clocks = [LongClock(name=each.name, size=each.size) for each in score.clocks]
    elif fights:
        begun.fight = Fight(encounter=fights[0].name)
    stock = stock_in_play(table, begun)
    # The same night always prints the same sheet.
    seed = crc32(night.name.encode(errors="replace"))
    first = suggest(begun, stock, "risky", seed)
    second = suggest(begun, stock, "risky", seed, seen=[each.idea for each in first])
    return first + [each for each in second if each.is_bargain and each not in first]
