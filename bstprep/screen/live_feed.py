"""One page's live feed: the players' view, and whatever only that page is told."""

import asyncio
import json
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from bstprep.app.screen_keys import is_key
from bstprep.screen.feed import Feed, Picture
from bstprep.screen.join_codes import ShownCodes

# Seconds between signs of life, by which a page notices that the laptop has gone to sleep.
_HEARTBEAT = 5


class LiveFeed:
    """`name` is whose link it is, and blank for one that only watches."""

    def __init__(self, socket: WebSocket, name: str, feed: Feed, codes: ShownCodes) -> None:
        self.socket = socket
        self.name = name
        self.feed = feed
        self.codes = codes

    def _is_still_open(self, picture: Picture) -> bool:
        """A key ends with its character, its campaign, or the GM's asking for new ones."""
        if not (given := self.socket.path_params.get("key")):
            return True
        is_seated = not self.name or self.name in picture.crew
        return is_seated and is_key(given, self.feed.keys.key(picture.file, self.name))

    async def _text(self, picture: Picture) -> str:
        asked = self.socket.query_params
        if not picture.text:
            return ""
        if self.name and "own" in asked:
            # In a thread, because it waits for a turn or a reveal that is being saved.
            own = await run_in_threadpool(self.feed.seats.own, self.name)
            return f'{picture.text.removesuffix("}")}, "own": {json.dumps(own)}}}'
        is_television = not self.name and "stream" not in asked
        if is_television and (codes := self.codes.now(self.feed.keys.stamp())):
            return json.dumps(json.loads(picture.text) | {"join_codes": codes})
        return picture.text

    async def send_views(self) -> None:
        """A slow page skips to the latest view. An empty message is a heartbeat."""
        loop = asyncio.get_running_loop()
        changed = asyncio.Event()

        def wake() -> None:
            # The server may have stopped in the meantime.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(changed.set)

        self.feed.listeners.add(wake)
        try:
            sent = ""
            beat_at = 0.0
            while self._is_still_open(picture := self.feed.picture):
                changed.clear()
                text = await self._text(picture)
                if text != sent or loop.time() >= beat_at:
                    await self.socket.send_text("" if text == sent else text)
                    sent = text
                    beat_at = loop.time() + _HEARTBEAT
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat_at):
                        await changed.wait()
            await self.socket.close()
        except WebSocketDisconnect:
            pass
        finally:
            self.feed.listeners.discard(wake)
