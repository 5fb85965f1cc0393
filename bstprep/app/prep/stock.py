"""Finding the parts that a theme has for scores and ideas."""

from bstprep.app.table import Table
from bstprep.model.campaign import Campaign
from bstprep.model.content import ANY
from bstprep.rules.prep.ideas import current_theme
from bstprep.rules.prep.stock import Stock
from bstprep.store.library import Library


def stock_for(library: Library, theme: str) -> Stock:
    return Stock(library.prep(theme or ANY), library.shared_prep)


def stock_in_play(table: Table, campaign: Campaign) -> Stock:
    library = table.library(campaign)
    return Stock(library.prep(current_theme(campaign) or ANY), library.prep(ANY))
