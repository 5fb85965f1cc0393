"""Keys that end, codes on the television, and connections that ask for nothing."""

import asyncio
import socket
from contextlib import ExitStack, suppress

import pytest
import segno
from websockets.exceptions import ConnectionClosed, WebSocketException

from bstprep.app.screen_keys import Keys
from bstprep.screen import connections, feed, join_codes
from bstprep.screen.pages import Pages
from tests.screen.conftest import WEB
from tests.screen.patience import PATIENCE, until

get = WEB.get


def turn_to_another_campaign(gm, screen):
    other = gm.file.with_name("other.toml")
    other.write_text(gm.text)
    screen.table.open(other)


ENDINGS = {
    "renewed by another bstprep": lambda gm, screen: Keys(renew=True),
    "renewed here": lambda gm, screen: screen.serving.start(None, False, new_keys=True),
    "renewed while the file is broken": lambda gm, screen: (gm.write("["), Keys(renew=True)),
    "its character removed": lambda gm, screen: gm("pc remove Ash"),
    "its character renamed": lambda gm, screen: gm("pc set Ash name=Vey"),
    "another campaign": turn_to_another_campaign,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_open_socket_ends_with_its_key(crew, start_screen, monkeypatch, ending):
    # It must end at once, and not at the next heartbeat.
    monkeypatch.setattr(feed, "HEARTBEAT", 10 * PATIENCE)
    screen = start_screen(lan=True)
    link = screen.link("Ash")
    with screen.follow("Ash", "?own") as line:
        screen.view_when(line, bool)
        ENDINGS[ending](crew, screen)
        with pytest.raises(ConnectionClosed):
            line.recv(PATIENCE)
    for path in ("bids/lock", "turns/send"):
        assert WEB.post(f"{link}/{path}", json={}).status_code == 403
    page = get(link)
    assert (page.status_code, "Ask the GM for your link" in page.text) == (403, True)


def test_the_new_links_work_without_a_restart(crew, start_screen):
    screen = start_screen(lan=True)
    Keys(renew=True)
    assert get(f"{screen.link('Ash')}/seat").json() == {"name": "Ash"}


def codes_sent(screen, who="Watch", query=""):
    with screen.follow(who, query) as line:
        return screen.view_when(line, bool)["join_codes"]


def test_join_codes_go_to_the_television_alone(crew, start_screen):
    screen = start_screen(lan=True)
    with screen.follow() as line:
        assert screen.view_when(line, bool)["join_codes"] == []
        screen.server.show_codes()
        codes = screen.view_when(line, lambda view: view["join_codes"])["join_codes"]
        for code, link in zip(codes, screen.server.links[1:], strict=True):
            squares = [bytearray(map(int, row)) for row in code["rows"]]
            assert (code["who"], squares) == (link.who, [*segno.make_qr(link.url, "l").matrix])
        assert codes_sent(screen, "Ash") == codes_sent(screen, "Ash", "?own") == []
        assert codes_sent(screen, query="?stream") == []
        assert get(f"{screen.link()}/view").json()["join_codes"] == []
        screen.server.show_codes(False)
        screen.view_when(line, lambda view: not view["join_codes"])


def test_join_codes_come_down_with_time_and_with_their_keys(crew, start_screen, monkeypatch):
    screen = start_screen(lan=True)
    screen.server.show_codes()
    assert screen.server.codes_are_up
    Keys(renew=True)
    assert codes_sent(screen) == []
    monkeypatch.setattr(join_codes, "SECONDS_SHOWN", 0)
    screen.server.show_codes()
    assert (codes_sent(screen), screen.server.codes_are_up) == ([], False)


def test_asking_for_codes_lets_the_phones_in_on_the_same_port(crew, start_screen):
    screen = start_screen()
    screen.serving.serve(None, lan=False, new_keys=False, codes=True)
    port = screen.server.port
    screen.server = screen.serving.server
    assert (screen.server.port, len(codes_sent(screen))) == (port, 3)


def dial(screen):
    return socket.create_connection(("127.0.0.1", screen.server.port), timeout=PATIENCE)


@pytest.mark.parametrize(
    "said",
    [
        b"",
        b"GET /view HTTP/1.1\r\nHo",
        b"POST /key/bids/lock HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
        b"GET /seat HTTP/1.1\r\nHost: localhost\r\n\r\nGET /se",
    ],
)
def test_a_connection_that_stalls_is_hung_up_on(crew, start_screen, monkeypatch, said):
    def follow_in_time():
        """On a slow machine, its own request may be cut off too."""
        with suppress(WebSocketException, OSError, EOFError):
            line = stack.enter_context(screen.follow())
            return screen.view_when(line, bool) and line

    screen = start_screen()
    monkeypatch.setattr(connections, "SECONDS_TO_ASK", 0.5)
    with ExitStack() as stack:
        line = until(follow_in_time)
        with dial(screen) as stalled, suppress(ConnectionError):
            stalled.sendall(said)
            while stalled.recv(4096):
                pass
        # A live feed asks for nothing either, and stays.
        crew("fight start Brawl")
        assert screen.view_when(line, lambda view: view["fight"])


def test_idle_connections_make_way_for_a_player(crew, start_screen, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 40)
    screen = start_screen()
    monkeypatch.setattr(connections, "SECONDS_TO_ASK", 10 * PATIENCE)
    with ExitStack() as stack:
        idle = [stack.enter_context(dial(screen)) for _ in range(50)]
        assert get(f"{screen.link('Ash')}/seat").json() == {"name": "Ash"}
        assert idle[0].recv(1) == b""


def test_it_runs_on_a_selector_loop_whatever_the_usual_one(crew, start_screen, monkeypatch):
    def usual_loop(*_):
        raise AssertionError("the system's own kind of loop was asked for")

    async def seat(pages, request):
        loops.append(asyncio.get_running_loop())
        return await real_seat(pages, request)

    loops = []
    real_seat = Pages.seat
    monkeypatch.setattr(asyncio.events, "new_event_loop", usual_loop)
    monkeypatch.setattr(Pages, "seat", seat)
    assert get(f"{start_screen().root}/seat").is_success
    assert isinstance(loops[0], asyncio.SelectorEventLoop)
