import json
import re
import shutil
from functools import partial
from random import Random

import httpx
import pytest
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.play.serving import Serving
from bstprep.screen import connections
from tests.screen.patience import PATIENCE, SETTLED, new_page

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
WEB = httpx.Client(trust_env=False, timeout=PATIENCE, headers={"connection": "close"})


class Screen:
    """A running screen, always reached through this computer's loopback address."""

    def __init__(self, port=0, attended=False, lan=False, new_keys=False):
        self.game = Game()
        self.table = Table(self.game)
        self.serving = Serving(self.table)
        self.proposals = self.serving.proposals
        self.proposals.is_attended = attended
        # Or a chance critical would set off a reaction, whose text is then no longer secret.
        self.proposals.luck = Random(1)
        self.server = self.serving.start(port, lan, new_keys)
        self.root = f"http://127.0.0.1:{self.server.port}"

    def link(self, who="Watch"):
        key = dict(self.server.links)[who].rpartition("/")[2]
        return f"{self.root}/{key}".rstrip("/")

    def follow(self, who="Watch", query="", **options):
        address = f"ws{self.link(who).removeprefix('http')}/live{query}"
        return connect(address, proxy=None, open_timeout=PATIENCE, **options)

    def own(self, who):
        """All that the server holds for one player, as a page that has just opened is told it."""
        with self.follow(who, "?own") as line:
            return self.view_when(line, bool)["own"]

    def post(self, who, path, /, **body):
        return WEB.post(f"{self.link(who)}/{path}", json=body)

    def send(self, who, **body):
        """A roll, sent to whichever bstprep is listening on this port."""
        (turn,) = self.own(who)["turns"]
        answer = self.post(who, "turns/send", occasion="roll", token=turn["token"], **body)
        answer.raise_for_status()

    def turn(self, who, occasion="roll"):
        turns = self.proposals.on_the_phone(who)["turns"]
        return next((turn for turn in turns if turn["occasion"] == occasion), None)

    def propose(self, who, act="send", occasion="roll", dice=(), **picks):
        token = self.turn(who, occasion)["token"]
        body = {"occasion": occasion, "token": token, "picks": picks, "dice": dice}
        return self.post(who, f"turns/{act}", **body)

    def accept(self):
        return self.table.run(self.proposals.acceptance(self.proposals.waiting[0]))

    @staticmethod
    def view_when(line, wanted):
        while True:
            if (text := line.recv(PATIENCE)) and wanted(view := json.loads(text)):
                return view


@pytest.fixture
def start_screen(gm, monkeypatch):
    monkeypatch.setattr(connections, "SECONDS_TO_ASK", PATIENCE)
    started = []

    def start(**options):
        started.append(Screen(**options))
        return started[-1]

    yield start
    for screen in started:
        screen.server.stop()


@pytest.fixture
def start_play(gm, start_screen, monkeypatch):
    """Gives `play --screen` on a terminal, and its links. `before` is Python to run in it."""
    terminals = pytest.importorskip("tests.terminals")
    started = []

    def start(flags="", before=""):
        links = start_screen(lan="--lan" in flags)
        links.server.stop()
        monkeypatch.setattr(gm, "spawn", partial(gm.spawn, before=before))
        started.append(terminal := terminals.Terminal(gm, f"play --screen {flags} --port 0"))
        terminal.shows(links.link("Ash").rpartition("/")[2])
        port = re.search(r"http://[\d.]+:(\d+)/", terminal.text)[1]
        links.root = f"http://127.0.0.1:{port}"
        return terminal, links

    yield start
    for terminal in started:
        terminal.child.kill()
        terminal.finish()


@pytest.fixture(scope="module")
def browser():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    if not (path := next(filter(None, found), None)):
        pytest.skip("no Chromium on PATH, so the pages are not tested in a browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    """A page that throws, breaks its security policy or calls another host fails the test."""
    pages, faults = [], []

    def visit(link, phone=False, width=390):
        size = {"width": width, "height": 844} if phone else {"width": 1280, "height": 720}
        page = new_page(browser, viewport=size, has_touch=phone, reduced_motion="reduce")
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: "//127.0.0.1:" in asked.url or faults.append(asked.url))
        page.goto(link)
        page.wait_for_selector("h1")
        page.evaluate(SETTLED)
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []
