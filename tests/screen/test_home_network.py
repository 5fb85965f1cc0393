"""`--lan` from end to end: a GM's computer and a living room, as two network namespaces.

They are joined to each other and to nothing else. Every link is read from a picture of its code.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from tests.screen.conftest import QUIET
from tests.screen.patience import SETTLED, new_page, press
from tests.screen.test_fight_by_phone import ACCEPT

GM_ADDRESS = "10.44.0.23"
ROOM_ADDRESS = "10.44.0.57"
VPN_ADDRESS = "192.168.200.7"
# The upper and lower squares of each character in a terminal's code, with 255 for light.
HALVES = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


def ip(line):
    subprocess.run(["ip", *line.split()], check=True, capture_output=True)


@pytest.fixture
def home(tmp_path):
    """Returns a function that makes a launcher for a program, in "gm" or in "room"."""
    for program in ("ip", "zbarimg", "chromium"):
        if not shutil.which(program):
            pytest.skip(f"no {program} on PATH, so --lan is not tested across a network")
    spaces = {place: f"bstprep-{place}-{os.getpid()}" for place in ("gm", "room")}
    gm, room = spaces.values()

    def launcher(place, program):
        script = tmp_path / f"in-{place}"
        command = shlex.join([shutil.which("ip"), "netns", "exec", spaces[place], program])
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o700)
        return str(script)

    with ExitStack() as afterwards:
        try:
            for space in spaces.values():
                ip(f"netns add {space}")
                afterwards.callback(ip, f"netns delete {space}")
            ip(f"-n {gm} link add office type veth peer name office-end")
            ip(f"-n {gm} link add wlan0 type veth peer name wlan0 netns {room}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"network namespaces cannot be made here: {error.stderr.decode().strip()}")
        for space, adapter, address in [
            (gm, "office", VPN_ADDRESS),
            (gm, "wlan0", GM_ADDRESS),
            (room, "wlan0", ROOM_ADDRESS),
        ]:
            ip(f"-n {space} address add {address}/24 dev {adapter}")
            # An IPv6 address would arrive late, and Chromium drops requests when addresses change.
            ip(f"-n {space} link set {adapter} addrgenmode none")
            ip(f"-n {space} link set {adapter} up")
            ip(f"-n {space} link set lo up")
        yield launcher


@pytest.fixture
def open_in_the_room(home):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=home("room", shutil.which("chromium")),
            args=[*QUIET, "--no-proxy-server"],
        )

        def visit(link, width=1280, height=720):
            assert link.startswith(f"http://{GM_ADDRESS}:")
            page = new_page(browser, viewport={"width": width, "height": height})
            page.goto(link)
            return page

        yield visit
        browser.close()


@pytest.fixture
def start_bstprep(brawl, home, open_in_the_room, monkeypatch):
    terminals = pytest.importorskip("tests.terminals")
    monkeypatch.setattr(sys, "executable", home("gm", sys.executable))
    started = []

    def start(line):
        started.append(terminals.Terminal(brawl, line, size=(80, 120)))
        return started[-1]

    yield start
    for terminal in started:
        terminal.child.kill()
        terminal.finish()


def scanned(picture):
    found = subprocess.run(["zbarimg", "-q", "--raw", "--nodbus", picture], capture_output=True)
    return found.stdout.decode().split()


def photographed(rows):
    """A terminal's rows as a picture, with its words left out."""
    picture = Image.new("L", (max(map(len, rows)), 2 * len(rows)))
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            for half, shade in enumerate(HALVES.get(character, (0, 0))):
                picture.putpixel((x, 2 * y + half), shade)
    ImageOps.scale(picture, 6, Image.Resampling.NEAREST).save("terminal.png")
    return "terminal.png"


def test_each_code_on_the_terminal_opens_its_page(brawl, start_bstprep, open_in_the_room):
    terminal = start_bstprep("screen --lan --port 0")
    terminal.shows("Ctrl-C stops")
    links = scanned(photographed(terminal.rows))
    pages = [open_in_the_room(link) for link in links]
    titles = sorted(page.locator("h1").inner_text() for page in pages)
    assert titles == ["Ash", "Bravo", "Brawl", "Cato"]
    brawl("roll Ash --rolled 6")
    for page in pages:
        expect(page.get_by_role("img", name="2 of 12")).to_be_visible()
    stranger = open_in_the_room(links[0].rpartition("/")[0])
    assert "Ash" not in stranger.content()


def test_a_code_on_the_television_lets_a_phone_roll(brawl, start_bstprep, open_in_the_room):
    terminal = start_bstprep("play --screen --lan --port 0")
    terminal.shows("Watch", f"try it with {VPN_ADDRESS}")
    television = open_in_the_room(re.search(r"(http\S+) +Watch", terminal.text)[1])
    terminal.type("screen codes\r")
    expect(television.locator(".code")).to_have_count(3)
    television.evaluate(SETTLED)
    television.screenshot(path="television.png", animations="disabled")
    phones = [open_in_the_room(link, 390, 844) for link in scanned("television.png")]
    by_name = {phone.locator("h1").inner_text(): phone for phone in phones}
    assert sorted(by_name) == ["Ash", "Bravo", "Cato"]
    terminal.type("screen codes\r")
    for button in ("I rolled a 6", "Send to the GM"):
        press(by_name["Bravo"].get_by_role("button", name=button))
    terminal.shows("From a phone: roll Bravo --rolled 6 --dice 2 --on Mob", "Enter or F5 accepts")
    terminal.type(ACCEPT)
    for page in (television, *phones):
        expect(page.get_by_role("img", name="2 of 12")).to_be_visible()
