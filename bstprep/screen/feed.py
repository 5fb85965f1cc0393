"""Following a game, and sending the latest players' view to every open page."""

import asyncio
import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from bstprep.app.screen_keys import Keys, is_key
from bstprep.errors import UserError
from bstprep.screen.join_codes import ShownCodes
from bstprep.screen.seats import Seats

# Seconds between looks at the files' sizes and dates, for changes made by other programs.
_GLANCE = 0.1
# Seconds between signs of life, by which a page notices that the laptop has gone to sleep.
HEARTBEAT = 5


class Picture(NamedTuple):
    """The players' view as JSON, with the file that it came from and the crew in it."""

    text: str = ""
    file: Path = Path()
    crew: tuple[str, ...] = ()


class Feed:
    """`trouble` says why the picture is out of date, and is blank when it is not."""

    def __init__(self, seats: Seats) -> None:
        self.game = seats.table.game
        self.seats = seats
        self.keys = Keys()
        self.codes = ShownCodes()
        self.picture = Picture()
        self.trouble = ""
        # Called from the feed's own thread, whenever a page may have something new to show.
        self._listeners: set[Callable[[], None]] = set()
        self._stirred = threading.Event()
        self._is_stopping = False
        self._has_ended = False
        self._stamp: object = None
        self._thread = threading.Thread(target=self._follow, name="screen feed", daemon=True)
        self._look(stirred=True)

    def start(self) -> None:
        self.game.watchers.append(self._stirred.set)
        self._thread.start()

    def stop(self) -> None:
        """Each page is sent the last picture first, unless it has stopped reading."""
        self.game.watchers.remove(self._stirred.set)
        self._is_stopping = True
        self._stirred.set()
        self._thread.join()
        self._look(stirred=True)
        self._has_ended = True
        deadline = time.monotonic() + HEARTBEAT
        while self._listeners and time.monotonic() < deadline:
            self._wake_pages()
            time.sleep(_GLANCE / 10)

    def _wake_pages(self) -> None:
        for listener in list(self._listeners):
            listener()

    def _look(self, stirred: bool) -> None:
        try:
            stamp = self.game.stamp(), self.keys.stamp()
            if stamp == self._stamp and not stirred:
                return
            self._stamp = stamp
            view = self.seats.view()
            crew = tuple(sheet["name"] for sheet in view["characters"])
            self.trouble = ""
            self.picture = Picture(json.dumps(view), self.game.file.path.resolve(), crew)
        except (UserError, OSError) as error:
            self.trouble = str(error)
        except Exception as error:
            # One picture that cannot be made must not end the screen for the night.
            self.trouble = f"bstprep has hit a bug ({type(error).__name__}: {error})."
        # Even with no new picture, a key may have ended.
        self._wake_pages()

    def _follow(self) -> None:
        while not self._is_stopping:
            if stirred := self._stirred.wait(_GLANCE):
                self._stirred.clear()
            self._look(stirred)

    def _opens(self, given: str, name: str, picture: Picture) -> bool:
        """A key ends with its character, its campaign, or the GM's asking for new ones."""
        is_seated = not name or name in picture.crew
        return not given or (is_seated and is_key(given, self.keys.key(picture.file, name)))

    async def _text_for(self, socket: WebSocket, name: str, text: str) -> str:
        """The picture, and whatever only this page is told."""
        if text and name and "own" in socket.query_params:
            # In a thread, because it waits for a turn or a reveal that is being saved.
            own = await run_in_threadpool(self.seats.own, name)
            return f'{text.removesuffix("}")}, "own": {json.dumps(own)}}}'
        is_television = not name and "stream" not in socket.query_params
        if text and is_television and (codes := self.codes.now(self.keys.stamp())):
            return json.dumps(json.loads(text) | {"join_codes": codes})
        return text

    async def send_views(self, socket: WebSocket, name: str) -> None:
        """A slow page skips to the latest view. An empty message is a heartbeat."""
        loop = asyncio.get_running_loop()
        changed = asyncio.Event()

        def wake() -> None:
            # The server may have stopped in the meantime.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(changed.set)

        self._listeners.add(wake)
        try:
            sent = ""
            beat_at = 0.0
            while True:
                changed.clear()
                is_last = self._has_ended
                if not self._opens(socket.path_params.get("key", ""), name, now := self.picture):
                    break
                text = await self._text_for(socket, name, now.text)
                if text != sent or loop.time() >= beat_at:
                    await socket.send_text("" if text == sent else text)
                    sent = text
                    beat_at = loop.time() + HEARTBEAT
                if is_last:
                    break
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat_at):
                        await changed.wait()
            await socket.close()
        except WebSocketDisconnect:
            pass
        finally:
            self._listeners.discard(wake)
