"""Nothing is cut off, covered or too small, at the big table and beyond it."""

import pytest
from playwright.sync_api import expect

from tests.screen.big_table import CAMPAIGN, FIGHT, HARMS, NAMES, SCORE_CLOCKS, by_everyone
from tests.screen.legibility import layout_faults
from tests.screen.patience import with_its_clock_stopped

# Each screen, with the least type that can be read on it from across a room.
TELEVISIONS = [((1920, 1080), 24), ((1280, 720), 16)]
TELL = "He keeps one hand inside his coat, and watches whoever is nearest the door."


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function(f"() => innerWidth === {width} && innerHeight === {height}")


def faults_on_televisions(page, readable=True):
    faults = []
    for size, smallest in TELEVISIONS:
        resize(page, *size)
        faults += layout_faults(page, smallest if readable else 0, scrolls=False)
    return faults


def faults_on_a_small_phone(page):
    resize(page, 320, 568)
    return layout_faults(page)


@pytest.fixture
def big_table(gm):
    gm.write(CAMPAIGN)
    return gm


def test_the_big_table_in_a_fight(big_table, start_screen, open_page):
    big_table(FIGHT, ["clock", "set", "2", f"tell={TELL}", "weak_to=command,sway"])
    big_table(*by_everyone("roll {} --rolled 2,1 -p desperate"))
    screen = start_screen()
    television = open_page(screen.link())
    assert faults_on_televisions(television) == []
    expect(television.locator("#crew h3")).to_have_text(NAMES)
    expect(television.locator("#margin b")).to_have_text(SCORE_CLOCKS)
    expect(television.locator(".dial")).to_have_count(12)
    expect(television.get_by_text("weak to Command or Sway").first).to_be_visible()
    first = television.locator("#crew .person").first
    for words in ("harm pending", "Up next", "heavy", "haunted", *(name for _, name in HARMS)):
        expect(first.get_by_text(words)).to_be_visible()
    assert faults_on_a_small_phone(open_page(screen.link(NAMES[2]), phone=True)) == []


def test_the_big_table_in_downtime(big_table, start_screen, open_page):
    big_table("score end --target eels --coin 6 --heat 4")
    big_table(*by_everyone("downtime vice {} --rolled 3"))
    big_table(*by_everyone("downtime recover {} --rolled 3 --waive"), "faction roll --seed 1")
    screen = start_screen()
    television = open_page(screen.link())
    assert faults_on_televisions(television) == []
    expect(television.locator(".deed")).to_have_text(["vice", "recover"] * len(NAMES))
    expect(television.locator("#crew .healing")).to_have_count(len(NAMES))
    # The first had 2 stress to clear, and rolled 3.
    expect(television.locator("#crew .person").first).to_contain_text("Overindulged")
    expect(television.locator("#news .said")).to_have_count(4)
    assert faults_on_a_small_phone(open_page(screen.link(NAMES[2]), phone=True)) == []


def test_the_big_table_in_a_duel(big_table, start_screen, open_page):
    big_table("npc add 'The Margrave of Sallow Fen' power=3 technique=2 cunning=1")
    big_table(" ".join(["duel initiative --bid margrave=5b", *by_everyone("--bid {}=3b")]))
    television = open_page(start_screen().link())
    assert faults_on_televisions(television) == []
    expect(television.locator(".duellist")).to_have_count(8)


def test_tells_that_would_crowd_the_clocks_take_turns(gm, start_screen, open_page):
    tells = {f"Enemy {n}": f"{TELL} {TELL}" for n in range(14)}
    clocks = "".join(
        f'[[encounters.clocks]]\nname = "{name}"\nsize = 6\ntell = "{tell}"\n'
        for name, tell in tells.items()
    )
    gm.write(f'{CAMPAIGN}[[encounters]]\nname = "Ambush"\n{clocks}')
    gm("fight start")
    television = open_page(start_screen().link())
    assert layout_faults(television, 16, scrolls=False) == []
    with_its_clock_stopped(television)
    seen = set()
    for _ in tells:
        seen.update(television.locator("#tells .tell").all_inner_texts())
        television.clock.fast_forward(8000)
    assert seen == {f"{name}: {tell}" for name, tell in tells.items()}


def test_far_more_than_a_table_is_small_but_whole(gm, start_screen, open_page):
    people = "".join(f'[[characters]]\nname = "Cutthroat number {n}"\n' for n in range(20))
    clocks = "".join(
        f'[[encounters.clocks]]\nname = "{name}"\nsize = 24\nposition = -1\n'
        for name in ["W" * 200, *(f"The enemy who is number {n}" for n in range(39))]
    )
    gm.write(f'name = "{"Long " * 39}name"\n{people}[[encounters]]\nname = "{"M" * 200}"\n{clocks}')
    gm("fight start")
    assert faults_on_televisions(open_page(start_screen().link()), readable=False) == []


@pytest.mark.parametrize("size", [(1024, 768), (2560, 1080), (768, 1024)])
def test_screens_of_other_shapes(demo, start_screen, open_page, size):
    demo("fight start", "roll Delvin --dice 20 --seed 1")
    page = open_page(start_screen().link())
    resize(page, *size)
    assert layout_faults(page, scrolls=False) == []


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ("<p style='width: 40px; overflow: hidden; white-space: nowrap'>Lady Dalmore", "not fit"),
        ("<p style='width: 40px; height: 20px; overflow: hidden'>Lady Dalmore", "not fit"),
        ("<p style='margin-bottom: -36px'>Lady<p>Dalmore", "overlaps"),
        ("<p style='margin-top: 2000px'>Lady Dalmore", "off the screen"),
        ("<p style='width: 30px; word-break: break-word'>Seraphina", "breaks the word"),
        ("<p style='font-size: 11px'>Lady Dalmore", "only 11.0 px"),
    ],
)
def test_the_measure_finds_each_kind_of_fault(browser, markup, fault):
    with browser.new_page() as page:
        page.set_content(f"<!doctype html>{markup}")
        assert fault in " ".join(layout_faults(page, 16, scrolls=False))
