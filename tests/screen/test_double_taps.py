"""A double tap on any button that sends is one request, whatever is drawn under the finger next."""

import time

import pytest

from bstprep.app.duels.bid_round import ContestRound
from tests.screen.phones import Phone

# Milliseconds between the taps, and how far down the screen the button has been scrolled to.
TRIES = ((50, 0.9), (120, 0.1), (250, 0.5), (400, 0.75))
SCROLL = """(button, share) => {
    scrollBy(0, button.getBoundingClientRect().top - share * innerHeight);
    const { x, y, width, height } = button.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
}"""
# A short phone, so that its forms must be scrolled.
HEIGHT = 568
IS_STILL = "!document.querySelector('[aria-disabled], fieldset:disabled')"


class Finger:
    def __init__(self, phone):
        self.phone = phone
        self.page = phone.page
        self.page.set_viewport_size({"width": 360, "height": HEIGHT})
        self.touch = self.page.context.new_cdp_session(self.page)
        self.sent = []
        self.page.on("request", lambda r: r.method == "POST" and self.sent.append(r.url))

    def tap(self, point):
        self.touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        self.touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def double_tap(self, name, gap, share):
        """The last word of each request that came of it."""
        button = self.phone.button(name)
        button.wait_for()
        self.page.wait_for_function(f"() => {IS_STILL}")
        point = button.evaluate(SCROLL, share)
        self.sent.clear()
        began = time.monotonic()
        self.tap(point)
        time.sleep(max(0, began + gap / 1000 - time.monotonic()))
        self.tap(point)
        self.phone.until(lambda: self.sent)
        self.page.wait_for_function(f"() => {IS_STILL}")
        return [url.rpartition("/")[2] for url in self.sent]


@pytest.fixture
def screen(crew, start_screen):
    crew("pc set Ash skirmish=2 power=3 technique=2 cunning=1", "npc add Grull veteran")
    return start_screen(attended=True)


def test_the_buttons_of_a_turn(crew, screen, open_page):
    crew("fight start Brawl")
    ash = Phone(open_page, screen, "Ash")
    finger = Finger(ash)
    for (gap, _), (_, share) in zip(TRIES * 2, TRIES + TRIES[::-1], strict=True):
        if not screen.turn("Ash")["dice"]:
            ash.press("I rolled a 6")
        assert finger.double_tap("Send to the GM", gap, share) == ["send"]
        assert finger.double_tap("Take it back", gap, share) == ["withdraw"]
    assert finger.double_tap("Clear", *TRIES[2]) == ["draft"]
    for gap, share in TRIES:
        assert finger.double_tap("Roll for me", gap, share) == ["throw"]
        screen.proposals.send_back(screen.proposals.waiting[0].id)
        assert finger.double_tap("Give up these dice", gap, share) == ["close"]
        assert finger.double_tap("Make a roll", gap, share) == ["draft"]


def test_the_buttons_of_a_bid(crew, screen, open_page):
    crew("duel initiative --bid Ash=3t --bid Bravo=4t --bid Grull=3t --goal 'wound Grull'")
    screen.table.show_bids(ContestRound(screen.game, screen.game.load(), ["Ash", "Bravo"]))
    ash = Phone(open_page, screen, "Ash")
    ash.press("Power 3", "wound Grull")
    # The second draft queues behind the first, and must not be counted as a tap's.
    ash.until(lambda: screen.own("Ash")["bid"]["draft"]["goal"] == "wound Grull")
    finger = Finger(ash)
    for (gap, share), last in zip(TRIES * 2, ["Lock in"] * 4 + ["Stay out"] * 4, strict=True):
        if last == "Lock in":
            assert finger.double_tap("Say it", gap, share) == ["goal"]
        assert finger.double_tap(last, gap, share) == ["lock"]
        assert finger.double_tap("Change my bid", gap, share) == ["unlock"]
