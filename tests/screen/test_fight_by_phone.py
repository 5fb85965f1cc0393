"""Two phones in a browser, and the GM at a real terminal running `bstprep play --screen`."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.screen.phones import Phone

ACCEPT, POSITION, EFFECT, SEND_BACK, EDIT = (f"\x1b[{n}~" for n in (15, 17, 18, 19, 20))
WAITING = "From a phone"
# In `play`, a second passes for each byte that is added to this file, and at no other time.
STOPPED_CLOCK = """
import pathlib, types
from bstprep.play import window
seconds = pathlib.Path("seconds")
seconds.write_text("1")
window.time = types.SimpleNamespace(monotonic=lambda: seconds.stat().st_size)
"""
SLOW_LINES = """
from bstprep.play.line_runner import LineRunner
enter = LineRunner.enter
def enter_slowly(*given, **named):
    seconds.write_text(seconds.read_text() + "1")
    return enter(*given, **named)
LineRunner.enter = enter_slowly
"""


class Keyboard:
    """The GM's terminal, with every key counted."""

    def __init__(self, terminal, history):
        self.terminal = terminal
        self.history = history
        self.shows = terminal.shows
        self.until = terminal.until
        self.keys = 0

    def press(self, *keys):
        self.keys += len(keys)
        self.terminal.type("".join(keys))

    def loses(self, words):
        self.until(lambda: words not in " ".join(self.terminal.text.split()))

    def answer(self, line, key=ACCEPT):
        """A turn that is accepted is in the history by the end."""
        self.shows(f"{WAITING}: {line}")
        before = self.history.stat().st_size
        self.press(key)
        self.until(lambda: key == SEND_BACK or self.history.stat().st_size > before)
        self.loses(f"{WAITING}: {line}")

    def catch_up(self):
        """Keys are taken in order, so once Ctrl-L has wiped the screen the rest are in."""
        since = len(self.terminal.raw)
        self.terminal.type("\x0c")
        self.until(lambda: b"\x1b[2J" in self.terminal.raw[since:])


@pytest.fixture
def play(crew, start_play):
    """Starts `play`, and gives its keyboard and its links."""
    crew("pc set Ash skirmish=2 prowl=1", "pc set Bravo hunt=2", "pc remove Cato")

    def start(flags="", before=""):
        terminal, links = start_play(flags, before)
        return Keyboard(terminal, crew.history), links

    return start


def roll(phone, *presses):
    phone.press(*presses, "Send to the GM")


def test_a_whole_fight_takes_the_gm_under_ten_keys_a_round(crew, play, open_page):
    crew("clock set Mob size=4", "fight start Brawl")
    gm, links = play()
    television = open_page(links.link())
    ash, bravo = (Phone(open_page, links, name) for name in ("Ash", "Bravo"))
    keys_by_round = []

    def end_round():
        keys_by_round.append(gm.keys - sum(keys_by_round))

    # A 6 deals 2, or 3 at great effect. A 1 to 3 deals none, and takes 2, or 3 when desperate.
    roll(ash, "Push +1d", "Bravo", "I rolled a 6")
    gm.answer("roll Ash --rolled 6 --action skirmish --on Mob --push die --assist Bravo")
    roll(bravo, "Guard", "I rolled a 2", "I rolled a 1")
    gm.shows("roll Bravo --rolled 2,1 --action hunt --on Guard")
    gm.press(POSITION)
    bravo.shows("Desperate position")
    gm.answer("roll Bravo --rolled 2,1 --position desperate --action hunt --on Guard")
    end_round()
    gm.until(lambda: (crew.filled(), crew.who("Bravo")["ticks"]) == ([2, 0, 0], 3))

    roll(ash, "I rolled a 6")
    ash.shows("With the GM")
    roll(bravo, "I rolled a 3")
    gm.shows("1 more waiting")
    gm.answer("roll Ash --rolled 6 --action skirmish --on Mob")
    gm.answer("roll Bravo --rolled 3 --action hunt --on Guard")
    bravo.shows("The GM accepted your roll.")
    bravo.press("Take it")
    bravo.page.get_by_label("What is the harm?").fill("Cut lip")
    bravo.press("Send to the GM")
    gm.answer('take Bravo --name "Cut lip"')
    end_round()

    roll(ash, "Guard", "I rolled a 6")
    gm.answer("roll Ash --rolled 6 --action skirmish --on Guard", SEND_BACK)
    ash.shows("The GM sent your roll back.")
    roll(ash, "Prowl")
    gm.shows("roll Ash --rolled 6 --action prowl --on Guard")
    gm.press(EFFECT)
    gm.answer("roll Ash --rolled 6 --effect great --action prowl --on Guard")
    roll(bravo, "I rolled a 6")
    gm.answer("roll Bravo --rolled 6 --action hunt --on Guard")
    end_round()
    gm.until(lambda: crew.filled() == [4, 4, 0])

    roll(ash, "Skirmish", "End", "I rolled a 6", "I rolled a 2")
    gm.answer("roll Ash --rolled 6,2 --action skirmish --on End")
    bravo.press("End", "Roll for me")
    expect(television.locator(".proposal")).to_contain_text("Roll: Hunt, End")
    faces = television.locator(".proposal .dice").get_attribute("aria-label")
    gm.shows(f"Bravo --rolled {','.join(filter(str.isdigit, faces))} --action hunt --on End")
    gm.shows("(bstprep rolled)")
    # Whatever came up, the GM has the last word.
    gm.press(SEND_BACK, *"b 6\r")
    bravo.shows("The GM sent your roll back.")
    # The phone hears of the first key before the line after it is played.
    gm.shows("The fight is won")
    end_round()

    assert (crew.filled(), crew.harm("Bravo")) == ([4, 4, 4], [(1, "Cut lip")])
    assert [crew.who(name)["stress"] for name in ("Ash", "Bravo")] == [2, 1]
    expect(television.locator("body")).to_contain_text("won")
    assert keys_by_round == [3, 3, 4, 6]


