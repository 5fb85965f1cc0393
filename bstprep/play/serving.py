"""The players' screen beside `play`: starting it, handing out its links, and stopping it."""

from functools import cached_property
from typing import TYPE_CHECKING

from bstprep.app.console import Console
from bstprep.app.table import Table
from bstprep.views.terminal import Para, Screen

if TYPE_CHECKING:
    from bstprep.screen.proposals.queue import Proposals
    from bstprep.screen.server import Server

_ASK_FOR_CODES = "To put their codes on the television, type: screen codes"
CODES_UP = (
    "The codes are on the television for three minutes. Anyone who sees them can take any seat."
)


class Serving:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.server: Server | None = None

    @cached_property
    def proposals(self) -> "Proposals":
        """The turns that players have made up on their phones."""
        from bstprep.screen.proposals.queue import Proposals

        return Proposals(self.table.game)

    def start(self, port: int | None, lan: bool, new_keys: bool) -> "Server":
        """One that is running is kept, unless it is wanted on another port or on the network."""
        from bstprep.app.screen_keys import Keys
        from bstprep.screen.server import Server

        if new_keys:
            Keys(renew=True)
        old = self.server
        if old and port in (None, old.port) and (old.lan or not lan):
            return old
        if old and port in (None, old.port):
            port = old.port
            old.stop()
            self.server = None
        self.server = Server(self.table, self.proposals, port, lan or bool(old and old.lan))
        if old:
            old.stop()
        return self.server

    def serve(self, port: int | None, lan: bool, new_keys: bool, codes: bool) -> list[Para]:
        """What to tell the GM. `codes` puts the players' codes up, or takes them down."""
        server = self.start(port, lan or codes, new_keys)
        said = ["Every old link has ended."] if new_keys else []
        if codes:
            server.show_codes(not server.codes_are_up)
            down = "The codes are off the television."
            said.append(
                f"{CODES_UP} Type it again to take them down." if server.codes_are_up else down
            )
            said.append(f"The television's link is {server.url}")
        else:
            said += server.link_lines()
            said.append(
                f"{server.directions} {_ASK_FOR_CODES}" if server.lan else server.directions
            )
            said += server.code_lines() if Screen().glyphs else []
        return [Para(line, hang=0) for line in said]

    def close(self) -> list[str]:
        """It gives a notice of each turn that was still waiting."""
        if not self.server:
            return []
        notices = self.proposals.leave()
        self.server.stop()
        self.server = None
        return notices


class PlayConsole(Console):
    """Through this, the `screen` command finds the screen that `play` is serving."""

    serving: Serving
