"""What every command is given: the game, a way to ask, and what lasts between lines."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from bstprep.app.asking import Question
from bstprep.app.console import Console
from bstprep.app.game import Game, Result
from bstprep.app.recording import Move, Rule
from bstprep.app.reply import Reply
from bstprep.errors import Malformed, UserError
from bstprep.model.campaign import Campaign

if TYPE_CHECKING:
    from bstprep.app.duels.bid_round import BidRound
    from bstprep.app.encounters import Drawn
    from bstprep.rules.prep.plan import Plan
    from bstprep.store.library import Library

P = ParamSpec("P")
T = TypeVar("T")
Function = Callable[Concatenate["Table", P], Reply]
# One that "plays" does nothing but play rules, quickly, so it can be tried on a copy. One that
# "looks" changes nothing. One that "writes" may touch other files, or take a while.
Does = Literal["plays", "looks", "writes"]


class Call(NamedTuple):
    """A command and its arguments, ready to run. `name` is what the history calls it.

    `line` is the call typed in full, and `said` is it in plain words.
    """

    name: str
    function: Callable[..., Reply]
    named: Mapping[str, Any] = {}
    does: Does = "writes"
    line: str = ""
    said: str = ""

    @staticmethod
    def of(name: str, function: Function[P], /, *args: P.args, **named: P.kwargs) -> "Call":
        """For a step that no line could type, such as accepting a player's turn."""
        return Call(name, lambda table: function(table, *args, **named))


class Unsaved:
    """What was drawn and is not in the campaign yet. It lasts until the front end closes."""

    def __init__(self) -> None:
        self.encounter: Drawn | None = None
        self.score: Plan | None = None
        # The numbered choices that the last reply offered, each as the call that picks it.
        self.choices: list[Call] = []


def _unread(line: str) -> Call:
    raise Malformed("A whole line cannot be read here.")


class Table:
    def __init__(self, game: Game, console: Console | None = None) -> None:
        self.game = game
        self.console = console or Console()
        self.unsaved = Unsaved()
        # The secret bids being taken, if any.
        self.bid_round: BidRound | None = None
        self.luck = Random()
        # The reader of lines, for an answer that is one. It gives the call, or raises.
        self.read: Callable[[str], Call] = _unread
        self.read_row: Callable[[str], Call] = _unread
        # The name of the command that is running.
        self.command = ""
        self._only_plays = False
        self._warnings: list[str] = []

    def run(self, call: Call) -> Reply:
        """If it is refused, its warnings are left for `take_warnings`."""
        self.command = call.name
        self._only_plays = call.does == "plays"
        offered = self.unsaved.choices
        self.unsaved.choices = []
        try:
            reply = call.function(self, **call.named)
        except UserError:
            self.unsaved.choices = offered
            raise
        finally:
            self._only_plays = False
        reply.warnings += self.take_warnings()
        return reply

    def random(self, seed: int | None) -> Random:
        return self.luck if seed is None else Random(seed)

    @property
    def saves(self) -> object:
        """Differs once a campaign has been saved, made or chosen."""
        return self.game.asked_for, self.game.file.saves if self.game.is_found else 0

    def require_for_real(self, said: str = "") -> None:
        """What follows cannot be tried on a copy, so a dry run stops here and says this."""

    def load(self) -> Campaign:
        """A command that only plays rules needs no copy, as its previews have none either."""
        return (self._only_plays and self.game.peek()) or self.game.load()

    def load_if_any(self) -> Campaign | None:
        return self.game.load_if_any()

    def library(self, campaign: Campaign | None, own: Path | None = None) -> "Library":
        return self.game.library(campaign, own)

    def open(self, path: Path) -> None:
        """Turn to another campaign."""
        vars(self.unsaved).update(vars(Unsaved()))
        self.game.open(str(path))

    def ask(self, question: Question[T]) -> T:
        return self.console.ask(question)

    def play(self, rule: Rule[P], /, *args: P.args, **named: P.kwargs) -> Reply:
        """Save what one rule makes of the campaign, as one step to undo."""
        return self.play_all([Move(rule, args, named)])

    def play_all(self, moves: Sequence[Move], revision: str | None = None) -> Reply:
        """Several rules as one step. With a `revision`, only if the file is still that one."""
        if self.console.follows_up and self.load().downtime:
            from bstprep.app.skipped_vices import with_vices_settled

            moves = with_vices_settled(self.load(), moves, self.ask)
        return self.reply_to(self.game.play_all(self.command, moves, revision))

    def reply_to(self, result: Result) -> Reply:
        self._warnings += result.warnings
        return Reply(result.events)

    def show_bids(self, bids: "BidRound | None") -> None:
        """Open a round to the phones, or close it."""
        self.bid_round = bids
        self.game.announce()

    def warn(self, text: str) -> None:
        self._warnings.append(text)

    def take_warnings(self) -> list[str]:
        """Each warning is handed out once."""
        warnings = self._warnings + self.game.take_warnings()
        self._warnings = []
        return list(dict.fromkeys(warnings))