def test_a_proposal_never_disturbs_what_the_gm_is_typing(crew, play, open_page):
    crew("fight start Brawl")
    gm, links = play(before=STOPPED_CLOCK)
    ash = Phone(open_page, links, "Ash")
    gm.press(*"note the lamp")
    gm.shows("> note the lamp")
    roll(ash, "I rolled a 6")
    gm.answer("roll Ash --rolled 6 --action skirmish --on Mob")
    roll(ash, "Make a roll", "I rolled a 5")
    gm.shows(WAITING)
    gm.press(*" is lit\r\r")
    gm.until(lambda: "the lamp is lit" in crew("log"))
    gm.catch_up()
    gm.shows("has already acted", "Enter or F5 accepts")
    assert crew.filled() == [2, 0, 0]
    gm.press(EDIT, *"--effect great\r")
    gm.until(lambda: crew.filled() == [5, 0, 0])
    ash.shows("The GM replaced your roll with their own edit.")

    roll(ash, "Make a roll", "I rolled a 6")
    gm.shows(f"{WAITING}: roll Ash --rolled 6")
    # An Enter that comes straight after the last is taken for a bounce.
    Path("seconds").write_text("12")
    gm.answer("roll Ash --rolled 6 --action skirmish --on Mob", "\r")
    gm.until(lambda: crew.filled() == [7, 0, 0])


def test_a_second_enter_accepts_nothing_however_slow_the_first_was(crew, play):
    crew("fight start Brawl")
    gm, links = play(before=STOPPED_CLOCK + SLOW_LINES)
    links.send("Ash", dice=[6])
    gm.shows(WAITING)
    gm.press(*"note one\r\rnote two\r")
    gm.until(lambda: "two" in crew("log"))
    gm.shows("> note two", "Enter or F5 accepts")
    assert crew.filled() == [0, 0, 0]


def test_an_edit_that_is_given_up_leaves_the_turn_waiting_until_play_ends(crew, play, open_page):
    crew("fight start Brawl")
    gm, links = play()
    ash = Phone(open_page, links, "Ash")
    roll(ash, "I rolled a 6")
    gm.shows(WAITING)
    gm.press(EDIT)
    gm.shows("Esc leaves that turn waiting")
    gm.press(ACCEPT, "\x03")
    gm.shows("Enter or F5 accepts")
    gm.press(*"quit\r")
    gm.shows("Ash's roll has gone back unplayed: roll Ash --rolled 6")
    ash.shows("The GM left play before answering it.")
    assert crew.filled() == [0, 0, 0]


def test_a_waiting_turn_leaves_room_for_the_page_being_read(crew, play):
    crew("fight start Brawl")
    gm, links = play()
    links.send("Ash", dice=[6])
    gm.shows(WAITING, "Esc closes this", links.link("Bravo"))
    gm.press("\x1bOP")
    gm.shows(WAITING, "Esc closes this", "A fight.")
    gm.answer("roll Ash --rolled 6 --action skirmish --on Mob")
    gm.until(lambda: crew.filled() == [2, 0, 0])


def test_keys_typed_for_a_bid_that_a_phone_has_answered_are_dropped(crew, play, open_page):
    crew(*(f"pc set {who} power=3 technique=2 cunning=1" for who in ("Ash", "Bravo")))
    gm, links = play()
    ash, bravo = (Phone(open_page, links, name) for name in ("Ash", "Bravo"))
    gm.press(*"duel initiative ash bravo\r")
    gm.shows("Waiting for: Ash and Bravo", "your bid")
    gm.press(*"1b")
    gm.catch_up()
    ash.stake("Blood", 3)
    ash.press("Lock in")
    gm.shows("what you were typing is dropped")
    gm.press(*"5s\r")
    gm.catch_up()
    gm.shows("Waiting for: Bravo.", "your bid")
    assert bravo.page.locator(".sealed").count() == 0
    gm.press(*"4t\r")
    bravo.shows("Holds the turn")
    assert (crew.pools("Ash"), crew.pools("Bravo")) == ((7, 10, 10), (10, 10, 6))


def test_play_shows_the_codes_and_ends_the_links(play, open_page):
    gm, links = play("--lan")
    gm.shows("type: screen codes")
    television = open_page(links.link())
    ash = Phone(open_page, links, "Ash")
    gm.press(*"screen codes\r")
    gm.shows("can take any seat")
    expect(television.locator("body")).to_contain_text("Scan", ignore_case=True)
    gm.press(*"screen new-keys\r")
    ash.shows("This link is closed")
    gm.shows(links.link("Ash").rpartition("/")[2])
