"""What every request must pass, and the headers that every answer carries."""

import time
from collections.abc import Callable, Hashable

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LARGEST_BODY = 4096
_LARGEST_HEAD = 16_384
_MOST_CALLERS = 1000
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "x-content-type-options": "nosniff",
    # A link holds its key, so it must not travel on. "no-referrer" would blank our own Origin.
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    # With one request to a connection, any that lingers has stalled.
    "connection": "close",
}


class Allowance:
    """Lets each caller make `burst` requests at once, and `per_second` after that."""

    def __init__(
        self, burst: int, per_second: float, now: Callable[[], float] = time.monotonic
    ) -> None:
        self.burst = burst
        self.per_second = per_second
        self._now = now
        self._left: dict[Hashable, tuple[float, float]] = {}

    def allows(self, caller: Hashable) -> bool:
        now = self._now()
        left, then = self._left.pop(caller, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.per_second)
        allowed = left >= 1
        self._left[caller] = (left - 1 if allowed else left, now)
        if len(self._left) > _MOST_CALLERS:
            del self._left[next(iter(self._left))]
        return allowed


class Guard:
    """It runs after the check of the Host header, so that header can be trusted here."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        # A page is made of thirty files, and a computer may open twenty pages at once.
        self._files = Allowance(1000, 100)
        self._looks = Allowance(100, 10)
        self._bids = Allowance(30, 8)

    def _is_too_soon(self, request: HTTPConnection) -> bool:
        caller = request.client and request.client.host
        path = request.scope["path"]
        if path.startswith(("/static/", "/fonts/")):
            return not self._files.allows(caller)
        if request.scope.get("method") == "POST":
            return not (self._bids.allows((caller, path)) and self._looks.allows(caller))
        return not self._looks.allows(caller)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        ours = f"http://{request.headers['host']}"
        if request.headers.get("origin", ours).lower() != ours.lower():
            return PlainTextResponse("Another site may not use this screen.", 403)
        head = len(request.scope["path"]) + len(request.scope["query_string"])
        if head + sum(len(key + value) for key, value in request.headers.raw) > _LARGEST_HEAD:
            return PlainTextResponse("That request is too large.", 431)
        if self._is_too_soon(request):
            return PlainTextResponse("Too fast. Wait a moment.", 429, {"retry-after": "1"})
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["content-security-policy"] = _POLICY.format(host=request.headers["host"])
                headers.setdefault("cache-control", "no-store")
            await send(message)

        answer: ASGIApp = self.app
        if refusal := self._refusal(request):
            answer = WebSocketClose() if scope["type"] == "websocket" else refusal
        await answer(scope, receive, send_with_headers)
