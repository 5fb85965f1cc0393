"""The pages, in a real browser."""

import re

from playwright.sync_api import expect

from tests.screen.patience import banners_in_the_next, until, with_its_clock_stopped
from tests.screen.phones import Phone

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def dial(page, name):
    return page.locator(".dial", has_text=name)


def expect_fill(page, name, fill):
    expect(dial(page, name).get_by_role("img")).to_have_attribute("aria-label", fill)


def person(page, name):
    return page.locator(".person", has=page.get_by_role("heading", name=name))


def test_a_fight_is_followed_live(crew, start_screen, open_page):
    crew("clock set Guard position=-1 'on_fill=The door gives.'")
    screen = start_screen()
    television, phone = open_page(screen.link()), open_page(screen.link("Ash"), phone=True)
    with_its_clock_stopped(television)
    expect(television.locator(".dial")).to_have_count(0)

    crew("fight start Brawl")
    expect(television.locator("h1")).to_have_text("Brawl")
    expect(dial(television, "Guard")).to_contain_text("−1 position")
    expect(dial(television, "End")).to_have_class(re.compile("locked"))
    expect(person(television, "Ash")).to_contain_text("Up next")

    crew("roll Ash --rolled 6 --on Guard --push")
    expect_fill(television, "Guard", "2 of 4")
    expect(dial(television, "Guard").locator(".segment.landed")).to_have_count(2)
    expect(person(television, "Ash")).to_contain_text("Acted")
    expect(person(television, "Bravo")).to_contain_text("Up next")
    expect(phone.get_by_text("Card 1/4", exact=True)).to_be_visible()
    expect(phone.locator(".stress .on")).to_have_count(2)

    crew("roll Bravo --rolled 6 --on Guard")
    expect(television.locator(".said").first).to_have_text("Guard is full: The door gives.")
    assert "Guard is full" in banners_in_the_next(8, television)
    crew("hide Mob")
    expect(dial(television, "Mob")).to_have_count(0)
    crew("fight end", "downtime start", "downtime vice Ash --rolled 1")
    expect(television.locator("h1")).to_have_text("Downtime")
    expect(person(television, "Ash")).to_contain_text("vice")


def test_two_phones_and_the_gm_play_a_whole_turn(crew, start_play, open_page):
    crew("pc set Ash power=3 technique=2 cunning=1", "pc set Bravo power=1 technique=2 cunning=3")
    crew("npc add Grull power=1 technique=3 cunning=2")
    gm, links = start_play()
    television = open_page(links.link())
    ash, bravo = (Phone(open_page, links, name) for name in ("Ash", "Bravo"))

    def slide(bead):
        bead.hover()
        ash.page.mouse.down()
        ash.page.mouse.move(380, bead.bounding_box()["y"] + 10, steps=3)
        ash.page.mouse.up()

    gm.type("duel turn ash bravo --bid grull=3b --line grull=technique:5s\r")
    gm.shows("Waiting for: Ash and Bravo")
    ash.stake("Blood", 2)
    ash.press("Lock in")
    expect(ash.page.get_by_role("alert")).to_contain_text("at least 3")
    bravo.stake("Tears", 3)
    bravo.press("Lock in")
    gm.shows("Waiting for: Ash.")
    expect(bravo.page.locator(".sealed")).to_contain_text("3 Tears")
    expect(person(television, "Bravo")).to_contain_text("Ready")
    expect(person(television, "Ash")).to_contain_text("Bidding")
    expect(television.locator(".shown-bid")).to_have_count(0)
    # Another's bid has not disturbed the two beads.
    ash.press("More Blood")
    ash.press("More Sweat")
    ash.press("Lock in")

    gm.shows("Ash's goal?")
    expect(person(television, "Ash")).to_contain_text("Holds the turn")
    ash.press("Power 3")
    ash.press("wound Grull")
    ash.press("Say it")
    gm.shows("Does Grull oppose")
    gm.type("Hold the door\r")
    gm.shows("What does Bravo do?")
    expect(bravo.page.locator(".goals p")).to_have_text(
        ["Ash: wound Grull", "Grull: Hold the door"]
    )
    bravo.press("Help Ash")
    bravo.stake("Sweat", 2)
    bravo.press("Lock in")
    gm.shows("Waiting for: Ash.")
    ash.stake("Blood", 3, slide)
    ash.page.get_by_role("slider", name="Sweat").press("ArrowRight")
    # Power 3, twice 3 Blood, 1 Sweat, and 3 for open ground.
    expect(ash.page.locator(".so-far b")).to_have_text("13")
    ash.press("Lock in")

    gm.shows("Who recoups?")
    # 3 more for beating Technique, and Bravo's 2.
    expect(person(television, "Ash").locator(".score")).to_have_text("18")
    expect(person(television, "Grull").locator(".score")).to_have_text("13")
    expect(person(television, "Grull").locator(".wounds .on")).to_have_count(1)
    expect(ash.page.locator("#sheet .blood .count")).to_have_text("4")
    expect(ash.page.get_by_role("slider")).to_have_count(0)
    assert (crew.pools("Ash"), crew.pools("Bravo")) == ((4, 8, 10), (10, 8, 7))


