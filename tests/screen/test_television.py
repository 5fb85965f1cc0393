"""What the television tells, and when."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.screen.legibility import layout_faults
from tests.screen.patience import banners_in_the_next, until, with_its_clock_stopped

# Filling the Boiler does five things at once.
BOILER_ROOM = """
name = "Game"
crew = { heat = 0 }
characters = [{ name = "Ash", ticks = 3 }]
fight = { encounter = "Boiler room", crew = ["Ash"] }

[[encounters]]
name = "Boiler room"

[[encounters.clocks]]
name = "Boiler"
size = 4
filled = 3
on_fill = "The rivets go."
reaction = "It spits."
reacts_on = "any"
triggers = [{ when = "attacked", on = "any", ticks = 1 }, { when = "full", heat = 1 }]

[[encounters.clocks]]
name = "Escape"
kind = "final"
size = 2
"""


def boxes_meet(one, other):
    return all(
        one[start] < other[start] + other[length] and other[start] < one[start] + one[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


@pytest.fixture
def boiler_room(gm):
    gm.write(BOILER_ROOM)
    return gm


def test_five_things_on_one_roll_are_each_told(boiler_room, start_screen, open_page):
    page = with_its_clock_stopped(open_page(start_screen().link()))
    boiler_room("roll Ash --rolled 6")
    expect(page.locator(".said").first).to_contain_text("Harm threatens Ash")
    expect(page.locator(".said").last).to_contain_text("Ash rolls 6")
    for words in ("The rivets go.", "It spits.", "Ash takes 1 tick", "1 heat", "Escape"):
        expect(page.locator("#news")).to_contain_text(words)
    assert sorted(banners_in_the_next(18, page)) == [
        *("Boiler acts", "Boiler is full", "Boiler reacts", "Boiler strikes back"),
        "The final clock is open",
    ]


def test_a_banner_covers_only_the_title(boiler_room, start_screen, open_page):
    page = open_page(start_screen().link())
    boiler_room("roll Ash --rolled 6")
    page.wait_for_selector("#banner h2")
    banner = page.locator("#banner").bounding_box()
    for part in ("#crew", "#news", "#stage", "#figures"):
        assert not boxes_meet(banner, page.locator(part).bounding_box()), part
    expect(page.locator("#crew")).to_contain_text("1 harm pending")
    assert layout_faults(page, 16, scrolls=False) == []


@pytest.mark.parametrize("seconds", [0, 1])
def test_nothing_undone_is_announced(boiler_room, start_screen, open_page, seconds):
    boiler_room("clock tick Boiler 1")
    page = with_its_clock_stopped(open_page(start_screen().link()))
    boiler_room("roll Ash --rolled 6")
    expect(page.locator("#figures")).to_contain_text("Won")
    assert banners_in_the_next(seconds, page) == ["Escape is full"][:seconds]
    boiler_room("undo")
    expect(page.locator("#figures")).to_contain_text("Round")
    expect(page.locator("#banner")).to_be_empty()
    assert banners_in_the_next(10, page) == []
    assert "won" not in page.locator("#news").inner_text()


def test_a_story_too_long_for_the_screen_turns_pages(brawl, start_screen, open_page):
    texts = [f"Omen {n}: {'the lamps gutter and go out, ' * 8}one by one." for n in range(12)]
    triggers = ", ".join(f'{{ when = "attacked", on = "any", text = "{text}" }}' for text in texts)
    brawl.edit('name = "Mob"\n', f'name = "Mob"\ntriggers = [{triggers}]\n')
    brawl("roll Ash --rolled 6")
    page = open_page(start_screen().link())
    assert layout_faults(page, 16, scrolls=False) == []
    with_its_clock_stopped(page)
    read = ""
    for _ in range(6):
        read += page.locator("#news").inner_text()
        page.clock.run_for(8000)
    assert all(text in read for text in [*texts, "Ash rolls 6"])


def test_a_trauma_stays_on_the_card_of_someone_it_took_out(brawl, start_screen, open_page):
    page = open_page(start_screen().link())
    brawl("stress Ash 9", "name Ash trauma haunted")
    card = page.locator(".person", has_text="Ash")
    expect(card.locator(".trauma")).to_contain_text("haunted")
    expect(card).to_contain_text("Not in the fight")


def test_a_score_shows_its_name_and_clocks(crew, start_screen, open_page):
    crew.write(
        crew.text.replace("\n", '\nscore = { name = "The vault", twist = "It is empty." }\n', 1)
        + '[[score_clocks]]\nname = "Alarm"\nsize = 6\n[[projects]]\nname = "Tunnel"\nsize = 8\n'
    )
    page = open_page(start_screen().link())
    expect(page.locator("h1")).to_have_text("The vault")
    expect(page.locator(".dial h2")).to_have_text(["Alarm"])
    expect(page.locator("#margin b")).to_have_text(["Tunnel"])
    assert "empty" not in page.content()


def luminance(colour):
    """As the web's accessibility guidelines define it."""
    parts = [value / 255 for value in colour[:3]]
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_words_stand_out_over_a_white_picture(demo, start_screen, open_page):
    demo("fight start", "clock tick Tactics 6", "clock add Alarm 4 --score", "roll Ash --rolled 6")
    page = open_page(f"{start_screen().link()}/?transparent")
    assert layout_faults(page, 16, scrolls=False) == []
    # With no backdrop of its own, a page is drawn on white.
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    assert picture.getpixel((2, 2)) == (255, 255, 255)
    for words in page.locator("h1, .dial h2, .kind:visible, .line b, .said, .figure b").all():
        box = words.bounding_box()
        edges = (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
        colours = picture.crop(tuple(map(round, edges))).getcolors(1_000_000)
        ground = luminance(max(colours)[1])
        ink = max(luminance(colour) for _, colour in colours)
        assert (ink + 0.05) / (ground + 0.05) >= 4.5, words.inner_text()


def fed_by_hand(page):
    """Returns a function that sends the page a view, in the server's place."""
    lines = []
    page.route_web_socket(re.compile("live"), lambda line: lines.append(line))
    page.reload()
    until(lambda: lines, lambda: page.wait_for_timeout(20))
    return lambda view: lines[-1].send(json.dumps(view))


def test_dice_thrown_on_a_phone_are_shown_until_the_gm_answers(brawl, start_screen, open_page):
    view = brawl.json("show --players")
    page = open_page(start_screen().link())
    send = fed_by_hand(page)
    send(view)
    move = {"id": "1", "who": "Bravo", "words": "Roll: Hunt, Mob", "dice": [2, 5], "kept": 5}
    send(view | {"proposals": [move | {"thrown": True}]})
    for place in (page.locator("#banner"), page.locator(".person", has_text="Bravo")):
        expect(place.get_by_role("img", name="Dice: 2, 5")).to_be_visible()
    expect(page.locator(".proposal")).to_have_text("Roll: Hunt, Mob")
    send(view)
    expect(page.locator(".dice")).to_have_count(0)


@pytest.mark.parametrize(("query", "shown"), [("", 1), ("?transparent", 0)])
def test_join_codes_are_never_drawn_for_a_stream(brawl, start_screen, open_page, query, shown):
    page = open_page(f"{start_screen().link()}/{query}")
    codes = [{"who": "Ash", "rows": ["10", "01"]}]
    fed_by_hand(page)(brawl.json("show --players") | {"join_codes": codes})
    expect(page.get_by_text("Bravo").first).to_be_visible()
    expect(page.locator(".code")).to_have_count(shown)


WAKE_LOCKS = {
    "granted": "{ request: async (what) => (window.held = what) }",
    "refused": "{ request: () => Promise.reject(new Error()) }",
    "missing": "undefined",
}


@pytest.mark.parametrize("lock", WAKE_LOCKS)
def test_it_stays_awake_or_says_that_it_cannot(brawl, start_screen, open_page, lock):
    page = open_page(start_screen().link())
    page.add_init_script(
        f"Object.defineProperty(navigator, 'wakeLock', {{ value: {WAKE_LOCKS[lock]} }})"
    )
    page.reload()
    page.wait_for_selector("h1")
    assert page.evaluate("window.held") == ("screen" if lock == "granted" else None)
    expect(page.get_by_text("turn off its screen saver")).to_have_count(int(lock != "granted"))
    assert layout_faults(page, 16, scrolls=False) == []


def test_a_double_click_selects_no_word(brawl, start_screen, open_page):
    page = open_page(start_screen().link())
    page.locator("h1").dblclick()
    assert page.evaluate("getSelection().toString()") == ""
