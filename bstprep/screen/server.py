"""Running the screen beside whatever else the GM is doing."""

import asyncio
import threading

import uvicorn

from bstprep.app.table import Table
from bstprep.model.wording import listed
from bstprep.screen import network
from bstprep.screen.connections import BACKLOG, Door
from bstprep.screen.feed import Feed
from bstprep.screen.guard import LARGEST_BODY
from bstprep.screen.join_codes import Link, code_lines
from bstprep.screen.pages import Pages
from bstprep.screen.proposals.queue import Proposals
from bstprep.screen.seats import Seats

WATCH = "Watch"


class Server:
    """A screen, served from another thread. Its links work as soon as it is made.

    With no `port` it takes the usual one, and with 0 any that is free.
    """

    def __init__(self, table: Table, proposals: Proposals, port: int | None, lan: bool) -> None:
        self.lan = lan
        self._feed = Feed(Seats(table, proposals))
        self._keys = self._feed.keys
        self._socket = Door(network.listen(port, lan))
        # The rest are worth trying if no phone can reach the first.
        self.addresses = network.lan_addresses() if lan else []
        self.port: int = self._socket.getsockname()[1]
        self._root = f"http://{(self.addresses or [network.LOOPBACK])[0]}:{self.port}/"
        pages = Pages(self._feed, self._socket, keyed=lan)
        settings = uvicorn.Config(
            pages.app(network.own_names(self.addresses)),
            http="h11",
            backlog=BACKLOG,
            ws="websockets-sansio",
            ws_max_size=LARGEST_BODY,
            ws_per_message_deflate=False,
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
            # Its log would hold the keys, and would scribble over `bstprep play`.
            log_config=None,
            log_level="critical",
            access_log=False,
        )
        self._uvicorn = uvicorn.Server(settings)
        self._thread = threading.Thread(target=self._run, name="screen", daemon=True)
        self._feed.start()
        self._thread.start()

    def _run(self) -> None:
        # The usual loop on Windows stops listening for good if a phone drops while connecting.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._uvicorn.serve([self._socket]))

    @property
    def trouble(self) -> str:
        """Why the pages still show an earlier picture. Blank when they do not."""
        return self._feed.trouble

    @property
    def url(self) -> str:
        """The link for a television."""
        return self._root + (self._keys.key(self._feed.picture.file) if self.lan else "")

    @property
    def links(self) -> list[Link]:
        _, file, crew = self._feed.picture
        phones = [Link(name, self._root + self._keys.key(file, name)) for name in crew]
        return [Link(WATCH, self.url), *phones]

    @property
    def directions(self) -> str:
        """What the GM needs to know to hand the links out."""
        if not self.lan:
            return "Only this computer can open these. For phones, use: screen --lan"
        if not self.addresses:
            return "This computer is on no network. Join the Wi-Fi, then start the screen again."
        others = listed(self.addresses[1:], "or")
        instead = f" If a link does not open, try it with {others}." if others else ""
        return f"Phones must be on the same Wi-Fi. Give each player only their own link.{instead}"

    def link_lines(self) -> list[str]:
        return [f"{link.url}  {link.who}" for link in self.links]

    def code_lines(self, width: int = 80) -> list[str]:
        """The links as QR codes, if phones can reach them."""
        return code_lines(self.links, width) if self.lan else []

    @property
    def codes_are_up(self) -> bool:
        return bool(self._feed.codes.now(self._keys.stamp()))

    def show_codes(self, up: bool = True) -> None:
        """Put the players' codes on the television for a few minutes, or take them down."""
        self._feed.codes.put_up(self.links[1:] if up else [], self._keys.stamp())
        self._feed.game.announce()

    def stop(self) -> None:
        if self._uvicorn.should_exit:
            return
        self._feed.stop()
        self._uvicorn.should_exit = True
        self._thread.join()
        self._socket.close()
