import json
import os
import signal
import socket
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
import segno
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from bstprep.app.screen_keys import Keys
from bstprep.screen import guard, network
from bstprep.screen.guard import Allowance
from bstprep.screen.pages import STATIC
from tests.screen.conftest import Screen
from tests.screen.patience import PATIENCE, until

HOME_ADDRESS = "192.168.1.23"


@pytest.fixture(scope="module")
def web():
    with httpx.Client(trust_env=False, timeout=PATIENCE) as client:
        yield client


@pytest.fixture
def at_home(monkeypatch):
    def adapter(name, address):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address, is_IPv4=True)])

    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wlan0": HOME_ADDRESS,
    }
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: map(adapter, found, found.values()))


def fills(view):
    return [clock["filled"] for clock in view["fight"]["clocks"]]


def test_pages_are_sent_what_show_players_prints(brawl, start_screen, web):
    brawl("roll Ash --rolled 6")
    screen = start_screen()
    with screen.follow("Ash") as line:
        assert json.loads(line.recv(PATIENCE)) == brawl.json("show --players")
    assert web.get(f"{screen.root}/view").json() == brawl.json("show --players")


def test_it_follows_commands_undo_and_an_editor(brawl, start_screen):
    screen = start_screen()
    with screen.follow() as line:
        brawl("roll Ash --rolled 6")
        view = screen.view_when(line, lambda view: fills(view) == [2, 0, 0])
        assert view["fight"]["waiting"] == ["Bravo", "Cato"]
        brawl("undo")
        view = screen.view_when(line, lambda view: fills(view) == [0, 0, 0])
        assert "rolls" not in json.dumps(view["recent"])
        brawl.edit("size = 12", "size = 12\nfilled = 7")
        screen.view_when(line, lambda view: fills(view) == [7, 0, 0])


@pytest.mark.parametrize("damage", [b"name = [", b"", b"\xff\xfe\x00", None])
def test_a_broken_file_leaves_the_last_good_picture(brawl, start_screen, web, damage):
    screen, whole = start_screen(), brawl.text
    good = web.get(f"{screen.root}/view").json()
    brawl.file.unlink() if damage is None else brawl.write(damage)
    until(lambda: screen.server.trouble)
    assert web.get(f"{screen.root}/static/icon.svg").is_success
    assert web.get(f"{screen.root}/view").json() == good
    with screen.follow() as line:
        assert json.loads(line.recv(PATIENCE)) == good
        brawl.write(whole.replace("Mob", "Throng"))
        screen.view_when(line, lambda view: view["fight"]["clocks"][0]["name"] == "Throng")
    assert not screen.server.trouble


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_this_computer_only_unless_told(lan, address):
    with network.listen(0, lan) as listener:
        assert listener.getsockname()[0] == address


def test_on_a_network_everything_takes_a_key(crew, at_home, start_screen, web):
    screen = start_screen(lan=True)
    links = screen.server.links
    assert [link.who for link in links] == ["Watch", "Ash", "Bravo", "Cato"]
    assert all(link.url.startswith(f"http://{HOME_ADDRESS}:") for link in links)
    keys = {link.url.rpartition("/")[2] for link in links}
    assert [len(key) for key in keys] == [20, 20, 20, 20]
    for path in ("/", "/view", "/seat", "/" + "a" * 20, "/" + "a" * 20 + "/view", "/%C3%A9/view"):
        assert web.get(screen.root + path).status_code == 403
    assert web.get(f"{screen.link()}/seat").json() == {"name": ""}
    assert web.get(f"{screen.link('Bravo')}/seat").json() == {"name": "Bravo"}
    screen.link = lambda who: screen.root
    with pytest.raises(InvalidStatus), screen.follow():
        pass


def test_links_outlast_a_restart_until_they_are_renewed(crew, start_screen, web):
    first = start_screen(lan=True)
    first.server.stop()
    again = start_screen(lan=True, port=first.server.port)
    assert again.server.links == first.server.links
    again.server.stop()
    old_link = first.link("Ash")
    renewed = start_screen(lan=True, port=first.server.port, new_keys=True)
    assert web.get(old_link).status_code == 403
    assert web.get(renewed.link("Ash")).status_code == 200
    (secret,) = Path(os.environ["BSTPREP_STATE"]).rglob("*.key")
    assert sys.platform == "win32" or secret.stat().st_mode & 0o077 == 0
    assert not any(secret.read_bytes() in held for held in crew.files().values())


def test_each_qr_code_is_its_own_link(crew, at_home, start_screen):
    server = start_screen(lan=True).server
    lines = [*server.link_lines(), *server.code_lines(width=40), ""]
    for link in server.links:
        below = lines[lines.index(link.who) + 1 :]
        drawn = below[: below.index("")]
        light = [[mark in inked for mark in line] for line in drawn for inked in ("█▀", "█▄")]
        matrix = segno.make_qr(link.url, error="l").matrix
        inside = [row[2:-2] for row in light[2 : 2 + len(matrix)]]
        assert inside == [[not dark for dark in row] for row in matrix]
    assert max(map(len, server.code_lines(width=80))) <= 80


