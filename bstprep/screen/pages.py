"""What the screen serves. Below a key are its page, the view, the live feed, bids and turns."""

import asyncio
from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from bstprep.app.screen_keys import is_key
from bstprep.errors import Malformed, UserError
from bstprep.screen.connections import Door
from bstprep.screen.feed import Feed
from bstprep.screen.guard import LARGEST_BODY, Guard
from bstprep.screen.seats import ACTS

STATIC = Path(__file__).parent / "static"
# Named here, because Windows may have any type on record for a script.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FONTS = {
    "sans": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "sans-bold": ("font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "serif-bold": ("font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
    "serif-italic": ("font_source_serif_pro", "SourceSerifPro-It.ttf"),
}
_NO_SUCH_LINK = "This link does not open the screen, or no longer does. Ask the GM for yours."


def _file_route(address: str, path: Path, kind: str, caching: str = "no-store") -> Route:
    async def send(request: Request) -> Response:
        return FileResponse(path, media_type=kind, headers={"cache-control": caching})

    return Route(address, send)


def _file_routes() -> list[Route]:
    ours = [
        _file_route(f"/static/{path.relative_to(STATIC).as_posix()}", path, _TYPES[path.suffix])
        for path in STATIC.rglob("*")
        if path.suffix in _TYPES
    ]
    return ours + [
        _file_route(
            f"/fonts/{name}.ttf",
            Path(str(files(package)), "files", file),
            "font/ttf",
            "max-age=86400",
        )
        for name, (package, file) in _FONTS.items()
    ]


class Pages:
    """Unless `keyed`, anyone who can reach the screen may watch it. Playing always takes a key."""

    def __init__(self, feed: Feed, door: Door, keyed: bool) -> None:
        self.feed = feed
        self.door = door
        self.keyed = keyed

    def _player(self, request: HTTPConnection) -> str:
        """Whose link this is, or blank for one that only watches. Any other is refused."""
        given = request.path_params.get("key", "")
        picture = self.feed.picture
        if not given and not self.keyed:
            return ""
        for name, key in self.feed.keys.keys(picture.file, ("", *picture.crew)).items():
            if is_key(given, key):
                return name
        raise HTTPException(403, _NO_SUCH_LINK)

    async def page(self, request: Request) -> Response:
        try:
            return FileResponse(STATIC / ("phone.html" if self._player(request) else "table.html"))
        except HTTPException as refusal:
            return FileResponse(STATIC / "dead-link.html", refusal.status_code)

    async def view(self, request: Request) -> Response:
        self._player(request)
        return Response(self.feed.picture.text or "null", media_type="application/json")

    async def seat(self, request: Request) -> Response:
        return JSONResponse({"name": self._player(request)})

    async def hear(self, about: str, act: str, request: Request) -> Response:
        # The key is checked once the body is in, or a slow request could outlive it.
        body = await request.body()
        if not (name := self._player(request)):
            raise HTTPException(403, "This link only watches.")
        try:
            # In a thread, because it waits for a turn or a reveal that is being saved.
            await run_in_threadpool(self.feed.seats.hear, name, about, act, body)
        except ValidationError:
            raise HTTPException(400, "That cannot be read. Load the page again.") from None
        except UserError as error:
            raise HTTPException(400 if isinstance(error, Malformed) else 409, error.cause) from None
        return JSONResponse({})

    async def live(self, socket: WebSocket) -> None:
        try:
            name = self._player(socket)
        except HTTPException:
            await socket.close()
            return
        await socket.accept()
        self.door.let_stay(socket.client)
        sending = asyncio.create_task(self.feed.send_views(socket, name))
        try:
            # A page has nothing to say here, so whatever comes is its goodbye.
            await socket.receive()
        finally:
            sending.cancel()

    def app(self, hosts: Sequence[str]) -> Starlette:
        routes: list[BaseRoute] = [*_file_routes()]
        for start in ("", "/{key}"):
            routes += [
                Route(f"{start}/view", self.view),
                Route(f"{start}/seat", self.seat),
                WebSocketRoute(f"{start}/live", self.live),
                Route(start or "/", self.page),
            ]
        routes += [
            Route(f"/{{key}}/{about}/{act}", partial(self.hear, about, act), methods=["POST"])
            for about, acts in ACTS.items()
            for act in acts
        ]
        checks = [
            Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False),
            Middleware(Guard),
        ]
        return Starlette(routes=routes, middleware=checks, max_body_size=LARGEST_BODY)
