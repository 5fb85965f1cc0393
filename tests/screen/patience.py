"""Waiting for the very thing that a test asserts, however slow the machine is."""

import time

from playwright.sync_api import expect

# Seconds. Only a test that fails ever waits so long.
PATIENCE = 120
# A page's deadlines, such as how long a banner stays or an answer may take, never pass by
# themselves. A test that wants one to pass installs a clock of its own and moves it.
NO_DEADLINES = """
if (/^function setTimeout\\(\\) { \\[native/.test(setTimeout)) {
  const real = setTimeout;
  window.setTimeout = (act, delay) => real(act, delay > 1000 ? 1e9 : delay);
}"""
# A phone swallows a tap on a control that has only just moved, so those that get through are
# counted.
COUNT_TAPS = """
window.taps = { made: 0, taken: 0 };
addEventListener("click", () => taps.made++, true);
addEventListener("click", ({ target }) => target.closest("button, input") && taps.taken++);"""
SETTLED = "document.fonts.ready.then(() => new Promise(requestAnimationFrame))"

expect.set_options(timeout=1000 * PATIENCE)


def until(is_so, pause=lambda: time.sleep(0.05)):
    """Gives the first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := is_so()):
        assert time.monotonic() < deadline, "It never came to that."
        pause()
    return answer


def new_page(browser, **options):
    page = browser.new_page(**options)
    page.set_default_timeout(1000 * PATIENCE)
    page.add_init_script(NO_DEADLINES + COUNT_TAPS)
    return page


def press(control):
    """As a player does, it presses again if the page moved just then and so ignored the press."""

    def is_taken():
        before = control.page.evaluate("taps.taken")
        control.click()
        return control.page.evaluate("taps.taken") > before

    until(is_taken)


def with_its_clock_stopped(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()
    page.wait_for_selector("h1")
    # The page is laid out again as each font arrives.
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load())).then(() => true)")
    return page


def banners_in_the_next(seconds, page):
    """On a page whose clock is stopped."""
    seen = []
    for _ in range(seconds):
        page.clock.run_for(1000)
        seen.append(page.locator("#banner").inner_text())
    return [words for words in dict.fromkeys(seen) if words]