@pytest.mark.parametrize(
    ("lan", "host", "status"),
    [
        (False, "localhost", 200),
        (False, HOME_ADDRESS, 400),
        (False, "evil.example", 400),
        (False, "localhost.evil.example", 400),
        (True, HOME_ADDRESS, 200),
        (True, "192.168.1.24", 400),
        (True, "evil.example", 400),
    ],
)
def test_a_foreign_host_is_refused(crew, at_home, start_screen, web, lan, host, status):
    screen = start_screen(lan=lan)
    headers = {"host": f"{host}:{screen.server.port}"}
    assert web.get(f"{screen.link()}/view", headers=headers).status_code == status


def test_a_foreign_origin_is_refused(crew, start_screen, web):
    screen = start_screen()
    assert web.get(f"{screen.root}/view", headers={"origin": screen.root}).status_code == 200
    for origin in (
        "http://evil.example",
        "null",
        "http://127.0.0.1:1",
        f"{screen.root}.evil.example",
    ):
        assert web.get(f"{screen.root}/view", headers={"origin": origin}).status_code == 403
        answer = web.post(f"{screen.link('Ash')}/bids/lock", json={}, headers={"origin": origin})
        assert answer.status_code == 403
        with pytest.raises(InvalidStatus), screen.follow(origin=origin):
            pass


def test_oversized_and_hasty_requests_are_refused(crew, start_screen, web, monkeypatch):
    # No time passes, so the requests are hasty however slowly they are sent.
    monkeypatch.setattr(guard, "Allowance", partial(Allowance, now=lambda: 0))
    screen = start_screen()
    lock = f"{screen.link('Ash')}/bids/lock"
    assert web.post(lock, json={"goal": "x" * 5000}).status_code == 413
    assert web.post(lock, content=iter([b" " * 3000, b" " * 3000])).status_code == 413
    assert web.get(screen.root, headers={"cookie": "x" * 20_000}).status_code == 431
    assert any(web.post(lock, json={}).status_code == 429 for _ in range(1000))
    assert web.post(f"{screen.link('Bravo')}/bids/lock", json={}).status_code != 429


def test_an_allowance_fills_again_with_time():
    time = SimpleNamespace(now=0)
    allowance = Allowance(burst=2, per_second=0.5, now=lambda: time.now)
    assert [allowance.allows("Ash") for _ in range(3)] == [True, True, False]
    assert allowance.allows("Bravo")
    time.now = 2
    assert [allowance.allows("Ash") for _ in range(2)] == [True, False]
    time.now = 1000
    assert [allowance.allows("Ash") for _ in range(3)] == [True, True, False]


def test_nothing_else_can_be_changed_or_read(crew, start_screen, web):
    screen, before = start_screen(), crew.files()
    for method in ("POST", "PUT", "DELETE"):
        for path in ("", "/view", "/bids/reveal"):
            assert web.request(method, screen.link("Ash") + path).status_code in (404, 405)
    for path in ("/static/%2e%2e/guard.py", "/campaigns/game.toml", "/static/table.html"):
        assert web.get(screen.root + path).status_code == 404
    assert crew.files() == before
    policy = web.get(screen.root).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_no_script_can_turn_text_into_markup_or_reach_the_internet():
    source = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.*"))
    source = source.replace("http://www.w3.org/2000/svg", "")
    risky = ("innerHTML", "outerHTML", "insertAdjacentHTML", "document.write", "http:", "https:")
    assert [word for word in risky if word in source] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is sent as a POSIX signal")
def test_the_command_prints_its_link_first_and_stops_cleanly(crew, web):
    heed_ctrl_c = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    child = crew.spawn("screen --port 0", heed_ctrl_c, env={"COLUMNS": "20"})
    try:
        link = child.stdout.readline().decode().strip()
        assert link.startswith("http://127.0.0.1:")
        assert web.get(f"{link}view").json()["name"] == "Game"
        child.send_signal(signal.SIGINT)
        assert (child.communicate(timeout=PATIENCE)[1], child.returncode) == (b"", 0)
    finally:
        child.kill()


def test_the_command_puts_the_codes_up_from_a_shell(crew):
    child = crew.spawn("screen --codes --port 0 --json")
    try:
        port, key = json.loads(child.stdout.readline())["url"].rpartition(":")[2].split("/")
        with connect(
            f"ws://127.0.0.1:{port}/{key}/live", proxy=None, open_timeout=PATIENCE
        ) as line:
            codes = Screen.view_when(line, lambda view: view["join_codes"])["join_codes"]
        assert [code["who"] for code in codes] == ["Ash", "Bravo", "Cato"]
    finally:
        child.kill()
        child.communicate()


def test_play_can_start_with_new_keys(crew):
    before = Keys().stamp()
    child = crew.spawn("play --screen --new-keys --port 0")
    assert b"Every old link has ended." in child.communicate(b"", timeout=PATIENCE)[0]
    assert Keys().stamp() != before


def test_what_stops_it_from_starting_is_explained(crew):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in crew.refused(f"screen --port {port}")
    crew.refused("screen --port 70000", code=2)
    crew.write("name = [")
    assert "line 1" in crew.refused("screen --port 0")
