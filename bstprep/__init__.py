"""Prepare, run and print fights for Blades in the Dark night.

`__all__` is the public interface, and docs/developer/scripts.md describes it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from bstprep.errors import BrokenFile, Malformed, Refused, Stale, UserError

if TYPE_CHECKING:
    from bstprep.app.game import Game, Result, Snapshot
    from bstprep.app.players import players_view_of
    from bstprep.model.campaign import Campaign
    from bstprep.model.character import Character
    from bstprep.model.encounter import Clock, Encounter
    from bstprep.model.events import Event
    from bstprep.scripting import describe, enter

__version__ = "4.0.0"
__all__ = [
    "BrokenFile",
    "Campaign",
    "Character",
    "Clock",
    "Encounter",
    "Event",
    "Game",
    "Malformed",
    "Refused",
    "Result",
    "Snapshot",
    "Stale",
    "UserError",
    "__version__",
    "describe",
    "enter",
    "players_view_of",
]
# Imported when first used, so that a command loads only what it needs.
_HOMES = {
    "app.game": ("Game", "Result", "Snapshot"),
    "app.players": ("players_view_of",),
    "model.campaign": ("Campaign",),
    "model.character": ("Character",),
    "model.encounter": ("Clock", "Encounter"),
    "model.events": ("Event",),
    "scripting": ("describe", "enter"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"bstprep.{home}"), name)
        raise AttributeError(f"module 'bstprep' has no attribute {name!r}")
