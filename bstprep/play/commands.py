"""What `play` needs of the ordinary commands, which the command line hands to it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from bstprep.app.asking import Question
from bstprep.app.game import Game
from bstprep.model.events import Event
from bstprep.views.terminal import Block


class Host(NamedTuple):
    """Where a command finds its game, shows its words, and asks.

    Every event that it saves is `heard`. Those that it wants put into words go to `tell`.
    """

    game: Game
    show: Callable[[Sequence[Block]], None]
    warn: Callable[[str], None]
    heard: Callable[[Sequence[Event]], None]
    tell: Callable[[Sequence[Event]], None]
    ask: Callable[[Question[Any]], Any] | None


class Commands(Protocol):
    @property
    def names(self) -> Mapping[str, Sequence[str]]:
        """Each command, with the commands under it."""

    def summary(self, words: Sequence[str]) -> str: ...

    def complaint(self, error: Exception) -> str:
        """Any failure in a GM's words."""

    def flags(self, words: Sequence[str]) -> list[str]: ...

    def run(self, words: Sequence[str], host: Host) -> None:
        """Raises if the command is refused."""

    def run_on_drawn(self, word: str, rest: Sequence[str], host: Host) -> None:
        """Start, redraw or print the encounter drawn last."""
