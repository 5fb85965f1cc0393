"""Hanging up on connections that ask for nothing, so that they cannot crowd the players out."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

# Windows can watch 512 sockets in one loop. These, a backlog and the open pages stay below that.
MOST_CONNECTIONS = 300
BACKLOG = 64
SECONDS_TO_ASK = 15.0


class Door(socket.socket):
    """The listening socket. It times each connection, as uvicorn does only between requests."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(fileno=listener.detach())
        # By their addresses, oldest first.
        self._callers: dict[object, socket.socket] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        caller, address = super().accept()
        self._callers[address] = caller
        asyncio.get_running_loop().call_later(SECONDS_TO_ASK, self._hang_up, address, caller)
        if len(self._callers) > MOST_CONNECTIONS:
            self._hang_up(*next(iter(self._callers.items())))
        return caller, address

    def _hang_up(self, address: object, caller: socket.socket) -> None:
        if self._callers.get(address) is caller:
            # Most have had their answer and gone.
            with suppress(OSError):
                self._callers.pop(address).shutdown(socket.SHUT_RDWR)

    def let_stay(self, address: object) -> None:
        """For a connection that has become a live feed."""
        self._callers.pop(address, None)
