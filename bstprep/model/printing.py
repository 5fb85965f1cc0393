"""A campaign's settings for paper."""

from typing import Annotated

from bstprep.model.fields import (
    Choice,
    Notes,
    Table,
    Text,
)
from bstprep.model.words import PAPERS, Paper


class Printing(Table):
    """How this campaign prints."""

    paper: Annotated[Paper, Choice(PAPERS, "Used when `--paper` is not given.")] = "letter"
    templates: Annotated[str, Text("A folder of templates that replace ours.")] = ""
    stylesheet: Annotated[str, Text("A CSS file applied after ours.")] = ""
    notes: Notes = ""
