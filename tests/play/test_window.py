"""`play` on a real pseudo-terminal, with the screen read back."""

import re
from pathlib import Path
from unittest import mock

import pytest

from tests.terminals import ESCAPE, F1, F2, F3, PAGE_UP, UP, Terminal

# Each round of the reference encounter: the keys pressed, and the same as long commands.
ROUNDS = [
    [
        ("d 6\r", "roll delvin --rolled 6"),
        ("a 66 push\r", "roll ash --rolled 6,6 --push"),
        ("armor\r", "armor delvin"),
        ("m 5\r", "roll mir --rolled 5"),
        ("o 4 +a\r", "roll oskar --rolled 4 --assist ash"),
    ],
    [
        ("d 5\r", "roll delvin --rolled 5 --on whisper"),
        ("a 6 tac\r", "roll ash --rolled 6 --on tactics"),
        ("fix d 5 whi\r", None),
        ("m 66\r", "roll mir --rolled 6,6 --on tactics"),
        ("o 6\r", "roll oskar --rolled 6"),
    ],
    [
        ("a 5 m 2 o 66\r", "roll ash --rolled 5 --group mir=2 --group oskar=6,6"),
        ("d 6\r", "roll delvin --rolled 6"),
    ],
    [("d 2\r", "roll delvin --rolled 2"), ("a 66\r", "roll ash --rolled 6,6")],
]


def opened(gm, *wanted, **options):
    screen = Terminal(gm, "play", **options)
    screen.shows("F1 help", *wanted)
    return screen


def leave(screen):
    screen.type("\x04")
    assert screen.finish() == 0


def entered(screen, gm, keys):
    lines = len(gm.history.read_bytes().splitlines())
    screen.type(keys)
    screen.until(lambda: len(gm.history.read_bytes().splitlines()) > lines)
    screen.until(lambda: screen.rows[-2] == ">" and "Working" not in screen.text)


def test_the_reference_fight_in_under_forty_keys_a_round(ambush):
    start, screen = ambush.files(), opened(ambush, "Round 1", "To act: Delvin, Ash, Mirèle, Oskar")
    for number, lines in enumerate(ROUNDS, 1):
        screen.shows(f"Round {number}")
        assert sum(len(keys) for keys, _ in lines) < 40
        for keys, _ in lines:
            entered(screen, ambush, keys)
    screen.shows("The fight is won")
    assert len(re.findall(r"(?m)^ \d ●+ .* full$", screen.text)) == 5
    # Closing the terminal loses nothing.
    screen.child.kill()
    screen.finish()
    played = ambush.text
    for path, raw in start.items():
        path.write_bytes(raw)
    ambush(*(long for lines in ROUNDS for _, long in lines if long))
    assert ambush.text == played


def test_the_preview_tells_the_stakes_before_the_dice(ambush):
    ambush("clock set whisper forbids=assist")
    screen = opened(ambush)
    screen.type("d g tac +a")
    screen.shows("Delvin on Tactics at desperate/standard", "1-3: 0/3", "4-5: 2/1", "critical: 4/1")
    screen.shows("Cracked ribs (-1d) may apply", "forbids")
    assert ambush.json()["fight"]["acted"] == []
    screen.type("\x03")
    leave(screen)


def test_a_doubtful_line_stays_to_be_edited(ambush):
    screen = opened(ambush)
    screen.type("a 5 w\r")
    screen.shows('"w" is not understood', "1 ash 5", "Enter takes the first")
    screen.type(ESCAPE)
    screen.shows("> a 5 w")
    screen.type("\r")
    screen.shows("Enter takes the first")
    entered(screen, ambush, "h\t\r")
    assert ambush.filled()[2] == 1
    screen.type(UP)
    screen.until(lambda: screen.rows[-2] == "> a 5 Whisper")
    screen.type("\x03")
    leave(screen)


def test_a_typo_is_taken_with_one_more_key(ambush):
    screen = opened(ambush)
    screen.type("ash strses 2")
    screen.shows("1 ash stress +2: Ash marks 2 stress")
    screen.type("\r")
    screen.shows("Enter takes the first")
    assert ambush.who("ash")["stress"] == 0
    entered(screen, ambush, "\r")
    assert ambush.who("ash")["stress"] == 2
    screen.type("engagement 6\r")
    screen.shows("2 engagement 6d", "Enter takes the first")
    screen.type("2")
    screen.until(lambda: len(ambush.json("log")["entries"]) == 3)
    assert ambush.json("log")["entries"][-1]["events"][0]["roll"]["pool"] == 6
    leave(screen)


def test_only_the_allowed_answers_are_offered(ambush):
    ambush("clock tick ash 8", "clock set whisper forbids=armor")
    screen = Terminal(ambush, "play")
    screen.shows("Ash has harm pending: F2 resist F4 take")
    entered(screen, ambush, f"{F3}{F2}6\r")
    ambush("clock tick whisper 4")
    screen.shows("F2 resist F3 armor F4 take")
    entered(screen, ambush, F3)
    assert (ambush.who("ash")["armor_used"], ambush.who("ash")["pending_harm"]) == (["armor"], 0)
    leave(screen)


def test_it_follows_other_terminals_and_editors(ambush):
    screen = opened(ambush)
    ambush("stress oskar 7")
    screen.shows("stress 7/9", "Oskar marks 7 stress")
    ambush.edit('name = "Tactics"', 'name = "Drill"')
    screen.shows("Drill")
    ambush.edit("stress = 7", "stress = lots")
    screen.shows("line", "text goes in quotes", "carries on by itself")
    ambush.edit("stress = lots", "stress = 1")
    screen.shows("stress 1/9", "Round 1")
    leave(screen)


