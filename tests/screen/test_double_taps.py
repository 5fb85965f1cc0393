"""A double tap on any button that sends is one request, whatever is drawn under the finger next."""

import pytest

from bstprep.app.duels.bid_round import ContestRound
from tests.screen.patience import until, with_its_clock_stopped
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
# Whether the page has drawn the answer to the last request that it sent.
WATCH_THE_LINE = """
window.line = { mark: "", heard: "", isAnswered: () => line.heard.includes(line.mark) };
const realFetch = fetch;
window.fetch = (address, options) => {
  if (options.body) line.mark = JSON.parse(options.body).mark;
  return realFetch(address, options);
};
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => (line.heard = data || line.heard));
  }
};"""


class Finger:
    """The page's clock is moved by hand, so a gap is the same however late a tap is delivered."""

    def __init__(self, phone):
        self.phone = phone
        self.page = phone.page
        self.page.set_viewport_size({"width": 360, "height": HEIGHT})
        self.page.add_init_script(WATCH_THE_LINE)
        with_its_clock_stopped(self.page)
        self.sent = []
        self.page.on("request", lambda r: r.method == "POST" and self.sent.append(r.url))

    def _until(self, script):
        self.phone.until(lambda: self.page.evaluate(script))

    def _is_still_after_a_while(self):
        self._until("line.isAnswered()")
        self.page.clock.run_for(600)
        return self.page.evaluate(f"line.isAnswered() && {IS_STILL}")

    def tap(self, name, share=0.5):
        """Where the finger is. It tries again if the page moved just then, and ignored it."""

        def where_it_was_taken():
            self.phone.button(name).wait_for()
            until(self._is_still_after_a_while)
            point = self.phone.button(name).evaluate(SCROLL, share)
            before = self.page.evaluate("taps")
            self.sent.clear()
            self.page.touchscreen.tap(**point)
            self._until(f"taps.made > {before['made']}")
            return self.page.evaluate("taps.taken") > before["taken"] and point

        return until(where_it_was_taken)

    def double_tap(self, name, gap, share):
        """The last word of each request that came of it."""
        point = self.tap(name, share)
        if gap > 50:
            # A slower second tap lands on whatever the answer has put there.
            self._until("line.isAnswered()")
        self.page.clock.run_for(gap)
        self.page.touchscreen.tap(**point)
        until(self._is_still_after_a_while)
        self.phone.until(lambda: self.sent)
        return [url.rpartition("/")[2] for url in self.sent]


@pytest.fixture
def screen(crew, start_screen):
    crew("pc set Ash skirmish=2 power=3 technique=2 cunning=1", "npc add Grull veteran")
    return start_screen(attended=True)


def test_the_buttons_of_a_turn(crew, screen, open_page):
    crew("fight start Brawl")
    finger = Finger(Phone(open_page, screen, "Ash"))
    for (gap, _), (_, share) in zip(TRIES * 2, TRIES + TRIES[::-1], strict=True):
        if not screen.turn("Ash")["dice"]:
            finger.tap("I rolled a 6")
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
    finger = Finger(Phone(open_page, screen, "Ash"))
    finger.tap("Power 3")
    finger.tap("wound Grull")
    for (gap, share), last in zip(TRIES * 2, ["Lock in"] * 4 + ["Stay out"] * 4, strict=True):
        if last == "Lock in":
            assert finger.double_tap("Say it", gap, share) == ["goal"]
        assert finger.double_tap(last, gap, share) == ["lock"]
        assert finger.double_tap("Change my bid", gap, share) == ["unlock"]
