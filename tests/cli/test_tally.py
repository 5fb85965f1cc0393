"""Taking back the ledger of a night on paper."""

from pathlib import Path

import pytest

NIGHT = """\
Ash: stress 4, card 2, healing 1, harm 2 Burned, armor, xp insight 3
Bravo: healed Split lip, tears 3, wounds 1, trauma reckless
Crew: coin 7, rep 3, heat 5
Eels: status -2
Payback: 6
{boss}: fled
Score: won
Note: the porter saw "a tall man", and Ash's scar
"""


@pytest.fixture
def table(gm):
    gm("new Game", *(f"pc add {name}" for name in ("Ash", "Bravo", "Cato", "Dara")))
    gm("pc set Bravo power=1 technique=2 cunning=3", "harm Bravo 2 'Split lip'")
    gm("crew set coin=2 rep=1 heat=1", "faction add 'The Eels' tier=1 --clock 'Payback (2/8)'")
    gm("prep --tier 1 --seed 5 --save")
    clocks = gm.json()["encounters"][0]["clocks"]
    gm.boss = next(clock["name"] for clock in clocks if clock["kind"] == "boss")
    gm.score = gm.json()["prepared_scores"][0]["name"]
    return gm


def written(text, encoding="utf-8"):
    Path("night.txt").write_bytes(text.encode(encoding))
    return "tally night.txt"


def test_every_number_is_the_new_value_and_nothing_is_paid(table):
    cato = table.who("Cato")
    table(written(NIGHT.format(boss=table.boss)))
    ash, bravo, game = table.who("Ash"), table.who("Bravo"), table.json()
    assert (ash["stress"], ash["ticks"], ash["healing"], ash["xp"]["insight"]) == (4, 2, 1, 3)
    assert (table.harm("Ash"), ash["armor_used"]) == ([(2, "Burned")], ["armor"])
    assert (bravo["harm"], bravo["humours"]["tears"], bravo["wounds"]) == ([], 3, 1)
    assert bravo["trauma"] == ["reckless"]
    assert table.who("Cato") == cato
    assert [game["crew"][key] for key in ("coin", "rep", "heat")] == [7, 3, 5]
    assert (game["faction_sheets"][0]["status"], game["factions"][0]["filled"]) == (-2, 6)
    assert not any(game[key] for key in ("prepared_scores", "score", "downtime", "score_clocks"))


def test_the_recap_tells_it_and_one_undo_takes_it_back(table):
    before = table.json()
    table(written(NIGHT.format(boss=table.boss)))
    recap = " ".join(table("recap").split())
    assert f"finished {table.score}" in recap
    assert "7 coin, 3 rep and 5 heat" in recap
    assert 'the porter saw "a tall man", and Ash\'s scar' in recap
    assert f"At large: {table.boss}" in recap
    assert "Unfinished" not in recap
    table("undo")
    assert table.json() == before


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace(":", "").replace(", ", " ").replace('" and', '", and'),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff# Night 3\n\n" + "".join(f"- {row}\n\n" for row in text.splitlines()),
        lambda text: text.replace("stress 4,", "Stress: 4;").replace("card 2", "card=2"),
        lambda text: text.replace("harm 2 Burned", "harm Burned 2").replace(": ", ":\t", 2),
        lambda text: text.replace("-2", "−2").replace("Payback: 6", "**Payback**: 6/8") + "Cato:\n",
        lambda text: text.replace("armor,", "armor yes,") + "Cato: same\nDara: -\n",
    ],
)
def test_rows_as_people_write_them(table, retyped):
    text = NIGHT.format(boss=table.boss)
    clean = table.json(f"{written(text)} --dry-run")
    assert table.json(written(retyped(text))) == clean


def test_a_cohort_is_tallied_back_to_health(table):
    table("crew cohort Thugs harm=impaired", written("Thugs: unhurt\n"))
    assert not table.json()["crew"]["cohorts"][0]["harm"]


def test_a_dry_run_saves_nothing(table):
    line = written("Ash: stress 4\n")
    before = table.files()
    assert "stress 4 (was 0)" in table(f"{line} --dry-run")
    assert table.files() == before


@pytest.mark.parametrize(
    ("row", "cause", "code"),
    [
        ("Ash: stress 12", "0 to 9", 1),
        ("Ash: card 4", "0 to 3", 1),
        ("Ash: stress 5, stress 6", "both 5 and 6", 1),
        ("Ash: harm 3 Shot, harm 3 Maimed", "room for 1 at level 3", 1),
        ("Bravo: healed Gout", 'no harm called "Gout"', 1),
        ("Ash: special", 'no "special" box', 1),
        ("Crew: heat 9", "wanted level", 1),
        ("Payback: 9", "0 to 8", 1),
        ("Payback: 3/6", "8 segments", 1),
        ("Payback: fled", "cannot flee", 1),
        ("Eels: status -4", "-3", 1),
        ("Zed: stress 4", '"Zed"', 2),
        ("Ash: stres 5", "ash stress = 5", 2),
        ("Ash: stress 5, gloomy", '"gloomy"', 2),
        ("Ash: stress down 2", "You may have meant", 2),
        ("Ash: 2 more stress", "ash stress +2", 2),
        ("Ash: stress 1 -> 5", "ash stress = 5", 2),
        ("Ash: trauma none", "not", 2),
        ("Ash: 5", "A row is a name", 2),
    ],
)
def test_a_row_that_cannot_be_right_is_named_and_nothing_is_saved(table, row, cause, code):
    complaint = table.refused(written(f"Cato: stress 1\n{row}\n"), code)
    assert "night.txt, line 2" in complaint
    assert cause in complaint


