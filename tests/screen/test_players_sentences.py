"""What the players are told of each command, and what the GM is told that they can guess."""

import re

import pytest

from tests.screen.big_table import CAMPAIGN, NAMES


def lines(gm):
    return [line["text"] for line in gm.json("show --players")["recent"][-1]["lines"]]


def add_trigger(gm, trigger):
    gm.edit('name = "Guard"\n', f'name = "Guard"\ntriggers = [{trigger}]\n')


def test_a_rounds_end_tells_its_consequences_first(brawl):
    add_trigger(brawl, '{ when = "each_round", ticks = 2 }')
    brawl("roll Ash --rolled 2", "roll Bravo --rolled 6", "roll Cato --rolled 6")
    *consequences, roll = lines(brawl)
    assert consequences == [
        "Harm threatens Ash, whose card has filled.",
        "Guard acts as the round ends: everyone takes 2 ticks.",
        "2 ticks land on Mob (4/12).",
        "Round 2 begins.",
    ]
    assert roll.startswith("Cato rolls 6")
    assert brawl.json("show --players")["recent"][-1]["words"].startswith(roll)


def test_what_a_hidden_clock_does_is_told_once_and_without_its_name(brawl):
    add_trigger(brawl, '{ when = "each_round", ticks = 1, stress = 2 }')
    brawl("hide Guard", *(f"roll {who} --rolled 6" for who in ("Ash", "Bravo", "Cato")))
    assert "Ash, Bravo and Cato each take 1 tick." in lines(brawl)
    assert "Ash, Bravo and Cato each mark 2 stress." in lines(brawl)


def test_a_rolls_ticks_are_told_apart_from_a_clocks(brawl):
    add_trigger(brawl, '{ when = "attacked", ticks = 2 }')
    brawl("roll Ash --rolled 2 --on Guard")
    assert lines(brawl)[1:3] == [
        "Guard strikes back: Ash takes 2 ticks.",
        "Ash takes 2 ticks from the roll.",
    ]
    brawl("roll Bravo 2 Cato 3 Mob")
    assert "Bravo and Cato each take 2 ticks from the roll." in lines(brawl)


def test_the_end_of_a_score_loses_nothing(crew):
    crew("crew set heat=7 rep=0 coin=1 tier=1", "faction add Eels tier=3")
    crew("score end --target eels --coin 6 --heat 4")
    told = " ".join(lines(crew))
    for fact in ("earns 4 rep", "earns 6 coin, and has 7", "takes 4 heat", "rises to 1", "Status"):
        assert fact in told


def test_work_on_a_hidden_project_is_a_whole_sentence(crew):
    crew("clock add Tunnel --project", "hide Tunnel", "downtime start")
    crew("downtime project Ash Tunnel --rolled 6")
    assert lines(crew) == ["Ash spends activity 1 of 2 on a project."]


def test_a_night_is_told_with_no_labels_or_gauges(demo):
    demo("crew set heat=2 rep=0 coin=3")
    for line in [
        *("fight start", "roll Delvin --rolled 2 --push"),
        *("take Delvin --name Cut", "clock add Reserves size=4", "clock tick Tactics 3"),
        *("clock tick Tactics -1", "fight end", "score end --coin 2 --heat 2"),
        *("downtime recover Delvin --rolled 6", "downtime heat Ash --rolled 4"),
        *("downtime train Ash prowess", "downtime vice Mir --rolled 2"),
    ]:
        demo(line)
        for text in lines(demo):
            assert re.fullmatch(r"[A-Z\d][^●○]* .*[.!]", text), text
            assert not re.search(r"(^|\. )(Activity|Now|Rep|Coin|Heat|Healing|New)\b", text), text


def test_a_contest_tells_the_wound_then_the_winner_then_the_bids(demo):
    bids = "--bid Ash=4t --bid Bravo=3s --line Ash=power:3b1s --line Bravo=technique:5s"
    demo(f"duel turn {bids} --goal 'wound Bravo'")
    wound, contest, initiative, *_ = lines(demo)
    assert wound.startswith("Bravo takes a wound")
    assert contest == (
        "Ash wins the contest and gets their goal: wound Bravo. "
        "Ash scored 16 with Power, bidding 3 Blood and 1 Sweat. "
        "Bravo scored 13 with Technique, bidding 5 Sweat."
    )
    assert initiative.endswith("Ash bid 4 Tears. Bravo bid 3 Sweat.")


def test_a_tell_and_a_weakness_show_while_the_clock_is_open(brawl):
    brawl("clock set Guard 'tell=His hands shake.' weak_to=sway")
    guard = brawl.json("show --players")["fight"]["clocks"][1]
    assert (guard["tell"], guard["badges"]) == ("His hands shake.", ["weak to Sway"])
    assert "His hands shake." in brawl("show --players")
    brawl("clock tick Guard 4")
    assert "shake" not in brawl("show --players --json")


@pytest.mark.parametrize(
    ("commands", "clue"),
    [
        (["hide Guard"], ""),
        (["hide all"], ""),
        (["hide Guard", "clock tick Mob 12"], ""),
        (["hide Guard End", "clock tick Mob 12"], "see the fight as won"),
        (["hide Guard", "clock tick Mob 12", "clock tick Guard 4"], ""),
        (["hide Guard", "clock tick Mob 12", "reveal Guard"], ""),
    ],
)
def test_the_gm_is_told_what_gives_a_hidden_clock_away(brawl, commands, clue):
    brawl(*commands)
    warning = " ".join(brawl.err.split())
    assert warning.count("all that is left is hidden") == bool(clue)
    assert not clue or (clue in warning and "Guard" in warning)
    brawl("stress Ash 1")
    assert "hidden" not in brawl.err


def test_a_handout_can_be_printed_before_its_fight_starts(crew):
    crew("hide Guard", "print pack --players -o pack.html")
    handout = (crew.file.parent.parent / "pack.html").read_text(encoding="utf-8")
    assert ">Mob<" in handout and ">Guard<" not in handout
    assert "Mob" not in crew("show --players --json")


def test_a_big_groups_roll_names_only_those_who_stand_out(gm):
    gm.write(f'{CAMPAIGN}[[encounters]]\nname = "Brawl"\nclocks = [{{ name = "Mob", size = 12 }}]')
    group = " ".join(f"--group '{name}=4'" for name in NAMES[2:])
    gm("fight start", f"roll Lady --rolled 5 --action prowl --position desperate {group}")
    told = " ".join(lines(gm))
    assert "the best of 6 rolls is 5" in told
    assert f"All but {NAMES[1]} each take 1 tick from the roll." in told
    assert f"All but {NAMES[1]} each mark 1 Prowess XP" in told
    assert len(told) < 500
