"""A character read from another program."""

from typing import NamedTuple

from bstprep.model.character import Character


class Arrival(NamedTuple):
    """`keys` are the ones the file really gave. The rest of `sheet` is only defaults."""

    sheet: Character
    keys: tuple[str, ...]
    left_out: list[str]
