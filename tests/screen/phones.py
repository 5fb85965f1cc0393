"""A player's phone in a browser, on a line that can be made to fail."""

import re

from playwright.sync_api import expect

from tests.screen.patience import press, until

MISHAPS = ("reload", "lost reply", "lost reply and feed", "lost request")


class Phone:
    def __init__(self, open_page, screen, name, width=390):
        self.screen = screen
        self.name = name
        self.page = open_page(screen.link(name), phone=True, width=width)

    def button(self, name):
        """The first whose words begin so."""
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def press(self, *names):
        for name in names:
            press(self.button(name))

    def stake(self, humour, beads, move=lambda bead: bead.tap()):
        """Moves the bead that brings the stake to so many, again if the rod ignored it."""
        rod = self.page.get_by_role("slider", name=humour)

        def is_staked():
            expect(rod).to_be_enabled()
            move(rod.locator(".bead").nth(-beads))
            return rod.get_attribute("aria-valuenow") == str(beads)

        until(is_staked)

    def shows(self, words, where="body"):
        expect(self.page.locator(where)).to_contain_text(words, use_inner_text=True)

    def until(self, is_so):
        # The page's own handlers run only while it is being waited on.
        until(is_so, lambda: self.page.wait_for_timeout(50))

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("h1")

    def on_a_line_that_can_fail(self):
        """After this, `through` can lose what the phone sends and what it is sent."""
        self._is_deaf = False

        def tap_the_line(line):
            server = line.connect_to_server()
            server.on_message(lambda text: self._is_deaf or line.send(text))

        self.page.route_web_socket(re.compile("/live"), tap_the_line)
        self.page.clock.install()
        self.reload()
        return self

    def through(self, mishap, step, is_held):
        """Take one step, which sends one request. `is_held` once the server has acted on it."""
        asked = []

        def lose(route):
            if mishap != "lost request":
                route.fetch()
            route.abort()
            asked.append(route)

        if mishap.startswith("lost"):
            self._is_deaf = mishap == "lost reply and feed"
            self.page.route(re.compile("/(bids|turns)/"), lose, times=1)
            step()
            self.until(lambda: asked)
            self.page.clock.run_for(5500)
            if mishap != "lost reply":
                self.shows("has not answered")
        if mishap == "lost reply and feed":
            self._is_deaf = False
            self.page.evaluate("window.dispatchEvent(new Event('online'))")
        if mishap == "lost request":
            assert not is_held()
            self.agrees()
        if mishap in ("reload", "lost request"):
            step()
        self.until(is_held)
        if mishap == "reload":
            self.reload()
        self.agrees()
        expect(self.page.locator(".refusal:visible")).to_have_count(0)

    def _agrees_on_the_bid(self, own):
        panel = self.page.locator("#bidding")
        expect(panel.locator(".sealed")).to_have_count(1 if own and own["locked"] else 0)
        expect(panel.get_by_role("slider")).to_have_count(3 if own and not own["locked"] else 0)
        if own and (locked := own["locked"]):
            staked = [f"{n} {humour.title()}" for humour, n in locked["bid"].items() if n]
            told = panel.locator(".sealed > p").first
            for words in ["You stay out"] if locked["out"] else staked:
                expect(told).to_contain_text(words)
            expect(told).to_contain_text(locked["helps"] or (locked["approach"] or "").title())
            assert len(re.findall(r"\d+ \w+", told.inner_text())) == len(staked)
        elif own:
            for humour, count in own["draft"]["bid"].items():
                rod = panel.get_by_role("slider", name=humour)
                expect(rod).to_have_attribute("aria-valuenow", str(count))
            expect(panel.locator("input")).to_have_value(own["draft"]["goal"])
            approach = own["draft"]["approach"]
            pressed = panel.locator("[aria-label=Approach] [aria-pressed=true]")
            expect(pressed).to_have_text([re.compile(approach.title())] if approach else [])

    def _agrees_on_the_turn(self, turn):
        panel = self.page.locator(f".{turn['occasion']}-turn .panel")
        expect(panel.locator(".sealed")).to_have_count(int(turn["sent"]))
        # A form that is not begun may be shut, or be about to shut.
        stakes = panel.locator(".stakes")
        expect(stakes.filter(has_not_text=re.compile(re.escape(turn["terms"])))).to_have_count(0)
        if turn["begun"]:
            expect(stakes).to_have_count(1)
        dice = panel.locator(":is(.sealed, .held, .tray:visible) .dice")
        expect(dice).to_have_count(int(bool(turn["dice"])))
        if turn["dice"]:
            faces = ", ".join(map(str, turn["dice"]))
            expect(dice).to_have_attribute("aria-label", f"Dice: {faces}")
        picked = [
            option["label"]
            for field in turn["fields"]
            for option in field["options"]
            if option["value"] == turn["picks"][field["key"]]
        ]
        if turn["sent"]:
            expect(panel).to_contain_text(turn["words"])
        else:
            pressed = panel.locator("[aria-pressed=true] span").all_text_contents
            right = [picked] if turn["begun"] else [picked, []]
            self.until(lambda: [words.strip() for words in pressed()] in right)

    def agrees(self):
        """The page shows what the server holds for its player."""
        own = self.screen.own(self.name)
        self._agrees_on_the_bid(own["bid"])
        for turn in own["turns"]:
            self._agrees_on_the_turn(turn)
        for words in [*own["notes"].values(), own["last_round"], (own["bid"] or {}).get("note")]:
            self.shows(words or "")
