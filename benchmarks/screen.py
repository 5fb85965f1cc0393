"""How soon a change or a player's turn arrives, and what an idle screen costs.

Each page is a connection to a real `bstprep screen` or `bstprep play --screen` in another process.
The terminal's drawing is counted, and a browser's is not.
"""

import fcntl
import json
import os
import pty
import random
import select
import shutil
import socket
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice

from websockets.sync.client import ClientConnection, connect

from benchmarks.timing import ROLL, Job, Target, command
from bstprep.app.game import Game
from bstprep.app.recording import Move
from bstprep.app.screen_keys import Keys
from bstprep.rules.fights.ticking import tick_note_card

PAGES = 20
IDLE_SECONDS = 1
PATIENCE = 30
# All is still once nothing has been drawn for this many seconds.
QUIET = 0.5
PLAYER = "Oskar"
ACCEPT = b"\x1b[15~"
# The real command, which also tells its processor time whenever it is sent a line.
METERED_SCREEN = """
import sys, threading, time
from bstprep.__main__ import main
def meter():
    for _ in sys.stdin:
        print(time.process_time(), file=sys.stderr, flush=True)
threading.Thread(target=meter, daemon=True).start()
main()
"""


def _copy_of(campaign: str, name: str) -> str:
    """So that the `roll` that is timed beside it has no server reading along."""
    for ending in ("toml", "history.jsonl"):
        shutil.copy(f"campaigns/{campaign}.{ending}", f"campaigns/{name}.{ending}")
    return name


def _page(address: str) -> ClientConnection:
    """It takes all that is sent, as a browser does, even while nobody reads it."""
    return connect(address, proxy=None, max_queue=None)


def _await_views(pages: list[ClientConnection], holding: str = "{") -> None:
    deadline = time.monotonic() + PATIENCE
    for page in pages:
        while holding not in str(page.recv(deadline - time.monotonic())):
            pass


@contextmanager
def _screen(campaign: str) -> Iterator[tuple[list[ClientConnection], Job]]:
    """The open pages, and a job that reads the server's processor time."""
    with ExitStack() as stack:
        server = subprocess.Popen(
            [sys.executable, "-c", METERED_SCREEN, "screen", "--port", "0", "-c", campaign],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        stack.enter_context(server)
        stack.callback(server.terminate)
        assert server.stdout
        live = f"ws{server.stdout.readline().strip().removeprefix('http')}live"
        pages = [stack.enter_context(_page(live)) for _ in range(PAGES)]
        _await_views(pages)

        def processor_time() -> float:
            assert server.stdin and server.stderr
            print(file=server.stdin, flush=True)
            return float(server.stderr.readline())

        yield pages, processor_time


def _delivery(game: Game, pages: list[ClientConnection]) -> Job:
    luck = random.Random(1)

    def job() -> float:
        # The server looks at the file at intervals, and a change may come at any point in one.
        time.sleep(luck.uniform(0.1, 0.3))
        marked = game.load().who("Ash").ticks
        game.play_all("clock tick", [Move.of(tick_note_card, "Ash", -1 if marked else 1)])
        saved = time.perf_counter()
        _await_views(pages)
        return time.perf_counter() - saved

    return job


def _idling(processor_time: Job) -> Job:
    def job() -> float:
        before = processor_time()
        time.sleep(IDLE_SECONDS)
        return processor_time() - before

    return job


class _Evening:
    """`play --screen` on a pseudo-terminal. Its pages go round the television and each phone."""

    def __init__(self, campaign: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.terminal, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.child = subprocess.Popen(
            [sys.executable, "-m", "bstprep", "play", "--port", str(self.port), "-c", campaign],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | {"TERM": "xterm"},
        )
        os.close(slave)
        self._await_drawing(b"Esc closes")
        os.write(self.terminal, b"\x1b")
        game = Game(campaign)
        crew = [who.name for who in game.load().active]
        self.keys = Keys().keys(game.file.path.resolve(), ["", *crew])
        self.pages = [self._open(name) for name in islice(cycle(self.keys), PAGES)]
        self._settle()

    def _open(self, name: str) -> ClientConnection:
        return _page(f"ws://127.0.0.1:{self.port}/{self.keys[name]}/live?own")

    def _await_drawing(self, words: bytes) -> None:
        drawn = b""
        while words not in drawn:
            assert select.select([self.terminal], [], [], PATIENCE)[0], drawn
            drawn += os.read(self.terminal, 65536)

    def _settle(self) -> None:
        while select.select([self.terminal], [], [], QUIET)[0]:
            os.read(self.terminal, 65536)

    def _propose(self) -> float:
        with self._open(PLAYER) as phone:
            (turn,) = json.loads(phone.recv(PATIENCE))["own"]["turns"]
        self._settle()
        body = json.dumps({"occasion": "roll", "token": turn["token"], "dice": [6], "mark": "m"})
        with closing(HTTPConnection("127.0.0.1", self.port)) as request:
            start = time.perf_counter()
            request.request("POST", f"/{self.keys[PLAYER]}/turns/send", body)
            self._await_drawing(b"accepts")
            taken = time.perf_counter() - start
            assert request.getresponse().status == 200
        _await_views(self.pages, '"proposals": [{')
        self._settle()
        return taken

    def _accept(self) -> float:
        start = time.perf_counter()
        os.write(self.terminal, ACCEPT)
        _await_views(self.pages, f'"type": "roll", "who": "{PLAYER}"')
        taken = time.perf_counter() - start
        self._settle()
        os.write(self.terminal, b"undo\r")
        self._settle()
        return taken

    def proposing(self) -> float:
        """From the phone's request until the waiting line and its keys are drawn."""
        taken = self._propose()
        self._accept()
        return taken

    def accepting(self) -> float:
        """From the GM's key until the last page has been sent the roll, with the save."""
        self._propose()
        return self._accept()

    def close(self) -> None:
        self.child.kill()
        self.child.wait()
        os.close(self.terminal)
        for page in self.pages:
            page.close()


def targets() -> Iterator[Target]:
    for size in ("demo", "huge"):
        watched = _copy_of(size, f"{size}-watched")
        played = _copy_of(size, f"{size}-played")
        roll = command(ROLL, size)
        with _screen(watched) as (pages, processor_time):
            delivery = _delivery(Game(watched), pages)
            yield f"a change reaches {PAGES} pages / `roll`, {size}", "at most 1", delivery, roll
            name = f"idle `screen`, processor time / time, {size}"
            yield name, "under 0.01", _idling(processor_time), lambda: IDLE_SECONDS
        with closing(_Evening(played)) as runner:
            name = f"a proposal reaches `play` / `roll`, {size}"
            yield name, "at most 0.25", runner.proposing, roll
            name = f"an accepted one reaches {PAGES} pages / `roll`, {size}"
            yield name, "at most 0.25", runner.accepting, roll
