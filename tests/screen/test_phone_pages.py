"""Whatever befalls a bid or a roll, every page ends up showing what the server holds."""

import pytest
from playwright.sync_api import expect

from bstprep.app.duels.bid_round import Answer, ContestRound
from bstprep.app.screen_keys import Keys
from bstprep.model.bid import Bid
from tests.screen import big_table
from tests.screen.legibility import layout_faults
from tests.screen.patience import press
from tests.screen.phones import MISHAPS, Phone

SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, [role=slider]")]
    .map((each) => [each, each.getBoundingClientRect()])
    .filter(([, box]) => box.width && Math.min(box.width, box.height) < 44)
    .map(([each]) => each.outerHTML)"""


def open_contest(screen, bidders=("Ash", "Bravo", "Grull")):
    bids = ContestRound(screen.game, screen.game.load(), bidders)
    screen.table.show_bids(bids)
    return bids


@pytest.fixture
def duel(crew, start_screen):
    """Bravo holds the turn, and Ash and Grull have bought in."""
    crew("pc set Ash power=3 technique=2 cunning=1", "npc add Grull veteran")
    crew("duel initiative --bid Ash=3t --bid Bravo=4t --bid Grull=3t --goal 'wound Grull'")
    return start_screen(attended=True)


@pytest.fixture
def fight(crew, start_screen):
    crew("pc set Ash skirmish=2 command=1", "fight start Brawl")
    return start_screen(attended=True)


def bid_steps(ash, bids):
    """Each step of a bid, and how to tell that the server has it."""

    def draft():
        return bids.drafts["Ash"]

    return [
        (lambda: ash.press("Power 3"), lambda: draft().approach == "power"),
        (lambda: ash.stake("Blood", 2), lambda: draft().bid == Bid(blood=2)),
        (lambda: ash.press("wound Grull"), lambda: draft().goal == "wound Grull"),
        (lambda: ash.press("Say it"), lambda: "Ash" in bids.goals),
        (lambda: ash.press("Lock in"), lambda: bids.has_answered("Ash")),
        (lambda: ash.press("Change my bid"), lambda: not bids.has_answered("Ash")),
    ]


def roll_steps(ash, screen):
    def turn():
        return screen.turn("Ash")

    return [
        (lambda: ash.press("Command"), lambda: turn()["picks"]["action"] == "command"),
        (lambda: ash.press("Guard"), lambda: turn()["picks"]["on"] == "@Guard"),
        (lambda: ash.press("Push +1d"), lambda: turn()["picks"]["push"]),
        (lambda: ash.press("I rolled a 5"), lambda: turn()["dice"] == [5]),
        (lambda: ash.press("Send to the GM"), lambda: turn()["sent"]),
        (lambda: ash.press("Take it back"), lambda: not turn()["sent"]),
        (lambda: ash.press("Clear"), lambda: turn()["dice"] == []),
        (lambda: ash.press("Roll for me"), lambda: turn()["sent"]),
    ]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_bid_survives_at_each_step(crew, duel, open_page, mishap):
    bids = open_contest(duel)
    ash = Phone(open_page, duel, "Ash").on_a_line_that_can_fail()
    steps = bid_steps(ash, bids)
    for step, is_held in [*steps, steps[-2]]:
        ash.through(mishap, step, is_held)
    ash.shows("Power · 2 Blood")
    bids.submit("Bravo", Answer(Bid(), "power"))
    bids.submit("Grull", Answer(Bid(), "power"))
    bids.reveal("duel turn")
    duel.table.show_bids(None)
    ash.agrees()
    assert (crew.pools("Ash")[0], crew.who("Grull")["wounds"]) == (8, 1)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_roll_survives_at_each_step(crew, fight, open_page, mishap):
    ash = Phone(open_page, fight, "Ash").on_a_line_that_can_fail()
    for step, is_held in roll_steps(ash, fight):
        ash.through(mishap, step, is_held)
    shown = fight.turn("Ash")["dice"]
    (rolled,) = (event for event in fight.accept().events if event["type"] == "roll")
    assert (rolled["roll"]["dice"], rolled["action"], rolled["target"]) == (
        shown,
        "command",
        "Guard",
    )
    assert (len(shown), fight.proposals.waiting) == (2, ())
    ash.agrees()


def card_of(television, name):
    return television.locator(".person", has=television.get_by_role("heading", name=name))


def test_the_gm_overrides_a_bid_at_each_step(duel, open_page):
    television = open_page(duel.link())
    ash = Phone(open_page, duel, "Ash")
    in_another_pocket = Phone(open_page, duel, "Ash")
    for taken in range(7):
        bids = open_contest(duel)
        ash.agrees()
        expect(card_of(television, "Ash")).to_contain_text("Bidding")
        for step, is_held in bid_steps(ash, bids)[:taken]:
            step()
            ash.until(is_held)
        bids.submit("Ash", Answer(out=True) if taken % 2 else Answer(Bid(sweat=5), "technique"))
        for phone in (ash, in_another_pocket):
            phone.shows("You stay out." if taken % 2 else "Technique · 5 Sweat")
            phone.shows("entered for you")
            phone.agrees()
        expect(card_of(television, "Ash")).to_contain_text("Ready")
    duel.table.show_bids(None)
    ash.shows("called off. Nothing was spent")


def test_a_roll_is_shown_on_the_television_until_the_gm_answers_it(crew, fight, open_page):
    television = open_page(fight.link())
    ash = Phone(open_page, fight, "Ash")
    ash.press("Command", "Guard", "I rolled a 5", "Send to the GM")
    expect(card_of(television, "Ash")).to_contain_text("Roll: Command, Guard")
    fight.accept()
    ash.shows("The GM accepted your roll.")
    expect(card_of(television, "Ash")).to_contain_text("Acted")
    expect(television.locator(".proposal")).to_have_count(0)


def test_a_roll_with_no_dice_asks_for_two_and_can_be_closed(fight, open_page):
    ash = Phone(open_page, fight, "Ash")
    ash.press("Sway")
    ash.shows("roll two")
    ash.press("I rolled a 6")
    ash.shows("Now tap your second die")
    expect(ash.button("Send to the GM")).to_have_count(0)
    ash.press("I rolled a 2")
    expect(ash.button("Send to the GM")).to_be_visible()
    ash.press("Close")
    expect(ash.page.locator(".roll-turn .panel")).to_be_hidden()
    ash.press("Make a roll")
    ash.until(lambda: fight.turn("Ash")["begun"])
    assert fight.turn("Ash")["dice"] == []


def test_a_page_follows_the_gms_changes_to_a_waiting_roll(fight, open_page):
    ash = Phone(open_page, fight, "Ash")
    proposals = fight.proposals
    ash.press("Roll for me")
    ash.shows("With the GM")
    proposals.cycle(proposals.waiting[0].id, "position")
    ash.shows("Desperate position")
    proposals.send_back(proposals.waiting[0].id)
    ash.shows("These dice stand.")
    ash.agrees()


def test_typing_a_goal_is_not_disturbed(duel, open_page):
    bids = open_contest(duel)
    ash = Phone(open_page, duel, "Ash")
    press(ash.page.get_by_label("Your goal"))
    for word in ("bar ", "the ", "door"):
        ash.page.keyboard.type(word, delay=20)
        bids.state_goal("Grull", word)
        ash.shows(f"Grull: {word.strip()}")
        ash.until(lambda last=word: bids.drafts["Ash"].goal.endswith(last.strip()))
    assert bids.drafts["Ash"].goal == "bar the door"
    expect(ash.page.get_by_label("Your goal")).to_be_focused()


def assert_fits(phone):
    assert layout_faults(phone.page) == []
    assert phone.page.evaluate(SMALL_TARGETS) == []
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_every_form_fits_the_smallest_phone(gm, start_screen, open_page):
    gm.write(big_table.CAMPAIGN)
    gm(big_table.FIGHT)
    first, second, *_ = big_table.NAMES
    screen = start_screen(attended=True)
    phone = Phone(open_page, screen, first, width=320)
    phone.press("Push +1d", "I rolled a 6")
    phone.shows("Once the GM accepts")
    assert_fits(phone)
    phone.press("Send to the GM")
    phone.shows("With the GM")
    gm(["clock", "tick", first, "4"])
    phone.shows("Resist")
    assert_fits(phone)

    gm(["take", first, "--all"], "fight end", "downtime start")
    for activity in ("Recover", "Project", "Acquire an asset"):
        press(phone.page.get_by_role("button", name=activity, exact=True))
        phone.until(
            lambda kind=activity: screen.turn(first, "downtime")["picks"]["kind"] in kind.lower()
        )
        phone.shows("2 ACTIVITIES LEFT", ".downtime-turn")
        phone.agrees()
        assert_fits(phone)

    gm(["pc", "set", first, "gear=Armour", "max_humours.blood=40", "blood=40"])
    gm(["npc", "add", "Inspector Maximilian Hargreave", "champion"])
    open_contest(screen, [first, second, "Inspector Maximilian Hargreave"])
    phone.press("Power 3", "wound Inspector")
    phone.shows("Armour costs 1 Sweat")
    assert_fits(phone)

    Keys(renew=True)
    phone.shows("This link is closed")
    assert_fits(phone)