@pytest.mark.parametrize("colour", [True, False])
def test_wide_letters_resizing_and_colour(ambush, colour):
    ambush("pc set oskar name=龍之介", "clock set 1 name=" + "霧" * 60)
    screen = opened(ambush, "龍之介", **({} if colour else {"NO_COLOR": "1"}))
    for rows, columns in ((24, 80), (12, 44), (40, 130)):
        screen.resize(rows, columns)
        screen.until(lambda: len(screen.rows[0]) == columns - 1 and screen.rows[-2] == ">")  # noqa: B023
    cells = [screen.screen.buffer[n] for n, row in enumerate(screen.rows) if "stress" in row]
    assert len({min(n for n in row if row[n].data in ("●", "○")) for row in cells}) == 1
    assert bool(re.search(r"\x1b\[[0-9;]*\b3[1-6][;m]", screen.seen)) == colour
    leave(screen)


def test_with_no_campaign_it_offers_the_example(gm):
    screen = Terminal(gm, "play")
    screen.shows("What is the crew called?", "type: example")
    screen.type("example\r")
    screen.shows("Delvin", "Oskar")
    assert Path("campaigns/example.toml").exists()
    screen.type(F1)
    screen.shows("Between scores.", "Esc closes")
    screen.type(ESCAPE)
    screen.shows("Delvin")
    screen.type("rules show\r")
    screen.shows("take_ticks_on", "PgDn")
    screen.type(f"\r{PAGE_UP}")
    screen.shows("recoup_bonus")
    screen.type("quit\r")
    assert screen.finish() == 0


def test_a_duel_turn_hides_bids_and_the_gms_pools(demo):
    demo("npc set bravo blood=17 sweat=17 tears=17", "duel initiative --bid ash=3t --bid bravo=3t")
    demo("duel contest --unopposed")
    screen = opened(demo, "14/17")
    screen.type("duel turn ash delvin --bid bravo=3t --line bravo=technique:1s\r")
    screen.shows("Waiting for: Ash and Delvin")
    since = len(screen.raw)
    for prompt, typed in (
        ("Ash (Blood 10", "delvin=out"),
        ("Waiting for: Ash.", "4s"),
        ("Ash's goal?", ""),
        ("Does Bravo oppose", "keep his footing"),
        ("approach and bid", "power 77b"),
        ("more than you have", "power 6b"),
    ):
        screen.shows(prompt)
        assert "17" not in screen.text
        hidden = screen.raw[since:]
        screen.type(f"{typed}\r")
    screen.shows("Who recoups?", "Ash wins")
    assert b"77b" not in hidden and b"6b" not in hidden
    screen.type("\r")
    screen.shows("F1 help")
    screen.type(UP)
    screen.until(lambda: "duel turn" in screen.rows[-2] or "technique:1s" in screen.rows[-2])
    assert (demo.who("bravo")["wounds"], demo.pools("ash")) == (1, (4, 6, 7))
    screen.type("\x03")
    leave(screen)


def test_option_left_goes_back_a_word(ambush):
    screen = opened(ambush)
    screen.type("ash tactics\x1bb5 ")
    screen.until(lambda: screen.rows[-2] == "> ash 5 tactics")
    screen.type("\x03")
    leave(screen)


def paste(screen, text):
    screen.type(f"\x1b[200~{text}\x1b[201~")


def test_pasted_lines_are_entered_one_by_one(ambush):
    screen = opened(ambush)
    paste(screen, "ash 6\r\nmir 6\n\noskar 6")
    screen.until(lambda: screen.rows[-2] == "> oskar 6")
    assert ambush.json()["fight"]["acted"] == ["Ash", "Mirèle"]
    screen.type("\x03")
    paste(screen, "delvin 6\nzzz 1\noskar 6\n")
    screen.shows("Enter takes the first")
    screen.type(ESCAPE)
    screen.shows("Not entered: 1 pasted line, from oskar 6", "> zzz 1")
    assert "Oskar" not in ambush.json()["fight"]["acted"]
    screen.type("\x03")
    leave(screen)


def test_one_key_offers_ideas_and_a_number_applies_one(demo):
    demo("score start", "clock add Alarm 6 --score")
    screen = opened(demo, "! ideas")
    screen.type("!")
    screen.shows("Risky consequences")
    number = re.search(r"(?s)(\d) [^\d]*\[\d\s+ticks?\s+on\s+Alarm", screen.text)[1]
    entered(screen, demo, f"{number}\r")
    assert demo.json()["score_clocks"][0]["filled"] > 0
    leave(screen)


def test_a_crowded_crew_screen_never_shows_a_bare_heading(demo):
    for name in ("Eels", "Rats", "Wardens"):
        demo(f'faction add {name} tier=2 --clock "{name} take the docks"')
    screen = opened(demo)
    screen.shows("Faction clocks", "Wardens take the docks")
    screen.resize(21, 80)
    screen.shows("Faction clocks: ", "Wardens take the docks 0/8")
    screen.resize(14, 60)
    screen.shows("Type show")
    assert "Faction clocks" not in screen.text
    leave(screen)


def test_after_a_break_it_opens_on_the_recap(demo):
    with mock.patch("time.strftime", return_value="2001-02-03T20:00:00+0000"):
        demo("session start", "note The ledger is a fake", "fight start", "roll ash 6")
    leave(opened(demo, "Last time", "The ledger is a fake", "Esc closes"))
    demo("roll mir 6")
    leave(screen := opened(demo))
    assert "Last time" not in screen.seen


def test_git_bash_is_told_why_there_is_no_screen(demo, play, monkeypatch):
    play("show")
    assert not demo.err
    monkeypatch.setenv("MSYSTEM", "MINGW64")
    play("show")
    assert "winpty bstprep play" in demo.err
