"""A campaign's settings for paper."""

from typing import Annotated

from bstprep.model.fields import Choice, Notes, Table, Text, Whole
from bstprep.model.words import PAPERS, Paper

# In millimetres: home printers reach this near to the edge.
MARGIN = 5


class Printing(Table):
    """How this campaign prints."""

    paper: Annotated[Paper, Choice(PAPERS, "Used when `--paper` is not given.")] = "letter"
    margin: Annotated[int, Whole(0, 10, "Millimetres round the paper that take no ink.")] = MARGIN
    templates: Annotated[str, Text("A folder of templates that replace ours.")] = ""
    stylesheet: Annotated[str, Text("A CSS file applied after ours.")] = ""
    notes: Notes = ""