def test_a_page_finds_a_restarted_server_by_itself(brawl, start_screen, open_page):
    first = start_screen(lan=True)
    page = open_page(first.link())
    first.server.stop()
    expect(page.locator("#offline")).to_be_visible()
    expect_fill(page, "Mob", "0 of 12")
    brawl("clock tick Mob 5")
    start_screen(lan=True, port=first.server.port)
    expect_fill(page, "Mob", "5 of 12")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_page_hangs_up_on_a_line_that_has_gone_silent(brawl, start_screen, open_page):
    page, lines = open_page(start_screen().link()), []
    # The first line stays open and says nothing, as after a laptop's sleep.
    page.route_web_socket(
        re.compile("live"),
        lambda line: lines.append(line) or (lines[1:] and line.connect_to_server()),
    )
    page.clock.install()
    page.reload()
    until(lambda: lines, lambda: page.wait_for_timeout(20))
    page.clock.run_for(14_000)
    expect_fill(page, "Mob", "0 of 12")


def test_markup_in_names_is_shown_as_text(crew, start_screen, open_page):
    crew(["pc", "set", "Ash", f"name={MARKUP}"], ["harm", MARKUP, "1", MARKUP], "fight start Brawl")
    crew(["clock", "set", "Guard", f"name={MARKUP}", f"on_fill={MARKUP}"])
    screen = start_screen()
    television, phone = open_page(screen.link()), open_page(screen.link(MARKUP), phone=True)
    crew("clock tick 2 4")
    expect(television.locator("#banner")).to_have_text(f"{MARKUP} is full")
    expect(television.locator(".said")).to_contain_text(f"is full: {MARKUP}")
    expect(television.locator(".special h2")).to_have_text(MARKUP)
    expect(television.locator(".person h3").first).to_have_text(MARKUP)
    expect(phone.locator("h1")).to_have_text(MARKUP)
    for page in (television, phone):
        expect(page.locator("img")).to_have_count(0)


def test_a_crowded_fight_fits_and_a_stream_has_no_backdrop(crew, start_screen, open_page):
    for letter in "ABCDEFGHIJKL":
        crew(f"clock add 'A long name for clock {letter}' position=-1 forbids=assist")
    crew("fight start Brawl")
    page = open_page(f"{start_screen().link()}/?transparent")
    stage = page.locator("#stage").bounding_box()
    for clock in page.locator(".dial").all():
        box = clock.bounding_box()
        assert (
            stage["y"] - 2
            <= box["y"]
            < box["y"] + box["height"]
            <= stage["y"] + stage["height"] + 2
        )
    for part in ("html", "body"):
        expect(page.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        expect(page.locator(part)).to_have_css("background-image", "none")