def test_every_bad_row_is_named_at_once(table):
    complaint = table.refused(written("Ash: stress 12\nZed: 3\nCato: card 9\n"), 2)
    assert all(f"line {n}" in complaint for n in (1, 2, 3))


def test_harm_that_is_named_again_moves(table):
    table(written("Bravo: harm 1 Split lip, harm 2 Shot by Ash treated, harm 1 Broken arm\n"))
    assert table.harm("Bravo") == [(1, "Broken arm"), (1, "Split lip"), (2, "Shot by Ash")]
    assert [h["name"] for h in table.who("Bravo")["harm"] if h["treated"]] == ["Shot by Ash"]


def test_a_sign_makes_a_change_but_a_status_is_always_the_new_one(table):
    table("stress Ash 3", "faction set eels status=-2")
    table(written("Ash: stress +2\nEels: +1\nPayback: -1\n"))
    game = table.json()
    assert table.who("Ash")["stress"] == 5
    assert (game["faction_sheets"][0]["status"], game["factions"][0]["filled"]) == (1, 1)


def test_the_whole_record_is_tallied(table):
    table("crew cohort Thugs quality=1")
    table(written("Ash: coin 3, stash 9, load 5\nCrew: lair An old mill, xp 2\nThugs: weakened\n"))
    ash, crew = table.who("Ash"), table.json()["crew"]
    assert (ash["coin"], ash["stash"], ash["load"]) == (3, 9, 5)
    assert (crew["lair"], crew["xp"], crew["cohorts"][0]["harm"]) == ("An old mill", 2, "weakened")


def test_threads_are_closed_by_the_numbers_that_they_had(table):
    table("thread First", "thread Second", "thread Third")
    table(written("Thread 1: done\nThread: A new debt\nThread done 3\n"))
    assert [each["text"] for each in table.json("threads")["threads"]] == ["Second", "A new debt"]


@pytest.mark.parametrize("begun", [[], ["score start", "fight start"]])
def test_a_won_score_ends_its_fight_and_changes_no_clock_that_is_not_named(table, begun):
    table(*begun)
    (before,) = table.json()["encounters"]
    table(written(f"{table.boss}: 2\nScore: won\n"))
    named = [c | {"filled": 2} if c["name"] == table.boss else c for c in before["clocks"]]
    assert table.json()["encounters"][0]["clocks"] == named
    assert "Unfinished" not in table("recap") and "broke off" not in table.out
    assert f"{before['name']} (won)" in table("show")
    table("fight start", "fight end")
    assert "Unfinished" in table("recap")


def test_a_failed_score_leaves_its_fight_unfinished(table):
    table(written(f"{table.boss}: 2\nScore: failed\n"))
    assert "Unfinished" in table("recap")


def test_a_skipped_vice_is_not_charged_again(table):
    table("pc set Ash trauma=cold stress=2", "downtime start")
    table(written("Score: failed\n"))
    assert table.who("Ash")["stress"] == 2


def test_a_target_with_no_sheet_gets_one(gm):
    gm("new Game", "crew set coin=0", "prep --tier 2 --seed 3 --save")
    target = gm.json()["prepared_scores"][0]["target"]
    gm(written(f"{target}: -1\nScore: won\n"))
    assert [(f["name"], f["status"]) for f in gm.json()["faction_sheets"]] == [(target, -1)]


def test_a_score_that_is_left_out_is_settled_afterwards(table):
    promised = table.json()["prepared_scores"][0]["coin"]
    table(written("Ash: armor\n"))
    assert table.json()["prepared_scores"]
    assert table.event("score end --heat quiet --seed 1", "score_ended")["name"] == table.score
    assert table.json()["crew"]["coin"] == 2 + promised
    assert table.who("Ash")["armor_used"] == ["armor"]


def test_a_busy_night_for_four_takes_under_200_keys(table):
    from tests.terminals import Terminal

    before = table.json()
    answers = {
        "Ash (": "5 3 2 harm 2 Stabbed armor xp prowess 3",
        "Bravo (": "2 1 healed lip tears 4 wounds 1",
        "Cato (": "0 . 1 trauma cold",
        "Dara (": "6 2 harm 1 Winded armor",
        "Crew (": "8 5 4",
        "The Eels (": "-2",
        "Payback (": "5",
        f"{table.boss} (": "fled",
        "Score (": "won",
        "A note": "the cook saw them",
        "A note, or": "",
    }
    terminal = Terminal(table, "tally")
    for prompt, typed in answers.items():
        terminal.answer(prompt, typed)
    assert terminal.finish() == 0, terminal.text
    assert len("bstprep tally\n") + sum(len(typed) + 1 for typed in answers.values()) < 200
    sheets = [table.who(name) for name in ("Ash", "Bravo", "Cato", "Dara")]
    assert [(s["stress"], s["ticks"], s["healing"]) for s in sheets] == [
        (5, 3, 2),
        (2, 1, 0),
        (0, 0, 1),
        (6, 2, 0),
    ]
    assert [table.json()["crew"][key] for key in ("coin", "rep", "heat")] == [8, 5, 4]
    table("undo")
    assert table.json() == before


def test_a_slip_at_the_terminal_is_asked_again_and_leaving_shows_the_rows(table):
    from tests.terminals import Terminal

    before = table.files()
    terminal = Terminal(table, "tally")
    terminal.answer("Ash (", "stress 12")
    terminal.answer("0 to 9", "stres 5")
    terminal.shows("ash stress = 5", "Esc none")
    terminal.type("\r")
    terminal.answer("Bravo (", "\x04")
    assert terminal.finish() == 1
    assert "These were your rows" in terminal.seen
    assert table.files() == before
